//! Checkouts as CI makes them: sparse, partial, shallow, and with submodules.

use super::fixture::{
    CONFIG, HOUSE, STAGED, answer, clone, files, history, made, mend, shell, stops, stops_in,
    try_shell, words,
};
use crate::support::{Folder, assert_has};

const READERS: [&str; 14] = [
    "check",
    "check --no-baseline",
    "check --since HEAD~1",
    "check --since v1",
    "check --ref HEAD~1",
    "check --staged",
    "check --staged --since origin/main^",
    "plan",
    "explain no-backups",
    "inspect",
    "recommend",
    "fleet .",
    "provider inspect",
    "provider check dotnet-modular-react-postgresql",
];

#[test]
fn sparse_and_reftable_checkouts_and_worktrees_answer_as_a_full_clone() {
    let source = history("");
    let full = clone(&source, "");
    assert_eq!(stops(&full, "check"), ["service/deep/new.bak"]);
    let expected = READERS.map(|line| answer(&full, line));
    assert!(expected.iter().all(|(exit, _)| *exit <= 1), "{expected:?}");
    let (plain, reftable) = (clone(&source, ""), clone(&source, "--ref-format=reftable"));
    let linked = |main: &Folder| {
        made(
            Folder::empty(),
            &format!("git -C '{}' worktree add -q --detach \"$PWD\"", main.path()),
        )
    };
    let sparse = |set| made(clone(&source, ""), &format!("git sparse-checkout set {set}"));
    for (kind, checkout) in [
        ("cone", sparse("docs standards/signals")),
        ("sparse index", sparse("--sparse-index docs")),
        ("not even the root", sparse("--no-cone /docs/")),
        ("sparse worktree", made(linked(&plain), "git sparse-checkout set --sparse-index docs")),
        ("reftable", clone(&source, "--ref-format=reftable")),
        ("reftable worktree", made(linked(&reftable), "git switch -qc topic")),
    ] {
        for (line, expected) in READERS.iter().zip(&expected) {
            assert_eq!(&answer(&checkout, line), expected, "{kind}: {line}");
        }
    }
}

#[test]
fn in_a_sparse_checkout_the_disk_comes_first_and_absent_ignore_files_count() {
    let source = made(history(""), "echo '/scratch.bak' > .gitignore; git add .; git commit -qm i");
    let sparse = made(clone(&source, ""), "git sparse-checkout set --no-cone /docs/");
    let sparse = sparse.with("scratch.bak", "old\n").with("service/deep/new.bak", "mended\n");
    assert_eq!(stops(&sparse, "check --no-baseline"), ["service/known.bak"]);
}

#[test]
fn a_root_below_the_top_keeps_its_configuration_and_a_catalog_above_it() {
    let config = CONFIG.replace("standards", "../standards");
    let source = files().with("app/goldpath.toml", config).with("app/src/a.bak", "old\n");
    let source = source.with("app/README.md", "").with("other.bak", "old\n").committed();
    let sparse = made(clone(&source, ""), "git sparse-checkout set --no-cone /app/README.md");
    for line in ["check", "check --staged", "check --ref HEAD"] {
        let run = try_shell(&sparse, &format!("cd app; goldpath {line} --json"));
        assert_eq!(stops_in(&run), ["src/a.bak"], "{line}");
    }
    shell(&sparse, "git sparse-checkout set --cone --sparse-index docs");
    mend(&sparse, "check --root app", "sparse checkout");
    assert_eq!(stops(&sparse, "check --root app"), ["src/a.bak"]);
}

#[test]
fn what_needs_a_file_on_disk_refuses_a_sparse_checkout_without_it() {
    let source = made(history(""), "mkdir standards/workflows; touch standards/workflows/.keep");
    shell(&source, "git add .; git commit -qm workflows");
    for line in ["init --yes", "workflow list", "contract docs ."] {
        let sparse = made(clone(&source, ""), "git sparse-checkout set --no-cone /service/");
        mend(&sparse, line, "sparse checkout");
        assert_eq!(answer(&sparse, line), answer(&source, line));
    }
}

