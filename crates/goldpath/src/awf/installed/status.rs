//! `status`, `manifest`, and the part of `validate` that looks at installations.

use std::path::Path;

use goldpath_contract::awf::{
    Health, InstallationStatus, Issue, RootSource, StatusContext, StatusReport, StatusSummary,
};
use goldpath_transaction::{FileError, Folder, Links};
use goldpath_workflow::awf::status::Installation;
use goldpath_workflow::awf::{Error, manifest};

use super::errors::{SEE_STATUS, SETTLE_CRASH};
use super::{Place, check_id, render, wire};
use crate::awf::caller::{Caller, Outcome};
use crate::awf::cli;
use crate::awf::failure::{Code, FAILED, Failure};
use crate::output::{Reply, Stream};
use crate::root::Root;

pub fn status(caller: &Caller, root: &Root, flags: &cli::Status) -> Outcome {
    flags.id.as_deref().map(check_id).transpose()?;
    let Place { folder, target, .. } = Place::open(root, flags.target.as_deref())?;
    let mut records = match &flags.id {
        Some(id) => Vec::from_iter(inspect(&folder, &target, id)),
        None => inspect_all(&folder, &target)?,
    };
    if folder.condition(&target)?.is_unfinished {
        // The report is strict, and a record is the only place that it has for this.
        let failure = Failure::new(Code::Conflict, "A change was interrupted.", SETTLE_CRASH);
        records.insert(0, invalid(goldpath_transaction::FOLDER, failure));
    }
    if let (Some(id), true) = (&flags.id, records.is_empty()) {
        let message = format!("{}.", Error::NotInstalled { id: id.clone() });
        return Err(Failure::new(Code::NotFound, message, SEE_STATUS).detail("workflowId", id));
    }
    let summary = summarize(&records);
    records.retain(|record| !flags.failures_only || record.status != Health::Healthy);
    let exit = if summary.healthy == summary.total { 0 } else { FAILED };
    let report = StatusReport {
        schema_version: 1,
        target: root.path.join(&target).components().as_path().display().to_string(),
        project_context: StatusContext {
            project_root: root.path.display().to_string(),
            selection_source: root.source,
            project_root_fallback: root.source == RootSource::Cwd,
            reason: root.reason.clone(),
        },
        filter: wire::filter(flags.failures_only),
        summary,
        installations: records,
    };
    Ok(caller.answer(exit, &report, |page| render::status(page, &caller.program, &report)))
}

pub fn manifest(caller: &Caller, root: &Root, flags: &cli::Manifest) -> Outcome {
    check_id(&flags.id)?;
    let place = Place::open(root, flags.target.as_deref())?;
    let installation = Installation::get(&place.folder, &place.target, &flags.id)?;
    installation.verify()?;
    Ok(if caller.json {
        Reply::exit(0).json(Stream::Out, &wire::manifest(&installation.manifest))
    } else {
        Reply::exit(0).document(&installation.manifest.to_yaml())
    })
}

/// How many installations are valid at an absolute path, or `None` if it is no target or manifest.
pub fn validate(path: &Path, strict: bool) -> Result<Option<usize>, Failure> {
    let in_manifests = path.parent().is_some_and(|parent| parent.ends_with(manifest::FOLDER));
    let id = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".yml"));
    let (target, only) = match (id, path.ancestors().nth(3)) {
        (Some(id), Some(target)) if in_manifests => (target, Some(id)),
        _ if path.join(manifest::HOME).symlink_metadata().is_ok() => (path, None),
        _ => return Ok(None),
    };
    let folder = Folder::open(target, Links::Refuse)?;
    let ids = only.map_or_else(|| manifest::ids(&folder, ""), |id| Ok(vec![id.into()]))?;
    for id in &ids {
        if strict {
            Installation::get(&folder, "", id)?.verify()?;
        } else {
            manifest::read(&folder, "", id).map_err(Error::from)?;
        }
    }
    Ok(Some(ids.len()))
}

pub(super) fn inspect_all(
    folder: &Folder,
    target: &str,
) -> Result<Vec<InstallationStatus>, FileError> {
    Ok(manifest::ids(folder, target)?.iter().filter_map(|id| inspect(folder, target, id)).collect())
}

pub(super) fn summarize(records: &[InstallationStatus]) -> StatusSummary {
    let count = |health| records.iter().filter(|record| record.status == health).count();
    StatusSummary {
        total: records.len(),
        healthy: count(Health::Healthy),
        drifted: count(Health::Drifted),
        invalid: count(Health::Invalid),
    }
}

fn inspect(folder: &Folder, target: &str, id: &str) -> Option<InstallationStatus> {
    let installation = match Installation::find(folder, target, id) {
        Ok(found) => found?,
        Err(error) => return Some(invalid(id, error.into())),
    };
    let issue = installation.verify().err().map(|error| Issue {
        code: Code::InvalidManifest.as_str().into(),
        message: format!("{error}."),
        files: Some(wire::file_states(&installation.drift())),
    });
    let manifest = installation.manifest;
    Some(InstallationStatus {
        id: id.into(),
        status: if issue.is_some() { Health::Drifted } else { Health::Healthy },
        agent: Some(manifest.adapter.id.id().into()),
        recipe_version: Some(manifest.recipe_version),
        files: manifest.files.len(),
        issue,
    })
}

fn invalid(id: &str, failure: Failure) -> InstallationStatus {
    let message = format!("{} {}", failure.message, failure.remediation);
    InstallationStatus {
        id: id.into(),
        status: Health::Invalid,
        agent: None,
        recipe_version: None,
        files: 0,
        issue: Some(Issue { code: failure.code.as_str().into(), message, files: None }),
    }
}
