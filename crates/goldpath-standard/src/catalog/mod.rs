//! The profiles and signals that a run can use: the built-in ones, and those added over them.

pub(crate) mod builtin;
mod cache;
mod lineage;
mod load;
mod scope;
mod source;
mod verify;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use goldpath_document::nearest;
use goldpath_scan::{DetectorError, Program};

use crate::digest;
use crate::profile::{Definition, Draft, Guidance, Origin, Profile};

pub use load::SignalFile;
pub(crate) use scope::Scope;
pub use source::CatalogError;
pub(crate) use source::Source;

/// The files of a catalog, by their path below its folder with `/` between the parts.
pub type CatalogFiles = BTreeMap<String, Vec<u8>>;

/// The default is the built-in catalog, which costs nothing until an entry is used.
#[derive(Clone, Default)]
pub struct Catalog {
    drafts: BTreeMap<String, (Draft, Arc<Source>)>,
    profiles: BTreeMap<String, Profile>,
    signals: BTreeMap<String, Definition>,
    pub(crate) cache: cache::Cache,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no profile `{id}`")]
pub struct UnknownProfile {
    pub id: String,
    pub nearest: Option<String>,
}

impl Catalog {
    /// Lays a catalog over this one; an equal id replaces the earlier entry.
    /// Everything in `files` is verified, so that no mistake surfaces in the middle of a scan.
    pub fn with(self, files: &CatalogFiles) -> Result<Self, CatalogError> {
        self.adding(load::load(files)?)
    }

    /// Adds the profile in one file, and returns its id too.
    pub fn with_profile(self, path: &str, bytes: &[u8]) -> Result<(Self, String), CatalogError> {
        let (draft, source) = load::load_profile(path, bytes)?;
        let (id, mut loaded) = (draft.own.id.clone(), load::Loaded::default());
        loaded.add_profile(draft, source)?;
        Ok((self.adding(loaded)?, id))
    }

    /// One profile with the rules of all of `ids`, which must exist.
    pub fn combine(&self, ids: &[&str]) -> Result<Profile, CatalogError> {
        let parents: Vec<_> = ids.iter().filter_map(|id| self.profile(id).ok()).collect();
        let joined = |field: fn(&Profile) -> &str, glue| {
            parents.iter().map(|it| field(it)).collect::<Vec<_>>().join(glue)
        };
        let own = Profile {
            id: joined(|it| &it.id, "+"),
            name: joined(|it| &it.name, " and "),
            version: joined(|it| &it.version, "+"),
            description: joined(|it| &it.description, " "),
            origin: Origin::Added,
            extends: ids.iter().map(ToString::to_string).collect(),
            fallback: false,
            stack_signals: Vec::new(),
            rules: Vec::new(),
            guidance: Guidance::default(),
            signals: BTreeMap::new(),
            always_observed: &[],
            content: serde_json::Map::new(),
        };
        Draft::from(own)
            .resolve(&parents)
            .map_err(|mistake| CatalogError::in_file(&ids.join("+"), mistake.message))
    }

    fn adding(mut self, loaded: load::Loaded) -> Result<Self, CatalogError> {
        let ids: Vec<String> = loaded.profiles.keys().cloned().collect();
        self.cache = cache::Cache::default();
        self.drafts.extend(loaded.profiles);
        self.signals.extend(loaded.signals);
        self.profiles = lineage::resolve(&self)?;
        verify::verify(&self, &ids, &loaded.signal_sources)?;
        Ok(self)
    }

    pub fn profile(&self, id: &str) -> Result<&Profile, UnknownProfile> {
        self.profiles.get(id).or_else(|| builtin::profile(id)).ok_or_else(|| UnknownProfile {
            id: id.into(),
            nearest: nearest(id, self.profile_ids()).map(String::from),
        })
    }

    /// Every profile, in id order.
    pub fn profiles(&self) -> Vec<&Profile> {
        self.profile_ids().into_iter().filter_map(|id| self.profile(id).ok()).collect()
    }

    /// Names the exact content of a profile: its file, and each signal it reaches that is not built in.
    pub fn digest(&self, profile: &Profile) -> String {
        self.cache.digest(&profile.id, || digest::of_profile(profile, self.scope(Some(profile))))
    }

    /// How many signals are defined, those that belong to one profile included.
    pub fn signal_count(&self) -> usize {
        let own: usize = self.drafts.values().map(|(draft, _)| draft.own.signals.len()).sum();
        self.scope(None).names().len() + own
    }

    /// Compiles every shared signal, the built-in ones too, which a check takes on trust.
    pub fn verify_all(&self) -> Result<(), DetectorError> {
        let (scope, mut program) = (self.scope(None), Program::default());
        for name in scope.names() {
            scope.compile(&mut program, name)?;
        }
        program.verify()
    }

    pub(crate) fn scope<'a>(&'a self, profile: Option<&'a Profile>) -> Scope<'a> {
        Scope::new(&self.signals, profile)
    }

    pub(crate) fn added_signal_names(&self) -> impl Iterator<Item = &str> {
        self.signals.keys().map(String::as_str)
    }

    fn profile_ids(&self) -> BTreeSet<&str> {
        let mut ids: BTreeSet<&str> = builtin::profile_ids().collect();
        ids.extend(self.profiles.keys().map(String::as_str));
        ids
    }
}
