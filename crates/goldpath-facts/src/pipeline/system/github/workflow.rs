//! Workflows and their jobs.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use goldpath_document::{Format, Node};
use goldpath_tree::{Role, paths};
use serde_json::Value;

use super::event::{Event, events};
use super::scope::Scope;
use super::steps::{self, Defaults};
use super::{matrix, references, shared, trace};
use crate::pipeline::action;
use crate::pipeline::environment::Environment;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::os::Os;
use crate::pipeline::portion::Portion;
use crate::pipeline::provision;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::script::Source;
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::entries;
use crate::pipeline::trigger::Triggers;
use crate::pipeline::unknown::UNKNOWN;
use crate::{File, FileId, FileSet};

const SYSTEM: &str = "GitHub Actions";

pub fn workflows(files: &FileSet<'_>) -> Vec<FileId> {
    let is_one = |folder: &str, file: &File| {
        file.role == Role::Product
            && paths::parent(&file.path) == folder
            && matches!(paths::extension(&file.path), "yml" | "yaml")
    };
    let inside =
        |folder| files.files_below(folder).filter(move |&id| is_one(folder, &files.files()[id]));
    [".forgejo/workflows", ".gitea/workflows", ".github/workflows"]
        .into_iter()
        .flat_map(inside)
        .collect()
}

/// `portion` has what [`read_started`] found in a file, unless it met a limit.
pub fn read(reader: &mut Reader<'_>, files: &[FileId], portion: &dyn Fn(usize) -> Option<Portion>) {
    references::list(reader, files);
    reader.found.flows = trace::trace(reader, files);
    let local = reader.found.actions.iter().filter_map(|(name, _)| references::local_path(name));
    let called: BTreeSet<FileId> = local.filter_map(|path| reader.find("", path)).collect();
    let mut has_room = true;
    for (at, &file) in files.iter().enumerate() {
        let Some(source) = open(reader, file) else { continue };
        // One that nothing starts is still read, so that the evidence can say so.
        let is_done = match is_started(&source) {
            true => {
                has_room = has_room && portion(at).is_some_and(|it| it.add_to(reader));
                has_room
            }
            false => called.contains(&file),
        };
        if !is_done {
            start(reader, &source);
        }
    }
    reader.checkouts.clear();
}

/// A workflow that waits for another runs whenever that one does.
fn with_awaited_events(reader: &mut Reader<'_>, workflow: Node<'_>) -> Vec<Event> {
    let mut all = events(workflow);
    let Some(awaited) = workflow.at(&["on", "workflow_run"]) else { return all };
    let names: Vec<&str> = awaited.each("workflows").filter_map(Node::text).collect();
    for file in workflows(reader.inventory) {
        let source = reader.open(file, Some(Format::Yaml), Reach::File, &Frame::default());
        let root = source.as_ref().and_then(|it| it.root());
        let root = root.filter(|it| it.text_of("name").is_some_and(|it| names.contains(&it)));
        for Event { trigger, .. } in root.into_iter().flat_map(events) {
            all.push(Event { name: "workflow_run".into(), trigger });
        }
    }
    all
}

/// Reads one workflow, if some event starts it.
pub fn read_started(reader: &mut Reader<'_>, file: FileId) {
    if let Some(source) = open(reader, file).filter(is_started) {
        start(reader, &source);
    }
}

fn is_started(source: &Arc<Source>) -> bool {
    source.root().is_some_and(|it| !events(it).is_empty())
}

fn open(reader: &mut Reader<'_>, file: FileId) -> Option<Arc<Source>> {
    let mut unread = Frame::default();
    unread.triggers = Triggers::ALL;
    reader.open(file, Some(Format::Yaml), Reach::File, &unread)
}

