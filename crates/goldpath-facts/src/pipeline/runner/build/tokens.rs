//! The words, strings and marks of Rust, Go and C#, without their comments.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'t> {
    Word(&'t str),
    /// Without its quotes.
    Text(&'t str),
    Mark(char),
}

pub fn tokens(source: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let (token, length) = next(&source[at..], first);
        all.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    all
}

fn next(rest: &str, first: char) -> (Option<Token<'_>>, usize) {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let between = |open: &str, close: &str| {
        let inside = &rest[open.len()..];
        let end = inside.find(close);
        (
            &inside[..end.unwrap_or(inside.len())],
            end.map_or(rest.len(), |it| open.len() + it + close.len()),
        )
    };
    let raw = [("r#\"", "\"#"), ("r\"", "\""), ("@\"", "\""), ("\"\"\"", "\"\"\""), ("`", "`")];
    if let Some((open, close)) = raw.into_iter().find(|(open, _)| rest.starts_with(open)) {
        let (text, length) = between(open, close);
        return (Some(Token::Text(text)), length);
    }
    match first {
        '/' if rest.starts_with("//") => (None, rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/*") => (None, between("/*", "*/").1),
        '"' => {
            let mut is_escaped = false;
            let end = rest[1..].find(|c| {
                let closes = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            });
            end.map_or((None, rest.len()), |end| (Some(Token::Text(&rest[1..=end])), end + 2))
        }
        // A character, unless it is one of Rust's lifetimes.
        '\'' => match rest.as_bytes() {
            [_, b'\\', _, b'\'', ..] => (None, 4),
            [_, _, b'\'', ..] => (None, 3),
            _ => (None, 1),
        },
        _ if is_in_word(first) => {
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            (Some(Token::Word(&rest[..length])), length)
        }
        _ if first.is_whitespace() && first != '\n' => (None, first.len_utf8()),
        _ => (Some(Token::Mark(first)), first.len_utf8()),
    }
}
