//! A commit's files, read from git's objects with no checkout.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use gix::object::tree::EntryKind as GitKind;
use gix::{ObjectId, Repository, ThreadSafeRepository};

use crate::listing::{Entry, EntryKind, Listing, NAME_IS_NOT_TEXT, Tree, too_deep, too_many};
use crate::problem::Problem;
use crate::{limits, paths};

#[derive(Debug, thiserror::Error)]
pub enum RevisionError {
    #[error("the root is not in a git repository that can be opened")]
    NoRepository,
    #[error("git knows no revision `{0}` here")]
    Unknown(String),
    #[error("this clone is shallow, and does not have the revision `{0}`")]
    Shallow(String),
    #[error("the revision `{0}` does not have the folder `{1}`")]
    NoFolder(String, String),
}

pub struct RevisionTree {
    repository: ThreadSafeRepository,
    /// Handles keep caches, so they are reused.
    idle: Mutex<Vec<Repository>>,
    top: ObjectId,
    commit: String,
    blobs: OnceLock<HashMap<String, ObjectId>>,
}

impl RevisionTree {
    /// `root` is a bare repository, a checkout or a folder in one. Only the repository's own
    /// configuration is read, and nothing that it names is run.
    pub fn open(root: &Path, revision: &str) -> Result<Self, RevisionError> {
        let root = root.canonicalize().map_err(|_| RevisionError::NoRepository)?;
        let open = |folder: &Path| {
            ThreadSafeRepository::open_opts(folder, gix::open::Options::isolated()).ok()
        };
        let found = root
            .ancestors()
            .find_map(|folder| Some((open(folder)?, root.strip_prefix(folder).ok()?)));
        let (shared, inside) = found.ok_or(RevisionError::NoRepository)?;
        let repository = shared.to_thread_local();
        let unknown = || match repository.is_shallow().unwrap_or_default() {
            true => RevisionError::Shallow(revision.to_owned()),
            false => RevisionError::Unknown(revision.to_owned()),
        };
        let named = repository.rev_parse_single(revision).ok().and_then(|id| id.object().ok());
        let commit = named.and_then(|object| object.peel_to_commit().ok()).ok_or_else(unknown)?;
        let tree = commit.tree().map_err(|_| unknown())?;
        let top = if inside.as_os_str().is_empty() {
            tree.id
        } else {
            let entry =
                tree.lookup_entry_by_path(inside).ok().flatten().filter(|it| it.mode().is_tree());
            let missing =
                || RevisionError::NoFolder(revision.to_owned(), inside.display().to_string());
            entry.ok_or_else(missing)?.object_id()
        };
        let commit = commit.id.to_string();
        Ok(Self { repository: shared, idle: Mutex::default(), top, commit, blobs: OnceLock::new() })
    }

    /// Whether a folder is a repository with no checkout.
    pub fn is_bare(folder: &Path) -> bool {
        folder.join("HEAD").is_file()
            && folder.join("objects").is_dir()
            && folder.join("refs").is_dir()
    }

    /// The full id of the commit.
    pub fn commit(&self) -> &str {
        &self.commit
    }

    fn with_repository<T>(&self, work: impl FnOnce(&Repository) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let repository = reused.unwrap_or_else(|| self.repository.to_thread_local());
        let outcome = work(&repository);
        idle().push(repository);
        outcome
    }

    fn walk(&self, repository: &Repository) -> (Listing, HashMap<String, ObjectId>) {
        let (mut listing, mut blobs, mut seen) = (Listing::default(), HashMap::new(), 0);
        let mut pending = vec![(String::new(), self.top, 0)];
        while let Some((folder, id, depth)) = pending.pop() {
            let tree = repository.find_tree(id).ok();
            let entries =
                tree.as_ref().and_then(|tree| tree.decode().ok()).map(|tree| tree.entries);
            let entries = match entries {
                _ if depth > limits::FOLDER_DEPTH => Err(too_deep(&folder)),
                // A few tree objects that name each other can stand for billions of files.
                _ if seen > limits::FILES => Err(too_many(&folder)),
                entries => entries.ok_or_else(|| missing(&folder)),
            };
            for entry in entries.map_err(|spot| listing.blind_spots.push(spot)).unwrap_or_default()
            {
                seen += 1;
                let (id, is_text) = (entry.oid.to_owned(), str::from_utf8(entry.filename).is_ok());
                let path = paths::child(&folder, &String::from_utf8_lossy(entry.filename));
                let kind = match entry.mode.kind() {
                    GitKind::Tree if is_text => {
                        pending.push((path, id, depth + 1));
                        continue;
                    }
                    GitKind::Tree => {
                        listing.blind_spots.push(Problem::new(&path, NAME_IS_NOT_TEXT));
                        continue;
                    }
                    GitKind::Commit => {
                        listing.submodules.push(path);
                        continue;
                    }
                    _ if !is_text => EntryKind::Unusable(NAME_IS_NOT_TEXT),
                    GitKind::Link => {
                        let target = read_blob(repository, id, &path).unwrap_or_default();
                        EntryKind::Link(String::from_utf8_lossy(&target).into())
                    }
                    GitKind::Blob | GitKind::BlobExecutable => {
                        blobs.insert(path.clone(), id);
                        EntryKind::File
                    }
                };
                listing.entries.push(Entry { path, kind });
            }
        }
        (listing, blobs)
    }
}

impl Tree for RevisionTree {
    fn list(&self) -> Listing {
        let (listing, blobs) = self.with_repository(|repository| self.walk(repository));
        self.blobs.get_or_init(|| blobs);
        listing
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.with_repository(|repository| {
            let id = self.blobs.get_or_init(|| self.walk(repository).1).get(path);
            read_blob(repository, *id.ok_or_else(|| Problem::absent(path))?, path)
        })
    }
}

fn read_blob(repository: &Repository, id: ObjectId, path: &str) -> Result<Vec<u8>, Problem> {
    if repository.find_header(id).map_err(|_| missing(path))?.size() > limits::FILE_BYTES {
        return Err(Problem::too_large(path, limits::FILE_BYTES));
    }
    Ok(repository.find_blob(id).map_err(|_| missing(path))?.take_data())
}

fn missing(path: &str) -> Problem {
    Problem::new(path, "is missing from git's objects; the clone is partial or damaged")
}
