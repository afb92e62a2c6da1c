//! What awf's two YAML files have in common: a `schema_version`, and rules beyond their shape.

use goldpath_document::Format;
use goldpath_transaction::stored::{self, Fault};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A broken rule, with the JSON pointer of the value that breaks it.
pub(super) type Violation = (String, String);

pub(super) fn require(holds: bool, pointer: &str, rule: &str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err((pointer.into(), rule.into())) }
}

pub(super) fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    supported: u64,
    check: impl FnOnce(&T) -> Result<(), Violation>,
) -> Result<T, Fault> {
    let document = stored::parse(bytes, Format::Yaml, "schema_version", supported)?;
    let violated = |(pointer, message): Violation| {
        let position = document.position(&pointer);
        Fault::Malformed(goldpath_document::Error { position, message, suggestion: None })
    };
    let rule = format!("schema_version must be {supported}");
    let is_supported = document.value["schema_version"] == supported;
    require(is_supported, "/schema_version", &rule).map_err(violated)?;
    let value = document.decode().map_err(Fault::Malformed)?;
    check(&value).map_err(violated)?;
    Ok(value)
}

pub(super) fn to_yaml(value: &impl Serialize) -> String {
    serde_saphyr::to_string(value).expect("stored records hold only strings, numbers and lists")
}

/// One of awf's six agents, stored as its id.
pub(super) mod agent_id {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::agent::Agent;

    pub fn serialize<S: Serializer>(agent: &Agent, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(agent.id())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Agent, D::Error> {
        let id = String::deserialize(deserializer)?;
        Agent::AWF.iter().copied().find(|agent| agent.id() == id).ok_or_else(|| {
            let known: Vec<_> = Agent::AWF.iter().map(|agent| agent.id()).collect();
            D::Error::custom(format!("unknown agent `{id}`, expected {}", known.join(", ")))
        })
    }
}
