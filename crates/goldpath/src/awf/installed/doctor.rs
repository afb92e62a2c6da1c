//! `doctor`: whether workflows can be installed here. It writes nothing.

use std::env;
use std::path::Path;

use goldpath_contract::awf::{Check, CheckStatus, DoctorReport, DoctorSummary};
use goldpath_transaction::{Folder, Links};
use goldpath_workflow::agent::Agent;
use goldpath_workflow::awf::config::{self, Config};
use goldpath_workflow::awf::{manifest, target};
use serde_json::{Value, json};

use super::errors::{SETTLE_CRASH, release};
use super::{checked_target, render, status, wire};
use crate::awf::caller::{Caller, Outcome};
use crate::awf::failure::{FAILED, Failure};
use crate::awf::{catalog, cli};
use crate::output::counted;
use crate::root::Root;

pub fn doctor(caller: &Caller, root: &Root, flags: &cli::Doctor) -> Outcome {
    let mut checks = run_checks(caller, root)?;
    let count = |status| checks.iter().filter(|check| check.status == status).count();
    let summary = DoctorSummary {
        total: checks.len(),
        pass: count(CheckStatus::Pass),
        warn: count(CheckStatus::Warn),
        fail: count(CheckStatus::Fail),
    };
    checks.retain(|check| !flags.failures_only || check.status != CheckStatus::Pass);
    let healthy = summary.fail == 0;
    let report = DoctorReport {
        schema_version: 1,
        status: if healthy { CheckStatus::Pass } else { CheckStatus::Fail },
        healthy,
        exit_code: if healthy { 0 } else { FAILED },
        project_root: root.path.display().to_string(),
        filter: wire::filter(flags.failures_only),
        project_context: wire::project_context(root),
        summary,
        checks,
    };
    Ok(caller.answer(report.exit_code, &report, |page| render::doctor(page, &report)))
}

fn run_checks(caller: &Caller, root: &Root) -> Result<Vec<Check>, Failure> {
    let folder = Folder::open(&root.path, Links::Refuse)?;
    let mut checks = Vec::new();
    let mut add = |id: &str, finding: Result<Finding, Failure>| {
        checks.push(finding.unwrap_or_else(Finding::from).named(id));
    };
    let chosen = Finding::pass(format!("{} ({})", root.path.display(), root.reason));
    add("project-root", Ok(chosen.data(json!(wire::project_context(root)))));

    // With no usable configuration, the checks that follow look at the root.
    let mut settings = Config::default();
    let found = Config::read(&folder).map_err(Failure::from).map(|config| match config {
        Some(config) => {
            settings = config;
            Finding::pass(format!("{} is valid.", config::PATH))
        }
        None => Finding::pass("There is no configuration, so the defaults apply."),
    });
    add("config", found);
    let (target, found) = match checked_target(&folder, Path::new(&settings.default_target)) {
        Ok(target) => (Some(target.clone()), target_exists(&folder, &target)),
        Err(error) => (None, Err(error.into())),
    };
    add("default-target", found);
    let loaded = |count| Finding::pass(format!("{} loaded.", counted(count, "recipe")));
    add(
        "catalog",
        catalog::open().and_then(|catalog| Ok(loaded(catalog::bundles(&catalog)?.len()))),
    );
    if let Some(target) = &target {
        add("target-writable", target_writable(&folder, target));
        add("lifecycle-lock", lock(&folder, target));
        add("lifecycle-transactions", transactions(&folder, target));
        add("installations", installations(caller, &folder, target));
    }
    let mut agents = Agent::AWF.to_vec();
    agents.sort_by_key(|agent| agent.id());
    for agent in agents {
        if let Some(program) = agent.program() {
            add(&format!("agent-{}", agent.id()), Ok(on_path(program)));
        }
    }
    Ok(checks)
}

fn target_exists(folder: &Folder, target: &str) -> Result<Finding, Failure> {
    let name = target::display(target);
    Ok(if folder.is_folder(target)? {
        Finding::pass(format!("The target `{name}` is a folder of the project."))
    } else {
        Finding::warn(
            format!("The target `{name}` does not exist."),
            "The first install creates it.",
        )
    })
}

