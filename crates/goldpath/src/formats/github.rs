//! Workflow commands that GitHub Actions shows as annotations.
//!
//! The runner obeys `##[command]` anywhere in a line that is no command itself, so the user's text
//! goes only into annotations.

use goldpath_contract::native::{Report, ViolationState, WaiverState};

use super::findings;
use crate::root::CONFIG_FILE;

pub fn report(report: &Report) -> String {
    // GitHub shows only the first few of each level.
    let failures = findings::worst_first(report, ViolationState::Open).map(|(rule, it)| {
        let level = if findings::stops_gate(report, rule) { "error" } else { "warning" };
        annotation(level, &it.path, it.line, &rule.base.id, &findings::message(report, rule, it))
    });
    let waivers = report.waivers.iter().filter(|it| it.state != WaiverState::Expired);
    let waivers = waivers
        .map(|it| annotation("notice", CONFIG_FILE, it.line, &it.rule, &findings::waiver_note(it)));
    let lead = if report.base.score < report.gate.min_score { "::error::" } else { "" };
    let verdict = format!("{lead}{}\n", findings::verdict(report));
    [verdict].into_iter().chain(failures).chain(waivers).collect()
}

fn annotation(level: &str, path: &str, line: u32, rule: &str, message: &str) -> String {
    let (path, title, message) = (property(path), property(rule), data(message));
    format!("::{level} file={path},line={line},title={title}::{message}\n")
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
