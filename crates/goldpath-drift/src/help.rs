//! Drafts commands and flags from `--help`, in the layouts of clap, Cobra, argparse, Click, Commander and GNU.

use std::collections::VecDeque;
use std::sync::LazyLock;

use regex::Regex;

use crate::contract::{Command, Contract, Flag, Takes};
use crate::process::{RunError, Runner};

const MOST_RUNS: usize = 400;
const DEEPEST: usize = 4;

#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    #[error("its --help lists no command and no flag")]
    NothingListed,
    #[error("it has more than {MOST_RUNS} commands")]
    TooMany,
    #[error("`{0} --help` failed: {1}")]
    Run(String, RunError),
}

fn expression(source: &str) -> Regex {
    Regex::new(source).expect("a valid regular expression")
}

/// Colours, and the overstrikes of a manual page.
static STYLING: LazyLock<Regex> = LazyLock::new(|| expression(r"\x1b\[[0-9;]*m|.\x08"));
static FLAG_LINE: LazyLock<Regex> =
    LazyLock::new(|| expression(r"^ {0,10}\t?(--?[\w?.\[].*?)(?:\s{2,}|\t|$)"));
static SPELLING: LazyLock<Regex> =
    LazyLock::new(|| expression(r"(?:^|[ ,|])(--?)(\[no-\])?([\w?.][\w-]*)"));
static VALUES: LazyLock<Regex> = LazyLock::new(|| {
    expression(r"(?i)[\[(](?:possible values|choices|one of): ([^\])]+?)(?:, default:.*?)?[\])]")
});
static BRACED_VALUES: LazyLock<Regex> =
    LazyLock::new(|| expression(r"[{\[]([a-z][\w-]*(?:[,|][a-z][\w-]*)+)[}\]]"));
static COMMAND_LINE: LazyLock<Regex> = LazyLock::new(|| {
    expression(
        r"^(\s+)([a-z][\w-]*(?:(?:, ?|\|)[a-z][\w-]*)*)(?::\s+| \(.*?\)|(?: [\[<]\S+)*(?:\s{2,}|\t|$))",
    )
});

/// Runs `program --help`, then the same for each command that it lists.
pub fn draft(program: &[String], runner: Runner<'_>) -> Result<Contract, DraftError> {
    let (mut root, mut runs) = (Command::default(), 0);
    let mut pending = VecDeque::from([(Vec::<String>::new(), String::new())]);
    while let Some((path, help_above)) = pending.pop_front() {
        runs += 1;
        let words = [program, &path].concat();
        let output = runner
            .run(&[&words[..], &["--help".into()]].concat(), None)
            .map_err(|error| DraftError::Run(words.join(" "), error))?;
        let spoken = if output.stdout.is_empty() { output.stderr } else { output.stdout };
        let help = STYLING.replace_all(&goldpath_document::text(&spoken), "").into_owned();
        // A command with no help of its own repeats its parent's.
        if help == help_above {
            continue;
        }
        let command = path
            .iter()
            .fold(&mut root, |command, name| command.commands.entry(name.clone()).or_default());
        read_flags(&help, command);
        if path.len() < DEEPEST {
            read_commands(&help, command);
        }
        let inner = command.commands.keys().filter(|name| *name != "help");
        pending.extend(
            inner.map(|name| ([&path[..], std::slice::from_ref(name)].concat(), help.clone())),
        );
        if runs + pending.len() > MOST_RUNS {
            return Err(DraftError::TooMany);
        }
    }
    if root == Command::default() {
        return Err(DraftError::NothingListed);
    }
    let mut program = program.to_vec();
    program[0] = program[0].rsplit(std::path::is_separator).next().unwrap_or_default().to_owned();
    Ok(Contract::new(program, root))
}

