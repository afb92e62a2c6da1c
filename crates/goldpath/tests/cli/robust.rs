//! The same input gives the same bytes, and a check leaves no trace. `.ci/syscalls` watches the
//! system calls themselves.

use crate::fixtures::{PROFILE, START_UP, library};
use crate::support::{Folder, Run};

/// Enough packages, findings and faults for threads to finish in any order.
fn monorepo() -> Folder {
    (0..24).fold(library(), |folder, number| {
        let at = |name| format!("src/Shop{number}/{name}");
        folder
            .with(&at("Shop.csproj"), r#"<Project Sdk="Microsoft.NET.Sdk.Web" />"#)
            .with(&at("Program.cs"), START_UP)
            .with(&at("Domain/Order.cs"), "using Microsoft.EntityFrameworkCore;")
            .with(&at("web/package.json"), if number % 3 == 0 { "{" } else { "{}" })
    })
}

#[test]
fn output_is_the_same_across_runs_and_thread_counts() {
    let folder = monorepo();
    let commands: [&[&str]; 4] = [
        &["check", PROFILE],
        &["check", "--json"],
        &["inspect", "--json"],
        &["fleet", ".", "src/Host", "src/Shop0", "src/Shop1", "--json"],
    ];
    for words in commands {
        let run = |threads| {
            let run = Run::of(folder.command(words).env("RAYON_NUM_THREADS", threads));
            (run.exit, run.stdout, run.stderr)
        };
        let first = run("1");
        assert!(first.0 <= 1 && first.1.len() > 500, "{first:?}");
        for threads in ["2", "8", "8"] {
            assert_eq!(run(threads), first, "{words:?} on {threads} threads");
        }
    }
}

#[test]
fn a_check_changes_no_file_in_the_repository_or_the_home_folder() {
    let (folder, home) = (library().committed(), Folder::empty());
    let before = folder.contents();
    for words in [&["check"][..], &["check", PROFILE, "--json"], &["check", "--ref", "main"]] {
        let mut command = folder.command(words);
        command.envs(["HOME", "XDG_CACHE_HOME", "TMPDIR"].map(|name| (name, home.path())));
        assert!(Run::of(&mut command).exit <= 1, "{words:?}");
    }
    assert_eq!(folder.contents(), before);
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
}
