//! What a report and a plan show of the components.

use goldpath_contract::native::{Component, ComponentOutcome, Status};

use super::parts::{Margin, mark};
use crate::output::{DIM, PLACE, PLAIN, Page, WARN, columns, counted};
use crate::wire::word;

/// A line for each.
pub fn overview(page: &mut Page, margin: &Margin, components: &[Component]) {
    let width = columns(components.iter().map(|it| it.path.as_str()));
    for (index, it) in components.iter().enumerate() {
        let (sign, standing) = match (it.profile.as_ref().zip(it.score), it.failed.len()) {
            (None, _) => (Status::NotApplicable, format!("{}: no profile fits", it.ecosystem)),
            (Some((profile, score)), 0) => (Status::Pass, format!("{}, score {score}", profile.id)),
            (Some((profile, score)), failed) => {
                let failed = counted(failed, "rule");
                (Status::Fail, format!("{}, score {score}, {failed} not passing", profile.id))
            }
        };
        let (label, path) =
            (if index == 0 { "components" } else { "" }, format!(" {:width$}  ", it.path));
        margin.line(page, label, &[mark(sign), (PLACE, &path), (PLAIN, &standing)]);
    }
}

/// Where a rule does not pass, unless that is the only component and the whole repository.
pub fn shortfalls(page: &mut Page, margin: &Margin, outcomes: &[ComponentOutcome]) {
    if matches!(outcomes, [only] if only.path == ".") {
        return;
    }
    let unmet =
        outcomes.iter().filter(|it| !matches!(it.status, Status::Pass | Status::NotApplicable));
    for (index, it) in unmet.enumerate() {
        let note = if it.status == Status::Fail {
            String::new()
        } else {
            format!(" ({})", word(&it.status))
        };
        margin.line(
            page,
            if index == 0 { "component" } else { "" },
            &[(PLACE, &it.path), (DIM, &note)],
        );
    }
}

pub fn notes(page: &mut Page, notes: &[String]) {
    for note in notes {
        page.blank();
        page.paragraph(&[(PLAIN, "  ")], (WARN, note));
    }
}
