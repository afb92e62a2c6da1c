//! The built-in catalog with any number of others laid over it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter::once;
use std::rc::Rc;

use goldpath_document::nearest;
use goldpath_scan::{DetectorError, ToolTable};

use super::cache::Cache;
use super::lineage::{Lineages, MOST_LINEAGES, Resolver};
use super::scope::{Scope, Shared};
use super::shelf::Shelf;
use super::source::{Blame, CatalogError, CatalogFiles};
use super::{builtin, load, verify};
use crate::profile::version::split_version;
use crate::profile::{Content, Draft, Guidance, Origin, Profile};

/// The default is the built-in catalog, which costs nothing until an entry is used.
#[derive(Clone, Default)]
pub struct Catalog {
    shelf: Shelf,
    /// The versions, oldest first, of each profile that is added or may extend a replaced one.
    profiles: BTreeMap<String, Vec<Profile>>,
    shared: Shared,
    pub(crate) cache: Cache,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no profile `{id}`")]
pub struct UnknownProfile {
    pub id: String,
    pub nearest: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSuchDigest {
    #[error("no versions of its parents give that digest")]
    Differs,
    #[error("its parents' versions make more than {MOST_LINEAGES} combinations")]
    TooManyLineages,
}

impl Catalog {
    /// Lays a catalog over this one; an equal id replaces the earlier entry, with all its versions.
    /// Everything in `files` is verified, so that no mistake surfaces in the middle of a scan.
    pub fn with(self, files: &CatalogFiles) -> Result<Self, CatalogError> {
        Ok(self.adding(load::load(files, &BTreeMap::new())?)?)
    }

    /// Judges support dates and waivers on this day, and not on that of the clock.
    pub fn fix_today(&mut self, today: jiff::civil::Date) {
        self.cache = Cache::default();
        self.shared.runtimes.fix_today(today);
    }

    pub fn today(&self) -> jiff::civil::Date {
        self.shared.runtimes.today()
    }

    /// Adds the profile in one file, and returns its id too.
    pub fn with_profile(self, path: &str, bytes: &[u8]) -> Result<(Self, String), CatalogError> {
        let (draft, source) = load::load_profile(path, bytes, &BTreeMap::new())?;
        let (id, mut loaded) = (draft.own.id.clone(), load::Loaded::default());
        loaded.add_profile(draft, source)?;
        Ok((self.adding(loaded)?, id))
    }

    /// One profile with the rules of all of `ids`, which must exist.
    pub fn combine(&self, ids: &[&str]) -> Result<Profile, CatalogError> {
        Self::unite(&ids.iter().filter_map(|id| self.profile(id).ok()).collect::<Vec<_>>())
    }

    /// One profile with the rules of all of `parts`.
    pub fn unite(parts: &[&Profile]) -> Result<Profile, CatalogError> {
        let each = |field: fn(&Profile) -> &String| {
            parts.iter().map(|it| field(it).clone()).collect::<Vec<_>>()
        };
        let own = Profile {
            id: each(|it| &it.id).join("+"),
            name: each(|it| &it.name).join(" and "),
            version: each(|it| &it.version).join("+"),
            description: each(|it| &it.description).join(" "),
            origin: Origin::Added,
            extends: each(|it| &it.id),
            fallback: false,
            per_component: Vec::new(),
            stack_signals: Vec::new(),
            rules: Vec::new(),
            max_waiver_days: None,
            guidance: Guidance::default(),
            signals: BTreeMap::new(),
            lineage: String::new(),
            always_observed: &[],
            content: Content::default(),
        };
        let draft = Draft::from(own);
        draft.resolve(parts).map_err(|it| CatalogError::in_file(&draft.own.id, it.message))
    }

