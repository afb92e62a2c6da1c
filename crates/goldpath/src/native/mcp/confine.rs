//! The arguments that can name a path. Their text is only to be had by a check against the root.

use std::path::PathBuf;

use goldpath_contract::native::ErrorCode;
use goldpath_project::is_profile_file;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::native::failure::Failure;
use crate::native::settings::Settings;

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ProfileName(String);

impl ProfileName {
    /// An id as it is. A file is taken from the root, since the client chose the working directory.
    pub fn confined(self, settings: &Settings) -> Result<String, Failure> {
        if !is_profile_file(&self.0) {
            return Ok(self.0);
        }
        Ok(inside_root(settings, &self.0)?.display().to_string())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct PackagePath(String);

impl PackagePath {
    pub fn confined(self, settings: &Settings) -> Result<String, Failure> {
        inside_root(settings, &self.0).map(|_| self.0)
    }
}

fn inside_root(settings: &Settings, given: &str) -> Result<PathBuf, Failure> {
    let root = settings.root()?.path;
    let path = root.join(given);
    // Judged by the part that exists, so that the answer does not tell which files are outside.
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    if existing.and_then(|part| part.canonicalize().ok()).is_some_and(|it| it.starts_with(&root)) {
        return Ok(path);
    }
    Err(Failure::new(
        ErrorCode::UnsafePath,
        format!("{given} does not lead to a place inside the root"),
        format!("Give a path inside {}.", root.display()),
    ))
}
