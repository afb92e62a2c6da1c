//! A folder on disk, walked in parallel.

use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::checkout::{Checkout, Tracked};
use crate::disk::read_bounded;
use crate::ignores::{IGNORE_FILES, Ignores};
use crate::layout::{holds_build_output, holds_installed_dependencies};
use crate::listing::{Entry, EntryKind, Listing, NAME_IS_NOT_TEXT, Tree, too_deep, too_many};
use crate::problem::Problem;
use crate::{limits, paths};

#[derive(Debug, thiserror::Error)]
pub enum RootError {
    #[error("the root does not exist")]
    Missing,
    #[error("the root is not a folder")]
    NotAFolder,
    #[error("the root cannot be read: {}", .0.kind())]
    Unreadable(io::Error),
}

impl From<io::Error> for RootError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::NotADirectory => Self::NotAFolder,
            _ => Self::Unreadable(error),
        }
    }
}

/// Everything that git tracks, and whatever else is not ignored, installed or built.
#[derive(Debug)]
pub struct FolderTree {
    root: PathBuf,
    /// Opening files from it spares the system a walk down to the root each time.
    #[cfg(unix)]
    handle: File,
}

impl FolderTree {
    pub fn open(root: &Path) -> Result<Self, RootError> {
        let root = root.canonicalize()?;
        fs::read_dir(&root)?;
        Ok(Self {
            #[cfg(unix)]
            handle: File::open(&root)?,
            root,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What was a file when it was listed may be a link or a pipe by now.
    #[cfg(unix)]
    fn open_file(&self, path: &str) -> io::Result<File> {
        use rustix::fs::{Mode, OFlags, openat};
        Ok(openat(
            &self.handle,
            path,
            OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK,
            Mode::empty(),
        )?
        .into())
    }

    #[cfg(not(unix))]
    fn open_file(&self, path: &str) -> io::Result<File> {
        File::open(self.root.join(path))
    }
}

impl Tree for FolderTree {
    fn read_part(&self, path: &str, start: u64, length: usize) -> Result<Vec<u8>, Problem> {
        let part =
            self.open_file(path).and_then(|file| crate::disk::read_part(file, start, length));
        part.map_err(|error| Problem::unreadable(path, &error))
    }

    fn list(&self) -> Listing {
        let (mut listing, mut tracked, mut ignores) = <(Listing, Tracked, Ignores)>::default();
        if let Some(checkout) = Checkout::around(&self.root) {
            ignores = Ignores::above(&self.root, &checkout);
            match checkout.tracked(&self.root) {
                Ok(index) => tracked = index,
                Err(problem) => listing.problems.push(problem),
            }
        }
        let walk =
            Walk { root: &self.root, tracked, listing: Mutex::new(listing), is_full: false.into() };
        rayon::scope(|scope| walk.visit(scope, Folder { ignores, ..Folder::default() }));
        let listing = walk.listing.into_inner().unwrap_or_else(PoisonError::into_inner);
        // Which files came before the limit depends on timing, so none is kept.
        match listing.entries.len() > limits::FILES {
            true => Listing { blind_spots: vec![too_many("")], ..Listing::default() },
            false => listing,
        }
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.open_file(path).and_then(read_bounded).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Problem::too_large(path, limits::FILE_BYTES),
            _ => Problem::unreadable(path, &error),
        })
    }
}

struct Walk<'r> {
    root: &'r Path,
    tracked: Tracked,
    listing: Mutex<Listing>,
    is_full: AtomicBool,
}

#[derive(Default)]
struct Folder {
    path: String,
    depth: usize,
    ignores: Ignores,
}

