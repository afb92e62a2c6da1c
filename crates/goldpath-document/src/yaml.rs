use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::{Budget, Location, Spanned, Tagged, UserMessageFormatter};

use crate::error::Error;
use crate::lines::Position;
use crate::place::Placed;

pub(crate) fn parse(text: &str) -> Result<Placed, Error> {
    // Pipelines use one anchor in hundreds of jobs. The limits on what aliases expand to remain.
    parse_within(text, serde_saphyr::budget! { enforce_alias_anchor_ratio: false })
}

pub(crate) fn parse_without_aliases(text: &str) -> Result<Placed, Error> {
    parse_within(text, serde_saphyr::budget! { max_aliases: 0 }).map_err(|error| {
        // An error that only the tighter budget causes is an alias.
        parse(text).err().unwrap_or_else(|| {
            Error::at(error.position, "YAML aliases are not allowed; write the value out")
        })
    })
}

fn parse_within(text: &str, budget: Option<Budget>) -> Result<Placed, Error> {
    // YAML 1.2 booleans: a workflow's `on` and a country's `no` stay strings.
    let options = serde_saphyr::options! {
        budget: budget,
        emit_comments: false,
        strict_booleans: true,
        with_snippet: false,
        reject_unsupported_tags: false,
    };
    let documents: Vec<Written> =
        serde_saphyr::from_str_multiple_with_options(text, options).map_err(describe)?;
    let mut placer = Placer::new(text);
    let mut documents: Vec<Placed> = documents.into_iter().map(|it| placer.place(it).0).collect();
    Ok(match documents.len() {
        0 => Placed::scalar(Value::Null),
        1 => documents.remove(0),
        _ => Placed::array(documents).written(0..text.trim_end().len()),
    })
}

fn describe(error: serde_saphyr::Error) -> Error {
    let message = error.render_with_formatter(&UserMessageFormatter);
    // The position is reported apart from the cause.
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Error::at(error.location().map_or(Position::START, position), cause)
}

fn position(location: Location) -> Position {
    Position { line: location.line().max(1) as u32, column: location.column().max(1) as u32 }
}

type Written = Spanned<Tagged<Yaml>>;

enum Yaml {
    Scalar(Value),
    Sequence(Vec<Written>),
    Mapping(Vec<(Written, Written)>),
}

/// Finds where values end, which the parser tells only for scalars.
struct Placer<'t> {
    text: &'t str,
    /// By their starts, the ends of collections and of entries whose value is an alias. In the copy
    /// that an alias makes, the aliases inside it can no longer be seen.
    collection_ends: HashMap<usize, usize>,
    entry_ends: HashMap<usize, usize>,
}

impl<'t> Placer<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, collection_ends: HashMap::new(), entry_ends: HashMap::new() }
    }

    /// The value, and the end of what stands for it here: itself, or an alias.
    fn place(&mut self, node: Written) -> (Placed, usize) {
        let Spanned { value: Tagged(value, tag), referenced, defined } = node;
        let (token, used) = (self.bytes(defined), self.bytes(referenced));
        let is_copy = used.start != token.start;
        let mut end = token.start;
        let mut placed = match value {
            Yaml::Scalar(value) => {
                let range = self.scalar(&value, token);
                Placed::scalar(value).written(range)
            }
            Yaml::Sequence(items) => {
                let start = self.sequence_start(token, items.first());
                let placed = Placed::array(items.into_iter().map(|item| {
                    let (item, item_end) = self.place(item);
                    end = end.max(item_end);
                    item
                }));
                placed.written(self.collection(start..end, ['[', ']'], is_copy))
            }
            Yaml::Mapping(entries) => {
                let entries = entries.into_iter().map(|(key, value)| {
                    let (name, entry, entry_end) = self.entry(key, value);
                    end = end.max(entry_end);
                    (name, entry)
                });
                let placed = Placed::object(entries.collect());
                placed.written(self.collection(token.start..end, ['{', '}'], is_copy))
            }
        };
        placed.place.tag = tag.filter(|tag| tag.len() > 1 && tag.starts_with('!')).map(Into::into);
        let end = placed.place.range().end.max(if is_copy { used.end } else { 0 });
        (placed.at(position(defined)), end)
    }

    fn entry(&mut self, key: Written, value: Written) -> (String, Placed, usize) {
        let is_copy = self.bytes(key.referenced).start != self.bytes(key.defined).start;
        let ((key, key_end), (value, value_end)) = (self.place(key), self.place(value));
        let (name, own_end) = (key.place.range(), value.place.range().end);
        let end = if is_copy {
            self.entry_ends.get(&name.start).copied().unwrap_or(own_end)
        } else {
            if value_end != own_end {
                self.entry_ends.insert(name.start, value_end);
            }
            value_end
        };
        let value = value.at(key.position()).within(name.start..end.max(name.end));
        let name = match key.value {
            Value::String(name) => name,
            other => other.to_string(),
        };
        (name, value, key_end.max(value_end))
    }

    /// A block's token runs on to the next key, and an absent value's is at the `:` before it.
    fn scalar(&self, value: &Value, token: Range<usize>) -> Range<usize> {
        if value.is_null() && self.text[token.start..].starts_with(':') {
            return token.start + 1..token.start + 1;
        }
        let end = self.text[..token.end].trim_ascii_end().len();
        token.start.min(end)..end
    }

    /// When a list is not indented under its key, its token lies after the first `-`.
    fn sequence_start(&self, token: Range<usize>, first: Option<&Written>) -> usize {
        let is_after_dash = !self.text[token.start..].starts_with('-')
            || first.is_some_and(|item| self.bytes(item.defined).start == token.start);
        if !token.is_empty() || !is_after_dash {
            return token.start;
        }
        let line = self.text[..token.start].rsplit('\n').next().unwrap_or_default();
        token.start - line.trim_ascii_start().len()
    }

    /// Extends `content` to its closing bracket, if it opens with one.
    fn collection(
        &mut self,
        content: Range<usize>,
        [open, close]: [char; 2],
        is_copy: bool,
    ) -> Range<usize> {
        let Range { start, mut end } = content;
        if is_copy && let Some(&end) = self.collection_ends.get(&start) {
            return start..end;
        }
        if self.text[start..].starts_with(open) {
            let mut in_comment = false;
            let closing = self.text[end..].find(|character| {
                in_comment = character == '#' || in_comment && character != '\n';
                character == close && !in_comment
            });
            end += closing.map_or(0, |at| at + 1);
        }
        self.collection_ends.insert(start, end);
        start..end
    }

    fn bytes(&self, location: Location) -> Range<usize> {
        let span = location.span();
        let start = span.byte_offset().unwrap_or(0) as usize;
        let end = start + span.byte_len().unwrap_or(0) as usize;
        self.text.floor_char_boundary(start)..self.text.floor_char_boundary(end)
    }
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Yaml;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(Value::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Yaml, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element()? {
            items.push(item);
        }
        Ok(Yaml::Sequence(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Yaml, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Yaml::Mapping(entries))
    }
}
