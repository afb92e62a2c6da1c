//! Provider protocol 1.0.0.

use serde_json::json;

use crate::fixtures::{LIBRARY_GAPS, PROFILE, house_catalog, library};
use crate::support::{Folder, assert_has, by_id, column, keys, text};

#[test]
fn the_handshake_announces_a_read_only_provider() {
    let shake = Folder::empty().provider(&["handshake"]);
    assert_eq!(
        keys(&shake),
        ["protocolVersion", "provider", "providerVersion", "mode", "capabilities", "mutations"]
    );
    assert_eq!(
        [&shake["protocolVersion"], &shake["provider"], &shake["mode"]],
        ["1.0.0", "mestre-yoda", "read-only"]
    );
    assert_eq!(
        (&shake["mutations"], shake["capabilities"].as_array().unwrap().len()),
        (&json!(false), 7)
    );
}

#[test]
fn handshake_version_and_help_need_no_catalog() {
    let here = Folder::empty();
    assert_eq!(here.provider(&["handshake", "--catalog", "absent"])["mutations"], false);
    assert_eq!(
        here.provider(&["version", "--catalog", "absent"]),
        json!({"version": env!("CARGO_PKG_VERSION")})
    );
    assert_has(text(&here.provider(&["help", "--catalog", "absent"])["usage"]), "handshake");
}

#[cfg(unix)]
#[test]
fn a_link_with_the_protocols_name_is_the_provider() {
    use crate::support::{BINARY, Run};

    let here = Folder::empty();
    for name in ["mestre-yoda", "mestre-yoda.exe"] {
        std::os::unix::fs::symlink(BINARY, here.join(name)).unwrap();
        let run = Run::of(&mut here.program(&here.join(name), &["--json", "handshake"]));
        assert_eq!((run.exit, &run.json()["command"]), (0, &json!("handshake")));
    }
}

#[test]
fn profiles_describe_and_validate_agree() {
    let here = Folder::empty();
    let (profiles, validation) = (here.provider(&["profiles"]), here.provider(&["validate"]));
    assert_eq!(keys(by_id(&profiles, PROFILE)), ["id", "name", "version", "digest"]);
    assert_eq!(column(&validation["profiles"], "digest"), column(&profiles, "digest"));
    assert_eq!(validation["profileCount"], profiles.as_array().unwrap().len());

    let manifest = here.provider(&["describe", PROFILE]);
    assert_eq!(manifest["digest"], by_id(&profiles, PROFILE)["digest"]);
    assert_eq!(manifest["gates"], json!(["gates/default.json"]));
    assert_eq!(
        keys(&manifest["rules"][0]),
        ["id", "severity", "description", "signal", "expected", "remediation"]
    );
}

#[test]
fn inspect_reports_exactly_the_protocols_signals() {
    let (project, catalog) = (library(), house_catalog());
    let seen = project.provider(&["inspect", "--catalog", catalog.path()]);
    assert_eq!(keys(&seen), ["contractVersion", "root", "inventory", "signals"]);
    assert_eq!(
        keys(&seen["inventory"]),
        ["files", "inspectedTextFiles", "inspectedBytes", "skippedSymlinks"]
    );
    assert_eq!((text(&seen["root"]), &seen["inventory"]["files"]), (project.path(), &json!(8)));
    assert!(keys(&seen["signals"]).is_sorted() && keys(&seen["signals"]).len() == 21);
    assert_eq!([&seen["signals"]["openApi"], &seen["signals"]["migrations"]], [true, false]);
}

#[test]
fn recommend_names_the_first_candidate_however_poor() {
    let ranking = library().provider(&["recommend"]);
    assert_eq!(ranking["recommended"], ranking["candidates"][0]);
    assert_eq!(
        [&ranking["recommended"]["confidence"], &ranking["recommended"]["conformity"]],
        [100, 84]
    );
    assert_eq!(Folder::empty().provider(&["recommend"])["recommended"]["confidence"], 0);
}

#[test]
fn a_failing_check_is_a_success_with_no_extra_key() {
    let report = library().provider(&["check", PROFILE]);
    assert_eq!(
        keys(&report),
        ["contractVersion", "profile", "compliant", "score", "summary", "rules"]
    );
    assert_eq!((&report["compliant"], &report["score"]), (&json!(false), &json!(84)));
    assert_eq!(report["summary"], json!({"passed": 17, "failed": 4, "blocking": 1, "total": 21}));
    let rule_keys = [
        "id",
        "severity",
        "description",
        "passed",
        "signal",
        "expected",
        "observed",
        "remediation",
    ];
    assert_eq!(keys(&report["rules"][0]), rule_keys);
}

