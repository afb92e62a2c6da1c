//! Argument errors as `usage` failures that say what to type instead.

use clap::error::ContextKind;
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
        let meant = elsewhere(definition, &word)
            .or_else(|| suggested(error, ContextKind::SuggestedSubcommand));
        let hint = meant
            .map_or(SEE_COMMANDS.into(), |command| format!("Did you mean `goldpath {command}`?"));
        return Failure::new(ErrorCode::Usage, format!("there is no command `{word}`"), hint);
    }
    let command = invocation.command().filter(|word| definition.find_subcommand(word).is_some());
    let hint = match (suggested(error, ContextKind::SuggestedArg), command) {
        (Some(option), _) => format!("Did you mean `{option}`?"),
        (None, Some(command)) => format!("Run `goldpath {command} --help` for its arguments."),
        (None, None) => SEE_COMMANDS.into(),
    };
    Failure::new(ErrorCode::Usage, first_paragraph(error), hint)
}
