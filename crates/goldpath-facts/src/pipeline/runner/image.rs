//! The commands of an image's build, and the one that a container is started with.

use std::ops::Range;
use std::sync::Arc;

use goldpath_tree::paths;

use super::image_folders::ImageFolders;
use crate::FileId;
use crate::container::{Action, Base, Dockerfile, Download, Run};
use crate::pipeline::call::Call;
use crate::pipeline::environment::Environment;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::{Clues, Reach};
use crate::pipeline::reader::{Reader, Start};
use crate::pipeline::script::{Script, Source, filled, quoted};
use crate::pipeline::spot::Spot;
use crate::pipeline::trigger::Triggers;
use crate::pipeline::unknown::{UNKNOWN, is_known};
use crate::tool::program_name;

/// What a build is asked for.
pub struct Build<'b> {
    /// From the root.
    pub context: String,
    /// From the frame's folder; else the context's own.
    pub file: Option<&'b str>,
    pub target: Option<&'b str>,
    pub arguments: Vec<(&'b str, &'b str)>,
}

pub fn build(reader: &mut Reader<'_>, call: &Call<'_>) {
    let last = |names: &[&str]| call.arguments.values(names).pop().filter(|it| !it.is_empty());
    let context = last(&["--context"]).or(call.operands.last().copied()).unwrap_or(".");
    let build = Build {
        context: reader.folder(&call.frame.folder, context),
        file: last(&["-f", "--file", "--dockerfile"]),
        target: last(&["--target"]),
        arguments: call
            .arguments
            .values(&["--build-arg"])
            .into_iter()
            .filter_map(|it| it.split_once('='))
            .collect(),
    };
    // An action takes its tags as one list.
    let given = call.arguments.values(&["-t", "--tag"]);
    let tags = given.iter().flat_map(|it| it.split([',', ' '])).filter(|it| !it.is_empty());
    let pushes = call
        .arguments
        .has("--push|--destination|--output=*push=*|-o=*push=*|--output=*type=registry*");
    build.run_as(reader, &Vec::from_iter(tags), pushes, &call.frame);
}

/// Builds a Dockerfile with the frame's folder as its context, and starts the image.
pub fn build_and_start(reader: &mut Reader<'_>, file: &str, frame: &Frame) {
    let context = frame.folder.clone();
    let build = Build { context, file: Some(file), target: None, arguments: Vec::new() };
    build.run(reader, frame).into_iter().for_each(|start| start_image(reader, start, frame));
}

pub fn build_every_stage(reader: &mut Reader<'_>, file: FileId) {
    let (path, frame) = (reader.path(file), Frame::default());
    let context = paths::parent(path).to_owned();
    let build = Build { context, file: Some(path), target: None, arguments: Vec::new() };
    build.run_stages(reader, &frame, true);
}

