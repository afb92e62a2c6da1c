//! Reads every pipeline of a repository.

use super::command;
use super::model::{Pipelines, Run};
use super::reader::Reader;
use super::system;
use crate::Inventory;
use crate::tool::{Purpose, Tools};

pub fn read_pipelines(inventory: &Inventory<'_>, tools: &Tools) -> Pipelines {
    let mut reader = Reader::new(inventory, tools, command::start);
    system::read_all(&mut reader);
    let mut pipelines = reader.found;
    pipelines.runs.chunk_by_mut(in_one_job).for_each(credit_formatters);
    pipelines
}

fn in_one_job(a: &Run, b: &Run) -> bool {
    a.job().map(|job| (job.spot.file(), &job.name))
        == b.job().map(|job| (job.spot.file(), &job.name))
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
