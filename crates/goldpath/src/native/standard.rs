//! The catalog and profile that a repository is held to, from the command line and `goldpath.toml`.

use std::borrow::Cow;
use std::path::Path;

use goldpath_contract::native::{ErrorCode, Selection};
use goldpath_document::nearest;
use goldpath_standard::{Catalog, Choice, Profile, Reason, Target, choose, rank};

use super::failure::Failure;
use super::repository::Repository;
use crate::root::CONFIG_FILE;
use crate::{catalog_folder, files};

pub struct Standard<'c> {
    pub catalog: Cow<'c, Catalog>,
    wanted: Wanted,
}

enum Wanted {
    One(String, Selection),
    Several(Box<Profile>),
    BestFit,
}

pub fn is_file(name: &str) -> bool {
    files::has_extension(Path::new(name), &["yaml", "yml"])
}

/// The id that `name` stands for. A name that ends in `.yaml` is a file, which joins the catalog.
pub fn admit(catalog: &mut Cow<'_, Catalog>, name: &str) -> Result<String, Failure> {
    if !is_file(name) {
        return Ok(catalog.profile(name)?.id.clone());
    }
    let path = Path::new(name);
    let bytes = files::read(path, catalog_folder::MAX_FILE_BYTES)
        .map_err(|error| Failure::of_reading(path, &error))?;
    admit_file(catalog, name, &bytes)
}

fn admit_file(catalog: &mut Cow<'_, Catalog>, path: &str, bytes: &[u8]) -> Result<String, Failure> {
    let added = std::mem::take(catalog.to_mut()).with_profile(path, bytes);
    let (larger, id) = added.map_err(|error| Failure::of_catalog(Path::new(""), error.into()))?;
    *catalog = Cow::Owned(larger);
    Ok(id)
}

/// Adds the configured profiles' files to the catalog, and returns the id of each configured profile.
pub fn admit_configured(
    catalog: &mut Cow<'_, Catalog>,
    repository: &Repository,
) -> Result<Vec<String>, Failure> {
    let config = &repository.config;
    let id = |(index, name): (usize, &String)| {
        let pointer = format!("/profiles/{index}/id");
        if is_file(name) {
            let bytes = repository
                .file(name)?
                .ok_or_else(|| config.mistake(&pointer, format!("{name} does not exist"), None))?;
            return admit_file(catalog, name, &bytes);
        }
        let found = catalog.profile(name);
        found
            .map(|it| it.id.clone())
            .map_err(|it| config.mistake(&pointer, it.to_string(), it.nearest.as_deref()).into())
    };
    config.profiles.iter().map(|pin| &pin.id).enumerate().map(id).collect()
}

impl<'c> Standard<'c> {
    pub fn of(
        repository: &Repository,
        mut catalog: Cow<'c, Catalog>,
        name: Option<&str>,
    ) -> Result<Self, Failure> {
        let configured = admit_configured(&mut catalog, repository)?;
        let named = name.map(|name| admit(&mut catalog, name)).transpose()?;
        for (index, id) in configured.iter().enumerate() {
            if named.as_ref().is_none_or(|named| named == id) {
                verify_pin(repository, index, &catalog, catalog.profile(id)?)?;
            }
        }
        verify_waivers(repository, &catalog)?;
        let wanted = match (named, &configured[..]) {
            (Some(id), _) => Wanted::One(id, Selection::Named),
            (None, []) => Wanted::BestFit,
            (None, [id]) => Wanted::One(id.clone(), Selection::Config),
            (None, ids) => {
                let combined = catalog.combine(&ids.iter().map(String::as_str).collect::<Vec<_>>());
                Wanted::Several(
                    combined
                        .map_err(|error| {
                            repository.config.mistake("/profiles", error.message, None)
                        })?
                        .into(),
                )
            }
        };
        Ok(Self { catalog, wanted })
    }

    /// The profile that was named or configured.
    pub fn given(&self) -> Option<(&Profile, Selection)> {
        match &self.wanted {
            Wanted::One(id, selection) => Some((self.catalog.profile(id).ok()?, *selection)),
            Wanted::Several(profile) => Some((profile, Selection::Config)),
            Wanted::BestFit => None,
        }
    }

    pub fn profile(&self, target: Target<'_>) -> Result<(&Profile, Selection), Failure> {
        if let Some(given) = self.given() {
            return Ok(given);
        }
        let profiles = self.catalog.profiles();
        match choose(&self.catalog, &profiles, target)? {
            Some(Choice { profile, reason: Reason::Fits { confidence } }) => {
                Ok((profile, Selection::Recommended { confidence }))
            }
            Some(Choice { profile, reason: Reason::Fallback }) => {
                Ok((profile, Selection::Fallback))
            }
            None => Err(Failure::no_profile_fits(&rank(&self.catalog, &profiles, target)?)),
        }
    }
}

fn verify_pin(
    repository: &Repository,
    index: usize,
    catalog: &Catalog,
    profile: &Profile,
) -> Result<(), Failure> {
    let (pin, digest) = (&repository.config.profiles[index], catalog.digest(profile));
    let pinned = [("version", &pin.version, &profile.version), ("digest", &pin.digest, &digest)];
    let Some((key, Some(was), is)) =
        pinned.into_iter().find(|(_, was, is)| was.as_ref().is_some_and(|was| was != *is))
    else {
        return Ok(());
    };
    let (line, name) =
        (repository.config.position(&format!("/profiles/{index}/{key}")).line, &pin.id);
    let message =
        format!("{CONFIG_FILE}:{line}: {name} is pinned to the {key} {was}, but has {is}");
    let hint = format!(
        "Review it with `goldpath describe {name}`, or against its earlier file with `goldpath profile diff OLD.yaml {name}`. \
         To accept the change, set version = \"{}\" and digest = \"{digest}\" there.",
        profile.version
    );
    Err(Failure::new(ErrorCode::Validation, message, hint))
}

fn verify_waivers(repository: &Repository, catalog: &Catalog) -> Result<(), Failure> {
    for (index, waiver) in repository.config.waivers.iter().enumerate() {
        let profiles = catalog.profiles();
        if profiles.iter().all(|profile| profile.rule(&waiver.rule).is_none()) {
            let known =
                profiles.iter().flat_map(|profile| &profile.rules).map(|rule| rule.id.as_str());
            let message = format!("there is no rule `{}`", waiver.rule);
            return Err(repository
                .config
                .mistake(&format!("/waivers/{index}/rule"), message, nearest(&waiver.rule, known))
                .into());
        }
    }
    Ok(())
}
