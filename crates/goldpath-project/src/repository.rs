//! A working tree or a git revision, with the `goldpath.toml` that it holds.

use std::path::{Path, PathBuf};

use goldpath_scan::{FolderTree, Listing, Problem, RevisionTree, Tree};
use goldpath_standard::{Baseline, Catalog};
use goldpath_workflow::source::path_inside;

use crate::config::{CONFIG_FILE, Config};
use crate::error::ProjectError;
use crate::{catalog_folder, files};

pub const BASELINE_FILE: &str = "goldpath-baseline.toml";

pub struct Repository {
    /// Canonical.
    pub root: PathBuf,
    pub config: Config,
    source: Source,
    /// Whether goldpath's own files mean something, or are files like any other.
    is_configured: bool,
}

enum Source {
    Folder(FolderTree),
    Revision(Box<RevisionTree>),
}

impl Repository {
    /// A bare repository is read at `HEAD` when no revision is given.
    pub fn open(root: &Path, revision: Option<&str>) -> Result<Self, ProjectError> {
        let folder = Self { is_configured: true, ..Self::unconfigured(root)? };
        match revision.or(RevisionTree::is_bare(&folder.root).then_some("HEAD")) {
            None => Ok(Self { config: Config::read(&folder.root)?.unwrap_or_default(), ..folder }),
            Some(revision) => {
                let tree = folder.at(revision)?;
                let config = tree.file(CONFIG_FILE)?.map(|it| Config::of_blob(&it)).transpose()?;
                Ok(Self { config: config.unwrap_or_default(), ..tree })
            }
        }
    }

    /// A folder as it is: no exclusion, pin, waiver or baseline in it counts.
    pub fn unconfigured(root: &Path) -> Result<Self, ProjectError> {
        let folder = FolderTree::open(root)
            .map_err(|cause| ProjectError::Root { path: root.into(), cause })?;
        Ok(Self {
            root: folder.root().to_owned(),
            config: Config::default(),
            source: Source::Folder(folder),
            is_configured: false,
        })
    }

    /// Another revision, under this one's configuration.
    pub fn at(&self, revision: &str) -> Result<Self, ProjectError> {
        let source = Source::Revision(RevisionTree::open(&self.root, revision)?.into());
        Ok(Self { root: self.root.clone(), config: self.config.clone(), source, ..*self })
    }

    pub fn commit(&self) -> Option<String> {
        match &self.source {
            Source::Folder(_) => None,
            Source::Revision(tree) => Some(tree.commit().into()),
        }
    }

    /// One of goldpath's own files, by its path from the root.
    pub(crate) fn file(&self, path: &str) -> Result<Option<Vec<u8>>, ProjectError> {
        let Some((tree, path)) = self.in_revision(path) else {
            let path = self.root.join(path);
            let read = || {
                files::read(&path, goldpath_scan::limits::FILE_BYTES)
                    .map_err(|cause| ProjectError::UnreadableFile { path: path.clone(), cause })
            };
            return path.symlink_metadata().is_ok().then(read).transpose();
        };
        match tree.read(&path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(problem) if problem.is_absence() => Ok(None),
            Err(problem) => Err(ProjectError::UnreadableBlob { path, reason: problem.reason }),
        }
    }

    pub(crate) fn baseline(&self) -> Result<Option<Baseline>, ProjectError> {
        let bytes = if self.is_configured { self.file(BASELINE_FILE)? } else { None };
        let parsed = bytes.map(|bytes| Baseline::parse(&goldpath_document::text(&bytes)));
        parsed.transpose().map_err(|cause| ProjectError::Baseline { file: BASELINE_FILE, cause })
    }

    /// The built-in catalog, with the configured ones and then `added` laid over it.
    pub(crate) fn catalog(&self, added: Option<&Path>) -> Result<Catalog, ProjectError> {
        let configured = self.config.catalogs.iter().map(|path| {
            let folder = self.root.join(path);
            match self.in_revision(path) {
                Some((tree, path)) => (catalog_folder::read_in(tree, &path), folder),
                None => (catalog_folder::read(&folder), folder),
            }
        });
        let mut layers =
            configured.chain(added.map(|folder| (catalog_folder::read(folder), folder.into())));
        layers.try_fold(Catalog::default(), |catalog, (files, folder)| {
            files
                .and_then(|files| Ok(catalog.with(&files)?))
                .map_err(|error| ProjectError::in_catalog(&folder, error))
        })
    }

    /// `None` for a working tree, and for a path that leaves the root: those are read from disk.
    fn in_revision(&self, path: &str) -> Option<(&RevisionTree, String)> {
        let Source::Revision(tree) = &self.source else { return None };
        Some((tree, path_inside(path)?))
    }

    fn tree(&self) -> &dyn Tree {
        match &self.source {
            Source::Folder(tree) => tree,
            Source::Revision(tree) => &**tree,
        }
    }
}

impl Tree for Repository {
    fn list(&self) -> Listing {
        let mut listing = self.tree().list();
        // The baseline quotes source lines, which a text detector would find again.
        listing.entries.retain(|entry| !self.is_configured || entry.path != BASELINE_FILE);
        self.config.exclude.remove_from(&mut listing);
        listing
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.tree().read(path)
    }

    fn read_part(&self, path: &str, start: u64, length: usize) -> Result<Vec<u8>, Problem> {
        self.tree().read_part(path, start, length)
    }
}
