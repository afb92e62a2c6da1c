//! The closed sets of words that the contracts use.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }

            pub fn named(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|it| it.as_str() == word)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(self.as_str())
            }
        }
    };
}

words! {
    /// An agent that awf has an adapter for.
    AgentId {
        Generic = "generic",
        ClaudeCode = "claude-code",
        Codex = "codex",
        Cursor = "cursor",
        GeminiCli = "gemini-cli",
        Opencode = "opencode",
    }
}

words! {
    /// How complete an adapter is.
    AdapterStatus {
        Supported = "supported",
        Partial = "partial",
        Experimental = "experimental",
        Planned = "planned",
        Unsupported = "unsupported",
    }
}

words! {
    /// The kind of work that a recipe does.
    Category {
        Api = "api",
        Architecture = "architecture",
        CodeReview = "code-review",
        Database = "database",
        Debugging = "debugging",
        Documentation = "documentation",
        Maintenance = "maintenance",
        Migration = "migration",
        Operations = "operations",
        Performance = "performance",
        Refactoring = "refactoring",
        Release = "release",
        Security = "security",
        Testing = "testing",
    }
}

words! {
    /// Whether a person attends the run.
    ExecutionMode {
        Supervised = "supervised",
        Autonomous = "autonomous",
    }
}

words! {
    /// How much experience a recipe asks for.
    Difficulty {
        Beginner = "beginner",
        Intermediate = "intermediate",
        Advanced = "advanced",
    }
}

words! {
    /// How much harm a bad run can do.
    RiskLevel {
        Low = "low",
        Medium = "medium",
        High = "high",
        Critical = "critical",
    }
}

words! {
    /// Whether a bundle keeps its meaning in an agent's format.
    Compatibility {
        Compatible = "compatible",
        Limited = "limited",
        Incompatible = "incompatible",
        Unknown = "unknown",
    }
}

words! {
    /// Whether an agent is known to have the capabilities that a recipe needs.
    CapabilityStatus {
        Confirmed = "confirmed",
        Partial = "partial",
        Unknown = "unknown",
        Missing = "missing",
        NotApplicable = "not-applicable",
    }
}

words! {
    /// What the evidence for a verification stage shows.
    StageStatus {
        Passing = "passing",
        Failing = "failing",
        Untested = "untested",
        NotApplicable = "not-applicable",
    }
}

words! {
    /// What an installed file is for.
    Role {
        Entrypoint = "entrypoint",
        Checklist = "checklist",
        ExampleInput = "example-input",
        ExampleOutput = "example-output",
        Metadata = "metadata",
        OutputSchema = "output-schema",
        Policy = "policy",
    }
}

words! {
    /// Who starts a workflow.
    InvocationMode {
        Manual = "manual",
        Implicit = "implicit",
    }
}

words! {
    /// Whether the agent is kept from starting a workflow by itself.
    InvocationControl {
        Enforced = "enforced",
        NotSupported = "not-supported",
        Unknown = "unknown",
    }
}

words! {
    /// A command that changes an installation.
    Operation {
        Install = "install",
        Update = "update",
        Remove = "remove",
    }
}

words! {
    /// Which records a report keeps.
    Filter {
        All = "all",
        FailuresOnly = "failures-only",
    }
}

words! {
    /// How an installation compares with its manifest.
    Health {
        Healthy = "healthy",
        Drifted = "drifted",
        Invalid = "invalid",
    }
}

words! {
    /// The result of a diagnostic check. A warning leaves the report healthy.
    CheckStatus {
        Pass = "pass",
        Warn = "warn",
        Fail = "fail",
    }
}
