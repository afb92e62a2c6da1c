//! Catalogs in the provider protocol's own format.

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_has};

const MANIFEST: &str = r#"{
  "$schema": "manifest.schema.json",
  "contractVersion": "1.0.0",
  "id": "watched",
  "name": "Watched services",
  "version": "3.1.4",
  "description": "Services that can be monitored.",
  "stack": {"backend": "C#"},
  "principles": ["Measure first"],
  "policies": ["policies/alerts.json"],
  "recipes": ["recipes/start.json"],
  "gates": ["gates/merge.json"],
  "rules": [{"id": "ops.health", "severity": "blocking", "description": "Health is reported.",
             "signal": "healthChecks", "expected": true, "remediation": "Report it."}]
}"#;

// Both were computed from the protocol's definition with Python's json and hashlib.
const DIGEST: &str = "sha256:efef4a9a9dba30004bc2be73424328d0154f8e11e52e97d418f11f3aa8c436c5";
const PLAN_ID_OF_NOTHING: &str =
    "sha256:858e8fb24275d487e2d9ca5464f0438557289fa11ef48b02c53435c53d9da75d";

fn catalog(manifest: &str) -> Folder {
    Folder::of(&[
        ("profiles/watched/manifest.json", manifest),
        (
            "profiles/watched/policies/alerts.json",
            r#"{"title": "Pagers, café hours", "after": 5.0}"#,
        ),
        ("profiles/watched/recipes/start.json", r#"{"steps": ["b", "a"]}"#),
        ("profiles/watched/gates/merge.json", "{}"),
    ])
}

#[test]
fn a_manifest_is_served_back_unchanged() {
    let mut expected: Value = serde_json::from_str(MANIFEST).unwrap();
    expected["digest"] = json!(DIGEST);
    assert_eq!(catalog(MANIFEST).provider(&["describe", "watched", "--catalog", "."]), expected);
}

#[test]
fn both_fronts_give_the_protocols_plan_id() {
    let (catalog, project) = (catalog(MANIFEST), Folder::empty());
    let plan = |words: &[&str]| {
        Run::of(project.command(words).env("GOLDPATH_CATALOG", catalog.path())).json()
    };
    assert_eq!(
        plan(&["provider", "plan", "watched", "--json"])["result"]["planId"],
        PLAN_ID_OF_NOTHING
    );
    assert_eq!(plan(&["plan", "watched", "--json"])["data"]["planId"], PLAN_ID_OF_NOTHING);
}

#[test]
fn a_bom_and_crlf_leave_the_digest_alone() {
    let catalog = catalog(&format!("\u{feff}{}", MANIFEST.replace('\n', "\r\n")));
    assert_eq!(catalog.provider(&["describe", "watched", "--catalog", "."])["digest"], DIGEST);
}

#[test]
fn a_broken_manifest_is_refused_at_its_line() {
    let mistakes = [
        (r#""1.0.0""#, r#""2.0.0""#, ":3:", "not supported"),
        ("policies/alerts.json", "../../outside.json", ":10:", "must be <name>.json"),
        ("recipes/start.json", "recipes/absent.json", ":11:", "does not exist"),
        (r#"["Measure first"]"#, "[]", ":9:", "must not be empty"),
        ("healthChecks", "wealthChecks", ":14:", "wealthChecks"),
    ];
    for (right, wrong, line, cause) in mistakes {
        let (message, _) = catalog(&MANIFEST.replace(right, wrong)).error(
            &["validate", "--catalog", "."],
            "validation",
            4,
        );
        assert_has(&message, &format!("profiles/watched/manifest.json{line}"));
        assert_has(&message, cause);
    }
}
