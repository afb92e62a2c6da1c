//! The library's errors as awf's codes, each with what to do next.

use goldpath_transaction::stored::Fault;
use goldpath_transaction::{AwfLock, FileError};
use goldpath_workflow::awf::Error;
use goldpath_workflow::native;

use super::wire;
use crate::awf::failure::{Code, Failure};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = format!("{error}.");
        let fail = |code, hint: &str| Self::new(code, &message, hint);
        match error {
            Error::File(error) => error.into(),
            Error::Refused(_) => {
                fail(Code::Unknown, "Reword that line of the recipe, or choose another agent.")
            }
            Error::Manifest { path, fault } => {
                let hint = "Restore the manifest from version control.";
                fail(Code::InvalidManifest, repair(&fault, hint)).detail("path", path)
            }
            Error::Config { fault } => {
                let hint = "Correct the file, or replace it with `init --force`.";
                fail(Code::InvalidRecipe, repair(&fault, hint))
            }
            Error::ConfigExists => fail(Code::Conflict, "Add --force to replace it."),
            Error::NoTarget { target } => {
                fail(Code::InvalidPath, "Pass the folder that it was installed in to --target.")
                    .detail("path", target)
            }
            Error::NotInstalled { id } => {
                fail(Code::InvalidManifest, SEE_STATUS).detail("workflowId", id)
            }
            Error::AlreadyInstalled { id } => {
                let hint =
                    "Run `update` to refresh it, or add --force to replace it and any edits.";
                fail(Code::Conflict, hint).detail("workflowId", id)
            }
            Error::Foreign { id } => {
                let hint = "Read the new text with --dry-run --show-content, then add --force.";
                fail(Code::Conflict, hint).detail("workflowId", id)
            }
            Error::Native { id, command } => {
                let hint = format!("Run `goldpath workflow {command} {id}`.");
                fail(Code::Conflict, &hint).detail("workflowId", id)
            }
            Error::Ledger(native::Error::File(error)) => error.into(),
            Error::Ledger(error) => {
                let restore = "Restore that file from version control.";
                let hint = match &error {
                    native::Error::Ledger(fault) => repair(fault, restore),
                    _ => restore,
                };
                fail(Code::InvalidManifest, hint).detail("path", native::LEDGER)
            }
            Error::Unmanaged { path } => {
                let hint =
                    "Move it away, or choose another --target. Not even --force replaces it.";
                fail(Code::Conflict, hint).detail("path", path)
            }
            Error::Edited { files, .. } => {
                let hint = "Copy your edits elsewhere, then add --force to discard them here.";
                fail(Code::ModifiedFile, hint).detail("files", wire::file_states(&files))
            }
            Error::Drifted { files, .. } => {
                fail(Code::InvalidManifest, REPAIR_DRIFT).detail("files", wire::file_states(&files))
            }
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let message = format!("{error}.");
        let fail = |code, hint: &str| Self::new(code, &message, hint);
        match error {
            FileError::Outside { path } | FileError::Link { path } => {
                let hint = "Use a real folder inside the project, with no link on the way to it.";
                fail(Code::InvalidPath, hint).detail("path", path)
            }
            FileError::WrongType { path } => {
                fail(Code::InvalidPath, "Move it away, or choose another --target.")
                    .detail("path", path)
            }
            FileError::TooLarge { path, limit } => {
                fail(Code::FileTooLarge, "Shorten the file or move it away.")
                    .detail("path", path)
                    .detail("limit", limit)
            }
            FileError::Io { path, source } => {
                let hint = "Check the permissions and the free space there, then try again.";
                fail(Code::of_io(&source), hint).detail("path", path)
            }
            FileError::Busy => fail(Code::Conflict, "Try again when it has finished.").retryable(),
            FileError::AwfLocked(lock) => {
                let failure = fail(Code::Conflict, &release(&lock)).detail("path", lock.path);
                match lock.owner {
                    Some(it) => failure.detail("pid", it.pid).detail("acquiredAt", it.acquired_at),
                    None => failure,
                }
                .retryable()
            }
            FileError::Changed { path } => {
                fail(Code::Conflict, "Review that file, then run the command again.")
                    .detail("path", path)
            }
            FileError::Cancelled => Self::cancelled(),
            FileError::Journal { .. } => {
                let hint = "Upgrade goldpath if a newer one wrote it. Otherwise save what you need from that folder and delete it.";
                fail(Code::Conflict, hint).detail("path", goldpath_transaction::FOLDER)
            }
        }
    }
}

pub const SEE_STATUS: &str = "Run `status` to see what is installed, and check --target.";
pub const REPAIR_DRIFT: &str =
    "Run `update` to restore missing files; with --force it also discards edits.";
pub const SETTLE_CRASH: &str =
    "Run the interrupted command again; any install, update or remove settles it first.";

fn repair(fault: &Fault, otherwise: &'static str) -> &'static str {
    match fault {
        Fault::ConflictMarkers(_) => "Resolve the merge conflict in that file.",
        Fault::Newer { .. } => "Upgrade goldpath.",
        _ => otherwise,
    }
}

/// What to do about a lock of the original's.
pub fn release(lock: &AwfLock) -> String {
    let holder = match &lock.owner {
        Some(owner) => format!("process {}, which took it at {},", owner.pid, owner.acquired_at),
        None => "awf".into(),
    };
    format!("Try again later. Delete {} only if {holder} is no longer running.", lock.path)
}
