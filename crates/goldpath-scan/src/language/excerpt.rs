//! A source file without the blocks that cannot matter, since parsing is the costly step.

use std::ops::Range;

/// Given the offset of a quote, slash or hash, the end of the comment or literal that starts there.
pub type SkipOpaque = fn(&str, usize) -> Option<usize>;

/// Empties every `{ … }` of several lines that holds none of the sorted offsets in `keep`, and drops
/// line comments. Lines and columns stay. `None` when a brace, quote or comment stays open.
pub fn excerpt(text: &str, keep: &[usize], skip_opaque: SkipOpaque) -> Option<String> {
    let bytes = text.as_bytes();
    let (mut open, mut omitted, mut at) = (Vec::new(), Vec::<Range<usize>>::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        let mut next = at + 1;
        match byte {
            b'{' => open.push(next),
            b'}' => {
                let inside = open.pop()?..at;
                let first_kept = keep.get(keep.partition_point(|&offset| offset < inside.start));
                if first_kept.is_none_or(|offset| !inside.contains(offset)) {
                    omitted.truncate(omitted.partition_point(|range| range.start < inside.start));
                    omitted.push(inside);
                }
            }
            b'/' | b'"' | b'\'' | b'`' | b'#' => {
                // Searching again for the end of each unclosed one would be quadratic.
                let must_close = matches!(bytes[at..], [b'"' | b'\'', ..] | [b'/', b'*', ..]);
                next = skip_opaque(text, at).or((!must_close).then_some(next))?;
                if bytes[at..].starts_with(b"//") {
                    omitted.push(at..next);
                }
            }
            _ => {}
        }
        at = next;
    }
    let (mut kept, mut from) = (String::new(), 0);
    for range in omitted {
        let lines = memchr::memchr_iter(b'\n', &bytes[range.clone()]).count();
        // A block on one line stays, so that a line shown as evidence is whole.
        if lines > 0 || bytes[range.clone()].starts_with(b"//") {
            kept += &text[from..range.start];
            kept.extend(std::iter::repeat_n('\n', lines));
            if let Some((_, last_line)) = text[range.clone()].rsplit_once('\n') {
                kept.extend(last_line.chars().map(|_| ' '));
            }
            from = range.end;
        }
    }
    open.is_empty().then(|| kept + &text[from..])
}
