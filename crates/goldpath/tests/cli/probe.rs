//! `probe` in each of its modes, on goldpath itself and on programs that misbehave.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::{BINARY, Folder, Run, assert_has, column, keys, text};

#[track_caller]
fn probe(folder: &Folder, words: &[&str], exit: i32) -> Value {
    let mut command = folder.command(&[&["probe", "--json"], words].concat());
    Run::of(command.env("HOME", folder.join("home"))).envelope(exit)["data"].take()
}

/// The status, then each issue's code.
fn verdict(result: &Value) -> String {
    let words = [vec![&result["status"]], column(&result["issues"], "code")].concat();
    words.into_iter().map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn goldpath_passes_its_own_probes_even_where_doctor_fails() {
    let outside = Folder::empty();
    let version = probe(&outside, &["--", BINARY, "--version", "--json"], 0);
    assert_eq!((&*verdict(&version), &version["interface"]), ("compatible", &json!(1)));
    assert_eq!(
        keys(&version),
        [
            "compatible",
            "status",
            "interface",
            "capabilities",
            "unknownCapabilities",
            "missingCapabilities",
            "issues"
        ]
    );
    let doctor =
        probe(&outside, &["--require", "check,probe", "--", BINARY, "doctor", "--json"], 0);
    assert_eq!(verdict(&doctor), "degraded probe-not-ok");
    assert_has(text(&doctor["issues"][0]["message"]), "not_found");
    let page = outside.run(&["probe", "--require", "check", "--", BINARY, "--version", "--json"]);
    assert_eq!(page.exit, 1);
    assert_has(&page.stdout, "doctor --json");
}

#[test]
fn stdin_may_have_a_bom_and_its_text_stays_text() {
    let folder = Folder::of(&[(
        "in",
        "\u{feff}{\"interface\":2,\"capabilities\":[\"a\",\"\\u001b[2J\"]}\r\n",
    )]);
    let mut command =
        folder.command(&["probe", "--stdin", "--interface", "2", "--known", "a", "--require", "a"]);
    let run = Run::of(command.stdin(File::open(folder.join("in")).unwrap()));
    assert_eq!((run.exit, run.stdout.contains('\u{1b}')), (0, false));
    assert_has(&run.stdout, "capability-unknown");
}

#[test]
fn flags_that_a_mode_would_ignore_are_refused() {
    let approve = format!("--approve sha256:{}", "0".repeat(64));
    for line in [
        "",
        "--stdin -- tool",
        "--stdin --provider",
        "--descriptor a.json --require check",
        "--provider --interface 2 -- tool",
        "--provider --approve 1.0.0 -- tool",
        "--interface 0 --stdin",
        &format!("{approve} -- tool"),
        &format!("{approve} --stdin"),
    ] {
        let words: Vec<_> =
            ["probe", "--json"].into_iter().chain(line.split_whitespace()).collect();
        assert_eq!(Folder::empty().run(&words).envelope(2)["error"]["code"], "usage", "{line}");
    }
}

#[test]
fn a_missing_program_is_incompatible() {
    for mode in [&[][..], &["--provider"]] {
        let result = probe(&Folder::empty(), &[mode, &["--", "./absent"]].concat(), 1);
        assert_eq!(verdict(&result), "incompatible program-missing");
    }
}

#[test]
fn the_provider_front_passes_the_checklist_with_the_approved_digest_only() {
    let folder = Folder::empty();
    let check = |digest: &str, exit| {
        probe(
            &folder,
            &[
                "--provider",
                "--require",
                "project.plan",
                "--approve",
                digest,
                "--",
                BINARY,
                "provider",
            ],
            exit,
        )
    };
    let approved = check(text(&folder.provider(&["profiles"])[0]["digest"]), 0);
    assert_eq!(
        (&*verdict(&approved), &approved["provider"]["profiles"][0]["approved"]),
        ("compatible", &json!(true))
    );
    assert_eq!(
        verdict(&check(&format!("sha256:{}", "0".repeat(64)), 1)),
        "incompatible digest-mismatch"
    );
}

fn own_descriptor() -> Value {
    Folder::empty().data(&["contract", "snapshot", "--descriptor", "--repo", "acme/goldpath"], 0)
}

fn with_detection(folder: Folder, detect: Value) -> Folder {
    let mut descriptor = own_descriptor();
    descriptor["detect"] = detect;
    folder.with("d.json", descriptor.to_string())
}

#[test]
fn goldpath_is_detected_by_its_own_descriptor() {
    let descriptor = own_descriptor();
    assert_eq!(descriptor["product"]["tag"], concat!("v", env!("CARGO_PKG_VERSION")));
    for (file, expected) in
        [("goldpath/addon.json", "compatible"), ("other/addon.json", "degraded key-mismatch")]
    {
        let folder = Folder::of(&[(file, &descriptor.to_string())]);
        let mut command = folder.command(&["probe", "--json", "--descriptor", file]);
        let answer = Run::of(command.env("PATH", std::path::Path::new(BINARY).parent().unwrap()))
            .envelope(0);
        assert_eq!(verdict(&answer["data"]), expected);
        assert_eq!(answer["data"]["addon"], json!({"key": "goldpath", "present": true}));
    }
    Folder::empty().error(
        &["contract", "snapshot", "--descriptor", "--repo", "goldpath"],
        "usage",
        2,
    );
}

#[test]
fn a_broken_descriptor_is_named_with_its_fault() {
    for (detect, fault) in [
        (json!({}), "exactly one"),
        (json!({"command": "tool", "paths": ["a"]}), "exactly one"),
        (json!({"command": "tool --format=json"}), "/detect/command"),
        (json!({"paths": ["a/../b"]}), "/detect/paths/0"),
        (json!({"paths": ["a"], "extra": 1}), "extra"),
        (json!({"paths": ["a"], "interface_from": "file-json:a#major"}), "/detect/interface_from"),
    ] {
        let folder = with_detection(Folder::empty(), detect);
        assert_has(&folder.error(&["probe", "--descriptor", "d.json"], "validation", 4).0, fault);
    }
    Folder::empty().error(&["probe", "--descriptor", "d.json"], "not_found", 3);
}

#[cfg(unix)]
#[test]
fn detection_follows_deepworkplan() {
    let command = |from: &str| json!({"command": "sh tool", "interface_from": from});
    let file = |path: &str| json!({"paths": ["absent", path], "interface_from": "file-json:~/.tool#major"});
    for (detect, script, expected) in [
        (command("json:major"), r#"echo '{"major": 2}'"#, "incompatible interface-mismatch"),
        (command("json:major"), r#"echo '{"major": 1}'; exit 3"#, "incompatible program-failed"),
        (command("json:major"), r#"echo '{"major": "1"}'"#, "degraded interface-malformed"),
        (command("json:major"), r#"echo '{"major": 1.5}'"#, "degraded interface-malformed"),
        (command("json:major"), r#"echo '{"major": true}'"#, "incompatible interface-malformed"),
        (command(r"regex:api (\d+)"), "echo tool 7, api 1", "compatible"),
        (command(r"regex:api (\d+)"), "echo tool 7", "incompatible interface-missing"),
        (command("regex:("), "echo tool 7", "incompatible unreadable"),
        (file("~/.tool"), "", "compatible"),
        (file("tool"), "", "compatible"),
        (file("home"), "", "incompatible program-missing"),
    ] {
        let folder = Folder::of(&[("tool", script), ("home/.tool", r#"{"major": 1}"#)]);
        let exit = expected.starts_with("incompatible").into();
        let result = probe(&with_detection(folder, detect), &["--descriptor", "d.json"], exit);
        assert_eq!(verdict(&result), expected, "{script}");
    }
}

/// The script's child holds a FIFO open, so reading that to its end waits until the child is gone.
#[cfg(unix)]
#[test]
fn a_program_that_hangs_floods_or_is_interrupted_leaves_no_child() {
    use std::{fs, sync::mpsc, thread, time::Duration};

    for (timeout, last_step, exit, expected) in [
        ("2", "wait", 1, "program-timed-out"),
        ("600", "yes", 1, "program-flooded"),
        ("600", "kill -TERM $PPID; wait", 143, "interrupted"),
        ("600", r#"echo '{"interface": 1}'"#, 0, "compatible"),
    ] {
        let folder = Folder::empty();
        assert_eq!(Run::of(&mut folder.program("mkfifo", &["held"])).exit, 0);
        let (fifo, (sender, released)) = (folder.join("held"), mpsc::channel());
        thread::spawn(move || sender.send(fs::read_to_string(fifo).unwrap()));
        let script = format!("exec 3>held; sleep 120 & echo started >&3; {last_step}");
        let run = folder.run(&["probe", "--json", "--timeout", timeout, "--", "sh", "-c", &script]);
        assert_has(&run.envelope(exit).to_string(), &format!("\"{expected}\""));
        assert_eq!(released.recv_timeout(Duration::from_secs(60)).as_deref(), Ok("started\n"));
    }
}
