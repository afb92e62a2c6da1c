//! What changed between two profiles, and how far the version had to rise for it.

use std::collections::HashSet;

use crate::catalog::Catalog;
use crate::division::{Division, Placement};
use crate::profile::{Extent, Profile, Rule, Severity};

pub struct Comparison {
    pub changes: Vec<RuleChange>,
    pub needed: Bump,
    /// `None` when the version fell.
    pub made: Option<Bump>,
}

pub struct RuleChange {
    pub rule: String,
    pub direction: Direction,
    pub detail: String,
    /// Whether a compliant repository may stop being so.
    breaks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Stricter,
    /// The detector differs, and may judge either way.
    Changed,
    Looser,
    Reworded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bump {
    None,
    Patch,
    Minor,
    Major,
}

/// A profile and the catalog that gives its signals their meaning.
pub type Edition<'a> = (&'a Catalog, &'a Profile);

pub fn compare(old: Edition<'_>, new: Edition<'_>) -> Comparison {
    let mut changes = Vec::new();
    let mut note = |rule: &Rule, direction, detail| {
        let breaks = rule.severity == Severity::Blocking && direction <= Direction::Changed;
        changes.push(RuleChange { rule: rule.id.clone(), direction, detail, breaks });
    };
    let (were, are) = (every_rule(old), every_rule(new));
    for (_, rule) in were.iter().filter(|(_, rule)| are.iter().all(|(_, it)| it.id != rule.id)) {
        note(rule, Direction::Looser, "dropped".into());
    }
    for &(edition, rule) in &are {
        match were.iter().find(|(_, it)| it.id == rule.id) {
            Some(&before) => differences(before, (edition, rule), |direction, detail| {
                note(rule, direction, detail)
            }),
            None => note(rule, Direction::Stricter, format!("new, {}", rule.severity)),
        }
    }
    changes.sort_by_key(|change| change.direction);
    let needed = changes.iter().map(|change| match change.direction {
        _ if change.breaks => Bump::Major,
        Direction::Reworded => Bump::Patch,
        _ => Bump::Minor,
    });
    let differs = old.0.digest(old.1) != new.0.digest(new.1);
    let needed = needed.max().unwrap_or(if differs { Bump::Patch } else { Bump::None });
    Comparison { changes, needed, made: bump(&old.1.version, &new.1.version) }
}

/// Its own rules and those for its components, each id once, with the profile that states it.
fn every_rule((catalog, profile): Edition<'_>) -> Vec<(Edition<'_>, &Rule)> {
    let placement = |it| Placement { component: 0, profile: Some(it), is_judged: true };
    let placements = profile.per_component.iter().map(placement).collect();
    let mut seen = HashSet::new();
    let duties = Division { placements, ..profile.into() }.duties(catalog).into_iter();
    duties
        .filter(|it| seen.insert(&it.rule.id))
        .map(|it| ((catalog, it.profile), it.rule))
        .collect()
}

fn differences(
    (old, before): (Edition<'_>, &Rule),
    (new, after): (Edition<'_>, &Rule),
    mut note: impl FnMut(Direction, String),
) {
    let stricter_if =
        |is_stricter| if is_stricter { Direction::Stricter } else { Direction::Looser };
    let same_meaning = |was: &str, is: &str| {
        let detectors = |(catalog, profile): Edition<'_>, name| {
            let reached = catalog.scope(Some(profile)).reachable([name]);
            reached.into_iter().map(|(_, signal)| signal.detect.clone()).collect::<Vec<_>>()
        };
        detectors(old, was) == detectors(new, is)
    };
    if before.severity != after.severity {
        note(
            stricter_if(after.severity < before.severity),
            format!("{} → {}", before.severity, after.severity),
        );
    }
    if before.scope != after.scope {
        let is_comparable = before.scope != Extent::Repository && after.scope != Extent::Repository;
        let direction = if is_comparable {
            stricter_if(after.scope == Extent::EveryPackage)
        } else {
            Direction::Changed
        };
        note(direction, format!("{} → {}", before.scope, after.scope));
    }
    match (&before.applies_when, &after.applies_when) {
        (None, Some(_)) => note(Direction::Looser, "now applies only under a condition".into()),
        (Some(_), None) => note(Direction::Stricter, "now always applies".into()),
        (Some(was), Some(is)) if !same_meaning(was, is) => {
            note(Direction::Changed, "applies under another condition".into())
        }
        _ => {}
    }
    if before.expected != after.expected || !same_meaning(&before.signal, &after.signal) {
        note(Direction::Changed, "is detected differently".into());
    }
    if (&before.description, &before.why, &before.fix)
        != (&after.description, &after.why, &after.fix)
    {
        note(Direction::Reworded, "has new wording".into());
    }
}

fn bump(old: &str, new: &str) -> Option<Bump> {
    let numbers =
        |version| crate::profile::version::rank(version).map(|it| [it.major, it.minor, it.patch]);
    let mut steps =
        numbers(old)?.into_iter().zip(numbers(new)?).zip([Bump::Major, Bump::Minor, Bump::Patch]);
    match steps.find(|((old, new), _)| old != new) {
        Some(((old, new), bump)) => (new > old).then_some(bump),
        None => Some(Bump::None),
    }
}
