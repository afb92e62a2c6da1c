//! A team's own catalog.

use serde_json::{Value, json};

use crate::fixtures::{HOUSE, PROFILE, SHARED_SIGNALS, house_catalog, library};
use crate::support::{Folder, Run, assert_has, by_id, column};

fn digest(catalog: &Folder, profile: &str) -> Value {
    catalog.data(&["describe", profile, "--catalog", "."], 0)["digest"].take()
}

#[test]
fn an_added_profile_uses_its_own_and_shared_signals() {
    let (catalog, project) = (house_catalog(), Folder::of(&[("README.md", ""), ("old.bak", "")]));
    let report = project.data(&["check", "--catalog", catalog.path()], 0);
    assert_eq!((&report["profile"]["id"], &report["score"]), (&json!("house"), &json!(63)));
    assert_eq!(
        column(&by_id(&report["rules"], "tidy.no-backups")["evidence"], "path"),
        ["old.bak"]
    );
    let signals = &project.data(&["inspect", "--catalog", catalog.path()], 0)["signals"];
    assert_eq!([&signals["readme"], &signals["backups"]], [true, true]);
}

#[test]
fn the_flag_beats_the_variable_and_an_empty_variable_is_unset() {
    let catalog = house_catalog();
    for (variable, flags, exit) in
        [(".", &[][..], 0), ("absent", &["--catalog", "."], 0), ("", &[], 3)]
    {
        let mut command = catalog.command(&["describe", "house", "--json"]);
        Run::of(command.args(flags).env("GOLDPATH_CATALOG", variable)).envelope(exit);
    }
}

#[test]
fn an_equal_id_replaces_the_built_in_entry() {
    let catalog = house_catalog().with(
        &format!("profiles/{PROFILE}.yml"),
        HOUSE.replace("id: house", &format!("id: {PROFILE}")),
    );
    let profiles = catalog.data(&["profiles", "--catalog", "."], 0);
    assert_eq!(
        [&by_id(&profiles, PROFILE)["origin"], &by_id(&profiles, PROFILE)["name"]],
        ["catalog", "House rules"]
    );
}

#[test]
fn a_replaced_signal_changes_the_verdict_and_the_digest() {
    let catalog =
        Folder::of(&[("signals/own.yaml", &SHARED_SIGNALS.replace("readme:", "migrations:"))]);
    let report =
        library().with("README.md", "").data(&["check", PROFILE, "--catalog", catalog.path()], 1);
    assert_eq!(by_id(&report["rules"], "database.migrations")["status"], "pass");
    assert_ne!(report["profile"]["digest"], digest(&house_catalog(), PROFILE));
}

#[test]
fn a_digest_follows_content_and_nothing_else() {
    let original = digest(&house_catalog(), "house");
    let with = |path: &str, content: String| digest(&house_catalog().with(path, content), "house");
    let (profile, signals) = ("profiles/house.yaml", "signals/docs.yaml");

    assert_eq!(with(profile, format!("\u{feff}# Ours.\n{HOUSE}").replace('\n', "\r\n")), original);
    assert_eq!(with(profile, HOUSE.replace("id: house\n", "") + "id: house\n"), original);
    assert_eq!(
        with(profile, format!("{HOUSE}    examples: {{pass: [{{files: {{a.bak: x}}}}]}}\n")),
        original
    );
    assert_eq!(with("signals/unused.yaml", SHARED_SIGNALS.replace("readme:", "unused:")), original);

    assert_ne!(with(profile, HOUSE.replace("required", "blocking")), original);
    assert_ne!(with(profile, HOUSE.replace("*.bak", "*.orig")), original);
    assert_ne!(with(signals, SHARED_SIGNALS.replace("README.md", "README.txt")), original);
}

#[test]
fn conformity_breaks_a_tie_and_the_fallback_is_the_last_resort() {
    let lax = HOUSE.replace("id: house", "id: lax").replace("expected: false", "expected: true")
        + "fallback: true\n";
    let catalog = house_catalog().with("profiles/lax.yaml", lax);
    let cases: [(&[_], &str, &str); 3] = [
        (&[("README.md", "")], "house", "recommended"),
        (&[("README.md", ""), ("old.bak", "")], "lax", "recommended"),
        (&[], "lax", "fallback"),
    ];
    for (files, profile, source) in cases {
        let project = Folder::of(files);
        let plan = project.data(&["plan", "--catalog", catalog.path()], 0);
        assert_eq!([&plan["profile"]["id"], &plan["selection"]["source"]], [profile, source]);
        assert_eq!(
            project.data(&["recommend", "--catalog", catalog.path()], 0)["recommended"]["id"],
            profile
        );
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_and_cause() {
    let mistakes = [
        ("format: 1", "format: 2\nnovelty: true", 1, "needs a newer goldpath"),
        ("format: 1\n", "", 1, "format: 1"),
        ("id: house", "id: home", 2, "file's name"),
        ("version: 1.0.0", "version: one", 4, "three numbers"),
        ("[readme]", "[readne]", 6, "Did you mean `readme`?"),
        ("severity: blocking", "severity: blokcing", 9, "Did you mean `blocking`?"),
        ("    fix: Write", "    fixx: Write", 11, "Did you mean `fix`?"),
        ("id: tidy.no-backups", "id: docs.readme", 13, "two rules"),
        ("signal: backups", "signal: backup", 17, "Did you mean `backups`?"),
        ("path: '*.bak'", "text: '(unclosed'", 23, "unclosed"),
        ("path: '*.bak'", "signal: backups", 23, "backups"),
    ];
    for (right, wrong, line, cause) in mistakes {
        let catalog = house_catalog().with("profiles/house.yaml", HOUSE.replace(right, wrong));
        for command in ["validate", "check"] {
            let (message, hint) = catalog.error(&[command, "--catalog", "."], "validation", 4);
            assert_has(&message, &format!("profiles/house.yaml:{line}:"));
            assert_has(&(message + &hint), cause);
        }
    }
}

#[test]
fn no_catalog_file_is_skipped_in_silence() {
    let strays = [
        ("profiles/team/profile.yaml", HOUSE, "belongs to nothing"),
        ("signals/more.yaml", SHARED_SIGNALS, "also defined in signals/docs.yaml"),
        ("profiles/house.yml", HOUSE, "also defined in profiles/house.yaml"),
    ];
    for (path, content, cause) in strays {
        assert_has(
            &house_catalog()
                .with(path, content)
                .error(&["validate", "--catalog", "."], "validation", 4)
                .0,
            cause,
        );
    }
    assert_has(
        &Folder::empty().error(&["validate", "--catalog", "."], "validation", 4).0,
        "profiles/",
    );
    assert_has(
        &Folder::empty().error(&["validate", "--catalog", "absent"], "not_found", 3).0,
        "does not exist",
    );
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_catalog_is_refused() {
    let (catalog, other) = (house_catalog(), house_catalog());
    std::os::unix::fs::symlink(
        other.join("signals/docs.yaml"),
        catalog.join("signals/linked.yaml"),
    )
    .unwrap();
    assert_has(
        &catalog.error(&["validate", "--catalog", "."], "validation", 4).0,
        "leaves the catalog",
    );
}
