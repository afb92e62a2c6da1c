//! A verdict with the package that it is about.

use goldpath_scan::{Area, Inventory, Verdict};

/// The verdict in one package, or in the repository.
#[derive(Clone, Debug)]
pub struct Part {
    pub package: Option<PackageRef>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackageRef {
    /// Its position in the inventory.
    pub index: usize,
    pub name: String,
    pub folder: String,
    pub manifest: String,
}

impl Part {
    pub(crate) fn new(inventory: &Inventory<'_>, area: Area, verdict: Verdict) -> Self {
        let package = match area {
            Area::Repository | Area::Core => None,
            Area::Package(index) => Some(PackageRef::of(inventory, index)),
        };
        Self { package, verdict }
    }
}

impl PackageRef {
    pub fn of(inventory: &Inventory<'_>, index: usize) -> Self {
        let it = &inventory.packages()[index];
        Self {
            index,
            name: it.name.clone(),
            folder: it.folder.clone(),
            manifest: it.manifest.clone(),
        }
    }
}
