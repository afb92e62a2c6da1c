//! `test`, `[` and `[[`, where the values settle them.

use goldpath_tree::wildcard_matches;

use crate::pipeline::unknown::{UNKNOWN, both, either, equal, is_known};

/// `exists` says whether a path is in the repository. One that is not may be made by the pipeline.
pub fn holds(words: &[&str], exists: &dyn Fn(&str) -> bool) -> Option<bool> {
    const LONGEST: usize = 64;
    if words.len() > LONGEST || words.contains(&"(") {
        return None;
    }
    let split =
        |joints: [&str; 2]| words.iter().position(|it| joints.contains(it)).filter(|&at| at > 0);
    let sides = |at: usize| (holds(&words[..at], exists), holds(&words[at + 1..], exists));
    if let Some((left, right)) = split(["||", "-o"]).map(sides) {
        return either(left, right);
    } else if let Some((left, right)) = split(["&&", "-a"]).map(sides) {
        return both(left, right);
    }
    let is_empty = |text: &str| (text != UNKNOWN).then_some(text.is_empty());
    let numbers = |a: &str, b: &str| Some(a.parse::<i64>().ok()?.cmp(&b.parse().ok()?));
    match *words {
        ["!", ref rest @ ..] => holds(rest, exists).map(|it| !it),
        ["-z", text] => is_empty(text),
        ["-n", text] | [text] => is_empty(text).map(|it| !it),
        ["-e" | "-f" | "-d", path] => exists(path).then_some(true),
        [a, "=" | "==", b] => fits(a, b),
        [a, "!=", b] => fits(a, b).map(|it| !it),
        [a, "-eq", b] => numbers(a, b).map(|it| it.is_eq()),
        [a, "-ne", b] => numbers(a, b).map(|it| it.is_ne()),
        [a, "-lt", b] => numbers(a, b).map(|it| it.is_lt()),
        [a, "-le", b] => numbers(a, b).map(|it| it.is_le()),
        [a, "-gt", b] => numbers(a, b).map(|it| it.is_gt()),
        [a, "-ge", b] => numbers(a, b).map(|it| it.is_ge()),
        _ => None,
    }
}

/// Whether a value fits a pattern of `case` or `[[`.
pub fn fits(value: &str, pattern: &str) -> Option<bool> {
    match pattern {
        "*" => Some(true),
        _ if pattern.contains(['?', '[', '(']) => None,
        _ if pattern.contains('*') => {
            (is_known(value) && is_known(pattern)).then(|| wildcard_matches(pattern, value))
        }
        _ => equal(value, pattern),
    }
}
