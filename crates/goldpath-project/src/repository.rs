//! A working tree, a git revision or git's index, with the `goldpath.toml` that it holds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use goldpath_standard::{Baseline, Catalog, CatalogFiles};
use goldpath_transaction::Change;
use goldpath_tree::git::{Base, Found, Gaps, GitError, Origin, Snapshot, Store};
use goldpath_tree::{
    Edits, Entry, EntryKind, FolderTree, Listing, Problem, RevisionTree, RootError, SparseCheckout,
    Tree, paths,
};
use goldpath_workflow::native::{LEDGER, LockedStandard, locked_standard};
use goldpath_workflow::source::path_inside;

use crate::catalog_folder::FolderError;
use crate::config::{CONFIG_FILE, Config};
use crate::error::ProjectError;
use crate::kept::layout::in_catalog;
use crate::sharing::{CommunityFile, Shared};
use crate::{catalog_folder, files, stored_catalog};

pub const BASELINE_FILE: &str = "goldpath-baseline.toml";

#[derive(Clone)]
pub struct Repository {
    /// Canonical.
    pub root: PathBuf,
    pub config: Config,
    files: Files,
    /// Shared with the revisions that are opened from this one.
    gaps: Gaps,
    store: OnceLock<Result<Arc<Store>, GitError>>,
    /// Whether goldpath's own files mean something, or are files like any other.
    is_configured: bool,
    pub(crate) assumed: Assumed,
}

/// What is taken as written, to try a change before it is made.
#[derive(Clone, Default)]
pub(crate) struct Assumed {
    /// In place of the standard's copy.
    pub standard: Option<CatalogFiles>,
    files: Edits,
}

/// What the rules see, before anything is excluded.
#[derive(Clone)]
struct Files {
    source: Source,
    shared: Option<Arc<dyn Shared>>,
    /// The organisation's files that the source lacks. Known once it was listed.
    inherited: OnceLock<Vec<CommunityFile>>,
}

#[derive(Clone)]
enum Source {
    Folder(Arc<FolderTree>),
    /// A commit or the index.
    Stored(Arc<Snapshot>),
}

impl Repository {
    /// A bare repository is read at `HEAD` when no revision is given.
    pub fn open(root: &Path, revision: Option<&str>) -> Result<Self, ProjectError> {
        let folder = Self::unconfigured(root)?;
        match revision.or(RevisionTree::is_bare(&folder.root).then_some("HEAD")) {
            None => folder.with_own_config(),
            Some(revision) => folder.at(revision)?.with_own_config(),
        }
    }

    /// What git would commit. `index_file` is the value of `GIT_INDEX_FILE`.
    pub fn staged(root: &Path, index_file: Option<&Path>) -> Result<Self, ProjectError> {
        let folder = Self::unconfigured(root)?;
        folder.holding(Snapshot::staged(&folder.store()?, index_file)?).with_own_config()
    }

    /// A folder as it is: no exclusion, pin, waiver or baseline in it counts.
    pub fn unconfigured(root: &Path) -> Result<Self, ProjectError> {
        let folder = FolderTree::open(root);
        if let (Err(RootError::Missing), Ok(root)) = (&folder, std::path::absolute(root))
            && let Some(checkout) = SparseCheckout::around(&root)
        {
            checkout.refuse_missing(&root)?;
        }
        let folder = folder.map_err(|cause| ProjectError::Root { path: root.into(), cause })?;
        Ok(Self {
            root: folder.root().to_owned(),
            config: Config::default(),
            gaps: folder.gaps().clone(),
            files: Files::of(Source::Folder(folder.into()), None),
            store: OnceLock::new(),
            is_configured: false,
            assumed: Assumed::default(),
        })
    }

    /// The same files, under the `goldpath.toml` that is among them.
    pub fn with_own_config(self) -> Result<Self, ProjectError> {
        Ok(Self { config: self.own_config()?, is_configured: true, ..self })
    }

    /// The same, with what its organisation shares. So is each revision that is opened from it.
    pub fn sharing(self, shared: Arc<dyn Shared>) -> Self {
        Self { files: Files::of(self.files.source, Some(shared)), ..self }
    }

    /// For each file that it was found to inherit: where the rules see it, and where it really is.
    pub fn inherited(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.inherited.get().into_iter().flatten().map(|it| (&*it.path, &*it.origin))
    }

