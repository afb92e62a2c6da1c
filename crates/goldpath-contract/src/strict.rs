//! Closed schemas made from wire types, and reading through them.

use std::fmt;

use jsonschema::Validator;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The largest integer that every JSON reader keeps exact.
pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// One way in which a value breaks its contract.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fault {
    /// A JSON pointer; empty for the whole value.
    pub pointer: String,
    pub message: String,
}

impl Fault {
    pub fn new(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), message: message.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.pointer.is_empty() { "" } else { ": " };
        write!(formatter, "{}{separator}{}", self.pointer, self.message)
    }
}

/// Collects the breaches of rules that a schema cannot state.
#[derive(Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn demand(&mut self, holds: bool, pointer: &str, message: &str) {
        if !holds {
            self.0.push(Fault::new(pointer, message));
        }
    }

    pub fn or<T>(self, value: T) -> Result<T, Vec<Fault>> {
        if self.0.is_empty() { Ok(value) } else { Err(self.0) }
    }
}

/// What `T` writes and no more: no other key, and no empty text unless a field allows it.
pub fn schema<T: JsonSchema>() -> Schema {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut schema = generator.into_root_schema_for::<T>();
    RecursiveTransform(close).transform(&mut schema);
    schema
}

fn close(schema: &mut Schema) {
    share_fields_with_variants(schema);
    let Some(keywords) = schema.as_object_mut() else { return };
    let is = |name: &str| match keywords.get("type") {
        Some(Value::Array(types)) => types.iter().any(|it| it == name),
        other => other.is_some_and(|it| it == name),
    };
    let is_free = !["const", "enum", "pattern"].iter().any(|key| keywords.contains_key(*key));
    let (is_text, is_integer) = (is("string"), is("integer"));
    if keywords.contains_key("properties") {
        keywords.insert("additionalProperties".into(), false.into());
    } else if is_text && is_free {
        keywords.entry("minLength").or_insert(1.into());
    } else if is_integer {
        // The width of the Rust type is no part of a contract.
        keywords.shift_remove("format");
        if is_free {
            keywords.entry("maximum").or_insert(MAX_SAFE_INTEGER.into());
        }
    }
}

/// The variants of a flattened enum can be closed only once they list the fields around them.
fn share_fields_with_variants(schema: &mut Schema) {
    if schema.get("oneOf").is_none() || schema.get("properties").is_none() {
        return;
    }
    let (properties, required) = (schema.remove("properties"), schema.remove("required"));
    for variant in schema.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten() {
        if let (Value::Object(own), Some(Value::Object(shared))) =
            (&mut variant["properties"], &properties)
        {
            own.extend(shared.clone());
        }
        if let (Value::Array(own), Some(Value::Array(shared))) =
            (&mut variant["required"], &required)
        {
            own.extend(shared.clone());
        }
    }
}

/// Sets keywords at `pointer`: the demands on a type that the native front fills more freely.
pub fn narrow(schema: &mut Schema, pointer: &str, keywords: Value) {
    match (schema.pointer_mut(pointer), keywords) {
        (Some(Value::Object(field)), Value::Object(keywords)) => field.extend(keywords),
        _ => unreachable!("the wire type has no {pointer}"),
    }
}

pub fn compile(schema: &Schema) -> Validator {
    let options = jsonschema::options().should_validate_formats(true);
    options.build(schema.as_value()).expect("a generated schema is valid")
}

pub fn read<T: DeserializeOwned>(validator: &Validator, value: &Value) -> Result<T, Vec<Fault>> {
    // Masked, because a misplaced document would otherwise be quoted whole.
    let faults = validator
        .iter_errors(value)
        .map(|error| Fault::new(error.instance_path().as_str(), error.masked().to_string()));
    let mut value = Faults(faults.collect()).or(value)?.clone();
    drop_empty_fractions(&mut value);
    serde_json::from_value(value).map_err(|error| vec![Fault::new("", error.to_string())])
}

/// In JSON, `1.0` is the integer 1.
pub fn whole_number(value: &Value) -> Option<u64> {
    let is_whole =
        |number: &f64| number.fract() == 0.0 && (0.0..=MAX_SAFE_INTEGER as f64).contains(number);
    value.as_f64().filter(is_whole).map(|number| number as u64)
}

fn drop_empty_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_empty_fractions),
        _ => {
            if let Some(number) = whole_number(value) {
                *value = number.into();
            }
        }
    }
}
