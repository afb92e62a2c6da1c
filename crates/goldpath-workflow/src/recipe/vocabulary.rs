//! The closed sets of words that recipe.yml uses.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! vocabulary {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const WORDS: &[&str] = &[$($word),+];

            pub fn as_str(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.as_str())
            }
        }
    )+};
}

vocabulary! {
    /// The kind of work that a recipe does.
    Category {
        Api = "api", Architecture = "architecture", CodeReview = "code-review",
        Database = "database", Debugging = "debugging", Documentation = "documentation",
        Maintenance = "maintenance", Migration = "migration", Operations = "operations",
        Performance = "performance", Refactoring = "refactoring", Release = "release",
        Security = "security", Testing = "testing",
    }
    /// Whether a person attends the run.
    ExecutionMode { Supervised = "supervised", Autonomous = "autonomous" }
    /// The experience that judging the result takes.
    Difficulty { Beginner = "beginner", Intermediate = "intermediate", Advanced = "advanced" }
    /// The harm that a bad run can do.
    RiskLevel { Low = "low", Medium = "medium", High = "high", Critical = "critical" }
    /// Something that the agent must be able to do.
    Capability {
        RepositoryRead = "repository-read", RepositoryWrite = "repository-write", Shell = "shell",
        Git = "git", Github = "github", Network = "network", Browser = "browser",
        TestExecution = "test-execution", Database = "database",
        ProductionAccess = "production-access", PersistentExecution = "persistent-execution",
        SubagentOrchestration = "subagent-orchestration",
        DistributedCoordination = "distributed-coordination",
    }
    /// How well an agent's file format carries the bundle.
    BundleCompatibility {
        Compatible = "compatible", Limited = "limited", Incompatible = "incompatible",
        Unknown = "unknown",
    }
    /// What is known about an agent having the capabilities that the recipe needs.
    CapabilityStatus {
        Confirmed = "confirmed", Partial = "partial", Unknown = "unknown", Missing = "missing",
        NotApplicable = "not-applicable",
    }
    /// Structure is worked out from the files, never claimed.
    StructuralStatus { Derived = "derived" }
    /// A recipe holds no evidence, so it cannot claim that a stage passed.
    StageStatus { Untested = "untested", NotApplicable = "not-applicable" }
    /// What an unattended run does when a step fails.
    FailurePolicy { FailClosed = "fail-closed", DeferAndContinue = "defer-and-continue" }
    /// When an unattended run is authorised.
    Authorization { Upfront = "upfront" }
    /// Something that an unattended run must have.
    Required { Required = "required" }
    /// Something that an unattended run must do without.
    NotRequired { NotRequired = "not-required" }
}
