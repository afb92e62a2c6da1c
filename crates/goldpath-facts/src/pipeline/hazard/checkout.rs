//! Jobs that an outsider starts with the repository's rights, and that run the outsider's code.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use goldpath_document::List;
use goldpath_tree::wildcard_matches;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::command::{CommandLists, names_action};
use super::found::{Hazard, Hazards};
use super::label::{Removal, Removals};
use crate::FileId;
use crate::pipeline::flow::{Origins, Step, TracedJob, variables_in};
use crate::pipeline::model::{Pipelines, Run, RunKind};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::Visitor;

/// A job that one of these events starts checks out one of these refs, and then runs something.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub struct UntrustedCheckout {
    /// Each event, with the contexts whose values differ from those under `outsider`.
    pub events: BTreeMap<String, BTreeMap<String, Value>>,
    /// The values of contexts when an outsider starts the job. An `if` that is false for them keeps outsiders out.
    pub outsider: BTreeMap<String, Value>,
    /// Those of `outsider` that a maintainer changes once, and that stay so when the outsider pushes more code.
    pub lasting: List<String>,
    /// Texts that show that a step removes a label. `*` is any text.
    pub revokes: List<String>,
    /// Contexts that name the outsider or the fork, and so equal nothing that an `if` expects.
    pub identities: List<String>,
    /// Texts in an earlier step that show that it checks who started the job. `*` is any text.
    pub gates: List<String>,
    /// Contexts that name the outsider's code.
    pub contexts: List<String>,
    /// Refs that name it. `*` is any text.
    pub refs: List<String>,
    /// Commands and JavaScript paths with which a step looks it up. `*` is any text.
    pub lookups: List<String>,
    /// Actions that check out what their inputs `ref` and `repository` name, into `path`.
    pub actions: List<String>,
    /// Commands that always check that code out.
    pub commands: List<String>,
    /// Commands that fetch the ref that they are given.
    pub fetches: List<String>,
    /// Commands that check out the ref that they are given, or one that was fetched.
    pub switches: List<String>,
    /// Actions that run the checkout's code, where the tool table has no command for that.
    pub builders: List<String>,
    /// Commands that run nothing from the checkout.
    pub harmless: List<String>,
}

/// A checkout of what is, or may be, the outsider's code.
struct Checkout {
    spot: Spot,
    /// `None` for a ref that a step works out.
    source: Option<String>,
    files: Vec<FileId>,
}

/// The commands of all pipelines, by each place on the way to them.
struct Commands<'p>(&'p [Run], BTreeSet<(FileId, usize, usize)>);

impl<'p> Commands<'p> {
    /// Only those that lie in one of `files`, or are reached through one.
    fn of(runs: &'p [Run], files: &BTreeSet<FileId>) -> Self {
        let places = runs.iter().enumerate().filter(|(_, run)| run.kind == RunKind::Command);
        let places = places.flat_map(|(index, run)| {
            let spots = run.chain().into_iter().map(|link| &link.spot).chain([&run.spot]);
            let spots = spots.filter(|spot| files.contains(&spot.file()));
            spots.map(move |spot| (spot.file(), spot.bytes().start, index))
        });
        Self(runs, places.collect())
    }

    /// In order, and once for all of a matrix.
    fn in_step(&self, step: &Step) -> Vec<&'p Run> {
        let (file, bytes) = (step.spot.file(), step.spot.bytes());
        let inside = self.1.range((file, bytes.start, 0)..(file, bytes.end, 0));
        let runs = inside.map(|it| it.2).collect::<BTreeSet<_>>().into_iter().map(|it| &self.0[it]);
        let mut seen = HashSet::new();
        runs.filter(|run| seen.insert((run.spot.file(), run.spot.bytes(), run.line()))).collect()
    }
}

