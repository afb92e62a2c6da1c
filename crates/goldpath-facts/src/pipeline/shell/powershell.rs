//! What the lines of a PowerShell script tell without a parser.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::lexing::fixed_regex;
use crate::pipeline::unknown::UNKNOWN;

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?-u)\$(?:\{\w+\}|(?:env:)?\w+)"));

/// By their names in lower case. `None` for one that is set twice, or to something worked out.
pub type Constants = BTreeMap<String, Option<String>>;

/// A parameter keeps its default only if every argument is a `-Name value` for another.
pub fn constants(text: &str, arguments: &[String]) -> Constants {
    static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
        fixed_regex(r#"(?m-u)\$(\w+)[ \t]*\+?=[ \t]*(?:["']([\w./\\:${}-]+)["'][ \t]*[,)]?\r?$)?"#)
    });
    let given = |name: &str| {
        let is_it = |pair: &&[String]| pair[0].trim_start_matches('-').eq_ignore_ascii_case(name);
        arguments.chunks_exact(2).find(is_it).map(|pair| pair[1].clone())
    };
    let are_named = arguments.chunks(2).all(|it| it.len() == 2 && it[0].starts_with('-'));
    let mut constants = Constants::new();
    // Most steps are one command, and so spare the expression.
    let may_assign = text.contains('$') && text.contains('=');
    for found in may_assign.then(|| ASSIGNMENT.captures_iter(text)).into_iter().flatten() {
        let name = found[1].to_lowercase();
        let default = found.get(2).map(|it| it.as_str().replace('\\', "/"));
        // What it is made of may change before it is used.
        let default = default.map(|it| VARIABLE.replace_all(&it, UNKNOWN).into_owned());
        let value = given(&name).or(default).filter(|_| are_named && !found[0].contains("+="));
        constants.entry(name).and_modify(|it| *it = None).or_insert(value);
    }
    constants
}

pub fn with_constants(line: &str, constants: &Constants) -> String {
    let value = |found: &Captures<'_>| {
        let known = constants
            .get(&found[0].trim_matches(['$', '{', '}']).to_lowercase())
            .cloned()
            .flatten();
        known.unwrap_or_else(|| found[0].to_owned())
    };
    VARIABLE.replace_all(line, value).into_owned()
}

/// Neither shell stops at a program that fails, unless the script sees to that.
pub fn watches_statuses(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["lastexitcode", "errorlevel", "$?", "||", "psnativecommand"].iter().any(|it| text.contains(it))
}

/// The lines around the one at hand, by their indentation, and whether what is inside each runs.
#[derive(Default)]
pub struct Blocks(Vec<(usize, bool)>);

impl Blocks {
    /// Takes the next line, and says whether it runs whenever the script does.
    pub fn reach(&mut self, indent: usize, line: &str) -> bool {
        if line == "{" {
            return false;
        }
        self.0.truncate(self.0.partition_point(|it| it.0 < indent));
        let is_reached = self.0.last().map_or(indent == 0, |it| it.1);
        let line = line.to_lowercase();
        let is_a_loop = line.starts_with("foreach") || line.contains("| foreach");
        self.0.push((indent, is_reached && (is_a_loop || line.ends_with('|'))));
        is_reached
    }
}

/// The mark that ends the comment or here-string at hand.
#[derive(Default)]
pub struct Prose(Option<&'static str>);

impl Prose {
    /// Takes the next line, and says whether it is a part of one.
    pub fn holds(&mut self, line: &str) -> bool {
        let line = line.trim();
        if let Some(end) = self.0 {
            let ends = if end == "#>" { line.contains(end) } else { line.starts_with(end) };
            self.0.take_if(|_| ends);
            return true;
        }
        self.0 = match line.as_bytes() {
            [b'<', b'#', ..] => (!line.contains("#>")).then_some("#>"),
            [b'#', ..] => None,
            [.., b' ' | b'=' | b'(', b'@', b'"'] | [b'@', b'"'] => Some("\"@"),
            [.., b' ' | b'=' | b'(', b'@', b'\''] | [b'@', b'\''] => Some("'@"),
            _ => None,
        };
        line.starts_with("<#")
    }
}
