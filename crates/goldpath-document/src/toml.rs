use toml::de::{DeTable, DeValue};

use crate::node::Placed;
use crate::{Error, Lines, MAX_DEPTH, Position};

pub(crate) fn parse(text: &str) -> Result<Placed, Error> {
    let lines = Lines::of(text);
    let table = DeTable::parse(text).map_err(|error| {
        Error::at(lines.position(error.span().map_or(0, |span| span.start)), error.message())
    })?;
    convert(&DeValue::Table(table.into_inner()), Position::START, &lines, 0)
}

// The TOML parser bounds dotted keys and inline tables, but not the two multiplied.
fn convert(
    value: &DeValue<'_>,
    position: Position,
    lines: &Lines<'_>,
    depth: usize,
) -> Result<Placed, Error> {
    if depth > MAX_DEPTH {
        return Err(Error::too_deep(position));
    }
    let inner = |value, offset| convert(value, lines.position(offset), lines, depth + 1);
    let placed = match value {
        DeValue::String(string) => Placed::scalar(string.as_ref()),
        DeValue::Integer(number) => {
            Placed::scalar(i64::from_str_radix(number.as_str(), number.radix()).ok())
        }
        DeValue::Float(number) => Placed::scalar(number.as_str().parse::<f64>().ok()),
        DeValue::Boolean(flag) => Placed::scalar(*flag),
        DeValue::Datetime(moment) => Placed::scalar(moment.to_string()),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| inner(item.get_ref(), item.span().start));
            Placed::array(items.collect::<Result<Vec<_>, _>>()?)
        }
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                Ok((key.get_ref().to_string(), inner(value.get_ref(), key.span().start)?))
            });
            Placed::object(entries.collect::<Result<_, Error>>()?)
        }
    };
    Ok(placed.at(position))
}
