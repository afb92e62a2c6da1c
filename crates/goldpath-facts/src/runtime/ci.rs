//! The versions that CI jobs set up.

use std::collections::{BTreeMap, HashSet};

use goldpath_tree::paths;

use super::jobs::{self, Work};
use super::model::{Kind, Place, Setting, Version};
use super::outputs::{self, Origin};
use super::reader::Reader;
use super::{elsewhere, images, installs, version_files};
use crate::FileId;
use crate::pipeline::{Given, Job, Pipelines, Provision, Reach, Run, Triggers};

/// All runs of a matrix share it.
type JobId = Option<(FileId, usize)>;

fn id_of(job: Option<&Job>) -> JobId {
    job.map(|it| (it.spot.file(), it.spot.bytes().start))
}

pub fn read(reader: &mut Reader<'_>, pipelines: &Pipelines) {
    let problems = reader.inventory.problems();
    for doubt in &pipelines.doubts {
        if matches!(doubt.reach, Reach::File | Reach::Steps) && problems.contains(&doubt.problem) {
            reader.unread(doubt.file, None, doubt.problem.clone());
        }
    }
    reader.place = Place::OtherJob;
    let (mut jobs, mut seen) = (BTreeMap::<(String, JobId), Vec<Setting>>::new(), HashSet::new());
    for provision in pipelines.provisions.iter().filter(|it| it.frame.triggers != Triggers::NEVER) {
        let (job, spot) = (id_of(provision.frame.job.as_deref()), &provision.spot);
        if seen.insert((job, spot.file(), spot.bytes(), &provision.value)) {
            for setting in settings(reader, provision) {
                jobs.entry((setting.runtime.clone(), job)).or_default().push(setting);
            }
        }
    }
    let mut runs = BTreeMap::<JobId, Vec<&Run>>::new();
    let installers = installs::programs(reader);
    for own_runs in pipelines.runs.chunk_by(|a, b| id_of(a.job()) == id_of(b.job())) {
        let job = id_of(own_runs[0].job());
        runs.entry(job).or_default().extend(own_runs);
        let installs =
            |run: &&Run| run.triggers() != Triggers::NEVER && installers.contains(&*run.name);
        for setting in own_runs.iter().filter(installs).flat_map(|it| installs::in_run(reader, it))
        {
            let own = jobs.entry((setting.runtime.clone(), job)).or_default();
            if !own.iter().any(|it| it.version == setting.version) {
                own.push(setting);
            }
        }
    }
    let mut handed_over = BTreeMap::<_, Vec<Setting>>::new();
    for (job, setting) in elsewhere::settings(reader, pipelines) {
        let own = handed_over.entry((setting.runtime.clone(), id_of(job))).or_default();
        if !own.iter().any(|it| it.version == setting.version) {
            own.push(setting);
        }
    }
    // What a job is seen to set up counts for more than what it tells another to.
    for (key, settings) in handed_over {
        jobs.entry(key).or_insert(settings);
    }
    for (name, runtime) in reader.runtimes {
        let own = jobs.iter().filter(|((it, _), _)| it == name);
        let work = own.map(|((_, job), settings)| {
            Work::of(runtime, settings, runs.get(job).map_or(&[], Vec::as_slice))
        });
        jobs::add(reader, name, runtime, &Vec::from_iter(work));
    }
}

fn settings(reader: &mut Reader<'_>, provision: &Provision) -> Vec<Setting> {
    let Provision { given, value, spot, .. } = provision;
    let (action, input) = match given {
        Given::Input { action, name } => (action, name),
        Given::Service => return Vec::new(),
        Given::Image => {
            let site = || spot.site();
            return Vec::from_iter(images::setting(reader, value, Kind::Ci, spot.file(), site));
        }
    };
    let (input, is_file) = input.strip_suffix("-file").map_or((&**input, false), |it| (it, true));
    let Some(name) = reader.runtime_taking(action, input) else { return Vec::new() };
    let setting = |reader: &Reader<'_>, text: &str| {
        reader.setting(name, Kind::Ci, text, spot.file(), spot.site())
    };
    let origin = value.contains('…').then(|| outputs::origin(reader, name, spot)).flatten();
    let (value, is_file) = match &origin {
        Some(Origin::SetUp) => return Vec::new(),
        Some(Origin::File(path)) => (*path, true),
        Some(Origin::Variable(value)) => (value.as_str(), is_file),
        None => (value.as_str(), is_file),
    };
    if !is_file {
        let versions =
            value.lines().filter(|it| !it.trim().is_empty() && !it.trim().starts_with('#'));
        let mut found: Vec<_> = versions.map(|it| setting(reader, it)).collect();
        for it in found.iter_mut().filter(|it| it.version == Version::Unknown) {
            it.kind = if spot.text().contains("matrix.") { Kind::Matrix } else { Kind::Ci };
        }
        return found;
    }
    let path = paths::resolve("", value.trim_start_matches('/')).unwrap_or_default();
    let Some(file) = reader.file_ending(&path) else {
        // Such a file is read wherever it lies, or else it is another repository's.
        let names = |it: &String| it == paths::name(&path);
        if reader.runtimes.get(name).is_some_and(|it| it.files.iter().any(names)) {
            return Vec::new();
        }
        let unknown = setting(reader, "…");
        return vec![Setting { shown: format!("{} from {value}", unknown.shown), ..unknown }];
    };
    let in_file =
        || reader.found.settings.iter().filter(|it| it.file == file && it.runtime == name);
    let is_manifest = reader.inventory.package_at(reader.path(file)).is_some();
    let is_shared = [".tool-versions", ".sdkmanrc"].contains(&paths::name(reader.path(file)))
        || paths::has_extension(reader.path(file), &["toml", "json", "work"]);
    match in_file().min_by_key(|it| it.kind) {
        // Only Go's set-up takes the lower bound itself. The others take the newest release in a range.
        Some(declared)
            if declared.kind == Kind::Range && paths::name(reader.path(file)) == "go.mod" =>
        {
            let lowest = declared.range().and_then(|it| it.floor());
            let taken = lowest.map(|it| Setting {
                folder: declared.folder.clone(),
                kind: Kind::Range,
                ..setting(reader, &it.to_string())
            });
            Vec::from_iter(taken)
        }
        // The file speaks for itself.
        Some(_) => Vec::new(),
        None if is_manifest || is_shared => Vec::new(),
        None => {
            let found = version_files::plain(reader, name, file).into_iter().take(1);
            found.map(|it| Setting { kind: Kind::Ci, ..it }).collect()
        }
    }
}
