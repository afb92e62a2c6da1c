use jsonc_parser::ast::Value as Json;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use serde_json::{Number, Value};

use crate::error::{Error, MAX_DEPTH};
use crate::lines::{Lines, Position};
use crate::place::Placed;

/// Each allows all that the one before it does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Leniency {
    Strict,
    Comments,
    TrailingCommas,
    Json5,
}

pub(crate) fn parse(text: &str, leniency: Leniency) -> Result<Placed, Error> {
    let is_json5 = leniency == Leniency::Json5;
    let options = ParseOptions {
        allow_comments: leniency >= Leniency::Comments,
        allow_trailing_commas: leniency >= Leniency::TrailingCommas,
        allow_loose_object_property_names: is_json5,
        allow_missing_commas: false,
        allow_single_quoted_strings: is_json5,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: is_json5,
    };
    let lines = Lines::of(text);
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options)
        .map_err(|error| Error::at(lines.position(error.range().start), error.kind()))?;
    let value = parsed.value.ok_or_else(|| Error::at(Position::START, "the file is empty"))?;
    convert(value, &lines, 0)
}

fn convert(value: Json<'_>, lines: &Lines<'_>, depth: usize) -> Result<Placed, Error> {
    let range = value.start()..value.end();
    let position = lines.position(range.start);
    if depth > MAX_DEPTH {
        return Err(Error::too_deep(position));
    }
    let placed = match value {
        Json::NullKeyword(_) => Placed::scalar(Value::Null),
        Json::BooleanLit(flag) => Placed::scalar(flag.value),
        Json::StringLit(string) => Placed::scalar(string.value),
        Json::NumberLit(number) => {
            Placed::scalar(number.value.parse::<Number>().map_err(|e| Error::at(position, e))?)
        }
        Json::Array(array) => {
            let items = array.elements.into_iter().map(|item| convert(item, lines, depth + 1));
            Placed::array(items.collect::<Result<Vec<_>, _>>()?)
        }
        Json::Object(object) => {
            let entries = object.properties.into_iter().map(|property| {
                let key_position = lines.position(property.range.start);
                let value = convert(property.value, lines, depth + 1)?.at(key_position);
                let value = value.within(property.range.start..property.range.end);
                Ok((property.name.into_string(), value))
            });
            Placed::object(entries.collect::<Result<_, Error>>()?)
        }
    };
    Ok(placed.at(position).written(range))
}
