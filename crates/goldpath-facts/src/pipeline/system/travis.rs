//! Travis CI.

use std::sync::Arc;

use goldpath_document::Node;

use super::yaml::{each_file, set_all};
use crate::FileId;
use crate::pipeline::frame::Frame;
use crate::pipeline::limits;
use crate::pipeline::provision;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source};
use crate::pipeline::shell::{Options, Session};
use crate::pipeline::spot::Spot;
use crate::pipeline::trigger::{Trigger, Triggers};

const PHASES: [&str; 4] = ["before_install", "install", "before_script", "script"];
/// Their status does not change the build's.
const LATE_PHASES: [&str; 5] =
    ["after_success", "after_failure", "before_deploy", "after_deploy", "after_script"];
/// What a job runs when it has no `script`.
const DEFAULT_SCRIPTS: [(&str, &str); 6] = [
    ("node_js", "npm test"),
    ("go", "go test ./..."),
    ("rust", "cargo test"),
    ("java", "mvn test"),
    ("ruby", "bundle exec rake"),
    ("php", "phpunit"),
];

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    each_file(reader, files, |reader, source, root| {
        let frame =
            Frame::pipeline("Travis CI build".into(), Triggers::ALL, Spot::of(source, root));
        let (matrix, env) = (root.get("jobs").or(root.get("matrix")), root.get("env"));
        let listed: Vec<_> = matrix.into_iter().flat_map(|it| it.each("include")).collect();
        let rows = env
            .map(|it| it.get("jobs").or(it.get("matrix")).unwrap_or(it))
            .filter(|it| !it.value.is_object());
        let mut jobs: Vec<_> =
            rows.into_iter().flat_map(Node::items).map(|row| (root, Some(row))).collect();
        let has_versions = ["python", "node_js", "go", "rust", "jdk", "rvm", "php", "os"]
            .iter()
            .any(|key| root.each(key).count() > 1);
        jobs.extend(
            (jobs.is_empty() && (listed.is_empty() || has_versions)).then_some((root, None)),
        );
        jobs.extend(listed.into_iter().map(|job| (job, job.get("env"))));
        for (number, (job, row)) in jobs.into_iter().take(limits::MATRIX).enumerate() {
            let name = job.text_of("name").map_or_else(|| (number + 1).to_string(), String::from);
            let mut frame = frame.in_job("Travis CI", &name, Spot::of(source, row.unwrap_or(job)));
            let lines = env
                .into_iter()
                .flat_map(|it| it.each("global"))
                .chain(row.into_iter().flat_map(Node::items));
            let words = lines.filter_map(Node::text).filter_map(shlex::split).flatten();
            set_all(
                &mut frame,
                words.filter_map(|it| {
                    it.split_once('=').map(|(name, value)| (name.into(), value.into()))
                }),
            );
            let own = |key: &str| if key == "env" { row } else { job.get(key) };
            let is_this_job = |entry: &Node<'_>| {
                entry.value.is_object()
                    && entry
                        .entries()
                        .all(|(key, it)| own(key).is_some_and(|own| own.value == it.value))
            };
            let allowed =
                matrix.into_iter().flat_map(|it| it.each("allow_failures")).find(is_this_job);
            allowed.into_iter().for_each(|it| {
                frame.forgive("it is listed under `allow_failures`", &Spot::of(source, it))
            });
            [root, job]
                .into_iter()
                .filter_map(|it| it.get("if"))
                .for_each(|it| frame.narrow(admitted_by(it), Spot::of(source, it)));
            run_job(reader, source, &|key| job.get(key).or(root.get(key)), &frame);
        }
    });
}

/// Only a condition that is one comparison of the build's type is worked out.
fn admitted_by(condition: Node<'_>) -> Triggers {
    match condition
        .text()
        .unwrap_or_default()
        .replace("==", "=")
        .split_whitespace()
        .collect::<Vec<_>>()[..]
    {
        _ if *condition.value == false => Triggers::NEVER,
        ["type", "=", "cron"] => Trigger::Schedule.into(),
        ["type", "=", "api"] => Trigger::Manual.into(),
        ["tag", "IS", "present"] | ["tag", "=~", _] => Trigger::Tag.into(),
        _ => Triggers::ALL,
    }
}

fn run_job<'d>(
    reader: &mut Reader<'_>,
    source: &Arc<Source>,
    setting: &dyn Fn(&str) -> Option<Node<'d>>,
    frame: &Frame,
) {
    for key in ["node_js", "python", "go", "jdk", "dotnet"] {
        for node in setting(key).into_iter().flat_map(Node::items) {
            // Travis reads `3.10` as it is written, and not as a number.
            let version = node.text().or(source.text.get(node.value_range())).unwrap_or_default();
            provision::input(reader, "travis", key, version, Spot::of(source, node), frame);
        }
    }
    let mut session = Session::new(frame, Options::PLAIN);
    for script in PHASES.into_iter().filter_map(setting).flat_map(|it| Script::each(source, it)) {
        session.run(reader, script);
    }
    let language = setting("language").filter(|_| setting("script").is_none());
    if let Some((node, (_, command))) = language
        .and_then(|node| Some((node, DEFAULT_SCRIPTS.iter().find(|it| Some(it.0) == node.text())?)))
    {
        session.run(reader, Spot::of(source, node).standing_for(command));
    }
    for node in LATE_PHASES.into_iter().filter_map(setting) {
        session.frame.forgive("this phase cannot fail the build", &Spot::of(source, node));
        Script::each(source, node).into_iter().for_each(|script| session.run(reader, script));
    }
}
