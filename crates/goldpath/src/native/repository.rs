//! A working tree or a git revision, with the `goldpath.toml` that it holds.

use std::path::{Path, PathBuf};

use goldpath_contract::native::ErrorCode;
use goldpath_scan::{FolderTree, Listing, Problem, RevisionTree, Tree};
use goldpath_standard::{Baseline, Catalog};
use goldpath_workflow::source::path_inside;

use super::failure::Failure;
use crate::config::Config;
use crate::root::{BASELINE_FILE, CONFIG_FILE};
use crate::{catalog_folder, files};

pub struct Repository {
    /// Canonical.
    pub root: PathBuf,
    pub config: Config,
    source: Source,
}

enum Source {
    Folder(FolderTree),
    Revision(Box<RevisionTree>),
}

impl Repository {
    /// A bare repository is read at `HEAD` when no revision is given.
    pub fn open(root: &Path, revision: Option<&str>) -> Result<Self, Failure> {
        let folder = FolderTree::open(root).map_err(|error| Failure::of_root(root, error))?;
        let root = folder.root().to_owned();
        let Some(revision) = revision.or(RevisionTree::is_bare(&root).then_some("HEAD")) else {
            return Ok(Self {
                config: Config::read(&root)?.unwrap_or_default(),
                root,
                source: Source::Folder(folder),
            });
        };
        let source = Source::Revision(RevisionTree::open(&root, revision)?.into());
        let mut repository = Self { root, config: Config::default(), source };
        if let Some(bytes) = repository.file(CONFIG_FILE)? {
            repository.config = Config::of_blob(&bytes)?;
        }
        Ok(repository)
    }

    /// Another revision, under this one's configuration.
    pub fn at(&self, revision: &str) -> Result<Self, Failure> {
        let source = Source::Revision(RevisionTree::open(&self.root, revision)?.into());
        Ok(Self { root: self.root.clone(), config: self.config.clone(), source })
    }

    pub fn commit(&self) -> Option<String> {
        match &self.source {
            Source::Folder(_) => None,
            Source::Revision(tree) => Some(tree.commit().into()),
        }
    }

    /// One of goldpath's own files, by its path from the root.
    pub fn file(&self, path: &str) -> Result<Option<Vec<u8>>, Failure> {
        let Some((tree, path)) = self.in_revision(path) else {
            let path = self.root.join(path);
            let read = || {
                files::read(&path, goldpath_scan::limits::FILE_BYTES)
                    .map_err(|error| Failure::of_reading(&path, &error))
            };
            return path.symlink_metadata().is_ok().then(read).transpose();
        };
        match tree.read(&path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(problem) if problem.is_absence() => Ok(None),
            Err(problem) => Err(Failure::new(
                ErrorCode::Failure,
                format!("{path} {}", problem.reason),
                "Check the clone.",
            )),
        }
    }

    pub fn baseline(&self) -> Result<Option<Baseline>, Failure> {
        let parse = |bytes: Vec<u8>| {
            Baseline::parse(&goldpath_document::text(&bytes)).map_err(|error| {
                let hint = "Restore it from git, or write it anew with `goldpath baseline`.";
                Failure::new(ErrorCode::Validation, format!("{BASELINE_FILE} {error}"), hint)
            })
        };
        self.file(BASELINE_FILE)?.map(parse).transpose()
    }

    /// The built-in catalog, with the configured ones and then `added` laid over it.
    pub fn catalog(&self, added: Option<&Path>) -> Result<Catalog, Failure> {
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
                .map_err(|error| Failure::of_catalog(&folder, error))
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
        listing.entries.retain(|entry| entry.path != BASELINE_FILE);
        self.config.exclude.remove_from(&mut listing);
        listing
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.tree().read(path)
    }
}
