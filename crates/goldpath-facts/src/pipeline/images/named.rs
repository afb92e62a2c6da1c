//! The images that pipelines name: for a job, to an action, or in a command.

use std::collections::{BTreeMap, BTreeSet};

use goldpath_tree::paths;

use super::docker::{is_docker, live_runs};
use crate::FileId;
use crate::container::{Image, ImageSource, has_word, is_official, is_tagged_image};
use crate::pipeline::model::{Given, Pipelines, Provision, Run};
use crate::pipeline::spot::Spot;
use crate::pipeline::trigger::Triggers;
use crate::pipeline::unknown::{UNKNOWN, is_known};
use crate::tool::Arguments;

/// A part of an action's name, in lower case, and its input for an image that it pulls.
const IMAGE_INPUTS: &[(&str, &str)] = &[
    ("/docker-run", "image"),
    ("docker/setup-qemu-action", "image"),
    ("helm/kind-action", "node_image"),
    ("pyo3/maturin-action", "container"),
    ("redhat-actions/buildah-build", "base-image"),
    ("redhat-actions/s2i-build", "builder_image"),
    ("uraimo/run-on-arch-action", "base_image"),
    ("zaproxy/action-", "docker_name"),
];

/// The same for an input that is only the tag, with the image.
const TAG_INPUTS: &[(&str, &str, &str)] = &[
    ("renovatebot/github-action", "renovate-version", "ghcr.io/renovatebot/renovate"),
    ("supercharge/mongodb-github-action", "mongodb-version", "mongo"),
    ("supercharge/redis-github-action", "redis-version", "redis"),
];

pub fn by_file(pipelines: &Pipelines) -> BTreeMap<FileId, Vec<Image>> {
    let mut named: Vec<(&Spot, String, bool)> = Vec::new();
    for provision in pipelines.provisions.iter().filter(|it| it.frame.triggers != Triggers::NEVER) {
        let is_a_step = matches!(provision.given, Given::Input { .. });
        named.extend(provided(provision).map(|name| (&provision.spot, name, is_a_step)));
    }
    let makes_one = |run: &&Run| {
        is_docker(run, "build|bud|buildx|load|import|commit") || is_docker(run, "image build|load")
    };
    let building: BTreeSet<_> = pipelines.runs.iter().filter(makes_one).map(Run::job_id).collect();
    for run in live_runs(pipelines) {
        // Whatever a job builds or loads, it may run under a name that no file gives.
        let is_local = |name: &str| {
            !name.contains('/') && !is_official(name) && building.contains(&run.job_id())
        };
        let follows_builds = || !is_docker(run, "pull") && !is_docker(run, "image pull");
        let names = match &*run.name {
            "docker" => Vec::from_iter(given_to_docker(run)),
            _ => given_to_script(run),
        };
        let names = names.into_iter().filter(|it| !is_local(it));
        named.extend(names.map(|it| (&run.spot, it, follows_builds())));
    }
    named.sort_by_cached_key(|(spot, name, _)| (spot.file(), spot.bytes().start, name.clone()));
    named.dedup_by(|a, b| {
        a.1 == b.1 && (a.0.file(), a.0.bytes().start) == (b.0.file(), b.0.bytes().start)
    });
    let mut images: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (spot, name, follows_builds) in named {
        let image = Image::pulled(&name.replace('…', "${…}"), ImageSource::Ci, spot.site());
        images.entry(spot.file()).or_default().push(Image { follows_builds, ..image });
    }
    images
}

/// A job's image or service, or the image that an action is told to run.
fn provided(provision: &Provision) -> Option<String> {
    let value = provision.value.as_str();
    let Given::Input { action, name } = &provision.given else {
        // The workflow that dist writes takes its images from dist's own settings.
        let is_from_dist =
            value == "…" && provision.spot.text().contains("matrix.container.image || null");
        return (!is_from_dist).then(|| value.to_owned());
    };
    let is = |part: &str, input: &str| name == input && action.to_lowercase().contains(part);
    if is("docker/setup-buildx-action", "driver-opts") {
        driver_image(value)
    } else if IMAGE_INPUTS.iter().any(|it| is(it.0, it.1)) {
        let is_a_name = value.contains(['/', ':']) || is_official(value);
        (is_a_name || name == "image").then(|| value.to_owned())
    } else {
        let (_, _, image) = TAG_INPUTS.iter().find(|it| is(it.0, it.1))?;
        (!value.contains('…')).then(|| format!("{image}:{value}"))
    }
}

fn driver_image(options: &str) -> Option<String> {
    options.split([',', '\n']).find_map(|it| it.trim().strip_prefix("image=")).map(String::from)
}

fn given_to_docker(run: &Run) -> Option<String> {
    if is_docker(run, "buildx create") {
        let mut words =
            run.arguments.words().iter().map(|it| it.trim_start_matches("--driver-opt="));
        return words.find_map(driver_image).filter(|it| is_known(it));
    }
    let commands = ["run|pull|create", "container|image run|pull|create"];
    let skipped = commands.iter().position(|it| is_docker(run, it))? + 1;
    let words = [run.arguments.words(), &run.wiring.handed_on].concat();
    let arguments = Arguments::read(run.tool.as_deref(), &words);
    let is_a_pull = arguments.operands().nth(skipped - 1) == Some("pull");
    let operands: Vec<_> = arguments.operands().skip(skipped).collect();
    let is_a_name = |it: &str| {
        // A registry that a step has logged in to leaves the name and the tag as they are.
        let it = it
            .strip_prefix(UNKNOWN)
            .and_then(|it| it.strip_prefix('/'))
            .filter(|_| is_a_pull)
            .unwrap_or(it);
        is_known(it) && it.starts_with(|c: char| c.is_ascii_lowercase()) && !it.contains('=')
    };
    let is_plain = |it: &str| is_a_name(it) && (it.contains(['/', ':']) || is_official(it));
    // Options in a variable, and the values of options that the table lacks, look like operands.
    let name = match operands.iter().position(|it| is_plain(it)) {
        Some(at) if at == 0 || is_tagged_image(operands[at]) => operands[at],
        _ => operands.first().copied().filter(|it| is_a_name(it))?,
    };
    Some(name.replace(UNKNOWN, "…"))
}

/// A script may as well build the image that it is given, unless its name or the image rules that out.
fn given_to_script(run: &Run) -> Vec<String> {
    const OFFICIAL_TAGS: &[&str] = &["alpine", "edge", "latest", "lts", "slim", "stable"];
    let all = [&run.program].into_iter().chain(run.arguments.words()).chain(&run.wiring.handed_on);
    let mut words = all.map(String::as_str);
    let is_a_script = |word: &&str| paths::has_extension(word, &["sh", "bash", "ps1"]);
    let script = words.by_ref().take(2).find(is_a_script);
    let Some(script) = script.map(paths::name) else { return Vec::new() };
    let is_pulled = |word: &&str| {
        let tag = word.rsplit(':').next().unwrap_or_default();
        is_tagged_image(word)
            && !has_word(script, &["build", "publish", "push", "tag"])
            && (has_word(script, &["pull", "download"])
                || is_official(word) && has_word(tag, OFFICIAL_TAGS))
    };
    words.filter(is_pulled).map(String::from).collect()
}