fn read_flags(help: &str, command: &mut Command) {
    let lines: Vec<&str> = help.lines().collect();
    for (index, line) in lines.iter().enumerate() {
        let Some(syntax) =
            FLAG_LINE.captures(line).and_then(|it| it.get(1)).filter(|_| is_entry(&lines, index))
        else {
            continue;
        };
        let (mut names, mut after) = (Vec::new(), "");
        for found in SPELLING.captures_iter(syntax.as_str()) {
            names.push([&found[1], found[3].trim_end_matches("..")].concat());
            names.extend(found.get(2).map(|_| format!("--no-{}", &found[3])));
            after = syntax.as_str()[found.get_match().end()..].trim_start_matches('.');
        }
        let takes = match after.split_whitespace().count() {
            _ if after.trim_start().starts_with("[=") => Takes::OptionalValue,
            1 => Takes::Value,
            // More words are a description that has only one space before it.
            2.. if after.starts_with('=') || after.starts_with(" <") => Takes::Value,
            _ => Takes::Nothing,
        };
        let below = lines[index + 1..]
            .iter()
            .take_while(|it| it.is_empty() || it.starts_with(' ') && !FLAG_LINE.is_match(it));
        let description = [line]
            .into_iter()
            .chain(below)
            .flat_map(|it| it.split_whitespace())
            .collect::<Vec<_>>()
            .join(" ");
        let listed = BRACED_VALUES
            .captures(after)
            .or(VALUES.captures(&description))
            .filter(|_| takes != Takes::Nothing);
        let values =
            listed.iter().flat_map(|it| it.get(1)).flat_map(|it| it.as_str().split([',', '|']));
        let values = values.map(|it| it.trim_matches([' ', '"', '\'']).to_owned()).collect();
        names.sort_by_key(|name| !name.starts_with("--"));
        names.dedup();
        if let Some((name, aliases)) = names.split_first() {
            command.flags.entry(name.clone()).or_insert(Flag {
                aliases: aliases.to_vec(),
                takes,
                values,
                ..Flag::default()
            });
        }
    }
}

/// Tells an entry of a list from a wrapped sentence that happens to start with a flag.
fn is_entry(lines: &[&str], index: usize) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let above = index.checked_sub(1).map_or("", |at| lines[at]);
    above.trim().is_empty() || indent(above) != indent(lines[index]) || FLAG_LINE.is_match(above)
}

fn read_commands(help: &str, command: &mut Command) {
    let (mut is_listing, mut indent) = (false, None);
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        if !line.starts_with([' ', '\t']) {
            let heading = line.trim_end_matches([':', ' ']).to_lowercase();
            (is_listing, indent) = (heading.contains("commands") && heading.len() < 60, None);
        } else if line.trim_start().starts_with('{')
            && line.ends_with('}')
            && line.len() - line.trim_start().len() <= 4
        {
            // argparse lists its commands as the choices of a positional argument.
            for name in line.trim().trim_matches(['{', '}']).split(',') {
                command.commands.entry(name.into()).or_default();
            }
        } else if let Some(found) = COMMAND_LINE.captures(line).filter(|_| is_listing) {
            let mut names = found[2].split([',', '|']).map(|name| name.trim().to_owned());
            // A line that is indented further continues a description.
            if *indent.get_or_insert(found[1].len()) == found[1].len()
                && let Some(name) = names.next()
            {
                command.commands.entry(name).or_default().aliases = names.collect();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = r"(Commands:|\n|\n  |  |\t|--?|\[no-\]|[a-c]+|, |<A>|\[=|\.\.\.|\[choices: |[]{}|=()]|(?s:.)){0,60}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

        #[test]
        fn noise_hides_no_entry_and_invents_no_flag_without_a_dash(noise in PIECES) {
            let help = format!("Commands:\n  list  Lists\nOptions:\n  --sort <KEY>  Sorts\nNotes\n{noise}");
            let mut command = Command::default();
            read_flags(&help, &mut command);
            read_commands(&help, &mut command);
            prop_assert!(command.commands.contains_key("list"));
            prop_assert!(command.flags["--sort"].takes == Takes::Value);
            prop_assert!(command.flags.keys().all(|name| name.starts_with('-')));
        }
    }
}
