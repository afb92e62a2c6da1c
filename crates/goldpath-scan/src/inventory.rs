//! A tree's files with their roles, languages and packages.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use goldpath_document::{Document, Format};
use rayon::prelude::*;

use crate::ecosystem::{ECOSYSTEMS, Ecosystem, Package};
use crate::language::Language;
use crate::tree::{EntryKind, Tree, too_large};
use crate::{Problem, Role, limits, paths, role};

/// A position in the inventory's files, which are sorted by path.
pub(crate) type FileId = usize;

/// The part of a repository that a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    Repository,
    /// The repository without the sample applications at its top, unless they are all its code.
    Core,
    /// A position in [`Inventory::packages`].
    Package(usize),
}

/// How much a scan has read. A file counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub files: usize,
    pub bytes: u64,
}

pub(crate) struct File {
    pub path: String,
    pub role: Role,
    pub language: Option<&'static Language>,
    package: Option<u32>,
    /// Equal for neighbours in one folder.
    run: u32,
    kind: EntryKind,
    bytes_read: AtomicU32,
}

const NOT_READ: u32 = u32::MAX;

pub struct Inventory<'t> {
    tree: &'t dyn Tree,
    pub(crate) files: Vec<File>,
    packages: Vec<Package>,
    submodules: Vec<String>,
    has_code_beside_samples: bool,
    pub(crate) blind_spots: Vec<Problem>,
    problems: Mutex<BTreeSet<Problem>>,
}

impl<'t> Inventory<'t> {
    pub fn take(tree: &'t dyn Tree) -> Self {
        let mut listing = tree.list();
        listing.entries.par_sort_unstable_by(|a, b| a.path.cmp(&b.path));
        listing.submodules.sort();
        listing.blind_spots.sort();
        let mut problems: BTreeSet<Problem> = listing.problems.into_iter().collect();
        problems.extend(listing.blind_spots.iter().cloned());
        let files = listing.entries.into_iter().map(|entry| {
            if let EntryKind::Unusable(reason) = entry.kind {
                problems.insert(Problem::new(&entry.path, reason));
            }
            File {
                language: Language::of_path(&entry.path),
                path: entry.path,
                kind: entry.kind,
                role: Role::Product,
                package: None,
                run: 0,
                bytes_read: AtomicU32::new(NOT_READ),
            }
        });
        let mut inventory = Self {
            tree,
            files: files.collect(),
            packages: Vec::new(),
            has_code_beside_samples: false,
            submodules: listing.submodules,
            blind_spots: listing.blind_spots,
            problems: Mutex::new(problems),
        };
        let manifests = inventory.find_manifests();
        inventory.assign_roles_by_path(&manifests);
        inventory.packages = inventory.read_packages(&manifests);
        inventory.assign_packages();
        let is_own_code = |it: &File| {
            it.language.is_some() && it.role == Role::Product && !role::is_in_samples(&it.path)
        };
        inventory.has_code_beside_samples = inventory.files.iter().any(is_own_code);
        inventory
    }

    fn find_manifests(&self) -> Vec<(FileId, &'static Ecosystem)> {
        let ecosystem_of = |(id, file): (FileId, &File)| {
            Some((id, *ECOSYSTEMS.iter().find(|ecosystem| (ecosystem.is_manifest)(&file.path))?))
        };
        self.files.par_iter().enumerate().filter_map(ecosystem_of).collect()
    }

    fn assign_roles_by_path(&mut self, manifests: &[(FileId, &Ecosystem)]) {
        let mut output_folders = BTreeSet::new();
        for (id, ecosystem) in manifests {
            let folder = paths::parent(&self.files[*id].path);
            output_folders.extend(ecosystem.output_folders.iter().map(|n| paths::child(folder, n)));
        }
        for (siblings, run) in self.files.chunk_by_mut(in_one_folder).zip(0..) {
            let folder = paths::parent(&siblings[0].path);
            let is_output = paths::upwards(folder).any(|folder| output_folders.contains(folder));
            let role = Role::of_folder(folder).max(if is_output {
                Role::Generated
            } else {
                Role::Product
            });
            for file in siblings {
                let by_name = file.language.map(|language| (language.role_of)(&file.path));
                file.run = run;
                file.role = role.max(by_name.unwrap_or(Role::Product));
            }
        }
    }

