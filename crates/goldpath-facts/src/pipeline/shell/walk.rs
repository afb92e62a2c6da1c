//! Goes through a script's statements as a shell would, down every path that may be taken.

use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use super::builtins::{Leave, Outcome};
use super::failure::{Stake, judges, leaves_well, passes_status_on};
use super::lower::parse;
use super::notes::Notes;
use super::state::{Options, Session, Value};
use super::syntax::{Joint, Parsed, Simple, Statement, Word};
use super::words::{Expansion, absolute};
use super::{condition, plain};
use crate::pipeline::frame::Frame;
use crate::pipeline::limits;
use crate::pipeline::model::{Clues, Reach};
use crate::pipeline::reader::Reader;
use crate::pipeline::script::Script;
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::{UNKNOWN, both, either};
use crate::tool::program_name;

pub const GOES_ON: &str = "the script goes on after it fails";
const OR: &str = "`||` swallows its failure";
const PIPE: &str = "a pipe hides its failure, since `pipefail` is off";
pub const CONDITION: &str = "its failure only decides a branch";
const BACKGROUND: &str = "it runs in the background, and nothing waits for its status";
pub const SUBSTITUTION: &str = "only its output is used, not its status";
/// A loop over more values goes round once, with an unknown one.
const MOST_ROUNDS: usize = 32;
/// What a walked statement counts for against the limit on followed text.
const STATEMENT_COST: usize = 256;

/// The script that is being walked.
#[derive(Clone)]
pub struct Walk {
    pub(super) script: Arc<Script>,
    /// The script that was started, and what it parses to. A function may be written in another.
    pub(super) outermost: Arc<Script>,
    pub(super) parsed: Arc<Parsed>,
    /// The frame in which the script as a whole fails.
    pub(super) whole: Frame,
    /// It can fail on a status or an output that it has kept.
    pub(super) judges: bool,
    pub(super) notes: Arc<OnceLock<Notes>>,
    /// Where the script starts, for a limit that it runs into.
    pub(super) start: Spot,
}

pub fn parsed(reader: &mut Reader<'_>, text: &str) -> Arc<Parsed> {
    let whole = |statements| Parsed { statements, ..Parsed::default() };
    reader.parses.of(text, || plain::statements(text).map_or_else(|| parse(text), whole))
}

/// Runs a script in a shell that is there already.
pub fn script(
    reader: &mut Reader<'_>,
    session: &mut Session,
    script: Script,
    stake: Stake,
) -> Outcome {
    let script = Arc::new(script);
    let spot = Spot::in_script(&script, 0..script.text.len());
    let whole = session.frame.clone();
    if script.text.len() > limits::SCRIPT_BYTES {
        reader.past_limit(
            format_args!("{} MiB for a script", limits::SCRIPT_BYTES >> 20),
            &spot,
            &whole,
        );
        return Outcome::default();
    } else if !reader.spend(script.text.len(), &spot, &whole) {
        return Outcome::default();
    }
    let parsed = parsed(reader, &script.text);
    let judges = parsed.statements.iter().any(|it| judges(it, session));
    let walk = Walk {
        start: Spot::in_script(&script, 0..0),
        notes: if judges {
            reader.parses.of(Arc::as_ptr(&parsed), OnceLock::new)
        } else {
            Arc::default()
        },
        outermost: script.clone(),
        script,
        parsed: parsed.clone(),
        whole,
        judges,
    };
    let Some((offset, rest)) = &parsed.broken else {
        return walk.sequence(reader, session, &parsed.statements, stake);
    };
    let (spot, reason) = (walk.spot(*offset..*offset), "has a shell script that does not parse");
    // The rest may be shell that the grammar lacks, so each of its lines and words leaves a question open.
    let unread = &walk.script.text[walk.script.text.floor_char_boundary(parsed.whole_until)..];
    let mut clues = Clues { may_be_tests: true, ..Clues::default() };
    clues.add_words(unread);
    reader.doubt_about(
        spot.file(),
        spot.problem(reason),
        Reach::Program(Arc::new(clues)),
        &walk.whole,
    );
    walk.sequence(reader, session, &parsed.statements, Stake { lost: Some(GOES_ON), ..stake });
    let mut session = session.clone();
    session.frame.guess(reason, &spot);
    walk.sequence(reader, &mut session, rest, stake);
    // The lines of its functions are among these, so a call would only go through them again.
    session.functions = Rc::default();
    for line in unread.split(['\n', ';', '(', ')']).filter(|it| !it.trim().is_empty()) {
        if reader.spend(STATEMENT_COST, &spot, &walk.whole)
            && self::parsed(reader, line).broken.is_none()
        {
            self::script(reader, &mut session, spot.standing_for(line), stake);
        }
    }
    Outcome::default()
}

