//! Traces values through `env`, inputs, matrices and outputs, into every step.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use goldpath_document::{Format, Node};

use super::event::events;
use super::origins::{Bindings, expressions_in};
use super::references::{
    action_file, is_offered_workflow, is_published_action, local_path, localized, offered_actions,
    steps_of,
};
use super::written::{self, Written, add};
use crate::FileId;
use crate::pipeline::flow::{Flows, Named, Origins, Step, Template, TracedJob};
use crate::pipeline::frame::Frame;
use crate::pipeline::limits;
use crate::pipeline::model::Reach;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::entries;
use crate::scalar::scalar;

const CALL: &str = "workflow_call";

/// What a job or step gets from all that leads to it.
#[derive(Clone)]
struct Way {
    source: Arc<Source>,
    files: Vec<FileId>,
    bindings: Bindings,
    conditions: Vec<Arc<str>>,
    folder: Option<String>,
    /// Without its steps.
    job: TracedJob,
}

/// What a job leaves to those that need it.
#[derive(Clone, Default)]
struct Finished {
    outputs: Named,
    conditions: Vec<Arc<str>>,
    jobs: BTreeSet<usize>,
}

struct Tracer<'t, 'r> {
    reader: &'t mut Reader<'r>,
    flows: Flows,
    called: BTreeSet<FileId>,
    spent: usize,
}

/// Starts at the workflows that an event starts, then at what is left for other repositories to call.
pub fn trace(reader: &mut Reader<'_>, workflows: &[FileId]) -> Flows {
    let actions = offered_actions(reader);
    let mut tracer = Tracer { reader, flows: Flows::default(), called: BTreeSet::new(), spent: 0 };
    let sources: Vec<_> = workflows.iter().filter_map(|&file| tracer.open(file)).collect();
    let mut roots: Vec<_> = sources.iter().filter_map(|it| Some((it, it.root()?))).collect();
    roots.sort_by_key(|(_, root)| events(*root).is_empty());
    for &(source, root) in &roots {
        let (mut way, names) = (Way::starting_at(source), event_names(root));
        let mut inputs =
            free_inputs(root.at(&["on", "workflow_dispatch", "inputs"]), "github.event.inputs");
        if names.is_empty() && tracer.called.contains(&source.id) {
            continue;
        } else if names.is_empty() && is_offered_workflow(tracer.reader, source.id) {
            inputs = free_inputs(root.at(&["on", CALL, "inputs"]), "inputs");
        }
        let awaited =
            root.at(&["on", "workflow_run"]).into_iter().flat_map(|it| it.each("workflows"));
        let events_of = |name: Node<'_>| {
            let named = roots.iter().filter(|(_, it)| it.text_of("name") == name.text());
            named.map(|(_, it)| event_names(*it)).reduce(|a, b| [a, b].concat())
        };
        let upstream: Option<Vec<_>> = awaited.map(events_of).collect();
        way.job.upstream = upstream.filter(|it| !it.is_empty()).map(|it| it.concat());
        let types = root.at(&["on", "pull_request_target", "types"]);
        way.job.activities = match types {
            Some(types) => types.items().filter_map(Node::text).map(String::from).collect(),
            None => ["opened", "synchronize", "reopened"].map(String::from).into(),
        };
        (way.job.events, way.bindings.inputs) = (names, inputs.into());
        let is_a_call = |it: Node<'_>| it.text() == Some(CALL) || it.get(CALL).is_some();
        way.job.events.extend(root.each("on").any(is_a_call).then(|| CALL.into()));
        tracer.workflow(way, root);
    }
    for file in actions {
        if tracer.called.contains(&file) && !is_published_action(tracer.reader, file) {
            continue;
        }
        let is_offered = !tracer.reader.path(file).starts_with(".github/");
        tracer.flows.unused.extend((!is_offered).then_some(file));
        let Some(source) = tracer.open(file) else { continue };
        let Some(root) = source.root() else { continue };
        let (mut way, mut job) = (Way::starting_at(&source), TracedJob::default());
        way.bindings.inputs =
            free_inputs(root.get("inputs").filter(|_| is_offered), "inputs").into();
        tracer.steps(&mut way, root.get("runs").unwrap_or(root), &mut job.steps);
        tracer.flows.jobs.push(job);
    }
    tracer.flows
}

