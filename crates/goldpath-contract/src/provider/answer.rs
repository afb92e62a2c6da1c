//! One answer of a provider. A newer minor may add fields, so unknown ones are ignored.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};

use super::{CONTRACT_VERSION, Envelope, Outcome, PROTOCOL_VERSION};
use crate::native::{IssueCode, ProbeIssue};
use crate::probe::object;

/// All that one run of a provider said.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// `None` when a signal ended it.
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The result of `command`, once its exit code, its streams and both majors have been checked.
///
/// ```
/// use goldpath_contract::provider::{Answer, Report, read_answer};
///
/// let stderr = r#"{"protocolVersion": "1.0.0", "provider": "mestre-yoda", "providerVersion": "0.1.0",
///     "command": "check", "status": "failure", "error": {"code": "INVALID_REQUEST", "summary": "No profile."}}"#;
/// let answer = Answer { exit: Some(2), stdout: String::new(), stderr: stderr.into() };
/// let issue = read_answer::<Report>("check", &answer).unwrap_err();
/// assert_eq!(issue.message, "INVALID_REQUEST: No profile.");
/// ```
pub fn read_answer<T: DeserializeOwned>(command: &str, answer: &Answer) -> Result<T, ProbeIssue> {
    let failed = |message| ProbeIssue::error(IssueCode::ProgramFailed, message);
    let unreadable = |error| {
        ProbeIssue::error(
            IssueCode::Unreadable,
            format!("the answer does not follow the protocol: {error}"),
        )
    };
    if let Ok(Envelope::<IgnoredAny> { outcome: Outcome::Failure { error }, .. }) =
        serde_json::from_str(&answer.stderr)
    {
        return Err(failed(format!("{}: {}", error.code, error.summary)));
    }
    match answer.exit {
        Some(0) => {}
        Some(code) => {
            return Err(failed(format!("it exited {code} without a failure envelope on stderr")));
        }
        None => return Err(failed("a signal ended it".into())),
    }
    let envelope = object(&answer.stdout)?;
    check_protocol(&envelope)?;
    let envelope: Envelope<Value> =
        serde_json::from_value(envelope.into()).map_err(|it| unreadable(it.to_string()))?;
    let result = match envelope.outcome {
        Outcome::Failure { error } => {
            return Err(failed(format!("{}: {}", error.code, error.summary)));
        }
        _ if envelope.command != command => {
            return Err(unreadable(format!("it is for `{}`", envelope.command)));
        }
        Outcome::Success { result } => result,
    };
    match command {
        "handshake" => result.as_object().map_or(Ok(()), check_protocol)?,
        "profiles" | "version" | "help" => {}
        _ => check_contract(&result)?,
    }
    serde_json::from_value(result).map_err(|it| unreadable(it.to_string()))
}

pub(super) fn major(version: &str) -> Option<u64> {
    version.split_once('.')?.0.parse().ok()
}

fn check_protocol(fields: &Map<String, Value>) -> Result<(), ProbeIssue> {
    let (code, message) = match fields.get("protocolVersion").map(|it| it.as_str().and_then(major))
    {
        None => (IssueCode::InterfaceMissing, "the answer has no `protocolVersion`".into()),
        Some(None) => (IssueCode::InterfaceMalformed, "`protocolVersion` is not a version".into()),
        Some(found) if found == major(PROTOCOL_VERSION) => return Ok(()),
        Some(Some(found)) => {
            (IssueCode::InterfaceMismatch, format!("protocol major {found} is unknown"))
        }
    };
    Err(ProbeIssue::error(code, message))
}

fn check_contract(result: &Value) -> Result<(), ProbeIssue> {
    let message = match result["contractVersion"].as_str().and_then(major) {
        None => "the result has no readable `contractVersion`".into(),
        found if found == major(CONTRACT_VERSION) => return Ok(()),
        Some(found) => format!("contract major {found} is unknown"),
    };
    Err(ProbeIssue::error(IssueCode::ContractMismatch, message))
}
