//! Globs that a repository wrote. The matcher tries every combination of `{a,b}` groups.

use crate::limits;

/// Whether a glob is within [`limits::GLOB_ALTERNATIVES`].
pub fn is_affordable(glob: &str) -> bool {
    let choices = glob.split('{').skip(1).map(|group| group.matches(',').count() + 1);
    choices.fold(1, usize::saturating_mul) <= limits::GLOB_ALTERNATIVES
}

/// A glob past [`limits::GLOB_ALTERNATIVES`] matches nothing.
pub fn glob_matches(glob: &str, path: &str) -> bool {
    is_affordable(glob) && fast_glob::glob_match(glob, path)
}
