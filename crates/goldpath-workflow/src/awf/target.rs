//! A target is the folder of a project that workflows are installed into. It is kept as a path
//! from the root with `/`, and the root itself is `""`.

use std::path::{Component, Path};

use goldpath_transaction::FileError;

/// The target that `given` names. It may be absolute, if it lies inside the canonical `root`.
pub fn parse(root: &Path, given: &str) -> Result<String, FileError> {
    let outside = || FileError::Outside { path: given.into() };
    let mut path = Path::new(given);
    if path.is_absolute() {
        // The way to the root may lead through links, as /tmp does on macOS.
        let is_root = |ancestor: &&Path| ancestor.canonicalize().is_ok_and(|real| real == root);
        let start = path.ancestors().filter(is_root).last().ok_or_else(outside)?;
        path = path.strip_prefix(start).map_err(|_| outside())?;
    }
    relative(path).ok_or_else(outside)
}

/// `None` if the path is absolute or climbs out of the folder that it starts in.
pub(super) fn relative(path: &Path) -> Option<String> {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => names.push(name.to_str()?),
            Component::ParentDir => _ = names.pop()?,
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(names.join("/"))
}

/// The path from the root of a file in a target.
pub fn join(target: &str, path: &str) -> String {
    if target.is_empty() { path.into() } else { format!("{target}/{path}") }
}

/// A target as people write it.
pub fn display(target: &str) -> &str {
    if target.is_empty() { "." } else { target }
}
