//! What a report shows of its gate, waivers and ratchet, and the page of `baseline`.

use goldpath_contract::native::{BaselineRecord, FailOn, Ratchet, Report, Waiver, WaiverState};
use goldpath_project::CONFIG_FILE;

use super::parts::{self, Margin};
use crate::output::{BAD, BOLD, GOOD, PLACE, PLAIN, Page, WARN, counted};
use crate::wire::word;

/// Shown only where the gate asks something other than compliance.
pub fn verdict(page: &mut Page, margin: &Margin, report: &Report) {
    let gate = &report.gate;
    if let Some(Ratchet { against, new, known, fixed }) = &report.ratchet {
        margin.text(
            page,
            "failures",
            &format!("{new} new, {known} known and {} fixed since {against}", fixed.len()),
        );
    } else if gate.fail_on == FailOn::Blocking && gate.min_score == 0 {
        return;
    }
    let reason = match (&gate.stopped_by[..], gate.passed) {
        (_, true) => format!("  fail-on {}, min-score {}", word(&gate.fail_on), gate.min_score),
        ([], false) => format!("  the score is below {}", gate.min_score),
        (rules, false) => format!("  {}", rules.join(", ")),
    };
    margin.line(
        page,
        "gate",
        &[
            if gate.passed { (GOOD.bold(), "✓ passes") } else { (BAD.bold(), "✗ fails") },
            (PLAIN, &reason),
        ],
    );
}

fn extent(waiver: &Waiver) -> String {
    waiver.package.iter().chain(&waiver.path).map(|place| format!(" in {place}")).collect()
}

pub fn waivers_of(page: &mut Page, margin: &Margin, report: &Report, rule: &str) {
    for waiver in report.waivers.iter().filter(|waiver| waiver.rule == rule) {
        let (extent, Waiver { expires, reason, line, .. }) = (extent(waiver), waiver);
        match waiver.state {
            WaiverState::Active => {
                margin.text(page, "waived", &format!("until {expires}{extent}: {reason}"))
            }
            WaiverState::Expired => margin.text(
                page,
                "expired",
                &format!("the waiver{extent} ended on {expires} ({CONFIG_FILE}:{line}): {reason}"),
            ),
            WaiverState::Unused => {}
        }
    }
}

/// What can now be taken out of the team's files.
pub fn leftovers(page: &mut Page, report: &Report) {
    let unused: Vec<_> =
        report.waivers.iter().filter(|waiver| waiver.state == WaiverState::Unused).collect();
    if !unused.is_empty() {
        page.heading(&format!("Unused waivers ({})", unused.len()));
    }
    for waiver in unused {
        let place = format!("  {CONFIG_FILE}:{}  ", waiver.line);
        page.line(&[
            (PLACE, &place),
            (WARN, &waiver.rule),
            (PLAIN, &format!(" has no failure{}", extent(waiver))),
        ]);
    }
    if let Some(ratchet) = report.ratchet.as_ref().filter(|it| !it.fixed.is_empty()) {
        page.heading(&format!("Fixed since {} ({})", ratchet.against, ratchet.fixed.len()));
        for fixed in &ratchet.fixed {
            page.clipped(
                &[
                    (GOOD, "  ✓ "),
                    (BOLD, &fixed.rule),
                    (PLAIN, "  "),
                    (PLACE, &fixed.path),
                    (PLAIN, "  "),
                ],
                (PLAIN, &fixed.detail),
            );
        }
    }
}

pub fn baseline(page: &mut Page, record: &BaselineRecord) {
    let verb = if record.changed { "Wrote " } else { "Up to date: " };
    page.line(&[
        (GOOD, "✓ "),
        (PLAIN, verb),
        (PLACE, &record.path),
        (PLAIN, &format!(" with {}", counted(record.failures, "failure"))),
    ]);
    parts::next(page, "check", "from now on to catch new ones, and commit the file");
}