    pub(super) fn adding(mut self, loaded: load::Loaded) -> Result<Self, Blame> {
        self.cache = Cache::default();
        self.shelf.push(loaded.profiles.clone());
        self.shared.signals.extend(loaded.signals);
        // A catalog that is both configured and given by a flag must not move a digest.
        for token in loaded.tokens {
            let table = ToolTable { token, ..ToolTable::default() };
            self.shared.tools = std::mem::take(&mut self.shared.tools).with(table);
        }
        for (table, written) in loaded.tools {
            self.shared.written_tools.retain(|earlier| *earlier != written);
            self.shared.tools = std::mem::take(&mut self.shared.tools).with(table);
            self.shared.written_tools.push(written);
        }
        for (file, written) in loaded.runtimes {
            self.shared.written_runtimes.retain(|earlier| *earlier != written);
            self.shared.runtimes.add(file);
            self.shared.written_runtimes.push(written);
        }
        self.profiles = self.resolve()?;
        verify::shared_signals(self.scope(None), &loaded.signal_sources)?;
        let each =
            loaded.profiles.iter().flat_map(|(id, added)| added.iter().zip(&self.profiles[id]));
        let mut each: Vec<_> = each.collect();
        // A lineage holds those of the parents, whose mistakes a child must not take the blame for.
        each.sort_by_key(|(_, profile)| profile.lineage.matches('@').count());
        for (added, profile) in each {
            verify::profile(self.scope(Some(profile)), added)?;
        }
        Ok(self)
    }

    fn resolve(&self) -> Result<BTreeMap<String, Vec<Profile>>, Blame> {
        let (added, built_in) = (self.shelf.added_ids(), builtin::profile_ids());
        let replaces_a_built_in = built_in.iter().any(|id| added.contains(id));
        let kept = built_in.into_iter().filter(|id| replaces_a_built_in && !added.contains(id));
        let (mut resolver, mut profiles) = (Resolver::new(&self.shelf), BTreeMap::new());
        for id in added.iter().copied().chain(kept.map(|id| id as &str)) {
            let mut versions: Vec<_> = (self.shelf.versions(id).into_iter())
                .map(|version| self.newest_that_fits(resolver.lineages(id, version)))
                .collect();
            // A team's replacement was written for the built-in children of its day, not for later ones.
            if !added.contains(id) && versions.iter().any(Result::is_ok) {
                versions.retain(Result::is_ok);
            }
            profiles.insert(id.to_owned(), versions.into_iter().collect::<Result<_, _>>()?);
        }
        Ok(profiles)
    }

    /// A newer parent may lack a rule or signal that the profile builds on, and that must not keep the
    /// catalog from loading. When no lineage fits, the newest one's mistake is the one to report.
    fn newest_that_fits(&self, mut lineages: Lineages) -> Result<Profile, Blame> {
        let fits = |profile: &Rc<Profile>| self.scope(Some(profile)).defines_all_of(profile);
        let mut chosen = lineages.current();
        if lineages.has_more() && !chosen.as_ref().is_ok_and(fits) {
            chosen = lineages.take(MOST_LINEAGES - 1).flatten().find(fits).map_or(chosen, Ok);
        }
        chosen.map(Rc::unwrap_or_clone)
    }

    /// The profile with this name: an id for its newest version, or `ID@VERSION`.
    pub fn profile(&self, name: &str) -> Result<&Profile, UnknownProfile> {
        let (id, version) = split_version(name);
        let newest = self.versions(id).last().copied();
        let find = |version| match self.profiles.get(id) {
            Some(versions) => versions.iter().find(|it| it.version == version),
            None => builtin::profile(id, version),
        };
        version.or(newest).and_then(find).ok_or_else(|| UnknownProfile {
            id: name.into(),
            nearest: match newest {
                Some(newest) => Some(format!("{id}@{newest}")),
                None => nearest(id, self.shelf.ids()).map(String::from),
            },
        })
    }

    /// The versions of the profile `id`, oldest first; none when there is no such profile.
    pub fn versions(&self, id: &str) -> Vec<&str> {
        match self.profiles.get(id) {
            Some(versions) => versions.iter().map(|it| it.version.as_str()).collect(),
            None => builtin::versions(id),
        }
    }

    /// The newest version of every profile, in id order.
    pub fn profiles(&self) -> Vec<&Profile> {
        self.shelf.ids().into_iter().filter_map(|id| self.profile(id).ok()).collect()
    }

