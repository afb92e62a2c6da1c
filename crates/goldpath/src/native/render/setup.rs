//! The pages of `context`, `doctor`, `completion` and `manual`.

use goldpath_contract::native::{CheckStatus, Completion, Context, Diagnosis, Manual};

use super::parts::Margin;
use crate::output::{BAD, BOLD, DIM, GOOD, PLAIN, Page, WARN, columns, counted};

pub fn context(page: &mut Page, context: &Context) {
    let margin = Margin { indent: 0 };
    margin.line(page, "root", &[(BOLD, &context.project_root)]);
    margin.text(page, "reason", &context.reason);
}

pub fn diagnosis(page: &mut Page, diagnosis: &Diagnosis) {
    page.line(&[if diagnosis.ok {
        (GOOD.bold(), "✓ Ready")
    } else {
        (BAD.bold(), "✗ Not ready")
    }]);
    page.blank();
    let width = columns(diagnosis.checks.iter().map(|check| check.label.as_str()));
    for check in &diagnosis.checks {
        let mark = match check.status {
            CheckStatus::Pass => (GOOD, "  ✓ "),
            CheckStatus::Fail => (BAD, "  ✗ "),
            CheckStatus::Warn => (WARN, "  ! "),
            CheckStatus::Skip => (DIM, "  - "),
        };
        page.paragraph(
            &[mark, (BOLD, &format!("{:width$}  ", check.label))],
            (PLAIN, &check.detail),
        );
        if let Some(hint) = &check.hint {
            page.paragraph(&[(PLAIN, &format!("    {:width$}  ", ""))], (PLAIN, hint));
        }
    }
}

pub fn completion(page: &mut Page, completion: &Completion) {
    page.document(&completion.script);
}

pub fn manual(page: &mut Page, manual: &Manual) {
    let pages = counted(manual.pages.len(), "man page");
    page.line(&[(PLAIN, &format!("Wrote {pages} to ")), (BOLD, &manual.folder)]);
}
