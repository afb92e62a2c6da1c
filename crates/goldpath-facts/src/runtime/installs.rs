//! The versions that scripts install, in Dockerfiles and in CI.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use foldhash::fast::RandomState;
use goldpath_document::{Lines, Site};

use super::model::{Kind, Place, Setting};
use super::reader::{Reader, as_alternatives};
use crate::FileId;
use crate::container::{Action, Run as Command, Stage, substitute};
use crate::pipeline::Run;
use crate::version::Number;

const DOWNLOADERS: [&str; 2] = ["curl", "wget"];

/// `arguments` are those before the first stage, and `given` those that the build is started with.
pub fn in_stage(
    reader: &Reader<'_>,
    file: FileId,
    stage: &Stage,
    kind: Kind,
    arguments: &BTreeMap<String, String>,
    given: &BTreeMap<String, String>,
) -> Vec<Setting> {
    let (mut variables, mut found) = (arguments.clone(), BTreeMap::<_, Vec<_>>::new());
    let mut note = |line: &str, bytes: &dyn Fn() -> Range<usize>| {
        for (name, version) in installed(reader, line, |_| true) {
            let own: &mut Vec<(String, _)> = found.entry(name).or_default();
            if own.iter().all(|it| it.0 != version) {
                own.push((version.to_owned(), bytes()));
            }
        }
    };
    for instruction in &stage.instructions {
        match &instruction.action {
            Action::Env(pairs) => {
                for (name, value) in pairs {
                    let filled = substitute(value, &variables);
                    // It tells what a script or the system's default package has installed.
                    if name == "JAVA_HOME" {
                        note(&filled, &|| {
                            let at = reader.inventory.with_text(file, |it| it.find(name));
                            at.ok().flatten().map_or(0..0, |at| at..at + name.len())
                        });
                    }
                    variables.insert(name.clone(), filled);
                }
            }
            Action::Arg(pairs) => variables.extend(pairs.iter().filter_map(|(name, value)| {
                Some((name.clone(), given.get(name).or(value.as_ref())?.clone()))
            })),
            Action::Run(Command::Shell(script) | Command::HereDocument(script)) => {
                let mut start = script.range.start;
                for line in script.text.split_inclusive('\n') {
                    let filled = substitute(line.split('#').next().unwrap_or(line), &variables);
                    let indent = line.len() - line.trim_start().len();
                    let bytes = start + indent..start + indent + line.trim().len();
                    note(&filled, &|| bytes.clone());
                    start += line.len();
                }
            }
            _ => {}
        }
    }
    let settings = |(name, mut versions): (&str, Vec<(String, Range<usize>)>)| {
        // An older one beside it came with the system, or is there to test on.
        if reader.runtimes.get(name).is_some_and(|it| !it.side_by_side) {
            versions.sort_by_cached_key(|it| Reverse(Number::first_in(&it.0)));
        }
        let placed = |text: &str| {
            let lines = Lines::of(text);
            let setting = |(version, bytes): &(String, Range<usize>)| {
                reader.setting(name, kind, version, file, Site::in_text(&lines, bytes.clone()))
            };
            let mut settings = as_alternatives(versions.iter().map(setting).collect());
            // That an image holds a further release does not say that the code runs on it.
            settings.iter_mut().skip(1).for_each(|it| it.place = Place::Aside);
            Ok(settings)
        };
        reader.inventory.parse(file, placed).unwrap_or_default()
    };
    found.into_iter().flat_map(settings).collect()
}

/// Those that [`in_run`] can find anything in.
pub fn programs<'r>(reader: &Reader<'r>) -> HashSet<&'r str, RandomState> {
    let texts = reader.runtimes.values().flat_map(|it| it.installs.iter());
    texts.filter_map(|it| Some(it.split_once(' ')?.0)).chain(DOWNLOADERS).collect()
}

/// What a Dockerfile installs is its image's, and not the job's that builds it.
pub fn in_run(reader: &Reader<'_>, run: &Run) -> Vec<Setting> {
    let downloads = DOWNLOADERS.contains(&&*run.name);
    let is_its = |text: &str| {
        text.strip_prefix(&*run.name).is_some_and(|rest| rest.starts_with(' '))
            || downloads && text.contains('/') && !text.contains(' ')
    };
    if run.is_in_an_image_build() {
        return Vec::new();
    }
    let (line, spot) = (run.line().replacen(&run.program, &run.name, 1), &run.spot);
    let found = installed(reader, &line, is_its).into_iter();
    found.map(|(name, it)| reader.setting(name, Kind::Ci, it, spot.file(), spot.site())).collect()
}

/// Each runtime that a line installs, with each of its versions.
fn installed<'r, 'l>(
    reader: &Reader<'r>,
    line: &'l str,
    applies: impl Fn(&str) -> bool,
) -> Vec<(&'r str, &'l str)> {
    if !line.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (name, runtime) in reader.runtimes {
        let texts = runtime.installs.iter().filter(|it| applies(it));
        let mut versions = Vec::from_iter(texts.flat_map(|it| versions_in(line, it)));
        // `python3` is whichever the system has.
        versions.retain(|it| it.split('.').count() >= runtime.release_parts.unwrap_or(1));
        found.extend(versions.into_iter().map(|it| (*name, it)));
    }
    found
}

/// What stands for the `{}` of a text. One that ends with it may be followed by more versions.
fn versions_in<'l>(line: &'l str, text: &str) -> Vec<&'l str> {
    let Some((before, after)) = text.split_once("{}") else { return Vec::new() };
    let (lead, mark) = before.rsplit_once('*').unwrap_or(("", before));
    let rest = lead.split('*').try_fold(line, |rest, it| Some(rest.split_once(it)?.1));
    let mut found = Vec::new();
    for rest in rest.into_iter().flat_map(|it| it.split(mark).skip(1)) {
        let length = rest.find(|c: char| !is_in_a_number(c)).unwrap_or(rest.len());
        let number = rest[..length].trim_end_matches('.');
        if number.is_empty() || !rest[number.len()..].starts_with(after) {
            continue;
        }
        found.push(number);
        if text.ends_with("install {}") {
            let words = rest[length..].split_whitespace();
            found.extend(words.take_while(|it| it.chars().all(is_in_a_number)));
        }
    }
    found
}

fn is_in_a_number(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}
