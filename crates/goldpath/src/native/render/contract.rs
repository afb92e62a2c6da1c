//! The pages of the `contract` commands.

use goldpath_contract::native::{ChangeClass, ContractDiff, DocsCheck, Verification};

use crate::native::commands::contract::Snapshotted;
use crate::output::{BAD, BOLD, DIM, GOOD, PLACE, PLAIN, Page, Span, WARN, counted, json_text};
use crate::wire::word;

fn mark(is_good: bool) -> Span<'static> {
    if is_good { (GOOD.bold(), "✓ ") } else { (BAD.bold(), "✗ ") }
}

pub fn snapshot(page: &mut Page, snapshot: &Snapshotted) {
    match &snapshot.saved_as {
        Some(path) => {
            page.line(&[mark(true), (PLAIN, "Wrote "), (PLACE, &path.display().to_string())])
        }
        None => page.document(&json_text(&snapshot.document)),
    }
}

pub fn diff(page: &mut Page, diff: &ContractDiff) {
    let breaks = diff.changes.iter().filter(|change| change.class != ChangeClass::Additive).count();
    let (old, new, changes) =
        (diff.old_interface, diff.new_interface, counted(diff.changes.len(), "change"));
    page.line(&[
        mark(diff.major_fits),
        (BOLD, &format!("{changes}, {breaks} breaking or unjudged; interface {old} → {new}")),
    ]);
    for change in &diff.changes {
        let style = match change.class {
            ChangeClass::Breaking => BAD,
            ChangeClass::Unjudged => WARN,
            ChangeClass::Additive => DIM,
        };
        page.line(&[
            (style, &format!("  {}  ", word(&change.class))),
            (PLACE, &change.place),
            (PLAIN, "  "),
            (PLAIN, &change.message),
        ]);
    }
    if !diff.major_fits {
        page.blank();
        page.line(&[(
            PLAIN,
            &format!(
                "A break needs interface {}, and no other change of the major is allowed.",
                u64::from(old) + 1
            ),
        )]);
    }
}

pub fn verification(page: &mut Page, verification: &Verification) {
    let kept = verification.examples.iter().filter(|example| example.faults.is_empty()).count();
    let total = verification.examples.len();
    page.line(&[
        mark(kept == total),
        (BOLD, &format!("{kept} of {} kept the contract", counted(total, "example"))),
    ]);
    for example in verification.examples.iter().filter(|example| !example.faults.is_empty()) {
        page.heading(&example.args.join(" "));
        page.table(
            &example
                .faults
                .iter()
                .map(|it| [(BAD, word(&it.kind)), (PLAIN, it.message.clone())])
                .collect::<Vec<_>>(),
        );
    }
}

pub fn docs(page: &mut Page, check: &DocsCheck) {
    for problem in &check.problems {
        page.line(&[
            (PLACE, &format!("{}:{}", problem.path, problem.line)),
            (PLAIN, ": "),
            (PLAIN, &problem.message),
        ]);
    }
    let (problems, commands) =
        (counted(check.problems.len(), "problem"), counted(check.commands, "command"));
    page.line(&[
        mark(check.problems.is_empty()),
        (BOLD, &format!("{problems} in {commands} of {}", counted(check.files, "file"))),
    ]);
}
