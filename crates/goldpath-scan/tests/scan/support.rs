use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use goldpath_document::{Document, Format};
use goldpath_scan::{
    Area, DetectorError, Inventory, MemoryTree, Program, Purpose, Question, Scan, Signal, SignalId,
    Tree, Verdict,
};
use tempfile::TempDir;

pub type Files<'a> = &'a [(&'a str, &'a str)];

/// Compiles the signal `a` from YAML that maps names to detectors.
pub fn compile(detectors: &str) -> Result<(Program, SignalId), DetectorError> {
    let detectors: BTreeMap<String, _> =
        Document::parse(detectors, Format::Yaml).unwrap().decode().unwrap();
    let signal = |detect| Signal { means: String::new(), detect, examples: Default::default() };
    let signals: BTreeMap<_, _> = detectors.into_iter().map(|(n, d)| (n, signal(d))).collect();
    let mut program = Program::default();
    let id = program.add("", &signals, "a")?;
    program.verify()?;
    Ok((program, id))
}

pub fn judge_tree(detector: &str, tree: &dyn Tree) -> Verdict {
    let (program, signal) = compile(&format!("a: {detector}")).unwrap();
    let inventory = Inventory::take(tree);
    let question = Question { signal, area: Area::Repository, purpose: Purpose::Expect(true) };
    Scan::new(&inventory, &program).answer(&[question]).remove(0)
}

pub fn judge(detector: &str, files: Files) -> Verdict {
    judge_tree(detector, &files.iter().copied().collect::<MemoryTree>())
}

#[cfg(unix)]
pub fn judge_folder(detector: &str, root: &Path) -> Verdict {
    judge_tree(detector, &goldpath_scan::FolderTree::open(root).unwrap())
}

pub fn places(verdict: &Verdict) -> Vec<String> {
    verdict.found.iter().map(|found| format!("{}:{}", found.path, found.line)).collect()
}

pub fn folder(files: Files) -> TempDir {
    let root = TempDir::new().unwrap();
    for (path, content) in files {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    root
}

pub fn git(root: &Path, arguments: &str) {
    let mut command = Command::new("git");
    command.current_dir(root).env("GIT_CONFIG_GLOBAL", "").env("GIT_CONFIG_NOSYSTEM", "1");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
    let output = command.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
