//! One rule in depth: how it is decided, and what was found.

use goldpath_document::nearest;
use goldpath_scan::{Area, DetectorError, Purpose, Question, Scan, Signal, TraceLine};

use crate::catalog::Catalog;
use crate::division::{Division, Duty};
use crate::outcome::{Outcome, Status};
use crate::part::PackageRef;
use crate::profile::{Extent, Profile};
use crate::query::{Detail, Target, judge};
use crate::recommend::choose;

pub struct Explanation<'a> {
    pub profile: &'a Profile,
    pub outcome: Outcome<'a>,
    /// The rule's signal first, then every signal that it builds on.
    pub signals: Vec<(&'a str, &'a Signal)>,
    /// Why each part of the detector did or did not match; for a rule that does not apply, of its condition.
    pub trace: Vec<TraceLine>,
    /// The package that was traced, if not the whole repository.
    pub traced: Option<PackageRef>,
}

#[derive(Debug, thiserror::Error)]
pub enum ExplainError {
    #[error("there is no rule `{id}`")]
    UnknownRule { id: String, nearest: Option<String> },
    #[error(transparent)]
    Detector(#[from] DetectorError),
}

/// Explains the rule `id`. When several of `profiles` have it, the one that fits the repository best is taken.
pub fn explain<'a>(
    catalog: &'a Catalog,
    profiles: &[&'a Profile],
    id: &str,
    target: Target<'_>,
) -> Result<Explanation<'a>, ExplainError> {
    let holders: Vec<_> =
        profiles.iter().copied().filter(|profile| profile.rule(id).is_some()).collect();
    let best = if holders.len() > 1 { choose(catalog, &holders, target)? } else { None };
    let profile = best.map(|choice| choice.profile).or(holders.first().copied());
    let (profile, rule) = profile
        .and_then(|it| Some((it, it.rule(id)?)))
        .ok_or_else(|| unknown_rule(profiles, id))?;

    explain_duties(catalog, &[Duty { profile, rule, component: None }], target)
}

/// Explains the rule `id` as the division judges it, and traces it in the first component where it does not pass.
pub fn explain_divided<'a>(
    catalog: &'a Catalog,
    division: &Division<'a>,
    id: &str,
    target: Target<'_>,
) -> Result<Explanation<'a>, ExplainError> {
    let mut duties = division.duties(catalog);
    duties.retain(|it| it.rule.id == id);
    if duties.is_empty() {
        return Err(unknown_rule(&[division.profile], id));
    }
    explain_duties(catalog, &duties, target)
}

/// `duties` has at least one, and all are for one rule id.
fn explain_duties<'a>(
    catalog: &'a Catalog,
    duties: &[Duty<'a>],
    target: Target<'_>,
) -> Result<Explanation<'a>, ExplainError> {
    let (outcomes, _) = judge(catalog, duties, &[], target, Detail::Evidence)?;
    let telling =
        |&at: &usize| (outcomes[at].passed(), outcomes[at].status == Status::NotApplicable);
    let at = (0..duties.len()).min_by_key(telling).unwrap_or(0);
    let (Duty { profile, rule, component }, outcome) = (duties[at], &outcomes[at]);
    let scope = catalog.scope(Some(profile));

    let traced = match target.area {
        Area::Package(index) if rule.scope != Extent::Repository => {
            Some(PackageRef::of(target.inventory, index))
        }
        _ => outcome.shortfalls.first().and_then(|part| part.package.clone()),
    };
    let condition = rule.applies_when.as_ref().filter(|_| outcome.status == Status::NotApplicable);
    let mut program = scope.program();
    let question = Question {
        signal: scope.compile(&mut program, condition.unwrap_or(&rule.signal))?,
        area: traced.as_ref().map_or(Area::Repository, |package| Area::Package(package.index)),
        purpose: Purpose::Decide,
    };
    Ok(Explanation {
        profile,
        outcome: Outcome::merge(&outcomes).remove(0),
        signals: scope.reachable(rule.signal_names()),
        trace: Scan::new(target.inventory, &program).trace_in(component, question),
        traced,
    })
}

fn unknown_rule(profiles: &[&Profile], id: &str) -> ExplainError {
    let rules = || profiles.iter().flat_map(|profile| &profile.rules);
    // People also type a rule's signal, or its id without the group.
    let meant = rules().find(|rule| rule.signal == id || rule.id.rsplit('.').next() == Some(id));
    let nearest = meant
        .map(|rule| rule.id.as_str())
        .or_else(|| nearest(id, rules().map(|rule| rule.id.as_str())));
    ExplainError::UnknownRule { id: id.into(), nearest: nearest.map(String::from) }
}
