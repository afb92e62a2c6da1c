use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::{Budget, Location, Spanned, UserMessageFormatter};

use crate::node::Placed;
use crate::{Error, Position};

pub(crate) fn parse(text: &str) -> Result<Placed, Error> {
    parse_within(text, Some(Budget::default()))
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
        strict_booleans: true,
        with_snippet: false,
        reject_unsupported_tags: false,
    };
    let documents: Vec<Spanned<Yaml>> =
        serde_saphyr::from_str_multiple_with_options(text, options).map_err(describe)?;
    let mut documents: Vec<Placed> = documents.into_iter().map(placed).collect();
    Ok(match documents.len() {
        0 => Placed::scalar(Value::Null),
        1 => documents.remove(0),
        _ => Placed::array(documents),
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

fn placed(node: Spanned<Yaml>) -> Placed {
    node.value.0.at(position(node.defined))
}

struct Yaml(Placed);

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(Yaml)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Placed;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Placed, E> {
        Ok(Placed::scalar(Value::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Placed, E> {
        Ok(Placed::scalar(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Placed, E> {
        Ok(Placed::scalar(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Placed, E> {
        Ok(Placed::scalar(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Placed, E> {
        Ok(Placed::scalar(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Placed, E> {
        Ok(Placed::scalar(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Placed, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element()? {
            items.push(placed(item));
        }
        Ok(Placed::array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Placed, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, Yaml(value))) = map.next_entry::<Spanned<Yaml>, Yaml>()? {
            let key = placed(key);
            let value = value.at(key.position());
            entries.push(match key.value {
                Value::String(name) => (name, value),
                other => (other.to_string(), value),
            });
        }
        Ok(Placed::object(entries))
    }
}
