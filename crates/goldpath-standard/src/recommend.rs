//! Which profile fits a repository.

use std::cmp::Reverse;

use goldpath_scan::{Area, DetectorError, Inventory, Purpose, Verdict};

use crate::catalog::Catalog;
use crate::profile::{Origin, Profile};
use crate::query::{Detail, Query, Target, judge, one_by_one, rules_of};
use crate::report::{Report, percent};

/// A profile is recommended only above this confidence.
const THRESHOLD: u32 = 50;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub profile: &'a Profile,
    /// The percentage of the profile's stack signals that hold.
    pub confidence: u32,
    /// The score that a check gives.
    pub conformity: u32,
}

/// The profile to use when the caller names none.
pub struct Choice<'a> {
    pub profile: &'a Profile,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Fits { confidence: u32 },
    Fallback,
}

/// Judges the repository against each profile, in one scan. The best fit comes first.
pub fn rank<'a, 't>(
    catalog: &Catalog,
    profiles: &[&'a Profile],
    target: impl Into<Target<'t>>,
) -> Result<Vec<Candidate<'a>>, DetectorError> {
    let target = target.into();
    let rules: Vec<_> = profiles.iter().flat_map(|profile| rules_of(profile)).collect();
    let queries: Vec<_> =
        profiles.iter().flat_map(|profile| stack_queries(catalog, profile, target.area)).collect();
    let (outcomes, verdicts) = judge(catalog, &rules, &queries, target, Detail::Truth)?;
    let (mut outcomes, mut verdicts) = (outcomes.into_iter(), verdicts.into_iter());
    let candidate = |&profile: &&'a Profile| {
        let outcomes = outcomes.by_ref().take(profile.rules.len()).collect();
        Candidate {
            profile,
            confidence: confidence(profile, &mut verdicts),
            conformity: Report { profile, outcomes }.score(),
        }
    };
    let mut candidates: Vec<_> = profiles.iter().map(candidate).collect();
    candidates.sort_by_key(|it| {
        (Reverse((fit(it.profile, it.confidence), it.conformity)), &it.profile.id)
    });
    Ok(candidates)
}

/// The first of a ranking if it fits well enough, or else the fallback.
pub fn recommended<'a>(ranking: &[Candidate<'a>]) -> Option<Candidate<'a>> {
    let best = ranking.first().filter(|best| best.confidence > THRESHOLD);
    let fallback = || {
        let fallback = fallback(ranking.iter().map(|candidate| candidate.profile))?;
        ranking.iter().find(|candidate| candidate.profile.id == fallback.id)
    };
    best.or_else(fallback).copied()
}

/// Gives the same answer as [`recommended`], but looks beyond the stack signals only to break a tie.
pub fn choose<'a, 't>(
    catalog: &Catalog,
    profiles: &[&'a Profile],
    target: impl Into<Target<'t>>,
) -> Result<Option<Choice<'a>>, DetectorError> {
    let target = target.into();
    one_by_one(catalog, target.inventory, stack_signals(catalog, profiles), |holds| {
        decide(catalog, profiles, target, &|query| holds(query, None))
    })?
}

/// The choice for each product package, by its position in the inventory.
pub fn choose_for_packages<'a>(
    catalog: &Catalog,
    profiles: &[&'a Profile],
    inventory: &Inventory<'_>,
) -> Result<Vec<(usize, Option<Choice<'a>>)>, DetectorError> {
    one_by_one(catalog, inventory, stack_signals(catalog, profiles), |holds| {
        let choice = |index| {
            Ok((
                index,
                decide(
                    catalog,
                    profiles,
                    Target { inventory, area: Area::Package(index) },
                    &|query| holds(query, None),
                )?,
            ))
        };
        inventory.product_packages().map(choice).collect()
    })?
}

