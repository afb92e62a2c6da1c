//! How a repository does against one rule.

use goldpath_scan::{Inventory, Verdict};

use crate::part::{PackageRef, Part};
use crate::profile::{Extent, Rule, Severity};
use crate::violation::{self, Violation};

/// One rule and the verdict on its signal.
#[derive(Clone)]
pub struct Outcome<'a> {
    pub rule: &'a Rule,
    pub status: Status,
    /// The parts that decide the rule, as one.
    pub verdict: Verdict,
    /// Where the rule does not pass.
    pub shortfalls: Vec<Part>,
    /// At least one for a rule that does not pass.
    pub violations: Vec<Violation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Pass,
    Fail,
    /// Never passes: a file that could have decided the rule could not be judged.
    Unknown,
    /// Has not passed and earns nothing, but does not block.
    Waived,
    /// Counts as passed, and has no weight.
    NotApplicable,
}

impl<'a> Outcome<'a> {
    pub(crate) fn of(inventory: &Inventory<'_>, rule: &'a Rule, mut parts: Vec<Part>) -> Self {
        let needs_only_one = rule.scope == Extent::SomePackage;
        let verdicts = parts.iter().map(|part| part.verdict.clone());
        let verdict =
            Verdict::join(verdicts, rule.expected == needs_only_one, !needs_only_one).tidy();
        let status = rule.status_of(&verdict);
        parts.retain(|part| status != Status::Pass && part.verdict.truth != Some(rule.expected));
        let mut violations = match needs_only_one && !parts.is_empty() {
            true => violation::of_parts(rule, &[Part { package: None, verdict: verdict.clone() }]),
            false => violation::of_parts(rule, &parts),
        };
        for violation in violations.iter_mut().filter(|it| it.package.is_none()) {
            violation.package = inventory
                .package_with(&violation.path)
                .map(|index| PackageRef::of(inventory, index));
        }
        Self { rule, status, verdict, shortfalls: parts, violations }
    }

    pub(crate) fn not_applicable(rule: &'a Rule, condition: &str) -> Self {
        let verdict = Verdict {
            truth: Some(rule.expected),
            searched: vec![condition.into()],
            ..Verdict::default()
        };
        Self {
            rule,
            status: Status::NotApplicable,
            verdict,
            shortfalls: Vec::new(),
            violations: Vec::new(),
        }
    }

    pub fn passed(&self) -> bool {
        matches!(self.status, Status::Pass | Status::NotApplicable)
    }

    pub fn blocks(&self) -> bool {
        self.rule.severity == Severity::Blocking
            && matches!(self.status, Status::Fail | Status::Unknown)
    }

    /// The rule's share of the score in this repository.
    pub fn weight(&self) -> usize {
        if self.status == Status::NotApplicable { 0 } else { self.rule.severity.weight() }
    }
}

impl Rule {
    pub fn status_of(&self, verdict: &Verdict) -> Status {
        match verdict.truth {
            Some(truth) if truth == self.expected => Status::Pass,
            Some(_) => Status::Fail,
            None => Status::Unknown,
        }
    }
}