    pub(crate) fn own_config(&self) -> Result<Config, ProjectError> {
        let config = match &self.files.source {
            Source::Folder(_) => Config::read(&self.root)?,
            Source::Stored(_) => None,
        };
        let config = match config {
            Some(on_disk) => Some(on_disk),
            None => self.file(CONFIG_FILE)?.map(|it| Config::of_blob(&it)).transpose()?,
        };
        Ok(config.unwrap_or_default())
    }

    /// Another revision, under this one's configuration.
    pub fn at(&self, revision: &str) -> Result<Self, ProjectError> {
        Ok(self.holding(Snapshot::of_revision(&self.store()?, revision)?))
    }

    /// Like [`at`](Self::at), but what the clone lacks there does not count against this one.
    pub(crate) fn apart_at(&self, revision: &str) -> Result<Self, GitError> {
        let gaps = Gaps::default();
        let files = Snapshot::of_revision(&Store::around(&self.root, &gaps)?, revision)?;
        Ok(Self { gaps, ..self.holding(files) })
    }

    /// Where this one's history left that of `revision`, under this one's configuration. It has no
    /// files if the root came later, and no commit either if the index is before the first one.
    pub fn base(&self, revision: &str) -> Result<Self, ProjectError> {
        Ok(self.holding(self.find_base(revision)?.files))
    }

    /// Whether [`base`](Self::base) is `revision` itself only because the clone is shallow.
    pub fn lacks_merge_base(&self, revision: &str) -> bool {
        self.store().is_ok_and(|store| store.is_shallow())
            && self.find_base(revision).is_ok_and(|base| base.is_stand_in)
    }

    pub fn commit(&self) -> Option<String> {
        match &self.files.source {
            Source::Folder(_) => None,
            Source::Stored(files) => files.commit(),
        }
    }

    /// Passes on the outcome of a scan, unless the clone lacked a file that the scan asked for, here
    /// or in a revision opened from here. Every answer about the files goes through it.
    pub fn vouch<T, E: Into<ProjectError>>(&self, scan: Result<T, E>) -> Result<T, ProjectError> {
        self.gaps.refuse()?;
        scan.map_err(E::into)
    }

    /// Refuses a path that is needed on disk, if the working tree leaves any of it out.
    pub fn require_on_disk(&self, path: &str) -> Result<(), ProjectError> {
        let Source::Folder(folder) = &self.files.source else { return Ok(()) };
        match folder.left_out()? {
            Some(files) if !matches!(files.find(path)?, Found::Nothing) => {
                Err(files.not_on_disk(path).into())
            }
            _ => Ok(()),
        }
    }

    /// Where a configured catalog keeps its workflows, which are only ever read from disk.
    pub fn workflows_in(&self, catalog: &str) -> Result<Option<PathBuf>, ProjectError> {
        let (folder, inner) = (self.root.join(catalog), paths::child(catalog, "workflows"));
        self.require_on_disk(&inner)?;
        let has_rules = |files: &Snapshot| {
            let mut kinds = catalog_folder::FOLDERS.iter().map(|it| paths::child(catalog, it));
            kinds.any(|it| matches!(files.find(&it), Ok(Found::Folder(_))))
        };
        let found = catalog_folder::workflows(&folder);
        match &found {
            Ok(Some(workflows)) if *workflows != folder => {}
            Ok(None) => {}
            _ if self.stored()?.is_some_and(has_rules) => return Ok(None),
            // The recipes are at the catalog's top, or would be.
            _ => self.require_on_disk(catalog)?,
        }
        found.map_err(|error| ProjectError::in_catalog(&folder, error))
    }

    /// The path from the root of what a caller named from the working folder, if it is inside.
    pub(crate) fn path_of(&self, named: &Path) -> Option<String> {
        let inside = |path: PathBuf| path_inside(path.strip_prefix(&self.root).ok()?.to_str()?);
        // By its name first, since a change could turn it into a link.
        inside(std::path::absolute(named).ok()?).or_else(|| inside(named.canonicalize().ok()?))
    }

    /// What it is known by, wherever its folder lies. `None` outside git.
    pub fn identity(&self) -> Option<String> {
        self.store().ok()?.identity()
    }

    pub(crate) fn origin(&self) -> Origin {
        self.store().map(|it| it.origin()).unwrap_or_default()
    }

    pub(crate) fn working_tree(&self) -> Option<&Path> {
        matches!(self.files.source, Source::Folder(_)).then_some(&self.root)
    }

    /// The files with those that `exclude` takes out, if it takes any.
    pub(crate) fn unexcluded(&self) -> Option<&dyn Tree> {
        (!self.config.exclude.is_empty()).then_some(&self.files)
    }