impl Walk<'_> {
    fn visit<'s>(&'s self, scope: &rayon::Scope<'s>, mut folder: Folder) {
        if self.is_full.load(Ordering::Relaxed) {
            return;
        }
        let mut found = Listing::default();
        match self.children(&folder) {
            Err(problem) => found.blind_spots.push(problem),
            Ok(children) if self.is_another_repository(&folder, &children) => {
                found.submodules.push(folder.path);
            }
            Ok(children) => {
                if children.iter().any(|(name, _)| IGNORE_FILES.iter().any(|file| name == file)) {
                    folder.ignores = folder.ignores.with_folder(&self.root.join(&folder.path));
                }
                for inner in self.sort_out(&folder, &children, &mut found) {
                    scope.spawn(move |scope| self.visit(scope, inner));
                }
            }
        }
        let mut listing = self.listing.lock().unwrap_or_else(PoisonError::into_inner);
        listing.entries.append(&mut found.entries);
        self.is_full.store(listing.entries.len() > limits::FILES, Ordering::Relaxed);
        listing.submodules.append(&mut found.submodules);
        listing.blind_spots.append(&mut found.blind_spots);
    }

    fn children(&self, folder: &Folder) -> Result<Vec<(OsString, FileType)>, Problem> {
        if folder.depth > limits::FOLDER_DEPTH {
            return Err(too_deep(&folder.path));
        }
        let describe = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?));
        fs::read_dir(self.root.join(&folder.path))
            .and_then(|entries| entries.map(|entry| describe(entry?)).collect())
            .map_err(|error| Problem::unreadable(&folder.path, &error))
    }

    fn is_another_repository(&self, folder: &Folder, children: &[(OsString, FileType)]) -> bool {
        folder.depth > 0
            && children.iter().any(|(name, _)| name == ".git")
            && !self.tracked.has_files_below(&folder.path)
    }

    /// Records a folder's files and returns the folders to enter.
    fn sort_out(
        &self,
        folder: &Folder,
        children: &[(OsString, FileType)],
        found: &mut Listing,
    ) -> Vec<Folder> {
        let mut folders = Vec::new();
        let names = children.iter().filter_map(|(name, _)| name.to_str());
        for (raw_name, file_type) in children.iter().filter(|(name, _)| name != ".git") {
            let name = raw_name.to_string_lossy();
            let path = paths::child(&folder.path, &name);
            let on_disk = || self.root.join(&folder.path).join(raw_name);
            if !file_type.is_dir() {
                if folder.ignores.has_no_rules()
                    || self.tracked.has_file(&path)
                    || !folder.ignores.excludes(&on_disk(), false)
                {
                    found
                        .entries
                        .push(Entry { path, kind: kind_of(raw_name, *file_type, on_disk) });
                }
                continue;
            }
            if self.tracked.is_submodule(&path) {
                found.submodules.push(path);
                continue;
            }
            let is_tracked = self.tracked.has_files_below(&path);
            let ignores = if holds_installed_dependencies(&name)
                || holds_build_output(&name, names.clone())
            {
                is_tracked.then(Ignores::everything)
            } else if is_tracked {
                Some(folder.ignores.clone().inside_tracked(on_disk()))
            } else {
                (!folder.ignores.excludes(&on_disk(), true)).then(|| folder.ignores.clone())
            };
            match (ignores, raw_name.to_str()) {
                (None, _) => {}
                (Some(_), None) => found.blind_spots.push(Problem::new(&path, NAME_IS_NOT_TEXT)),
                (Some(ignores), _) => {
                    folders.push(Folder { path, depth: folder.depth + 1, ignores })
                }
            }
        }
        folders
    }
}

fn kind_of(name: &OsString, file_type: FileType, on_disk: impl Fn() -> PathBuf) -> EntryKind {
    if name.to_str().is_none() {
        EntryKind::Unusable(NAME_IS_NOT_TEXT)
    } else if file_type.is_symlink() {
        EntryKind::Link(fs::read_link(on_disk()).unwrap_or_default().to_string_lossy().into())
    } else if file_type.is_file() {
        EntryKind::File
    } else {
        EntryKind::Unusable("is a pipe, socket or device, not a file")
    }
}
