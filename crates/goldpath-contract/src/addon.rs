//! DeepWorkPlan's addon descriptor, version 1: how an addon pins a product and detects it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::native::{IssueCode, ProbeIssue, ProbeResult};
use crate::strict::{self, Fault, Faults, whole_number};

/// The value of a descriptor's `schema`. It is a name, and is never fetched.
pub const SCHEMA: &str = "https://deepworkplan.com/schema/addon-descriptor/v1.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Descriptor {
    #[schemars(extend("const" = SCHEMA))]
    pub schema: String,
    /// Also the name of the addon's folder.
    #[schemars(pattern("^[a-z][a-z0-9-]{0,63}$"))]
    pub key: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Product")]
    pub product: Option<Product>,
    pub detect: Detect,
    #[schemars(extend("uniqueItems" = true, "items" = {"enum": ABILITIES}))]
    pub provides_abilities: Vec<String>,
    #[schemars(extend("uniqueItems" = true, "items" = {"enum": GRANTS}))]
    pub requires_grants: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String", extend("enum" = ["headless", "interactive"]))]
    pub transport: Option<String>,
}

const ABILITIES: &[&str] = &[
    "stop_agent",
    "meter_spend",
    "meter_tokens",
    "meter_wall_clock",
    "cancel_children",
    "model_routing",
    "subagents",
    "telemetry",
];
const GRANTS: &[&str] = &[
    "gate_command_exec",
    "fs_write_plan_scope",
    "fs_write_repo_scope",
    "git_operations",
    "network_access",
    "host_adapter_metering",
    "agent_delegation",
    "context_export",
    "model_routing",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Product {
    #[schemars(pattern("^[A-Za-z0-9-]+/[A-Za-z0-9._-]+$"))]
    pub repo: String,
    #[schemars(pattern(r"^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$"))]
    pub tag: String,
    /// Without it, presence is enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u64", range(min = 1))]
    pub interface: Option<u64>,
}

/// Has either `command` or `paths`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Detect {
    /// Words that run without a shell. Exit 0 means present.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String", length(max = 200), pattern("^[A-Za-z0-9][A-Za-z0-9._/ -]*$"))]
    pub command: Option<String>,
    /// Files in the repository or under `~/`, of which one must exist.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(min = 1), inner(pattern("^(~/)?[A-Za-z0-9._][A-Za-z0-9._/-]*$")), extend("uniqueItems" = true))]
    pub paths: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(
        with = "String",
        pattern("^(regex:.+|(json:|file-json:~/[A-Za-z0-9._/-]+#)[A-Za-z_][A-Za-z0-9_]*)$")
    )]
    pub interface_from: Option<String>,
}

/// Where the interface major is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InterfaceSource<'d> {
    /// A top-level field of stdout.
    Json { field: &'d str },
    /// The first group of the first match in stdout.
    Regex { pattern: &'d str },
    /// A top-level field of a file whose path starts with `~/`.
    File { path: &'d str, field: &'d str },
}

impl Detect {
    pub fn interface_source(&self) -> Option<InterfaceSource<'_>> {
        match self.interface_from.as_ref()?.split_once(':')? {
            ("json", field) => Some(InterfaceSource::Json { field }),
            ("regex", pattern) => Some(InterfaceSource::Regex { pattern }),
            (_, place) => {
                place.split_once('#').map(|(path, field)| InterfaceSource::File { path, field })
            }
        }
    }
}

impl Descriptor {
    /// ```
    /// use goldpath_contract::addon::{Descriptor, SCHEMA};
    ///
    /// let faults = Descriptor::parse(&serde_json::json!({
    ///     "schema": SCHEMA, "key": "tool", "detect": {"paths": ["../tool"]},
    ///     "provides_abilities": [], "requires_grants": [],
    /// }));
    /// assert_eq!(faults.unwrap_err()[0].pointer, "/detect/paths/0");
    /// ```
    pub fn parse(value: &Value) -> Result<Self, Vec<Fault>> {
        let descriptor: Self = strict::read(&strict::compile(&strict::schema::<Self>()), value)?;
        let Self { detect, provides_abilities, requires_grants, transport, .. } = &descriptor;
        let mut faults = Faults::default();
        faults.demand(
            detect.command.is_some() == detect.paths.is_empty(),
            "/detect",
            "needs exactly one of `command` and `paths`",
        );
        for (index, path) in detect.paths.iter().enumerate() {
            faults.demand(
                path.split('/').all(|part| part != ".."),
                &format!("/detect/paths/{index}"),
                "has a `..` segment",
            );
        }
        let delegates = provides_abilities.iter().any(|it| it == "subagents")
            && requires_grants.iter().any(|it| it == "agent_delegation");
        faults.demand(
            transport.is_none() || delegates,
            "/transport",
            "needs the ability `subagents` and the grant `agent_delegation`",
        );
        faults.or(descriptor)
    }

    /// Judges a product that is present, given what was found at its [`InterfaceSource`].
    ///
    /// DeepWorkPlan takes `"1"` and `1.5` for 1. So does this, with a warning.
    pub fn judge(&self, found: Result<Value, ProbeIssue>) -> ProbeResult {
        let wanted = self.product.as_ref().and_then(|product| product.interface);
        let interface = found.as_ref().ok().and_then(coerce);
        let mut issues = Vec::new();
        match (wanted, found, interface) {
            (None, ..) => {}
            (_, Err(issue), _) => issues.push(issue),
            (_, _, None) => issues.push(ProbeIssue::error(
                IssueCode::InterfaceMalformed,
                "the interface is not a number",
            )),
            (Some(wanted), Ok(found), Some(major)) => {
                if whole_number(&found).is_none() {
                    let message = format!(
                        "DeepWorkPlan takes {found} for {major}, but a strict reader refuses it"
                    );
                    issues.push(ProbeIssue::warning(IssueCode::InterfaceMalformed, message));
                }
                issues.extend(crate::probe::mismatch(major, wanted));
            }
        }
        ProbeResult { interface, issues, ..ProbeResult::default() }.judged()
    }
}

fn coerce(value: &Value) -> Option<u64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => whole_number(&value.as_f64()?.trunc().into()),
    }
}