    pub(crate) fn assume(&mut self, changes: &[Change]) {
        let written = changes.iter().filter_map(|it| Some((it.path.clone(), it.after.clone()?)));
        self.assumed.files.extend(written);
    }

    /// `None` also when the lock cannot be read.
    pub(crate) fn locked_standard(&self) -> Option<LockedStandard> {
        locked_standard(&self.file(LEDGER).ok()??).ok()?
    }

    /// What one of goldpath's own folders holds. As for git, an empty folder is nothing.
    pub(crate) fn names_in(&self, folder: &str) -> Result<BTreeSet<String>, ProjectError> {
        let mut names = BTreeSet::new();
        if let Some(Found::Folder(children)) =
            self.stored()?.map(|it| it.find(folder)).transpose()?
        {
            names.extend(children.into_iter().map(|it| it.name));
        }
        let Some(path) = self.working_tree().map(|it| it.join(folder)).filter(|it| it.is_dir())
        else {
            return Ok(names);
        };
        let unreadable = |cause| ProjectError::UnreadableFile { path: path.clone(), cause };
        for entry in path.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            if !entry.path().read_dir().is_ok_and(|mut it| it.next().is_none()) {
                names.insert(entry.file_name().to_string_lossy().into());
            }
        }
        Ok(names)
    }

    /// One of goldpath's own files, by its path from the root.
    pub(crate) fn file(&self, path: &str) -> Result<Option<Vec<u8>>, ProjectError> {
        if let Some(bytes) = self.assumed.files.get(path) {
            return Ok(Some(bytes.clone()));
        }
        let on_disk = || {
            let path = self.root.join(path);
            let read = || {
                files::read(&path, goldpath_scan::limits::FILE_BYTES)
                    .map_err(|cause| ProjectError::UnreadableFile { path: path.clone(), cause })
            };
            path.symlink_metadata().is_ok().then(read).transpose()
        };
        if let Source::Folder(_) = self.files.source
            && let Some(bytes) = on_disk()?
        {
            return Ok(Some(bytes));
        }
        let unreadable = |reason| ProjectError::UnreadableBlob { path: path.into(), reason };
        match self.stored()?.map_or(Ok(Found::Nothing), |files| files.find(path))? {
            Found::File(bytes) => bytes.map(Some).map_err(ProjectError::of_blob),
            Found::Folder(_) => Err(unreadable("is a folder".into())),
            Found::Nothing if path_inside(path).is_none() => on_disk(),
            Found::Nothing => Ok(None),
        }
    }

    pub(crate) fn baseline(&self) -> Result<Option<Baseline>, ProjectError> {
        let bytes = if self.is_configured { self.file(BASELINE_FILE)? } else { None };
        let parsed = bytes.map(|bytes| Baseline::parse(&goldpath_document::text(&bytes)));
        parsed.transpose().map_err(|cause| ProjectError::Baseline { file: BASELINE_FILE, cause })
    }

    /// `base`, with the configured catalogs and then `added` laid over it.
    pub(crate) fn catalogs_over(
        &self,
        base: Catalog,
        added: Option<&Path>,
    ) -> Result<Catalog, ProjectError> {
        let configured = self
            .config
            .catalogs
            .iter()
            .map(|path| (self.catalog_files(path), self.root.join(path)));
        let added = added.map(|folder| {
            let files = catalog_folder::read(folder);
            (files.map_err(|error| ProjectError::in_catalog(folder, error)), folder.into())
        });
        configured.chain(added).try_fold(base, |catalog, (files, folder)| {
            catalog.with(&files?).map_err(|error| ProjectError::in_catalog(&folder, error))
        })
    }

    /// A catalog outside the root that git does not hold is read from disk.
    pub(crate) fn catalog_files(&self, path: &str) -> Result<CatalogFiles, ProjectError> {
        let folder = self.root.join(path);
        let stored = self.stored()?.map(|files| stored_catalog::read(files, path, &folder));
        let on_disk = || catalog_folder::read(&folder);
        let files = match (stored.transpose()?.flatten(), &self.files.source) {
            (Some(files), Source::Stored(_)) => Ok(files),
            (Some(mut files), Source::Folder(_)) => match on_disk() {
                Err(FolderError::Missing | FolderError::NotACatalog) => Ok(files),
                read => read.map(|on_disk| {
                    files.extend(on_disk);
                    files
                }),
            },
            (None, Source::Stored(files)) if path_inside(path).is_some() => match folder.exists() {
                true => return Err(files.not_held(path).into()),
                false => Err(FolderError::Missing),
            },
            (None, _) => on_disk(),
        };
        files.map_err(|error| ProjectError::in_catalog(&folder, error))
    }

    /// The files that are read from git's objects. For a working tree, those that it leaves out.
    fn stored(&self) -> Result<Option<&Snapshot>, GitError> {
        match &self.files.source {
            Source::Folder(folder) => folder.left_out(),
            Source::Stored(files) => Ok(Some(files)),
        }
    }

    pub(crate) fn store(&self) -> Result<Arc<Store>, GitError> {
        self.store.get_or_init(|| Store::around(&self.root, &self.gaps)).clone()
    }

    fn find_base(&self, revision: &str) -> Result<Base, GitError> {
        match &self.files.source {
            Source::Folder(_) => self.store()?.base_of_work_tree(revision),
            Source::Stored(files) => files.base(revision),
        }
    }

    fn holding(&self, files: Snapshot) -> Self {
        let (root, config, gaps) = (self.root.clone(), self.config.clone(), self.gaps.clone());
        let files = Files::of(Source::Stored(files.into()), self.files.shared.clone());
        Self {
            root,
            config,
            gaps,
            files,
            store: OnceLock::new(),
            assumed: Assumed::default(),
            ..*self
        }
    }
}

