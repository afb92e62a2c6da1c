//! A command's words, sorted into options and operands by what the table says of its tool.

use std::sync::Arc;

use goldpath_tree::wildcard_matches;

use super::definition::Tool;
use super::pattern::{Pattern, Term};

#[derive(Clone, Debug, Default)]
pub struct Arguments {
    /// A wrapper's own arguments are the start of all its words, and share them.
    shared: Option<Arc<Sorted>>,
    length: usize,
}

#[derive(Debug)]
struct Sorted {
    words: Vec<String>,
    kinds: Vec<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Operand,
    /// Alone, or with a value after its `=`.
    Option,
    OptionBeforeValue,
    Value,
}

impl Arguments {
    /// `words` follow the program's name.
    pub fn read(tool: Option<&Tool>, words: &[String]) -> Self {
        Self::of(tool, words.to_vec())
    }

    pub(crate) fn of(tool: Option<&Tool>, words: Vec<String>) -> Self {
        let takes_a_value = |name: &String| {
            tool.is_some_and(|it| {
                [&it.values, &it.folder, &it.package].iter().any(|it| it.contains(name))
            })
        };
        let (mut last, mut switches) = (Kind::Operand, &[][..]);
        let kind = |word: &String| {
            last = match last {
                Kind::OptionBeforeValue => Kind::Value,
                _ if word.len() < 2 || !word.starts_with(['-', '+']) => Kind::Operand,
                _ if word.contains('=') || switches.contains(word) => Kind::Option,
                _ if takes_a_value(word) => Kind::OptionBeforeValue,
                _ => Kind::Option,
            };
            if last == Kind::Operand
                && let Some(own) = tool.and_then(|it| it.switches.get(word))
            {
                switches = own;
            }
            last
        };
        let (length, kinds) = (words.len(), words.iter().map(kind).collect());
        Self { shared: (length > 0).then(|| Arc::new(Sorted { words, kinds })), length }
    }

    /// Those that the first words make.
    pub(crate) fn first(&self, length: usize) -> Self {
        Self { shared: self.shared.clone(), length: length.min(self.length) }
    }

    pub fn words(&self) -> &[String] {
        self.shared.as_ref().map_or(&[], |it| &it.words[..self.length])
    }

    fn kinds(&self) -> impl Iterator<Item = (usize, Kind)> + Clone {
        let kinds = self.shared.as_ref().map_or(&[][..], |it| &it.kinds[..self.length]);
        kinds.iter().copied().enumerate()
    }

    /// Each name, with the value after its `=` or in the next word.
    fn options(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let words = self.words();
        self.kinds().filter_map(move |(at, kind)| match (kind, words[at].as_str()) {
            (Kind::Operand | Kind::Value, _) => None,
            (Kind::OptionBeforeValue, name) => Some((name, words.get(at + 1).map(String::as_str))),
            (Kind::Option, word) => {
                let equals = word.bytes().position(|it| it == b'=');
                Some(equals.map_or((word, None), |at| (&word[..at], Some(&word[at + 1..]))))
            }
        })
    }

    fn places_of_operands(&self) -> impl Iterator<Item = usize> + Clone {
        self.kinds().filter(|(_, kind)| *kind == Kind::Operand).map(|(at, _)| at)
    }

    pub fn operands(&self) -> impl Iterator<Item = &str> + Clone {
        self.places_of_operands().map(|at| self.words()[at].as_str())
    }

    /// The words before an operand, and those from it on.
    pub fn split_at_operand(&self, index: usize) -> (&[String], &[String]) {
        self.words().split_at(self.places_of_operands().nth(index).unwrap_or(self.length))
    }

    /// The words after `--`.
    pub fn passed_on(&self) -> &[String] {
        let words = self.words();
        words.iter().position(|word| word == "--").map_or(&[], |at| &words[at + 1..])
    }

    /// The values of the options with one of these names.
    pub fn values(&self, names: &[impl AsRef<str>]) -> Vec<&str> {
        let named = self.options().filter(|(name, _)| names.iter().any(|it| it.as_ref() == *name));
        named.filter_map(|(_, value)| value).collect()
    }

    /// Whether one of the options in `-a|--all` is given.
    pub fn has(&self, choices: &str) -> bool {
        let is_given = |choice: &str| {
            let parts = choice.split_once('=');
            let is_it = |(name, value): (&str, Option<&str>)| match parts {
                Some((wanted, its)) => {
                    wildcard_matches(wanted, name)
                        && value.is_some_and(|it| wildcard_matches(its, it))
                }
                None => wildcard_matches(choice, name) && value != Some("false"),
            };
            // MSBuild's `/name` looks like a path, so it is among the operands.
            self.options().any(is_it)
                || choice.starts_with('/') && self.operands().any(|it| wildcard_matches(choice, it))
        };
        let has_options = self.kinds().any(|(_, kind)| kind != Kind::Operand);
        (has_options || choices.contains('/')) && choices.split('|').any(is_given)
    }

    /// `variable` gives the value of one in the command's environment.
    pub fn fit<'v>(&self, pattern: &Pattern, variable: impl Fn(&str) -> Option<&'v str>) -> bool {
        let is_one_of =
            |choices: &str, word: &str| choices.split('|').any(|it| wildcard_matches(it, word));
        let mut subcommands = self.operands();
        pattern.terms().all(|term| match term {
            Term::Subcommand(choices) => {
                subcommands.next().is_some_and(|it| is_one_of(choices, it))
            }
            Term::Package => subcommands.next().is_some(),
            Term::Operand(choices) => self.operands().any(|it| is_one_of(choices, it)),
            Term::Option(choices) => self.has(choices),
            Term::Variable { name, value } => variable(name).is_some_and(|it| is_one_of(value, it)),
        })
    }

    /// The operand that stands where the pattern has `<package>`.
    pub(crate) fn package(&self, pattern: &Pattern) -> Option<&str> {
        self.operands().nth(pattern.terms().position(|term| matches!(term, Term::Package))?)
    }
}

impl Tool {
    /// Its leading options, with each of those under `joins` as a word of its own.
    pub(crate) fn spelled_out(&self, words: Vec<String>) -> Vec<String> {
        if self.joins.is_empty() {
            return words;
        }
        let (mut apart, mut is_leading) = (Vec::new(), true);
        for word in words {
            is_leading &= word.starts_with('-');
            let letters = word.strip_prefix('-').filter(|it| is_leading && !it.starts_with('-'));
            let joins = |letter: char| self.joins.iter().any(|it| it.ends_with(letter));
            match letters.and_then(|it| it.match_indices(joins).next()) {
                Some((at, letter)) => {
                    let (before, rest) = (&word[..=at], &word[at + 1 + letter.len()..]);
                    apart.extend((at > 0).then(|| before.to_owned()));
                    apart.push(format!("-{letter}"));
                    apart.extend((!rest.is_empty()).then(|| rest.to_owned()));
                    is_leading = rest.is_empty();
                }
                None => apart.push(word),
            }
        }
        apart
    }
}
