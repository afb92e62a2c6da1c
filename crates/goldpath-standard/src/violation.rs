//! The single failures behind a rule that does not pass, which waivers and baselines address.

use std::collections::{HashMap, HashSet};

use goldpath_scan::{Finding, Problem, Span};

use crate::digest::sha256;
use crate::part::{PackageRef, Part};
use crate::profile::{Extent, Rule};

#[derive(Clone, Debug)]
pub struct Violation {
    pub kind: ViolationKind,
    pub package: Option<PackageRef>,
    /// For something missing, the package's manifest; empty when the repository as a whole lacks it.
    pub path: String,
    pub line: u32,
    pub text: String,
    /// As in a [`Finding`]. What is missing or undecided has none of the three.
    pub span: Option<Span>,
    pub pointer: Option<String>,
    pub snippet: Option<String>,
    /// The text by which baselines know it, where that is not `text`.
    pub known_as: Option<String>,
    /// Stays the same when lines move or a version number changes.
    pub fingerprint: String,
    pub excuse: Option<Excuse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    Found,
    Missing,
    Undecided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    Waived,
    /// It was there before.
    Known,
}

impl Violation {
    /// The text by which a baseline knows it. What was searched for is ours to reword, so it is left out.
    pub(crate) fn recorded_text(&self) -> &str {
        if self.kind == ViolationKind::Found {
            self.known_as.as_ref().unwrap_or(&self.text)
        } else {
            ""
        }
    }
}

/// Letters alone, so that reformatting a line or raising a version makes no new failure.
pub(crate) fn identity(rule: &str, path: &str, text: &str) -> String {
    format!("{rule}\n{path}\n{}", text.chars().filter(|c| c.is_alphabetic()).collect::<String>())
}

pub(crate) fn of_parts(rule: &Rule, parts: &[Part]) -> Vec<Violation> {
    let mut violations = Vec::new();
    for Part { package, verdict } in parts {
        let mut add = |kind, path: &str, line, text: &str, found: Option<&Finding>| {
            let (package, path, text) = (package.clone(), path.into(), text.into());
            violations.push(Violation {
                kind,
                package,
                path,
                line,
                text,
                span: found.map(|it| it.span),
                pointer: found.and_then(|it| it.pointer.clone()),
                snippet: found.and_then(|it| it.snippet.clone()),
                known_as: found.and_then(|it| it.known_as.clone()),
                fingerprint: String::new(),
                excuse: None,
            });
        };
        // With `some-package`, no one package's lines are at fault.
        let found = verdict.found.iter().filter(|_| rule.scope != Extent::SomePackage);
        if verdict.truth.is_some() || verdict.doubts.is_empty() {
            found
                .clone()
                .for_each(|it| add(ViolationKind::Found, &it.path, it.line, &it.text, Some(it)));
            if found.count() == 0 || !verdict.searched.is_empty() {
                let manifest = package.as_ref().map_or("", |it| &it.manifest);
                add(ViolationKind::Missing, manifest, 1, &verdict.searched.join("; "), None);
            }
        }
        for Problem { path, line, reason } in &verdict.doubts {
            add(ViolationKind::Undecided, path, line.unwrap_or(1), reason, None);
        }
    }
    settle(rule, &mut violations);
    violations
}

/// Keeps each violation once, and gives it its fingerprint.
pub(crate) fn settle(rule: &Rule, violations: &mut Vec<Violation>) {
    // Packages that inherit one line each report it.
    let mut seen = HashSet::new();
    violations.retain(|it| seen.insert((it.path.clone(), it.line, it.text.clone())));
    let mut repeats = HashMap::<String, u32>::new();
    for violation in violations {
        let identity = identity(&rule.id, &violation.path, violation.recorded_text());
        let ordinal = repeats.entry(identity.clone()).and_modify(|count| *count += 1).or_default();
        violation.fingerprint =
            sha256(&[&identity, &ordinal.to_string()])["sha256:".len()..][..32].into();
    }
}
