//! Why a source cannot be used.

use std::io;

use crate::recipe::RecipeError;

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("{0} does not exist")]
    Missing(String),
    /// `inside` lists the folders below it that do hold one.
    #[error("{name} holds neither a SKILL.md nor a recipe.yml")]
    NotAWorkflow { name: String, inside: Vec<String> },
    #[error("{0} leaves the source, or is no ordinary file in it")]
    Escapes(String),
    #[error("{source_name} overlaps {destination}, where it would be installed")]
    Overlaps { source_name: String, destination: String },
    #[error("{path} is past the limit of {limit}")]
    TooLarge { path: String, limit: String },
    #[error("{file}:{line}: {cause}")]
    Invalid { file: String, line: u32, cause: String },
    #[error("`{0}` cannot name a workflow")]
    BadName(String),
    #[error("the URL holds a password or token, which goldpath.lock would publish")]
    Credentials,
    #[error("git failed: {0}")]
    Git(String),
    #[error("cannot read {0}: {1}")]
    Io(String, io::Error),
    #[error(transparent)]
    Recipe(#[from] RecipeError),
}
