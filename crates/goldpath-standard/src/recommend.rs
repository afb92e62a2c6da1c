//! Which profile fits a repository.

use std::cmp::Reverse;

use goldpath_scan::{DetectorError, Inventory, Purpose, Verdict};

use crate::catalog::Catalog;
use crate::profile::{Origin, Profile};
use crate::query::{Detail, Query, ask};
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
pub fn rank<'a>(
    catalog: &Catalog,
    profiles: &[&'a Profile],
    inventory: &Inventory<'_>,
) -> Result<Vec<Candidate<'a>>, DetectorError> {
    let queries = profiles.iter().flat_map(|profile| {
        let scope = catalog.scope(Some(profile));
        stack_queries(catalog, profile)
            .chain(profile.rules.iter().map(move |rule| rule.query(scope, Detail::Truth)))
    });
    let mut verdicts = ask(inventory, queries)?.into_iter();
    let mut candidates = Vec::new();
    for profile in profiles {
        let confidence = confidence(profile, &mut verdicts);
        candidates.push(Candidate {
            profile,
            confidence,
            conformity: Report::new(profile, &mut verdicts).score(),
        });
    }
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
pub fn choose<'a>(
    catalog: &Catalog,
    profiles: &[&'a Profile],
    inventory: &Inventory<'_>,
) -> Result<Option<Choice<'a>>, DetectorError> {
    let mut verdicts =
        ask(inventory, profiles.iter().flat_map(|profile| stack_queries(catalog, profile)))?
            .into_iter();
    let fits: Vec<_> =
        profiles.iter().map(|profile| fit(profile, confidence(profile, &mut verdicts))).collect();
    let Some(best) = fits.iter().copied().max().filter(|best| best.confidence > THRESHOLD) else {
        return Ok(fallback(profiles.iter().copied())
            .map(|profile| Choice { profile, reason: Reason::Fallback }));
    };
    let tied: Vec<_> = profiles
        .iter()
        .zip(fits)
        .filter(|(_, fit)| *fit == best)
        .map(|(profile, _)| *profile)
        .collect();
    let profile = match tied[..] {
        [only] => only,
        _ => rank(catalog, &tied, inventory)?[0].profile,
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
) -> impl Iterator<Item = Query<'a>> {
    let scope = catalog.scope(Some(profile));
    profile.stack_signals.iter().map(move |signal| Query {
        scope,
        signal,
        purpose: Purpose::Decide,
    })
}

/// Takes one verdict for each stack signal and leaves the rest.
fn confidence(profile: &Profile, verdicts: impl Iterator<Item = Verdict>) -> u32 {
    let total = profile.stack_signals.len();
    percent(verdicts.take(total).filter(|verdict| verdict.truth == Some(true)).count(), total)
}

/// A team's own fallback comes before a built-in one.
fn fallback<'a>(profiles: impl Iterator<Item = &'a Profile>) -> Option<&'a Profile> {
    profiles
        .filter(|profile| profile.fallback)
        .min_by_key(|profile| (profile.origin == Origin::BuiltIn, &profile.id))
}
