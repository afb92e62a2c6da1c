//! Syntax errors, with the codes that awf gives them.

use clap::error::{ContextKind, ErrorKind};

use super::caller::Caller;
use super::cli::Command;
use super::failure::{Code, Failure};
use crate::syntax::{elsewhere, first_paragraph, suggested};

pub fn failure(error: &clap::Error, caller: &Caller) -> Failure {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let see_help = format!("Run `{}` for usage.", caller.help_command());
    if error.kind() == ErrorKind::InvalidSubcommand {
        let word = context(ContextKind::InvalidSubcommand);
        let hint = meant(&word, error, &caller.program)
            .map_or(see_help, |it| format!("Did you mean `{it}`?"));
        // awf takes the word for an argument, and so stumbles over the --json after it.
        let code =
            if caller.json { "commander.unknownOption" } else { "commander.excessArguments" };
        return Failure::new(Code::Syntax(code), format!("There is no command `{word}`."), hint);
    }
    let argument = context(ContextKind::InvalidArg);
    let code = match error.kind() {
        ErrorKind::UnknownArgument if !argument.starts_with('-') => "commander.excessArguments",
        ErrorKind::UnknownArgument | ErrorKind::TooManyValues => "commander.unknownOption",
        ErrorKind::MissingRequiredArgument => "commander.missingArgument",
        ErrorKind::InvalidValue
            if argument.starts_with('-') && context(ContextKind::InvalidValue).is_empty() =>
        {
            "commander.optionMissingArgument"
        }
        _ => "commander.invalidArgument",
    };
    let hint = match (&*argument, &caller.command) {
        ("--root", _) => "Did you mean `--project-root`?".into(),
        ("--json", Some(command)) if command != "completion" => {
            format!("Put it after the command: `{} {command} --json`.", caller.program)
        }
        _ => suggested(error, ContextKind::SuggestedArg)
            .or_else(|| suggested(error, ContextKind::SuggestedValue))
            .map_or(see_help, |it| format!("Did you mean `{it}`?")),
    };
    Failure::new(Code::Syntax(code), first_paragraph(error), hint)
}

/// The command line that an unknown command word probably stands for.
fn meant(word: &str, error: &clap::Error, program: &str) -> Option<String> {
    let native = crate::native::definition();
    if word != super::WORD && native.find_subcommand(word).is_some() {
        return Some(format!("goldpath {word}"));
    }
    if let Some(command) = elsewhere(&native, word) {
        return Some(format!("goldpath {command}"));
    }
    let command = match word {
        "add" => "install".into(),
        "uninstall" | "delete" | "rm" => "remove".into(),
        "upgrade" => "update".into(),
        "search" | "ls" => "list".into(),
        "version" => "--version".into(),
        _ => suggested(error, ContextKind::SuggestedSubcommand)?,
    };
    Some(format!("{program} {command}"))
}

/// Refuses flags that are each valid but do not go together.
pub fn check(command: &Command, json: bool) -> Result<(), Failure> {
    let refuse =
        |code, message: &str, hint: &str| Err(Failure::new(Code::Syntax(code), message, hint));
    let preview = || {
        refuse(
            "awf.contentPreviewRequiresDryRun",
            "--show-content needs --dry-run.",
            "Add --dry-run, or leave out --show-content.",
        )
    };
    match command {
        Command::List(list) if list.agent.is_none() => {
            let filters = [
                ("--adapter-status", list.adapter_status.is_some()),
                ("--compatibility", list.compatibility.is_some()),
                ("--installation", list.installation.is_some()),
                ("--execution", list.execution.is_some()),
                ("--outcome", list.outcome.is_some()),
            ];
            filters.iter().find(|(_, given)| *given).map_or(Ok(()), |(flag, _)| {
                refuse(
                    "awf.filterRequiresAgent",
                    &format!("{flag} needs --agent."),
                    "Name the agent that the filter is about, as in `--agent codex`.",
                )
            })
        }
        Command::Show(show)
            if [show.raw, show.location, show.open || json].iter().filter(|it| **it).count()
                > 1 =>
        {
            refuse(
                "awf.conflictingOutput",
                "These output options do not go together.",
                "Choose one of --raw, --location and --open. Only --open takes --json.",
            )
        }
        Command::Install(install) if install.show_content && !install.dry_run => preview(),
        Command::Update(update) if update.show_content && !update.dry_run => preview(),
        Command::Init(init)
            if init.wizard
                && (json
                    || init.no_interactive
                    || init.agent.is_some()
                    || init.target.is_some()) =>
        {
            refuse(
                "awf.conflictingInitialization",
                "--wizard does not go with --json, --no-interactive, --agent or --target.",
                "Use --wizard alone, or give the values as flags.",
            )
        }
        _ => Ok(()),
    }
}