#[test]
fn a_partial_clone_is_refused_until_it_has_what_is_read() {
    let source = history("");
    for filter in ["--filter=blob:none", "--filter=tree:0"] {
        for line in
            ["check --since HEAD~1", "check --ref v1", STAGED.replace("HEAD", "v1").as_str()]
        {
            let partial = clone(&source, filter);
            assert_eq!(answer(&partial, "check"), answer(&source, "check"));
            let before = partial.contents();
            assert_eq!(answer(&partial, line).0, 3);
            assert!(partial.contents() == before, "{line} fetched something");
            mend(&partial, line, "partial clone");
            assert_eq!(answer(&partial, line), answer(&source, line));
        }
    }
}

#[test]
fn a_blobless_clone_answers_when_no_rule_reads_what_it_lacks() {
    let source = made(history(""), "echo b > docs/a.md; git commit -qam docs");
    assert!(stops(&clone(&source, "--filter=blob:none"), "check --since HEAD~1").is_empty());
}

#[test]
fn no_command_answers_from_a_sparse_blobless_checkout_that_lacks_a_file() {
    let source = history("").with("service/package.json", r#"{"dependencies": {"react": "19"}}"#);
    shell(&source, "git add .; git commit -qm package");
    // What actions/checkout does with its `sparse-checkout` input.
    let checkout = |cone: &str| {
        let script = format!(
            "git init -q; git remote add origin 'file://{}'
             git fetch -q --no-tags --filter=blob:none --depth=2 origin +main:refs/remotes/origin/main
             git sparse-checkout set {cone}; git checkout -qB main origin/main",
            source.path()
        );
        made(Folder::empty(), &script)
    };
    let partial = checkout("standards");
    for line in READERS.iter().filter(|it| !it.contains("v1")).chain(&["baseline"]) {
        let (exit, output) = answer(&partial, line);
        assert_has(&output, "partial clone");
        // A fleet reports the error in the repository's row.
        assert!(exit > 1 || line.starts_with("fleet") && exit == 1, "{line} exits {exit}");
    }
    for partial in [partial, checkout("docs")] {
        mend(&partial, "check", "partial clone");
        assert_eq!(answer(&partial, "check"), answer(&source, "check"));
    }
}

#[test]
fn a_baseline_that_a_partial_clone_lacks_is_not_taken_for_none() {
    let source = Folder::of(&[("goldpath-baseline.toml", "version = 1\n")]).committed();
    shell(&source, "git config uploadpack.allowFilter true");
    let partial = clone(&source, "--filter=blob:none --no-checkout");
    mend(&partial, "plan --ref HEAD", "goldpath-baseline.toml");
    assert_eq!(answer(&partial, "plan --ref HEAD"), answer(&source, "plan --ref HEAD"));
}

#[test]
fn a_root_below_the_top_has_only_its_own_files_fetched() {
    let source = history("");
    let partial = clone(&source, "--filter=blob:none --no-checkout");
    shell(&partial, "git sparse-checkout set --no-cone /service/known.bak; git checkout -q");
    mend(&partial, "inspect --root service", "partial clone");
    let line = "inspect --root service";
    assert_eq!(answer(&partial, line), answer(&source, line));
    mend(&partial, "inspect", "goldpath.toml");
}

#[test]
fn a_clone_with_no_checkout_or_a_lost_object_is_refused() {
    let source = history("");
    let empty = clone(&source, "--no-checkout");
    assert_eq!(stops(&empty, "check --ref HEAD"), ["service/deep/new.bak"]);
    assert_has(&empty.error(&words(STAGED), "not_found", 3).0, "index");
    mend(&empty, "check", "no files checked out");
    assert_eq!(answer(&empty, "check"), answer(&source, "check"));

    shell(&empty, "git sparse-checkout set docs; echo damaged > .git/index");
    for line in ["check", STAGED] {
        assert_has(&empty.error(&words(line), "validation", 4).0, ".git/index");
    }
    shell(&source, "rm -f .git/objects/$(git rev-parse HEAD:service/known.bak | sed 's|..|&/|')");
    assert_has(&source.error(&words("check --ref HEAD"), "not_found", 3).0, "damaged");
}

#[test]
fn a_reftable_resolves_names_as_git_does() {
    for hash in ["sha1", "sha256"] {
        let repository = history(&format!("--ref-format=reftable --object-format={hash}"));
        shell(
            &repository,
            "seq 2000 | sed 's|.*|create refs/heads/many/& v1^0|' | git update-ref --stdin
             git branch gone v1; git branch moved v1; git pack-refs
             git branch -D gone; git branch -f moved main; git branch v1 main; git branch cafe main~
             git symbolic-ref refs/remotes/far/HEAD refs/heads/many/7; git fetch -q . many/9",
        );
        let short = shell(&repository, "git rev-parse --short main");
        let names = "HEAD @ @~1 main^ v1 v1^{} heads/v1 many/1 many/1999 moved cafe far FETCH_HEAD";
        for name in names.split(' ').chain([short.as_str()]) {
            let commit = shell(&repository, &format!("git rev-parse '{name}^0'"));
            let run = repository.run(&["check", "--json", "--ref", name]);
            assert_eq!(run.json()["data"]["commit"], commit, "{hash}: {name}");
        }
        repository.error(&words("check --ref gone"), "not_found", 3);
        mend(&repository, "check --ref HEAD@{1}", "reftable");
        shell(
            &repository,
            "t=.git/reftable/$(head -n1 .git/reftable/tables.list); head -c 5000 $t > cut; mv -f cut $t",
        );
        assert_has(&repository.error(&words("check --ref main"), "validation", 4).0, "reftable");
    }
}

/// The submodule's first commit forbids `*.bak`, and its second `*.old`. So do the project's.
fn with_catalog_in_submodule() -> (Folder, Folder) {
    let catalog = Folder::of(&[("profiles/house.yaml", HOUSE)]).committed();
    let project = Folder::of(&[("goldpath.toml", CONFIG), ("a.bak", "old\n"), ("a.old", "old\n")]);
    let add = format!("git submodule add -q --name rules 'file://{}' standards", catalog.path());
    shell(&project, &format!("git init -qb main; {add}; git add .; git commit -qm one"));
    let catalog = catalog.with("profiles/house.yaml", HOUSE.replace("bak", "old"));
    shell(&catalog, "git commit -qam two");
    shell(&project, "git submodule update -q --remote; git commit -qam two");
    (project, catalog)
}

#[test]
fn a_catalog_in_a_submodule_is_read_at_the_recorded_commit() {
    let (project, _catalog) = with_catalog_in_submodule();
    assert_eq!(stops(&project, "check --ref HEAD~1"), ["a.bak"]);
    assert!(stops(&project, "check --since HEAD~1").is_empty());
    shell(&project, "git -C standards checkout -q HEAD~1");
    assert_eq!(stops(&project, "check"), ["a.bak"]);
    assert_eq!(stops(&project, "check --staged"), ["a.old"]);
    shell(&project, "git submodule --quiet deinit -f standards");
    for line in ["check", "check --staged", "check --ref HEAD"] {
        assert_eq!(stops(&project, line), ["a.old"], "{line}");
    }
    project.native(&["workflow", "list"], 0);
}

#[test]
fn a_submodule_that_is_absent_or_shallow_is_refused_until_it_is_fetched() {
    let (project, _catalog) = with_catalog_in_submodule();
    for line in ["check", "check --since HEAD~1", "check --staged", "check --ref HEAD~1"] {
        let plain = clone(&project, "");
        mend(&plain, line, "submodule standards");
        assert_eq!(answer(&plain, line), answer(&project, line));
    }
    let shallow = clone(&project, "--recurse-submodules --shallow-submodules");
    mend(&shallow, "check --ref HEAD~1", "submodule standards");
    assert_eq!(stops(&shallow, "check --ref HEAD~1"), ["a.bak"]);
}
