//! The JSON Schema of every result and file format, generated from its type.

use goldpath_standard::{Baseline, ProfileFile, SignalFile};
use schemars::{JsonSchema, Schema};

use crate::config::Config;

type Generate = fn() -> Schema;

pub const ALL: &[(&str, Generate)] = &[
    ("baseline", file::<Baseline>),
    ("config", file::<Config>),
    ("profile", file::<ProfileFile>),
    ("signals", file::<SignalFile>),
];

pub fn named(name: &str) -> Option<Schema> {
    ALL.iter().find(|(known, _)| *known == name).map(|(_, generate)| generate())
}

fn file<T: JsonSchema>() -> Schema {
    schemars::schema_for!(T)
}
