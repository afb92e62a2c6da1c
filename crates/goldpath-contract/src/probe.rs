//! The strict reader of `--version --json` and `doctor --json`.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use crate::native::{CAPABILITIES, INTERFACE, IssueCode, ProbeIssue, ProbeResult};
use crate::strict::whole_number;

/// What a consumer needs of a program. The default is goldpath's own major and ids, none required.
#[derive(Clone, Debug, PartialEq)]
pub struct Wants {
    pub interface: u64,
    pub required: BTreeSet<String>,
    /// The ids whose meaning the consumer knows.
    pub known: BTreeSet<String>,
}

impl Default for Wants {
    fn default() -> Self {
        let known = CAPABILITIES.iter().map(ToString::to_string).collect();
        Self { interface: INTERFACE.into(), required: BTreeSet::new(), known }
    }
}

impl Wants {
    pub fn require<T: Into<String>>(mut self, ids: impl IntoIterator<Item = T>) -> Self {
        self.required.extend(ids.into_iter().map(Into::into));
        self
    }

    /// The result for a program that gave no answer to read.
    pub fn unanswered(&self, issue: ProbeIssue) -> ProbeResult {
        self.conclude(ProbeResult { issues: vec![issue], ..ProbeResult::default() }, "")
    }

    pub(crate) fn note_capabilities<'i>(
        &self,
        listed: impl Iterator<Item = &'i str>,
        result: &mut ProbeResult,
    ) {
        let listed: BTreeSet<_> = listed.map(String::from).collect();
        (result.capabilities, result.unknown_capabilities) =
            listed.into_iter().partition(|id| self.known.contains(id));
        if !result.unknown_capabilities.is_empty() {
            let message = format!(
                "unknown capabilities do not count: {}",
                result.unknown_capabilities.join(", ")
            );
            result.issues.push(ProbeIssue::warning(IssueCode::CapabilityUnknown, message));
        }
    }

    /// Adds the unmet requirements, with `advice` after the list of those that are missing.
    pub(crate) fn conclude(&self, mut result: ProbeResult, advice: &str) -> ProbeResult {
        result.missing_capabilities =
            self.required.iter().filter(|id| !result.capabilities.contains(id)).cloned().collect();
        let (unlisted, undefined): (Vec<_>, Vec<_>) =
            result.missing_capabilities.iter().cloned().partition(|id| self.known.contains(id));
        for id in undefined {
            let message = format!("`{id}` is required, but is not a known capability");
            result.issues.push(ProbeIssue::error(IssueCode::CapabilityUnknown, message));
        }
        if !unlisted.is_empty() {
            let message = format!("required, but not listed: {}{advice}", unlisted.join(", "));
            result.issues.push(ProbeIssue::error(IssueCode::CapabilityMissing, message));
        }
        result.judged()
    }
}

/// Reads what `--version --json` or `doctor --json` printed, whatever the exit status was.
///
/// Nothing is inferred from a partial answer, and fields that the reader does not know are ignored.
///
/// ```
/// use goldpath_contract::{Wants, native::ProbeStatus, read_interface_probe};
///
/// let stdout = r#"{"ok": true, "interface": 1, "capabilities": ["check", "warp"]}"#;
/// let probe = read_interface_probe(stdout, &Wants::default().require(["check"]));
/// assert!(probe.compatible);
/// assert_eq!(probe.status, ProbeStatus::Degraded);
/// assert_eq!(probe.unknown_capabilities, ["warp"]);
///
/// assert!(!read_interface_probe("1.0.0", &Wants::default()).compatible);
/// ```
pub fn read_interface_probe(stdout: &str, wants: &Wants) -> ProbeResult {
    let probe = match object(stdout) {
        Ok(probe) => probe,
        Err(issue) => return wants.unanswered(issue),
    };
    let mut result = ProbeResult::default();
    match major(&probe) {
        Ok(major) => {
            result.interface = Some(major);
            result.issues.extend(mismatch(major, wants.interface));
        }
        Err(issue) => result.issues.push(issue),
    }
    let mut advice = "";
    match probe.get("capabilities") {
        None => advice = "; this answer has no capabilities, so probe with `doctor --json`",
        Some(Value::Array(listed)) => {
            if !listed.iter().all(Value::is_string) {
                let message = "entries of `capabilities` that are not strings were dropped";
                result.issues.push(ProbeIssue::warning(IssueCode::CapabilitiesMalformed, message));
            }
            wants.note_capabilities(listed.iter().filter_map(Value::as_str), &mut result);
        }
        Some(_) => result.issues.push(ProbeIssue::error(
            IssueCode::CapabilitiesMalformed,
            "`capabilities` is not an array",
        )),
    }
    if probe.get("ok") == Some(&Value::Bool(false)) {
        let code = probe.get("error").and_then(|error| error["code"].as_str());
        let cause = code.map(|code| format!(" ({code})")).unwrap_or_default();
        let message = format!("it is installed, but not healthy here{cause}");
        result.issues.push(ProbeIssue::warning(IssueCode::ProbeNotOk, message));
    }
    wants.conclude(result, advice)
}

