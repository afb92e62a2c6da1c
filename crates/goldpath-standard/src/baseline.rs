//! The failures that a repository already had, so that a gate can refuse only new ones.

use std::collections::HashMap;

use goldpath_document::{Document, Format};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::report::Report;
use crate::violation::{Excuse, identity};

const VERSION: u64 = 1;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    /// The version of this file format.
    version: u64,
    /// It was written by a goldpath that judges components. Without it, a project that names no profile keeps the gate that it had.
    #[serde(default)]
    pub components: bool,
    #[serde(default)]
    pub failures: Vec<KnownFailure>,
}

/// It has no line number, so edits around it leave the file unchanged.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KnownFailure {
    pub rule: String,
    #[serde(default)]
    pub path: String,
    #[serde(default)]
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error("has format version {0}, and this goldpath reads up to {VERSION}")]
    Newer(u64),
    #[error("line {}: {}", .0.position.line, .0.message)]
    Invalid(#[from] goldpath_document::Error),
}

impl Baseline {
    /// Waived failures stay out, so that they fail again when their waiver expires.
    pub fn of(report: &Report<'_>) -> Self {
        let mut failures = Vec::new();
        for outcome in &report.outcomes {
            let open = outcome.violations.iter().filter(|it| it.excuse != Some(Excuse::Waived));
            failures.extend(open.map(|it| KnownFailure {
                rule: outcome.rule.id.clone(),
                path: it.path.clone(),
                text: it.recorded_text().into(),
            }));
        }
        failures.sort();
        Self { version: VERSION, components: false, failures }
    }

    pub fn parse(text: &str) -> Result<Self, BaselineError> {
        let document = Document::parse(text, Format::Toml)?;
        match document.value.get("version").and_then(Value::as_u64) {
            Some(version) if version > VERSION => Err(BaselineError::Newer(version)),
            _ => Ok(document.decode()?),
        }
    }

    /// One sorted line for each failure.
    pub fn text(&self) -> String {
        // A JSON string is a TOML string, but for DEL.
        let quoted = |text: &str| Value::from(text).to_string().replace('\u{7f}', "\\u007f");
        let line = |it: &KnownFailure| {
            let fields = [("rule", &it.rule), ("path", &it.path), ("text", &it.text)];
            let fields = fields.iter().filter(|(_, value)| !value.is_empty());
            format!(
                "  {{ {} }},\n",
                fields
                    .map(|(key, value)| format!("{key} = {}", quoted(value)))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        let lines: String = self.failures.iter().map(line).collect();
        let mark = if self.components { "components = true\n" } else { "" };
        format!(
            "# Written by `goldpath baseline`. A check fails only on what is not listed here.\nversion = {}\n{mark}failures = [\n{lines}]\n",
            self.version
        )
    }
}

impl Report<'_> {
    /// Excuses the failures that the baseline has, and returns those of its entries that are gone.
    pub fn ratchet(&mut self, baseline: &Baseline) -> Vec<KnownFailure> {
        let mut unclaimed = HashMap::<String, Vec<&KnownFailure>>::new();
        for known in baseline
            .failures
            .iter()
            .filter(|it| self.outcomes.iter().any(|outcome| outcome.rule.id == it.rule))
        {
            unclaimed
                .entry(identity(&known.rule, &known.path, &known.text))
                .or_default()
                .push(known);
        }
        for outcome in &mut self.outcomes {
            // Unchanged lines claim their entries first, so that the new line is the one reported.
            let mut open: Vec<_> = outcome.violations.iter_mut().collect();
            for must_be_exact in [true, false] {
                open.retain_mut(|violation| {
                    let text = violation.recorded_text();
                    let Some(alike) =
                        unclaimed.get_mut(&identity(&outcome.rule.id, &violation.path, text))
                    else {
                        return true;
                    };
                    let Some(at) =
                        alike.iter().rposition(|known| !must_be_exact || known.text == text)
                    else {
                        return true;
                    };
                    alike.swap_remove(at);
                    violation.excuse = violation.excuse.or(Some(Excuse::Known));
                    false
                });
            }
        }
        let mut fixed: Vec<_> = unclaimed.into_values().flatten().cloned().collect();
        fixed.sort();
        fixed
    }
}