impl Build<'_> {
    /// Builds the image, and gives it these names.
    pub fn run_as(&self, reader: &mut Reader<'_>, tags: &[&str], pushes: bool, frame: &Frame) {
        if let Some(file) = self.dockerfile(reader, frame) {
            reader.found.builds.extend(tags.iter().map(|&tag| (file, tag.to_owned())));
            reader.found.pushed.extend(pushes.then_some(file));
        }
        let Some(start) = self.run(reader, frame) else { return };
        for tag in tags {
            reader.images.insert(tag.trim_end_matches(":latest").to_owned(), start.clone());
        }
    }

    /// Only the target's stage is built, with those that it needs. Gives what its containers start.
    pub fn run(&self, reader: &mut Reader<'_>, frame: &Frame) -> Option<Start> {
        let file = self.dockerfile(reader, frame).filter(|_| frame.triggers != Triggers::NEVER);
        if let Some(file) = file {
            let known = self.arguments.iter().filter(|it| is_known(it.1) && !it.1.contains('$'));
            let arguments = known.map(|&(name, value)| (name.into(), value.into())).collect();
            reader.found.container_files.entry(file).or_default().insert(arguments);
        }
        self.run_stages(reader, frame, false)
    }

    fn dockerfile(&self, reader: &Reader<'_>, frame: &Frame) -> Option<FileId> {
        match self.file {
            Some(path) => reader.find(&frame.folder, path).or(reader.find(&self.context, path)),
            None => reader.find_any(&self.context, &["Dockerfile", "Containerfile", "dockerfile"]),
        }
    }

    fn run_stages(
        &self,
        reader: &mut Reader<'_>,
        frame: &Frame,
        builds_all: bool,
    ) -> Option<Start> {
        let file = self.dockerfile(reader, frame);
        let source = file.and_then(|id| reader.open_tasks(id, None, frame))?;
        let parsed = reader.parses.of(source.id, || Dockerfile::parse(&source.text));
        let dockerfile = match &*parsed {
            Ok(dockerfile) => dockerfile,
            Err(error) => {
                let problem =
                    goldpath_tree::Problem::new(&source.path, format!("does not parse: {error}"))
                        .on_line(error.line);
                reader.doubt_about(source.id, problem, Reach::Commands, frame);
                return None;
            }
        };
        let stages = &dockerfile.stages;
        let mut is_built = vec![builds_all; stages.len()];
        for (index, stage) in stages.iter().enumerate().rev() {
            let is_target = |target: &str| {
                stage.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(target))
            };
            is_built[index] |=
                self.target.filter(|it| is_known(it)).map_or(index + 1 == stages.len(), is_target);
            let needed = (0..index).filter(|earlier| match &stage.base {
                _ if stage.takes_from.contains(earlier) => true,
                Base::Stage(base) => base == earlier,
                Base::StageStartingWith(start) => {
                    stages[*earlier].name.as_ref().is_some_and(|it| it.starts_with(start))
                }
                _ => false,
            });
            if is_built[index] && reader.spend(index, &Spot::at(&source, 0..0), frame) {
                needed.for_each(|earlier| is_built[earlier] = true);
            }
        }
        // The runner's variables do not reach into a build.
        let mut outside = frame.in_folder(&self.context);
        outside.environment = Environment::default();
        let target = is_built.iter().rposition(|it| *it)?;
        let mut ends: Vec<(Frame, ImageFolders)> = Vec::new();
        let copies = self.copies_in(reader, dockerfile);
        let outer_copies = std::mem::replace(&mut reader.copies, copies);
        for (stage, is_built) in stages.iter().zip(is_built) {
            let (mut frame, mut folders) = match stage.base {
                Base::Stage(base) => ends[base].clone(),
                _ => (outside.clone(), ImageFolders::default()),
            };
            let mut shell = "sh".to_owned();
            for instruction in stage.instructions.iter().filter(|_| is_built) {
                self.take(reader, &instruction.action, dockerfile, &source, &mut shell, &mut frame);
                match &instruction.action {
                    Action::Workdir(path) => folders.enter(path),
                    Action::Copy { source, destination } => {
                        folders.copy(reader, &self.context, source, destination)
                    }
                    _ => continue,
                }
                if let Some(folder) = folders.in_repository(reader) {
                    frame.folder = folder;
                }
            }
            ends.push((frame, folders));
        }
        reader.copies = outer_copies;
        let (range, text) = command_of(dockerfile, target)?;
        Some(Start {
            script: Script::derived(&source, range, &text),
            end: ends.swap_remove(target).0,
        })
    }

    /// A source that the context lacks is looked for above it, since the context may be a guess.
    fn copies_in(&self, reader: &Reader<'_>, dockerfile: &Dockerfile) -> Vec<(String, String)> {
        const MOST: usize = 200;
        let located = |source: &str| {
            let mut places = paths::upwards(&self.context)
                .filter_map(|it| paths::resolve(it, source.trim_matches('/')));
            places.find(|it| reader.inventory.find(it).is_some() || reader.has_folder(it))
        };
        let all = dockerfile.stages.iter().flat_map(|it| &it.instructions);
        let pairs = all.filter_map(|it| {
            let Action::Copy { source, destination } = &it.action else { return None };
            Some((paths::name(destination).to_owned(), located(source)?))
        });
        pairs.take(MOST).collect()
    }

    fn take(
        &self,
        reader: &mut Reader<'_>,
        action: &Action,
        dockerfile: &Dockerfile,
        source: &Arc<Source>,
        shell: &mut String,
        frame: &mut Frame,
    ) {
        let value = |text: &str, frame: &Frame| {
            let text = filled(text, ["${", "}"], |name| {
                Some(frame.variable(name).unwrap_or(UNKNOWN).into())
            });
            if text.contains('$') { UNKNOWN.into() } else { text }
        };
        let script = |written: &crate::container::Script| {
            let mut script = Script::verbatim(source, written.range.clone());
            script.text.clone_from(&written.text);
            script
        };
        match action {
            Action::Env(pairs) => {
                pairs.iter().for_each(|(name, text)| frame.set(name, value(text, frame)))
            }
            Action::Arg(pairs) => {
                for (name, default) in pairs {
                    let given = self.arguments.iter().rfind(|it| it.0 == name).map(|it| it.1);
                    let text = given
                        .or(default.as_deref())
                        .or(dockerfile.arguments.get(name).map(String::as_str));
                    frame.set(name, value(text.unwrap_or(UNKNOWN), frame));
                }
            }
            // Until a copy says otherwise, the sources are taken to lie wherever the build works.
            Action::Workdir(path) => {
                let base = if path.starts_with('/') { &self.context } else { &frame.folder };
                let written = value(path, frame);
                // `/source/Shop.Tests` is `Shop.Tests` in sources that were copied to `/source`.
                let below_top = written.strip_prefix('/').and_then(|it| it.split_once('/'));
                let folder = below_top
                    .map(|(_, it)| reader.folder(base, it))
                    .filter(|it| reader.has_folder(it));
                let folder = folder.unwrap_or_else(|| reader.folder(base, &written));
                let is_inside =
                    reader.has_folder(&folder) && paths::below(&self.context, &folder).is_some();
                let is_top =
                    path.starts_with('/') && path.trim_matches('/').split('/').count() == 1;
                frame.folder = if is_inside && !is_top { folder } else { self.context.clone() };
            }
            Action::Shell(words) => *shell = words.join(" "),
            Action::Run(Run::Shell(written)) => {
                super::script::run_in(reader, shell, script(written), frame)
            }
            Action::Run(Run::HereDocument(written)) => {
                let own = written.text.lines().next().and_then(|it| it.strip_prefix("#!"));
                super::script::run_in(reader, own.unwrap_or(shell), script(written), frame);
            }
            Action::Run(Run::Exec { arguments, range }) => {
                super::script::run_in(
                    reader,
                    "sh",
                    Script::derived(source, range.clone(), &quoted(arguments)),
                    frame,
                );
            }
            Action::Download(download) => {
                let script =
                    Script::derived(source, download.range.clone(), &as_commands(download));
                super::script::run_in(reader, "sh", script, frame);
            }
            Action::User(_)
            | Action::Copy { .. }
            | Action::CopyFromImage(..)
            | Action::CopySettingsFromImage(..)
            | Action::Entrypoint(_)
            | Action::Cmd(_) => {}
        }
    }
}

