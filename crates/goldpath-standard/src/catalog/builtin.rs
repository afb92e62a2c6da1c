//! The catalog inside the binary. `build.rs` writes the tables; each entry is parsed on first use.

use std::sync::OnceLock;

use goldpath_scan::{Examples, Signal};
use serde::Deserialize;
use serde_json::Value;

use crate::profile::{Origin, Profile, ProfileFile};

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

fn find<T>(
    table: &'static [Embedded<T>],
    name: &str,
    parse: fn(&'static str) -> serde_json::Result<T>,
) -> Option<&'static T> {
    let entry = &table[table.binary_search_by_key(&name, |entry| entry.name).ok()?];
    // The tests parse every entry, so this cannot fail in a release.
    Some(entry.parsed.get_or_init(|| {
        parse(entry.json).unwrap_or_else(|error| panic!("built-in `{name}`: {error}"))
    }))
}

pub fn profile(id: &str) -> Option<&'static Profile> {
    find(&PROFILES, id, |json| {
        let written: Value = serde_json::from_str(json)?;
        Ok(ProfileFile::deserialize(&written)?.resolve(&written, Origin::BuiltIn))
    })
}

pub fn signal(name: &str) -> Option<&'static Signal> {
    find(&SIGNALS, name, serde_json::from_str)
}

pub fn examples(name: &str) -> Option<&'static Examples> {
    find(&EXAMPLES, name, serde_json::from_str)
}

pub fn profile_ids() -> impl Iterator<Item = &'static str> {
    PROFILES.iter().map(|entry| entry.name)
}

pub fn signal_names() -> impl Iterator<Item = &'static str> {
    SIGNALS.iter().map(|entry| entry.name)
}
