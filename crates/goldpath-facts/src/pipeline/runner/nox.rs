//! The sessions of a noxfile that a command picks.

use std::sync::Arc;

use goldpath_tree::paths;

use super::python_tasks::{Dialect, Function, Step, TaskFile};
use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::Source;

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let named = call.arguments.values(&["-f", "--noxfile"]);
    let file = reader
        .find_any(&call.frame.folder, if named.is_empty() { &["noxfile.py"] } else { &named });
    let Some(source) = file.and_then(|id| reader.open_tasks(id, None, &call.frame)) else { return };
    let noxfile = TaskFile::read(reader, &source, Dialect::Nox, &call.frame);
    let Some(noxfile) = &*noxfile else { return };
    let passed_on = call.arguments.passed_on();
    let given = call.operands.iter().copied().filter(|it| !passed_on.iter().any(|word| word == it));
    let given = given.chain(call.arguments.values(&[
        "-s",
        "-e",
        "--session",
        "--sessions",
        "-t",
        "--tags",
    ]));
    let given: Vec<&str> = given
        .chain(call.frame.variable("NOXSESSION").into_iter().flat_map(|it| it.split(',')))
        .collect();
    let wanted = if given.is_empty() {
        noxfile.defaults.iter().flatten().map(String::as_str).collect()
    } else {
        given
    };
    let mut done = Vec::new();
    for function in &noxfile.functions {
        let Some(name) = &function.session else { continue };
        // `tests-3.13` and `tests(django='5')` are variants of `tests`.
        let picks = |wanted: &&str| {
            let plain = wanted.split('(').next().unwrap_or_default();
            let is_variant = plain
                .strip_prefix(&format!("{name}-"))
                .is_some_and(|it| !it.starts_with(char::is_alphabetic) || it.starts_with("pypy"));
            call.frame_for(
                if is_variant || function.tags.iter().any(|it| it == wanted) {
                    name
                } else {
                    plain
                },
                name,
            )
        };
        let frame = wanted
            .iter()
            .find_map(picks)
            .or_else(|| (wanted.is_empty() && function.is_default).then(|| call.frame.clone()));
        let keywords = call.arguments.values(&["-k", "--keywords"]).pop();
        let frame = match keywords {
            Some(keywords) => Some(by_keywords(keywords, name, function, call)),
            None => frame,
        };
        if let Some(frame) = frame {
            let frame = frame.in_folder(paths::parent(&source.path));
            noxfile.run(reader, function, &source, passed_on, &frame, &mut done);
        }
    }
    if done.is_empty() && call.arguments.has("-t|--tags") {
        run_by_computed_tag(noxfile, reader, call, &source);
    }
}

/// A keyword may also be a part of a Python version or of a parameter, which are not read.
fn by_keywords(keywords: &str, name: &str, function: &Function, call: &Call<'_>) -> Frame {
    let is_in_its_name =
        |word: &str| name.contains(word) || function.tags.iter().any(|it| it.contains(word));
    let mut frame = call.frame.clone();
    if !keywords.split(" or ").any(is_in_its_name) {
        frame.guess("picks sessions by keywords that may or may not fit this one", call.spot);
    }
    frame
}

/// One of the sessions that can have the tag runs, and so does a function that all of them call.
fn run_by_computed_tag(
    noxfile: &TaskFile,
    reader: &mut Reader<'_>,
    call: &Call<'_>,
    source: &Arc<Source>,
) {
    let sessions: Vec<_> = noxfile.functions.iter().filter(|it| it.may_have_more_tags).collect();
    let leads_to = |session: &Function, function: &Function| {
        let calls_it = |step: &Step| matches!(step, Step::Call(name) if *name == function.name);
        session.name == function.name || session.steps.iter().any(calls_it)
    };
    let is_shared = |function: &&Function| {
        !sessions.is_empty() && sessions.iter().all(|it| leads_to(it, function))
    };
    let (given, mut done) = (call.arguments.passed_on(), Vec::new());
    let mut frame = call.frame.in_folder(paths::parent(&source.path));
    for function in noxfile.functions.iter().filter(is_shared) {
        noxfile.run(reader, function, source, given, &frame, &mut done);
    }
    frame.guess("picks sessions by a tag that is known only when it runs", call.spot);
    for session in sessions {
        noxfile.run(reader, session, source, given, &frame, &mut done);
    }
}
