//! Words with their quotes and expansions.

use super::cursor::{Cursor, ends_a_word, is_in_a_name};
use crate::pipeline::shell::syntax::{Part, Piece, Statement, Word, unescaped};

impl<'t> Cursor<'t> {
    pub fn word(&mut self) -> Option<Word> {
        if self.takes("<(") {
            let part = self.output()?;
            return self.peek().is_empty().then(|| Word(vec![Piece { part, is_quoted: false }]));
        }
        self.pieces(ends_a_word).filter(|it| !it.0.is_empty())
    }

    fn pieces(&mut self, is_past: fn(u8) -> bool) -> Option<Word> {
        let mut word = Word::default();
        while self.rest.bytes().next().is_some_and(|it| !is_past(it)) {
            if self.takes("'") {
                word.0.push(text(self.take_while(|it| it != b'\'').into(), true));
                self.expect("'")?;
            } else if self.takes("\"") {
                self.string(&mut word)?;
            } else if self.takes("$") {
                word.0.push(Piece { part: self.expansion()?, is_quoted: false });
            } else {
                let plain = self.take_escaped(|it| is_past(it) || b"'\"$`\r".contains(&it));
                let is_a_range = plain.contains('{') && plain.contains("..");
                let is_odd = plain.is_empty()
                    || is_a_range
                    || plain.ends_with('\\')
                    || plain.contains("\\\n");
                word.0.push((!is_odd).then(|| text(unescaped(plain, false), false))?);
            }
        }
        Some(word)
    }

    fn string(&mut self, word: &mut Word) -> Option<()> {
        loop {
            let inside = self.take_escaped(|it| b"\"$`".contains(&it));
            let is_closed = self.takes("\"");
            if !inside.is_empty() || is_closed && word.0.is_empty() {
                word.0.push(text(unescaped(inside, true), true));
            }
            if is_closed {
                return Some(());
            }
            self.expect("$")?;
            let is_alone = self.rest.starts_with(['"', ' ', '/', ')']);
            let part = if is_alone { Part::Text("$".into()) } else { self.expansion()? };
            word.0.push(Piece { part, is_quoted: true });
        }
    }

    /// Up to a byte that `stops` and has no backslash before it.
    fn take_escaped(&mut self, stops: impl Fn(u8) -> bool) -> &'t str {
        let mut is_escaped = false;
        self.take_while(|byte| {
            let was_escaped = is_escaped;
            is_escaped = byte == b'\\' && !was_escaped;
            was_escaped || !stops(byte)
        })
    }

    /// What follows a `$`.
    fn expansion(&mut self) -> Option<Part> {
        if self.takes("((") {
            self.take_while(|it| is_in_a_name(it) || b" $+-*/%".contains(&it));
            return self.takes("))").then_some(Part::Unknown);
        } else if self.takes("(") {
            return self.output();
        } else if self.takes("{#") {
            self.take_while(|it| is_in_a_name(it) || b"[@]".contains(&it));
            return self.takes("}").then_some(Part::Unknown);
        } else if !self.takes("{") {
            let name =
                self.name().filter(|it| it.len() == 1 || !it.as_bytes()[0].is_ascii_digit())?;
            return Some(Part::Variable(name, None));
        }
        let name = self.name().filter(|it| it != "!")?;
        self.takes_one_of(&["[@]", "[*]", "[0]"]);
        let operators = [
            ":-", ":=", ":+", ":?", ":", "-", "=", "+", "?", "##", "#", "%%", "%", "//", "/", ",,",
            "^^",
        ];
        let modifier = match self.takes_one_of(&operators) {
            Some(operator) => {
                // What a single quote means here depends on the quotes around the whole.
                let operand = self.deeper(|it| it.pieces(|it| b"{}'\n".contains(&it)))?;
                Some((operator.into(), operand))
            }
            None => None,
        };
        self.takes("}").then_some(Part::Variable(name, modifier))
    }

    fn name(&mut self) -> Option<String> {
        let special = self.takes_one_of(&["@", "*", "#", "?", "!", "$"]);
        Some(special.unwrap_or_else(|| self.take_while(is_in_a_name)).to_owned())
            .filter(|it| !it.is_empty())
    }

    /// What follows `$(` or `<(`.
    fn output(&mut self) -> Option<Part> {
        let inside = Statement::sequence(self.body()?);
        self.takes(")").then(|| Part::Output(inside.into()))
    }
}

fn text(text: String, is_quoted: bool) -> Piece {
    Piece { part: Part::Text(text), is_quoted }
}
