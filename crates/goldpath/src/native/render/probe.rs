//! The pages of `probe` and `contract parse`.

use goldpath_contract::native::{IssueCode, IssueSeverity, Parsed, ProbeResult, ProbeStatus};

use crate::output::{BAD, BOLD, DIM, GOOD, PLACE, PLAIN, Page, WARN, json_text};
use crate::wire::word;

pub fn probe(page: &mut Page, result: &ProbeResult) {
    let verdict = match result.status {
        ProbeStatus::Compatible => (GOOD.bold(), "✓ Compatible"),
        ProbeStatus::Degraded => (WARN.bold(), "! Compatible, with warnings"),
        ProbeStatus::Incompatible => (BAD.bold(), "✗ Incompatible"),
    };
    page.line(&[verdict]);
    let facts = [
        ("provider", result.provider.as_ref().map(|it| format!("{} {}", it.name, it.version))),
        (
            "addon",
            result
                .addon
                .as_ref()
                .map(|it| format!("{}, {}", it.key, if it.present { "present" } else { "absent" })),
        ),
        ("interface", result.interface.map(|major| major.to_string())),
        ("capabilities", Some(result.capabilities.join(", ")).filter(|list| !list.is_empty())),
    ];
    let rows =
        facts.into_iter().filter_map(|(label, fact)| Some([(DIM, label.into()), (PLAIN, fact?)]));
    page.table(&rows.collect::<Vec<_>>());
    if let Some(provider) = result.provider.as_ref().filter(|it| !it.profiles.is_empty()) {
        page.heading("Profiles");
        for listed in &provider.profiles {
            let (profile, approval) =
                (&listed.profile, if listed.approved { "  approved" } else { "" });
            page.line(&[
                (PLAIN, &format!("  {} {}  ", profile.id, profile.version)),
                (DIM, &profile.digest),
                (GOOD, approval),
            ]);
        }
    }
    if !result.issues.is_empty() {
        page.blank();
        let style = |severity| if severity == IssueSeverity::Error { BAD } else { WARN };
        let rows = result.issues.iter().map(|it| {
            [
                (style(it.severity), word(&it.severity)),
                (BOLD, word(&it.code)),
                (PLAIN, it.message.clone()),
            ]
        });
        page.table(&rows.collect::<Vec<_>>());
    }
    if let Some(first) = result.errors().next() {
        page.blank();
        page.paragraph(&[], (PLAIN, hint(first.code)));
    }
}

pub fn hint(code: IssueCode) -> &'static str {
    match code {
        IssueCode::ProgramMissing => "Install the program, or give its path.",
        IssueCode::ProgramTimedOut => "Check that the command ends by itself, or raise --timeout.",
        IssueCode::Unreadable
        | IssueCode::InterfaceMissing
        | IssueCode::ProgramFlooded
        | IssueCode::ProgramFailed => {
            "Run the command by hand to see its answer. An interface probe is usually `PROGRAM --version --json`."
        }
        IssueCode::CapabilityUnknown => {
            "Check the id's spelling. For another program's interface, list its ids with --known."
        }
        IssueCode::DigestMismatch => {
            "Review the profile as it is now before you approve its digest."
        }
        _ => "Use a release of the program that has what you need.",
    }
}

pub fn parsed(page: &mut Page, parsed: &Parsed) {
    let verdict =
        if parsed.valid { (GOOD.bold(), "✓ A valid ") } else { (BAD.bold(), "✗ Not a valid ") };
    page.line(&[verdict, (BOLD, &parsed.contract)]);
    for fault in &parsed.faults {
        let gap = if fault.pointer.is_empty() { "" } else { "  " };
        page.line(&[(PLAIN, "  "), (PLACE, &fault.pointer), (PLAIN, gap), (PLAIN, &fault.message)]);
    }
}

pub fn normalized(page: &mut Page, result: &Parsed) {
    match &result.value {
        Some(context) => page.document(&json_text(context)),
        None => parsed(page, result),
    }
}
