//! The native commands that look at a repository.

use serde_json::{Value, json};

use crate::fixtures::{LIBRARY_GAPS, PROFILE, library};
use crate::support::{Folder, assert_has, by_id, column, text};

#[test]
fn a_failing_check_keeps_its_data_and_evidence() {
    let envelope = library().native(&["check", PROFILE], 1);
    let report = &envelope["data"];
    assert_eq!((text(&envelope["error"]["code"]), &report["score"]), ("failure", &json!(84)));
    assert_eq!(report["selection"], json!({"source": "named"}));

    let passing = by_id(&report["rules"], "operations.health-checks");
    let evidence = &passing["evidence"][0];
    assert_eq!([&passing["status"], &evidence["path"]], ["pass", "src/Host/Program.cs"]);
    assert_eq!(evidence["line"], 3);
    assert_has(text(&evidence["detail"]), "AddHealthChecks");

    let failing = by_id(&report["rules"], "security.default-deny");
    assert_eq!((text(&failing["status"]), &failing["evidence"]), ("fail", &json!([])));
    assert!(failing["searched"][0].is_string() && failing["why"].is_string());
}

#[test]
fn only_blocking_rules_decide_the_exit_code() {
    let project = library()
        .with("src/Host/Access.cs", "services.AddAuthorizationBuilder().SetFallbackPolicy(staff);");
    let report = project.data(&["check"], 0);
    assert_eq!(
        project.data(&["check", PROFILE], 0)["summary"],
        json!({"passed": 18, "failed": 3, "blocking": 0, "total": 21, "unknown": 0, "waived": 0, "notApplicable": 0})
    );
    assert_eq!(report["selection"], json!({"source": "recommended", "confidence": 100}));
}

#[test]
fn a_forbidden_thing_is_listed_wherever_it_is() {
    let nest = r#"{"dependencies": {"@nestjs/core": "11.0.0"}}"#;
    let report =
        library().with("a/package.json", nest).with("b/package.json", nest).data(&["check"], 1);
    assert_eq!(
        column(&by_id(&report["rules"], "stack.no-nestjs")["evidence"], "path"),
        ["a/package.json", "b/package.json"]
    );
}

#[test]
fn when_no_stack_fits_the_baseline_is_taken() {
    let project = Folder::of(&[("package.json", r#"{"dependencies": {"react": "19.0.0"}}"#)]);
    for command in ["check", "plan"] {
        let data = project.data(&[command], 0);
        assert_eq!(
            (&data["profile"]["id"], &data["selection"]["source"]),
            (&json!("repository-baseline"), &json!("fallback"))
        );
    }
    assert_eq!(by_id(&project.data(&["recommend"], 0)["candidates"], PROFILE)["confidence"], 33);
}

#[test]
fn with_no_fallback_either_the_candidates_are_listed() {
    let own = "{format: 1, id: repository-baseline, name: N, version: 1.0.0, description: D, extends: agent-ready}";
    let project = Folder::of(&[("profiles/repository-baseline.yaml", own)]);
    let (message, hint) = project.error(&["check", "--catalog", "."], "not_found", 3);
    assert_has(&message, "no profile fits");
    assert_has(&hint, &format!("{PROFILE} (0%"));
}

#[test]
fn a_plan_shows_what_each_task_earns() {
    let project = library();
    let plan = project.data(&["plan", PROFILE], 0);
    assert_eq!(column(&plan["tasks"], "ruleId"), LIBRARY_GAPS);
    assert_eq!(column(&plan["tasks"], "scoreAfter"), [90, 95, 99, 100]);
    assert_eq!(plan["planId"], project.provider(&["plan", PROFILE])["planId"]);
}

#[test]
fn inspect_has_three_values_and_the_packages() {
    let seen = library().with("admin/package.json", "{").data(&["inspect"], 0);
    let signals = ["openApi", "migrations", "forbiddenNestAbsent"]
        .map(|name| seen["signals"].get(name).unwrap());
    assert_eq!(signals, [&json!(true), &json!(false), &Value::Null]);
    assert_eq!(seen["grounds"]["openApi"]["evidence"][0]["line"], 2);
    assert!(column(&seen["packages"], "manifest").contains(&&json!("src/Host/Host.csproj")));
}

#[test]
fn explain_gives_the_reason_the_detectors_and_the_findings() {
    let explanation = library().data(&["explain", "architecture.modular-dotnet"], 0);
    assert_eq!([&explanation["profile"]["id"], &explanation["rule"]["status"]], [PROFILE, "pass"]);
    assert!(
        explanation["rule"]["why"].is_string()
            && explanation["signals"][0]["detector"][0].is_string()
    );
    let signals = column(&explanation["signals"], "name");
    assert!(signals[0] == "modularDotnet" && signals.contains(&&json!("domainLayer")));
}

#[test]
fn native_data_keeps_every_field_of_its_provider_counterpart() {
    fn covers(native: &Value, provider: &Value) -> bool {
        match (native, provider) {
            (_, Value::Object(fields)) => {
                fields.iter().all(|(key, value)| covers(&native[key], value))
            }
            (Value::Array(ours), Value::Array(theirs)) => {
                theirs.iter().all(|it| ours.iter().any(|our| covers(our, it)))
            }
            _ => native == provider,
        }
    }
    let project = library();
    for words in [
        &["check", PROFILE][..],
        &["plan", PROFILE],
        &["describe", PROFILE],
        &["recommend"],
        &["profiles"],
    ] {
        let native = project.data(words, i32::from(words[0] == "check"));
        assert!(covers(&native, &project.provider(words)), "{words:?}");
    }
}

#[test]
fn a_sample_application_does_not_decide_the_stack() {
    let sample = Folder::of(&[
        ("samples/web/package.json", "{}"),
        ("samples/web/a.ts", ""),
        ("samples/web/b.ts", ""),
    ]);
    assert_eq!(sample.data(&["recommend"], 0)["recommended"]["id"], "node-typescript");
    let library = sample.with("go.mod", "module a").with("a.go", "");
    let library = library.with("ui/docs/a.ts", "").with("ui/docs/b.ts", "");
    assert_eq!(library.data(&["recommend"], 0)["recommended"]["id"], "go-module");
}