impl Walk {
    pub(super) fn spot(&self, bytes: Range<usize>) -> Spot {
        let [start, end] =
            [bytes.start, bytes.end].map(|at| self.script.text.floor_char_boundary(at));
        Spot::in_script(&self.script, start..end.max(start))
    }

    /// What a statement that may not run sets is certain while it runs, and doubtful afterwards.
    fn perhaps(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        statement: &Statement,
        stake: Stake,
        is_certain: bool,
    ) -> Outcome {
        let before = (!is_certain).then(|| session.variables.clone());
        let outcome = self.statement(reader, session, statement, stake);
        before.iter().for_each(|it| session.variables.doubt_changes_since(it));
        outcome
    }

    fn sequence(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        all: &[Statement],
        stake: Stake,
    ) -> Outcome {
        let mut outcome = Outcome::status(Some(true));
        for (index, statement) in all.iter().enumerate() {
            let lost = match all.get(index + 1) {
                None => stake.lost,
                Some(next) if passes_status_on(next) || self.keeps_status(next, session) => None,
                Some(_) => Some(GOES_ON),
            };
            // `$PIPESTATUS` reaches into a pipe.
            let (options, is_kept) = (session.options, lost.is_none() && index + 1 < all.len());
            let keeps_a_pipe = is_kept && matches!(statement, Statement::Pipe(_));
            session.options.pipefail |= keeps_a_pipe && self.script.text.contains("PIPESTATUS");
            outcome = self.statement(reader, session, statement, Stake { lost, ..stake });
            session.options = if keeps_a_pipe { options } else { session.options };
            if outcome.leaves.is_some() {
                break;
            }
        }
        outcome
    }

    pub(super) fn statement(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        statement: &Statement,
        stake: Stake,
    ) -> Outcome {
        if !reader.spend(STATEMENT_COST, &self.start, &self.whole) {
            return Outcome { leaves: Some(Leave::Shell), ..Outcome::default() };
        }
        reader.nested(&self.start, &self.whole, |reader| match statement {
            Statement::Command(command) => self.command(reader, session, command, stake),
            Statement::Sequence(all) => self.sequence(reader, session, all, stake),
            Statement::Subshell(inner) => self.subshell(reader, session, inner, stake),
            Statement::Chain(links) => self.chain(reader, session, links, stake),
            Statement::Pipe(stages) => self.pipe(reader, session, stages, stake),
            Statement::Not(inner) => {
                let outcome = self.statement(reader, session, inner, stake.under_negation());
                Outcome::status(outcome.succeeds.map(|it| !it))
            }
            Statement::Background(inner) => {
                let is_awaited = self.parsed.statements.iter().any(|it| self.waits(it, session));
                self.subshell(
                    reader,
                    session,
                    inner,
                    stake.tested((!is_awaited).then_some(BACKGROUND)),
                );
                Outcome::default()
            }
            Statement::If(branches, otherwise) => {
                self.branches(reader, session, branches, otherwise, stake)
            }
            Statement::Case(subject, arms) => self.case(reader, session, subject, arms, stake),
            Statement::For(name, values, body) => {
                self.for_each(reader, session, name, values.as_deref(), body, stake)
            }
            Statement::While { until, condition, body } => {
                self.repeat(reader, session, *until, condition, body, stake)
            }
            Statement::Function(name, body) => {
                Rc::make_mut(&mut session.functions)
                    .insert(name.clone(), (body.clone(), self.script.clone()));
                Outcome::default()
            }
        })
    }

    /// A failure inside ends only the subshell, so what becomes of that decides.
    fn subshell(
        &self,
        reader: &mut Reader<'_>,
        session: &Session,
        inner: &Statement,
        stake: Stake,
    ) -> Outcome {
        let mut child = session.clone();
        child.forgets_notes = self.judges && !judges(inner, session);
        if let Some(reason) = stake.excuse(session) {
            let mut bytes = 0..0;
            inner.has(&mut |first| {
                bytes = first.bytes.clone();
                true
            });
            child.frame.forgive(reason, &self.spot(bytes));
        }
        let outcome = self.statement(reader, &mut child, inner, Stake { lost: None, ..stake });
        Outcome { leaves: None, ..outcome }
    }

