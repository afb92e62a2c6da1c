//! `--staged`: what git would commit.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use goldpath_document::{Document, Format};

use super::fixture::{
    CONFIG, HOUSE, HOUSE_FILE, STAGED, answer, clone, files, history, made, shell, stops,
    try_shell, words,
};
use crate::support::{Folder, PROJECT, assert_has, by_id, text};

#[test]
fn the_index_is_judged_and_not_the_working_tree() {
    for (flags, form) in [
        ("", "true"),
        ("--object-format=sha256", "true"),
        ("", "git update-index --split-index"),
        ("", "git update-index --index-version 4"),
        ("", "git sparse-checkout set --sparse-index docs"),
    ] {
        let script = format!(
            "{form}; echo old > staged.bak; echo fine > edited.bak; git add *.bak; rm staged.bak
             for name in edited untracked intended; do echo old > $name.bak; done
             git add -N intended.bak"
        );
        let repository = made(history(flags), &script);
        assert_eq!(stops(&repository, STAGED), ["staged.bak"], "{flags} {form}");
        assert_eq!(stops(&repository, "check --staged"), ["service/deep/new.bak", "staged.bak"]);
        let staged = repository.data(&words("check --staged"), 1);
        shell(&repository, "git commit -qm three");
        let mut committed = repository.data(&words("check --ref HEAD"), 1);
        committed.as_object_mut().unwrap().remove("commit");
        assert_eq!(staged, committed);
    }
}

#[test]
fn the_index_has_its_own_configuration_catalog_profile_and_baseline() {
    let new = ["service/deep/new.bak"];
    let own_file = "git mv standards/profiles/house.yaml .; rm -rf standards
                    printf '[[profiles]]\\nid = \"house.yaml\"\\n' > goldpath.toml; git add .";
    let relax = |file| format!("sed 's/[*].bak/*.no/' {file} > t; mv t {file}");
    for change in [
        "(echo 'exclude = [\"service\"]'; cat goldpath.toml) > t; mv t goldpath.toml".into(),
        "goldpath baseline".into(),
        relax(HOUSE_FILE),
        format!("{own_file}; {}", relax("house.yaml")),
    ] {
        let repository = made(history(""), &change);
        assert!(stops(&repository, "check").is_empty(), "{change}");
        assert_eq!(stops(&repository, "check --staged"), new, "{change}");
        shell(&repository, "git add .");
        assert!(stops(&repository, "check --staged").is_empty(), "{change}");
    }
    let repository = made(history(""), "git rm -qr --cached standards");
    assert_has(&repository.error(&words(STAGED), "not_found", 3).0, "not in git's index");
}

#[test]
fn links_to_the_configuration_and_the_catalog_are_followed_in_git_too() {
    let repository = Folder::of(&[("real/config", CONFIG), ("a.bak", "old\n")]);
    fs::create_dir_all(repository.join("shelf/profiles")).unwrap();
    for (target, link) in [
        ("real/config", "goldpath.toml"),
        ("shelf", "standards"),
        ("../house", "shelf/profiles/house.yaml"),
    ] {
        symlink(target, repository.join(link)).unwrap();
    }
    let repository = repository.with("shelf/house", HOUSE).committed();
    for line in ["check", "check --staged", "check --ref HEAD"] {
        assert_eq!(stops(&repository, line), ["a.bak"], "{line}");
    }
    shell(&repository, "git rm -q --cached real/config");
    assert_has(&answer(&repository, "check --staged").1, "goldpath.toml is a link");
}

#[test]
fn before_the_first_commit_the_index_is_compared_with_nothing() {
    for flags in ["", "--ref-format=reftable"] {
        let repository = made(files(), &format!("git init -q {flags}"));
        repository.native(&words(STAGED), 0);
        shell(&repository, "git add .");
        assert!(stops(&repository, STAGED).is_empty());
        shell(&repository, "echo old > a.bak; git add .");
        assert_eq!(stops(&repository, STAGED), ["a.bak"]);
        repository.error(&words("check --staged --since nope"), "not_found", 3);
    }
}

#[test]
fn a_root_that_the_base_lacks_is_compared_with_nothing() {
    let repository =
        history("").with("app/goldpath.toml", CONFIG.replace("standards", "../standards"));
    shell(&repository, "echo old > app/a.bak; git add .");
    assert_eq!(stops(&repository, &format!("{STAGED} --root app")), ["a.bak"]);
}

#[test]
fn an_index_that_cannot_be_committed_or_found_is_refused() {
    let repository = history("");
    repository.error(&words("check --staged --ref HEAD"), "usage", 2);
    clone(&repository, "--bare").error(&words(STAGED), "usage", 2);
    files().error(&words(STAGED), "not_found", 3);
    let run = try_shell(&repository, "GIT_INDEX_FILE=nowhere goldpath check --staged");
    assert_eq!(run.exit, 3);
    assert_has(&run.stderr, "nowhere");

    shell(
        &repository,
        "git switch -qc topic v1; echo other >> service/known.bak; git commit -qam x",
    );
    assert_eq!(try_shell(&repository, "git merge main").exit, 1);
    let (message, _) = repository.error(&words(STAGED), "validation", 4);
    assert_eq!(message, "git's index has unmerged paths: service/known.bak");
}

#[test]
fn the_hook_judges_what_each_kind_of_commit_holds() {
    let hooks = fs::read_to_string(format!("{PROJECT}/.pre-commit-hooks.yaml")).unwrap();
    let hooks = Document::parse(&hooks, Format::Yaml).unwrap().value;
    let entry = text(&by_id(&hooks, "goldpath")["entry"]);
    // From a folder below the top, where a relative GIT_INDEX_FILE still starts at the top.
    let script = format!("#!/bin/sh\ncd docs && {entry} --since HEAD\n");
    let main = made(files(), "git init -qb main").with(".git/hooks/pre-commit", script);
    let hook = main.join(".git/hooks/pre-commit");
    fs::set_permissions(hook, fs::Permissions::from_mode(0o755)).unwrap();
    shell(&main, "echo fine > a.bak; git add .; git commit -qm first");
    let add = format!("git -C '{}' worktree add -q --detach \"$PWD\"", main.path());
    for checkout in [&made(Folder::empty(), &add), &main] {
        for (commit, passes) in [
            ("echo old > a.bak; git commit -qam x", false),
            ("git commit -qm x a.bak", false),
            ("echo b >> docs/a.md; git add docs; git commit -qm x", true),
            ("git add a.bak; echo fine > a.bak; git commit -qm x", false),
            ("echo c >> docs/a.md; cd docs; git commit -qm x a.md", true),
            ("echo d >> docs/a.md; git commit -qam x", true),
        ] {
            let run = try_shell(checkout, commit);
            assert_eq!(run.exit == 0, passes, "{commit}\n{}", run.stderr);
            assert_has(&run.stderr, if passes { "passes" } else { "no-backups" });
        }
    }
}
