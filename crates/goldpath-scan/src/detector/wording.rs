//! How a phrase puts the regular expressions of a detector.

use super::literals::{Edge, Literal, Literals, parse};
use super::model::Arguments;

#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    /// In words where that is possible, and otherwise as written.
    Plain,
    /// Left out, since an `about` stands for them.
    BesideAbout,
    /// As written. Baselines hold these phrases, so they never change.
    Recorded,
}

impl Wording {
    pub(super) fn text(self, expression: &str) -> String {
        match self.in_words(|| predicate(expression, Edge::Line)) {
            Some(words) => format!("a line that {words}"),
            None => format!("text that matches /{expression}/"),
        }
    }

    pub(super) fn matching(self, matches: Option<&str>, unless: Option<&str>) -> String {
        self.condition(matches, "that", "that matches")
            + &self.condition(unless, "unless it", "that does not match")
    }

    pub(super) fn passing(self, Arguments { first, any }: &Arguments) -> String {
        self.condition(first.as_deref(), "whose first argument", "whose first argument matches")
            + &self.condition(
                any.as_deref(),
                "with an argument that",
                "with an argument that matches",
            )
    }

    pub(super) fn folder(self, expression: &str) -> Option<String> {
        let words = if self == Self::Recorded { None } else { folder_words(expression) };
        let as_written = || format!("in a folder like /{expression}/");
        words.or_else(|| (self != Self::BesideAbout).then(as_written))
    }

    fn condition(self, expression: Option<&str>, before_words: &str, before_raw: &str) -> String {
        let Some(expression) = expression.filter(|_| self != Self::BesideAbout) else {
            return String::new();
        };
        match self.in_words(|| predicate(expression, Edge::Input)) {
            Some(words) => format!(" {before_words} {words}"),
            None => format!(" {before_raw} /{expression}/"),
        }
    }

    fn in_words(self, words: impl FnOnce() -> Option<String>) -> Option<String> {
        (self == Self::Plain).then(words).flatten()
    }
}

/// Such as "is gofmt or gofumpt", said of one line or of the whole input.
fn predicate(expression: &str, subject: Edge) -> Option<String> {
    if expression == r"\S" {
        return Some("is not blank".into());
    }
    literals_predicate(&Literals::of(&parse(expression, false)?)?, subject)
}

fn literals_predicate(literals: &Literals, subject: Edge) -> Option<String> {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for literal in &literals.texts {
        let (verb, text) = (verb(literal, subject)?, shown(&literal.text));
        match groups.iter_mut().find(|(other, _)| *other == verb) {
            Some((_, texts)) => texts.push(text),
            None => groups.push((verb, vec![text])),
        }
    }
    let groups = groups.iter().map(|(verb, texts)| format!("{verb} {}", either(texts)));
    let case = if literals.ignores_case { " (in any letter case)" } else { "" };
    Some(groups.collect::<Vec<_>>().join(", or ") + case)
}

fn verb(Literal { text, before, after }: &Literal, subject: Edge) -> Option<&'static str> {
    use Edge::{Anything, Input, Line, Word};
    let is_word = [text.chars().next(), text.chars().next_back()]
        .iter()
        .all(|end| end.is_some_and(char::is_alphanumeric));
    Some(match (before, after) {
        // The ends of a file are not those of a line.
        (Input, _) | (_, Input) if subject == Line => return None,
        (Line | Input, Line | Input) => "is",
        _ if text.is_empty() => return None,
        (Line | Input, Anything) => "starts with",
        (Anything, Line | Input) => "ends with",
        (Anything, Anything) => "contains",
        (Line | Input, Word) if is_word => "starts with the word",
        (Word, Line | Input) if is_word => "ends with the word",
        (Word, Word) if is_word => "contains the word",
        _ => return None,
    })
}

/// A folder is matched between slashes, so texts between slashes are whole names.
fn folder_words(expression: &str) -> Option<String> {
    let name = |Literal { text, before, after }: &Literal| {
        let name = text.strip_prefix('/')?.strip_suffix('/').filter(|name| !name.is_empty())?;
        (*before == Edge::Anything && *after == Edge::Anything).then(|| shown(name))
    };
    let literals = Literals::of(&parse(expression, true)?)?;
    if let Some(names) = literals.texts.iter().map(name).collect::<Option<Vec<_>>>() {
        return Some(format!("in a folder or project named {}", either(&names)));
    }
    Some(format!(
        "in a folder or project whose path {}",
        literals_predicate(&literals, Edge::Input)?
    ))
}

/// In quotes, unless it is plain where the text starts and ends.
fn shown(text: &str) -> String {
    let is_bare = text.starts_with(char::is_alphanumeric)
        && text.ends_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c))
        && !["or", "not", "empty"].contains(&text);
    match text {
        "" => "empty".into(),
        _ if is_bare => text.into(),
        _ => format!("\"{text}\""),
    }
}

pub(super) fn either(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => items.concat(),
    }
}
