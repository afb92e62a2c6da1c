//! What the lint reports.

use serde::Serialize;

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
pub(super) struct Rule(pub &'static str, pub &'static str);

#[derive(Default)]
pub(super) struct Issues(pub Vec<LintIssue>);

impl Issues {
    pub fn add(&mut self, rule: Rule, path: &str, line: u32, message: impl Into<String>) {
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
