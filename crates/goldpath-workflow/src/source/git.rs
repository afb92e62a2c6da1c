//! One folder of a git commit as a source.

use std::path::Path;

use goldpath_remote::{Commit, File, GitError};

use super::listing::{Entry, admit, assemble};
use super::{Files, SourceError};

/// The commit's id, and the files below `path`. `name` is what errors call the source.
pub(super) fn fetch(
    root: &Path,
    url: &str,
    reference: &str,
    path: &str,
    name: &str,
) -> Result<(String, Files), SourceError> {
    let failed = |error| match error {
        GitError::Scratch(error) => SourceError::Io("a temporary folder".into(), error),
        GitError::Failed(complaint) => SourceError::Git(complaint),
        GitError::NoFolder(_) => SourceError::Missing(name.into()),
        GitError::NotAFile(file) => SourceError::Escapes(file),
    };
    let commit = Commit::fetch(root, url, reference).map_err(failed)?;
    let files = commit.files(path).map_err(failed)?;
    let entry = |(path, file): (&String, &File)| {
        let &File { size, is_executable: executable, is_link, .. } = file;
        (path.clone(), Entry { size, executable, is_link })
    };
    let entries = files.iter().map(entry).collect();
    admit(&entries, name)?;
    let contents = commit.contents(&files).map_err(failed)?;
    Ok((commit.id, assemble(&entries, contents)?))
}