#[test]
fn unknown_is_false_in_inspect_and_fails_in_a_report() {
    let project = library().with("admin/package.json", r#"{"dependencies": {"next": "#);
    assert_eq!(project.provider(&["inspect"])["signals"]["forbiddenNextAbsent"], false);
    let report = project.provider(&["check", PROFILE]);
    let rule = by_id(&report["rules"], "stack.no-nextjs");
    assert_eq!([&rule["passed"], &rule["expected"], &rule["observed"]], [false, true, false]);
}

#[test]
fn a_plan_is_ordered_and_changes_nothing() {
    let project = library();
    let before = project.contents();
    let plan = project.provider(&["plan", PROFILE]);
    assert_eq!(
        keys(&plan),
        ["contractVersion", "planId", "profile", "readOnly", "effects", "tasks", "summary"]
    );
    assert_eq!(
        keys(&plan["tasks"][0]),
        ["order", "ruleId", "severity", "action", "requiresHumanDecision"]
    );
    assert_eq!(column(&plan["tasks"], "ruleId"), LIBRARY_GAPS);
    assert_eq!(column(&plan["tasks"], "requiresHumanDecision"), [true, false, false, false]);
    assert_eq!(plan["summary"], json!({"taskCount": 4, "blockingDecisions": 1}));
    assert_eq!(project.contents(), before);
}

#[test]
fn a_profile_without_the_contract_1_parts_is_left_to_the_native_front() {
    let catalog = house_catalog();
    assert_eq!(column(&catalog.provider(&["profiles", "--catalog", "."]), "id"), [PROFILE]);
    assert_has(&catalog.refusal(&["check", "house", "--catalog", "."]), "goldpath check house");
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let here = Folder::empty();
    assert_has(&here.refusal(&["describe", "absent"]), "Unknown Golden Path profile: absent.");
    assert_has(&here.refusal(&["check"]), "needs a profile");
    assert_has(&here.refusal(&["frobnicate"]), "Unknown command: frobnicate.");
    assert_has(&here.refusal(&["inspect", "--fast"]), "--fast");
    assert_has(&here.refusal(&["inspect", "--root"]), "no value: --root");
    assert_has(&here.refusal(&["profiles", "all"]), "Unexpected argument: all.");
}

#[test]
fn no_failure_repeats_a_path() {
    let here = Folder::of(&[("notes.txt", ""), ("profiles/odd.yaml", "format: 1\nid: [")]);
    let (absent, file) = (here.join("absent"), here.join("notes.txt"));
    assert_has(&here.refusal(&["inspect", "--root", &absent]), "does not exist");
    assert_has(&here.refusal(&["inspect", "--root", &file]), "not a folder");
    assert_has(&here.refusal(&["profiles", "--catalog", &absent]), "does not exist");
    assert_has(&here.refusal(&["validate", "--catalog", here.path()]), "profiles/odd.yaml:2");
    for words in [
        &[&*absent][..],
        &["check", &absent],
        &["inspect", &absent],
        &["--root", &absent, "frobnicate"],
    ] {
        here.refusal(words);
    }
}

#[test]
fn every_command_has_a_form_for_people() {
    let project = library();
    let pages: [(&[&str], &str); 10] = [
        (&["handshake"], "project.check"),
        (&["version"], env!("CARGO_PKG_VERSION")),
        (&["profiles"], PROFILE),
        (&["describe", PROFILE], "api.openapi"),
        (&["inspect"], "healthChecks"),
        (&["recommend"], "confidence 100"),
        (&["check", PROFILE], "score 84/100"),
        (&["plan", PROFILE], "4 tasks"),
        (&["validate"], "valid"),
        (&["help"], "Usage: goldpath provider"),
    ];
    for (words, expected) in pages {
        let run = project.run(&[&["provider"], words].concat());
        assert_eq!((run.exit, &*run.stderr), (0, ""));
        assert_has(&run.stdout, expected);
    }
    let refused = project.run(&["provider", "describe", "absent"]);
    assert_eq!((refused.exit, &*refused.stdout), (2, ""));
    assert_has(&refused.stderr, "absent");
}
