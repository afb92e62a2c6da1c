//! A pipeline's jobs.

use std::collections::BTreeMap;

use super::config::{Config, Definitions, Layers, Value};
use super::rules::{self, Start};
use crate::FileId;
use crate::pipeline::action;
use crate::pipeline::frame::Frame;
use crate::pipeline::provision;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::runner::script::run_in;
use crate::pipeline::shell::{Options, Session};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::{
    Combination, as_variables, combinations, is_false, is_true, set_all, with_variables,
    within_limit,
};
use crate::pipeline::trigger::{Trigger, Triggers};
use crate::pipeline::unknown::UNKNOWN;

const SYSTEM: &str = "GitLab CI";
const NOT_JOBS: [&str; 11] = [
    "default",
    "include",
    "stages",
    "variables",
    "workflow",
    "image",
    "services",
    "cache",
    "before_script",
    "after_script",
    "spec",
];

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    for &file in files {
        let Some(source) = reader.open_pipeline(file, Some(goldpath_document::Format::Yaml)) else {
            continue;
        };
        let spot = Spot::at(&source, 0..0);
        let mut frame = Frame::pipeline("GitLab pipeline".into(), Triggers::ALL, spot.clone());
        set_all(
            &mut frame,
            [("CI", "true"), ("GITLAB_CI", "true"), ("CI_PROJECT_DIR", ROOT)]
                .map(|(name, value)| (name.into(), value.into())),
        );
        let mut config = Config::default();
        config.add(reader, file, BTreeMap::new(), &spot, &frame);
        run_pipeline(reader, &config.definitions(), frame);
    }
}

fn add_variables<'c>(
    definitions: &Definitions<'c>,
    holders: impl IntoIterator<Item = Value<'c>>,
    frame: &mut Frame,
) {
    for variables in holders.into_iter().flat_map(|it| definitions.items(it)) {
        let text = |it: Value<'c>| {
            definitions
                .items(it.get("value").unwrap_or(it))
                .pop()
                .and_then(Value::text)
                .unwrap_or(UNKNOWN.into())
        };
        set_all(
            frame,
            variables
                .node
                .entries()
                .map(|(name, node)| (name.to_owned(), text(variables.with(node)))),
        );
    }
}

fn run_pipeline(reader: &mut Reader<'_>, definitions: &Definitions<'_>, mut frame: Frame) {
    add_variables(definitions, definitions.layers("variables").0, &mut frame);
    let workflow = definitions.layers("workflow").get("rules");
    if let Some(rules) = workflow {
        let starts = rules::by_rules(definitions, rules, &frame);
        frame.narrow(
            starts.iter().fold(Triggers::NEVER, |all, it| all.or(it.triggers)),
            rules.spot(),
        );
        // Which rule sets them depends on the pipeline.
        let set = starts
            .iter()
            .filter_map(|it| it.rule?.get("variables"))
            .flat_map(|it| it.node.entries());
        set.for_each(|(name, _)| frame.set(name, UNKNOWN));
    }
    for name in definitions
        .order
        .iter()
        .filter(|it| !it.starts_with('.') && !NOT_JOBS.contains(&it.as_str()))
    {
        let job = definitions.layers(name);
        let Some(spot) = job.0.last().map(|it| it.spot()) else { continue };
        let mut frame = frame.in_job(SYSTEM, name, spot.clone());
        add_variables(definitions, job.0.iter().filter_map(|it| it.get("variables")), &mut frame);
        for combination in variants(reader, &job, &frame) {
            let mut frame = frame.clone();
            set_all(&mut frame, as_variables(&combination));
            let mut starts = rules::starts(definitions, &job, workflow.is_some(), &frame);
            starts.extend(
                starts.is_empty().then_some(Start { triggers: Triggers::NEVER, rule: None }),
            );
            for frame in merged(
                starts
                    .iter()
                    .map(|start| started(definitions, &job, start, &frame, &spot))
                    .collect(),
            ) {
                run_job(reader, definitions, &job, &frame);
            }
        }
    }
}

fn variants(reader: &mut Reader<'_>, job: &Layers<'_>, frame: &Frame) -> Vec<Combination> {
    let Some(matrix) = job.get("parallel").and_then(|it| it.get("matrix")) else {
        return vec![Combination::new()];
    };
    let mut all = Vec::new();
    for entry in matrix.node.items() {
        all.extend(combinations(
            reader,
            entry.entries().map(|(name, it)| (name, it.value)),
            &matrix.spot(),
            frame,
        ));
        all.truncate(crate::pipeline::limits::MATRIX + 1);
    }
    within_limit(reader, all, &matrix.spot(), frame)
}

