//! The catalog inside the binary. `build.rs` writes the tables; each entry is parsed on first use.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::{LazyLock, OnceLock};

use goldpath_scan::{Examples, List, Signal};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::autofix::{Autofix, Autofixes, Needs};
use crate::profile::version::{name_of, rank, split_version};
use crate::profile::{Draft, Origin, Profile, ProfileFile, Rule};

include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

struct Embedded<T> {
    name: &'static str,
    json: &'static str,
    /// Boxed, since each page of these tables is patched at every start.
    parsed: OnceLock<Box<T>>,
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

fn profile_entry(id: &str, version: &str) -> Option<&'static Embedded<Profile>> {
    entry(&PROFILES, &format!("{id}@{version}"))
}

pub fn draft(id: &str, version: &str) -> Option<Draft> {
    profile_entry(id, version).map(Embedded::draft)
}

pub fn profile(id: &str, version: &str) -> Option<&'static Profile> {
    let entry = profile_entry(id, version)?;
    Some(entry.parsed.get_or_init(|| {
        let draft = entry.draft();
        // Each names its parents' versions, or a newer parent would change a released profile.
        let parent = |name: &String| {
            let (parent, version) = split_version(name);
            let found = version.and_then(|version| profile(parent, version));
            trusted(id, found.ok_or_else(|| format!("`{name}` is no built-in ID@VERSION")))
        };
        let parents: Vec<_> = draft.own.extends.iter().map(parent).collect();
        let name = |it: &&Profile| name_of(&it.id, &it.version, versions(&it.id).last().copied());
        let extends = parents.iter().map(name).collect();
        Box::new(Profile { extends, ..trusted(id, draft.resolve(&parents)) })
    }))
}

/// Oldest first.
pub fn versions(id: &str) -> Vec<&'static str> {
    static IN_ORDER: LazyLock<Vec<(&str, Option<&str>)>> = LazyLock::new(|| {
        let mut names = Vec::from_iter(PROFILES.iter().map(|entry| split_version(entry.name)));
        names.sort_by_cached_key(|name| name.1.and_then(rank));
        names
    });
    IN_ORDER.iter().filter(|name| name.0 == id).filter_map(|it| it.1).collect()
}

pub fn signal(name: &str) -> Option<&'static Signal> {
    find(&SIGNALS, name)
}

pub fn examples(name: &str) -> Option<&'static Examples> {
    find(&EXAMPLES, name)
}

pub fn profile_ids() -> BTreeSet<&'static str> {
    PROFILES.iter().map(|entry| split_version(entry.name).0).collect()
}

pub fn signal_names() -> impl Iterator<Item = &'static str> {
    SIGNALS.iter().map(|entry| entry.name)
}

impl Rule {
    pub fn autofixes(&self) -> &[Autofix] {
        match &self.autofix {
            Autofixes::None => &[],
            Autofixes::BuiltIn => find(&FIXES, &self.id).map_or(&[], |it| &it.0),
            Autofixes::Own(own) => own,
        }
    }

    /// What its last fix needs, which is the one for the usual case. `None` when it has none.
    pub fn autofix_needs(&self) -> Option<Needs> {
        self.autofixes().last().map(Autofix::needs)
    }
}
