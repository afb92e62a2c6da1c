//! One simple command of a script: its assignments and words, and what it starts.

use std::ops::Range;
use std::sync::Arc;

use super::builtins::{self, Leave, Outcome};
use super::failure::{Stake, gives_up, judges, takes_note};
use super::state::{SEPARATOR, Session, Value};
use super::syntax::{Part, Simple, Word};
use super::walk::{SUBSTITUTION, Walk, script};
use super::words::{Expansion, absolute};
use crate::pipeline::frame::Frame;
use crate::pipeline::limits;
use crate::pipeline::model::{Run, RunKind};
use crate::pipeline::reader::{Command, Reader};
use crate::pipeline::script::Script;
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::UNKNOWN;

impl Walk {
    pub(super) fn command(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        command: &Simple,
        stake: Stake,
    ) -> Outcome {
        let is_only_shown = self.only_shows(command, stake);
        let inner = Stake { is_only_shown, ..stake.tested(Some(SUBSTITUTION)) };
        let first = reader.found.runs.len();
        let (mut words, is_doubtful) =
            self.expand(reader, session, inner, |it| it.fields(&command.words));
        let (inputs, _) = self.expand(reader, session, inner, |it| it.fields(&command.inputs));
        let substituted = match first..reader.found.runs.len() {
            none if none.is_empty() => kept_output(command, session).unwrap_or(none),
            some => some,
        };
        // A bare assignment has the status of the commands in it.
        let assigned = self.assignments(
            reader,
            session,
            command,
            if command.words.is_empty() { Stake { is_only_shown, ..stake } } else { inner },
        );
        let spot = self.spot(command.bytes.clone());
        let is_the_shells_own = |name: &&String| {
            builtins::OWN.contains(&name.as_str()) || session.functions.contains_key(*name)
        };
        if let Some(name) = words.first().filter(is_the_shells_own) {
            let mut run = Run::plain(RunKind::Command, name, "", &spot, &session.frame);
            (run.wiring.substituted, run.wiring.handed_on) =
                (substituted.clone(), words[1..].to_vec());
            reader.record(run);
        }
        match words.first().map(String::as_str) {
            None | Some("local" | "declare" | "readonly" | "typeset") => {
                assigned.into_iter().for_each(|(name, value)| session.set(name, value));
                return Outcome::default();
            }
            Some("((" | "let") => {
                let written = self.script.text.get(command.bytes.clone()).unwrap_or_default();
                let names = written.split(|c: char| !c.is_alphanumeric() && c != '_');
                names.for_each(|name| session.variables.doubt(name));
                return Outcome::default();
            }
            Some("trap") => self.set_trap(reader, session, &words, &spot),
            Some("export") => {
                assigned.iter().for_each(|(name, value)| session.set(name, value.clone()));
                for name in
                    words[1..].iter().map(String::as_str).chain(assigned.iter().map(|it| it.0))
                {
                    let (name, given) = name
                        .split_once('=')
                        .map_or((name, None), |(name, value)| (name, Some(value)));
                    let value = given
                        .map(String::from)
                        .or_else(|| Some(session.variables.get(name)?.text.clone()));
                    value.into_iter().for_each(|value| session.frame.set(name, value));
                }
                return Outcome::default();
            }
            _ => {}
        }
        let keywords =
            words.iter().take_while(|it| matches!(it.as_str(), "exec" | "time" | "call")).count();
        let replaces_the_shell =
            words.drain(..keywords).any(|it| it == "exec") && !words.is_empty();
        let stake = Stake { lost: stake.lost.filter(|_| !replaces_the_shell), ..stake };
        let mut frame = session.frame.clone();
        assigned.into_iter().for_each(|(name, value)| frame.set(name, value.text));
        let plain: Vec<&str> = words.iter().map(String::as_str).collect();

        let outcome = if let Some(outcome) =
            self.in_this_shell(reader, session, &words, &spot, &frame, stake)
        {
            outcome
        } else if let Some(outcome) = builtins::run(reader, session, &plain) {
            let target = command
                .output
                .as_ref()
                .map(|word| self.expand(reader, session, inner, |it| it.text(word)).0);
            let variable = outcome.prints.as_ref().and_then(|it| it.split_once('='));
            if target.is_some_and(|it| Some(&*it) == session.frame.variable("GITHUB_ENV")) {
                session.handed_on.extend(variable.map(|(name, value)| (name.into(), value.into())));
            }
            let passes_on =
                substituted.clone().next_back().filter(|_| plain.last() == Some(&UNKNOWN));
            Outcome { succeeds: outcome.succeeds.filter(|_| !is_doubtful), passes_on, ..outcome }
        } else if plain.is_empty() {
            Outcome::default()
        } else {
            let prints = builtins::output_of(&plain);
            let excuse = stake.excuse(session).filter(|_| !self.searches_output_of(command));
            excuse.into_iter().for_each(|reason| frame.forgive(reason, &spot));
            let is_read = stake.is_read || command.output.is_some();
            let input = command.here_document.clone().map(|bytes| {
                let text = self.script.text.get(bytes.clone()).unwrap_or_default();
                self.spot(bytes).standing_for(text)
            });
            let is_judged = self.judges
                && (stake.is_read && !stake.is_only_shown || self.comes_back_to_output_of(command));
            let judged_in = is_judged.then(|| self.whole.clone());
            let output = command.output.as_ref().map(|word| {
                Expansion::new(&mut session.clone(), &mut |_, _| UNKNOWN.into()).text(word)
            });
            if let ["cat", path] = plain[..]
                && output.as_deref().is_some_and(|it| Some(it) == frame.variable("GITHUB_ENV"))
            {
                session.handed_on.extend(variables_in(reader, path, &frame));
            }
            let first = reader.found.runs.len();
            reader.start(Command { words, spot: spot.clone(), frame, input, judged_in });
            // Wrappers and what they start share the spot.
            for run in reader.found.runs[first..].iter_mut().take_while(|it| it.spot.is(&spot)) {
                (run.wiring.substituted, run.wiring.is_read) = (substituted.clone(), is_read);
                (run.wiring.input, run.wiring.output) = (inputs.first().cloned(), output.clone());
            }
            Outcome { prints, ..Outcome::default() }
        };
        Outcome { leaves: outcome.leaves.or(replaces_the_shell.then_some(Leave::Shell)), ..outcome }
    }