pub(crate) fn object(text: &str) -> Result<Map<String, Value>, ProbeIssue> {
    let message = match serde_json::from_str(text) {
        Ok(Value::Object(object)) => return Ok(object),
        Ok(_) => "the answer is not a JSON object".into(),
        Err(_) if text.trim().is_empty() => "the answer is empty".into(),
        Err(error) => format!("the answer is not one JSON value: {error}"),
    };
    Err(ProbeIssue::error(IssueCode::Unreadable, message))
}

pub(crate) fn mismatch(found: u64, wanted: u64) -> Option<ProbeIssue> {
    let message = format!("it speaks interface {found}, not {wanted}");
    (found != wanted).then(|| ProbeIssue::error(IssueCode::InterfaceMismatch, message))
}

fn major(probe: &Map<String, Value>) -> Result<u64, ProbeIssue> {
    let missing = || {
        ProbeIssue::error(IssueCode::InterfaceMissing, "the answer has no top-level `interface`")
    };
    let malformed = || {
        ProbeIssue::error(IssueCode::InterfaceMalformed, "`interface` is not a positive integer")
    };
    whole_number(probe.get("interface").ok_or_else(missing)?)
        .filter(|major| *major > 0)
        .ok_or_else(malformed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use IssueCode::*;

    fn read(text: &str, required: &[&str]) -> ProbeResult {
        read_interface_probe(text, &Wants::default().require(required.iter().copied()))
    }

    #[test]
    fn issues_come_in_the_documented_order() {
        type Case<'c> = (&'c str, &'c [&'c str], Option<u64>, &'c [IssueCode]);
        let cases: &[Case<'_>] = &[
            (r#"{"interface": 1.0, "ok": 0}"#, &[], Some(1), &[]),
            (r#"{"interface": 1} {}"#, &[], None, &[Unreadable]),
            (
                "",
                &["x", "y", "check", "mcp"],
                None,
                &[Unreadable, CapabilityUnknown, CapabilityUnknown, CapabilityMissing],
            ),
            (r#"{"data": {"interface": 1}}"#, &[], None, &[InterfaceMissing]),
            (r#"{"interface": null}"#, &[], None, &[InterfaceMalformed]),
            (r#"{"interface": -1}"#, &[], None, &[InterfaceMalformed]),
            (r#"{"interface": 9007199254740992}"#, &[], None, &[InterfaceMalformed]),
            (
                r#"{"interface": 1, "capabilities": "check"}"#,
                &["check"],
                Some(1),
                &[CapabilitiesMalformed, CapabilityMissing],
            ),
            (
                r#"{"ok": false, "interface": 2, "capabilities": [1, 2, "x", "y"]}"#,
                &[],
                Some(2),
                &[InterfaceMismatch, CapabilitiesMalformed, CapabilityUnknown, ProbeNotOk],
            ),
        ];
        for (text, required, interface, codes) in cases {
            let result = read(text, required);
            let found: Vec<_> = result.issues.iter().map(|issue| issue.code).collect();
            assert_eq!((result.interface, &found[..]), (*interface, *codes), "{text}");
            assert_eq!(result.compatible, codes.is_empty(), "{text}");
        }
    }

    #[test]
    fn lists_are_sorted_and_an_unknown_id_never_counts() {
        let listed =
            r#"{"interface": 1, "capabilities": ["plan", "warp", "check", "plan", "Mcp"]}"#;
        let result = read(listed, &["warp", "mcp", "plan"]);
        assert_eq!(result.capabilities, ["check", "plan"]);
        assert_eq!(result.unknown_capabilities, ["Mcp", "warp"]);
        assert_eq!(result.missing_capabilities, ["mcp", "warp"]);
    }
}
