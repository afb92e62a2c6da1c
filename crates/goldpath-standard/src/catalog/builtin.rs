//! The catalog inside the binary. `build.rs` writes the tables; each entry is parsed on first use.

use std::fmt::Debug;
use std::sync::OnceLock;

use goldpath_scan::{Examples, Signal};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::profile::{Draft, Origin, Profile, ProfileFile};

include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

struct Embedded<T> {
    name: &'static str,
    json: &'static str,
    parsed: OnceLock<T>,
}

impl<T> Embedded<T> {
    const fn new(name: &'static str, json: &'static str) -> Self {
        Self { name, json, parsed: OnceLock::new() }
    }
}

fn entry<T>(table: &'static [Embedded<T>], name: &str) -> Option<&'static Embedded<T>> {
    Some(&table[table.binary_search_by_key(&name, |entry| entry.name).ok()?])
}

/// The tests load every entry, so this cannot fail in a release.
fn trusted<T>(name: &str, loaded: Result<T, impl Debug>) -> T {
    loaded.unwrap_or_else(|error| panic!("built-in `{name}`: {error:?}"))
}

fn find<T: DeserializeOwned>(table: &'static [Embedded<T>], name: &str) -> Option<&'static T> {
    let entry = entry(table, name)?;
    Some(entry.parsed.get_or_init(|| trusted(name, serde_json::from_str(entry.json))))
}

impl Embedded<Profile> {
    fn draft(&self) -> Draft {
        let written: Value = trusted(self.name, serde_json::from_str(self.json));
        trusted(self.name, ProfileFile::deserialize(&written)).draft(&written, Origin::BuiltIn)
    }
}

pub fn draft(id: &str) -> Option<Draft> {
    entry(&PROFILES, id).map(Embedded::draft)
}

pub fn profile(id: &str) -> Option<&'static Profile> {
    let entry = entry(&PROFILES, id)?;
    Some(entry.parsed.get_or_init(|| {
        let draft = entry.draft();
        let parents =
            draft.own.extends.iter().map(|parent| trusted(id, profile(parent).ok_or(parent)));
        trusted(id, draft.resolve(&parents.collect::<Vec<_>>()))
    }))
}

pub fn signal(name: &str) -> Option<&'static Signal> {
    find(&SIGNALS, name)
}

pub fn examples(name: &str) -> Option<&'static Examples> {
    find(&EXAMPLES, name)
}

pub fn profile_ids() -> impl Iterator<Item = &'static str> {
    PROFILES.iter().map(|entry| entry.name)
}

pub fn signal_names() -> impl Iterator<Item = &'static str> {
    SIGNALS.iter().map(|entry| entry.name)
}
