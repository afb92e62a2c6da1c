//! Where a part of a decoded string was written.
//!
//! Folding and indentation change only blanks, and an escape stands for one character. So the nth
//! mark (a character that is not blank) of a value is the nth mark of its source.

use std::ops::Range;

/// The bytes of `source` where `part` of a string is written, without blanks at its edges.
///
/// `written` is the string's [`value_range`](crate::Node::value_range), `value` its decoded text,
/// and `part` a range of bytes in `value`. When `value` is not what `written` spells in YAML, JSON
/// or TOML, the answer is all of `written`. A call takes time in proportion to the whole string.
pub fn locate_in_string(
    source: &str,
    written: Range<usize>,
    value: &str,
    part: Range<usize>,
) -> Range<usize> {
    let end = source.floor_char_boundary(written.end);
    let start = source.floor_char_boundary(written.start).min(end);
    let text = &source[start..end];
    let marks_before = |offset: usize| marks_in(&value[..value.floor_char_boundary(offset)]);
    let (first, total) = (marks_before(part.start), marks_in(value));
    let wanted = first..marks_before(part.end).max(first);
    // A block may open with a quote, so the spelling is the one that gives the value's length.
    let found = SPELLINGS.iter().find_map(|&(quote, escapes)| {
        let body = text.strip_prefix(quote)?.strip_suffix(quote)?;
        let found = select(body, escapes, &wanted, total)?;
        Some(start + quote.len() + found.start..start + quote.len() + found.end)
    });
    found.unwrap_or(start..end)
}

#[derive(Clone, Copy)]
enum Escapes {
    None,
    Backslash,
    DoubledQuote,
}

const SPELLINGS: [(&str, Escapes); 5] = [
    ("\"\"\"", Escapes::Backslash),
    ("\"", Escapes::Backslash),
    ("'''", Escapes::None),
    ("'", Escapes::DoubledQuote),
    ("", Escapes::None),
];

fn is_blank(code: u32) -> bool {
    (code == 0x20) | (code == 0x09) | (code == 0x0A) | (code == 0x0D)
}

fn marks_in(text: &str) -> usize {
    let is_mark = |byte: u8| (byte & 0xC0 != 0x80) & !is_blank(byte.into());
    // Sums that fit a byte are taken many at a time.
    let count = |bytes: &[u8]| bytes.iter().map(|&it| u8::from(is_mark(it))).sum::<u8>();
    text.as_bytes().chunks(128).map(|it| usize::from(count(it))).sum()
}

/// The bytes of the `wanted` marks, if `body` spells `total` marks.
fn select(
    body: &str,
    escapes: Escapes,
    wanted: &Range<usize>,
    total: usize,
) -> Option<Range<usize>> {
    const STRETCH: usize = 32;
    let (mut offset, mut marks) = (0, 0);
    let mut found = body.len()..0;
    while let Some(character) = body.get(offset..)?.chars().next() {
        // Most of a long block lies far from both ends of what is wanted.
        if let (Escapes::None, Some(stretch)) = (escapes, body.get(offset..offset + STRETCH)) {
            let within = marks..marks + marks_in(stretch);
            if !within.contains(&wanted.start) && !within.contains(&wanted.end.saturating_sub(1)) {
                (offset, marks) = (offset + STRETCH, within.end);
                continue;
            }
        }
        let (length, is_mark) = match (escapes, character) {
            (Escapes::Backslash, '\\') => escape(&body[offset..])?,
            (Escapes::DoubledQuote, '\'') => (2, true),
            _ => (character.len_utf8(), !is_blank(character.into())),
        };
        if is_mark {
            if marks == wanted.start {
                found.start = offset;
            }
            marks += 1;
            if marks == wanted.end {
                found.end = offset + length;
            }
        }
        offset += length;
    }
    (marks == total).then(|| found.start..found.end.max(found.start))
}

/// The length of the escape that `text` opens with, and whether it stands for a mark.
fn escape(text: &str) -> Option<(usize, bool)> {
    let digits = match text[1..].chars().next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' | 'r' | 't' => return Some((2, false)),
        other => return Some((1 + other.len_utf8(), !is_blank(other.into()))),
    };
    let code = u32::from_str_radix(text.get(2..2 + digits)?, 16).ok()?;
    let opens_a_pair = (0xD800..0xDC00).contains(&code) && text[2 + digits..].starts_with("\\u");
    Some((if opens_a_pair { 12 } else { 2 + digits }, !is_blank(code)))
}
