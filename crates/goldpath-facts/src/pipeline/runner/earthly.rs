//! The targets of an Earthfile, and those that they build on.

use std::ops::Range;
use std::sync::Arc;

use goldpath_tree::paths;

use crate::FileId;
use crate::pipeline::call::{Call, PICKS_A_TASK};
use crate::pipeline::environment::Environment;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::provision;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source, filled};
use crate::pipeline::shell::{self, Options};
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::{UNKNOWN, is_known};

/// What stands before the first target.
const BASE: &str = "base";
/// A longer value is unknown, so that variables cannot double on every line.
const LONGEST_VALUE: usize = 512;

struct Target {
    name: String,
    heading: Range<usize>,
    /// Each with the lines that continue it.
    commands: Vec<Range<usize>>,
}

/// Each `--name=value` that a target is given.
type Given = Vec<(String, String)>;

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let words: Vec<&str> = call.arguments.words().iter().map(String::as_str).collect();
    let build = Build { pushes: call.arguments.has("--push") };
    // The runner's variables do not reach into a build.
    let mut frame = call.frame.clone();
    frame.environment = Environment::default();
    // With neither, it is a subcommand such as `bootstrap`.
    let named = words.iter().copied().find(|it| it.contains('+') && !it.starts_with('-'));
    if let Some(wanted) = named.or(call.operands.first().copied().filter(|it| !is_known(it))) {
        build.target(reader, wanted, &given_in(&words), call.spot, &frame);
    }
}

fn given_in(words: &[&str]) -> Given {
    let pairs = words.iter().filter_map(|it| it.trim_start_matches('-').split_once('='));
    let pairs = pairs
        .map(|(name, value)| (name, if value.len() > LONGEST_VALUE { UNKNOWN } else { value }));
    pairs.map(|(name, value)| (name.into(), value.trim_matches(['"', '\'', ')']).into())).collect()
}

fn targets_in(text: &str) -> Vec<Target> {
    let mut targets = vec![Target { name: BASE.into(), heading: 0..0, commands: Vec::new() }];
    let (mut end, mut start) = (0, None);
    for line in text.split_inclusive('\n') {
        let (from, written) = (end + line.len() - line.trim_start().len(), line.trim());
        end += line.len();
        if written.is_empty() || written.starts_with('#') {
            continue;
        }
        let bytes = start.take().unwrap_or(from)..from + written.len();
        let name = line.split('#').next().and_then(|it| it.trim_end().strip_suffix(':'));
        if let Some(name) = name.filter(|it| !it.contains([' ', '\t'])) {
            targets.push(Target { name: name.into(), heading: bytes, commands: Vec::new() });
        } else if written.ends_with('\\') {
            start = Some(bytes.start);
        } else if let Some(last) = targets.last_mut() {
            last.commands.push(bytes);
        }
    }
    targets
}

#[derive(Clone, Copy)]
struct Build {
    /// `RUN --push` runs only when Earthly is told to push.
    pushes: bool,
}

impl Build {
    /// Follows `./folder+name`, and gives the variables that it ends with.
    fn target(
        self,
        reader: &mut Reader<'_>,
        reference: &str,
        given: &Given,
        spot: &Spot,
        frame: &Frame,
    ) -> Option<Environment> {
        let (folder, name) = reference.split_once('+').unwrap_or((UNKNOWN, ""));
        let name = name.split('/').next().unwrap_or_default();
        let is_local = folder.is_empty() || folder.starts_with('.');
        let file = reader.find(&frame.folder, &paths::child(folder, "Earthfile"));
        let found =
            file.filter(|_| is_local).and_then(|file| self.own(reader, file, name, given, frame));
        if found.is_none() {
            let reason = format!("builds {reference}, which is not a target of this repository");
            reader.doubt(spot, reason.replace(UNKNOWN, "…"), Reach::Commands, frame);
        }
        found
    }

    fn own(
        self,
        reader: &mut Reader<'_>,
        file: FileId,
        name: &str,
        given: &Given,
        frame: &Frame,
    ) -> Option<Environment> {
        let source = reader.open_tasks(file, None, frame)?;
        let targets = reader.parses.of(file, || targets_in(&source.text));
        let target = targets.iter().find(|it| it.name == name)?;
        let spot = Spot::at(&source, target.heading.clone());
        let size = 64 * (targets.len() + targets[0].commands.len() + target.commands.len());
        if !reader.spend(size + LONGEST_VALUE * given.len(), &spot, frame) {
            return Some(Environment::default());
        }
        let mut frame = frame.through(format!("target +{name}"), spot.clone());
        frame.folder = paths::parent(&source.path).into();
        let has_its_own_base = target.commands.iter().any(|it| {
            ["FROM", "LOCALLY", "FUNCTION", "COMMAND"]
                .iter()
                .any(|word| source.text[it.clone()].starts_with(word))
        });
        let is_inherited = |it: &&Range<usize>| {
            name != BASE && (!has_its_own_base || source.text[(*it).clone()].starts_with("ARG"))
        };
        let commands = targets[0].commands.iter().filter(is_inherited).chain(&target.commands);
        let (key, outer) = ((file, name, given), frame.clone());
        let end = reader.call(key, &spot, &outer, |reader| {
            reader.once((key, &outer), |reader| {
                commands.for_each(|bytes| {
                    self.command(reader, &source, bytes.clone(), given, &mut frame)
                });
                frame.environment.clone()
            })
        });
        Some((*end).clone())
    }

