//! From a command's words as written to the arguments that its program gets.

use std::borrow::Cow;

use goldpath_tree::wildcard_matches;

use super::state::{SEPARATOR, Session, Value};
use super::syntax::{Part, Statement, Word};
use crate::pipeline::limits;
use crate::pipeline::reader::ROOT;
use crate::pipeline::unknown::{UNKNOWN, is_known};

/// Walks the commands in `$( … )`, and gives what they print.
pub type Substitute<'s> = &'s mut dyn FnMut(&Statement, &Session) -> String;

pub struct Expansion<'e> {
    session: &'e mut Session,
    substitute: Substitute<'e>,
    /// It used a value that may be another.
    pub is_doubtful: bool,
}

impl<'e> Expansion<'e> {
    pub fn new(session: &'e mut Session, substitute: Substitute<'e>) -> Self {
        Self { session, substitute, is_doubtful: false }
    }

    /// Unquoted values are split at blanks, and lists at their items.
    pub fn fields<'w>(&mut self, words: impl IntoIterator<Item = &'w Word>) -> Vec<String> {
        let (mut fields, mut size) = (Vec::new(), 0);
        for word in words {
            if let Some(text) = word.literal().filter(|it| !it.is_empty()) {
                size += text.len();
                if size > limits::SCRIPT_BYTES {
                    return vec![UNKNOWN.into()];
                }
                fields.push(text.into());
                continue;
            }
            let mut open: Option<String> = None;
            for piece in &word.0 {
                let text = self.part(&piece.part);
                size += text.len();
                if size > limits::SCRIPT_BYTES {
                    return vec![UNKNOWN.into()];
                }
                let is_list = matches!(&piece.part, Part::Variable(name, _) if name == "@");
                let splits = !piece.is_quoted && !matches!(piece.part, Part::Text(_));
                let ends_a_field =
                    |c: char| SEPARATOR.starts_with(c) || splits && c.is_whitespace();
                for (index, field) in text.split(ends_a_field).enumerate() {
                    if index > 0 {
                        fields.extend(open.take());
                    }
                    if !field.is_empty() || piece.is_quoted && !is_list && text.is_empty() {
                        open.get_or_insert_default().push_str(field);
                    }
                }
            }
            fields.extend(open);
        }
        fields
    }

    /// A word where nothing is split, as in an assignment.
    pub fn text(&mut self, word: &Word) -> String {
        let mut text = String::new();
        for piece in &word.0 {
            text += &self.part(&piece.part);
            if text.len() > limits::SCRIPT_BYTES {
                return UNKNOWN.into();
            }
        }
        text
    }

    fn part<'p>(&mut self, part: &'p Part) -> Cow<'p, str> {
        Cow::Owned(match part {
            Part::Text(text) => return text.into(),
            Part::Output(statement) => (self.substitute)(statement, self.session),
            Part::Unknown => UNKNOWN.into(),
            Part::Variable(name, None) => self.variable(name).unwrap_or_else(|| UNKNOWN.into()),
            Part::Variable(name, Some((operator, word))) => self.modified(name, operator, word),
        })
    }

    /// A variable that no file sets is taken to have its default, though a service may set it.
    fn modified(&mut self, name: &str, operator: &str, word: &Word) -> String {
        let value = self.variable(name);
        self.is_doubtful |= value.is_none();
        let set = value.clone().filter(|it| !it.is_empty());
        match (operator.trim_start_matches(':'), set) {
            ("-" | "=" | "?", Some(value)) => value,
            ("-", None) => self.text(word),
            ("=", None) => {
                let text = self.text(word);
                self.session
                    .set(name, Value { text: text.clone(), is_doubtful: true, ..Value::default() });
                text
            }
            ("+", Some(_)) => self.text(word),
            ("+", None) => String::new(),
            ("#" | "##" | "%" | "%%", Some(value)) if !operator.starts_with(':') => {
                trimmed(&value, operator, &self.text(word)).unwrap_or(UNKNOWN).into()
            }
            _ => UNKNOWN.into(),
        }
    }

    fn variable(&mut self, name: &str) -> Option<String> {
        let session = &*self.session;
        if let Some(value) = session.variables.get(name) {
            self.is_doubtful |= value.is_doubtful;
            return Some(value.text.clone());
        }
        let may_be_more = session.arguments.iter().any(|it| it == UNKNOWN);
        match (name, name.parse::<usize>()) {
            ("0" | "BASH_SOURCE", _) => session.name.as_deref().map(String::from),
            ("@", _) => Some(session.arguments.join(SEPARATOR)),
            ("*", _) => Some(session.arguments.join(" ")),
            ("#", _) => (!may_be_more).then(|| session.arguments.len().to_string()),
            ("PWD", _) => Some(absolute(&session.frame.folder)),
            (_, Ok(number)) => session
                .arguments
                .get(number.wrapping_sub(1))
                .cloned()
                .or((!may_be_more).then(String::new)),
            ("CI", _) => Some(session.frame.variable(name).unwrap_or("true").into()),
            _ => session.frame.variable(name).map(String::from),
        }
    }
}

/// `${value#pattern}` and its kin, for a pattern whose only wildcard is `*`.
fn trimmed<'v>(value: &'v str, operator: &str, pattern: &str) -> Option<&'v str> {
    // Each place for the cut costs a match.
    const LONGEST: usize = 300;
    let is_plain = |it: &str| is_known(it) && !it.contains(SEPARATOR) && it.len() <= LONGEST;
    if !is_plain(value) || !is_plain(pattern) || pattern.contains(['?', '[', '(', '\\']) {
        return None;
    }
    let cuts = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
    let mut rests = cuts.filter_map(|(start, end)| match operator.starts_with('#') {
        true => wildcard_matches(pattern, start).then_some(end),
        false => wildcard_matches(pattern, end).then_some(start),
    });
    Some(
        if matches!(operator, "#" | "%%") { rests.next() } else { rests.next_back() }
            .unwrap_or(value),
    )
}

pub fn absolute(path: &str) -> String {
    format!("{ROOT}/{path}").trim_end_matches('/').to_owned()
}
