//! The provider front's command tree.

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

/// `goldpath provider …` reaches this front, and so does a link with the protocol's name.
pub const WORD: &str = "provider";
pub const LINK: &str = goldpath_contract::provider::PROVIDER;

/// Speak provider protocol 1.0.0, as a drop-in for mestre-yoda
#[derive(Parser)]
#[command(name = WORD, disable_help_subcommand = true, after_help = "check PROFILE --root . --json")]
pub struct Cli {
    /// Answer with a JSON envelope
    #[arg(long, global = true, overrides_with = "json")]
    json: bool,
    /// The project to look at [default: the working directory]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// Add a catalog to the built-in one [env: GOLDPATH_CATALOG]
    #[arg(long, global = true, value_name = "DIR")]
    pub catalog: Option<PathBuf>,
    /// Print the version
    #[arg(short, long)]
    pub version: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// Each `after_help` is the arguments of an example; `definition` completes it.
#[derive(Subcommand)]
pub enum Command {
    /// Announce the protocol version and the capabilities
    #[command(after_help = "handshake --json")]
    Handshake,
    /// Print the provider's version
    #[command(after_help = "version --json")]
    Version,
    /// List the profiles with their versions and digests
    #[command(after_help = "profiles --json")]
    Profiles,
    /// Print a profile's manifest
    #[command(after_help = "describe PROFILE --json")]
    Describe {
        /// The profile's id
        profile: String,
    },
    /// Report the project's inventory and signals
    #[command(after_help = "inspect --root . --json")]
    Inspect,
    /// Rank the profiles by how well they fit the project
    #[command(after_help = "recommend --root . --json")]
    Recommend,
    /// Check the project against a profile; exits 0 whether or not it complies
    #[command(after_help = "check PROFILE --root . --json")]
    Check {
        /// The profile's id
        profile: String,
    },
    /// List the tasks that would make the project comply
    #[command(after_help = "plan PROFILE --root . --json")]
    Plan {
        /// The profile's id
        profile: String,
    },
    /// Check the catalog's integrity
    #[command(after_help = "validate --catalog ./standards --json")]
    Validate,
    /// Print this help
    #[command(after_help = "help")]
    Help,
}

/// The command tree, with usage lines and examples that start with `name`.
pub fn definition(name: &str) -> clap::Command {
    let with_example = |command: clap::Command| {
        let arguments = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        command.after_help(format!("Example:\n  {name} {arguments}"))
    };
    with_example(Cli::command()).bin_name(name).mut_subcommands(with_example)
}
