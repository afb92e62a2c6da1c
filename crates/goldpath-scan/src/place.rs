//! Where a step is evaluated, and which files a leaf sees there.

use std::ops::Range;

use goldpath_facts::{Component, FileId, Inventory, PathIndex};
use goldpath_tree::paths;
use rayon::prelude::*;

use crate::leaf::Leaf;
use crate::probe::inspection::Candidate;
use crate::probe::{Probe, content};

/// The part of a repository that a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    Repository,
    /// The repository without its samples, unless they are all its code.
    Core,
    /// A position in [`Inventory::packages`].
    Package(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Region<'s> {
    Repository,
    Core,
    Package(usize),
    /// A folder above a package, such as a workspace's root.
    Folder(&'s str),
}

/// A region, or one file of it.
#[derive(Clone, Copy)]
pub(crate) struct Place<'s> {
    pub region: Region<'s>,
    pub file: Option<FileId>,
    /// The component that stands in for the repository, as a position in the inventory.
    pub component: Option<usize>,
}

impl<'s> From<Region<'s>> for Place<'s> {
    fn from(region: Region<'s>) -> Self {
        Self { region, file: None, component: None }
    }
}

impl From<Area> for Place<'_> {
    fn from(area: Area) -> Self {
        match area {
            Area::Repository => Region::Repository.into(),
            Area::Core => Region::Core.into(),
            Area::Package(index) => Region::Package(index).into(),
        }
    }
}

impl<'s> Place<'s> {
    pub fn of(area: Area, component: Option<usize>) -> Self {
        Self { component, ..area.into() }
    }

    /// The component, when it is judged as a whole.
    pub fn whole_component(self, inventory: &'s Inventory<'_>) -> Option<&'s Component> {
        let is_whole = matches!(self.region, Region::Repository | Region::Core);
        self.component.filter(|_| is_whole).map(|at| &inventory.components()[at])
    }

    /// One place for all components that see the same in a package or a folder.
    pub fn shared(self, inventory: &Inventory<'_>) -> Self {
        match self.region {
            Region::Repository | Region::Core => self,
            _ => Self {
                component: self.component.map(|at| inventory.components()[at].denied_like),
                ..self
            },
        }
    }

    /// The folder at which anchored globs start.
    pub fn base(self, inventory: &'s Inventory<'_>) -> &'s str {
        match self.region {
            Region::Repository | Region::Core => {
                self.whole_component(inventory).map_or("", |it| &it.folder)
            }
            Region::Package(index) => &inventory.packages()[index].folder,
            Region::Folder(folder) => folder,
        }
    }

    /// Those that it has, in order.
    pub fn packages(self, inventory: &'s Inventory<'_>) -> Vec<usize> {
        let mut found: Vec<_> = match (self.whole_component(inventory), self.region) {
            (Some(component), _) => component.seen_packages().into(),
            (_, Region::Package(only)) => vec![only],
            (_, Region::Folder(folder)) => inventory.packages_in(folder).into(),
            _ => (0..inventory.packages().len()).collect(),
        };
        found.retain(|&index| self.has_package(inventory, index));
        found
    }

    fn has_package(self, inventory: &'s Inventory<'_>, index: usize) -> bool {
        let package = &inventory.packages()[index];
        let is_foreign = |it: &Component| !it.ecosystem.is_akin_to(package.kind());
        if !self.component_allows(inventory, package.file())
            || self.whole_component(inventory).is_some_and(is_foreign)
        {
            return false;
        }
        match self.region {
            Region::Repository => true,
            Region::Core => !inventory.is_beside_the_core(inventory.packages()[index].file()),
            Region::Package(only) => only == index,
            Region::Folder(folder) => inventory.packages()[index].folder == folder,
        }
    }

    /// Of the files below the base, only the repository has those of packages further down.
    pub fn has_file(self, inventory: &'s Inventory<'_>, file: FileId) -> bool {
        self.component_allows(inventory, file)
            && match self.region {
                Region::Repository => true,
                Region::Core => !inventory.is_beside_the_core(file),
                _ => inventory
                    .package_of(file)
                    .is_none_or(|(_, it)| it.folder.len() <= self.base(inventory).len()),
            }
    }

    fn component_allows(self, inventory: &Inventory<'_>, file: FileId) -> bool {
        self.component.map(|at| &inventory.components()[at]).is_none_or(|it| match self.region {
            Region::Repository | Region::Core => it.sees(file),
            Region::Package(_) => true,
            Region::Folder(_) => !it.is_denied(file),
        })
    }

    /// The files that a leaf has to inspect, cheapest first.
    pub fn files_for(
        self,
        inventory: &'s Inventory<'s>,
        leaf: &'s Leaf,
        sieved: Option<&[Candidate]>,
        ruled_out: &[FileId],
    ) -> impl Iterator<Item = FileId> {
        let base = self.base(inventory);
        let listed = self.whole_component(inventory).map(Component::files);
        let range = match self.file {
            _ if leaf.probe.reads_only_manifests() => 0..0,
            Some(file) => file..file + 1,
            None => inventory.files_below(if listed.is_some() { "" } else { base }),
        };
        // For what a component inherits, anchored globs start at the folder that it comes from.
        let base_for = move |file: FileId| {
            let holds = |it: &&str| paths::below(it, &inventory.files()[file].path).is_some();
            listed.and_then(|_| paths::upwards(base).find(holds)).unwrap_or(base)
        };
        let mut files = Vec::new();
        if leaf.probe.reads_manifests() {
            let packages = inventory.packages();
            let chosen =
                match self.file.map(|file| inventory.package_at(&inventory.files()[file].path)) {
                    Some(own) => {
                        Vec::from_iter(own.filter(|&index| self.has_package(inventory, index)))
                    }
                    None => self.packages(inventory),
                };
            let manifests = chosen.into_iter().map(|index| &packages[index]).filter(|package| {
                leaf.scope.has_role(package.role, inventory.files()[package.file()].is_sample)
                    && (!leaf.scope.names_a_language()
                        || leaf.scope.languages().any(|l| package.kind().builds(l)))
                    && leaf.scope.admits_place(inventory, package.file(), base_for(package.file()))
            });
            files.extend(manifests.map(|package| package.file()));
        }
        let glanced: Option<Vec<Candidate>> = match leaf.probe {
            Probe::Content(kind) if leaf.glances_at_all() => {
                let may_count = |&file: &FileId| {
                    leaf.scope.may_admit(&inventory.files()[file])
                        && content::may_be(kind, inventory, file)
                };
                let files = range.clone().into_par_iter().filter(may_count);
                Some(files.map(|file| Candidate { file, size: 0 }).collect())
            }
            _ => None,
        };
        let sieved = glanced.as_deref().or(sieved);
        let mut admits = leaf.scope.admitter(inventory, base);
        files.into_iter().chain(in_order_of_size(inventory, leaf, sieved, range, listed).filter(
            move |&file| {
                leaf.scope.may_admit(&inventory.files()[file])
                    && ruled_out.binary_search(&file).is_err()
                    && leaf.probe.can_judge(&inventory.files()[file])
                    && match base_for(file) {
                        own if own.len() == base.len() => admits(file),
                        above => leaf.scope.admitter(inventory, above)(file),
                    }
                    && self.has_file(inventory, file)
            },
        ))
    }
}

