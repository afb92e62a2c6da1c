//! A command's words, sorted into options and operands by what the table says of its tool.

use goldpath_tree::wildcard_matches;

use super::definition::Tool;
use super::pattern::{Pattern, Term};

#[derive(Clone, Debug, Default)]
pub struct Arguments {
    words: Vec<String>,
    /// Each name, with the value after its `=` or in the next word.
    options: Vec<(String, Option<String>)>,
    /// Positions in `words`.
    operands: Vec<usize>,
}

impl Arguments {
    /// `words` follow the program's name.
    pub fn read(tool: Option<&Tool>, words: &[String]) -> Self {
        let takes_a_value = |name: &String| {
            tool.is_some_and(|it| {
                [&it.values, &it.folder, &it.package].iter().any(|it| it.contains(name))
            })
        };
        let mut arguments = Self { words: words.to_vec(), ..Self::default() };
        let mut rest = words.iter().enumerate();
        while let Some((at, word)) = rest.next() {
            if word.len() < 2 || !word.starts_with(['-', '+']) {
                arguments.operands.push(at);
            } else if let Some((name, value)) = word.split_once('=') {
                arguments.options.push((name.into(), Some(value.into())));
            } else {
                let value = takes_a_value(word).then(|| rest.next()).flatten();
                arguments.options.push((word.clone(), value.map(|(_, value)| value.clone())));
            }
        }
        arguments
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn operands(&self) -> impl Iterator<Item = &str> + Clone {
        self.operands.iter().map(|&at| self.words[at].as_str())
    }

    /// The words before an operand, and those from it on.
    pub fn split_at_operand(&self, index: usize) -> (&[String], &[String]) {
        self.words.split_at(self.operands.get(index).copied().unwrap_or(self.words.len()))
    }

    /// The words after `--`.
    pub fn passed_on(&self) -> &[String] {
        self.words.iter().position(|word| word == "--").map_or(&[], |at| &self.words[at + 1..])
    }

    /// The values of the options with one of these names.
    pub fn values(&self, names: &[impl AsRef<str>]) -> Vec<&str> {
        let named =
            self.options.iter().filter(|(name, _)| names.iter().any(|it| it.as_ref() == name));
        named.filter_map(|(_, value)| value.as_deref()).collect()
    }

    /// Whether one of the options in `-a|--all` is given.
    pub fn has(&self, choices: &str) -> bool {
        let is_given = |choice: &str| {
            let is_it = |(name, value): &(String, Option<String>)| match choice.split_once('=') {
                Some((wanted, its)) => {
                    wildcard_matches(wanted, name)
                        && value.as_ref().is_some_and(|it| wildcard_matches(its, it))
                }
                None => wildcard_matches(choice, name) && value.as_deref() != Some("false"),
            };
            // MSBuild's `/name` looks like a path, so it is among the operands.
            self.options.iter().any(is_it)
                || choice.starts_with('/') && self.operands().any(|it| wildcard_matches(choice, it))
        };
        choices.split('|').any(is_given)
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
