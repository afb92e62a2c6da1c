//! Text of which a part is known only when the pipeline runs.

use goldpath_tree::wildcard_matches;

/// Stands for such a part. A shell takes it as a letter.
pub const UNKNOWN: &str = "\u{FFFC}";

pub fn is_known(text: &str) -> bool {
    !text.contains(UNKNOWN)
}

/// Whether two texts are the same; `None` when that depends on an unknown part.
pub fn equal(a: &str, b: &str) -> Option<bool> {
    match (is_known(a), is_known(b)) {
        (true, true) => Some(a == b),
        (false, true) => (!may_be(a, b)).then_some(false),
        (true, false) => (!may_be(b, a)).then_some(false),
        (false, false) => None,
    }
}

/// Whether `text` is `known` for some value of its unknown parts.
pub fn may_be(text: &str, known: &str) -> bool {
    text == known || !is_known(text) && wildcard_matches(&text.replace(UNKNOWN, "*"), known)
}

/// Whether `text` starts with `start`, which is known.
pub fn starts_with(text: &str, start: &str) -> Option<bool> {
    let known = text.split(UNKNOWN).next().unwrap_or_default();
    let is_open = known.len() < text.len() && start.starts_with(known) && start != known;
    (is_known(start) && !is_open).then(|| known.starts_with(start))
}

/// Three-valued `and`.
pub fn both(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(false) || b == Some(false) { Some(false) } else { a.and(b) }
}

/// Three-valued `or`.
pub fn either(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(true) || b == Some(true) { Some(true) } else { a.and(b) }
}
