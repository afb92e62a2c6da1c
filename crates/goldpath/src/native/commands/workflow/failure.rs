//! The workflow library's errors as interface-1 errors.

use goldpath_contract::native::ErrorCode::{self, Conflict, NotFound, UnsafePath, Validation};
use goldpath_workflow::awf::manifest::ManifestError;
use goldpath_workflow::native::Error;
use goldpath_workflow::recipe::RecipeError;
use goldpath_workflow::stored::Fault;
use goldpath_workflow::transaction::{FOLDER, FileError};

use crate::native::failure::{Failure, suggesting};

impl Failure {
    pub fn unfinished() -> Self {
        let hint = "Run it again, or any workflow command that writes; that settles it first.";
        Self::new(ErrorCode::Failure, "an earlier command was cut short while writing", hint)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let restore = "Restore it from git. Nothing was changed.";
        let (code, hint) = match error {
            Error::File(error) | Error::Manifest(ManifestError::File(error)) => {
                return error.into();
            }
            Error::Recipe(error) => return error.into(),
            Error::Refused(_) => {
                (Validation, "Reword that line of the recipe, or leave out that agent.")
            }
            Error::Ledger(Fault::Newer { .. }) => {
                (Validation, "Use a newer goldpath. Nothing was changed.")
            }
            Error::Ledger(Fault::ConflictMarkers(_)) => {
                (Validation, "Resolve the conflict, keeping the workflows of both sides.")
            }
            Error::Ledger(_) | Error::Manifest(_) | Error::StrayRecord { .. } => {
                (Validation, restore)
            }
            Error::NotInstalled { nearest, .. } => {
                let hint = suggesting(nearest, "Run `goldpath workflow status` to see what is.");
                return Self::new(NotFound, message, hint);
            }
            Error::Unmanaged { .. } => {
                (Conflict, "Move it away and run this again. --force never replaces it.")
            }
            Error::Edited(_) => (
                Conflict,
                "See them with `goldpath workflow status --diff`, or discard them with --force.",
            ),
            Error::Foreign(_) => {
                (Conflict, "Compare the two with --dry-run, and replace it with --force.")
            }
            Error::NoSource(_) => {
                (NotFound, "Pass its catalog with --catalog, or restore .goldpath from git.")
            }
        };
        Self::new(code, message, hint)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let (code, hint): (_, &str) = match &error {
            FileError::Outside { .. } => {
                (UnsafePath, "Make it a folder of the project, or a link to one.")
            }
            FileError::Link { .. } => {
                (UnsafePath, "Put the file itself there, or move the link away.")
            }
            FileError::WrongType { .. } | FileError::TooLarge { .. } => {
                (Conflict, "Move it away and run this again.")
            }
            FileError::Io { .. } => {
                (ErrorCode::Failure, "Check permissions and free space. Nothing was changed.")
            }
            FileError::Busy => (Conflict, "Run this again when it has finished, or raise --wait."),
            FileError::AwfLocked(lock) => {
                let owner = lock
                    .owner
                    .as_ref()
                    .map_or("no awf".into(), |it| format!("process {} no longer", it.pid));
                (
                    Conflict,
                    &format!("Run this again later. If {owner} runs, delete that file yourself."),
                )
            }
            FileError::Changed { .. } => (Conflict, "Run this again. Nothing was changed."),
            FileError::Cancelled => {
                (ErrorCode::Interrupted, "Nothing was changed. Run the command again.")
            }
            FileError::Journal { .. } => {
                (Validation, &format!("Copy what you need from {FOLDER}, then delete that folder."))
            }
        };
        Self::new(code, error.to_string(), hint)
    }
}

impl From<RecipeError> for Failure {
    fn from(error: RecipeError) -> Self {
        let code = match error {
            RecipeError::UnknownId { .. } => NotFound,
            RecipeError::MalformedId { .. } => ErrorCode::Usage,
            RecipeError::Link { .. } => UnsafePath,
            RecipeError::Io { .. } => ErrorCode::Failure,
            _ => Validation,
        };
        Self::new(code, error.to_string(), error.remediation())
    }
}
