//! A difference, its class, and a set of them.

use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub class: Class,
    /// A command, a schema and a path into it, or a part of the contract.
    pub place: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Breaking,
    /// It may break a consumer, so it counts as if it did.
    Unjudged,
    Additive,
}

#[derive(Default)]
pub(super) struct Changes(pub BTreeSet<Change>);

impl Changes {
    pub fn note(&mut self, class: Class, place: &str, message: impl Into<String>) {
        self.0.insert(Change { class, place: place.into(), message: message.into() });
    }

    /// What is gone breaks, and what is new is additive.
    pub fn members<T: PartialEq + std::fmt::Display>(
        &mut self,
        place: &str,
        noun: &str,
        old: &[T],
        new: &[T],
    ) {
        for gone in old.iter().filter(|it| !new.contains(it)) {
            self.note(Class::Breaking, place, format!("the {noun} `{gone}` was removed"));
        }
        for added in new.iter().filter(|it| !old.contains(it)) {
            self.note(Class::Additive, place, format!("the {noun} `{added}` is new"));
        }
    }

    pub fn is_harmless(&self) -> bool {
        self.0.iter().all(|change| change.class == Class::Additive)
    }
}
