//! Argument errors as `usage` failures that say what to type instead.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use goldpath_contract::native::ErrorCode;

use super::failure::Failure;
use crate::invocation::Invocation;
use crate::syntax::{elsewhere, first_paragraph, suggested};

const SEE_COMMANDS: &str = "Run `goldpath --help` for the commands.";

pub fn no_command() -> Failure {
    Failure::new(ErrorCode::Usage, "no command was given", SEE_COMMANDS)
}

pub fn failure(
    error: &clap::Error,
    definition: &clap::Command,
    invocation: &Invocation,
) -> Failure {
    if let Some(word) = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string) {
        let group = invocation.command().filter(|typed| *typed != word);
        let similar = suggested(error, ContextKind::SuggestedSubcommand);
        let meant = match group {
            Some(_) if definition.find_subcommand(&word).is_some() => Some(word.clone()),
            Some(group) => similar.map(|command| format!("{group} {command}")),
            None => elsewhere(definition, &word).or(similar),
        };
        let see = group.map_or(SEE_COMMANDS.into(), |it| {
            format!("Run `goldpath {it} --help` for its commands.")
        });
        let hint = meant.map_or(see, |command| format!("Did you mean `goldpath {command}`?"));
        return Failure::new(ErrorCode::Usage, format!("there is no command `{word}`"), hint);
    }
    if let Some(group) = invocation.command()
        && error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
    {
        let hint = format!("Run `goldpath {group} --help` for its commands.");
        return Failure::new(ErrorCode::Usage, format!("`{group}` needs a command"), hint);
    }
    let (mut command, mut words) = (definition, String::new());
    for word in invocation
        .arguments
        .iter()
        .skip_while(|word| Some(*word) != invocation.command().map(OsString::from).as_ref())
    {
        let Some(inner) = command.find_subcommand(word) else { break };
        (command, words) = (inner, format!("{words} {}", inner.get_name()));
    }
    let takes_a_program = command.get_arguments().any(clap::Arg::is_last_set)
        && error.kind() == ErrorKind::UnknownArgument;
    let hint = match suggested(error, ContextKind::SuggestedArg) {
        Some(option) => format!("Did you mean `{option}`?"),
        None if words.is_empty() => SEE_COMMANDS.into(),
        None if takes_a_program => {
            format!("Put `--` before the program to run. See `goldpath{words} --help`.")
        }
        None => format!("Run `goldpath{words} --help` for its arguments."),
    };
    Failure::new(ErrorCode::Usage, first_paragraph(error), hint)
}