/// For each of the inventory's components, the profile whose stack signals hold best within it, and its confidence.
pub fn choose_for_components<'a>(
    catalog: &Catalog,
    profiles: &[&'a Profile],
    inventory: &Inventory<'_>,
) -> Result<Vec<Option<(&'a Profile, u32)>>, DetectorError> {
    one_by_one(catalog, inventory, stack_signals(catalog, profiles), |holds| {
        let fit = |at| {
            let choice =
                decide(catalog, profiles, inventory.into(), &|query| holds(query, Some(at)))?;
            Ok(choice.and_then(|it| match it.reason {
                Reason::Fits { confidence } => Some((it.profile, confidence)),
                Reason::Fallback => None,
            }))
        };
        (0..inventory.components().len()).map(fit).collect()
    })?
}

fn stack_signals<'a>(catalog: &'a Catalog, profiles: &[&'a Profile]) -> Vec<Query<'a>> {
    profiles.iter().flat_map(|profile| stack_queries(catalog, profile, Area::Repository)).collect()
}

/// Asks in rounds, and no further about a profile that can no longer come first.
fn decide<'a>(
    catalog: &Catalog,
    profiles: &[&'a Profile],
    target: Target<'_>,
    holds: &dyn Fn(&Query<'_>) -> bool,
) -> Result<Option<Choice<'a>>, DetectorError> {
    let fit_with =
        |profile: &Profile, held| fit(profile, percent(held, profile.stack_signals.len()));
    let mut contenders: Vec<(&Profile, usize)> =
        profiles.iter().map(|profile| (*profile, 0)).collect();
    for round in 0..profiles.iter().map(|profile| profile.stack_signals.len()).max().unwrap_or(0) {
        let best_so_far = contenders.iter().map(|(profile, held)| fit_with(profile, *held)).max();
        contenders.retain_mut(|(profile, held)| {
            let at_best =
                fit_with(profile, *held + profile.stack_signals.len().saturating_sub(round));
            let can_win = at_best.confidence > THRESHOLD && Some(at_best) >= best_so_far;
            *held += usize::from(
                can_win
                    && stack_queries(catalog, profile, target.area)
                        .nth(round)
                        .is_some_and(|it| holds(&it)),
            );
            can_win
        });
    }
    let fits: Vec<_> = contenders.iter().map(|(profile, held)| fit_with(profile, *held)).collect();
    let Some(best) = fits.iter().copied().max().filter(|best| best.confidence > THRESHOLD) else {
        return Ok(fallback(profiles.iter().copied())
            .map(|profile| Choice { profile, reason: Reason::Fallback }));
    };
    let tied: Vec<_> = contenders
        .iter()
        .zip(fits)
        .filter(|(_, fit)| *fit == best)
        .map(|((profile, _), _)| *profile)
        .collect();
    let profile = match tied[..] {
        [only] => only,
        _ => rank(catalog, &tied, target)?[0].profile,
    };
    Ok(Some(Choice { profile, reason: Reason::Fits { confidence: best.confidence } }))
}

/// At equal confidence, the profile that asks more of the stack is the closer description.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    confidence: u32,
    stack_signals: usize,
}

fn fit(profile: &Profile, confidence: u32) -> Fit {
    Fit { confidence, stack_signals: profile.stack_signals.len() }
}

fn stack_queries<'a>(
    catalog: &'a Catalog,
    profile: &'a Profile,
    area: Area,
) -> impl Iterator<Item = Query<'a>> {
    let scope = catalog.scope(Some(profile));
    // A library's sample application says nothing of the library's stack.
    let area = if area == Area::Repository { Area::Core } else { area };
    profile.stack_signals.iter().map(move |signal| Query {
        scope,
        signal,
        area,
        purpose: Purpose::Decide,
    })
}

/// Takes one verdict for each stack signal and leaves the rest.
fn confidence(profile: &Profile, verdicts: impl Iterator<Item = Verdict>) -> u32 {
    let total = profile.stack_signals.len();
    percent(verdicts.take(total).filter(|verdict| verdict.truth == Some(true)).count(), total)
}

/// A team's own fallback comes before a built-in one.
pub fn fallback<'a>(profiles: impl Iterator<Item = &'a Profile>) -> Option<&'a Profile> {
    profiles
        .filter(|profile| profile.fallback)
        .min_by_key(|profile| (profile.origin == Origin::BuiltIn, &profile.id))
}