    fn read_packages(&self, manifests: &[(FileId, &'static Ecosystem)]) -> Vec<Package> {
        let read = |ecosystem: &&'static Ecosystem| {
            let own = manifests.iter().filter(|(id, its)| {
                its.name == ecosystem.name && self.files[*id].role <= Role::Test
            });
            (ecosystem.read)(self, &own.map(|(id, _)| *id).collect::<Vec<_>>())
        };
        let mut packages: Vec<Package> = ECOSYSTEMS.par_iter().flat_map_iter(read).collect();
        packages.sort_by(|a, b| a.manifest.cmp(&b.manifest));
        packages
    }

    /// A file belongs to the nearest package of its language, or else to the nearest of any kind.
    fn assign_packages(&mut self) {
        let mut by_folder = HashMap::<&str, Vec<usize>>::new();
        for (index, package) in self.packages.iter().enumerate() {
            by_folder.entry(&package.folder).or_default().push(index);
        }
        // Where projects share a folder, its code is test code only if all of them are tests.
        by_folder.values_mut().for_each(|group| group.sort_by_key(|&i| self.packages[i].role));
        for siblings in self.files.chunk_by_mut(|a, b| a.run == b.run) {
            let folders = paths::upwards(paths::parent(&siblings[0].path));
            let around: Vec<usize> =
                folders.filter_map(|folder| by_folder.get(folder)).flatten().copied().collect();
            for file in siblings {
                let builds_it = |&&index: &&usize| {
                    let package = &self.packages[index];
                    package.manifest == file.path
                        || file.language.is_some_and(|language| package.kind.builds(language))
                };
                let builder = around.iter().find(builds_it);
                let owner = builder.or(around.first());
                file.package = owner.map(|&index| index as u32);
                let inherited = owner.map(|&index| self.packages[index].role);
                let is_foreign_code = builder.is_none() && file.language.is_some();
                let by_name = file
                    .language
                    .filter(|_| is_foreign_code)
                    .map(|language| (language.role_without_package)(&file.path));
                file.role = file.role.max(inherited.max(by_name).unwrap_or(Role::Product));
            }
        }
    }

    /// How many files there are, links aside.
    pub fn file_count(&self) -> usize {
        self.files.len() - self.links().len()
    }

    pub fn links(&self) -> Vec<&str> {
        let links = self.files.iter().filter(|file| matches!(file.kind, EntryKind::Link(_)));
        links.map(|file| file.path.as_str()).collect()
    }

    pub fn submodules(&self) -> &[String] {
        &self.submodules
    }

    /// Product and test packages, sorted by manifest.
    pub fn packages(&self) -> &[Package] {
        &self.packages
    }

    /// The package that the file at `path` belongs to.
    pub fn package_with(&self, path: &str) -> Option<usize> {
        Some(self.package_of(self.find(path)?)?.0)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    pub fn product_packages(&self) -> impl Iterator<Item = usize> {
        (0..self.packages.len()).filter(|&at| self.packages[at].role == Role::Product)
    }

    /// The packages whose folder or manifest is at `path`, product ones first.
    pub fn packages_at(&self, path: &str) -> Vec<usize> {
        let path = paths::resolve("", path);
        let is_there = |it: &Package| {
            [&it.folder, &it.manifest].into_iter().any(|it| Some(it) == path.as_ref())
        };
        let mut found: Vec<_> =
            (0..self.packages.len()).filter(|&at| is_there(&self.packages[at])).collect();
        found.sort_by_key(|&at| self.packages[at].role);
        found
    }

    pub fn usage(&self) -> Usage {
        let sizes = self.files.iter().map(|file| file.bytes_read.load(Ordering::Relaxed));
        sizes.filter(|&size| size != NOT_READ).fold(Usage::default(), |usage, size| Usage {
            files: usage.files + 1,
            bytes: usage.bytes + u64::from(size),
        })
    }

    /// Everything that could not be judged so far.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub(crate) fn differ_only_in_name(&self, a: FileId, b: FileId) -> bool {
        let traits = |file: &File| {
            (file.run, file.package, file.role, file.language.map(std::ptr::from_ref))
        };
        traits(&self.files[a]) == traits(&self.files[b])
    }

    pub(crate) fn is_sample(&self, file: FileId) -> bool {
        self.has_code_beside_samples && role::is_in_samples(&self.files[file].path)
    }

    pub(crate) fn note(&self, problem: Problem) -> Problem {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).insert(problem.clone());
        problem
    }

