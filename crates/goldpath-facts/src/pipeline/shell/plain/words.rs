//! Words with their quotes and expansions.

use super::cursor::{Cursor, ends_a_word, is_in_a_name};
use crate::pipeline::shell::syntax::{Part, Piece, Statement, Word, unescaped};

impl<'t> Cursor<'t> {
    pub fn word(&mut self) -> Option<Word> {
        if self.takes("<(") {
            let part = self.output()?;
            return self.peek().is_empty().then(|| Word(vec![Piece { part, is_quoted: false }]));
        }
        let range =
            self.peek().strip_prefix('{').and_then(|it| it.strip_suffix('}')?.split_once(".."));
        if range
            .is_some_and(|(first, last)| [first, last].iter().all(|it| it.parse::<u32>().is_ok()))
        {
            self.takes(self.peek());
            return Some(Word(vec![Piece { part: Part::Unknown, is_quoted: false }]));
        }
        self.pieces(ends_a_word).filter(|it| !it.0.is_empty())
    }

    fn pieces(&mut self, is_past: fn(u8) -> bool) -> Option<Word> {
        let mut word = Word::default();
        while self.rest.bytes().next().is_some_and(|it| !is_past(it)) {
            if self.rest.starts_with("\\\n'") || self.rest.starts_with("\\\n\"") {
                self.takes("\\\n");
            } else if self.takes("'") {
                word.0.push(text(self.take_while(|it| it != b'\'').into(), true));
                self.expect("'")?;
            } else if self.takes("\"") {
                self.string(&mut word)?;
            } else if self.takes("$'") {
                word.0.push(text(self.take_escaped(|it| it == b'\'').into(), true));
                self.expect("'")?;
            } else if self.takes("`") {
                word.0.push(Piece { part: self.backticks()?, is_quoted: false });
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
            if self.takes("`") {
                word.0.push(Piece { part: self.backticks()?, is_quoted: true });
                continue;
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
        if self.rest.starts_with("((") {
            return self.arithmetic().filter(|it| !it.contains("$?")).map(|_| Part::Unknown);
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
        let is_indirect = self.takes("!");
        let name = self.name()?;
        let is_an_item = self.takes_one_of(&["[@]", "[*]", "[0]"]).is_none() && self.subscript();
        let operators = [
            ":-", ":=", ":+", ":?", ":", "-", "=", "+", "?", "##", "#", "%%", "%", "//", "/", ",,",
            "^^",
        ];
        let modifier = match self.takes_one_of(&operators) {
            Some(operator) => {
                let operand = self.deeper(|it| it.pieces(|it| b"{}\n".contains(&it)))?;
                Some((operator.into(), operand))
            }
            None => None,
        };
        self.expect("}")?;
        Some(if is_indirect || is_an_item { Part::Unknown } else { Part::Variable(name, modifier) })
    }

    /// `[1]` or `["$key"]`, with no command in it.
    pub fn subscript(&mut self) -> bool {
        let is_in_one = |it: char| it.is_ascii_alphanumeric() || "_-+$\"{}".contains(it);
        let inside = self.rest.strip_prefix('[').map(|it| it.trim_start_matches(is_in_one));
        inside.and_then(|it| it.strip_prefix(']')).map(|rest| self.rest = rest).is_some()
    }

    /// `(( … ))` on one line, and what stands in it.
    pub fn arithmetic(&mut self) -> Option<&'t str> {
        self.expect("((")?;
        let mut depth = 0usize;
        let inside = self.take_while(|byte| match byte {
            b'(' => {
                depth += 1;
                true
            }
            b')' => depth.checked_sub(1).map(|it| depth = it).is_some(),
            _ => !b"\n'\"`\\".contains(&byte),
        });
        self.takes("))").then_some(inside)
    }

    /// What follows a backtick, unless it holds another.
    fn backticks(&mut self) -> Option<Part> {
        let start = self.offset();
        (!self.take_escaped(|it| it == b'`').contains('`')).then_some(())?;
        let text = &self.text[..self.offset()];
        self.expect("`")?;
        let mut inside = Cursor { text, rest: &text[start..], depth: self.depth, set_aside: None };
        let statements = inside.body().filter(|_| inside.is_at_the_end())?;
        Some(Part::Output(Statement::sequence(statements).into()))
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
