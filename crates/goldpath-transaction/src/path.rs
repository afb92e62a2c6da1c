//! Paths inside a project: relative to its root, with `/` between folders.

/// Exists only while a transaction runs, or after a crash.
pub const FOLDER: &str = ".goldpath/transaction";

/// Whether a stored path is relative, has only ordinary parts, and stays out of `.git`.
pub fn is_plain_path(path: &str) -> bool {
    let is_ordinary = |part: &str| !matches!(part, "" | "." | "..") && !is_git(part);
    path.split('/').all(is_ordinary)
        && !path.contains(|c: char| c == '\\' || c.is_control())
        && path.as_bytes().get(1) != Some(&b':')
}

/// Windows drops trailing dots and spaces, and most desktops ignore case.
pub(crate) fn is_git(part: &str) -> bool {
    part.trim_end_matches(['.', ' ']).eq_ignore_ascii_case(".git")
}

pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The folders above a path, innermost first, without the root.
pub(crate) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(path)), |folder| Some(parent(folder)))
        .take_while(|folder| !folder.is_empty())
}

pub(crate) fn or_dot(real: &str) -> &str {
    if real.is_empty() { "." } else { real }
}