    pub(crate) fn find(&self, path: &str) -> Option<FileId> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok()
    }

    pub(crate) fn files_below(&self, folder: &str) -> Range<FileId> {
        let prefix = paths::child(folder, "");
        let start = self.files.partition_point(|file| file.path < prefix);
        start..start + self.files[start..].partition_point(|file| file.path.starts_with(&prefix))
    }

    pub(crate) fn package_of(&self, file: FileId) -> Option<(usize, &Package)> {
        self.files[file].package.map(|index| (index as usize, &self.packages[index as usize]))
    }

    pub(crate) fn package_at(&self, manifest: &str) -> Option<usize> {
        self.packages.binary_search_by(|package| package.manifest.as_str().cmp(manifest)).ok()
    }

    /// A package, then those that it references directly or not.
    pub(crate) fn with_references(&self, package: usize) -> Vec<usize> {
        let (mut reached, mut next) = (vec![package], 0);
        let mut seen = std::collections::HashSet::from([package]);
        while let Some(&current) = reached.get(next) {
            next += 1;
            for target in self.packages[current]
                .references
                .iter()
                .filter_map(|it| self.package_at(&it.target))
            {
                if seen.insert(target) {
                    reached.push(target);
                }
            }
        }
        reached
    }

    /// The file that holds the content. A link is never opened: it is another name for a listed
    /// file, or it has no content.
    pub(crate) fn content_of(&self, mut id: FileId) -> Result<FileId, Problem> {
        const LONGEST_CHAIN: usize = 8;
        let path = &self.files[id].path;
        for _ in 0..LONGEST_CHAIN {
            let file = &self.files[id];
            let target = match &file.kind {
                EntryKind::File => return Ok(id),
                EntryKind::Unusable(reason) => return Err(Problem::new(&file.path, *reason)),
                EntryKind::Link(target) => paths::resolve(paths::parent(&file.path), target),
            };
            match target.and_then(|target| self.find(&target)) {
                Some(next) => id = next,
                None => break,
            }
        }
        Err(self.note(Problem::new(path, "is a link that leads to no file of the repository")))
    }

    /// Lends a file's text to `work`.
    pub(crate) fn with_text<T>(
        &self,
        id: FileId,
        work: impl FnOnce(&str) -> T,
    ) -> Result<T, Problem> {
        let file = &self.files[self.content_of(id)?];
        let bytes = self.tree.read(&file.path).map_err(|problem| self.note(problem))?;
        file.bytes_read.store(bytes.len() as u32, Ordering::Relaxed);
        Ok(work(&goldpath_document::text(&bytes)))
    }

    /// Like [`with_text`](Self::with_text), for work that builds a tree and so has a lower limit.
    pub(crate) fn parse<T>(
        &self,
        id: FileId,
        parser: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let parsed = self.with_text(id, |text| match text.len() > limits::PARSED_BYTES {
            true => Err(too_large(&self.files[id].path, limits::PARSED_BYTES as u64)),
            false => parser(text),
        })?;
        parsed.map_err(|problem| self.note(problem))
    }

    pub(crate) fn document(&self, id: FileId, format: Format) -> Result<Document, Problem> {
        self.parse(id, |text| {
            Document::parse(text, format)
                .map_err(|error| Problem::malformed(&self.files[id].path, &error))
        })
    }
}

fn in_one_folder(a: &File, b: &File) -> bool {
    paths::parent(&a.path) == paths::parent(&b.path)
}
