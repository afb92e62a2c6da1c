//! Commands that change the shell itself, or whose status or output is plain from their words.

use std::rc::Rc;

use goldpath_tree::paths;

use super::condition;
use super::state::{Session, Value};
use super::words::absolute;
use crate::pipeline::frame::Frame;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::unknown::{UNKNOWN, is_known};

/// The commands that start no program, and that a rule may still look for.
pub const OWN: [&str; 12] = [
    "export", "local", "declare", "set", "unset", "source", ".", "eval", "trap", "test", "[",
    "exit",
];

/// How a statement ended.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// `None` when only running it would tell.
    pub succeeds: Option<bool>,
    pub leaves: Option<Leave>,
    pub prints: Option<String>,
    /// The run whose output it prints again, as `echo` may.
    pub passes_on: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    Round,
    Loop,
    Function,
    Shell,
}

impl Outcome {
    pub fn status(succeeds: Option<bool>) -> Self {
        Self { succeeds, ..Self::default() }
    }

    fn leaving(leave: Leave) -> Self {
        Self { leaves: Some(leave), ..Self::default() }
    }

    fn printing(text: impl Into<String>) -> Self {
        Self { prints: Some(text.into()), ..Self::default() }
    }
}

/// `None` for a command that starts a program.
pub fn run(reader: &Reader<'_>, session: &mut Session, words: &[&str]) -> Option<Outcome> {
    let (&name, arguments) = words.split_first()?;
    let mut operands = arguments.iter().copied().filter(|it| !it.starts_with('-'));
    let folder = &session.frame.folder;
    match name {
        "true" | ":" => return Some(Outcome::status(Some(true))),
        "false" => return Some(Outcome::status(Some(false))),
        "exit" => return Some(Outcome::leaving(Leave::Shell)),
        "return" => return Some(Outcome::leaving(Leave::Function)),
        "break" => return Some(Outcome::leaving(Leave::Loop)),
        "continue" => return Some(Outcome::leaving(Leave::Round)),
        "pwd" => return Some(Outcome::printing(absolute(folder))),
        "echo" | "printf" | "Write-Host" | "Write-Output" => {
            let text = arguments.iter().skip_while(|it| matches!(**it, "-n" | "-e")).copied();
            let text = text.collect::<Vec<_>>().join(" ");
            let prints = (name == "echo").then_some(text);
            return Some(Outcome { succeeds: Some(true), prints, ..Outcome::default() });
        }
        "[" | "[[" | "test" => {
            let exists = |path: &str| reader.find(folder, path).is_some();
            let inside = if name == "test" { arguments } else { arguments.split_last()?.1 };
            return Some(Outcome::status(condition::holds(inside, &exists)));
        }
        "cd" | "pushd" => {
            let before = folder.clone();
            match arguments {
                ["-"] => session.go_back(),
                _ => enter(reader, &mut session.frame, operands.next().unwrap_or(".")),
            }
            session.folders.push(before);
        }
        "popd" => session.go_back(),
        "set" => {
            session.options = session.options.after(arguments);
            if let Some(at) = arguments.iter().position(|it| *it == "--") {
                session.arguments =
                    Rc::new(arguments[at + 1..].iter().map(ToString::to_string).collect());
            }
        }
        "shift" => {
            let count = operands.next().and_then(|it| it.parse().ok()).unwrap_or(1);
            let known =
                session.arguments.iter().take(count).take_while(|it| *it != UNKNOWN).count();
            Rc::make_mut(&mut session.arguments).drain(..known);
        }
        "unset" if arguments.contains(&"-f") => {
            operands.for_each(|name| drop(Rc::make_mut(&mut session.functions).remove(name)));
        }
        "unset" => operands.for_each(|name| session.set(name, Value::default())),
        "read" | "getopts" | "mapfile" | "readarray" => {
            operands.for_each(|name| session.variables.set(name, unknown()));
        }
        "wait" | "trap" | "shopt" => {}
        _ => return None,
    }
    Some(Outcome::default())
}

fn enter(reader: &Reader<'_>, frame: &mut Frame, path: &str) {
    let is_relative = is_known(path) && !path.starts_with(['/', '~']);
    let known = reader.known_folder(&frame.folder, path);
    frame.away = match frame.away.take().filter(|_| is_relative) {
        Some(away) => paths::resolve(away.trim_start_matches('/'), path).map(Into::into),
        None => known.is_none().then(|| path.into()),
    };
    frame.folder = known.unwrap_or_else(|| std::mem::take(&mut frame.folder));
}

fn unknown() -> Value {
    Value { text: UNKNOWN.into(), is_doubtful: true, ..Value::default() }
}

/// What a program prints, for those through which scripts find their own folder or a tool.
pub fn output_of(words: &[&str]) -> Option<String> {
    let last = words[1..].last().copied();
    match *words {
        ["git", .., "rev-parse", "--show-toplevel"] => Some(ROOT.into()),
        ["dirname", ..] => last.map(|path| match paths::parent(path) {
            "" if path.contains(UNKNOWN) => UNKNOWN.into(),
            "" => ".".into(),
            parent => parent.into(),
        }),
        ["realpath" | "readlink" | "which", ..] | ["command", "-v", _] => last.map(String::from),
        _ => None,
    }
}
