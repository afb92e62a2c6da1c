//! What a command is run for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "ToolPurpose")]
pub enum Purpose {
    /// Runs tests.
    Test,
    /// Looks for mistakes in code without running it.
    Lint,
    /// Runs a formatter, whether or not a difference fails it.
    Format,
    /// Fails when code is not formatted.
    CheckFormat,
    CheckTypes,
    /// Looks for security flaws in the repository's own code.
    Scan,
    /// Compares dependencies with security advisories.
    Audit,
    /// Installs the project's own dependencies.
    Install,
    /// Keeps to the lock file, or fails when that is stale.
    InstallLocked,
    /// Fails when the lock file is stale.
    CheckLock,
    /// Repairs a stale lock file in silence, in a job that then checks the code.
    RepairLock,
    /// Uploads a release to the ecosystem's public registry.
    Publish,
    /// Fails when an earlier command changed a tracked file.
    CheckChanges,
    /// Fails when the results that earlier tests wrote hold a failure.
    CheckResults,
    /// Moves all of the project's dependencies to newer versions.
    Update,
    /// Opens a pull request.
    Propose,
}

impl Purpose {
    pub const NAMES: [&str; 16] = [
        "test",
        "lint",
        "format",
        "check-format",
        "check-types",
        "scan",
        "audit",
        "install",
        "install-locked",
        "check-lock",
        "repair-lock",
        "publish",
        "check-changes",
        "check-results",
        "update",
        "propose",
    ];

    pub fn named(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }

    /// What a command with this purpose does, as in "a command that runs tests".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Test => "runs tests",
            Self::Lint => "lints code",
            Self::Format => "runs a formatter",
            Self::CheckFormat => "checks formatting",
            Self::CheckTypes => "checks types",
            Self::Scan => "scans code for security flaws",
            Self::Audit => "checks dependencies for known vulnerabilities",
            Self::Install => "installs the project's dependencies",
            Self::InstallLocked => "keeps to the lock file",
            Self::CheckLock => "fails on a stale lock file",
            Self::RepairLock => "repairs a stale lock file before the job's checks",
            Self::Publish => "publishes a release",
            Self::CheckChanges => "fails on changed files",
            Self::CheckResults => "fails on the results of tests",
            Self::Update => "updates the dependencies",
            Self::Propose => "opens a pull request",
        }
    }
}
