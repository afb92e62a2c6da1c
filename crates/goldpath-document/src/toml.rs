use toml::de::{DeTable, DeValue};

use crate::node::Placed;
use crate::{Error, Lines};

pub(crate) fn parse(text: &str) -> Result<Placed, Error> {
    let lines = Lines::of(text);
    let table = DeTable::parse(text).map_err(|error| {
        Error::at(lines.position(error.span().map_or(0, |span| span.start)), error.message())
    })?;
    Ok(convert(&DeValue::Table(table.into_inner()), &lines))
}

// The TOML parser bounds nesting itself.
fn convert(value: &DeValue<'_>, lines: &Lines<'_>) -> Placed {
    match value {
        DeValue::String(string) => Placed::scalar(string.as_ref()),
        DeValue::Integer(number) => {
            Placed::scalar(i64::from_str_radix(number.as_str(), number.radix()).ok())
        }
        DeValue::Float(number) => Placed::scalar(number.as_str().parse::<f64>().ok()),
        DeValue::Boolean(flag) => Placed::scalar(*flag),
        DeValue::Datetime(moment) => Placed::scalar(moment.to_string()),
        DeValue::Array(items) => Placed::array(
            items.iter().map(|i| convert(i.get_ref(), lines).at(lines.position(i.span().start))),
        ),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                let value = convert(value.get_ref(), lines).at(lines.position(key.span().start));
                (key.get_ref().to_string(), value)
            });
            Placed::object(entries.collect())
        }
    }
}