/// `ADD ADDRESS --to FILE`, so that a detector can list `ADD` among its downloaders.
fn as_commands(Download { address, destination, mode, .. }: &Download) -> String {
    const FOLDERS: [&str; 7] = ["", ".", "app", "bin", "opt", "src", "tmp"];
    let is_a_folder = FOLDERS.contains(&destination.rsplit('/').next().unwrap_or_default());
    let file = if is_a_folder { paths::name(address) } else { destination };
    let chmod = mode.as_ref().map(|mode| format!(" && chmod {mode} \"{file}\""));
    format!("ADD \"{address}\" --to \"{file}\"{}", chmod.unwrap_or_default())
}

/// The `ENTRYPOINT` and `CMD` in effect at the end of a stage, as one command line.
fn command_of(dockerfile: &Dockerfile, stage: usize) -> Option<(Range<usize>, String)> {
    let base = |&at: &usize| match dockerfile.stages[at].base {
        Base::Stage(base) if base < at => Some(base),
        _ => None,
    };
    let (mut entrypoint, mut command) = (None, None);
    for at in std::iter::successors(Some(stage), base) {
        // An `ENTRYPOINT` drops the `CMD` of its base.
        let takes_command = entrypoint.is_none();
        for instruction in dockerfile.stages[at].instructions.iter().rev() {
            match &instruction.action {
                Action::Entrypoint(run) => entrypoint = entrypoint.or(Some(run)),
                Action::Cmd(run) if takes_command => command = command.or(Some(run)),
                _ => {}
            }
        }
    }
    match (entrypoint.or(command)?, entrypoint.and(command)) {
        (Run::Shell(it) | Run::HereDocument(it), _) => Some((it.range.clone(), it.text.clone())),
        (Run::Exec { arguments, range }, Some(Run::Exec { arguments: more, .. })) => {
            Some((range.clone(), quoted(&[arguments.as_slice(), more].concat())))
        }
        (Run::Exec { arguments, range }, _) => Some((range.clone(), quoted(arguments))),
    }
}

