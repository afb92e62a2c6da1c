//! Reads every pipeline of a repository.

use goldpath_document::Format;
use goldpath_tree::{limits, paths};
use rayon::prelude::*;

use super::command;
use super::model::{Pipelines, Run};
use super::reader::Reader;
use super::{locking, paste, runner, system};
use crate::tool::{Purpose, Tools};
use crate::{FileId, FileSet, Inventory};

const WORKFLOWS: &str = ".github/workflows";

pub fn read_pipelines(inventory: &Inventory<'_>, tools: &Tools) -> Pipelines {
    let mut reader = Reader::new(inventory, tools, command::start);
    system::read_all(&mut reader);
    paste::keep_unread(&mut reader);
    let mut pipelines = reader.found;
    for runs in [&mut pipelines.runs, &mut pipelines.shared_runs] {
        for job in runs.chunk_by_mut(Run::shares_job_with) {
            credit_formatters(job);
            credit_tests(job);
            locking::settle(inventory, &pipelines.provisions, job);
        }
    }
    pipelines
}

/// Parses GitHub's workflows, so that [`read_pipelines`] finds them ready.
pub fn parse_ahead(files: &FileSet<'_>) {
    let is_yaml = |&id: &FileId| {
        let path = &files.files()[id].path;
        paths::parent(path) == WORKFLOWS && paths::has_extension(path, &["yml", "yaml"])
    };
    let workflows = files.files_below(WORKFLOWS).into_par_iter().filter(is_yaml);
    workflows.for_each(|id| {
        let parse = |text: &str| {
            text.len() <= limits::PARSED_BYTES && files.document_in(id, text, Format::Yaml).is_ok()
        };
        drop(files.with_text(id, parse));
    });
}

/// The commands of every stage of a Dockerfile, as if it were built in its own folder.
pub fn read_dockerfile(inventory: &Inventory<'_>, tools: &Tools, file: FileId) -> Pipelines {
    let mut reader = Reader::new(inventory, tools, command::start);
    runner::build_every_stage(&mut reader, file);
    reader.found
}

/// A formatter checks the formatting when a later command of its job fails on changed files.
fn credit_formatters(job: &mut [Run]) {
    let mut is_watched = false;
    for run in job.iter_mut().rev() {
        if is_watched && run.purposes.contains(&Purpose::Format) {
            run.purposes.push(Purpose::CheckFormat);
        }
        is_watched |= run.purposes.contains(&Purpose::CheckChanges) && run.forgiven().is_none();
    }
}

/// Tests whose own failure is let pass still fail the job when a later command judges their results.
fn credit_tests(job: &mut [Run]) {
    let judges = |it: &Run| it.purposes.contains(&Purpose::CheckResults) && it.forgiven().is_none();
    let last = job.iter().rposition(judges).unwrap_or(0);
    for run in job[..last].iter_mut().filter(|it| it.purposes.contains(&Purpose::Test)) {
        run.frame.forgiven = None;
    }
}
