//! Simple commands, with their assignments and redirections.

use super::cursor::{Cursor, is_in_a_name};
use crate::pipeline::shell::syntax::{Assignment, Simple, Word};

/// Each takes assignments among its words.
const DECLARATIONS: [&str; 5] = ["declare", "export", "local", "readonly", "typeset"];

impl<'t> Cursor<'t> {
    pub fn simple(&mut self) -> Option<Simple> {
        let mut command = Simple { bytes: self.offset()..self.offset(), ..Simple::default() };
        while !self.is_past_a_command() {
            if !self.redirection(&mut command)? {
                let may_assign = command.words.is_empty()
                    || command.name().is_some_and(|it| DECLARATIONS.contains(&it));
                match may_assign.then(|| self.assigned_name()).flatten() {
                    Some((name, appends)) => command.assignments.push(self.value(name, appends)?),
                    None => command.words.push(self.word()?),
                }
                command.bytes.end = self.offset();
            }
            self.skip_blanks();
        }
        // An item of an array may be assigned to, which is no program.
        let is_odd = |word: &Word| word.start().contains(['=', '[']) && word.start() != "[";
        (!command.bytes.is_empty() && !command.words.first().is_some_and(is_odd)).then_some(command)
    }

    /// `[[ … ]]`, in which `&&` and `||` are words.
    pub fn test(&mut self) -> Option<Simple> {
        let mut command = Simple { bytes: self.offset()..self.offset(), ..Simple::default() };
        while command.words.last().and_then(Word::literal) != Some("]]") {
            self.skip_blanks();
            let bare = match command.words.last().is_some_and(|it| it.start() == "=~") {
                true => self.regular_expression(),
                false => self.takes_one_of(&["&&", "||", "(", ")", "<", ">"]),
            };
            command.words.push(bare.map(Word::bare).or_else(|| self.word())?);
        }
        command.bytes.end = self.offset();
        let joins = |it: &Word| matches!(it.start(), "&&" | "||");
        let inside = &command.words[1..command.words.len() - 1];
        let count = |mark| inside.iter().filter(|it| it.start() == mark).count();
        (count("(") == count(")") && inside.split(joins).all(is_a_comparison)).then_some(command)
    }

    /// One with no command in it. Brackets and `|` end no word there.
    fn regular_expression(&mut self) -> Option<&'t str> {
        let (pattern, rest) = self.rest.split_at(self.rest.find([' ', '\t', '\n'])?);
        let count = |mark: &str| {
            pattern.matches(mark).count() - pattern.matches(&format!("\\{mark}")).count()
        };
        let is_plain = !pattern.contains(['\'', '`', ';', '&', '<', '>'])
            && !pattern.contains("$(")
            && !pattern.ends_with('\\')
            && count("\"") == 0
            && count("(") == count(")");
        // A word knows what a variable in it holds.
        let is_a_word = pattern.starts_with('$');
        self.rest = (is_plain && !is_a_word && !pattern.is_empty()).then_some(rest)?;
        Some(pattern)
    }

    fn is_past_a_command(&self) -> bool {
        self.rest.is_empty()
            || self.rest.starts_with(['\n', ';', '&', '|', ')']) && !self.rest.starts_with("&>")
    }

    fn assigned_name(&mut self) -> Option<(String, bool)> {
        let before = self.rest;
        let is_a_name = self.take_while(is_in_a_name).starts_with(|it: char| !it.is_ascii_digit());
        self.subscript();
        let name = &before[..before.len() - self.rest.len()];
        let operator = self.takes_one_of(&["=", "+="]).filter(|_| is_a_name);
        self.rest = if operator.is_some() { self.rest } else { before };
        operator.map(|it| (name.into(), it == "+="))
    }

    fn value(&mut self, name: String, appends: bool) -> Option<Assignment> {
        let (is_array, mut value) = (self.takes("("), Vec::new());
        if is_array {
            self.skip_lines();
            while !self.takes(")") {
                value.push(self.word()?);
                self.skip_lines();
            }
        } else if !self.peek().is_empty() {
            value.push(self.word()?);
        }
        Some(Assignment { name, appends, value, is_array })
    }

    /// False, with nothing taken, if none stands here.
    pub fn redirection(&mut self, command: &mut Simple) -> Option<bool> {
        let before = self.rest;
        let descriptor = self.take_while(|it| it.is_ascii_digit());
        let operators = ["<<<", "<<-", "<<", "<(", "<&", "<", "&>>", "&>", ">>", ">&", ">"];
        let operator =
            self.rest.starts_with(['<', '>', '&']).then(|| self.takes_one_of(&operators));
        let Some(operator) = operator.flatten().filter(|it| *it != "<(") else {
            self.rest = before;
            return Some(false);
        };
        self.skip_blanks();
        if matches!(operator, "<<" | "<<-") {
            return self.here_document(command, operator == "<<-").map(|()| true);
        }
        let target = self.word()?;
        match (descriptor, operator) {
            ("" | "1", ">" | ">>") | ("", "&>" | "&>>") => command.output = Some(target),
            _ => command.inputs.push(target),
        }
        command.bytes.end = self.offset();
        Some(true)
    }

    fn here_document(&mut self, command: &mut Simple, may_be_indented: bool) -> Option<()> {
        let marker = self.word().filter(|_| self.set_aside.is_none())?;
        let (marker, line_end) = (marker.literal()?, self.offset() + self.rest.find('\n')?);
        let mut start = line_end + 1;
        for line in self.text[line_end + 1..].split('\n') {
            let unindented = if may_be_indented { line.trim_start_matches('\t') } else { line };
            if unindented == marker {
                command.here_document = Some(line_end + 1..start);
                self.set_aside = Some(line_end..start + line.len());
                return Some(());
            }
            start += line.len() + 1;
        }
        None
    }
}

fn is_a_comparison(words: &[Word]) -> bool {
    const MOST_WORDS: usize = 8;
    let is_an_option = |it: &Word| it.start().starts_with('-');
    match words {
        _ if words.len() > MOST_WORDS => false,
        [first, rest @ ..] if matches!(first.start(), "!" | "(") => is_a_comparison(rest),
        [rest @ .., last] if last.start() == ")" => is_a_comparison(rest),
        [only] => !is_an_option(only),
        [operator, _] => is_an_option(operator),
        [_, operator, _] => {
            is_an_option(operator)
                || matches!(operator.start(), "=" | "==" | "!=" | "=~" | "<" | ">")
        }
        _ => false,
    }
}
