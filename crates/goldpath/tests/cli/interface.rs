//! Interface 1: the probe, the envelope, the root and usage errors.

use serde_json::json;

use crate::support::{Folder, Run, assert_has, by_id, text};

#[test]
fn the_version_probe_is_one_line_in_any_flag_order() {
    let (here, version) = (Folder::empty(), env!("CARGO_PKG_VERSION"));
    assert_eq!(here.run(&["--version"]).stdout, format!("{version}\n"));
    for flags in
        [&["--version", "--json"][..], &["--json", "-v"], &["--catalog", "absent", "-v", "--json"]]
    {
        let run = here.run(flags);
        assert_eq!(
            (run.exit, run.stdout),
            (0, format!("{}\n", json!({"version": version, "interface": 1})))
        );
    }
}

#[test]
fn doctor_carries_the_interface_whatever_it_finds() {
    let words = ["doctor", "--offline"];
    let healthy = Folder::of(&[("goldpath.toml", "\u{feff}# Nothing yet.\r\n")]).native(&words, 0);
    let broken = Folder::of(&[("goldpath.toml", "\n[unclosed")]).native(&words, 1);
    let outside = Folder::empty().native(&words, 3);
    assert_eq!([&healthy["data"]["ok"], &broken["data"]["ok"]], [true, false]);
    assert_has(text(&by_id(&broken["data"]["checks"], "config")["detail"]), "goldpath.toml:2:");
    assert_eq!([&broken["error"]["code"], &outside["error"]["code"]], ["failure", "not_found"]);
    for envelope in [&healthy, &broken, &outside] {
        assert_eq!(
            (&envelope["interface"], &envelope["capabilities"]),
            (&json!(1), &healthy["capabilities"])
        );
    }
}

#[test]
fn doctor_reports_a_catalog_that_does_not_load() {
    let diagnosis =
        Folder::of(&[("package.json", "{}")]).data(&["doctor", "--catalog", "absent"], 1);
    assert_eq!(by_id(&diagnosis["checks"], "catalog")["status"], "fail");
}

#[test]
fn every_capability_is_a_command_with_an_example() {
    let here = Folder::empty();
    let envelope = here.native(&["doctor"], 3);
    let capabilities: Vec<_> =
        envelope["capabilities"].as_array().unwrap().iter().map(text).collect();
    assert!(capabilities.is_sorted() && capabilities.contains(&"check"));
    for command in
        capabilities.into_iter().chain(["doctor", "provider check", "provider handshake"])
    {
        let command = if command == "workflows" { "workflow" } else { command };
        let words: Vec<_> = command.split(' ').chain(["--help"]).collect();
        let run = here.run(&words);
        assert_eq!(run.exit, 0);
        assert_has(run.stdout.split_once("\nExample").unwrap().1, &format!("  goldpath {command}"));
    }
}

#[test]
fn the_root_is_the_nearest_boundary_and_otherwise_the_nearest_package() {
    let layouts: [(&[&str], &str, &str); 7] = [
        (&[".git/HEAD", "a/package.json"], "", "git"),
        (&["goldpath.toml", "a/.git"], "/a", "git"),
        (&[".git/HEAD", "a/goldpath.toml"], "/a", "config"),
        (&[".git/HEAD", "goldpath.toml"], "", "config"),
        (&[".agentic-workflows/config.yml"], "", "config"),
        (&["package.json", "a/package.json"], "/a", "package"),
        (&[], "/a/b", "cwd"),
    ];
    for (markers, root, source) in layouts {
        let folder = markers
            .iter()
            .fold(Folder::of(&[("a/b/file", "")]), |folder, marker| folder.with(marker, ""));
        let context =
            &Run::of(folder.command(&["context", "--json"]).current_dir(folder.join("a/b")))
                .envelope(0)["data"];
        assert_eq!(context["project_root"], format!("{}{root}", folder.path()), "{markers:?}");
        assert_eq!(
            (text(&context["selection_source"]), &context["project_root_fallback"]),
            (source, &json!(source == "cwd"))
        );
    }
}

#[test]
fn an_explicit_root_is_taken_as_given() {
    let folder = Folder::of(&[(".git/HEAD", ""), ("a/b/file", "")]);
    let envelope = folder.native(&["--root", "a/b/..", "context"], 0);
    assert_eq!(
        [&envelope["command"], &envelope["data"]["selection_source"]],
        ["context", "explicit"]
    );
    assert_eq!(envelope["data"]["project_root"], folder.join("a"));
}

#[test]
fn usage_errors_say_what_to_type() {
    let here = Folder::empty();
    let slips: [(&[&str], &str); 6] = [
        (&["handshake"], "goldpath provider handshake"),
        (&["chekc"], "goldpath check"),
        (&["check", "--rot", "."], "--root"),
        (&["describe"], "goldpath describe --help"),
        (&["xyzzy"], "goldpath --help"),
        (&[], "goldpath --help"),
    ];
    for (words, advice) in slips {
        assert_has(&here.error(words, "usage", 2).1, advice);
    }
    assert_eq!(
        [&here.native(&["xyzzy"], 2)["command"], &here.native(&[], 2)["command"]],
        ["xyzzy", "goldpath"]
    );
}

#[test]
fn without_json_an_error_goes_to_stderr() {
    let run = Folder::empty().run(&["describe", "absent"]);
    assert_eq!((run.exit, &*run.stdout), (3, ""));
    assert_eq!(
        run.stderr,
        "error: there is no profile `absent`\n hint: Run `goldpath profiles` to list them.\n"
    );
}
