//! `runs`, `ci`, `ci-uses` and `action`: questions about the pipelines.

use std::collections::HashSet;
use std::sync::Arc;

use goldpath_document::nearest;
use goldpath_facts::pipeline::{Demand, Doubt, Reach, Run, RunKind, Spot, Triggers};
use goldpath_facts::tool::{Purpose, Tools};
use goldpath_facts::{Component, ECOSYSTEMS, FileId, Inventory, Package};
use goldpath_tree::{Problem, paths};

use super::container;
use super::hazard::Question;
use super::inspection::{Context, LeafId, Sighting};
use super::run_index::RunIndex;
use crate::detector::Pattern;
use crate::fault::Flaw;
use crate::matching::expression::Expression;
use crate::scope::Scope;
use crate::subject::Subject;
use crate::verdict::Finding;

/// How many commands that almost count are shown.
const MOST_MISSES: usize = 5;

pub enum Ci {
    Runs(Demand),
    /// The text of any command or action that can run.
    Text(RunKind, Expressions),
    /// The name after any `uses`.
    Action(Expressions),
    Hazard(Question),
}

pub struct Expressions {
    matches: Expression,
    unless: Option<Expression>,
}

/// The part of the pipelines that a leaf is asked about.
#[derive(Clone, Copy)]
pub struct View<'v> {
    pub context: &'v Context<'v>,
    pub leaf: LeafId,
    pub scope: &'v Scope,
    pub package: Option<&'v Package>,
    pub component: Option<&'v Component>,
    pub file: Option<FileId>,
}

impl Expressions {
    pub fn new(key: &'static str, pattern: &Pattern) -> Self {
        Self {
            matches: Expression::with_case(key, &pattern.matches),
            unless: Expression::of("unless", &pattern.unless),
        }
    }

    /// An action is the same under another tag, branch or letter case.
    fn action(&self, uses: &str) -> Subject {
        action(uses).at_version_in(uses, |it| self.hold_for(&[it]))
    }

    /// One of a value's spellings matches, and none is excused.
    fn hold_for(&self, spellings: &[&str]) -> bool {
        spellings.iter().any(|it| self.matches.is_match(it))
            && !spellings.iter().any(|it| self.unless.iter().any(|unless| unless.is_match(it)))
    }
}

impl View<'_> {
    /// `None` when it cannot be told whether the run is for the component.
    fn is_served_by(&self, run: &Run) -> Option<bool> {
        self.component.map_or(Some(true), |it| run.serves(self.context.inventory, it))
    }

    /// Why a run may be no evidence here.
    fn doubt_about(&self, run: &Run) -> Option<Problem> {
        let is_astray = self.is_served_by(run).is_none();
        let reason =
            "runs in a folder that is not in the repository, so its component is not known";
        run.guessed().or_else(|| is_astray.then(|| run.spot.problem(reason)))
    }

    fn sees(&self, files: &[FileId]) -> bool {
        self.file.is_none_or(|file| files.contains(&file))
            && self.scope.admits_way(self.context.inventory, files)
    }
}

impl Ci {
    pub fn runs(demand: &Demand) -> Result<Self, Flaw> {
        let known = || ECOSYSTEMS.iter().map(|ecosystem| ecosystem.name);
        if demand.purposes.is_empty() && demand.tools.is_empty() && demand.with.is_empty() {
            return Err(Flaw::at("runs", "`runs` needs a purpose, a tool or arguments"));
        } else if let Some(name) =
            demand.ecosystems.iter().find(|name| !known().any(|it| it == *name))
        {
            return Err(Flaw::at(
                "runs",
                format!(
                    "unknown ecosystem `{name}`, expected one of {}",
                    known().collect::<Vec<_>>().join(", ")
                ),
            ));
        }
        Ok(Self::Runs(demand.clone()))
    }

    pub fn verify(&self, tools: &Tools) -> Result<(), Flaw> {
        match self {
            Self::Text(_, it) | Self::Action(it) => it.unless.iter().chain([&it.matches]).try_for_each(Expression::verify),
            Self::Hazard(question) => question.verify(),
            // A slip in a purpose would otherwise be a program that nobody runs.
            Self::Runs(demand) => demand.tools.iter().filter(|name| tools.tool(name).is_none()).try_for_each(|name| {
                let Some(purpose) = nearest(name, Purpose::NAMES).filter(|it| it.get(..3) == name.get(..3)) else { return Ok(()) };
                Err(Flaw::at("runs", format!("`{name}` is no purpose and no tool in the table: write `{purpose}`, or add it to the table")))
            }),
        }
    }

