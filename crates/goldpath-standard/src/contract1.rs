//! What contract 1 of the provider protocol fixes: its signal names and the parts of a manifest.
//!
//! This is the only place where code knows a signal by name.

use crate::profile::{Guidance, Profile, ReferenceKind};

/// The signals that the protocol reports, in alphabetical order.
pub const SIGNALS: [&str; 21] = [
    "apiVersioning",
    "applicationLayer",
    "architectureTests",
    "authorizationPolicies",
    "defaultDeny",
    "domainLayer",
    "endpointLayer",
    "forbiddenNestAbsent",
    "forbiddenNextAbsent",
    "healthChecks",
    "infrastructureLayer",
    "integrationTests",
    "jwtBearer",
    "migrations",
    "modularDotnet",
    "openApi",
    "postgresEfCore",
    "problemDetails",
    "reactWeb",
    "structuredLogging",
    "unitTests",
];

/// A manifest cannot name its stack signals, so all have these.
pub(crate) const STACK_SIGNALS: [&str; 3] = ["modularDotnet", "reactWeb", "postgresEfCore"];

/// Whether the profile has every part that a contract-1 manifest must have.
pub fn can_express(profile: &Profile) -> bool {
    missing_part(&profile.guidance).is_none()
}

pub(crate) fn missing_part(guidance: &Guidance) -> Option<&'static str> {
    let lists = ReferenceKind::ALL.map(|kind| (kind.key(), guidance.paths(kind).next().is_none()));
    let parts =
        [("stack", guidance.stack.is_empty()), ("principles", guidance.principles.is_empty())];
    parts.into_iter().chain(lists).find_map(|(key, is_empty)| is_empty.then_some(key))
}
