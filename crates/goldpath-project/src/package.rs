//! One package in place of the whole repository.

use goldpath_document::nearest;
use goldpath_scan::{Area, Inventory};

use crate::error::ProjectError;

/// The package whose folder or manifest is at `path`.
pub(crate) fn area(inventory: &Inventory<'_>, path: &str) -> Result<Area, ProjectError> {
    match inventory.packages_at(path)[..] {
        [index] => Ok(Area::Package(index)),
        [] => {
            let folders = inventory.packages().iter().map(|it| it.folder.as_str());
            let nearest = nearest(path, folders).map(String::from);
            Err(ProjectError::NoPackage { path: path.into(), nearest })
        }
        ref several => {
            let manifests = several.iter().map(|&at| inventory.packages()[at].manifest.clone());
            Err(ProjectError::SeveralPackages { path: path.into(), manifests: manifests.collect() })
        }
    }
}
