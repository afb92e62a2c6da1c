//! Detects a DeepWorkPlan addon's product the way its descriptor says.

use std::path::{self, Path, PathBuf};

use goldpath_contract::Fault;
use goldpath_contract::addon::{Descriptor, Detect, InterfaceSource};
use goldpath_contract::native::{ErrorCode, IssueCode, ProbeIssue, ProbeResult, ProbedAddon};
use goldpath_document::text;
use goldpath_drift::process::Runner;
use regex::Regex;
use serde_json::Value;

use super::Failure;
use super::answer::answer;
use crate::files;

const MAX_BYTES: u64 = 1 << 20;

pub fn detect(file: &Path, runner: Runner) -> Result<ProbeResult, Failure> {
    let descriptor = read(file)?;
    let (present, mut result) = match find(&descriptor.detect, runner) {
        Ok(stdout) => (true, descriptor.judge(interface(&descriptor.detect, &stdout))),
        Err(issue) => (false, ProbeResult { issues: vec![issue], ..ProbeResult::default() }),
    };
    let in_place = Path::new(&descriptor.key).join("addon.json");
    if file.ends_with("addon.json") && path::absolute(file).is_ok_and(|it| !it.ends_with(&in_place))
    {
        let message = format!("DeepWorkPlan expects this key in {}", in_place.display());
        result.issues.push(ProbeIssue::warning(IssueCode::KeyMismatch, message));
    }
    result.addon = Some(ProbedAddon { key: descriptor.key, present });
    Ok(result.judged())
}

fn read(file: &Path) -> Result<Descriptor, Failure> {
    let bytes = files::read(file, MAX_BYTES).map_err(|error| Failure::of_reading(file, &error))?;
    let value = serde_json::from_str(&text(&bytes))
        .map_err(|error| vec![Fault::new("", error.to_string())]);
    value.and_then(|value| Descriptor::parse(&value)).map_err(|faults| {
        let faults: Vec<_> = faults.iter().map(Fault::to_string).collect();
        let message = format!("{}: {}", file.display(), faults.join("; "));
        Failure::new(ErrorCode::Validation, message, "Correct the descriptor. Nothing was run.")
    })
}

/// The command's stdout, which is empty when a file shows that the product is present.
fn find(detect: &Detect, runner: Runner) -> Result<String, ProbeIssue> {
    let Some(command) = &detect.command else {
        let exists = detect.paths.iter().filter_map(|path| locate(path)).any(|path| path.is_file());
        let message = format!("none of these files exists: {}", detect.paths.join(", "));
        return exists
            .then(String::new)
            .ok_or(ProbeIssue::error(IssueCode::ProgramMissing, message));
    };
    let answer = answer(runner, &command.split_whitespace().map(String::from).collect::<Vec<_>>())?;
    let message = format!("`{command}` did not exit 0, so DeepWorkPlan takes it as absent");
    (answer.exit == Some(0))
        .then_some(answer.stdout)
        .ok_or(ProbeIssue::error(IssueCode::ProgramFailed, message))
}

fn locate(path: &str) -> Option<PathBuf> {
    match path.strip_prefix("~/") {
        Some(rest) => Some(std::env::home_dir()?.join(rest.trim_start_matches('/'))),
        None => Some(path.into()),
    }
}

fn interface(detect: &Detect, stdout: &str) -> Result<Value, ProbeIssue> {
    let missing = |message: String| ProbeIssue::error(IssueCode::InterfaceMissing, message);
    let unreadable = |message: String| ProbeIssue::error(IssueCode::Unreadable, message);
    let field_of = |json: &str, field: &str, place: &str| {
        let value: Value = serde_json::from_str(json)
            .map_err(|error| unreadable(format!("{place} is not one JSON value: {error}")))?;
        value
            .get(field)
            .cloned()
            .ok_or_else(|| missing(format!("{place} has no top-level `{field}`")))
    };
    match detect
        .interface_source()
        .ok_or_else(|| missing("the descriptor has no `interface_from`".into()))?
    {
        InterfaceSource::Json { field } => field_of(stdout, field, "the answer"),
        InterfaceSource::File { path, field } => {
            let bytes = locate(path).and_then(|path| files::read(&path, MAX_BYTES).ok());
            field_of(
                &text(&bytes.ok_or_else(|| unreadable(format!("{path} cannot be read")))?),
                field,
                path,
            )
        }
        InterfaceSource::Regex { pattern } => {
            let regex = Regex::new(pattern).map_err(|_| {
                unreadable(format!(
                    "`{pattern}` is malformed, or needs look-around or a backreference"
                ))
            })?;
            let group = regex.captures(stdout).and_then(|groups| groups.get(1));
            let found = group
                .ok_or_else(|| missing(format!("`{pattern}` captures nothing in the answer")))?
                .as_str();
            Ok(found.parse::<u64>().map_or_else(|_| found.into(), Value::from))
        }
    }
}