fn event_names(workflow: Node<'_>) -> Vec<String> {
    events(workflow).into_iter().map(|event| event.name).collect()
}

/// The declared inputs that take any text, as contexts below `parent`.
fn free_inputs(declared: Option<Node<'_>>, parent: &str) -> Named {
    let all = declared.into_iter().flat_map(Node::entries);
    let free = all.filter(|(_, input)| takes_text(*input)).map(|(name, _)| name.to_lowercase());
    free.map(|name| (name.clone(), Origins::context(format!("{parent}.{name}")))).collect()
}

fn takes_text(input: Node<'_>) -> bool {
    input.text_of("type").is_none_or(|it| it == "string")
}

fn condition_of(holder: Node<'_>) -> Option<Arc<str>> {
    holder.get("if").and_then(scalar).map(Arc::from)
}

impl Way {
    fn starting_at(source: &Arc<Source>) -> Self {
        let (bindings, conditions, folder, job) = Default::default();
        Self { source: source.clone(), files: vec![source.id], bindings, conditions, folder, job }
    }

    fn add_outputs(&mut self, context: &str, id: &str, outputs: Named) {
        let path = |name| format!("{context}.{id}.outputs.{name}").to_lowercase();
        for (name, origins) in outputs {
            Arc::make_mut(&mut self.bindings.outputs).insert(path(name), origins);
        }
    }
}

impl Tracer<'_, '_> {
    fn open(&mut self, file: FileId) -> Option<Arc<Source>> {
        self.reader.open(file, Some(Format::Yaml), Reach::File, &Frame::default())
    }

    fn doubt(&mut self, spot: &Spot, reason: &str) {
        if self.flows.doubts.iter().all(|(file, _)| *file != spot.file()) {
            self.flows.doubts.push((spot.file(), spot.problem(reason)));
        }
    }

    /// Counts the copies that a job or step takes, and says whether it may be traced.
    fn spend(&mut self, way: &Way, node: Node<'_>) -> bool {
        let Bindings { variables, outputs, .. } = &way.bindings;
        let held = variables.len() + outputs.len() + way.conditions.len() + way.job.needs.len();
        self.spent += 2048 + 256 * held + node.range().len();
        if self.spent > limits::FOLLOWED_BYTES {
            let limit = limits::FOLLOWED_BYTES >> 20;
            let reason = format!("brings CI past the limit of {limit} MiB of text to follow");
            self.doubt(&Spot::of(&way.source, node), &reason);
        }
        self.spent <= limits::FOLLOWED_BYTES
    }

    fn template(&mut self, way: &Way, node: Node<'_>) -> Option<Template> {
        let script = Arc::new(Script::of(&way.source, node)?);
        let mut expressions = Vec::new();
        for bytes in expressions_in(&script.text) {
            let spot = Spot::in_script(&script, bytes.clone());
            match way.bindings.origins(&script.text[bytes]) {
                None => self.doubt(&spot, "has an expression that does not parse"),
                Some(origins) => expressions.push((spot, origins)),
            }
        }
        let (spot, text) = (Spot::of(&way.source, node), script.text.clone());
        let template = Template { spot, text, expressions };
        if template.origins().is_full() {
            let reason = format!("has a value with more than {} sources", Origins::MOST);
            self.doubt(&template.spot, &reason);
        }
        Some(template)
    }

    /// Those of a value, and of all inside it.
    fn origins(&mut self, way: &Way, node: Node<'_>) -> Origins {
        let inside: Vec<_> = match node.value.is_array() {
            true => node.items().collect(),
            false => node.entries().map(|(_, it)| it).collect(),
        };
        let own = self.template(way, node).map(|it| it.origins());
        own.into_iter().chain(inside.into_iter().map(|it| self.origins(way, it))).collect()
    }

