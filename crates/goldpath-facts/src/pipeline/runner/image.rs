//! The commands of an image's build, and the one that a container is started with.

use std::sync::Arc;

use goldpath_tree::paths;

use crate::FileId;
use crate::container::{Action, Base, Dockerfile, Run};
use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::{Clues, Reach};
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source, filled, quoted};
use crate::pipeline::spot::Spot;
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
    build.run(reader, &call.frame);
}

pub fn build_every_stage(reader: &mut Reader<'_>, file: FileId) {
    let (path, frame) = (reader.path(file), Frame::default());
    let context = paths::parent(path).to_owned();
    let build = Build { context, file: Some(path), target: None, arguments: Vec::new() };
    build.run_stages(reader, &frame, true);
}

impl Build<'_> {
    /// Only the target's stage is built, with those that it needs.
    pub fn run(&self, reader: &mut Reader<'_>, frame: &Frame) {
        self.run_stages(reader, frame, false);
    }

    fn run_stages(&self, reader: &mut Reader<'_>, frame: &Frame, builds_all: bool) {
        let named = self
            .file
            .map(|path| reader.find(&frame.folder, path).or(reader.find(&self.context, path)));
        let file = named.unwrap_or_else(|| {
            reader.find_any(&self.context, &["Dockerfile", "Containerfile", "dockerfile"])
        });
        let Some(source) = file.and_then(|id| reader.open_tasks(id, None, frame)) else { return };
        let parsed = reader.once(source.id, |_| Dockerfile::parse(&source.text));
        let dockerfile = match &*parsed {
            Ok(dockerfile) => dockerfile,
            Err(error) => {
                let problem =
                    goldpath_tree::Problem::new(&source.path, format!("does not parse: {error}"))
                        .on_line(error.line);
                return reader.doubt_about(source.id, problem, Reach::Commands, frame);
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
        outside.environment = Arc::default();
        let mut ends: Vec<Frame> = Vec::new();
        for (stage, is_built) in stages.iter().zip(is_built) {
            let mut frame = if let Base::Stage(base) = stage.base {
                ends[base].clone()
            } else {
                outside.clone()
            };
            let mut shell = "sh".to_owned();
            for instruction in stage.instructions.iter().filter(|_| is_built) {
                self.take(reader, &instruction.action, dockerfile, &source, &mut shell, &mut frame);
            }
            ends.push(frame);
        }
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
            // The sources are taken to be copied to wherever the build works.
            Action::Workdir(path) => {
                let base = if path.starts_with('/') { &self.context } else { &frame.folder };
                let folder = reader.folder(base, &value(path, frame));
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
            Action::User(_) | Action::CopyFromImage(..) => {}
        }
    }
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
    let words: Vec<String> =
        entrypoint.map(String::from).into_iter().chain(words.iter().cloned()).collect();
    match words.is_empty() {
        true => doubt_the_image(reader, call.spot, &frame),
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