/// `listed`, when given, has all the files that can matter.
fn in_order_of_size<'l>(
    inventory: &Inventory<'_>,
    leaf: &Leaf,
    sieved: Option<&[Candidate]>,
    range: Range<FileId>,
    listed: Option<&'l [FileId]>,
) -> impl Iterator<Item = FileId> + use<'l> {
    // The sieve finds only the files that `reaches` starts from.
    let is_complete = !matches!(leaf.probe, Probe::Reaches(_));
    let sieved = sieved.filter(|_| is_complete);
    let (all, unsieved) = sieved.map_or((&[][..], range.clone()), |all| (all, 0..0));
    let start = all.partition_point(|candidate| candidate.file < range.start);
    let inside =
        &all[start..all.partition_point(|candidate| candidate.file < range.end).max(start)];
    let among_them =
        |file| inside.binary_search_by_key(file, |it| it.file).ok().map(|at| inside[at]);
    let mut inside: Vec<Candidate> = match listed {
        Some(listed) if listed.len() < inside.len() => {
            listed.iter().filter_map(among_them).collect()
        }
        Some(listed) => {
            inside.iter().filter(|it| listed.binary_search(&it.file).is_ok()).copied().collect()
        }
        None => inside.into(),
    };
    inside.sort_by_key(|candidate| candidate.size);
    let (listed, unsieved) = listed.map_or((&[][..], unsieved.clone()), |all| {
        let [start, end] =
            [unsieved.start, unsieved.end].map(|at| all.partition_point(|&it| it < at));
        (&all[start..end], 0..0)
    });
    let mut files: Vec<_> = inside.into_iter().map(|candidate| candidate.file).collect();
    // Where a path is named, few files are left, and they are quickest to pick in one go.
    let (unsieved, listed) = if leaf.scope.names_a_path() {
        let named_in = |block| leaf.scope.named_in(inventory.path_index(), block);
        files.extend(PathIndex::pick_in(unsieved, named_in));
        files.extend(PathIndex::pick_among(listed, named_in));
        (0..0, &[][..])
    } else {
        (unsieved, listed)
    };
    files.into_iter().chain(unsieved).chain(listed.iter().copied())
}
