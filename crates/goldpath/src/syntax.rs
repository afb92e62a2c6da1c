//! Reads clap's errors, for the fronts to word in their own way.

use clap::error::{ContextKind, ContextValue};

/// The full name of a command that exists one level down.
pub fn elsewhere(definition: &clap::Command, word: &str) -> Option<String> {
    let group = definition.get_subcommands().find(|group| group.find_subcommand(word).is_some())?;
    Some(format!("{} {word}", group.get_name()))
}

pub fn suggested(error: &clap::Error, kind: ContextKind) -> Option<String> {
    match error.get(kind)? {
        // The likeliest comes last.
        ContextValue::Strings(names) => names.last().cloned(),
        name => Some(name.to_string()),
    }
}

/// clap's statement of the fault, without its tips and usage line.
pub fn first_paragraph(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let lines: Vec<_> = text
        .trim_start_matches("error: ")
        .lines()
        .map(str::trim)
        .take_while(|it| !it.is_empty())
        .collect();
    lines.join(" ")
}