impl Source {
    fn tree(&self) -> &dyn Tree {
        match self {
            Self::Folder(tree) => &**tree,
            Self::Stored(tree) => &**tree,
        }
    }
}

impl Files {
    fn of(source: Source, shared: Option<Arc<dyn Shared>>) -> Self {
        Self { source, shared, inherited: OnceLock::new() }
    }

    fn inherited_at(&self, path: &str) -> Option<&CommunityFile> {
        self.inherited.get()?.iter().find(|it| it.path == path)
    }
}

impl Tree for Files {
    fn list(&self) -> Listing {
        let mut listing = self.source.tree().list();
        let offered = self.shared.iter().flat_map(|it| it.community_files());
        let inherited = self
            .inherited
            .get_or_init(|| offered.filter(|it| it.is_lacking_in(&listing)).cloned().collect());
        listing.entries.extend(
            inherited.iter().map(|it| Entry { path: it.path.clone(), kind: EntryKind::File }),
        );
        // The baseline names what was found, which a text detector would find again.
        listing.entries.retain(|entry| entry.path != BASELINE_FILE);
        // So does a standard. Only what the lock lists goes, so that the folder hides nothing else.
        if listing.entries.iter().any(|entry| in_catalog(&entry.path).is_some())
            && let Ok(lock) = self.read(LEDGER)
            && let Ok(Some(locked)) = locked_standard(&lock)
        {
            let is_its =
                |path: &str| in_catalog(path).is_some_and(|it| locked.files.contains_key(it));
            listing.entries.retain(|entry| entry.path != LEDGER && !is_its(&entry.path));
        }
        listing
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.inherited_at(path)
            .map_or_else(|| self.source.tree().read(path), |it| Ok(it.content.clone()))
    }

    fn read_part(&self, path: &str, start: u64, length: usize) -> Result<Vec<u8>, Problem> {
        match self.inherited_at(path) {
            Some(it) => Ok(it.content.iter().skip(start as usize).take(length).copied().collect()),
            None => self.source.tree().read_part(path, start, length),
        }
    }

    fn shared_workflow(&self, reference: &str) -> Option<Result<Vec<u8>, String>> {
        self.shared.as_ref()?.workflow(reference)
    }
}

impl Tree for Repository {
    fn list(&self) -> Listing {
        let mut listing =
            if self.is_configured { self.files.list() } else { self.files.source.tree().list() };
        self.config.exclude.remove_from(&mut listing);
        listing
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.assumed.files.get(path).map_or_else(|| self.files.read(path), |it| Ok(it.clone()))
    }

    fn read_part(&self, path: &str, start: u64, length: usize) -> Result<Vec<u8>, Problem> {
        self.files.read_part(path, start, length)
    }

    fn peek(&self, path: &str, most: u64) -> Option<Vec<u8>> {
        let is_replaced =
            self.assumed.files.contains_key(path) || self.files.inherited_at(path).is_some();
        (!is_replaced).then(|| self.files.source.tree().peek(path, most))?
    }

    fn shared_workflow(&self, reference: &str) -> Option<Result<Vec<u8>, String>> {
        self.files.shared_workflow(reference)
    }
}
