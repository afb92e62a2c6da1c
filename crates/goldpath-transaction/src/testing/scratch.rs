//! Projects in temporary folders.

use std::collections::BTreeMap;
use std::path::Path;

use tempfile::TempDir;

pub type Files = BTreeMap<String, String>;

pub fn files(pairs: &[(&str, &str)]) -> Files {
    pairs.iter().map(|(path, content)| ((*path).into(), (*content).into())).collect()
}

pub fn project(files: &Files) -> TempDir {
    let root = TempDir::new().unwrap();
    files.iter().for_each(|(path, content)| write(root.path(), path, content));
    root
}

pub fn write(root: &Path, path: &str, content: &str) {
    let path = root.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, content).unwrap();
}

/// Every regular file, by relative path.
pub fn contents(root: &Path) -> Files {
    let (mut found, mut pending) = (Files::new(), vec![root.to_owned()]);
    while let Some(folder) = pending.pop() {
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let (path, kind) = (entry.path(), entry.file_type().unwrap());
            if kind.is_dir() {
                pending.push(path);
            } else if kind.is_file() {
                let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
                found.insert(name, std::fs::read_to_string(&path).unwrap());
            }
        }
    }
    found
}