/// The frame of a job that comes in by `start`. A rule's own keys override the job's.
fn started<'c>(
    definitions: &Definitions<'c>,
    job: &Layers<'c>,
    start: &Start<'c>,
    frame: &Frame,
    spot: &Spot,
) -> Frame {
    let (mut frame, setting) =
        (frame.clone(), |key| start.rule.and_then(|it| it.get(key)).or(job.get(key)));
    let filter = ["rules", "only", "except"].into_iter().find_map(|key| job.get(key));
    frame.narrow(start.triggers, start.rule.or(filter).map_or(spot.clone(), Value::spot));
    add_variables(definitions, start.rule.and_then(|it| it.get("variables")), &mut frame);
    if let Some(when) = setting("when").filter(|_| frame.triggers != Triggers::NEVER) {
        match when.text().as_deref() {
            Some("never") => frame.restart(Triggers::NEVER, when.spot()),
            Some("manual") => frame.restart(Trigger::Manual.into(), when.spot()),
            Some("on_failure") => frame.restart(Trigger::Other.into(), when.spot()),
            _ => {}
        }
    }
    if let Some(allowed) = setting("allow_failure") {
        // Test runners and linters fail with the code 1.
        let codes = allowed.node.each("exit_codes");
        if allowed.text().as_deref() == Some("true") || codes.into_iter().any(|it| *it.value == 1) {
            frame.forgive("`allow_failure` is set", &allowed.spot());
        }
    }
    frame
}

/// Frames that differ only in what starts them, as one.
fn merged(frames: Vec<Frame>) -> Vec<Frame> {
    let mut merged: Vec<Frame> = Vec::new();
    for frame in frames {
        match merged.iter_mut().find(|it| {
            it.environment == frame.environment && it.forgiven.is_some() == frame.forgiven.is_some()
        }) {
            Some(same) => same.triggers = same.triggers.or(frame.triggers),
            None => merged.push(frame),
        }
    }
    merged
}

fn run_job<'c>(
    reader: &mut Reader<'_>,
    definitions: &Definitions<'c>,
    job: &Layers<'c>,
    frame: &Frame,
) {
    if let Some(trigger) = job.get("trigger") {
        return run_downstream(reader, definitions, trigger, frame.clone());
    }
    let inherits = |key: &str| match job.get("inherit").and_then(|it| it.get("default")) {
        Some(listed) => {
            is_true(Some(listed.node))
                || !is_false(Some(listed.node))
                    && listed.node.items().any(|it| it.text() == Some(key))
        }
        None => true,
    };
    let setting = |key: &str| {
        let default = || definitions.layers("default").get(key).or(definitions.layers(key).0.pop());
        job.get(key).or_else(|| default().filter(|_| inherits(key)))
    };
    if let Some(image) = setting("image").map(|it| it.get("name").unwrap_or(it)) {
        let name = with_variables(&image.text().unwrap_or_default(), frame);
        provision::image(reader, &name, image.spot(), frame);
    }
    let items = |key| setting(key).map(|it| definitions.items(it)).unwrap_or_default();
    for image in items("services").into_iter().map(|it| it.get("name").unwrap_or(it)) {
        let name = with_variables(&image.text().unwrap_or_default(), frame);
        provision::service(reader, &name, image.spot(), frame);
    }
    let is_on_windows = items("tags")
        .into_iter()
        .filter_map(Value::text)
        .any(|tag| tag.to_lowercase().contains("win") && !tag.contains("darwin"));
    let mut afterwards = frame.clone();
    setting("after_script")
        .into_iter()
        .for_each(|it| afterwards.forgive("`after_script` cannot fail a job", &it.spot()));
    for (keys, frame) in
        [(&["before_script", "script", "run"][..], frame), (&["after_script"], &afterwards)]
    {
        let mut session = Session::new(frame, Options::STRICT);
        let mut all = keys.iter().flat_map(|key| items(key)).peekable();
        while let Some(item) = all.next() {
            match (
                item.get("script").unwrap_or(item).script(),
                item.get("step").or(item.get("func")),
            ) {
                (Some(script), _) if is_on_windows => run_in(reader, "pwsh", script, frame),
                (Some(script), _) if all.peek().is_some() => session.run_part(reader, script),
                (Some(script), _) => session.run(reader, script),
                (_, Some(step)) => action::includes(
                    reader,
                    &step.text().unwrap_or("a step".into()),
                    &action::no_inputs,
                    &step.spot(),
                    frame,
                ),
                _ => {}
            }
        }
    }
}

fn run_downstream<'c>(
    reader: &mut Reader<'_>,
    definitions: &Definitions<'c>,
    trigger: Value<'c>,
    mut frame: Frame,
) {
    let spot = trigger.spot();
    if trigger.get("strategy").is_none() {
        frame.forgive(
            "without a `strategy`, a job does not wait for the pipeline that it triggers",
            &spot,
        );
    }
    let Some(includes) = trigger.get("include") else {
        let project = trigger.get("project").unwrap_or(trigger).text().unwrap_or_default();
        return action::includes(reader, &project, &action::no_inputs, &spot, &frame);
    };
    reader.call((spot.file(), spot.bytes()), &spot, &frame.clone(), |reader| {
        let mut child = Config::default();
        definitions
            .items(includes)
            .into_iter()
            .for_each(|entry| child.include(reader, entry, &frame));
        frame.set("CI_PIPELINE_SOURCE", "parent_pipeline");
        run_pipeline(reader, &child.definitions(), frame);
    });
}
