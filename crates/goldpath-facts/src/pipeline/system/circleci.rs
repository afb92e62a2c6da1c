//! CircleCI: the jobs that its workflows name, with their parameters, commands and orbs.

use std::collections::BTreeMap;
use std::sync::Arc;

use goldpath_document::Node;

use super::yaml::{
    as_variables, combinations, each_file, entries, is_true, set_all, variables, within_limit,
};
use crate::FileId;
use crate::pipeline::action;
use crate::pipeline::frame::Frame;
use crate::pipeline::reader::Reader;
use crate::pipeline::runner::script::run_in;
use crate::pipeline::script::{Script, Source, filled};
use crate::pipeline::spot::Spot;
use crate::pipeline::trigger::{Trigger, Triggers};
use crate::pipeline::unknown::{UNKNOWN, both, either, equal};
use crate::pipeline::{paste, provision};
use crate::scalar::scalar;

const SYSTEM: &str = "CircleCI";
const MARKS: [&str; 2] = ["<<", ">>"];

#[derive(Clone)]
struct Scope<'d> {
    source: &'d Arc<Source>,
    root: Node<'d>,
    parameters: BTreeMap<String, String>,
    /// The parameters that are lists of steps.
    given_steps: BTreeMap<&'d str, Node<'d>>,
    shell: String,
    frame: Frame,
}

/// Another file than `config.yml` runs only as the continuation of a set-up pipeline.
pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    let (first, others): (Vec<FileId>, Vec<FileId>) =
        files.iter().partition(|&&id| reader.path(id).starts_with(".circleci/config."));
    let mut goes_on = false;
    each_file(reader, &first, |reader, source, root| {
        goes_on |= is_true(root.get("setup"));
        read_config(reader, source, root);
    });
    each_file(reader, if goes_on { &others } else { &[] }, read_config);
}

fn read_config(reader: &mut Reader<'_>, source: &Arc<Source>, root: Node<'_>) {
    let scope = |label: String, triggers, node| {
        let frame = Frame::pipeline(label, triggers, Spot::of(source, node));
        Scope {
            source,
            root,
            parameters: BTreeMap::new(),
            given_steps: BTreeMap::new(),
            shell: "bash -eo pipefail".into(),
            frame,
        }
    };
    let on_push = Triggers::from(Trigger::Push).with(Trigger::Tag).with(Trigger::Manual);
    if let (None, Some(build)) = (root.get("workflows"), root.at(&["jobs", "build"])) {
        scope("CircleCI pipeline".into(), on_push, root).run_job(reader, "build", build, None);
    }
    for (name, workflow) in entries(root, "workflows") {
        let schedule = workflow.get("triggers");
        let triggers = if schedule.is_some() { Trigger::Schedule.into() } else { on_push };
        let mut scope = scope(format!("workflow {name}"), triggers, schedule.unwrap_or(workflow));
        scope.obey(workflow, "when", "unless");
        let jobs: Vec<_> = workflow.each("jobs").filter_map(named).collect();
        for &(name, settings) in &jobs {
            let mut scope = scope.clone();
            let ignored = settings
                .at(&["filters", "branches", "ignore"])
                .filter(|it| it.items().any(|it| it.text() == Some("/.*/")));
            ignored
                .into_iter()
                .for_each(|it| scope.frame.narrow(Trigger::Tag.into(), Spot::of(source, it)));
            let is_approval = |needed: Node<'_>| {
                jobs.iter().any(|(name, it)| {
                    Some(it.text_of("name").unwrap_or(name)) == needed.text()
                        && it.text_of("type") == Some("approval")
                })
            };
            settings
                .each("requires")
                .filter(|it| is_approval(*it))
                .for_each(|it| scope.frame.narrow(Trigger::Manual.into(), Spot::of(source, it)));
            scope.run_variants(reader, name, settings);
        }
    }
}

/// `name`, or `name: {settings}`.
fn named(node: Node<'_>) -> Option<(&str, Node<'_>)> {
    node.text().map(|name| (name, node)).or(node.entries().next())
}

impl<'d> Scope<'d> {
    fn value(&self, reference: &str) -> Option<String> {
        let of_pipeline = reference
            .strip_prefix("pipeline.parameters.")
            .and_then(|name| scalar(self.root.at(&["parameters", name, "default"])?));
        let own = reference
            .strip_prefix("parameters.")
            .or(reference.strip_prefix("matrix."))
            .and_then(|name| self.parameters.get(name).cloned());
        let is_one = ["parameters.", "pipeline.", "matrix.", "include("]
            .iter()
            .any(|it| reference.starts_with(it));
        let is_a_section = reference.starts_with(['#', '/', '^']);
        own.or(of_pipeline.map(String::from))
            .or(is_one.then(|| UNKNOWN.into()))
            .or(is_a_section.then(String::new))
    }

