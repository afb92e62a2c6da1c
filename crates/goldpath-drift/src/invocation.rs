//! Reads a command line against a contract's tree, without running anything.
//!
//! Manuals write placeholders such as `FILE`, `<id>` and `a|b`, so only lower-case words are held to a list.

use goldpath_document::nearest;

use crate::contract::{Command, Takes, flags_of};

pub struct Reading<'c> {
    pub command: &'c Command,
    pub faults: Vec<String>,
}

pub fn read<'c>(program: &str, root: &'c Command, words: &[String]) -> Reading<'c> {
    let (mut path, mut name, mut faults) = (vec![root], program.to_owned(), Vec::new());
    let (mut words, mut positionals) =
        (words.iter().map(String::as_str).take_while(|word| *word != "--"), 0);
    while let Some(word) = words.next() {
        let command = path[path.len() - 1];
        if is_flag(word) {
            faults.extend(read_flag(word, &mut words, &path, &name));
        } else if let Some(inner) = command.command(word).filter(|_| positionals == 0) {
            path.push(inner);
            name = format!("{name} {word}");
        } else if positionals == 0 && command.arguments.is_empty() && !command.commands.is_empty() {
            let unknown = literals(word).filter(|word| command.command(word).is_none());
            let known = || command.commands.keys().map(String::as_str);
            faults
                .extend(unknown.map(|word| {
                    format!("`{name}` has no command `{word}`{}", hint(word, known()))
                }));
            // Which command the flags that follow belong to is not known.
            break;
        } else {
            let argument = command
                .arguments
                .get(positionals)
                .or(command.arguments.last().filter(|it| it.many));
            faults.extend(argument.and_then(|it| value_fault(&name, word, &it.values)));
            positionals += 1;
        }
    }
    Reading { command: path[path.len() - 1], faults }
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-')
        && word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic())
}

fn read_flag<'w>(
    word: &'w str,
    rest: &mut impl Iterator<Item = &'w str>,
    path: &[&Command],
    name: &str,
) -> Option<String> {
    let (spelling, attached) =
        word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
    let find =
        |spelling: &str| flags_of(path).find(|(known, _)| *known == spelling).map(|(_, flag)| flag);
    let unknown = |spelling: &str| {
        let known = flags_of(path).map(|(known, _)| known).filter(|known| known.len() > 2);
        Some(format!("`{name}` has no flag `{spelling}`{}", hint(spelling, known)))
    };
    let (spelling, flag, attached) = match find(spelling) {
        Some(flag) => (spelling.to_owned(), flag, attached),
        None if ["-h", "--help"].contains(&spelling) => return None,
        None if spelling.contains('|') => {
            return spelling
                .split('|')
                .find(|it| is_flag(it) && find(it).is_none())
                .and_then(unknown);
        }
        None if spelling.starts_with("--") => return unknown(spelling),
        // `-rn` is two flags, and `-tpy` is one with its value.
        None => {
            let letters = word
                .char_indices()
                .skip(1)
                .map(|(at, letter)| (format!("-{letter}"), at + letter.len_utf8()));
            let (short, end) = letters
                .into_iter()
                .find(|(short, _)| find(short).is_none_or(|flag| flag.takes != Takes::Nothing))?;
            let Some(flag) = find(&short) else { return unknown(&short) };
            (
                short,
                flag,
                Some(word[end..].trim_start_matches('=')).filter(|value| !value.is_empty()),
            )
        }
    };
    let value = attached.or_else(|| (flag.takes == Takes::Value).then(|| rest.next())?)?;
    value_fault(&spelling, value, &flag.values)
}

fn value_fault(owner: &str, written: &str, values: &[String]) -> Option<String> {
    let value = written
        .split(',')
        .flat_map(literals)
        .find(|value| !values.is_empty() && values.iter().all(|it| it != value))?;
    Some(format!("`{owner}` does not take `{value}`, only {}", values.join(", ")))
}

/// The alternatives in a word that are meant as written.
fn literals(word: &str) -> impl Iterator<Item = &str> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    word.split('|').filter(move |it| {
        it.starts_with(|c: char| c.is_ascii_lowercase()) && it.chars().all(is_plain)
    })
}

fn hint<'k>(word: &str, known: impl Iterator<Item = &'k str>) -> String {
    nearest(word, known).map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
}
