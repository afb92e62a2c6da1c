//! Runs the probed program once.

use goldpath_contract::native::{IssueCode, ProbeIssue};
use goldpath_contract::provider::Answer;
use goldpath_document::text;
use goldpath_drift::process::{RunError, Runner};

pub fn answer(runner: Runner, words: &[String]) -> Result<Answer, ProbeIssue> {
    let output = runner.run(words, None).map_err(|error| {
        let code = match error {
            RunError::Missing(_) => IssueCode::ProgramMissing,
            RunError::TimedOut(_) => IssueCode::ProgramTimedOut,
            RunError::Flooded => IssueCode::ProgramFlooded,
            RunError::NotStarted(..) | RunError::Cancelled => IssueCode::ProgramFailed,
        };
        ProbeIssue::error(code, error.to_string())
    })?;
    Ok(Answer {
        exit: output.exit,
        stdout: text(&output.stdout).into(),
        stderr: text(&output.stderr).into(),
    })
}
