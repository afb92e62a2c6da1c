//! Small pieces for reading code by its text.

use regex::Regex;

#[inline]
pub fn end_of_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| at + newline)
}

/// Just past the first `closer` from `at` on.
#[inline]
pub fn past(text: &str, at: usize, closer: &str) -> Option<usize> {
    Some(at + text.get(at..)?.find(closer)? + closer.len())
}

/// Comments, strings and characters as C has them.
#[inline]
pub fn skip_as_in_c(text: &str, at: usize) -> Option<usize> {
    match text.as_bytes()[at..] {
        [b'/', b'/', ..] => Some(end_of_line(text, at)),
        [b'/', b'*', ..] => past(text, at + 2, "*/"),
        [quote @ (b'"' | b'\''), ..] => {
            let mut is_escaped = false;
            let closes = |byte: u8| {
                let was_escaped = std::mem::take(&mut is_escaped);
                is_escaped = byte == b'\\' && !was_escaped;
                byte == quote && !was_escaped
            };
            Some(at + 2 + text[at + 1..].bytes().position(closes)?)
        }
        _ => None,
    }
}

/// A `/* … */` that may hold others.
pub fn skip_nested_comment(text: &str, mut at: usize) -> Option<usize> {
    let mut depth = 0;
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}

/// For expressions written in goldpath's own code.
pub fn fixed_regex(source: &str) -> Regex {
    Regex::new(source).expect("a valid regular expression")
}

/// Each byte outside quotes and brackets, and each outermost bracket, with its offset.
pub(crate) fn outermost(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (bytes, mut next, mut depth) = (text.as_bytes(), 0, 0usize);
    std::iter::from_fn(move || {
        loop {
            let (at, byte) = (next, *bytes.get(next)?);
            next += 1;
            let outside = match byte {
                b'"' | b'\'' | b'`' => {
                    next += memchr::memchr(byte, &bytes[next..])? + 1;
                    continue;
                }
                b'(' | b'{' | b'[' => {
                    depth += 1;
                    depth - 1
                }
                b')' | b'}' | b']' => {
                    depth = depth.saturating_sub(1);
                    depth
                }
                _ => depth,
            };
            if outside == 0 {
                return Some((at, byte));
            }
        }
    })
    .fuse()
}
