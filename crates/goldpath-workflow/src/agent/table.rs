//! Everything that differs between agents.

use super::Agent;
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

pub(super) fn adapter(agent: Agent) -> &'static Adapter {
    match agent {
        Agent::Generic => &Adapter {
            id: "generic",
            title: "Any agent",
            program: None,
            markers: &[".agentic-workflows/workflows"],
            folder: ".agentic-workflows/workflows",
            layout: Layout::Plain,
            sigil: None,
            start: Start::ByHand,
            hazards: &[],
        },
        Agent::ClaudeCode => &Adapter {
            id: "claude-code",
            title: "Claude Code",
            program: Some("claude"),
            markers: &[".claude", "CLAUDE.md"],
            folder: ".claude/skills",
            layout: Layout::Skill,
            sigil: Some('/'),
            start: Start::FrontMatterSwitch,
            hazards: &[
                Hazard::InlineShell,
                Hazard::ShellFence,
                Hazard::Arguments,
                Hazard::UnescapedPositional,
                Hazard::ClaudeVariable,
                Hazard::Mention,
            ],
        },
        Agent::Codex => &Adapter {
            id: "codex",
            title: "Codex",
            program: Some("codex"),
            markers: &[".codex", ".agents"],
            folder: ".agents/skills",
            layout: Layout::Skill,
            sigil: Some('$'),
            start: Start::PolicyFile,
            hazards: &[],
        },
        Agent::Cursor => &Adapter {
            id: "cursor",
            title: "Cursor",
            program: Some("cursor-agent"),
            markers: &[".cursor", ".cursorrules"],
            folder: ".cursor/skills",
            layout: Layout::Skill,
            sigil: Some('/'),
            start: Start::FrontMatterSwitch,
            hazards: &[],
        },
        Agent::GeminiCli => &Adapter {
            id: "gemini-cli",
            title: "Gemini CLI",
            program: Some("gemini"),
            markers: &[".gemini", "GEMINI.md"],
            folder: ".gemini/commands",
            layout: Layout::TomlCommand,
            sigil: Some('/'),
            start: Start::ByHand,
            hazards: &[Hazard::BracedShell, Hazard::BracedFile, Hazard::BracedArguments],
        },
        Agent::Opencode => &Adapter {
            id: "opencode",
            title: "OpenCode",
            program: Some("opencode"),
            markers: &[".opencode", "opencode.json", "opencode.jsonc"],
            folder: ".opencode/commands",
            layout: Layout::MarkdownCommand,
            sigil: Some('/'),
            start: Start::ByHand,
            hazards: &[Hazard::InlineShell, Hazard::Arguments, Hazard::Positional, Hazard::Mention],
        },
        Agent::Copilot => &Adapter {
            id: "copilot",
            title: "GitHub Copilot",
            program: Some("copilot"),
            markers: &[
                ".github/copilot-instructions.md",
                ".github/skills",
                ".github/prompts",
                ".github/instructions",
                ".github/agents",
            ],
            folder: ".github/skills",
            layout: Layout::Skill,
            sigil: Some('/'),
            start: Start::FrontMatterSwitch,
            hazards: &[],
        },
        Agent::Windsurf => &Adapter {
            id: "windsurf",
            title: "Windsurf",
            program: None,
            markers: &[".windsurf", ".windsurfrules"],
            folder: ".windsurf/skills",
            layout: Layout::Skill,
            sigil: Some('@'),
            start: Start::Unguarded,
            hazards: &[],
        },
    }
}
