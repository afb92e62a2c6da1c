//! Why a file could not be judged.

/// A file or folder that could not be judged.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: String,
    pub line: Option<u32>,
    pub reason: String,
}

impl Problem {
    pub fn new(path: &str, reason: impl Into<String>) -> Self {
        Self { path: path.to_owned(), line: None, reason: reason.into() }
    }

    pub(crate) fn unreadable(path: &str, error: &std::io::Error) -> Self {
        Self::new(path, format!("cannot be read: {}", error.kind()))
    }

    pub(crate) fn absent(path: &str) -> Self {
        Self::unreadable(path, &std::io::ErrorKind::NotFound.into())
    }

    pub fn too_large(path: &str, limit: u64) -> Self {
        Self::new(path, format!("is larger than the limit of {} MiB", limit >> 20))
    }

    pub fn lfs_pointer(path: &str) -> Self {
        Self::new(path, "is a git LFS pointer, and not the file itself; run `git lfs pull`")
    }

    /// Whether a tree's `read` failed only because there is no such file.
    pub fn is_absence(&self) -> bool {
        *self == Self::absent(&self.path)
    }

    pub fn malformed(path: &str, error: &goldpath_document::Error) -> Self {
        Self::new(path, format!("does not parse: {error}")).on_line(error.position.line)
    }

    pub fn on_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }
}
