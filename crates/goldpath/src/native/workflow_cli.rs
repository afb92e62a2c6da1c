//! The `workflow` commands' arguments.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use goldpath_workflow::agent::Agent;

#[derive(Subcommand)]
pub enum WorkflowCommand {
    /// List the workflows that can be installed
    #[command(after_help = "Example:\n  goldpath workflow list --catalog ./standards")]
    List,
    /// Show what a workflow needs, does and asks approval for
    #[command(after_help = "Example:\n  goldpath workflow show review-pull-request --raw")]
    Show {
        /// A workflow's id
        id: String,
        /// Print the procedure that the agent follows
        #[arg(long)]
        raw: bool,
    },
    /// Install workflows for one or more agents, all in one transaction
    #[command(after_help = "Examples:
  goldpath workflow install review-pull-request
  goldpath workflow install generate-tests debug-failing-ci --agent claude-code --agent codex")]
    Install {
        /// Workflow ids
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// May be repeated [default: those in goldpath.toml, else those whose folders exist]
        #[arg(long = "agent", value_name = "AGENT", value_delimiter = ',', value_parser = agent_parser())]
        agents: Vec<Agent>,
        #[command(flatten)]
        writing: Writing,
    },
    /// Bring installed workflows to the catalog's version, and restore missing files
    #[command(after_help = "Example:\n  goldpath workflow update --dry-run")]
    Update {
        /// Workflow ids [default: all that are installed]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        #[command(flatten)]
        writing: Writing,
    },
    /// Remove workflows, for every agent or for some
    #[command(after_help = "Example:\n  goldpath workflow remove generate-tests --agent cursor")]
    Remove {
        /// Workflow ids
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// May be repeated [default: all]
        #[arg(long = "agent", value_name = "AGENT", value_delimiter = ',', value_parser = agent_parser())]
        agents: Vec<Agent>,
        #[command(flatten)]
        writing: Writing,
    },
    /// Show which installed files were edited or deleted; exits 1 when any was
    #[command(after_help = "Example:\n  goldpath workflow status --diff")]
    Status {
        /// Workflow ids [default: all that are installed]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        /// Show each edit
        #[arg(long)]
        diff: bool,
        /// Leave healthy workflows out of the list
        #[arg(long)]
        failures_only: bool,
    },
    /// Show the record of an installed workflow
    #[command(after_help = "Example:\n  goldpath workflow manifest generate-tests --json")]
    Manifest {
        /// A workflow's id
        id: String,
    },
}

#[derive(Args, Clone, Copy)]
pub struct Writing {
    /// Show the changes as a diff, and make none
    #[arg(long)]
    pub dry_run: bool,
    /// Discard local edits to files that goldpath wrote
    #[arg(long)]
    pub force: bool,
    /// How long to wait while another command is writing
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_WAIT.as_secs())]
    pub wait: u64,
}

pub const DEFAULT_WAIT: Duration = Duration::from_secs(30);

pub fn agent_parser() -> impl TypedValueParser<Value = Agent> {
    PossibleValuesParser::new(Agent::ALL.map(Agent::id)).try_map(|name| name.parse::<Agent>())
}