fn start(reader: &mut Reader<'_>, source: &Arc<Source>) {
    let Some(workflow) = source.root() else { return };
    let events = with_awaited_events(reader, workflow);
    let spot = Spot::of(source, workflow.get("on").unwrap_or(workflow));
    let name = workflow.text_of("name").unwrap_or(paths::name(&source.path));
    let frame = Frame::pipeline(
        format!("workflow {name}"),
        events.iter().map(|it| it.trigger).collect(),
        spot.clone(),
    );
    let scope = Scope {
        source: source.clone(),
        frame: frame.clone(),
        events,
        inputs: None,
        matrix: Arc::default(),
        system: UNKNOWN,
        token_secrets: None,
    };
    reader.call(source.id, &spot, &frame, |reader| run_workflow(reader, scope, workflow));
}

pub fn enter_workflow(scope: &mut Scope, workflow: Node<'_>) {
    let given = [
        ("CI", "true"),
        ("GITHUB_ACTIONS", "true"),
        ("GITHUB_WORKSPACE", ROOT),
        ("GITHUB_ENV", "/runner/env"),
    ];
    scope.frame.environment = Environment::default();
    given.into_iter().for_each(|(name, value)| scope.frame.set(name, value));
    scope.add_environment(workflow);
}

fn run_workflow(reader: &mut Reader<'_>, mut scope: Scope, workflow: Node<'_>) {
    enter_workflow(&mut scope, workflow);
    let mut started = HashMap::new();
    for (name, job) in entries(workflow, "jobs") {
        let mut scope =
            Scope { frame: scope.frame.in_job(SYSTEM, name, scope.spot(job)), ..scope.clone() };
        if let Some(needs) = job.get("needs") {
            let events = events_after_needs(&scope, workflow, job, &mut started, 0);
            scope.keep(events, scope.spot(needs));
        }
        scope.obey(job);
        for scope in matrix::by_event(scope, job) {
            for (cell, matrix) in matrix::variants(reader, &scope, job).into_iter().enumerate() {
                let mut scope = Scope { matrix: matrix.into(), ..scope.clone() };
                scope.frame.cell = cell;
                scope.allow_failure(job);
                match job.get("uses") {
                    Some(uses) => call_workflow(reader, &scope, job, uses),
                    None => run_job(reader, scope, workflow, job),
                }
            }
        }
    }
}

/// A job is skipped with those that it needs, unless its condition asks for their status.
fn events_after_needs<'d>(
    scope: &Scope,
    workflow: Node<'d>,
    job: Node<'d>,
    started: &mut HashMap<&'d str, Vec<Event>>,
    depth: usize,
) -> Vec<Event> {
    const LONGEST_CHAIN: usize = 32;
    let condition = job.text_of("if").unwrap_or_default();
    let mut events = scope.events.clone();
    if depth > LONGEST_CHAIN
        || ["always(", "cancelled(", "failure("].iter().any(|it| condition.contains(it))
    {
        return events;
    }
    for name in job.each("needs").filter_map(Node::text) {
        let Some(needed) = workflow.at(&["jobs", name]) else { continue };
        if !started.contains_key(name) {
            started.insert(name, scope.events.clone());
            let mut its = Scope {
                events: events_after_needs(scope, workflow, needed, started, depth + 1),
                ..scope.clone()
            };
            its.obey(needed);
            started.insert(name, its.events);
        }
        events.retain(|event| started[name].contains(event));
    }
    events
}

/// `runner.os`, by the labels under `runs-on`.
pub fn system_of(labels: &Value) -> &'static str {
    let labels = labels.to_string().to_lowercase();
    let systems =
        [("windows", "Windows"), ("macos", "macOS"), ("ubuntu", "Linux"), ("linux", "Linux")];
    systems.into_iter().find(|(label, _)| labels.contains(label)).map_or(UNKNOWN, |it| it.1)
}

pub fn enter_job(scope: &mut Scope, workflow: Node<'_>, job: Node<'_>) -> Defaults {
    scope.system = job.get("runs-on").map_or(UNKNOWN, |it| system_of(&scope.value(it.value)));
    scope.add_environment(job);
    let default = |key| {
        [job, workflow]
            .into_iter()
            .find_map(|it| it.at(&["defaults", "run", key]))
            .map(|it| scope.text(it))
    };
    Defaults { shell: default("shell"), folder: default("working-directory") }
}