    fn named(&mut self, way: &Way, mapping: Option<Node<'_>>) -> Named {
        let each = mapping.into_iter().flat_map(Node::entries);
        each.map(|(name, it)| {
            (name.to_lowercase(), self.origins(way, it.get("value").unwrap_or(it)))
        })
        .collect()
    }

    fn enter(&mut self, way: &mut Way, holder: Node<'_>) {
        for (name, origins) in self.named(way, holder.get("env")) {
            Arc::make_mut(&mut way.bindings.variables).insert(name, origins);
        }
        let folder = holder.at(&["defaults", "run"]).unwrap_or(holder).text_of("working-directory");
        way.folder = folder.map(String::from).or(way.folder.take());
        way.conditions.extend(condition_of(holder));
    }

    /// The way into a local workflow or action, unless it leads in a circle.
    fn call(&mut self, way: &Way, caller: Node<'_>, file: FileId) -> Option<Way> {
        if way.files.contains(&file) || way.files.len() > limits::CALL_DEPTH {
            self.doubt(&Spot::of(&way.source, caller), "leads back to itself, or too deep");
            return None;
        }
        self.called.insert(file);
        let mut inside = Way { source: self.open(file)?, folder: None, ..way.clone() };
        inside.files.push(file);
        let root = inside.source.root()?;
        let declared = root.get("inputs").or(root.at(&["on", CALL, "inputs"]));
        let mut inputs = self.named(way, caller.get("with"));
        for (name, input) in declared.into_iter().flat_map(Node::entries) {
            let default = input.get("default").map(|it| self.origins(&inside, it));
            let origins = inputs.remove(&name.to_lowercase()).or(default);
            inputs
                .extend(origins.filter(|_| takes_text(input)).map(|it| (name.to_lowercase(), it)));
        }
        (inside.bindings.inputs, inside.bindings.outputs) = (inputs.into(), Arc::default());
        inside.bindings.actions = Arc::default();
        Some(inside)
    }

    fn workflow(&mut self, mut way: Way, workflow: Node<'_>) -> Finished {
        self.enter(&mut way, workflow);
        let (mut waiting, mut finished) =
            (Vec::from_iter(entries(workflow, "jobs")), BTreeMap::new());
        while !waiting.is_empty() {
            let is_ready = |(_, job): &(&str, Node<'_>)| {
                job.each("needs").filter_map(Node::text).all(|it| finished.contains_key(it))
            };
            let next = waiting.iter().position(is_ready).unwrap_or(0);
            self.spent += 32 * next;
            let (name, job) = waiting.remove(next);
            if !self.spend(&way, job) {
                break;
            }
            let done = self.job(way.clone(), job, &finished);
            finished.insert(name, done);
        }
        let mut jobs = BTreeSet::new();
        for (name, done) in finished {
            way.add_outputs("jobs", name, done.outputs);
            jobs.extend(done.jobs);
        }
        let outputs = self.named(&way, workflow.at(&["on", CALL, "outputs"]));
        Finished { outputs, jobs, conditions: Vec::new() }
    }