    fn command(
        self,
        reader: &mut Reader<'_>,
        source: &Arc<Source>,
        bytes: Range<usize>,
        given: &Given,
        frame: &mut Frame,
    ) {
        let (written, spot) = (&source.text[bytes.clone()], Spot::at(source, bytes.clone()));
        let size = written.len() + LONGEST_VALUE * (given.len() + written.matches('$').count());
        if !reader.spend(size, &spot, frame) {
            return;
        }
        let text = with_variables(written, frame);
        let words: Vec<&str> = text.split_whitespace().filter(|it| *it != "\\").collect();
        let operands =
            Vec::from_iter(words.iter().skip(1).filter(|it| !it.starts_with("--")).copied());
        let references = words.iter().filter_map(|it| reference_in(it));
        match (words.first().copied().unwrap_or_default(), &operands[..]) {
            ("RUN", _) => {
                let (options, script) = split_options(&written["RUN".len()..]);
                if self.pushes || !options.contains("--push") {
                    let script = Script::verbatim(source, bytes.end - script.len()..bytes.end);
                    shell::run(reader, script, Options::PLAIN, frame);
                }
            }
            ("ARG" | "ENV" | "LET" | "SET", [_, ..]) => {
                let pair = operands.join(" ");
                let (name, default) = pair.split_once(['=', ' ']).unwrap_or((&pair, ""));
                let value = given.iter().rfind(|it| it.0 == name && words[0] == "ARG");
                let default = default.trim_start_matches([' ', '=']).trim_matches(['"', '\'']);
                frame.set(name, value.map_or(default, |it| &it.1));
            }
            ("WORKDIR", [path]) => {
                let folder = reader.folder(&frame.folder, path);
                frame.folder = if reader.has_folder(&folder) {
                    folder
                } else {
                    paths::parent(&source.path).into()
                };
            }
            ("FROM", ["DOCKERFILE", ..]) => reader.doubt(
                &spot,
                "builds on a Dockerfile, which is not followed",
                Reach::Commands,
                frame,
            ),
            ("BUILD" | "DO", [UNKNOWN, ..]) => {
                reader.doubt(&spot, PICKS_A_TASK, Reach::Commands, frame)
            }
            ("FROM", [image]) if !image.contains('+') && *image != "scratch" => {
                provision::service(reader, image, spot, frame)
            }
            (keyword @ ("FROM" | "DO" | "BUILD" | "COPY" | "WITH"), _) => {
                let given = [given.clone(), given_in(&words)].concat();
                let mut outside = frame.in_folder(paths::parent(&source.path));
                if keyword != "DO" {
                    outside.environment = Environment::default();
                }
                for reference in references {
                    let end = self.target(reader, reference, &given, &spot, &outside);
                    if let Some(end) = end.filter(|_| matches!(keyword, "FROM" | "DO")) {
                        frame.environment = end;
                    }
                }
            }
            _ => {}
        }
    }
}

/// `+build/app`, `(+build/app` or `--load=shop:dev=+image`.
fn reference_in(word: &str) -> Option<&str> {
    let is_an_argument = word.starts_with("--") && !word.starts_with("--load");
    let reference = word.rsplit('=').next()?.trim_matches(['(', ')', '"']);
    (!is_an_argument && reference.contains('+') && !reference.contains("\\+")).then_some(reference)
}

/// What follows `RUN`, as its options and its script.
fn split_options(text: &str) -> (&str, &str) {
    let (mut script, mut awaits_a_value) = (text, false);
    loop {
        script = script.trim_start_matches([' ', '\t', '\\', '\n']);
        let word = script.split([' ', '\t', '\n']).next().unwrap_or_default();
        if word.is_empty() || !awaits_a_value && !word.starts_with("--") {
            return text.split_at(text.len() - script.len());
        }
        awaits_a_value = !awaits_a_value && matches!(word, "--secret" | "--mount" | "--network");
        script = &script[word.len()..];
    }
}

fn with_variables(text: &str, frame: &Frame) -> String {
    let value = |name: &str| {
        frame.variable(name).filter(|it| it.len() <= LONGEST_VALUE).unwrap_or(UNKNOWN).to_owned()
    };
    let text = filled(text, ["${", "}"], |name| Some(value(name)));
    let mut parts = text.split('$');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let rest = part.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        text + &value(&part[..part.len() - rest.len()]) + rest
    })
}
