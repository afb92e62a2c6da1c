//! The strict lint: whether a bundle that loads is also complete and consistent.

mod example;
mod links;
mod outline;
mod structure;

use serde::Serialize;

use super::Bundle;
use super::files::{CHECKLIST, EXAMPLE_INPUT, EXAMPLE_OUTPUT, README, WORKFLOW};
use outline::Outline;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LintIssue {
    /// Stable, such as `BROKEN_RELATIVE_LINK`.
    pub code: &'static str,
    /// The file's name within the bundle.
    pub path: String,
    pub line: u32,
    pub severity: Severity,
    pub message: String,
    pub remediation: String,
}

/// Every issue fails a strict validation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        "error"
    }
}

/// A kind of issue: its code and what to do about it.
struct Rule(&'static str, &'static str);

const PLACEHOLDER: Rule = Rule("PLACEHOLDER", "Write the missing text, or use other words.");

#[derive(Default)]
struct Issues(Vec<LintIssue>);

impl Issues {
    fn add(&mut self, rule: Rule, path: &str, line: u32, message: impl Into<String>) {
        self.0.push(LintIssue {
            code: rule.0,
            path: path.to_owned(),
            line,
            severity: Severity::Error,
            message: message.into(),
            remediation: rule.1.to_owned(),
        });
    }
}

/// The issues in the order of their files and lines.
pub fn lint(bundle: &Bundle) -> Vec<LintIssue> {
    let mut issues = Issues::default();
    for (file, line, word) in bundle.placeholders() {
        issues.add(PLACEHOLDER, file, line, format!("`{word}` is placeholder text"));
    }
    let pages = [WORKFLOW, README, EXAMPLE_INPUT, EXAMPLE_OUTPUT, CHECKLIST]
        .map(|name| Outline::of(name, bundle.file(name)));
    for page in &pages {
        structure::check_title(page, &mut issues);
        links::check(page, bundle, &mut issues);
    }
    let [workflow, readme, input, output, _] = &pages;
    structure::check_workflow(workflow, &bundle.recipe, &mut issues);
    structure::check_readme(readme, &mut issues);
    example::check(bundle, input, output, &mut issues);
    issues.0.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    issues.0
}
