//! Files that are generated and committed. `UPDATE_GENERATED=1 cargo test --workspace` rewrites them.

use std::{env, fs};

use crate::support::{Folder, PROJECT, text};

#[track_caller]
pub fn assert_current(path: &str, content: &str) {
    let path = format!("{PROJECT}/{path}");
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, content).unwrap();
    }
    assert!(
        fs::read_to_string(&path).is_ok_and(|it| it == content),
        "{path} is stale: see {}",
        file!()
    );
}

#[test]
fn the_committed_schemas_are_current() {
    let folder = Folder::empty();
    let names = folder.data(&["schema"], 0)["names"].take();
    for name in names.as_array().unwrap().iter().map(text) {
        assert_current(
            &format!("schemas/{name}.schema.json"),
            &folder.run(&["schema", name]).stdout,
        );
    }
    assert_eq!(
        fs::read_dir(format!("{PROJECT}/schemas")).unwrap().count(),
        names.as_array().unwrap().len()
    );
}

/// A break is refused even while the files are rewritten, until the major has risen.
#[test]
fn the_committed_contracts_are_current_and_unbroken() {
    for front in ["native", "provider", "awf"] {
        let (path, folder) = (format!("contracts/{front}.json"), Folder::empty());
        let current = folder.run(&["contract", "snapshot", "--front", front]).stdout;
        let diff = folder.with("new.json", &current).run(&[
            "contract",
            "diff",
            &format!("{PROJECT}/{path}"),
            "new.json",
        ]);
        assert_eq!(diff.exit, 0, "{}{}", diff.stdout, diff.stderr);
        assert_current(&path, &current);
    }
}