/// Runs an image's own command, in the folder and with the variables that its build left.
pub fn start_image(reader: &mut Reader<'_>, start: Start, frame: &Frame) {
    let mut frame = frame.in_folder(&start.end.folder);
    frame.environment = start.end.environment.clone();
    super::script::run_in(reader, "sh", start.script, &frame);
}

/// `docker run IMAGE COMMAND`. An image that is named after a tool starts that tool.
pub fn run_container(reader: &mut Reader<'_>, call: &Call<'_>) {
    let Some((image, words)) = call.rest.split_first() else { return };
    let mut frame = call.frame.clone();
    let variables =
        call.arguments.values(&["-e", "--env"]).into_iter().filter_map(|it| it.split_once('='));
    variables.for_each(|(name, value)| frame.set(name, value));
    let is_a_tool = |word: &str| reader.tools.tool(&program_name(word)).is_some();
    let untagged = paths::name(image).split(':').next().filter(|it| {
        is_a_tool(it)
            && !words
                .first()
                .is_some_and(|it| is_a_tool(it) || it.contains('/') && !it.ends_with("..."))
    });
    let entrypoint = call.arguments.values(&["--entrypoint"]).pop().or(untagged);
    let repository = image.split(['@', ':']).next().unwrap_or_default();
    let entrypoint = entrypoint
        .map(|it| vec![it])
        .or_else(|| Some(reader.tools.image(repository)?.split_whitespace().collect()));
    let entrypoint = entrypoint.into_iter().flatten().map(String::from);
    let words: Vec<String> = entrypoint.chain(words.iter().cloned()).collect();
    match words.is_empty() {
        true => {
            if let Some(start) = reader.images.get(image.trim_end_matches(":latest")).cloned() {
                start_image(reader, start, &frame);
            }
            doubt_the_image(reader, call.spot, &frame);
        }
        false => call.launch(reader, &words, frame),
    }
}

pub fn doubt_the_image(reader: &mut Reader<'_>, spot: &Spot, frame: &Frame) {
    let clues = Clues { may_be_tests: true, ..Clues::default() };
    reader.doubt(
        spot,
        "runs a container whose image says what it does",
        Reach::Program(Arc::new(clues)),
        frame,
    );
}
