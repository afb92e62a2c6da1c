use std::io;
use std::path::{Path, PathBuf};

/// Why a recipe or a catalog cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum RecipeError {
    /// `suggestions` holds up to three ids, the likeliest first.
    #[error("no workflow is called `{id}`")]
    UnknownId { id: String, suggestions: Vec<String> },
    #[error("`{id}` is not a workflow id")]
    MalformedId { id: String },
    #[error("{} is missing", path.display())]
    MissingFile { path: PathBuf },
    #[error("{}:{line}: {cause}", file.display())]
    Invalid { file: PathBuf, line: u32, cause: String },
    /// `limit` is worded with its unit, such as `1 MiB`.
    #[error("{} is past the limit of {limit}", path.display())]
    TooLarge { path: PathBuf, limit: String },
    #[error("{} is a link or a special file", path.display())]
    Link { path: PathBuf },
    #[error("cannot read {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
}

impl RecipeError {
    /// What the user can do about it.
    pub fn remediation(&self) -> String {
        match self {
            Self::UnknownId { suggestions, .. } if !suggestions.is_empty() => {
                return format!("Did you mean `{}`?", suggestions.join("` or `"));
            }
            Self::UnknownId { .. } => "List the workflows to see their ids.",
            Self::MalformedId { .. } => {
                "Use lowercase letters, digits and single hyphens, as in `review-pull-request`."
            }
            Self::MissingFile { .. } => "Create it, or check the path and its letter case.",
            Self::Invalid { .. } => "Correct that line of the recipe and try again.",
            Self::TooLarge { .. } => "Shorten it, or move what the recipe does not need elsewhere.",
            Self::Link { .. } => "Put an ordinary file or folder in its place.",
            Self::Io { .. } => "Check that the path is of the right kind and that you may read it.",
        }
        .to_owned()
    }

    pub(super) fn invalid(file: impl Into<PathBuf>, line: u32, cause: impl Into<String>) -> Self {
        Self::Invalid { file: file.into(), line, cause: cause.into() }
    }

    pub(super) fn too_large(path: impl Into<PathBuf>, limit: usize, unit: &str) -> Self {
        Self::TooLarge { path: path.into(), limit: format!("{limit} {unit}") }
    }

    pub(super) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| match source.kind() {
            io::ErrorKind::NotFound => Self::MissingFile { path: path.to_owned() },
            _ => Self::Io { path: path.to_owned(), source },
        }
    }

    /// Turns a path within a bundle into one that the user can open.
    pub(super) fn inside(mut self, folder: &Path) -> Self {
        if let Self::Invalid { file: path, .. }
        | Self::MissingFile { path }
        | Self::TooLarge { path, .. } = &mut self
        {
            *path = folder.join(&*path);
        }
        self
    }
}