    fn text(&self, node: Node<'_>) -> String {
        filled(&scalar(node).unwrap_or(UNKNOWN.into()), MARKS, |it| self.value(it))
    }

    fn script(&self, node: Node<'_>) -> Option<Script> {
        let script = Script::of(self.source, node)?.filled_between(MARKS, |it| self.value(it));
        // `\<<` is the shell's own `<<`.
        Some(script.respelled("\\<<", " <<"))
    }

    fn holds(&self, condition: Node<'_>) -> Option<bool> {
        match condition.entries().next() {
            None => Some(self.text(condition))
                .filter(|it| it != UNKNOWN && !it.contains("pipeline."))
                .map(|it| !["", "false", "0"].contains(&it.as_str())),
            Some(("not", inner)) => self.holds(inner).map(|it| !it),
            Some(("and", all)) => all.items().map(|it| self.holds(it)).fold(Some(true), both),
            Some(("or", any)) => any.items().map(|it| self.holds(it)).fold(Some(false), either),
            Some(("equal", pair)) => {
                equal(&self.text(pair.items().next()?), &self.text(pair.items().nth(1)?))
            }
            Some(_) => None,
        }
    }

    /// A condition that a pipeline's parameter switches off can still be switched on by hand.
    fn obey(&mut self, holder: Node<'_>, when: &str, unless: &str) {
        for (condition, wanted) in [(holder.get(when), true), (holder.get(unless), false)] {
            if let Some(condition) = condition.filter(|it| self.holds(*it) == Some(!wanted)) {
                let by_hand = condition.value.to_string().contains("pipeline.parameters");
                self.frame.narrow(
                    if by_hand { Trigger::Manual.into() } else { Triggers::NEVER },
                    Spot::of(self.source, condition),
                );
            }
        }
    }

    /// The scope inside a job or command that is given `settings`.
    fn calling(&self, definition: Node<'d>, settings: Option<Node<'d>>) -> Self {
        let defaults = entries(definition, "parameters")
            .filter_map(|(name, it)| Some((name, it.get("default")?)));
        let (lists, texts): (Vec<_>, Vec<_>) = defaults
            .chain(settings.into_iter().flat_map(Node::entries))
            .partition(|(_, it)| it.value.is_array());
        let parameters =
            texts.into_iter().map(|(name, it)| (name.to_owned(), self.text(it))).collect();
        Self { parameters, given_steps: lists.into_iter().collect(), ..self.clone() }
    }

