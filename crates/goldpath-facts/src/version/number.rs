//! The numbers of a version, as far as they are written.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use crate::lexing::fixed_regex;

/// `22` stands for every `22.x.y`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Number(pub(crate) Vec<u64>);

/// Digits that end a word, as in `openjdk64-11`, are no version unless the word says so.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(r"(?-u)(?:^|[ -/:-@^~|\[_]|v|go|py|jdk|java|net|app)(\d{1,9}(?:\.\d{1,9}){0,2})")
});

impl Number {
    /// Those in a text such as `temurin-21.0.2` or `>=3.9, <4`.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        let text = text.replace("openjdk64", "");
        let found = NUMBER.captures_iter(&text).filter_map(|it| it[1].to_owned().try_into().ok());
        found.collect::<Vec<Self>>().into_iter()
    }

    pub fn first_in(text: &str) -> Option<Self> {
        Self::all_in(text).next()
    }

    pub fn cut_to(&self, parts: usize) -> Self {
        Self(self.0.iter().copied().take(parts).collect())
    }

    pub fn covers(&self, other: &Self) -> bool {
        other.0.starts_with(&self.0)
    }

    pub(crate) fn filled_with(&self, missing: u64) -> [u64; 3] {
        [0, 1, 2].map(|at| self.0.get(at).copied().unwrap_or(missing))
    }
}

impl TryFrom<String> for Number {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parts = text.split('.').map(str::parse).collect::<Result<_, _>>();
        parts
            .map(Self)
            .map_err(|_| format!("`{text}` is not a release, such as \"22\" or \"3.13\""))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(u64::to_string).collect::<Vec<_>>().join("."))
    }
}
