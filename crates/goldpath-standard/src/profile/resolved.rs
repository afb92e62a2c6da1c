//! A profile with all that it inherits.

use std::collections::{BTreeMap, BTreeSet};

use super::content::Content;
use super::definition::Definition;
use super::guidance::Guidance;
use super::rule::Rule;

/// A versioned set of rules.
#[derive(Clone)]
pub struct Profile {
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: String,
    pub origin: Origin,
    /// Each parent by its id, or as `ID@VERSION` when it is not the newest version.
    pub extends: Vec<String>,
    /// Taken when no profile's stack fits.
    pub fallback: bool,
    /// The signals that say whether this profile fits a repository.
    pub stack_signals: Vec<String>,
    pub rules: Vec<Rule>,
    /// How far ahead a waiver may expire.
    pub max_waiver_days: Option<u16>,
    pub guidance: Guidance,
    /// Each component is judged by the one of these that fits it.
    pub per_component: Vec<Profile>,
    /// Signals that only this profile sees.
    pub(crate) signals: BTreeMap<String, Definition>,
    /// Its id and version and those of its ancestors, which tell it from any other in its catalog.
    pub(crate) lineage: String,
    /// Signals that enter a plan's id even when no rule uses them.
    pub(crate) always_observed: &'static [&'static str],
    pub(crate) content: Content,
}

impl Profile {
    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.id == id)
    }

    /// Adds profiles for its components. One that it has already, by id, gives way.
    pub(crate) fn list_for_components<'p>(&mut self, listed: impl IntoIterator<Item = &'p Self>) {
        for profile in listed {
            self.per_component.retain(|it| it.id != profile.id);
            self.per_component.push(profile.clone());
        }
    }

    /// Every signal that the profile names, in alphabetical order.
    pub fn signal_names(&self) -> BTreeSet<&str> {
        let named = self
            .rules
            .iter()
            .flat_map(Rule::signal_names)
            .chain(self.stack_signals.iter().map(String::as_str));
        named.chain(self.always_observed.iter().copied()).collect()
    }
}

/// Where a profile is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    Added,
}
