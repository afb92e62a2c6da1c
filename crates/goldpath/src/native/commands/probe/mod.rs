//! `probe`: whether another program speaks the interface that its consumer needs.

mod addon;
mod answer;

use std::io;
use std::path::Path;

use goldpath_contract::native::{ErrorCode, ProbeResult};
use goldpath_contract::provider::{Checklist, run_checklist};
use goldpath_contract::{Wants, read_interface_probe};
use goldpath_document::text;
use goldpath_drift::process::{OUTPUT_BYTES, Runner};

use super::{Cancelled, Data, Failure};
use crate::files;
use crate::native::caller::Caller;
use crate::native::probe_cli::ProbeArguments;
use crate::native::render::probe as page;
use crate::output::Reply;
use answer::answer;

pub fn run(arguments: &ProbeArguments, caller: &Caller) -> Reply {
    if arguments.stdin {
        return caller.read(|| Ok(read_interface_probe(&stdin()?, &wants(arguments))), page::probe);
    }
    caller.write(|cancelled| start(arguments, cancelled), page::probe)
}

fn start(arguments: &ProbeArguments, cancelled: Cancelled) -> Result<ProbeResult, Failure> {
    let runner = arguments.program.runner(cancelled);
    let result = match &arguments.descriptor {
        Some(file) => addon::detect(file, runner)?,
        None if arguments.provider => provider(arguments, runner)?,
        None => match answer(runner, &arguments.program.words) {
            Ok(answer) => read_interface_probe(&answer.stdout, &wants(arguments)),
            Err(issue) => wants(arguments).unanswered(issue),
        },
    };
    if cancelled() {
        return Err(Failure::new(
            ErrorCode::Interrupted,
            "the probe was cut short",
            "Run it again.",
        ));
    }
    Ok(result)
}

fn wants(arguments: &ProbeArguments) -> Wants {
    let mut wants = Wants { interface: arguments.interface, ..Wants::default() };
    if let Some(known) = &arguments.known {
        wants.known = known.iter().cloned().collect();
    }
    wants.require(&arguments.require)
}

fn provider(arguments: &ProbeArguments, runner: Runner) -> Result<ProbeResult, Failure> {
    let empty =
        tempfile::tempdir().map_err(|error| Failure::of_writing(&std::env::temp_dir(), &error))?;
    let checklist = Checklist {
        required: arguments.require.iter().cloned().collect(),
        approved: arguments.approve.iter().cloned().collect(),
        root: empty.path().display().to_string(),
    };
    Ok(run_checklist(&checklist, |more| {
        let more = more.iter().map(ToString::to_string);
        answer(runner, &arguments.program.words.iter().cloned().chain(more).collect::<Vec<_>>())
    }))
}

pub fn stdin() -> Result<String, Failure> {
    let bytes = files::read_at_most(io::stdin(), OUTPUT_BYTES as u64);
    Ok(text(&bytes.map_err(|error| Failure::of_reading(Path::new("stdin"), &error))?).into())
}

impl Data for ProbeResult {
    fn failure(&self) -> Option<Failure> {
        let first = self.errors().next()?;
        Some(Failure::new(
            ErrorCode::Failure,
            format!("incompatible: {first}"),
            page::hint(first.code),
        ))
    }
}