impl UntrustedCheckout {
    pub fn find(&self, pipelines: &Pipelines) -> Hazards {
        let mut hazards = Hazards::in_workflows(pipelines);
        let removals = LazyCell::new(|| Removals::of(&pipelines.flows.jobs, &self.revokes));
        let commands = LazyCell::new(|| {
            let open = pipelines.flows.jobs.iter().filter(|it| self.visitors(it).next().is_some());
            let files = open.flat_map(|it| &it.steps).map(|it| it.spot.file()).collect();
            Commands::of(&pipelines.runs, &files)
        });
        for job in &pipelines.flows.jobs {
            let needed = || job.needs.iter().map(|&at| &pipelines.flows.jobs[at]);
            let newcomers = self.visitors(job).map(|it| (it, false));
            let returning = self.after_approval(job).map(|it| (it, true));
            for ((event, visitor), was_approved) in newcomers.chain(returning) {
                if needed().flat_map(|it| &it.steps).any(|step| self.is_gate(step, &visitor)) {
                    continue;
                }
                let Some((checkout, what)) = self.first_run(job, &visitor, &commands) else {
                    continue;
                };
                let Checkout { spot, source, files } = checkout;
                match if was_approved { removals.of_label_for(job) } else { Removal::Never } {
                    Removal::Never => {}
                    Removal::AtOnce => continue,
                    Removal::Perhaps(step) => {
                        let reason =
                            "removes a label, which may leave it on for the next push to a fork";
                        hazards.doubts.push((files, step.problem(reason)));
                        continue;
                    }
                }
                let environment = needed().chain([job]).find_map(|it| it.environment.as_ref());
                match (source, environment) {
                    (Some(source), None) => {
                        let text = format!("{} on {event}, then runs `{what}`", spot.text());
                        hazards.found.push(Hazard { spot, text, source, files });
                    }
                    (Some(_), Some(environment)) => {
                        let reason = "runs a fork's code behind an environment, whose reviewers are a forge setting";
                        hazards.doubts.push((files, environment.problem(reason)));
                    }
                    (None, _) => {
                        let reason = format!(
                            "runs, on {event}, a ref that is known only when the pipeline runs"
                        );
                        hazards.doubts.push((files, spot.problem(reason)));
                    }
                }
                break;
            }
        }
        hazards
    }

    /// An outsider, for each event by which one can start the job.
    fn visitors<'s>(&'s self, job: &'s TracedJob) -> impl Iterator<Item = (&'s str, Visitor)> {
        let is_open = |it: &String| it.starts_with("pull_request") || self.events.contains_key(it);
        let follows_an_outsider = job.upstream.as_ref().is_none_or(|it| it.iter().any(is_open));
        let events = self.events.iter().filter(move |(event, _)| {
            job.events.contains(event) && (*event != "workflow_run" || follows_an_outsider)
        });
        events.map(|(event, values)| (event.as_str(), self.visitor(event, values, &[])))
    }

    /// An outsider who pushes again, once a maintainer has let the first push through.
    fn after_approval<'s>(&'s self, job: &TracedJob) -> Option<(&'s str, Visitor)> {
        let (event, values) = self.events.get_key_value("pull_request_target")?;
        if !job.activities.iter().any(|it| it == "synchronize") || !job.events.contains(event) {
            return None;
        }
        let mut visitor = self.visitor(event, values, &self.lasting);
        visitor.set("github.event.action", "synchronize".into());
        Some((event, visitor))
    }

    fn visitor(&self, event: &str, values: &BTreeMap<String, Value>, open: &[String]) -> Visitor {
        let mut visitor = Visitor::starting(event);
        self.identities.iter().for_each(|path| visitor.own(path));
        let known = self.outsider.iter().chain(values).filter(|(path, _)| !open.contains(path));
        known.for_each(|(path, it)| visitor.set(path, it.clone()));
        visitor
    }

    /// Whether the step asks who started the job, or fails for an outsider.
    fn is_gate(&self, step: &Step, visitor: &Visitor) -> bool {
        let is_for_outsiders =
            step.condition.as_ref().is_some_and(|it| visitor.meets(it) == Some(true));
        let gives_up = |text: &String| {
            text.lines().any(|line| line == "exit 1") || text.trim_end().ends_with("exit 1")
        };
        step.has_text(&self.gates) || is_for_outsiders && step.scripts().any(gives_up)
    }

    /// The first checkout from which something is run, and what that is.
    fn first_run(
        &self,
        job: &TracedJob,
        visitor: &Visitor,
        commands: &Commands<'_>,
    ) -> Option<(Checkout, String)> {
        let (mut checkouts, mut fetched) = (BTreeMap::<String, Checkout>::new(), None);
        let lists =
            CommandLists::of([&self.commands, &self.switches, &self.fetches, &self.harmless]);
        let can_run =
            |step: &&Step| step.conditions.iter().all(|it| visitor.meets(it) != Some(false));
        for step in job.steps.iter().filter(can_run) {
            let uses = step.uses.as_deref().unwrap_or_default();
            let in_reach =
                |all: &BTreeMap<String, Checkout>| all.keys().find(|it| reaches(step, it)).cloned();
            if checkouts.is_empty() && self.is_gate(step, visitor) {
                return None;
            } else if self.actions.iter().any(|action| names_action(uses, action)) {
                let folder = step.inputs.get("path").map_or("", |it| relative(&it.text));
                // One that may be skipped leaves the earlier checkout in place.
                if step.condition.as_ref().is_none_or(|it| visitor.meets(it) == Some(true)) {
                    checkouts.remove(folder);
                }
                checkouts.extend(self.by_action(step).map(|it| (folder.to_owned(), it)));
            } else if uses.starts_with("./")
                || self.builders.iter().any(|it| names_action(uses, it))
                || step.inputs.get("script").is_some_and(|it| loads_a_file(&it.text))
            {
                if let Some(folder) = in_reach(&checkouts) {
                    return Some((checkouts.remove(&folder)?, uses.to_owned()));
                }
            } else {
                for run in commands.in_step(step) {
                    let named = || self.source_in(&given_to(run, step));
                    let [checks_out, switches, fetches, is_harmless] = lists.with(run);
                    let may_run_code = !is_harmless || run.program.starts_with("./");
                    let source = if checks_out {
                        Some(run.line())
                    } else if switches {
                        named().or(fetched.clone())
                    } else if fetches {
                        fetched = named().or(fetched);
                        continue;
                    } else if let Some(folder) = in_reach(&checkouts).filter(|_| may_run_code) {
                        let what = step.uses.clone().unwrap_or_else(|| run.spot.text());
                        return Some((checkouts.remove(&folder)?, what));
                    } else {
                        continue;
                    };
                    if source.is_some() {
                        let checkout =
                            Checkout { spot: run.spot.clone(), source, files: run.files() };
                        checkouts
                            .insert(step.folder.as_deref().map_or("", relative).into(), checkout);
                    }
                }
            }
        }
        None
    }

    fn by_action(&self, step: &Step) -> Option<Checkout> {
        let inputs = || ["ref", "repository"].into_iter().filter_map(|name| step.inputs.get(name));
        let named = inputs().find_map(|it| Some((it, Some(self.source_in(&it.origins())?))));
        let is_worked_out =
            |origins: Origins| origins.contexts.iter().any(|it| it.starts_with("steps."));
        let (input, source) =
            named.or_else(|| Some((inputs().find(|it| is_worked_out(it.origins()))?, None)))?;
        Some(Checkout { spot: input.spot.clone(), source, files: step.files.clone() })
    }

    fn source_in(&self, origins: &Origins) -> Option<String> {
        let is_in =
            |text: &str| self.refs.iter().any(|it| wildcard_matches(&format!("*{it}*"), text));
        let text = || origins.texts.iter().map(AsRef::as_ref).find(|it| is_in(it));
        origins
            .matching(&self.contexts)
            .next()
            .or(origins.find_code(&self.lookups))
            .or_else(text)
            .map(String::from)
    }
}