fn target_writable(folder: &Folder, target: &str) -> Result<Finding, Failure> {
    if !folder.is_folder(target)? {
        return Ok(Finding::warn(
            "The target does not exist yet.",
            "Check again after an install.",
        ));
    }
    // The journal lives at the root, whatever the target.
    Ok(match [target, ""].into_iter().find(|it| !folder.is_writable(it)) {
        Some(it) => Finding::fail(
            format!("The folder `{}` cannot be written to.", target::display(it)),
            "Give your user write permission there.",
        ),
        None => Finding::pass("The target can be written to."),
    })
}

fn lock(folder: &Folder, target: &str) -> Result<Finding, Failure> {
    let condition = folder.condition(target)?;
    let Some(lock) = condition.awf_lock else {
        let path = target::join(target, &format!("{}/lifecycle.lock", manifest::HOME));
        let finding = if condition.is_locked {
            Finding::fail(
                "Another goldpath command is writing.",
                "Check again when it has finished.",
            )
        } else {
            Finding::pass("No lock is held.")
        };
        return Ok(finding.data(json!({"path": path, "recordValid": null, "owner": null})));
    };
    let owner = lock.owner.as_ref().map(|it| json!({"pid": it.pid, "acquiredAt": it.acquired_at}));
    Ok(Finding::fail(format!("awf holds the lock {}.", lock.path), release(&lock))
        .data(json!({"path": lock.path, "recordValid": owner.is_some(), "owner": owner})))
}

fn transactions(folder: &Folder, target: &str) -> Result<Finding, Failure> {
    let listing = |path: &str, entries: Vec<String>| json!({"path": path, "count": entries.len(), "entries": entries});
    if folder.condition(target)?.is_unfinished {
        let data =
            listing(goldpath_transaction::FOLDER, folder.list(goldpath_transaction::FOLDER)?);
        return Ok(Finding::fail("A change was interrupted.", SETTLE_CRASH).data(data));
    }
    let path = target::join(target, &format!("{}/transactions", manifest::HOME));
    let entries = folder.list(&path)?;
    let finding = if entries.is_empty() {
        Finding::pass("No change is unfinished.")
    } else {
        let hint = "Once no awf is running, check `status` and delete that folder.";
        Finding::fail(format!("The original awf left staged files in {path}."), hint)
    };
    Ok(finding.data(listing(&path, entries)))
}

fn installations(caller: &Caller, folder: &Folder, target: &str) -> Result<Finding, Failure> {
    let summary = status::summarize(&status::inspect_all(folder, target)?);
    let (healthy, drifted, invalid) = (summary.healthy, summary.drifted, summary.invalid);
    let detail = format!("{healthy} healthy, {drifted} drifted, {invalid} invalid.");
    Ok(if healthy == summary.total {
        Finding::pass(detail)
    } else {
        Finding::fail(detail, format!("Run `{} status` for the details.", caller.program))
    })
}

fn on_path(program: &str) -> Finding {
    let path = env::var_os("PATH").unwrap_or_default();
    if env::split_paths(&path).any(|folder| is_program(&folder.join(program))) {
        Finding::pass(format!("`{program}` is on PATH."))
    } else {
        Finding::warn(format!("`{program}` is not on PATH."), "Install it if you use this agent.")
    }
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    ["exe", "cmd", "bat"].iter().any(|extension| path.with_extension(extension).is_file())
}

/// A check's result, before it has a name.
struct Finding(Check);

impl Finding {
    fn pass(detail: impl Into<String>) -> Self {
        Self::new(CheckStatus::Pass, detail.into(), None)
    }

    fn warn(detail: impl Into<String>, remediation: impl Into<String>) -> Self {
        Self::new(CheckStatus::Warn, detail.into(), Some(remediation.into()))
    }

    fn fail(detail: impl Into<String>, remediation: impl Into<String>) -> Self {
        Self::new(CheckStatus::Fail, detail.into(), Some(remediation.into()))
    }

    fn new(status: CheckStatus, detail: String, remediation: Option<String>) -> Self {
        Self(Check {
            schema_version: 1,
            check: String::new(),
            status,
            detail,
            remediation,
            data: None,
        })
    }

    fn data(self, object: Value) -> Self {
        Self(Check { data: object.as_object().cloned(), ..self.0 })
    }

    fn named(self, id: &str) -> Check {
        Check { check: id.into(), ..self.0 }
    }
}

impl From<Failure> for Finding {
    fn from(failure: Failure) -> Self {
        Self::fail(failure.message, failure.remediation)
    }
}
