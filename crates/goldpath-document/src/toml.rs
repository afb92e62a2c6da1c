use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, MAX_DEPTH};
use crate::lines::Lines;
use crate::place::{Place, Placed};

pub(crate) fn parse(text: &str) -> Result<Placed, Error> {
    let lines = Lines::of(text);
    let table = DeTable::parse(text).map_err(|error| {
        Error::at(lines.position(error.span().map_or(0, |span| span.start)), error.message())
    })?;
    convert(&Spanned::new(0..0, DeValue::Table(table.into_inner())), 0, &lines, 0)
}

// The TOML parser bounds dotted keys and inline tables, but not the two multiplied.
fn convert(
    value: &Spanned<DeValue<'_>>,
    start: usize,
    lines: &Lines<'_>,
    depth: usize,
) -> Result<Placed, Error> {
    let position = lines.position(start);
    if depth > MAX_DEPTH {
        return Err(Error::too_deep(position));
    }
    let inner = |value, offset| convert(value, offset, lines, depth + 1);
    let placed = match value.get_ref() {
        DeValue::String(string) => Placed::scalar(string.as_ref()),
        DeValue::Integer(number) => {
            Placed::scalar(i64::from_str_radix(number.as_str(), number.radix()).ok())
        }
        DeValue::Float(number) => Placed::scalar(number.as_str().parse::<f64>().ok()),
        DeValue::Boolean(flag) => Placed::scalar(*flag),
        DeValue::Datetime(moment) => Placed::scalar(moment.to_string()),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| inner(item, item.span().start));
            Placed::array(items.collect::<Result<Vec<_>, _>>()?)
        }
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                Ok((key.get_ref().to_string(), inner(value, key.span().start)?))
            });
            Placed::object(entries.collect::<Result<_, Error>>()?)
        }
    };
    // The parser gives a table only its header or its dotted key, so its entries complete it.
    let parts = placed.place.children.iter().map(Place::range).chain([value.span()]);
    let on_this_line = |offset: usize| offset + position.column as usize > start;
    let Range { start: first, end } = parts.fold(start..start, |whole, part| {
        let first =
            if on_this_line(part.start) { whole.start.min(part.start) } else { whole.start };
        first..whole.end.max(part.end)
    });
    let value_start = if value.span().start > start { value.span().start } else { first };
    Ok(placed.at(position).written(value_start..end).within(first..end))
}
