//! Plans and reports, for people.

use goldpath_contract::awf::{
    CheckStatus, DoctorReport, Health, Initialization, Operation, StatusReport,
};
use goldpath_workflow::awf::lifecycle::Plan;
use goldpath_workflow::awf::target;

use super::errors::REPAIR_DRIFT;
use crate::output::{BAD, BOLD, DIM, GOOD, PLACE, PLAIN, Page, WARN, counted};

pub fn preview(page: &mut Page, operation: Operation, target: &str, plan: &Plan) {
    page.line(&[(BOLD, &format!("Would {operation} {}", subject(plan)))]);
    changes(page, target, plan);
    page.blank();
    if let Some(obstacle) = &plan.obstacle {
        page.paragraph(&[(WARN.bold(), "Needs --force: ")], (PLAIN, &format!("{obstacle}.")));
    }
    page.line(&[(DIM, "This was a dry run; nothing was changed.")]);
}

pub fn applied(page: &mut Page, operation: Operation, target: &str, plan: &Plan) {
    let (subject, manifest) = (subject(plan), &plan.manifest);
    let is_same =
        plan.changes.unchanged.len() == plan.files.len() && plan.changes.delete.is_empty();
    let title = match operation {
        Operation::Install => format!("Installed {subject}"),
        Operation::Update if is_same => format!("{subject} is up to date"),
        Operation::Update => format!("Updated {subject}"),
        Operation::Remove => format!("Removed {subject}"),
    };
    page.line(&[(GOOD, "✓ "), (BOLD, &title)]);
    changes(page, target, plan);
    if operation == Operation::Install {
        page.blank();
        match &manifest.invocation.command {
            Some(command) => page.line(&[(PLAIN, "Start it in your agent with "), (BOLD, command)]),
            None => {
                let entrypoint = target::join(target, &manifest.entrypoint);
                page.line(&[(PLAIN, "Ask your agent to follow "), (PLACE, &entrypoint)]);
            }
        }
        if let Some(warning) = &manifest.invocation.warning {
            page.paragraph(&[], (DIM, warning));
        }
    }
}

fn subject(Plan { manifest, .. }: &Plan) -> String {
    format!("{} {} for {}", manifest.recipe, manifest.recipe_version, manifest.adapter.id.id())
}

fn changes(page: &mut Page, target: &str, Plan { changes, .. }: &Plan) {
    let kinds = [
        (GOOD, "  create   ", &changes.create),
        (WARN, "  replace  ", &changes.replace),
        (BAD, "  delete   ", &changes.delete),
    ];
    for (style, kind, paths) in kinds {
        for path in paths {
            let note = match (changes.modified.contains(path), changes.missing.contains(path)) {
                (true, _) => "  (edited)",
                (_, true) => "  (missing)",
                _ => "",
            };
            page.line(&[(style, kind), (PLACE, &target::join(target, path)), (WARN, note)]);
        }
    }
    if !changes.unchanged.is_empty() {
        page.line(&[(DIM, &format!("  {} unchanged", counted(changes.unchanged.len(), "file")))]);
    }
}

pub fn status(page: &mut Page, program: &str, report: &StatusReport) {
    let summary = &report.summary;
    if summary.total == 0 {
        page.line(&[(PLAIN, "No workflows are installed in "), (PLACE, &report.target)]);
        page.line(&[(DIM, &format!("`{program} list` shows what can be installed."))]);
        return;
    }
    for record in &report.installations {
        let (style, mark) = match record.status {
            Health::Healthy => (GOOD, "✓ "),
            Health::Drifted => (WARN, "! "),
            Health::Invalid => (BAD, "✗ "),
        };
        let about = match (&record.recipe_version, &record.agent) {
            (Some(version), Some(agent)) => format!(" {version} for {agent}  "),
            _ => "  ".into(),
        };
        page.line(&[
            (style, mark),
            (BOLD, &record.id),
            (PLAIN, &about),
            (style, record.status.as_str()),
        ]);
        let Some(issue) = &record.issue else { continue };
        page.paragraph(&[(PLAIN, "    ")], (PLAIN, &issue.message));
        for file in issue.files.iter().flatten() {
            page.line(&[(WARN, &format!("    {:10}", file.state)), (PLACE, &file.file)]);
        }
    }
    if !report.installations.is_empty() {
        page.blank();
    }
    let (healthy, drifted, invalid) = (summary.healthy, summary.drifted, summary.invalid);
    let counts = format!("{healthy} healthy, {drifted} drifted, {invalid} invalid in ");
    page.line(&[(PLAIN, &counts), (PLACE, &report.target)]);
    if drifted > 0 {
        page.paragraph(&[(WARN.bold(), "next: ")], (PLAIN, REPAIR_DRIFT));
    }
}

pub fn doctor(page: &mut Page, report: &DoctorReport) {
    let rows = report.checks.iter().flat_map(|check| {
        let style = match check.status {
            CheckStatus::Pass => GOOD,
            CheckStatus::Warn => WARN,
            CheckStatus::Fail => BAD,
        };
        let row = [
            (style, check.status.to_string()),
            (BOLD, check.check.clone()),
            (PLAIN, check.detail.clone()),
        ];
        let blank = || (PLAIN, String::new());
        [Some(row), check.remediation.clone().map(|next| [blank(), blank(), (DIM, next)])]
    });
    let (style, verdict) =
        if report.healthy { (GOOD, "✓ Healthy") } else { (BAD, "✗ Not healthy") };
    let summary = &report.summary;
    let counts = format!(
        "   {} passed, {}, {} failed",
        summary.pass,
        counted(summary.warn, "warning"),
        summary.fail
    );
    page.line(&[(style.bold(), verdict), (PLAIN, &counts)]);
    page.table(&rows.flatten().collect::<Vec<_>>());
}

pub fn init(page: &mut Page, result: &Initialization) {
    let verb = if result.replaced { "Replaced " } else { "Created " };
    page.line(&[(GOOD, "✓ "), (BOLD, verb), (PLACE, &result.config_path)]);
    page.table(&[
        [(DIM, "agent".into()), (PLAIN, result.configuration.default_agent.clone())],
        [(DIM, "target".into()), (PLAIN, result.configuration.default_target.clone())],
    ]);
    page.line(&[(WARN.bold(), "next: "), (PLAIN, &result.next)]);
}