    /// A job or command of this file, or of an orb that is written out in it.
    fn definition(&self, kind: &str, name: &str) -> Option<Node<'d>> {
        let in_orb = || {
            name.split_once('/').and_then(|(orb, name)| self.root.at(&["orbs", orb, kind, name]))
        };
        self.root.at(&[kind, name]).or_else(in_orb)
    }

    /// The table knows an orb's job or command as `circleci/node/test`.
    fn run_orb(&self, reader: &mut Reader<'_>, name: &str, settings: Node<'_>) {
        let Some((orb, part)) = name
            .split_once('/')
            .and_then(|(orb, part)| Some((self.root.at(&["orbs", orb])?, part)))
        else {
            return;
        };
        let versioned = orb.text().unwrap_or_default();
        action::record(reader, versioned, &Spot::of(self.source, orb), &self.frame);
        let name = format!("{}/{part}", versioned.split('@').next().unwrap_or_default());
        for (key, node) in settings.entries() {
            provision::input(
                reader,
                &name,
                key,
                &self.text(node),
                Spot::of(self.source, node),
                &self.frame,
            );
        }
        action::includes(
            reader,
            &name,
            &|name| self.script(settings.get(name)?),
            &Spot::of(self.source, settings),
            &self.frame,
        );
    }

    fn run_variants(&self, reader: &mut Reader<'_>, name: &str, settings: Node<'d>) {
        let (spot, axes) = (
            Spot::of(self.source, settings),
            settings.at(&["matrix", "parameters"]).into_iter().flat_map(Node::entries),
        );
        let all = combinations(reader, axes.map(|(name, it)| (name, it.value)), &spot, &self.frame);
        for combination in within_limit(reader, all, &spot, &self.frame) {
            let scope = Self { parameters: as_variables(&combination).collect(), ..self.clone() };
            match self.definition("jobs", name) {
                Some(job) => scope.run_job(reader, name, job, Some(settings)),
                None => Self { frame: self.frame.in_job(SYSTEM, name, spot.clone()), ..scope }
                    .run_orb(reader, name, settings),
            }
        }
    }

    fn run_job(
        &self,
        reader: &mut Reader<'_>,
        name: &str,
        job: Node<'d>,
        settings: Option<Node<'d>>,
    ) {
        let mut scope = self.calling(job, settings);
        scope.parameters.extend(self.parameters.clone());
        scope.frame = self.frame.in_job(SYSTEM, name, Spot::of(self.source, job));
        scope.take_settings(job);
        scope.record_image(reader, job);
        let executor = job.get("executor").map(|it| it.value.to_string()).unwrap_or_default();
        if executor.contains("win/") || executor.contains("windows") {
            scope.shell = job.text_of("shell").unwrap_or("pwsh").into();
        }
        let around = |key| settings.and_then(|it| it.get(key));
        [around("pre-steps"), job.get("steps"), around("post-steps")]
            .into_iter()
            .flatten()
            .for_each(|steps| scope.run_steps(reader, steps));
    }

    /// The first image is the one that the steps run in.
    fn record_image(&self, reader: &mut Reader<'_>, job: Node<'d>) {
        let executor = job.get("executor").and_then(|given| {
            let definition =
                self.definition("executors", &self.text(given.get("name").unwrap_or(given)))?;
            Some((self.calling(definition, Some(given)), definition))
        });
        let (scope, holder) = executor.unwrap_or_else(|| (self.clone(), job));
        for (at, image) in holder.each("docker").filter_map(|it| it.get("image")).enumerate() {
            let record = if at == 0 { provision::image } else { provision::service };
            record(reader, &scope.text(image), Spot::of(self.source, image), &self.frame);
        }
    }

    fn take_settings(&mut self, holder: Node<'_>) {
        let values = variables(holder.get("environment"))
            .into_iter()
            .map(|(name, it)| (name, filled(&it, MARKS, |it| self.value(it))));
        let values: Vec<_> = values.collect();
        set_all(&mut self.frame, values);
        self.shell =
            holder.get("shell").map_or(self.shell.clone(), |it| self.text(it).replace(".exe", ""));
    }

    fn run_steps(&self, reader: &mut Reader<'_>, steps: Node<'d>) {
        for (name, step) in steps.items().filter_map(named) {
            let (spot, mut scope) = (Spot::of(self.source, step), self.clone());
            if !reader.spend(512, &spot, &self.frame) {
                return;
            }
            let handed = step
                .text()
                .and_then(|it| it.trim_matches(['<', '>', ' ']).strip_prefix("parameters."));
            match (name, self.definition("commands", name)) {
                ("run" | "deploy", _) => scope.run_script(reader, step),
                ("when" | "unless", _) => {
                    let (when, unless) =
                        if name == "when" { ("condition", "") } else { ("", "condition") };
                    scope.obey(step, when, unless);
                    step.get("steps").into_iter().for_each(|steps| scope.run_steps(reader, steps));
                }
                _ if handed.is_some() => {
                    let steps = handed.and_then(|name| scope.given_steps.remove(name));
                    steps.into_iter().for_each(|steps| scope.run_steps(reader, steps));
                }
                (_, Some(command)) => {
                    let mut inside = self.calling(command, Some(step));
                    inside.frame = self.frame.through(format!("command {name}"), spot.clone());
                    let run = |reader: &mut Reader<'_>| {
                        command
                            .get("steps")
                            .into_iter()
                            .for_each(|steps| inside.run_steps(reader, steps))
                    };
                    reader.call((self.source.id, step.range()), &spot, &self.frame, run);
                }
                _ => self.run_orb(reader, name, step),
            }
        }
    }

    fn run_script(&mut self, reader: &mut Reader<'_>, step: Node<'_>) {
        let spot = Spot::of(self.source, step);
        self.take_settings(step);
        self.frame.folder = reader
            .folder("", &step.get("working_directory").map_or(".".into(), |it| self.text(it)));
        if is_true(step.get("background")) {
            self.frame.forgive("it runs in the background", &spot);
        }
        if step.text_of("when") == Some("on_fail") && self.frame.triggers != Triggers::NEVER {
            self.frame.restart(Trigger::Other.into(), spot);
        }
        let command = step.get("command").unwrap_or(step);
        if let Some(written) = Script::of(self.source, command) {
            paste::record(reader, &written, &paste::CIRCLECI, &self.frame);
        }
        let script = self.script(command);
        script.into_iter().for_each(|script| run_in(reader, &self.shell, script, &self.frame));
    }
}