    fn job(
        &mut self,
        mut way: Way,
        job: Node<'_>,
        finished: &BTreeMap<&str, Finished>,
    ) -> Finished {
        let condition = job.text_of("if").unwrap_or_default();
        let runs_anyway =
            ["always(", "cancelled(", "failure("].iter().any(|it| condition.contains(it));
        for name in job.each("needs").filter_map(Node::text) {
            let Some(needed) = finished.get(name) else { continue };
            way.add_outputs("needs", name, needed.outputs.clone());
            way.job.needs.extend(&needed.jobs);
            way.conditions.extend(needed.conditions.iter().filter(|_| !runs_anyway).cloned());
        }
        way.conditions.sort();
        way.conditions.dedup();
        let matrix = job.at(&["strategy", "matrix"]);
        way.bindings.matrix = matrix.map(|it| self.matrix(&way, it)).unwrap_or_default().into();
        self.enter(&mut way, job);
        let (conditions, mut jobs) = (way.conditions.clone(), way.job.needs.clone());
        let uses = job.text_of("uses").map(|it| localized(self.reader, way.source.id, it));
        let called = uses.as_deref().and_then(local_path).and_then(|it| self.reader.find("", it));
        if let Some(mut inside) = called.and_then(|file| self.call(&way, job, file))
            && let Some(workflow) = inside.source.clone().root()
        {
            inside.bindings.variables = Arc::default();
            let done = self.workflow(inside, workflow);
            return Finished { conditions, ..done };
        }
        let environment = job.get("environment").map(|it| Spot::of(&way.source, it));
        let mut traced = TracedJob { environment, ..way.job.clone() };
        self.steps(&mut way, job, &mut traced.steps);
        jobs.insert(self.flows.jobs.len());
        self.flows.jobs.push(traced);
        Finished { outputs: self.named(&way, job.get("outputs")), conditions, jobs }
    }

    /// All the values of each name. Those of a matrix that an expression gives stand under `*`.
    fn matrix(&mut self, way: &Way, matrix: Node<'_>) -> Named {
        let mut all = Named::new();
        for part in [matrix].into_iter().chain(matrix.each("include")) {
            let whole = self.template(way, part).map(|it| ("*".to_owned(), it.origins()));
            for (name, origins) in self.named(way, Some(part)).into_iter().chain(whole) {
                add(&mut all, name, origins);
            }
        }
        all
    }

    /// `way` keeps the variables and outputs that the steps set. Gives those variables.
    fn steps(&mut self, way: &mut Way, holder: Node<'_>, traced: &mut Vec<Step>) -> Named {
        let mut handed_on = Named::new();
        for node in steps_of(holder) {
            if !self.spend(way, node) {
                break;
            }
            let mut own = way.clone();
            self.enter(&mut own, node);
            let script = node.get("run").and_then(|it| self.template(&own, it));
            let inputs = entries(node, "with")
                .filter_map(|(name, it)| Some((name.to_lowercase(), self.template(&own, it)?)));
            let inputs: BTreeMap<_, _> = inputs.collect();
            let (id, uses) = (node.text_of("id"), node.text_of("uses").unwrap_or_default());
            let Written { mut variables, mut outputs } = match (&script, inputs.get("script")) {
                (Some(it), _) => written::by_shell(&it.text, &own.bindings),
                (_, Some(it)) if uses.starts_with("actions/github-script@") => {
                    written::by_javascript(&it.text, &own.bindings)
                }
                _ => Written::default(),
            };
            if let Some((id, (action, _))) = id.zip(uses.split_once('@')) {
                let action = action.to_lowercase().replace('.', "-");
                Arc::make_mut(&mut way.bindings.actions).insert(id.to_lowercase(), action);
            }
            traced.push(Step {
                spot: Spot::of(&own.source, node),
                files: own.files.clone(),
                conditions: own.conditions.clone(),
                condition: condition_of(node),
                uses: node.text_of("uses").map(String::from),
                inputs,
                script,
                folder: own.folder.clone(),
                variables: own.bindings.variables.clone(),
            });
            let action = node
                .text_of("uses")
                .and_then(local_path)
                .and_then(|it| action_file(self.reader, it));
            if let Some(mut inside) = action.and_then(|file| self.call(&own, node, file))
                && let Some(root) = inside.source.clone().root()
                && let Some(runs) = root.get("runs")
            {
                variables = self.steps(&mut inside, runs, traced);
                outputs = self.named(&inside, root.get("outputs"));
            }
            handed_on.extend(variables.clone());
            for (name, origins) in variables {
                Arc::make_mut(&mut way.bindings.variables).insert(name, origins);
            }
            way.add_outputs("steps", id.unwrap_or_default(), outputs);
        }
        handed_on
    }
}
