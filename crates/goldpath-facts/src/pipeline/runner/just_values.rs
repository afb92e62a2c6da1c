//! The value of an expression in a justfile.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::lexing::outermost;
use crate::parses::fingerprint;
use crate::pipeline::frame::Frame;
use crate::pipeline::limits;
use crate::pipeline::reader::ROOT;
use crate::pipeline::unknown::{UNKNOWN, equal};

const DEEPEST: usize = 12;

pub type Variables = HashMap<String, String, RandomState>;

/// What an expression can refer to.
pub struct Values<'v> {
    pub variables: &'v Variables,
    pub parameters: &'v [(&'v str, String)],
    pub folder: &'v str,
    pub frame: &'v Frame,
}

/// The variables of the environment that expressions read. Calls that agree in these get the same values.
#[derive(Default)]
pub struct Inherited {
    names: Vec<String>,
    /// Some name is itself worked out, or there are too many to compare for each call.
    is_open: bool,
}

impl Inherited {
    pub fn add_those_of(&mut self, expression: &str) {
        const MOST_NAMES: usize = 128;
        let starts_a_word = |at: &usize| !expression[..*at].ends_with(is_in_a_name);
        let calls = expression.match_indices("env").map(|it| it.0).filter(starts_a_word);
        for arguments in calls.filter_map(|at| after_env(&expression[at..])) {
            let first = arguments.split([',', ')']).next().unwrap_or_default();
            let Some(name) = string(first.trim()).filter(|_| self.names.len() < MOST_NAMES) else {
                self.is_open = true;
                return;
            };
            self.names.push(name.into());
        }
    }

    pub fn values_in(&self, frame: &Frame) -> u64 {
        let values = Vec::from_iter(self.names.iter().map(|it| frame.variable(it)));
        fingerprint((values, self.is_open.then_some(&frame.environment)))
    }
}

/// What follows `env(`, `env_var(` or `env_var_or_default(`.
fn after_env(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("env")?.trim_start_matches(is_in_a_name);
    rest.trim_start().strip_prefix('(')
}

fn is_in_a_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

fn string(term: &str) -> Option<&str> {
    let quote = term.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    term[1..].strip_suffix(quote).filter(|it| !it.contains(quote))
}

fn split_at(text: &str, mark: u8) -> Option<(&str, &str)> {
    outermost(text).find(|it| it.1 == mark).map(|(at, _)| (&text[..at], &text[at + 1..]))
}

/// The expression that a text starts with. Inside brackets it goes on past the end of a line.
pub fn first_expression(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(limits::SCRIPT_BYTES >> 6)];
    outermost(text).find(|it| matches!(it.1, b'\n' | b'#')).map_or(text, |(at, _)| &text[..at])
}

impl Values<'_> {
    pub fn of(&self, expression: &str) -> String {
        self.joined(expression, 0)
    }

    /// Terms with `+` or `/` between them.
    fn joined(&self, expression: &str, depth: usize) -> String {
        let expression = expression.trim();
        if depth > DEEPEST {
            return UNKNOWN.into();
        } else if let Some(choice) = expression.strip_prefix("if ") {
            return self.chosen(choice, depth + 1).unwrap_or_else(|| UNKNOWN.into());
        }
        let joints = outermost(expression).filter(|it| matches!(it.1, b'+' | b'/'));
        let (mut value, mut start) = (String::new(), 0);
        for (end, joint) in joints.chain([(expression.len(), b'+')]) {
            value += &self.term(expression[start..end].trim(), depth);
            value.extend((joint == b'/').then_some('/'));
            start = end + 1;
            if value.len() > limits::SCRIPT_BYTES >> 4 {
                return UNKNOWN.into();
            }
        }
        value
    }

    /// `a == b { … } else …`
    fn chosen(&self, choice: &str, depth: usize) -> Option<String> {
        let (condition, rest) = split_at(choice, b'{')?;
        let (then, rest) = split_at(rest, b'}')?;
        let otherwise = rest.trim_start().strip_prefix("else")?;
        let holds = split_at(condition, b'=').and_then(|(left, right)| {
            let is_negated = left.ends_with('!');
            let right = if is_negated { right } else { right.strip_prefix('=')? };
            let [left, right] =
                [left.trim_end_matches('!'), right].map(|it| self.joined(it, depth));
            equal(&left, &right).map(|it| it != is_negated)
        });
        let is_an_option = |it: &str| it.is_empty() || it.trim_start().starts_with('-');
        match holds {
            Some(holds) => Some(self.joined(if holds { then } else { otherwise }, depth)),
            // A choice between options is no subcommand.
            None => {
                let mut both = [then, otherwise].into_iter().map(|it| self.joined(it, depth));
                both.all(|it| is_an_option(&it)).then(|| format!(" -{UNKNOWN}"))
            }
        }
    }

    /// A string, a variable or `env(…)`. Anything else is unknown.
    fn term(&self, term: &str, depth: usize) -> String {
        let bracketed = || {
            let inside = term.strip_prefix(['(', '{'])?.strip_suffix([')', '}'])?;
            Some(self.joined(inside, depth + 1))
        };
        let inherited = || {
            let arguments = after_env(term)?.strip_suffix(')')?;
            let (name, default) = split_at(arguments, b',').unwrap_or((arguments, UNKNOWN));
            let name = self.joined(name, depth + 1);
            let given = self.frame.variable(&name).or((name == "CI").then_some("true"));
            Some(given.map_or_else(|| self.joined(default, depth + 1), String::from))
        };
        let named = || {
            let parameter = self.parameters.iter().find(|it| it.0 == term).map(|it| &it.1);
            parameter.or(self.variables.get(term)).cloned()
        };
        match term {
            "" => String::new(),
            "just_executable()" => "just".into(),
            "justfile_directory()" | "justfile_dir()" => format!("{ROOT}/{}", self.folder),
            _ if term.starts_with("if ") => self.joined(term, depth + 1),
            _ => string(term)
                .map(String::from)
                .or_else(bracketed)
                .or_else(inherited)
                .or_else(named)
                .unwrap_or_else(|| UNKNOWN.into()),
        }
    }
}