    fn chain(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        links: &[(Joint, Statement)],
        stake: Stake,
    ) -> Outcome {
        let mut outcome = Outcome::status(Some(true));
        let mut next_handler = 0;
        for (index, (joint, statement)) in links.iter().enumerate() {
            let runs = outcome.succeeds.map(|it| it == (*joint == Joint::And));
            if runs == Some(false) {
                continue;
            }
            while next_handler <= index
                || links.get(next_handler).is_some_and(|(joint, _)| *joint == Joint::And)
            {
                next_handler += 1;
            }
            // In `a || echo failed && exit 1`, all that follows the `||` is the handler.
            let handlers = &links[next_handler.min(links.len())..];
            let stake = match handlers {
                [] if index + 1 == links.len() => stake,
                [] if self.gets_past_giving_up(&links[links.len() - 1].1, stake) => {
                    stake.tested(None)
                }
                [] => stake.tested(stake.lost),
                _ => {
                    self.handled_by_any(handlers, session, stake).unwrap_or(stake.tested(Some(OR)))
                }
            };
            let next = self.perhaps(reader, session, statement, stake, runs.is_some());
            if runs.is_some() && next.leaves.is_some() {
                return next;
            }
            let join = if *joint == Joint::And { both } else { either };
            let succeeds =
                if next.leaves.is_some() { None } else { join(outcome.succeeds, next.succeeds) };
            outcome =
                Outcome { succeeds, prints: next.prints.or(outcome.prints), ..Outcome::default() };
        }
        outcome
    }

    fn pipe(
        &self,
        reader: &mut Reader<'_>,
        session: &Session,
        stages: &[Statement],
        stake: Stake,
    ) -> Outcome {
        let relays = |it: &Simple| {
            let words: Vec<_> = it.words.iter().filter_map(Word::literal).collect();
            let mut tools = words.iter().filter_map(|word| reader.tools.tool(&program_name(word)));
            tools.any(|(_, tool)| {
                tool.relays && tool.relays_with.as_deref().is_none_or(|it| words.contains(&it))
            })
        };
        let is_relayed = matches!(stages.last(), Some(Statement::Command(last)) if relays(last));
        let mut piped = None;
        for (index, stage) in stages.iter().enumerate() {
            let stake = match index + 1 == stages.len() {
                true => stake,
                false if session.options.pipefail || is_relayed => Stake { is_read: true, ..stake },
                false => Stake { is_read: true, ..stake.tested(Some(PIPE)) },
            };
            let first = reader.found.runs.len();
            let outcome = self.subshell(reader, session, stage, stake);
            let runs = &mut reader.found.runs;
            runs[first..].iter_mut().for_each(|run| run.wiring.piped = run.wiring.piped.or(piped));
            piped = (first..runs.len()).next_back().or(outcome.passes_on);
        }
        Outcome::default()
    }

    fn branches(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        branches: &[(Statement, Statement)],
        otherwise: &Statement,
        stake: Stake,
    ) -> Outcome {
        let mut is_certain = true;
        for (condition, body) in branches {
            let lost = |on_failure, on_success, is_negated| {
                self.lost_in_a_condition(on_failure, on_success, is_negated, session, stake)
            };
            let negated = Some(lost(body, otherwise, true));
            let tested = Stake { negated, ..stake.tested(lost(otherwise, body, false)) };
            match self.perhaps(reader, session, condition, tested, is_certain).succeeds {
                Some(false) => {}
                Some(true) => return self.branch(reader, session, body, stake, is_certain),
                None => {
                    is_certain = false;
                    self.branch(reader, session, body, stake, false);
                }
            }
        }
        self.branch(reader, session, otherwise, stake, is_certain)
    }

    /// A branch that may not be taken ends nothing, and if it leaves, it changes nothing.
    fn branch(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        body: &Statement,
        stake: Stake,
        is_certain: bool,
    ) -> Outcome {
        if is_certain {
            return self.statement(reader, session, body, stake);
        }
        let mut tried = session.clone();
        if self.perhaps(reader, &mut tried, body, stake, false).leaves != Some(Leave::Shell) {
            *session = tried;
        }
        Outcome::default()
    }

