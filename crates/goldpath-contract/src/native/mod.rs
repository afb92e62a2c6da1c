//! The native machine interface: the envelope, its error codes and each command's `data`.
//!
//! A command that has a counterpart in [`crate::provider`] keeps the counterpart's fields and adds its own.

mod catalog;
mod envelope;
mod project;
mod setup;
mod workflow;

pub use catalog::{Description, Origin, ProfileEntry, StatedRule, Validation};
pub use envelope::{CAPABILITIES, Envelope, Error, ErrorCode, INTERFACE, Version};
pub use project::{
    Coverage, Evidence, Explanation, Grounds, Inspection, Package, Plan, Problem, Report, Rule,
    Selection, SignalDefinition, Status, Summary, Task,
};
pub use setup::{CheckStatus, Context, Diagnosis, HealthCheck, RootSource};
pub use workflow::*;

pub use crate::provider::{Candidate, ProfileRef, Recommendation, Severity};
