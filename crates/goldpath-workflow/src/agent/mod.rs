//! The coding agents, and the files that each of them needs for a workflow.

pub(crate) mod hazard;
mod render;
mod table;

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use hazard::Refusal;
pub use render::{FileRole, RenderedFile, Rendering, render};
pub(crate) use render::{files_for, yaml_name};
use table::{Adapter, Layout};

/// Changes when the same recipe renders to other files.
pub const ADAPTER_VERSION: &str = "1.0.0";

/// A coding agent that workflows can be installed for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Agent {
    Generic,
    ClaudeCode,
    Codex,
    Cursor,
    GeminiCli,
    Opencode,
    Copilot,
    Windsurf,
}

/// How a user starts an installed workflow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    pub command: Option<String>,
    /// Whether an installed setting stops the agent from starting the workflow by itself.
    pub is_enforced: bool,
    pub warning: Option<String>,
}

impl Agent {
    pub const ALL: [Self; 8] = [
        Self::Generic,
        Self::ClaudeCode,
        Self::Codex,
        Self::Cursor,
        Self::GeminiCli,
        Self::Opencode,
        Self::Copilot,
        Self::Windsurf,
    ];
    /// The agents that awf knows.
    pub const AWF: [Self; 6] = [
        Self::Generic,
        Self::ClaudeCode,
        Self::Codex,
        Self::Cursor,
        Self::GeminiCli,
        Self::Opencode,
    ];

    fn adapter(self) -> &'static Adapter {
        table::adapter(self)
    }

    pub fn id(self) -> &'static str {
        self.adapter().id
    }

    pub fn title(self) -> &'static str {
        self.adapter().title
    }

    /// The agent's executable.
    pub fn program(self) -> Option<&'static str> {
        self.adapter().program
    }

    /// Paths whose existence shows that a project uses the agent.
    pub fn markers(self) -> &'static [&'static str] {
        self.adapter().markers
    }

    /// The folder that holds all of the agent's workflows.
    pub fn folder(self) -> &'static str {
        self.adapter().folder
    }

    /// Whether workflows are `<id>/SKILL.md`, so that one rendering can serve several agents.
    pub fn uses_skills(self) -> bool {
        self.adapter().layout == Layout::Skill
    }

    pub fn entrypoint(self, id: &str) -> String {
        format!("{}/{id}{}", self.folder(), self.adapter().layout.entrypoint_suffix())
    }

    /// The folder of a workflow's supporting files.
    pub fn asset_folder(self, id: &str) -> String {
        let suffix = if self.adapter().layout.is_command() { ".assets" } else { "" };
        format!("{}/{id}{suffix}", self.folder())
    }

    /// The folder of a plain skill. Agents whose recipes are commands read skills from beside them.
    pub fn skill_folder(self, id: &str) -> String {
        format!("{}/{id}", self.folder().replace("/commands", "/skills"))
    }

    /// Whether `path` is that workflow's entrypoint or lies below its asset folder.
    pub fn owns(self, id: &str, path: &str) -> bool {
        let descends = |step: &str| !matches!(step, "" | "." | "..") && !step.contains('\\');
        let below = path.strip_prefix(&(self.asset_folder(id) + "/"));
        crate::recipe::is_valid_id(id)
            && (path == self.entrypoint(id)
                || below.is_some_and(|rest| rest.split('/').all(descends)))
    }

    pub fn invocation(self, id: &str) -> Invocation {
        let adapter = self.adapter();
        let start = adapter.start;
        Invocation {
            command: adapter.sigil.map(|sigil| format!("{sigil}{id}")),
            is_enforced: start.is_enforced(),
            warning: Some(format!(
                "{} Its approval gates are instructions to the agent; nothing enforces them.",
                start.advice()
            )),
        }
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.id())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no agent is called `{name}`; choose one of {}", Agent::ALL.map(Agent::id).join(", "))]
pub struct UnknownAgent {
    pub name: String,
}

impl FromStr for Agent {
    type Err = UnknownAgent;

    fn from_str(name: &str) -> Result<Self, UnknownAgent> {
        let found = Self::ALL.into_iter().find(|agent| agent.id() == name);
        found.ok_or_else(|| UnknownAgent { name: name.to_owned() })
    }
}
