//! `context` and `doctor`: where goldpath is running, and whether it can work there.

use std::path::Path;

use goldpath_contract::native::{
    CheckStatus, Context, Diagnosis, Error, ErrorCode, HealthCheck, RootSource,
};
use goldpath_project::{CONFIG_FILE, Config};
use goldpath_transaction::FileError;

use super::{Data, Failure};
use crate::native::settings::Settings;
use crate::output::counted;

pub fn context(settings: &Settings) -> Result<Context, Failure> {
    let root = settings.root()?;
    Ok(Context {
        schema_version: 1,
        project_root: root.path.display().to_string(),
        selection_source: root.source,
        project_root_fallback: root.source == RootSource::Cwd,
        reason: root.reason,
    })
}

impl Data for Context {}

pub fn doctor(settings: &Settings) -> Result<Diagnosis, Failure> {
    let root = settings.root()?;
    if root.source == RootSource::Cwd {
        let message = format!("no project is in or above {}", root.path.display());
        let hint = format!(
            "Run this inside a folder with {CONFIG_FILE}, .git or package.json, or pass --root."
        );
        return Err(Failure::new(ErrorCode::NotFound, message, hint));
    }
    let checks = vec![
        health(
            "root",
            "Project root",
            Ok(Health::Good(format!("{} ({})", root.path.display(), root.reason))),
        ),
        health("config", "Configuration", config_health(&root.path)),
        health("catalog", "Catalog", catalog_health(settings)),
        health("workflows", "Workflows", workflows_health(settings)),
    ];
    Ok(Diagnosis {
        ok: !checks.iter().any(|check| check.required && check.status == CheckStatus::Fail),
        checks,
    })
}

impl Data for Diagnosis {
    fn failure(&self) -> Option<Failure> {
        let failed =
            self.checks.iter().find(|check| check.required && check.status == CheckStatus::Fail)?;
        Some(Failure::new(
            ErrorCode::Failure,
            &failed.detail,
            failed.hint.clone().unwrap_or_default(),
        ))
    }
}

enum Health {
    Good(String),
    NothingToCheck(String),
}

fn health(id: &str, label: &str, result: Result<Health, Failure>) -> HealthCheck {
    let (status, detail, hint) = match result.map_err(Error::from) {
        Ok(Health::Good(detail)) => (CheckStatus::Pass, detail, None),
        Ok(Health::NothingToCheck(detail)) => (CheckStatus::Skip, detail, None),
        Err(error) => (CheckStatus::Fail, error.message, error.hint),
    };
    HealthCheck { id: id.into(), label: label.into(), status, detail, required: true, hint }
}

fn config_health(root: &Path) -> Result<Health, Failure> {
    Ok(match Config::read(root)? {
        Some(_) => Health::Good(format!("{CONFIG_FILE} is valid")),
        None => Health::NothingToCheck(format!("there is no {CONFIG_FILE}, and none is needed")),
    })
}

fn workflows_health(settings: &Settings) -> Result<Health, Failure> {
    let status = super::workflow::status(settings, &[], false, false)?;
    if let Some(failure) = status.failure() {
        return Err(failure);
    }
    Ok(match (settings.folder()?.condition("")?.awf_lock, status.summary.total) {
        (Some(lock), _) => return Err(FileError::AwfLocked(lock).into()),
        (None, 0) => Health::NothingToCheck("none is installed".into()),
        (None, total) => Health::Good(format!("{} as installed", counted(total, "workflow"))),
    })
}

fn catalog_health(settings: &Settings) -> Result<Health, Failure> {
    let catalog = settings.catalog()?;
    let (profiles, signals) =
        (counted(catalog.profiles().len(), "profile"), counted(catalog.signal_count(), "signal"));
    Ok(Health::Good(format!("{profiles} and {signals}")))
}
