//! The agents, and everything that differs between them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::adapter::{Adapter, Layout, Start};
use super::hazard::Hazard;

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

    pub(super) fn adapter(self) -> &'static Adapter {
        match self {
            Self::Generic => &Adapter {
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
            Self::ClaudeCode => &Adapter {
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
            Self::Codex => &Adapter {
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
            Self::Cursor => &Adapter {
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
            Self::GeminiCli => &Adapter {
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
            Self::Opencode => &Adapter {
                id: "opencode",
                title: "OpenCode",
                program: Some("opencode"),
                markers: &[".opencode", "opencode.json", "opencode.jsonc"],
                folder: ".opencode/commands",
                layout: Layout::MarkdownCommand,
                sigil: Some('/'),
                start: Start::ByHand,
                hazards: &[
                    Hazard::InlineShell,
                    Hazard::Arguments,
                    Hazard::Positional,
                    Hazard::Mention,
                ],
            },
            Self::Copilot => &Adapter {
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
            Self::Windsurf => &Adapter {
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
}
