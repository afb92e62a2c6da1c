//! `--since` on a branch: which commit it is compared with.

use serde_json::Value;

use super::fixture::{STAGED, clone, history, made, mend, shell, stops, words};
use crate::support::{Folder, assert_has, text};

/// After `topic` left `main`, `main` mended `known.bak` and both added `new.bak`.
fn diverged() -> Folder {
    let script =
        "git rm -q service/known.bak; echo old and later > later.bak; git add .; git commit -qm three
                  git switch -qc topic v1; mkdir service/deep; echo old > service/deep/new.bak
                  git add .; git commit -qm topic";
    made(history(""), script)
}

#[test]
fn a_branch_is_neither_blamed_nor_excused_for_its_targets_later_commits() {
    let repository = diverged();
    for line in ["check --since main", "check --staged --since main"] {
        assert_eq!(stops(&repository, line), ["service/deep/new.bak"], "{line}");
    }
    shell(&repository, "git switch -q main");
    assert_eq!(stops(&repository, "check --ref topic --since main"), ["service/deep/new.bak"]);
    shell(&repository, "git switch -q topic; git merge -q --no-commit main");
    assert!(stops(&repository, "check --staged --since main").is_empty());
    assert_eq!(stops(&repository, STAGED), ["later.bak"]);
}

#[test]
fn a_shallow_clone_with_no_merge_base_is_compared_with_the_revision_itself() {
    let source = diverged();
    let notes = |folder: &Folder, line| folder.data(&words(line), 1)["notes"].to_string();
    let shallow = made(clone(&source, "--depth=1"), "git fetch -q --depth=1 origin main");
    assert_eq!(stops(&shallow, "check --since FETCH_HEAD"), ["service/known.bak"]);
    assert_has(&notes(&shallow, "check --since FETCH_HEAD"), "shallow clone");

    let shallow = clone(&source, "--depth=1");
    mend(&shallow, "check --since origin/main", "shallow clone");
    assert_eq!(stops(&shallow, "check --since origin/main"), ["service/deep/new.bak"]);

    // The manual's job for GitHub: a merge commit and its parents.
    shell(
        &source,
        "echo old > own.bak; git add .; git commit -qm own; git switch -qc pull main; git merge -q topic",
    );
    let merged = clone(&source, "--depth=2");
    assert_eq!(stops(&merged, "check --since HEAD^"), ["own.bak"]);
    assert!(!notes(&merged, "check --since HEAD^").contains("shallow"));
}

#[test]
fn a_missing_or_unrelated_base_gets_one_error_with_the_way_out() {
    let source = diverged();
    let one_branch = clone(&source, "--single-branch");
    mend(&one_branch, "check --since origin/main", "no revision `origin/main`");
    assert_eq!(stops(&one_branch, "check --since origin/main"), ["service/deep/new.bak"]);
    let (_, hint) = one_branch.error(&words("check --since main"), "not_found", 3);
    assert_eq!(hint, "Did you mean `origin/main`?");

    shell(&source, "git checkout -q --orphan alone; git commit -qm alone");
    let error: Value = source.native(&words("check --since main"), 3)["error"].take();
    assert_has(text(&error["message"]), "`main` has no common ancestor");
    assert_has(text(&error["hint"]), "goldpath baseline");
}
