//! Splits shell text into simple commands, those in pipelines and substitutions included.

use std::iter::Peekable;
use std::str::Chars;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Script,
    /// As prose writes it: `a|b` lists alternatives.
    Synopsis,
}

/// Each command's words, with how many lines down it starts.
pub fn commands(text: &str, style: Style) -> Vec<(u32, Vec<String>)> {
    let mut splitter =
        Splitter { chars: text.chars().peekable(), style, line: 0, depth: 0, commands: Vec::new() };
    splitter.list(None);
    splitter.commands
}

const DEEPEST_SUBSTITUTION: usize = 32;

struct Splitter<'t> {
    chars: Peekable<Chars<'t>>,
    style: Style,
    line: u32,
    depth: usize,
    commands: Vec<(u32, Vec<String>)>,
}

impl Splitter<'_> {
    fn next(&mut self) -> Option<char> {
        self.chars.next().inspect(|c| self.line += u32::from(*c == '\n'))
    }

    /// Reads commands up to `closer`.
    fn list(&mut self, closer: Option<char>) {
        let (mut words, mut start) = (Vec::new(), self.line);
        loop {
            while self.chars.next_if(|c| matches!(c, ' ' | '\t' | '\r')).is_some() {}
            let next = self.chars.peek().copied();
            match next {
                Some('#') => while self.chars.next_if(|c| *c != '\n').is_some() {},
                Some(c) if next != closer && !"\n;|&()".contains(c) => {
                    start = if words.is_empty() { self.line } else { start };
                    words.extend(self.word(closer));
                }
                _ => {
                    self.commands.push((start, std::mem::take(&mut words)));
                    if self.next().is_none() || next == closer {
                        return;
                    }
                }
            }
        }
    }

    /// `None` for a redirection or a line break. The brackets around optional parts are dropped.
    fn word(&mut self, closer: Option<char>) -> Option<String> {
        let (mut word, mut quote, mut was_quoted) = (String::new(), None, false);
        while let Some(&c) = self.chars.peek() {
            let is_alternative =
                c == '|' && (self.style == Style::Synopsis || word.starts_with(['[', '<', '{']));
            let is_descriptor = c == '&' && word.ends_with('>');
            let ends_word = c.is_whitespace() || ";|&)".contains(c) || Some(c) == closer;
            // A quote that its line leaves open is more often an apostrophe than a long string.
            if c == '\n' || quote.is_none() && ends_word && !is_alternative && !is_descriptor {
                if c.is_whitespace() && c != '\n' {
                    self.next();
                }
                break;
            }
            self.next();
            match (c, quote) {
                (c, Some(open)) if c == open => quote = None,
                (c, Some('\'')) => word.push(c),
                ('\'' | '"', None) => (quote, was_quoted) = (Some(c), true),
                ('\\', _) => word.extend(self.next().filter(|c| *c != '\n')),
                ('(', _) if word.ends_with(['$', '<']) => self.substitution(')', &mut word),
                ('`', _) => self.substitution('`', &mut word),
                _ => word.push(c),
            }
        }
        let operator = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if was_quoted {
            Some(word)
        } else if matches!(operator, "<" | ">" | ">>" | "<<" | "<<<") {
            // Its target is the next word.
            while self.chars.next_if(|c| !c.is_whitespace() && !";|&)".contains(*c)).is_some() {}
            None
        } else {
            let bare = word.trim_end_matches(['.', '…']).trim_matches(['[', ']']);
            let is_placeholder = !word.is_empty() && bare.is_empty();
            (!word.is_empty() && !operator.starts_with('>'))
                .then(|| if is_placeholder { word.clone() } else { bare.into() })
        }
    }

    fn substitution(&mut self, closer: char, word: &mut String) {
        if self.depth < DEEPEST_SUBSTITUTION {
            self.depth += 1;
            self.list(Some(closer));
            self.depth -= 1;
        }
        word.push('$');
    }
}
