//! A clap definition as a contract's tree of commands.

use clap::{Arg, ArgAction};
use goldpath_drift::{Argument, Command, Flag, Takes};

/// `output` names the schemas of the command with these words.
pub fn of(
    definition: &clap::Command,
    words: &mut Vec<String>,
    output: &dyn Fn(&[String]) -> Vec<String>,
) -> Command {
    let (positionals, options): (Vec<_>, Vec<_>) =
        definition.get_arguments().partition(|it| it.is_positional());
    let inner = |command: &clap::Command| {
        words.push(command.get_name().into());
        let described = of(command, words, output);
        (words.pop().unwrap_or_default(), described)
    };
    let mut commands: std::collections::BTreeMap<_, _> =
        definition.get_subcommands().map(inner).collect();
    if definition.has_subcommands() && !definition.is_disable_help_subcommand_set() {
        commands.insert(
            "help".into(),
            Command {
                arguments: vec![Argument {
                    name: "COMMAND".into(),
                    many: true,
                    ..Argument::default()
                }],
                ..Command::default()
            },
        );
    }
    Command {
        aliases: definition.get_all_aliases().map(String::from).collect(),
        flags: options.into_iter().filter_map(flag).collect(),
        arguments: positionals.into_iter().map(argument).collect(),
        output: output(words),
        commands,
    }
}

fn flag(option: &Arg) -> Option<(String, Flag)> {
    let longs = option.get_long().into_iter().chain(option.get_all_aliases().unwrap_or_default());
    let shorts =
        option.get_short().into_iter().chain(option.get_all_short_aliases().unwrap_or_default());
    let mut spellings = longs.map(|it| format!("--{it}")).chain(shorts.map(|it| format!("-{it}")));
    let name = spellings.next()?;
    let takes_value = option.get_action().takes_values();
    let flag = Flag {
        aliases: spellings.collect(),
        takes: if takes_value { Takes::Value } else { Takes::Nothing },
        values: if takes_value { values(option) } else { Vec::new() },
        required: option.is_required_set(),
        global: option.is_global_set(),
    };
    Some((name, flag))
}

fn argument(positional: &Arg) -> Argument {
    let named =
        positional.get_value_names().and_then(|names| names.first()).map(ToString::to_string);
    Argument {
        name: named.unwrap_or_else(|| positional.get_id().as_str().to_uppercase()),
        required: positional.is_required_set(),
        many: matches!(positional.get_action(), ArgAction::Append),
        values: values(positional),
    }
}

fn values(argument: &Arg) -> Vec<String> {
    argument
        .get_possible_values()
        .iter()
        .flat_map(|it| it.get_name_and_aliases())
        .map(String::from)
        .collect()
}
