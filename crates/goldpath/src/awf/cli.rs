//! The awf front's command tree.

use std::fmt::Debug;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use goldpath_contract::awf::{AdapterStatus, AgentId, Compatibility, ExecutionMode, StageStatus};

/// `goldpath awf …` reaches this front, and so does a link of this name.
pub const WORD: &str = "awf";

/// Install coding-agent workflows, as a drop-in for awf
#[derive(Parser)]
#[command(
    name = WORD,
    args_override_self = true,
    after_help = "list\nshow review-pull-request\ninstall review-pull-request --agent claude-code"
)]
pub struct Cli {
    /// The project to work in [default: the one around the working directory]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath, display_order = 100)]
    pub project_root: Option<PathBuf>,
    /// Print the version
    #[arg(short = 'V', long)]
    pub version: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// Each line of an `after_help` is the arguments of an example; `definition` completes it.
#[derive(Subcommand)]
pub enum Command {
    /// Show which folder is taken as the project root, and why
    #[command(after_help = "context --json")]
    Context,
    /// List the workflows that match every filter
    #[command(after_help = "list --category testing\nlist --agent codex --json")]
    List(List),
    /// Show a workflow's inputs, outputs and limits
    #[command(after_help = "show review-pull-request\nshow review-pull-request --raw")]
    Show(Show),
    /// Install a workflow for one agent
    #[command(after_help = "install review-pull-request --agent claude-code --dry-run")]
    Install(Install),
    /// Bring an installed workflow up to date, and restore its missing files
    #[command(after_help = "update review-pull-request --dry-run")]
    Update(Update),
    /// Delete the files of an installed workflow
    #[command(after_help = "remove review-pull-request")]
    Remove(Remove),
    /// Compare installed workflows with their manifests; exits 1 when one differs
    #[command(after_help = "status --failures-only --json")]
    Status(Status),
    /// Print the manifest of an installed workflow
    #[command(after_help = "manifest review-pull-request")]
    Manifest(Manifest),
    /// Check a catalog, a recipe or installed workflows for mistakes
    #[command(after_help = "validate ./recipes --strict")]
    Validate(Validate),
    /// Check the set-up; exits 1 when a check fails
    #[command(after_help = "doctor --failures-only")]
    Doctor(Doctor),
    /// Save the project's default agent and target
    #[command(after_help = "init --agent codex\ninit --wizard")]
    Init(Init),
    /// Print a shell's completion script
    #[command(after_help = "completion zsh --install-instructions")]
    Completion(Completion),
}

#[derive(Args)]
pub struct List {
    /// Only this category, such as testing
    #[arg(long)]
    pub category: Option<String>,
    /// Only workflows with this tag
    #[arg(long)]
    pub tag: Option<String>,
    /// Only workflows that run in this mode
    #[arg(long, value_name = "MODE", value_parser = one_of(ExecutionMode::ALL, ExecutionMode::as_str))]
    pub execution_mode: Option<ExecutionMode>,
    /// Only workflows that are compatible with this agent
    #[arg(long, value_parser = agent())]
    pub agent: Option<AgentId>,
    /// With --agent: only if its adapter has this status
    #[arg(long, value_name = "STATUS", value_parser = one_of(AdapterStatus::ALL, AdapterStatus::as_str))]
    pub adapter_status: Option<AdapterStatus>,
    /// With --agent: this compatibility in place of `compatible`
    #[arg(long, value_name = "STATUS", value_parser = one_of(Compatibility::ALL, Compatibility::as_str))]
    pub compatibility: Option<Compatibility>,
    /// With --agent: only this evidence of installation
    #[arg(long, value_name = "STATUS", value_parser = stage())]
    pub installation: Option<StageStatus>,
    /// With --agent: only this evidence of execution
    #[arg(long, value_name = "STATUS", value_parser = stage())]
    pub execution: Option<StageStatus>,
    /// With --agent: only this evidence of the outcome
    #[arg(long, value_name = "STATUS", value_parser = stage())]
    pub outcome: Option<StageStatus>,
}

#[derive(Args)]
pub struct Show {
    /// A workflow's id, as `list` prints it
    pub id: String,
    /// Describe the support for this agent only
    #[arg(long, value_parser = agent())]
    pub agent: Option<AgentId>,
    /// Print workflow.md
    #[arg(long)]
    pub raw: bool,
    /// Open the workflow's documentation
    #[arg(long)]
    pub open: bool,
    /// Print where the workflow's documentation is
    #[arg(long)]
    pub location: bool,
}

#[derive(Args)]
pub struct Install {
    /// A workflow's id, as `list` prints it
    pub id: String,
    /// The agent to install for [default: the configured one, or generic]
    #[arg(long, value_parser = agent())]
    pub agent: Option<AgentId>,
    /// The folder to install in, inside the project [default: the configured one, or the root]
    #[arg(long, value_name = "DIR")]
    pub target: Option<PathBuf>,
    /// Show the plan and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// With --dry-run: include the content of each file
    #[arg(long)]
    pub show_content: bool,
    /// Replace an existing installation, with any edits to it
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Update {
    /// An installed workflow's id
    pub id: String,
    /// The folder it is installed in [default: the configured one, or the root]
    #[arg(long, value_name = "DIR")]
    pub target: Option<PathBuf>,
    /// Show the plan and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// With --dry-run: include the content of each file
    #[arg(long)]
    pub show_content: bool,
    /// Overwrite edited files too
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Remove {
    /// An installed workflow's id
    pub id: String,
    /// The folder it is installed in [default: the configured one, or the root]
    #[arg(long, value_name = "DIR")]
    pub target: Option<PathBuf>,
    /// Show the plan and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Delete edited files too
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Status {
    /// An installed workflow's id [default: all]
    pub id: Option<String>,
    /// The folder to inspect [default: the configured one, or the root]
    #[arg(long, value_name = "DIR")]
    pub target: Option<PathBuf>,
    /// Leave out healthy installations; the summary still counts them
    #[arg(long)]
    pub failures_only: bool,
}

#[derive(Args)]
pub struct Manifest {
    /// An installed workflow's id
    pub id: String,
    /// The folder it is installed in [default: the configured one, or the root]
    #[arg(long, value_name = "DIR")]
    pub target: Option<PathBuf>,
}

#[derive(Args)]
pub struct Validate {
    /// A catalog, recipe folder, recipe.yml, target or manifest [default: the catalog in use]
    pub path: Option<PathBuf>,
    /// Also lint the text of recipes and hash installed files
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct Doctor {
    /// Accepted for awf's scripts; the Node tools that it requires there are not needed
    #[arg(long)]
    pub maintainer: bool,
    /// Leave out passing checks; the summary still counts them
    #[arg(long)]
    pub failures_only: bool,
}

#[derive(Args)]
pub struct Init {
    /// The default agent [default: generic]
    #[arg(long, value_parser = agent())]
    pub agent: Option<AgentId>,
    /// The default target, relative to the root [default: .]
    #[arg(long, value_name = "DIR")]
    pub target: Option<PathBuf>,
    /// Ask for each value
    #[arg(long)]
    pub wizard: bool,
    /// Never ask
    #[arg(long)]
    pub no_interactive: bool,
    /// Replace an existing configuration
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Completion {
    /// The shell to complete in
    pub shell: Shell,
    /// Say how to load the script, in place of printing it
    #[arg(long)]
    pub install_instructions: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
    Pwsh,
}

fn agent() -> impl TypedValueParser<Value = AgentId> {
    one_of(AgentId::ALL, AgentId::as_str)
}

fn stage() -> impl TypedValueParser<Value = StageStatus> {
    one_of(StageStatus::ALL, StageStatus::as_str)
}

fn one_of<T: Copy + Debug + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |word| {
        all.iter().copied().find(|it| name(*it) == word).ok_or("unknown value")
    })
}

/// The command tree, with usage lines and examples that start with `name`.
pub fn definition(name: &str) -> clap::Command {
    let with_examples = |command: clap::Command| {
        let lines = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples: Vec<_> = lines.lines().map(|line| format!("  {name} {line}")).collect();
        let plural = if examples.len() == 1 { "" } else { "s" };
        command.after_help(format!("Example{plural}:\n{}", examples.join("\n")))
    };
    let with_json = |command: clap::Command| {
        let json =
            Arg::new("json").long("json").action(ArgAction::SetTrue).help("Answer with JSON");
        if command.get_name() == "completion" { command } else { command.arg(json) }
    };
    with_examples(Cli::command()).bin_name(name).mut_subcommands(|it| with_json(with_examples(it)))
}
