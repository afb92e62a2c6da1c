//! How a repository does against one profile.

use goldpath_scan::{DetectorError, Inventory, Verdict};

use crate::catalog::{Catalog, Scope};
use crate::profile::{Profile, Rule, Severity};
use crate::query::{Detail, Query, ask};

pub fn check<'a>(
    catalog: &Catalog,
    profile: &'a Profile,
    inventory: &Inventory<'_>,
    detail: Detail,
) -> Result<Report<'a>, DetectorError> {
    let scope = catalog.scope(Some(profile));
    let verdicts = ask(inventory, profile.rules.iter().map(|rule| rule.query(scope, detail)))?;
    Ok(Report::new(profile, verdicts))
}

impl Rule {
    pub(crate) fn query<'a>(&'a self, scope: Scope<'a>, detail: Detail) -> Query<'a> {
        Query { scope, signal: &self.signal, purpose: detail.expecting(self.expected) }
    }
}

pub struct Report<'a> {
    pub profile: &'a Profile,
    /// One for each rule, in the profile's order.
    pub outcomes: Vec<Outcome<'a>>,
}

impl<'a> Report<'a> {
    /// Takes one verdict for each rule and leaves the rest.
    pub(crate) fn new(profile: &'a Profile, verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let outcomes = profile
            .rules
            .iter()
            .zip(verdicts)
            .map(|(rule, verdict)| Outcome { rule, verdict })
            .collect();
        Self { profile, outcomes }
    }

    pub fn compliant(&self) -> bool {
        !self.outcomes.iter().any(Outcome::blocks)
    }

    /// The earned share of the rules' weights, in percent.
    pub fn score(&self) -> u32 {
        self.score_with(0)
    }

    /// The score once failing rules of this much weight are fixed.
    pub(crate) fn score_with(&self, fixed: usize) -> u32 {
        let weight = |outcome: &Outcome<'_>| outcome.rule.severity.weight();
        let earned: usize =
            self.outcomes.iter().filter(|outcome| outcome.passed()).map(weight).sum();
        percent(earned + fixed, self.outcomes.iter().map(weight).sum())
    }
}

/// Halves round up, and a share of nothing is 0.
pub(crate) fn percent(part: usize, whole: usize) -> u32 {
    (200 * part + whole).checked_div(2 * whole).unwrap_or(0) as u32
}

/// One rule and the verdict on its signal.
pub struct Outcome<'a> {
    pub rule: &'a Rule,
    pub verdict: Verdict,
}

impl Outcome<'_> {
    pub fn status(&self) -> Status {
        match self.verdict.truth {
            Some(truth) if truth == self.rule.expected => Status::Pass,
            Some(_) => Status::Fail,
            None => Status::Unknown,
        }
    }

    pub fn passed(&self) -> bool {
        self.status() == Status::Pass
    }

    pub fn blocks(&self) -> bool {
        self.rule.severity == Severity::Blocking && !self.passed()
    }
}

/// `Unknown` never passes: a file that could have decided the rule could not be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Pass,
    Fail,
    Unknown,
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn halves_round_up_and_nothing_is_zero() {
        assert_eq!(
            [percent(1, 8), percent(1, 3), percent(2, 3), percent(5, 5), percent(0, 0)],
            [13, 33, 67, 100, 0]
        );
    }
}
