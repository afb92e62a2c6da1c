//! The git checkout around a folder: what it tracks and what it excludes.

use std::path::{Path, PathBuf};

use gix::hash::Kind;
use gix::index::entry::Mode;

use crate::disk::read_regular_text;
use crate::problem::Problem;

pub struct Checkout {
    pub top: PathBuf,
    git_folder: PathBuf,
}

impl Checkout {
    pub fn around(folder: &Path) -> Option<Self> {
        let top = folder.ancestors().find(|folder| folder.join(".git").exists())?;
        let marker = top.join(".git");
        // In a worktree or a submodule, `.git` is a file that names the real folder.
        let git_folder = match read_regular_text(&marker) {
            Some(pointer) => top.join(pointer.strip_prefix("gitdir:")?.trim()),
            None => marker,
        };
        Some(Self { top: top.to_owned(), git_folder })
    }

    pub fn exclude_file(&self) -> PathBuf {
        let common = read_regular_text(&self.git_folder.join("commondir")).unwrap_or_default();
        self.git_folder.join(common.trim()).join("info/exclude")
    }

    /// What the index holds at and below `root`.
    pub fn tracked(&self, root: &Path) -> Result<Tracked, Problem> {
        let file = self.git_folder.join("index");
        if !file.is_file() {
            return Ok(Tracked::default());
        }
        let options = gix::index::decode::Options { thread_limit: Some(1), ..Default::default() };
        let open = |hash| gix::index::File::at(&file, hash, false, options).ok();
        let index = open(Kind::Sha1).or_else(|| open(Kind::Sha256)).ok_or_else(|| {
            Problem::new(".git/index", "is damaged, so tracked files that are ignored were missed")
        })?;
        let inside = root.strip_prefix(&self.top).unwrap_or(Path::new(""));
        let prefix = inside.iter().map(|name| format!("{}/", name.display())).collect();
        Ok(Tracked { index: Some(index), prefix })
    }
}

#[derive(Default)]
pub struct Tracked {
    index: Option<gix::index::File>,
    prefix: String,
}

impl Tracked {
    pub fn has_file(&self, path: &str) -> bool {
        self.first_from(path, "").is_some_and(|(rest, _)| rest.is_empty())
    }

    pub fn has_files_below(&self, folder: &str) -> bool {
        self.first_from(folder, "/").is_some()
    }

    pub fn is_submodule(&self, folder: &str) -> bool {
        self.first_from(folder, "")
            .is_some_and(|(rest, mode)| rest.is_empty() && mode.is_submodule())
    }

    /// The first entry that starts with the path and the suffix: the rest of its name, and its mode.
    fn first_from(&self, path: &str, suffix: &str) -> Option<(&[u8], Mode)> {
        let index = self.index.as_ref()?;
        let start = [&self.prefix, path, suffix].concat().into_bytes();
        let name = |entry: &gix::index::Entry| -> &[u8] { entry.path(index) };
        let entries = index.entries();
        let entry = entries.get(entries.partition_point(|entry| name(entry) < &start[..]))?;
        Some((name(entry).strip_prefix(&start[..])?, entry.mode))
    }
}
