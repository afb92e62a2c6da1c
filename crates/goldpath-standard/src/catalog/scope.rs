//! Which definition a signal's name stands for.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use goldpath_scan::{DetectorError, Program, RuntimeTable, Signal, SignalId, Signals, Tools};
use serde_json::{Map, Value};

use super::builtin;
use crate::digest;
use crate::profile::{Definition, Profile};

/// What the added catalogs give every profile.
#[derive(Clone, Default)]
pub(crate) struct Shared {
    pub signals: BTreeMap<String, Definition>,
    pub tools: Tools,
    pub written_tools: Vec<Value>,
    pub runtimes: RuntimeTable,
    pub written_runtimes: Vec<Value>,
}

/// Looks in the profile's own signals, then in the added catalogs', then in the built-in ones.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    /// Set only for a profile with signals of its own, so that all the others share their compiled signals.
    owner: Option<&'a Profile>,
    added: &'a Shared,
}

impl<'a> Scope<'a> {
    pub fn new(added: &'a Shared, profile: Option<&'a Profile>) -> Self {
        Self { owner: profile.filter(|profile| !profile.signals.is_empty()), added }
    }

    pub fn signal(self, name: &str) -> Option<&'a Signal> {
        self.definition(name).map(|definition| &definition.signal).or_else(|| builtin::signal(name))
    }

    /// `None` for a built-in signal.
    pub fn definition(self, name: &str) -> Option<&'a Definition> {
        self.owner
            .and_then(|profile| profile.signals.get(name))
            .or_else(|| self.added.signals.get(name))
    }

    /// Built-in signals enter only by the names that the profile spells, so correcting one breaks no pin.
    pub fn digest(self, profile: &'a Profile) -> String {
        let mut content = profile.content.with_parents();
        if self.owner.is_some() || !self.added.signals.is_empty() {
            let signals: Map<String, Value> = (self.reachable(profile.signal_names()).into_iter())
                .filter_map(|(name, _)| {
                    Some((name.to_owned(), self.definition(name)?.content.clone()))
                })
                .collect();
            if !signals.is_empty() {
                content.insert("signals".into(), signals.into());
            }
        }
        if !profile.per_component.is_empty() {
            let listed = profile.per_component.iter();
            let digests = listed.map(|it| Self::new(self.added, Some(it)).digest(it));
            content.insert("per-component".into(), digests.collect());
        }
        if !self.added.written_tools.is_empty() {
            content.insert("tools".into(), self.added.written_tools.clone().into());
        }
        if !self.added.written_runtimes.is_empty() {
            content.insert("runtimes".into(), self.added.written_runtimes.clone().into());
        }
        digest::of_content(content)
    }

    /// What the catalogs add to the tool table, and to the runtimes.
    pub fn written_tables(self) -> [&'a [Value]; 2] {
        [&self.added.written_tools, &self.added.written_runtimes]
    }

    /// An empty program that knows the catalog's tools and runtimes.
    pub fn program(self) -> Program {
        Program::with_tools(self.added.tools.clone()).and_runtimes(self.added.runtimes.clone())
    }

    /// Whether every signal that the profile names, in its rules or in its own signals, is defined.
    pub fn defines_all_of(self, profile: &Profile) -> bool {
        let known = self.names();
        let inner = profile.signals.values().flat_map(|it| it.signal.detect.signals());
        profile.signal_names().into_iter().chain(inner).all(|name| known.contains(name))
    }

    pub fn names(self) -> BTreeSet<&'a str> {
        let own = self.owner.into_iter().flat_map(|profile| profile.signals.keys());
        let mut names: BTreeSet<&str> = builtin::signal_names().collect();
        names.extend(own.chain(self.added.signals.keys()).map(String::as_str));
        names
    }

    /// The signals in `roots` and all that they build on, each once, nearest first.
    pub fn reachable(self, roots: impl IntoIterator<Item = &'a str>) -> Vec<(&'a str, &'a Signal)> {
        let mut queue: VecDeque<&str> = roots.into_iter().collect();
        let (mut seen, mut reached) = (BTreeSet::new(), Vec::new());
        while let Some(name) = queue.pop_front() {
            if let Some(signal) = self.signal(name).filter(|_| seen.insert(name)) {
                queue.extend(signal.detect.signals());
                reached.push((name, signal));
            }
        }
        reached
    }

    pub fn compile(self, program: &mut Program, name: &str) -> Result<SignalId, DetectorError> {
        program.add(self.namespace(), &self, name)
    }

    pub fn namespace(self) -> &'a str {
        self.owner.map_or("", |profile| &profile.lineage)
    }
}

impl Signals for Scope<'_> {
    fn get(&self, name: &str) -> Option<&Signal> {
        self.signal(name)
    }
}
