//! One rule in depth: how it is decided, and what was found.

use goldpath_document::nearest;
use goldpath_scan::{DetectorError, Inventory, Signal};

use crate::catalog::Catalog;
use crate::profile::Profile;
use crate::query::{Detail, ask};
use crate::recommend::choose;
use crate::report::Outcome;

pub struct Explanation<'a> {
    pub profile: &'a Profile,
    pub outcome: Outcome<'a>,
    /// The rule's signal first, then every signal that it builds on.
    pub signals: Vec<(&'a str, &'a Signal)>,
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
    inventory: &Inventory<'_>,
) -> Result<Explanation<'a>, ExplainError> {
    let holders: Vec<_> =
        profiles.iter().copied().filter(|profile| profile.rule(id).is_some()).collect();
    let best = if holders.len() > 1 { choose(catalog, &holders, inventory)? } else { None };
    let profile = best.map(|choice| choice.profile).or(holders.first().copied());
    let (profile, rule) = profile
        .and_then(|it| Some((it, it.rule(id)?)))
        .ok_or_else(|| unknown_rule(profiles, id))?;

    let scope = catalog.scope(Some(profile));
    let verdict = ask(inventory, [rule.query(scope, Detail::Evidence)])?.remove(0);
    Ok(Explanation {
        profile,
        outcome: Outcome { rule, verdict },
        signals: scope.reachable([rule.signal.as_str()]),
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
