//! A place in a script, and the blanks, comments and line ends between its words.

use std::ops::Range;

pub struct Cursor<'t> {
    pub text: &'t str,
    pub rest: &'t str,
    pub depth: usize,
    /// From the end of the line at hand to the end of its here-document.
    pub set_aside: Option<Range<usize>>,
}

impl<'t> Cursor<'t> {
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn is_at_the_end(&self) -> bool {
        self.rest.is_empty() && self.set_aside.is_none()
    }

    pub fn takes(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    pub fn takes_one_of(&mut self, starts: &[&'static str]) -> Option<&'static str> {
        starts.iter().copied().find(|it| self.takes(it))
    }

    pub fn expect(&mut self, start: &str) -> Option<()> {
        self.takes(start).then_some(())
    }

    /// `belongs` says the same of all bytes past ASCII.
    pub fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> &'t str {
        let end = self.rest.bytes().position(|it| !belongs(it)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    /// The text up to the next blank or operator.
    pub fn peek(&self) -> &'t str {
        &self.rest[..self.rest.bytes().position(ends_a_word).unwrap_or(self.rest.len())]
    }

    pub fn takes_keyword(&mut self, keyword: &str) -> bool {
        self.peek() == keyword && self.takes(keyword)
    }

    pub fn expect_keyword(&mut self, keyword: &str) -> Option<()> {
        self.takes_keyword(keyword).then_some(())
    }

    /// Stops at the end of the line. It is called between words, where a `#` starts a comment.
    pub fn skip_blanks(&mut self) {
        while self.takes(" \\\n") || self.takes(" ") || self.takes("\t") {}
        if self.rest.starts_with('#') {
            self.take_while(|it| it != b'\n');
        }
    }

    pub fn skip_lines(&mut self) {
        self.skip_blanks();
        while self.rest.starts_with('\n') {
            let at = self.offset();
            let here_document = self.set_aside.take_if(|it| it.start == at);
            self.rest = &self.text[here_document.map_or(at + 1, |it| it.end)..];
            self.skip_blanks();
        }
    }

    /// The grammar has a limit of its own, and says when a script passes it.
    pub fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        const DEEPEST: usize = 12;
        self.depth += 1;
        let found = (self.depth <= DEEPEST).then(|| read(self))?;
        self.depth -= 1;
        found
    }
}

pub fn ends_a_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>')
}

pub fn is_in_a_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
