//! What people see, and how a run ends when its surroundings fail.

#[cfg(unix)]
use crate::fixtures::{HOUSE, house_catalog};
use crate::fixtures::{PROFILE, library};
use crate::support::{Folder, Run, assert_has};

#[test]
fn the_report_leads_with_the_verdict_and_then_what_blocks() {
    let run = library().run(&["check", PROFILE]);
    assert_has(&library().run(&["check"]).stdout, "(recommended: 100%");
    assert_eq!((run.exit, &*run.stderr), (1, ""));
    assert!(run.stdout.starts_with("✗ Not compliant   score 84/100"), "{}", run.stdout);
    let order =
        [PROFILE, "Blocking (1)", "security.default-deny", "not found", "fix", "Required (2)"];
    let mut rest = run.stdout.as_str();
    for part in
        order.into_iter().chain(["Recommended (1)", "Passing (17)", "src/Host/Program.cs:3"])
    {
        assert_has(rest, part);
        rest = rest.split_once(part).unwrap().1;
    }
}

#[test]
fn every_command_has_a_page() {
    let project = library().with("goldpath.toml", "");
    let pages: [(&[&str], &str); 11] = [
        (&["plan", PROFILE], "4 tasks from score 84 to 100"),
        (&["explain", "api.openapi"], "src/Host/Program.cs:2"),
        (&["recommend"], "100%"),
        (&["inspect"], "client/package.json"),
        (&["profiles"], PROFILE),
        (&["describe", PROFILE], "Rules (21)"),
        (&["validate"], "The catalog is valid"),
        (&["context"], "goldpath.toml"),
        (&["doctor"], "Ready"),
        (&[], "Usage: goldpath"),
        (&["help", "--json"], "Usage: goldpath"),
    ];
    for (words, expected) in pages {
        let run = project.run(words);
        assert_eq!((run.exit, &*run.stderr), (0, ""));
        assert_has(&run.stdout, expected);
    }
}

#[test]
fn colour_is_off_in_a_pipe_and_no_color_always_wins() {
    let project = library();
    let is_coloured = |variables: &[&str]| {
        Run::of(project.command(&["check"]).envs(variables.iter().map(|name| (name, "1"))))
            .stdout
            .contains('\x1b')
    };
    let cases: [&[&str]; 3] = [&[], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]];
    assert_eq!(cases.map(is_coloured), [false, true, false]);
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    use crate::support::Folder;

    let name = "a\x1b[2J\u{9b}\u{202e}b.bak";
    let catalog = house_catalog()
        .with("profiles/house.yaml", HOUSE.replace("Delete them.", r#""Delete\e[2J\u202e.""#));
    let project = Folder::of(&[(name, "")]);
    let check = ["check", "house", "--catalog", catalog.path()];
    for words in [
        &check[..],
        &[&check[..], &["--json"]].concat(),
        &["describe", name],
        &[name],
        &["check", "x", name],
    ] {
        let run = Run::of(project.command(words).env("CLICOLOR_FORCE", "1"));
        let output = run.stdout + &run.stderr;
        assert!(
            !output.contains("\x1b[2J") && !output.contains(['\u{9b}', '\u{202e}']),
            "{output:?}"
        );
    }
    assert_eq!(project.data(&check, 1)["rules"][1]["evidence"][0]["path"], name);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_with_its_own_exit_code() {
    let project = library();
    for (words, exit) in [
        (&["check"][..], 1),
        (&["inspect", "--json"], 0),
        (&["--help"], 0),
        (&["provider", "help"], 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(project.command(words).stdout(writer));
        assert_eq!((run.exit, &*run.stderr), (exit, ""));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_gives_its_documented_exit_code() {
    use std::io::Read;
    use std::process::Stdio;

    // The answer is larger than a pipe holds, so the process is still running when the signal comes.
    let catalog = house_catalog()
        .with("profiles/house.yaml", HOUSE.replace("Write one.", &"x".repeat(1 << 18)));
    for (signal, exit) in [("INT", 130), ("TERM", 143)] {
        let mut command = catalog.command(&["describe", "house", "--catalog", ".", "--json"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        catalog.program("sh", &["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(exit));
    }
}

#[test]
fn the_tick_is_for_a_clean_result_and_a_rule_says_how_far_along_it_is() {
    let uses = ["a/b@v1", "./own", &format!("a/c@{}", "3f".repeat(20)), "a/d@main"]
        .map(|it| format!("      - uses: {it}\n"));
    let workflow = format!("on: push\njobs:\n  a:\n    steps:\n{}", uses.concat());
    let page = Folder::of(&[(".github/workflows/ci.yml", &workflow)])
        .run(&["check", "repository-baseline@1.0.0"])
        .stdout;
    assert!(page.starts_with("No blocking rule fails   score "), "{page}");
    assert_has(&page, "not passing: 2 required, 5 recommended, 2 undecided");
    assert_has(&page, "2 of 3 actions are not pinned");
}

#[test]
fn a_folder_of_clones_points_to_fleet() {
    let clones = Folder::of(&[("shop/.git/HEAD", ""), ("till/.git/HEAD", "")]);
    assert_has(&clones.run(&["check"]).stdout, "holds 2 clones");
    clones.git(&["init", "-q"]);
    assert!(clones.data(&["check"], 0).get("clones").is_none());
}