    /// Whether the script names the file that the command writes to once more.
    fn comes_back_to_output_of(&self, command: &Simple) -> bool {
        let is_named_again = |path: &str| {
            let (text, name) = (&self.script.text, goldpath_tree::paths::name(path));
            let goes_on = |c: char| c.is_alphanumeric() || "._-".contains(c);
            let mut words = text.match_indices(name).filter(|(at, _)| {
                !text[..*at].ends_with(goes_on) && !text[at + name.len()..].starts_with(goes_on)
            });
            !path.starts_with("/dev/") && words.nth(1).is_some()
        };
        command.output.as_ref().is_some_and(|it| it.literal().is_none_or(is_named_again))
    }

    /// Whether the script can fail on what it finds in the file that the command writes to.
    fn searches_output_of(&self, command: &Simple) -> bool {
        let Some(file) = command.output.as_ref().and_then(Word::literal).filter(|_| self.judges)
        else {
            return false;
        };
        let mut searches_it = |it: &Simple| {
            it.name() == Some("grep") && it.words.iter().any(|word| word.literal() == Some(file))
        };
        self.parsed.statements.iter().any(|it| it.has(&mut searches_it))
    }

    fn assignments<'c>(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        command: &'c Simple,
        stake: Stake,
    ) -> Vec<(&'c str, Value)> {
        let mut values = Vec::new();
        for assignment in &command.assignments {
            let first = reader.found.runs.len();
            let (text, is_doubtful) =
                self.expand(reader, session, stake, |it| match assignment.is_array {
                    true => {
                        it.fields(&assignment.value)
                            .iter()
                            .flat_map(|item| [SEPARATOR, item])
                            .collect::<String>()
                            + SEPARATOR
                    }
                    false => assignment.value.iter().map(|word| it.text(word)).collect(),
                });
            let earlier = session
                .variables
                .get(&assignment.name)
                .filter(|it| assignment.appends && it.text.len() < limits::SCRIPT_BYTES);
            let text = earlier.map_or(String::new(), |it| it.text.clone()) + &text;
            let printed_by = Some(first..reader.found.runs.len()).filter(|it| !it.is_empty());
            let printed_by = printed_by.unwrap_or_default();
            values.push((assignment.name.as_str(), Value { text, is_doubtful, printed_by }));
        }
        values
    }

    /// A function, `source` or `eval`.
    fn in_this_shell(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        words: &[String],
        spot: &Spot,
        frame: &Frame,
        stake: Stake,
    ) -> Option<Outcome> {
        let (name, arguments) = words.split_first()?;
        let function = session.functions.get(name).cloned();
        if function.is_none() && !matches!(name.as_str(), "source" | "." | "eval") {
            return None;
        }
        // To `set -e`, the call is one command with the status of its last.
        let stake = Stake { lost: stake.excuse(session), ..stake };
        let (before, inside) = (session.clone(), frame.through_command(spot));
        let outcome = match (name.as_str(), function) {
            // A function that calls itself as it was called has nothing new to run.
            (_, Some((body, _))) if reader.is_following((Arc::as_ptr(&body), words)) => {
                return Some(Outcome::default());
            }
            (_, Some((body, script))) => {
                (session.frame, session.arguments) = (inside, arguments.to_vec().into());
                // Only `exit`, or a note in a variable, gets past a caller that ignores the function's status.
                let is_noted = self.judges && takes_note(&body) && !gives_up(&body, session);
                let excuse = stake
                    .excuse(session)
                    .filter(|_| !is_noted && !body.has(&mut |it| it.name() == Some("exit")));
                excuse.into_iter().for_each(|reason| session.frame.forgive(reason, spot));
                let (start, judges) =
                    (Spot::in_script(&script, 0..0), self.judges || judges(&body, session));
                let walk = Self { judges, start, script, ..self.clone() };
                let outcome = reader.call((Arc::as_ptr(&body), words), spot, frame, |reader| {
                    walk.statement(reader, session, &body, stake)
                });
                session.arguments = before.arguments;
                outcome
            }
            ("source" | ".", _) => {
                let file = reader.find(&frame.folder, arguments.first()?);
                let source = reader.open_tasks(file?, None, frame)?;
                (session.frame, session.name) = (inside, Some(absolute(&source.path).into()));
                let read = |reader: &mut Reader<'_>| {
                    script(reader, session, Script::whole(&source), stake)
                };
                let outcome = reader.call((source.id, "source"), spot, frame, read);
                session.name = before.name;
                outcome
            }
            ("eval", _) if arguments.iter().all(|it| it == UNKNOWN) => {
                return Some(Outcome::default());
            }
            ("eval", _) => script(reader, session, spot.standing_for(&arguments.join(" ")), stake),
            _ => return None,
        };
        let left = std::mem::replace(&mut session.frame, before.frame);
        session.frame.move_like(&left);
        Some(Outcome { leaves: outcome.leaves.filter(|it| *it == Leave::Shell), ..outcome })
    }
}

/// The runs whose output a command is given in a variable, as its only value that is not fixed.
fn kept_output(command: &Simple, session: &Session) -> Option<Range<usize>> {
    let words = command.words.iter().chain(&command.inputs);
    let mut open = words.flat_map(|it| &it.0).filter(|it| !matches!(it.part, Part::Text(_)));
    match (&open.next()?.part, open.next()) {
        (Part::Variable(name, None), None) => Some(session.variables.get(name)?.printed_by.clone()),
        _ => None,
    }
}

/// The `NAME=value` lines of a file in the repository.
fn variables_in(reader: &mut Reader<'_>, path: &str, frame: &Frame) -> Vec<(String, String)> {
    let source = reader.find(&frame.folder, path).and_then(|it| reader.open_tasks(it, None, frame));
    let lines = source.iter().flat_map(|it| it.text.lines()).filter_map(|it| it.split_once('='));
    lines.map(|(name, value)| (name.into(), value.trim_end().into())).collect()
}
