//! Reads every pipeline of a repository.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use goldpath_document::Format;
use goldpath_tree::limits;

use super::command;
use super::credit::{credit_formatters, credit_tests, doubt_checks_after_rewrites};
use super::limits::FOLLOWED_BYTES;
use super::model::{Pipelines, Run};
use super::portion::Portion;
use super::reader::Reader;
use super::system::github;
use super::{locking, paste, runner, system};
use crate::tool::Tools;
use crate::{FileId, FileSet, Inventory};

pub fn read_pipelines(inventory: &Inventory<'_>, tools: &Tools) -> Pipelines {
    Reading::default().lead(inventory, tools)
}

/// One thread leads, and any other may help with GitHub's workflows. Each of those is read apart
/// whoever reads it, so the result is the same. It serves one inventory and one tool table.
#[derive(Default)]
pub struct Reading {
    workflows: OnceLock<Vec<Workflow>>,
    /// How many workflows, from the last, helpers have taken on.
    helped: AtomicUsize,
    /// What helpers have followed. Past the limit, more of it would be thrown away.
    spent: AtomicUsize,
}

struct Workflow {
    file: FileId,
    portion: OnceLock<Mutex<Option<Portion>>>,
}

impl Reading {
    pub fn lead(&self, inventory: &Inventory<'_>, tools: &Tools) -> Pipelines {
        let (mut reader, workflows) =
            (Reader::new(inventory, tools, command::start), self.workflows(inventory));
        // First, since helpers can take on only the workflows meanwhile.
        let others =
            Portion::read(Reader::new(inventory, tools, command::start), system::read_others);
        let take = |at| self.portion(at, inventory, tools).take();
        github::read(&mut reader, &Vec::from_iter(workflows.iter().map(|it| it.file)), &take);
        if !others.is_some_and(|it| it.add_to(&mut reader)) {
            system::read_others(&mut reader);
        }
        paste::keep_unread(&mut reader);
        let mut pipelines = reader.found;
        let elsewhere = locking::jobs_elsewhere(&pipelines.provisions);
        for runs in [&mut pipelines.runs, &mut pipelines.shared_runs] {
            for job in runs.chunk_by_mut(Run::shares_job_with) {
                credit_formatters(job);
                doubt_checks_after_rewrites(job);
                credit_tests(job);
                locking::settle(inventory, &elsewhere, job);
            }
        }
        pipelines
    }

    /// Returns when each workflow is read or in hand, or a limit is met.
    pub fn help(&self, inventory: &Inventory<'_>, tools: &Tools) {
        let workflows = self.workflows(inventory);
        let order = Ordering::Relaxed;
        while self.spent.load(order) < FOLLOWED_BYTES
            && let Some(at) = workflows.len().checked_sub(self.helped.fetch_add(1, order) + 1)
        {
            // `None` is a limit, or the leader has come this far.
            let spent = self.portion(at, inventory, tools).as_ref().map(Portion::spent);
            self.spent.fetch_add(spent.unwrap_or(FOLLOWED_BYTES), order);
        }
    }

    fn workflows(&self, files: &FileSet<'_>) -> &[Workflow] {
        let unread = |file| Workflow { file, portion: OnceLock::new() };
        self.workflows.get_or_init(|| github::workflows(files).into_iter().map(unread).collect())
    }

    fn portion(
        &self,
        at: usize,
        inventory: &Inventory<'_>,
        tools: &Tools,
    ) -> MutexGuard<'_, Option<Portion>> {
        let all = self.workflows(inventory);
        let read = |reader: &mut Reader<'_>| github::read_started(reader, all[at].file);
        let read = || Portion::read(Reader::new(inventory, tools, command::start), read).into();
        all[at].portion.get_or_init(read).lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A chore that parses one more of GitHub's workflows, so that a [`Reading`] finds it ready.
pub fn parse_ahead() -> impl FnMut(&FileSet<'_>) -> bool {
    let mut pending = None;
    move |files| {
        let Some(id) = pending.get_or_insert_with(|| github::workflows(files)).pop() else {
            return false;
        };
        let parse = |text: &str| {
            text.len() <= limits::PARSED_BYTES && files.document_in(id, text, Format::Yaml).is_ok()
        };
        drop(files.with_text(id, parse));
        true
    }
}

/// The commands of every stage of a Dockerfile, as if it were built in its own folder.
pub fn read_dockerfile(inventory: &Inventory<'_>, tools: &Tools, file: FileId) -> Pipelines {
    let mut reader = Reader::new(inventory, tools, command::start);
    runner::build_every_stage(&mut reader, file);
    reader.found
}