    /// Every profile as it was while each built-in one had only its first version, in id order.
    pub fn profiles_as_first_released(&self) -> Vec<Profile> {
        let mut resolver = Resolver::of_first_release(&self.shelf);
        let as_it_was = |newest: &Profile| {
            let is_built_in = newest.origin == Origin::BuiltIn;
            let version = if is_built_in { self.versions(&newest.id)[0] } else { &newest.version };
            let then = resolver.lineages(&newest.id, version).current().ok();
            // A team's profile may build on what only a later parent has.
            let then = then.filter(|it| is_built_in || self.scope(Some(it)).defines_all_of(it));
            then.map_or_else(|| newest.clone(), Rc::unwrap_or_clone)
        };
        self.profiles().into_iter().map(as_it_was).collect()
    }

    /// Every version of every profile: in id order, and then the newest first.
    pub fn every_version(&self) -> impl Iterator<Item = &Profile> {
        self.shelf.ids().into_iter().flat_map(move |id| {
            let versions = self.versions(id).into_iter().rev();
            versions.filter_map(move |version| self.profile(&format!("{id}@{version}")).ok())
        })
    }

    /// Names the exact content of a profile: its file, each signal it reaches that is not built in, and the added tools.
    pub fn digest(&self, profile: &Profile) -> String {
        self.cache.digest(&profile.lineage, || self.scope(Some(profile)).digest(profile))
    }

    /// One of this catalog's profiles as it was when it had `digest`: each bare `extends` in its
    /// lineage stands for the version that the digest was made with.
    pub fn as_of<'a>(
        &self,
        profile: &'a Profile,
        digest: &str,
    ) -> Result<Cow<'a, Profile>, NoSuchDigest> {
        if self.digest(profile) == digest {
            return Ok(Cow::Borrowed(profile));
        }
        let mut resolver = Resolver::new(&self.shelf);
        let mut lineages = resolver.lineages(&profile.id, &profile.version);
        let all = once(lineages.current()).chain(&mut lineages);
        let found = all.take(MOST_LINEAGES).flatten().find(|it| self.digest(it) == digest);
        match found {
            Some(found) => Ok(Cow::Owned(Rc::unwrap_or_clone(found))),
            None if lineages.has_more() => Err(NoSuchDigest::TooManyLineages),
            None => Err(NoSuchDigest::Differs),
        }
    }

    /// How many signals are defined, those that belong to the newest version of one profile included.
    pub fn tools(&self) -> &goldpath_scan::Tools {
        &self.shared.tools
    }

    /// Parses now what a check needs whichever profile fits.
    pub fn load_common(&self) {
        self.tools().load();
        for profile in self.profiles() {
            let rules = profile.rules.iter().filter(|_| profile.fallback);
            let of_the_stack = profile.stack_signals.iter().map(String::as_str);
            for name in rules.flat_map(|rule| rule.signal_names()).chain(of_the_stack) {
                self.scope(Some(profile)).signal(name);
            }
        }
    }

    pub fn runtimes(&self) -> &goldpath_scan::RuntimeTable {
        &self.shared.runtimes
    }

    pub fn signal_count(&self) -> usize {
        let newest = |id| self.shelf.added_versions(id)?.last();
        let own = self.shelf.added_ids().into_iter().filter_map(newest);
        self.scope(None).names().len() + own.map(|it| it.draft.own.signals.len()).sum::<usize>()
    }

    /// Compiles every shared signal, the built-in ones too, which a check takes on trust.
    pub fn verify_all(&self) -> Result<(), DetectorError> {
        let (scope, mut program) = (self.scope(None), self.scope(None).program());
        for name in scope.names() {
            scope.compile(&mut program, name)?;
        }
        program.verify()
    }

    pub(crate) fn scope<'a>(&'a self, profile: Option<&'a Profile>) -> Scope<'a> {
        Scope::new(&self.shared, profile)
    }

    pub(crate) fn added_signal_names(&self) -> impl Iterator<Item = &str> {
        self.shared.signals.keys().map(String::as_str)
    }
}
