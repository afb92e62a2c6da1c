//! Argument errors as `usage` failures that say what to type instead.

use clap::error::{ContextKind, ContextValue};
use goldpath_contract::native::ErrorCode;

use super::failure::Failure;
use crate::invocation::Invocation;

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

/// The full name of a command that exists one level down.
fn elsewhere(definition: &clap::Command, word: &str) -> Option<String> {
    let group = definition.get_subcommands().find(|group| group.find_subcommand(word).is_some())?;
    Some(format!("{} {word}", group.get_name()))
}

fn suggested(error: &clap::Error, kind: ContextKind) -> Option<String> {
    match error.get(kind)? {
        // The likeliest comes last.
        ContextValue::Strings(names) => names.last().cloned(),
        name => Some(name.to_string()),
    }
}

/// clap's statement of the fault, without its tips and usage line.
fn first_paragraph(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let lines: Vec<_> = text
        .trim_start_matches("error: ")
        .lines()
        .map(str::trim)
        .take_while(|it| !it.is_empty())
        .collect();
    lines.join(" ")
}
