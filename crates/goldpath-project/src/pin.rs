//! The version and lineage of a profile that a pin in `goldpath.toml` selects.

use std::borrow::Cow;

use goldpath_standard::{Catalog, NoSuchDigest, Profile, split_version};

use crate::config::Config;
use crate::error::{PinMismatch, ProjectError};

/// What the pin at `index` selects among the profiles that `name` can stand for.
pub(crate) fn select<'c>(
    catalog: &'c Catalog,
    config: &Config,
    index: usize,
    name: &str,
) -> Result<Cow<'c, Profile>, ProjectError> {
    let (pin, (id, named)) = (&config.profiles[index], split_version(name));
    let versions = named.map_or_else(|| catalog.versions(id), |version| vec![version]);
    let version = |version: &str| catalog.profile(&format!("{id}@{version}"));
    let mismatch = |key, pinned: &str, found, gave_up, offered: &Profile| {
        let is_newest = catalog.versions(id).last() == Some(&&*offered.version);
        ProjectError::Pin(Box::new(PinMismatch {
            line: config.position(&format!("/profiles/{index}/{key}")).line,
            name: pin.id.clone(),
            key,
            pinned: pinned.into(),
            found,
            gave_up,
            offered: if is_newest { pin.id.clone() } else { format!("{id}@{}", offered.version) },
            offered_version: offered.version.clone(),
            offered_digest: catalog.digest(offered),
        }))
    };
    let (preferred, candidates) = match pin.version.as_deref() {
        None => (catalog.profile(name)?, versions),
        Some(pinned) if versions.contains(&pinned) => (version(pinned)?, vec![pinned]),
        Some(pinned) => {
            let found = versions.into_iter().map(String::from).collect();
            return Err(mismatch("version", pinned, found, None, catalog.profile(name)?));
        }
    };
    let Some(digest) = &pin.digest else { return Ok(Cow::Borrowed(preferred)) };
    let mut gave_up = None;
    for candidate in candidates.into_iter().rev() {
        match catalog.as_of(version(candidate)?, digest) {
            Ok(profile) => return Ok(profile),
            Err(NoSuchDigest::Differs) => {}
            Err(limit) => gave_up = Some(limit.to_string()),
        }
    }
    Err(mismatch("digest", digest, vec![catalog.digest(preferred)], gave_up, preferred))
}
