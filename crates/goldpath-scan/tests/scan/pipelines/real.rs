#![cfg(unix)]
//! Tests count exactly when their failure fails the real shell or task runner.

use std::collections::BTreeMap;
use std::process::{Command, Output};
use std::{env, fs};

use goldpath_document::{Document, Format};
use serde::Deserialize;

use super::{WORKFLOW, workflow};
use crate::support::judge;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    #[serde(default)]
    before: String,
    cases: Vec<(String, String)>,
}

const OTHER_FILES: [(&str, &str); 2] =
    [("tests/a.py", "pass"), ("sub/Makefile", "t:\n\tpytest\nn:\n\tlint\n")];

/// With stand-ins for `lint`, which succeeds, and for `pytest`, which ends with `status`.
fn run(step: &str, files: &[(&str, &str)], status: u8) -> Output {
    // The shell writes them, since a file that this process has open cannot be run.
    const STAND_INS: &str = "mkdir ~/bin; cd ~/bin; echo '#!/bin/sh' | tee lint > pytest; \
        echo \"exit $1\" >> pytest; chmod +x *; cd ../work; PATH=~/bin:$PATH exec bash -ec \"$2\"";
    let home = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = home.path().join("work").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut shell = Command::new("bash");
    shell.args(["-ec", STAND_INS, "bash", &status.to_string(), step]).env_clear();
    shell.env("PATH", env::var("PATH").unwrap()).env("HOME", home.path()).env("CI", "true");
    shell.env("npm_config_update_notifier", "false").env("VIRTUALENV_NO_SEED", "true");
    shell.env("TOX_LIST_DEPENDENCIES", "false").output().unwrap()
}

fn try_on(names: &[&str]) {
    let groups: BTreeMap<String, Group> =
        Document::parse(include_str!("real.yaml"), Format::Yaml).unwrap().decode().unwrap();
    let mut wrong = Vec::new();
    for &name in names {
        for (step, text) in &groups[name].cases {
            let (text, workflow) = (format!("{}{text}\n", groups[name].before), workflow(step));
            let files = [&[(name, &*text), (WORKFLOW, &*workflow)], &OTHER_FILES[..]].concat();
            let (counts, control) = (!run(step, &files, 1).status.success(), run(step, &files, 0));
            assert!(control.status.success(), "`{step}` always fails on {text:?}: {control:?}");
            if judge("{runs: test}", &files).truth != Some(counts) {
                wrong.push(format!("`{step}` on {text:?} should be {counts}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs bash 4 and GNU make"]
fn bash_and_make() {
    try_on(&["ci.sh", "Makefile"]);
}

#[test]
#[ignore = "needs just, Task and npm"]
fn just_task_and_npm() {
    try_on(&["justfile", "Taskfile.yml", "package.json"]);
}

#[test]
#[ignore = "needs tox, nox, Invoke and Poe"]
fn runners_in_python() {
    try_on(&["tox.ini", "noxfile.py", "tasks.py", "pyproject.toml"]);
}
