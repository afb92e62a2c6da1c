//! A small repository with a standard of its own, and ways to run git and goldpath in it.

use std::path::Path;

use crate::support::{BINARY, Folder, Run, assert_has, by_id, text};

pub const CONFIG: &str = "catalogs = [\"standards\"]\n[[profiles]]\nid = \"house\"\n";
pub const HOUSE: &str = "format: 1
id: house
name: House
version: 1.0.0
description: Ours.
rules:
  - {id: no-backups, severity: blocking, description: Ours., fix: Do., expected: false, detect: {path: '*.bak', text: old.*}}
";
pub const HOUSE_FILE: &str = "standards/profiles/house.yaml";
pub const STAGED: &str = "check --staged --since HEAD";

/// Runs shell lines, with goldpath on the path and an author for git.
pub fn try_shell(folder: &Folder, script: &str) -> Run {
    let tools = Path::new(BINARY).parent().unwrap().display();
    let mut shell = folder.program("sh", &["-ec", script]);
    shell.env("PATH", format!("{tools}:{}", std::env::var("PATH").unwrap()));
    for role in ["AUTHOR", "COMMITTER"] {
        shell.env(format!("GIT_{role}_NAME"), "Test");
        shell.env(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    Run::of(shell.env("GIT_ALLOW_PROTOCOL", "file"))
}

#[track_caller]
pub fn shell(folder: &Folder, script: &str) -> String {
    let run = try_shell(folder, script);
    assert_eq!(run.exit, 0, "{script}\n{}{}", run.stdout, run.stderr);
    run.stdout.trim().into()
}

#[track_caller]
pub fn made(folder: Folder, script: &str) -> Folder {
    shell(&folder, script);
    folder
}

pub fn files() -> Folder {
    Folder::of(&[("goldpath.toml", CONFIG), (HOUSE_FILE, HOUSE), ("docs/a.md", "a\n")])
}

/// The first commit has `known.bak`, also in its baseline. The second edits it, and adds `new.bak`.
pub fn history(init_flags: &str) -> Folder {
    let script = format!(
        "git init -qb main {init_flags}; git config uploadpack.allowFilter true
         mkdir -p service/deep; echo old one > service/known.bak; ln -s ../docs/a.md service/link
         goldpath baseline; git add .; git commit -qm one; git tag -a v1 -m v1
         echo more >> service/known.bak; echo old > service/deep/new.bak; git add .; git commit -qm two"
    );
    made(files(), &script)
}

pub fn clone(source: &Folder, flags: &str) -> Folder {
    made(Folder::empty(), &format!("git clone -q {flags} 'file://{}' .", source.path()))
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The exit code and all the JSON, without the clone's own place.
pub fn answer(folder: &Folder, line: &str) -> (i32, String) {
    let run = Run::of(folder.command(&words(line)).arg("--json"));
    (run.exit, (run.stdout + &run.stderr).replace(folder.path(), ""))
}

/// The files whose failures stop the gate.
#[track_caller]
pub fn stops(folder: &Folder, line: &str) -> Vec<String> {
    stops_in(&Run::of(folder.command(&words(line)).arg("--json")))
}

#[track_caller]
pub fn stops_in(run: &Run) -> Vec<String> {
    assert!(run.exit <= 1, "{}", run.stdout);
    let data = run.json()["data"].take();
    let all = by_id(&data["rules"], "no-backups")["violations"].as_array().cloned();
    let unexcused = all.unwrap_or_default().into_iter().filter(|it| it["state"] != "known");
    let paths: Vec<String> = unexcused.map(|it| text(&it["path"]).into()).collect();
    assert_eq!(run.exit, i32::from(!paths.is_empty()), "{data}");
    paths
}

/// Expects a refusal for `cause`, and runs the command in its hint.
#[track_caller]
pub fn mend(folder: &Folder, line: &str, cause: &str) {
    let (message, hint) = folder.error(&words(line), "not_found", 3);
    assert_has(&message, cause);
    shell(folder, hint.split('`').nth(1).unwrap());
}
