//! What an agent is called, and how it is recognised.

use std::fmt;
use std::str::FromStr;

use super::Agent;

impl Agent {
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