fn run_job(reader: &mut Reader<'_>, mut scope: Scope, workflow: Node<'_>, job: Node<'_>) {
    let defaults = enter_job(&mut scope, workflow, job);
    if let Some(image) = job.get("container").map(|it| it.get("image").unwrap_or(it)) {
        // An expression may give the whole mapping.
        let name = match scope.value(image.value) {
            Value::Object(it) => it.get("image").and_then(Value::as_str).unwrap_or("").to_owned(),
            _ => scope.text(image),
        };
        provision::image(reader, &name, scope.spot(image), &scope.frame);
    }
    for (_, service) in job.each("services").flat_map(Node::entries) {
        let image = service.get("image").unwrap_or(service);
        provision::service(reader, &scope.text(image), scope.spot(image), &scope.frame);
    }
    reader.checkouts.clear();
    reader.os = Os::named(scope.system);
    steps::run(reader, &mut scope, job, &defaults);
    reader.os = None;
}

fn call_workflow(reader: &mut Reader<'_>, scope: &Scope, job: Node<'_>, uses: Node<'_>) {
    let (name, spot) =
        (shared::reference(reader, &scope.source, &scope.text(uses)), scope.spot(uses));
    let name = references::localized(reader, scope.source.id, &name);
    let Some(file) = references::local_path(&name).and_then(|path| reader.find("", path)) else {
        return call_elsewhere(reader, scope, job, &name, &spot);
    };
    let Some(source) = reader.open(file, Some(Format::Yaml), Reach::File, &scope.frame) else {
        return;
    };
    let Some(workflow) = source.root() else { return };
    let inside = called(scope, job, &source, &name, &spot);
    let key = (file, inside.inputs.as_deref().map(Value::to_string), &scope.frame);
    reader.call(file, &spot, &scope.frame, |reader| {
        drop(reader.once(key, |reader| run_workflow(reader, inside, workflow)))
    });
}

/// The tool table comes first, so that a shared workflow's text decides only what would be unknown.
fn call_elsewhere(reader: &mut Reader<'_>, scope: &Scope, job: Node<'_>, name: &str, spot: &Spot) {
    let (frame, inputs) = (&scope.frame, |name: &str| scope.script(job.at(&["with", name])?));
    let is_unlisted = reader.tools.action(name).is_none();
    let Some(opened) = is_unlisted.then(|| shared::open(reader, &scope.source, name)).flatten()
    else {
        return action::includes(reader, name, &inputs, spot, frame);
    };
    action::uses(reader, name, &inputs, spot, frame);
    let source = match opened {
        Ok(source) => source,
        Err(why) => {
            return reader.doubt(spot, format!("runs {name}, which {why}"), Reach::Steps, frame);
        }
    };
    let Some(workflow) = source.root() else { return };
    let inside = called(scope, job, &source, name, spot);
    let key = (name, inside.inputs.as_deref().map(Value::to_string), frame);
    reader.once(key, |reader| {
        reader.apart(spot, frame, |reader| {
            if reader.spend(source.text.len(), spot, frame) {
                reader.call(name, spot, frame, |reader| run_workflow(reader, inside, workflow));
            }
        });
    });
}

/// The scope inside the workflow `source`, which `job` calls.
fn called(scope: &Scope, job: Node<'_>, source: &Arc<Source>, name: &str, spot: &Spot) -> Scope {
    let declared = source.root().and_then(|it| it.at(&["on", "workflow_call", "inputs"]));
    Scope {
        source: source.clone(),
        frame: scope.frame.through(format!("uses {name}"), spot.clone()),
        inputs: Some(scope.inputs_for(job, declared).into()),
        matrix: Arc::default(),
        ..scope.clone()
    }
}
