//! Small pipelines with known answers. The cases are data, in the files beside this one.

mod evidence;
mod real;

use std::collections::BTreeMap;

use goldpath_document::{Document, Format};
use serde::Deserialize;
use serde_json::Value;

use crate::support::judge;

/// Repositories that share some files and a question.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    /// `runs: test`, unless it is given.
    detect: Option<Value>,
    /// Or else a built-in signal about hazards, whose lists are thus tried too.
    signal: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// The file that each case is the text of. Without it, a case is the script of a GitHub step.
    file: Option<String>,
    /// Stands before each case in that file.
    #[serde(default)]
    before: String,
    #[serde(default)]
    holds: Vec<String>,
    #[serde(default)]
    fails: Vec<String>,
    #[serde(default)]
    unknown: Vec<String>,
}

const WORKFLOW: &str = ".github/workflows/ci.yml";

fn workflow(script: &str) -> String {
    let script = script.trim_end().replace('\n', "\n          ");
    format!(
        "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: |\n          {script}\n"
    )
}

fn hazard(signal: &str) -> String {
    let text = include_str!("../../../../goldpath-standard/catalog/signals/hazards.yaml");
    let signals = Document::parse(text, Format::Yaml).unwrap();
    signals.root().at(&["signals", signal, "detect"]).unwrap().value.to_string()
}

/// Each case also gives the same answer as Windows saves it.
fn try_all(cases: &str) {
    let groups: BTreeMap<String, Group> =
        Document::parse(cases, Format::Yaml).unwrap().decode().unwrap();
    let mut wrong = Vec::new();
    for (name, group) in &groups {
        let detector =
            group.signal.as_deref().map(hazard).or(group.detect.as_ref().map(Value::to_string));
        let detector = detector.unwrap_or("{runs: test}".into());
        for (texts, truth) in
            [(&group.holds, Some(true)), (&group.fails, Some(false)), (&group.unknown, None)]
        {
            for text in texts {
                let mut files = group.files.clone();
                match &group.file {
                    Some(path) => files.insert(path.clone(), group.before.clone() + text),
                    None => files.insert(WORKFLOW.into(), workflow(text)),
                };
                let as_on_windows = files.iter().map(|(path, text)| {
                    (path.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n")))
                });
                let verdicts = [files.clone(), as_on_windows.collect()].map(|files| {
                    judge(
                        &detector,
                        &files
                            .iter()
                            .map(|(path, text)| (path.as_str(), text.as_str()))
                            .collect::<Vec<_>>(),
                    )
                });
                if let Some(verdict) = verdicts.iter().find(|it| it.truth != truth) {
                    let (found, missed) = (
                        verdict.found.first().map(|it| &it.text),
                        verdict.missed.first().map(|it| &it.text),
                    );
                    wrong.push(format!(
                        "{name}: {text:?} is {:?}: {found:?} {missed:?} {:?}",
                        verdict.truth,
                        verdict.doubts.first()
                    ));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn images() {
    try_all(include_str!("images.yaml"));
}

#[test]
fn node_and_python() {
    try_all(include_str!("scripting.yaml"));
}

#[test]
fn shell() {
    try_all(include_str!("shell.yaml"));
}

#[test]
fn tools() {
    try_all(include_str!("tools.yaml"));
}

#[test]
fn tasks() {
    try_all(include_str!("tasks.yaml"));
}

#[test]
fn builds() {
    try_all(include_str!("builds.yaml"));
}

#[test]
fn github() {
    try_all(include_str!("github.yaml"));
}

#[test]
fn gitlab() {
    try_all(include_str!("gitlab.yaml"));
}

#[test]
fn other_services() {
    try_all(include_str!("services.yaml"));
}

#[test]
fn hazards() {
    try_all(include_str!("hazards.yaml"));
}

#[test]
fn an_injection_is_found_at_its_expression() {
    let text = workflow("echo one\necho \"${{ github.sha }} ${{ github.head_ref }}\"");
    let text = text.replace("on: push", "on: pull_request");
    let verdict = judge(&hazard("scriptInjection"), &[(WORKFLOW, &text)]);
    let found = &verdict.found[0];
    assert_eq!((found.line, found.span.start.column), (8, 35));
    assert_eq!(found.snippet.as_deref(), Some("${{ github.head_ref }}"));
}

#[test]
fn filters() {
    try_all(include_str!("filters.yaml"));
}