    /// The files that hold a step, or lie on the way to one.
    pub fn files(context: &Context<'_>) -> Vec<FileId> {
        let pipelines = context.pipelines();
        let of_steps = pipelines
            .every_run()
            .flat_map(Run::files)
            .chain(pipelines.doubts.iter().flat_map(Doubt::files));
        let mut files: Vec<_> =
            of_steps.chain(pipelines.actions.iter().map(|(_, spot)| spot.file())).collect();
        files.sort_unstable();
        files.dedup();
        files
    }

    /// The runs that it describes, whether or not they count.
    pub fn described<'v>(&'v self, view: View<'v>) -> impl Iterator<Item = &'v Run> {
        self.candidates(view)
            .filter(move |run| self.describes(run, view.context.tools) && self.is_in(run, view))
    }

    /// The runs that can matter to a view. One index serves all files, packages and components.
    fn candidates<'v>(&self, view: View<'v>) -> impl Iterator<Item = &'v Run> + use<'v> {
        let View { context, leaf, .. } = view;
        let (pipelines, tools) = (context.pipelines(), context.tools);
        let may_matter = |run: &Run| {
            self.describes(run, tools)
                || matches!(self, Self::Runs(it) if it.is_missed_by(run, tools))
        };
        let likely = || match self {
            Self::Runs(demand) => context.roster().runs_for(demand, tools),
            Self::Text(..) => (0..pipelines.every_run().count()).collect(),
            Self::Action(_) | Self::Hazard(_) => Vec::new(),
        };
        let index = || {
            context.runs.get_or(leaf, || {
                let runs = likely()
                    .into_iter()
                    .filter_map(|at| Some((at, pipelines.every_run().nth(at)?)));
                let runs = runs.filter(|(_, run)| may_matter(run));
                Arc::new(RunIndex::of(runs, context.inventory, matches!(self, Self::Text(..))))
            })
        };
        let rival = view.component.filter(|it| !it.is_alone_of_its_kind);
        let positions = match (view.file, view.package, rival) {
            (Some(file), ..) => index().through(file),
            (_, Some(package), _) => index().near([package.folder.as_str()]),
            (.., Some(component)) => {
                let members = component.members.iter().map(|&at| &context.inventory.packages()[at]);
                index()
                    .near(members.map(|it| it.folder.as_str()).chain([component.folder.as_str()]))
            }
            _ => likely(),
        };
        positions.into_iter().filter_map(|at| pipelines.every_run().nth(at))
    }

    fn describes(&self, run: &Run, tools: &Tools) -> bool {
        match self {
            Self::Runs(demand) => demand.describes(run, tools),
            Self::Text(kind, _) if run.kind != *kind || run.triggers() == Triggers::NEVER => false,
            Self::Text(RunKind::Action, expressions) => expressions.hold_for(&[&run.program]),
            Self::Text(_, expressions) => {
                expressions.hold_for(&[from_the_program_on(&run.spot.text()), &run.line()])
            }
            Self::Action(_) | Self::Hazard(_) => false,
        }
    }

    fn is_in(&self, run: &Run, view: View<'_>) -> bool {
        let inventory: &Inventory<'_> = view.context.inventory;
        // A pattern cannot tell what a command in a folder above takes along, so there it counts.
        let may_reach = |package: &Package| {
            matches!(self, Self::Text(..))
                && paths::below(run.folder(), &package.manifest).is_some()
        };
        view.sees(&run.files())
            && view.is_served_by(run) != Some(false)
            && view
                .package
                .is_none_or(|package| may_reach(package) || run.works_on(inventory, package))
            && view.scope.admits_packages(inventory, |package| run.works_on(inventory, package))
    }

    /// Why a run that it describes does not count.
    pub fn objection(&self, run: &Run) -> Option<String> {
        let Self::Runs(demand) = self else { return None };
        let note = demand.counts.objection(run)?;
        let is_here = (note.spot.path(), note.spot.line()) == (run.spot.path(), run.spot.line());
        Some(if is_here {
            note.reason
        } else {
            format!("{} ({}:{})", note.reason, note.spot.path(), note.spot.line())
        })
    }

    pub fn take(&self, view: View<'_>, wanted: usize) -> Sighting {
        let (pipelines, tools) = (view.context.pipelines(), view.context.tools);
        if let Self::Hazard(question) = self {
            return question.take(pipelines, |files| view.sees(files), wanted);
        }
        let (mut sighting, mut seen) = (Sighting::default(), HashSet::new());
        if let Self::Action(expressions) = self {
            let named = pipelines
                .actions
                .iter()
                .filter(|(name, spot)| expressions.hold_for(&[name]) && view.sees(&[spot.file()]));
            let evidence = |(name, spot): &(String, Spot)| {
                finding(spot, &spot.text()).about(expressions.action(name))
            };
            sighting.found = named.take(wanted).map(evidence).collect();
        }
        for run in self.described(view) {
            let objection = self.objection(run);
            if !seen.insert((
                run.spot.file(),
                run.spot.bytes(),
                run.spot.text(),
                objection.is_some(),
                view.doubt_about(run).is_some(),
            )) {
                continue;
            }
            match (objection, view.doubt_about(run)) {
                (None, None) => sighting.found.push(self.evidence(run)),
                (None, Some(doubt)) => sighting.doubts.push(doubt),
                (Some(why), None) => miss(&mut sighting, run, &why),
                (Some(_), Some(_)) => {}
            }
            if sighting.found.len() >= wanted {
                return sighting;
            }
        }
        if let Self::Runs(demand) = self {
            let only_rewrites = |run: &&Run| {
                demand.is_missed_by(run, tools) && run.guessed().is_none() && self.is_in(run, view)
            };
            self.candidates(view)
                .filter(only_rewrites)
                .for_each(|run| miss(&mut sighting, run, "a difference does not fail it"));
        }
        let is_open_to = |doubt: &&Doubt| match (self, &doubt.reach) {
            (Self::Runs(demand), _) => demand.is_open_to(doubt, tools),
            (Self::Action(_) | Self::Hazard(_), reach) => matches!(reach, Reach::File),
            (Self::Text(..), _) if doubt.triggers() == Triggers::NEVER => false,
            (Self::Text(RunKind::Command, _), Reach::Program(clues)) => clues.is_a_build,
            (Self::Text(kind, _), reach) => {
                matches!(
                    (kind, reach),
                    (_, Reach::File | Reach::Steps) | (RunKind::Command, Reach::Commands)
                )
            }
        };
        let doubts =
            pipelines.doubts.iter().filter(is_open_to).filter(|doubt| view.sees(&doubt.files()));
        sighting.doubts.extend(doubts.map(|doubt| doubt.problem.clone()));
        sighting
    }

    fn evidence(&self, run: &Run) -> Finding {
        let text = if run.kind == RunKind::Action { run.program.clone() } else { run.spot.text() };
        let evidence = finding(&run.spot, &text);
        let command = || Subject::named(&run.name).saying(&text);
        match (self, run.kind) {
            (Self::Text(_, it), RunKind::Command) => {
                let line = from_the_program_on(&text);
                evidence.known_as(line).about(command().at_version_in(&text, |text| {
                    it.hold_for(&[from_the_program_on(text)]) || !it.hold_for(&[line])
                }))
            }
            (Self::Text(_, it), RunKind::Action) => evidence.about(it.action(&text)),
            (_, RunKind::Action) => evidence.about(action(&text)),
            (_, RunKind::Command) => evidence.about(command()),
        }
    }

    /// Whether a doubt is about steps that are not in the repository, or not in a form that is read.
    pub fn lies_elsewhere(context: &Context<'_>, problem: &Problem) -> bool {
        let doubts = &context.pipelines().doubts;
        doubts.iter().any(|it| it.problem == *problem && !matches!(it.reach, Reach::File))
    }
}

fn action(uses: &str) -> Subject {
    match uses.strip_prefix("docker://") {
        Some(image) => container::subject(image),
        None => Subject::named(&uses.split('@').next().unwrap_or(uses).to_lowercase()),
    }
}

fn finding(spot: &Spot, text: &str) -> Finding {
    Finding::new(spot.path(), spot.site(), text)
}

fn miss(sighting: &mut Sighting, run: &Run, why: &str) {
    const SHOWN: usize = 60;
    if sighting.missed.len() < MOST_MISSES {
        let text = run.spot.text();
        let cut = text.floor_char_boundary(SHOWN);
        let command = format!("{}{}", &text[..cut], if cut < text.len() { "…" } else { "" });
        sighting.missed.push(finding(&run.spot, &format!("`{command}` does not count: {why}")));
    }
}

/// A command as `ci` patterns see it: without the variables and plain wrappers before its program.
fn from_the_program_on(mut text: &str) -> &str {
    let is_a_variable = |word: &str| {
        word.split_once('=')
            .is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
    };
    while let Some((first, rest)) = text.split_once(' ')
        && (is_a_variable(first) || ["time", "sudo", "env", "exec", "call"].contains(&first))
    {
        text = rest;
    }
    text
}
