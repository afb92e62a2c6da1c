//! `--package`: one package in place of the whole repository.

use goldpath_contract::native::ErrorCode;
use goldpath_document::nearest;
use goldpath_scan::{Area, Inventory};
use goldpath_standard::Target;

use super::Failure;
use crate::native::failure::suggesting;

/// The repository, or the package whose folder or manifest is at `package`.
pub fn target<'a>(
    inventory: &'a Inventory<'a>,
    package: Option<&str>,
) -> Result<Target<'a>, Failure> {
    let Some(path) = package else { return Ok(inventory.into()) };
    match inventory.packages_at(path)[..] {
        [index] => Ok(Target { inventory, area: Area::Package(index) }),
        [] => {
            let folders = inventory.packages().iter().map(|it| it.folder.as_str());
            let hint = "Give a path from the root. `goldpath inspect` lists the packages.";
            let hint = suggesting(nearest(path, folders).map(String::from), hint);
            Err(Failure::new(ErrorCode::NotFound, format!("there is no package at {path}"), hint))
        }
        ref several => {
            let manifests: Vec<_> =
                several.iter().map(|&at| &*inventory.packages()[at].manifest).collect();
            let hint = format!("Name one by its manifest: {}.", manifests.join(", "));
            Err(Failure::new(ErrorCode::Usage, format!("several packages are at {path}"), hint))
        }
    }
}

pub fn manifest(target: Target<'_>) -> Option<String> {
    match target.area {
        Area::Repository | Area::Core => None,
        Area::Package(index) => Some(target.inventory.packages()[index].manifest.clone()),
    }
}
