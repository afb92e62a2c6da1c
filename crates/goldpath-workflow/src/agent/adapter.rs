//! The ways in which agents differ.

use super::hazard::Hazard;

pub(super) struct Adapter {
    pub id: &'static str,
    pub title: &'static str,
    pub program: Option<&'static str>,
    pub markers: &'static [&'static str],
    pub folder: &'static str,
    pub layout: Layout,
    /// What a user types before the id.
    pub sigil: Option<char>,
    pub start: Start,
    pub hazards: &'static [Hazard],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Plain,
    Skill,
    MarkdownCommand,
    TomlCommand,
}

impl Layout {
    /// What follows the id in the entrypoint's path.
    pub fn entrypoint_suffix(self) -> &'static str {
        match self {
            Self::Plain => "/workflow.md",
            Self::Skill => "/SKILL.md",
            Self::MarkdownCommand => ".md",
            Self::TomlCommand => ".toml",
        }
    }

    pub fn is_command(self) -> bool {
        matches!(self, Self::MarkdownCommand | Self::TomlCommand)
    }
}

/// What keeps the agent from starting a workflow unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    FrontMatterSwitch,
    PolicyFile,
    /// The format has no switch and is meant to be started by hand.
    ByHand,
    /// The format has no switch, and the agent picks skills by their description.
    Unguarded,
}

impl Start {
    pub fn is_enforced(self) -> bool {
        matches!(self, Self::FrontMatterSwitch | Self::PolicyFile)
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::FrontMatterSwitch | Self::PolicyFile => {
                "The workflow runs only when you call it."
            }
            Self::ByHand => "Start the workflow yourself.",
            Self::Unguarded => "The agent may start the workflow without being asked.",
        }
    }
}
