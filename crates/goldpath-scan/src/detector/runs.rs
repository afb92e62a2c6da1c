//! What `runs` asks for, as it is written and in words.

use std::fmt;

use goldpath_document::List;
use goldpath_facts::pipeline::{Counts, Demand};
use goldpath_facts::tool::{Pattern, Purpose};
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A purpose such as `test`, a tool with any arguments such as `cargo clippy`, or the full form.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Runs {
    Short(String),
    Full(WantedCommand),
}

/// A command that has all that is given here. Of a list, one is enough.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct WantedCommand {
    /// What it does, by the tool table.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub purpose: List<Purpose>,
    /// A tool by any of its names, or a program that the table lacks.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub tool: List<String>,
    /// The tool works on this ecosystem's code, or on any.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub ecosystem: List<String>,
    /// Arguments that it has.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub with: List<Pattern>,
    /// Arguments that it has none of.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub without: List<Pattern>,
    pub counts: Counts,
}

// Not derived, since an untagged enum would hide the cause of a fault in the full form.
impl<'de> Deserialize<'de> for Runs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ShortOrFull;

        impl<'de> Visitor<'de> for ShortOrFull {
            type Value = Runs;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a purpose, a command, or keys such as `purpose` and `tool`")
            }

            fn visit_str<E>(self, text: &str) -> Result<Runs, E> {
                Ok(Runs::Short(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Runs, A::Error> {
                WantedCommand::deserialize(MapAccessDeserializer::new(map)).map(Runs::Full)
            }
        }

        deserializer.deserialize_any(ShortOrFull)
    }
}

impl Runs {
    pub(super) fn demand(&self) -> Demand {
        match self {
            Self::Short(text) => {
                let (name, arguments) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
                let purpose = Purpose::named(name);
                Demand {
                    purposes: Vec::from_iter(purpose),
                    tools: Vec::from_iter(
                        (purpose.is_none() && !name.is_empty()).then(|| name.into()),
                    ),
                    with: Vec::from_iter(
                        (!arguments.is_empty()).then(|| Pattern(arguments.into())),
                    ),
                    ..Demand::default()
                }
            }
            Self::Full(wanted) => Demand {
                purposes: wanted.purpose.to_vec(),
                tools: wanted.tool.to_vec(),
                ecosystems: wanted.ecosystem.to_vec(),
                with: wanted.with.to_vec(),
                without: wanted.without.to_vec(),
                counts: wanted.counts,
            },
        }
    }
}

/// "a command in CI that runs tests, on a push, …"
pub(super) fn phrase(demand: &Demand) -> String {
    let either = |lead: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{lead}{}", items.join(" or ")))
    };
    let patterns = |all: &[Pattern]| all.iter().map(Pattern::phrase).collect();
    let parts = [
        either("", demand.tools.clone()).or(Some("a command".into())),
        Some("in CI".into()),
        either("that ", demand.purposes.iter().map(|it| it.phrase().into()).collect()),
        either("for ", demand.ecosystems.clone()),
        either("with ", patterns(&demand.with)),
        either("without ", patterns(&demand.without)),
    ];
    let circumstances = match demand.counts {
        Counts::Gating => ", on a push, a pull request or a merge queue, and able to fail it",
        Counts::Regularly => ", on a push, a pull request, a merge queue or a schedule",
        Counts::Ever => "",
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ") + circumstances
}
