//! A folder on disk, walked in parallel.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fmt, io};

use crate::checkout::{Checkout, Tracked};
use crate::disk::{read_at_most, read_bounded};
use crate::git::{Gaps, GitError, Snapshot};
use crate::ignores::{IGNORE_FILES, Ignores};
use crate::layout::{holds_build_output, holds_installed_dependencies};
use crate::listing::{
    Entry, EntryKind, Listing, NAME_IS_NOT_TEXT, Tree, too_deep, too_many, too_many_patterns,
};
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

/// Everything that git tracks, and whatever else is not ignored, installed or built. What a
/// sparse checkout leaves out is read from git's objects.
pub struct FolderTree {
    root: PathBuf,
    /// Opening files from it spares the system a walk down to the root each time.
    #[cfg(unix)]
    handle: File,
    /// Read once, on first use.
    git: OnceLock<GitState>,
    gaps: Gaps,
    most_files: usize,
}

struct GitState {
    checkout: Option<Checkout>,
    tracked: Tracked,
    problem: Option<Problem>,
    left_out: Result<Option<Snapshot>, GitError>,
}

impl fmt::Debug for FolderTree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("FolderTree").field("root", &self.root).finish_non_exhaustive()
    }
}

impl FolderTree {
    pub fn open(root: &Path) -> Result<Self, RootError> {
        let root = root.canonicalize()?;
        fs::read_dir(&root)?;
        Ok(Self {
            #[cfg(unix)]
            handle: File::open(&root)?,
            root,
            git: OnceLock::new(),
            gaps: Gaps::default(),
            most_files: limits::FILES,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn gaps(&self) -> &Gaps {
        &self.gaps
    }

    /// What git tracks and keeps out of the work tree, if anything.
    pub fn left_out(&self) -> Result<Option<&Snapshot>, GitError> {
        self.git().left_out.as_ref().map(Option::as_ref).map_err(GitError::clone)
    }

    fn git(&self) -> &GitState {
        self.git.get_or_init(|| {
            let checkout = Checkout::around(&self.root);
            let tracked = checkout.as_ref().map(|it| it.tracked(&self.root)).transpose();
            let problem = tracked.as_ref().err().cloned();
            let tracked = tracked.ok().flatten().unwrap_or_default();
            let left_out = checkout
                .as_ref()
                .map_or(Ok(None), |it| it.left_out(&self.root, &tracked, &self.gaps));
            GitState { checkout, tracked, problem, left_out }
        })
    }

    /// Where to read a file that the disk turned out not to have.
    fn in_place_of_disk(&self, error: &io::Error) -> Option<&Snapshot> {
        (error.kind() == io::ErrorKind::NotFound).then(|| self.left_out().ok()?)?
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
        part.or_else(|error| match self.in_place_of_disk(&error) {
            Some(left_out) => left_out.read_part(path, start, length),
            None => Err(Problem::unreadable(path, &error)),
        })
    }

    fn peek(&self, path: &str, most: u64) -> Option<Vec<u8>> {
        self.open_file(path).and_then(|file| read_at_most(file, most)).ok()
    }

    fn list(&self) -> Listing {
        let GitState { checkout, tracked, problem, .. } = self.git();
        let mut listing =
            Listing { problems: Vec::from_iter(problem.clone()), ..Listing::default() };
        let left_out = self.left_out().unwrap_or_else(|gap| {
            listing.blind_spots.push(Problem::new("", gap.to_string()));
            self.gaps.note(gap);
            None
        });
        let stored = left_out.map(Snapshot::list);
        let ignores =
            checkout.as_ref().map(|it| Ignores::above(&self.root, it)).unwrap_or_default();
        let listing = Mutex::new(listing);
        let walk = Walk {
            root: &self.root,
            tracked,
            left_out,
            listing,
            most_files: self.most_files,
            is_full: false.into(),
        };
        rayon::scope(|scope| walk.visit(scope, Folder { ignores, ..Folder::default() }));
        let mut listing = walk.listing.into_inner().unwrap_or_else(PoisonError::into_inner);
        stored.into_iter().for_each(|stored| add_unlisted(&mut listing, stored));
        if listing.entries.len() > self.most_files { too_many() } else { listing }
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.open_file(path).and_then(read_bounded).or_else(|error| {
            match (self.in_place_of_disk(&error), error.kind()) {
                (Some(left_out), _) => left_out.read(path),
                (_, io::ErrorKind::FileTooLarge) => {
                    Err(Problem::too_large(path, limits::FILE_BYTES))
                }
                _ => Err(Problem::unreadable(path, &error)),
            }
        })
    }
}

/// A file that is on disk although git leaves it out counts as it is there.
fn add_unlisted(listing: &mut Listing, mut stored: Listing) {
    if !stored.entries.is_empty() {
        let listed: HashSet<&str> = listing.entries.iter().map(|it| it.path.as_str()).collect();
        stored.entries.retain(|it| !listed.contains(it.path.as_str()));
    }
    stored.submodules.retain(|it| !listing.submodules.contains(it));
    listing.entries.append(&mut stored.entries);
    listing.submodules.append(&mut stored.submodules);
    listing.blind_spots.append(&mut stored.blind_spots);
}

struct Walk<'r> {
    root: &'r Path,
    tracked: &'r Tracked,
    left_out: Option<&'r Snapshot>,
    listing: Mutex<Listing>,
    most_files: usize,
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
                let is_on_disk = |file: &&str| children.iter().any(|(name, _)| name == file);
                let absent = IGNORE_FILES.into_iter().filter(|file| !is_on_disk(file));
                let left_out: Vec<_> =
                    absent.filter_map(|it| self.left_out_text(&folder, it)).collect();
                if IGNORE_FILES.iter().any(is_on_disk) || !left_out.is_empty() {
                    folder.ignores =
                        folder.ignores.with_folder(&self.root.join(&folder.path), left_out);
                }
                for inner in self.sort_out(&folder, &children, &mut found) {
                    scope.spawn(move |scope| self.visit(scope, inner));
                }
            }
        }
        let mut listing = self.listing.lock().unwrap_or_else(PoisonError::into_inner);
        listing.entries.append(&mut found.entries);
        self.is_full.store(listing.entries.len() > self.most_files, Ordering::Relaxed);
        listing.submodules.append(&mut found.submodules);
        listing.blind_spots.append(&mut found.blind_spots);
    }

    fn left_out_text(&self, folder: &Folder, name: &str) -> Option<String> {
        let bytes = self.left_out?.read(&paths::child(&folder.path, name)).ok()?;
        Some(goldpath_document::text(&bytes).into_owned())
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
            && self.tracked.below(&folder.path).is_empty()
    }

    /// Records a folder's files and returns the folders to enter.
    fn sort_out(
        &self,
        folder: &Folder,
        children: &[(OsString, FileType)],
        found: &mut Listing,
    ) -> Vec<Folder> {
        let (mut folders, mut is_undecided) = (Vec::new(), false);
        let mut excludes = |path: &Path, is_folder| {
            let answer = folder.ignores.excludes(path, is_folder);
            is_undecided |= answer.is_err();
            answer.unwrap_or(true)
        };
        let tracked = self.tracked.below(&folder.path);
        let names = children.iter().filter_map(|(name, _)| name.to_str());
        for (raw_name, file_type) in children.iter().filter(|(name, _)| name != ".git") {
            let name = raw_name.to_string_lossy();
            let path = paths::child(&folder.path, &name);
            let on_disk = || self.root.join(&folder.path).join(raw_name);
            if !file_type.is_dir() {
                if folder.ignores.has_no_rules()
                    || tracked.has_file(&name)
                    || !excludes(&on_disk(), false)
                {
                    found
                        .entries
                        .push(Entry { path, kind: kind_of(raw_name, *file_type, on_disk) });
                }
                continue;
            }
            if tracked.is_submodule(&name) {
                found.submodules.push(path);
                continue;
            }
            let is_tracked = tracked.has_files_below(&name);
            let ignores = if holds_installed_dependencies(&name)
                || holds_build_output(&name, names.clone())
            {
                is_tracked.then(Ignores::everything)
            } else if is_tracked {
                Some(folder.ignores.clone().inside_tracked(on_disk()))
            } else {
                (!excludes(&on_disk(), true)).then(|| folder.ignores.clone())
            };
            match (ignores, raw_name.to_str()) {
                (None, _) => {}
                (Some(_), None) => found.blind_spots.push(Problem::new(&path, NAME_IS_NOT_TEXT)),
                (Some(ignores), _) => {
                    folders.push(Folder { path, depth: folder.depth + 1, ignores })
                }
            }
        }
        found.blind_spots.extend(is_undecided.then(|| too_many_patterns(&folder.path)));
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

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::{FolderTree, Tree};

    #[test]
    fn one_file_past_the_limit_makes_the_whole_unknown() {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let list =
            |most_files| FolderTree { most_files, ..FolderTree::open(&sources).unwrap() }.list();
        let all = list(usize::MAX).entries.len();
        assert_eq!((list(all).entries.len(), list(all).blind_spots.len()), (all, 0));
        let past = list(all - 1);
        assert!(past.entries.is_empty());
        assert!(matches!(&past.blind_spots[..], [spot] if spot.path.is_empty()));
    }
}