    fn case(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        subject: &Word,
        arms: &[(Vec<Word>, Statement)],
        stake: Stake,
    ) -> Outcome {
        let (subject, is_doubtful) = self.expand(reader, session, stake, |it| it.text(subject));
        let (subject, mut is_certain) = (if is_doubtful { UNKNOWN } else { &subject }, true);
        for (patterns, body) in arms {
            let (patterns, _) = self.expand(reader, session, stake, |it| {
                patterns.iter().map(|word| it.text(word)).collect::<Vec<_>>()
            });
            match patterns.iter().map(|it| condition::fits(subject, it)).fold(Some(false), either) {
                Some(false) => {}
                Some(true) => return self.branch(reader, session, body, stake, is_certain),
                None => {
                    is_certain = false;
                    self.branch(reader, session, body, stake, false);
                }
            }
        }
        Outcome::default()
    }

    fn for_each(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        name: &str,
        values: Option<&[Word]>,
        body: &Statement,
        stake: Stake,
    ) -> Outcome {
        let written = match values {
            Some(words) => {
                self.expand(reader, session, stake.tested(Some(SUBSTITUTION)), |it| {
                    it.fields(words)
                })
                .0
            }
            None => session.arguments.to_vec(),
        };
        let mut values = Vec::new();
        for value in written {
            match value.contains('*') {
                true => values.extend(self.matching(reader, &session.frame, &value)),
                false => values.push(value),
            }
        }
        if values.len() > MOST_ROUNDS {
            values = vec![UNKNOWN.into()];
        }
        let may_skip = leaves_well(body, &["break", "continue"]);
        let stake =
            Stake { loop_judges: may_skip && self.judges_loop(body, name, session), ..stake };
        for text in values {
            session.set(name, Value { text, ..Value::default() });
            let outcome = self.statement(reader, session, body, stake);
            match outcome.leaves {
                Some(Leave::Loop) => break,
                Some(Leave::Function | Leave::Shell) => return outcome,
                _ => {}
            }
        }
        Outcome::default()
    }

    /// The files, or else the folders, that a glob stands for. With none, it may match what the pipeline makes.
    fn matching(&self, reader: &mut Reader<'_>, frame: &Frame, glob: &str) -> Vec<String> {
        let (spot, glob) = (self.spot(0..0), glob.trim_end_matches('/'));
        let files = reader.glob(&frame.folder, glob, &spot, frame);
        let mut found: Vec<_> = files.into_iter().map(|id| absolute(reader.path(id))).collect();
        let inside = reader.glob(&frame.folder, &format!("{glob}/*"), &spot, frame);
        found.extend(
            inside.into_iter().map(|id| absolute(goldpath_tree::paths::parent(reader.path(id)))),
        );
        found.dedup();
        if found.is_empty() { vec![UNKNOWN.into()] } else { found }
    }

    /// Goes round while the condition is known to hold, as it is where a script reads its arguments.
    fn repeat(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        until: bool,
        condition: &Statement,
        body: &Statement,
        stake: Stake,
    ) -> Outcome {
        let stake = Stake { loop_judges: self.judges_loop(body, "", session), ..stake };
        // One that is tried until it succeeds holds the script up, unless the loop gives way.
        let gives_way = leaves_well(body, &["break", "exit", "return"]) && !stake.loop_judges;
        let retries = until || matches!(condition, Statement::Not(_));
        let tested = stake.tested((!retries || gives_way).then_some(CONDITION));
        for _ in 0..MOST_ROUNDS {
            let arguments = session.arguments.len();
            let goes_round =
                self.statement(reader, session, condition, tested).succeeds.map(|it| it != until);
            if goes_round == Some(false) {
                break;
            }
            let outcome = self.branch(reader, session, body, stake, goes_round.is_some());
            match outcome.leaves {
                Some(Leave::Function | Leave::Shell) => return outcome,
                Some(Leave::Loop) => break,
                _ if session.arguments.len() == arguments => break,
                _ => {}
            }
        }
        Outcome::default()
    }

    /// Gives the result of `work`, and whether it rests on a doubtful value.
    pub(super) fn expand<T>(
        &self,
        reader: &mut Reader<'_>,
        session: &mut Session,
        stake: Stake,
        work: impl FnOnce(&mut Expansion<'_>) -> T,
    ) -> (T, bool) {
        let mut substitute = |statement: &Statement, session: &Session| {
            // Bash turns `set -e` off inside.
            let child = Session {
                options: Options { errexit: false, ..session.options },
                ..session.clone()
            };
            let stake = Stake {
                lost: stake.excuse(session),
                is_read: true,
                is_only_shown: stake.is_only_shown,
                ..Stake::WHOLE
            };
            self.subshell(reader, &child, statement, stake).prints.unwrap_or_else(|| UNKNOWN.into())
        };
        let mut expansion = Expansion::new(session, &mut substitute);
        (work(&mut expansion), expansion.is_doubtful)
    }
}
