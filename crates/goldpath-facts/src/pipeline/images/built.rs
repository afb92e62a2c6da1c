//! The images that CI builds, and which of them go to a registry.

use std::collections::{BTreeMap, BTreeSet};

use goldpath_document::{Format, Node};
use goldpath_tree::paths;

use super::docker::{is_docker, live_runs};
use crate::container::repository;
use crate::pipeline::model::{Given, Pipelines, Run};
use crate::{FileId, FileSet};

#[derive(Debug, Default)]
pub struct Built {
    /// With their tags, and with variables filled in.
    pub names: BTreeSet<String>,
    /// The names, without tags, that another build can only get from a registry.
    pub published: BTreeSet<String>,
    pub pushed: BTreeSet<FileId>,
    /// The stages that builds ask for, in lower case.
    pub(super) targets: BTreeMap<FileId, Vec<String>>,
}

impl Built {
    pub(super) fn read(file_set: &FileSet<'_>, pipelines: &Pipelines) -> Self {
        let described = pipelines.provisions.iter().filter(|it| {
            matches!(&it.given, Given::Input { action, name }
                if name == "images" && action.starts_with("docker/metadata-action"))
        });
        let described = described.flat_map(|it| it.value.split([',', '\n']).map(str::trim));

        let mut all = Self { pushed: pipelines.pushed_dockerfiles(), ..Self::default() };
        all.published.extend(described.clone().chain(sent(pipelines)).map(String::from));
        all.names.extend(operands(pipelines, "tag", 2).chain(described).map(String::from));
        for (file, name) in &pipelines.builds {
            all.names.insert(name.clone());
            if all.pushed.contains(file) {
                all.published.insert(repository(name).to_owned());
            }
        }
        for name in built_beside_another(pipelines) {
            all.published.remove(name);
        }
        for (file, stage) in builds(pipelines).filter_map(|run| target_of(file_set, run)) {
            all.targets.entry(file).or_default().push(stage);
        }
        let release = Release::read(file_set).unwrap_or_default();
        all.pushed.extend(release.dockerfiles);
        if pipelines.runs.iter().any(|it| it.name.starts_with("goreleaser")) {
            all.published.extend(release.images.iter().cloned());
            all.names.extend(release.images);
        }
        all
    }
}

impl Pipelines {
    /// Those whose images go to a registry, with their build or by `docker push`.
    fn pushed_dockerfiles(&self) -> BTreeSet<FileId> {
        let sent: BTreeSet<_> = sent(self).collect();
        let named = self.builds.iter().filter(|(_, name)| sent.contains(repository(name)));
        named.map(|(file, _)| file).chain(&self.pushed).copied().collect()
    }
}

fn operands<'p>(
    pipelines: &'p Pipelines,
    command: &'static str,
    at: usize,
) -> impl Iterator<Item = &'p str> {
    let runs = pipelines.runs.iter().filter(move |run| is_docker(run, command));
    runs.filter_map(move |run| run.arguments.operands().nth(at))
}

fn sent(pipelines: &Pipelines) -> impl Iterator<Item = &str> {
    operands(pipelines, "push", 1).map(repository)
}

fn builds(pipelines: &Pipelines) -> impl Iterator<Item = &Run> {
    live_runs(pipelines).filter(|run| is_docker(run, "build|bud") || is_docker(run, "buildx build"))
}

fn target_of(file_set: &FileSet<'_>, run: &Run) -> Option<(FileId, String)> {
    let given = |names: &[&str]| run.arguments.values(names).pop().filter(|it| !it.is_empty());
    let stage = given(&["--target"])?.to_ascii_lowercase();
    let default = paths::child(run.arguments.operands().last()?, "Dockerfile");
    let path = paths::resolve(run.folder(), given(&["-f", "--file"]).unwrap_or(&default))?;
    Some((file_set.find(&path)?, stage))
}

/// A job that builds several Dockerfiles has the earlier images at hand.
fn built_beside_another(pipelines: &Pipelines) -> impl Iterator<Item = &str> {
    let mut jobs: BTreeMap<_, Vec<&Run>> = BTreeMap::new();
    for run in builds(pipelines) {
        jobs.entry(run.job_id()).or_default().push(run);
    }
    fn input(run: &Run) -> (Vec<&str>, Option<&str>, &str) {
        (run.arguments.values(&["-f", "--file"]), run.arguments.operands().last(), run.folder())
    }
    let several =
        jobs.into_values().filter(|runs| runs.iter().any(|it| input(it) != input(runs[0])));
    let tags = several.flatten().flat_map(|run| run.arguments.values(&["-t", "--tag"]));
    tags.flat_map(|it| it.split([',', ' '])).map(repository)
}

/// What GoReleaser builds and publishes.
#[derive(Default)]
struct Release {
    dockerfiles: Vec<FileId>,
    /// Without tags.
    images: Vec<String>,
}

impl Release {
    fn read(file_set: &FileSet<'_>) -> Option<Self> {
        let file =
            [".goreleaser.yaml", ".goreleaser.yml"].iter().find_map(|it| file_set.find(it))?;
        file_set.with_text(file, |it| it.contains("dockerfile:")).ok()?.then_some(())?;
        let document = file_set.document(file, Format::Yaml).ok()?;
        let builds = || document.root().each("dockers").chain(document.root().each("dockers_v2"));
        let texts = |key| builds().flat_map(move |it| it.each(key)).filter_map(Node::text);
        let dockerfiles =
            texts("dockerfile").filter_map(|it| file_set.find(&paths::resolve("", it)?));
        let images =
            texts("image_templates").chain(texts("images")).map(|it| repository(it).into());
        Some(Self { dockerfiles: dockerfiles.collect(), images: images.collect() })
    }
}
