//! The usual file, straight from the parser's events, which is quicker than [`full`](super::full).
//!
//! It gives up on anything that needs a decision: an alias, a tag, a repeated key, a limit, an error.

use serde_json::Value;
use serde_saphyr::granit_parser::{self, Event, Parser, ScanError, Span};

use super::full;
use super::written::{Written, Yaml};
use crate::lines::Position;

/// These are within the full reader's limits on text, nodes and depth.
const MOST_BYTES: usize = 8 << 20;
const MOST_EVENTS: usize = 200_000;
const DEEPEST: usize = 48;

/// One document that is a list or a mapping.
pub fn read(text: &str) -> Option<Written> {
    if text.len() > MOST_BYTES || text.starts_with('\u{feff}') {
        return None;
    }
    let same = serde_saphyr::Options::default();
    let options = granit_parser::options! {
        emit_comments: false,
        strict_indentation: same.strict_indentation,
        bom_inside_document_as_content: same.bom_inside_document_as_content,
        block_scalar_indent_at_least_one: same.block_scalar_indent_at_least_one,
    };
    let mut events = Events(Parser::new_from_str_with_options(text, options).take(MOST_EVENTS));
    let (Event::StreamStart { .. }, Event::DocumentStart { version: None, .. }) =
        (events.next()?.0, events.next()?.0)
    else {
        return None;
    };
    let root = events.item(0)?.filter(|it| !matches!(it.value, Yaml::Scalar(_)))?;
    let is_over = matches!(events.next()?.0, Event::DocumentEnd { .. })
        && matches!(events.next()?.0, Event::StreamEnd { .. });
    is_over.then_some(root)
}

struct Events<I>(I);

impl<'t, I: Iterator<Item = Result<(Event<'t>, Span), ScanError>>> Events<I> {
    fn next(&mut self) -> Option<(Event<'t>, Span)> {
        self.0.next()?.ok()
    }

    /// `Some(None)` at the end of a collection.
    fn item(&mut self, depth: usize) -> Option<Option<Written>> {
        let (event, Span { start, end, .. }) = self.next().filter(|_| depth <= DEEPEST)?;
        let value = match event {
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Some(None),
            Event::Scalar { value, style, anchor_id: 0, tag: None, .. } => {
                Yaml::Scalar(if style.is_plain() { typed(&value)? } else { value.into() })
            }
            Event::SequenceStart { anchor_id: 0, tag: None, .. } => {
                let mut items = Vec::new();
                while let Some(item) = self.item(depth + 1)? {
                    items.push(item);
                }
                Yaml::Sequence(items)
            }
            Event::MappingStart { anchor_id: 0, tag: None, .. } => {
                let mut entries = Vec::new();
                while let Some(key) = self.item(depth + 1)? {
                    entries.push((key, self.item(depth + 1)??));
                }
                tell_expressions_apart(&mut entries);
                has_plain_keys(&entries).then_some(Yaml::Mapping(entries))?
            }
            _ => return None,
        };
        let position =
            Position { line: start.line().max(1) as u32, column: start.col() as u32 + 1 };
        let token = start.byte_offset()?..end.byte_offset()?.max(start.byte_offset()?);
        Some(Some(Written { value, tag: None, position, used: token.clone(), token }))
    }
}

/// Azure Pipelines lets a key such as `${{ else }}` stand several times. Each repeat gets a space more.
fn tell_expressions_apart(entries: &mut [(Written, Written)]) {
    const MOST: usize = 64;
    let keys = entries.iter_mut().filter_map(|(key, _)| match &mut key.value {
        Yaml::Scalar(Value::String(key)) if key.starts_with("${{") && key.ends_with("}}") => {
            Some(key)
        }
        _ => None,
    });
    let mut seen: Vec<&str> = Vec::new();
    for key in keys.take(MOST) {
        while seen.contains(&key.as_str()) {
            key.insert(key.len() - "}}".len(), ' ');
        }
        seen.push(key);
    }
}

/// Each is a text of its own, and none merges.
fn has_plain_keys(entries: &[(Written, Written)]) -> bool {
    let mut keys = Vec::with_capacity(entries.len());
    for (key, _) in entries {
        match &key.value {
            Yaml::Scalar(Value::String(key)) if key != "<<" => keys.push(key),
            _ => return false,
        }
    }
    keys.sort_unstable();
    keys.windows(2).all(|pair| pair[0] != pair[1])
}

/// The value of a scalar without quotes. The full reader decides on all that may be a number.
fn typed(word: &str) -> Option<Value> {
    const WORDS: [&str; 6] = ["null", "true", "false", "nan", "inf", "infinity"];
    let may_be_in_one = |it: u8| it.is_ascii_alphanumeric() || b"+-._~".contains(&it);
    let is_a_name = word.starts_with(|it: char| it.is_ascii_alphabetic())
        && !WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    match word {
        "" | "~" => Some(Value::Null),
        "true" | "false" => Some((word == "true").into()),
        _ if is_a_name || !word.bytes().all(may_be_in_one) => Some(word.into()),
        _ => match full::read(&format!("- {word}"), None).ok()?.pop()?.value {
            Yaml::Sequence(mut items) => match items.pop()?.value {
                Yaml::Scalar(value) => Some(value),
                _ => None,
            },
            _ => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{full, read};

    const WORD: &str = r#"(a|b|on|é|0|07|1\.10|-1|1e3|0x1F|1_0|\.inf|NaN|~|Null|TRUE|false|-|---|<<|a b|1:2|''|'1'|"\\n"|&x a|\*x|!t a|\|\n   a\n|\{\}|)"#;

    #[test]
    fn a_workflow_needs_no_other_reader() {
        assert!(
            read(
                "on: [push]\njobs:\n  a:\n    steps:\n    - run: |\n        make\n      x: 3.10\n"
            )
            .is_some()
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]
        #[test]
        fn what_it_reads_is_what_the_full_reader_reads(
            text in proptest::string::string_regex(&format!(
                r"(---\n)?((  )?(- )?([a-e]|{WORD}): ?({WORD}|\[{WORD}, {WORD}\]|\{{{WORD}: {WORD}\}})( # c)?\r?\n){{1,3}}"
            )).unwrap(),
        ) {
            if let Some(root) = read(&text) {
                prop_assert_eq!(full::read(&text, None).ok(), Some(vec![root]));
            }
        }
    }
}
