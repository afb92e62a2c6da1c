//! The catalog and profile that a repository is held to, from the caller's choices and `goldpath.toml`.

use std::borrow::Cow;

use goldpath_document::nearest;
use goldpath_standard::{Catalog, Choice, Profile, Reason, Target, choose, rank};

use crate::config::Config;
use crate::error::ProjectError;
use crate::library::Library;
use crate::options::Choices;
use crate::repository::Repository;

/// How a profile came to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Named,
    Configured,
    Recommended { confidence: u32 },
    Fallback,
}

/// It outlives the repository that it was read from, so one revision's standard can judge another.
pub struct Standard<'c> {
    library: Library<'c>,
    /// `None` when the best fit applies.
    given: Option<(Profile, Selection)>,
}

impl<'c> Standard<'c> {
    pub fn of(repository: &Repository, choices: Choices<'_>) -> Result<Self, ProjectError> {
        Self::from_library(
            Library::of(repository, choices.catalog)?.on(choices.today),
            repository,
            choices.profile,
        )
    }

    /// One profile of a catalog, whatever a repository says.
    pub fn named(catalog: Catalog, profile: Profile) -> Self {
        Self { library: catalog.into(), given: Some((profile, Selection::Named)) }
    }

    fn from_library(
        mut library: Library<'c>,
        repository: &Repository,
        name: Option<&str>,
    ) -> Result<Self, ProjectError> {
        let config = &repository.config;
        let (profiles, selection) = match name.map(|name| library.admit(name)).transpose()? {
            Some(name) => (vec![library.profile(&name, config)?], Selection::Named),
            None => (library.pinned(config)?, Selection::Configured),
        };
        let profiles: Vec<&Profile> = profiles.iter().map(Cow::as_ref).collect();
        verify_waivers(config, library.catalog(), &profiles)?;
        let given = match profiles[..] {
            [] => None,
            [one] => Some(one.clone()),
            _ => Some(
                Catalog::unite(&profiles)
                    .map_err(|error| config.mistake("/profiles", error.message, None))?,
            ),
        };
        Ok(Self { given: given.map(|profile| (profile, selection)), library })
    }

    pub fn catalog(&self) -> &Catalog {
        self.library.catalog()
    }

    /// The profile that was named or configured.
    pub(crate) fn given(&self) -> Option<(&Profile, Selection)> {
        self.given.as_ref().map(|(profile, selection)| (profile, *selection))
    }

    pub(crate) fn profile(
        &self,
        target: Target<'_>,
    ) -> Result<(&Profile, Selection), ProjectError> {
        if let Some(given) = self.given() {
            return Ok(given);
        }
        let (catalog, profiles) = (self.catalog(), self.catalog().profiles());
        match choose(catalog, &profiles, target)? {
            Some(Choice { profile, reason: Reason::Fits { confidence } }) => {
                Ok((profile, Selection::Recommended { confidence }))
            }
            Some(Choice { profile, reason: Reason::Fallback }) => {
                Ok((profile, Selection::Fallback))
            }
            None => {
                let ranking = rank(catalog, &profiles, target)?.into_iter();
                let candidates = ranking.map(|it| (it.profile.id.clone(), it.confidence)).collect();
                Err(ProjectError::NoProfileFits { candidates })
            }
        }
    }
}

/// The same choices for many repositories, which then share what the catalog has compiled.
pub struct SharedStandard<'a> {
    choices: Choices<'a>,
    catalog: Catalog,
    /// The catalog's name for the chosen profile.
    name: Option<String>,
}

impl<'a> SharedStandard<'a> {
    pub fn load(choices: Choices<'a>) -> Result<Self, ProjectError> {
        let mut library = Library::of_folder(choices.catalog)?.on(choices.today);
        let name = choices.profile.map(|name| library.admit(name)).transpose()?;
        Ok(Self { choices, catalog: library.into_catalog(), name })
    }

    pub fn of(&self, repository: &Repository) -> Result<Standard<'_>, ProjectError> {
        if !repository.config.catalogs.is_empty() {
            return Standard::of(repository, self.choices);
        }
        let library = Library::over(Cow::Borrowed(&self.catalog), repository)?;
        Standard::from_library(library, repository, self.name.as_deref())
    }
}

/// A rule of any version counts, so that a waiver outlives the rule's removal from the newest.
fn verify_waivers(
    config: &Config,
    catalog: &Catalog,
    applied: &[&Profile],
) -> Result<(), ProjectError> {
    let rules = || {
        let profiles = applied.iter().copied().chain(catalog.every_version());
        profiles.flat_map(|profile| &profile.rules).map(|rule| rule.id.as_str())
    };
    for (index, waiver) in config.waivers.iter().enumerate() {
        if rules().all(|id| id != waiver.rule) {
            let message = format!("there is no rule `{}`", waiver.rule);
            let pointer = format!("/waivers/{index}/rule");
            return Err(config.mistake(&pointer, message, nearest(&waiver.rule, rules())).into());
        }
    }
    Ok(())
}
