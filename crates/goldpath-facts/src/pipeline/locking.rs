//! Which installs in a job can repair a stale lock file before the job's checks.

use std::collections::BTreeSet;

use goldpath_tree::{Role, paths};

use super::frame::{Job, JobId};
use super::model::{Given, Provision, Run};
use crate::tool::Purpose::{self, CheckLock, Install, InstallLocked, RepairLock};
use crate::{FileId, Inventory};

/// The table says what a command does alone. In a job, the first to repair or check a lock file
/// leaves nothing for later ones to find.
pub fn settle(inventory: &Inventory<'_>, elsewhere: &BTreeSet<JobId<'_>>, job: &mut [Run]) {
    if !job.iter().any(|run| does(run, &[RepairLock])) {
        return;
    }
    let is_a_check = |run: &Run| does(run, &[Purpose::Test, Purpose::Lint, Purpose::CheckTypes]);
    let is_meant_to_keep = job.iter().any(is_a_check)
        && !job.iter().any(tries_other_versions)
        && !job[0].job_id().is_some_and(|it| elsewhere.contains(&it));
    let (mut checked, mut repaired) = (Vec::new(), Vec::new());
    for run in job.iter_mut().filter(|run| does(run, &[RepairLock, CheckLock])) {
        let lock = lock_file(inventory, run).filter(|_| run.frame.guessed.is_none());
        if does(run, &[RepairLock]) {
            let stale = lock.filter(|it| !checked.contains(it));
            repaired.extend(stale);
            run.purposes.retain(|it| *it != RepairLock || stale.is_some() && is_meant_to_keep);
        } else if lock.is_some_and(|it| repaired.contains(&it)) {
            run.purposes.retain(|it| *it != CheckLock);
        } else if run.forgiven().is_none() {
            checked.extend(lock);
        }
    }
}

fn does(run: &Run, purposes: &[Purpose]) -> bool {
    run.purposes.iter().any(|it| purposes.contains(it))
}

/// It updates, is told to leave the lock file aside, or deletes one.
fn tries_other_versions(run: &Run) -> bool {
    let has_a_lock = run.tool.as_ref().is_some_and(|tool| !tool.lock_files.is_empty());
    does(run, &[Purpose::Update])
        || has_a_lock && does(run, &[Install]) && !does(run, &[InstallLocked, RepairLock])
        || &*run.name == "rm" && run.arguments.operands().any(|it| it.contains("lock"))
}

/// The jobs that check out another repository, whose lock file may lie where this one's would.
pub fn jobs_elsewhere(provisions: &[Provision]) -> BTreeSet<JobId<'_>> {
    let names_one = |it: &&Provision| match &it.given {
        Given::Input { action, name } => {
            action.starts_with("actions/checkout@") && name == "repository" && it.value != "…"
        }
        _ => false,
    };
    let jobs = provisions.iter().filter(names_one).filter_map(|it| it.frame.job.as_deref());
    jobs.map(Job::id).collect()
}

/// That of the product's package in which it runs.
fn lock_file(inventory: &Inventory<'_>, run: &Run) -> Option<FileId> {
    let tool = run.tool.as_ref().filter(|_| !inventory.files_below(run.folder()).is_empty())?;
    let has_a_package = |folder: &&str| {
        let mut there = inventory.packages_in(folder).iter().map(|&at| &inventory.packages()[at]);
        there.any(|package| tool.ecosystem.iter().any(|it| it == package.ecosystem()))
    };
    let folder = paths::upwards(run.folder()).find(has_a_package).unwrap_or_default();
    let lock = tool.lock_files.iter().find_map(|it| inventory.find(&paths::child(folder, it)))?;
    let file = &inventory.files()[lock];
    (file.role == Role::Product && !file.is_sample).then_some(lock)
}