/// What a command's words are made of.
fn given_to(run: &Run, step: &Step) -> Origins {
    let (text, bytes) = (run.spot.text(), run.spot.bytes());
    let is_inside =
        |spot: &Spot| spot.file() == run.spot.file() && bytes.contains(&spot.bytes().start);
    let expressions =
        step.script.iter().flat_map(|it| &it.expressions).filter(|it| is_inside(&it.0));
    let variable = |name: String| {
        // The runner sets `GITHUB_HEAD_REF` and its like from the context.
        let given = name.strip_prefix("github_").map(|it| Origins::context(format!("github.{it}")));
        step.variables.get(&name).cloned().or(given)
    };
    let variables = variables_in(&text).filter_map(variable);
    expressions
        .map(|it| it.1.clone())
        .chain(variables)
        .chain([Origins::text(&run.line())])
        .collect()
}

/// Whether JavaScript loads a module from the workspace.
fn loads_a_file(script: &str) -> bool {
    let modules = ["require(", "import("].into_iter().flat_map(|it| script.split(it).skip(1));
    let starts = ["./", "${{ github.workspace", "${process.env.GITHUB_WORKSPACE"];
    let mut paths = modules.map(|it| it.trim_start_matches(['"', '\'', '`']));
    paths.any(|path| starts.iter().any(|it| path.starts_with(it)))
}

fn relative(path: &str) -> &str {
    let starts = ["${{ github.workspace }}", "$GITHUB_WORKSPACE", "${GITHUB_WORKSPACE}", "./"];
    let path = starts.iter().find_map(|it| path.strip_prefix(it)).unwrap_or(path).trim_matches('/');
    if path == "." { "" } else { path }
}

/// Whether a step works in a folder, or names something in it.
fn reaches(step: &Step, folder: &str) -> bool {
    let texts = step.script.iter().chain(step.inputs.values()).map(|it| it.text.as_str());
    let words = texts.flat_map(|it| it.split([' ', '\n', '"', '\'', '=', ';']));
    let mut paths = words.chain(step.folder.as_deref()).chain(step.uses.as_deref()).map(relative);
    folder.is_empty()
        || paths.any(|it| {
            it.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        })
}
