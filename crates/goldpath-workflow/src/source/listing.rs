//! A source's entries before any content is read, so that a wrong or oversized one is refused quickly.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use goldpath_transaction::is_plain_path;

use super::content::{Blob, Files, MAX_FILE_BYTES, MAX_FILES, MAX_SOURCE_BYTES};
use super::{SKILL, SourceError};
use crate::recipe::files::RECIPE;

const MOST_LISTED: usize = 100_000;

pub(super) struct Entry {
    pub size: u64,
    pub executable: bool,
    pub is_link: bool,
}

pub(super) struct Listing {
    entries: BTreeMap<String, Entry>,
    folder: PathBuf,
}

pub(super) fn of_folder(top: &Path) -> Result<Listing, SourceError> {
    let (mut entries, mut pending) = (BTreeMap::new(), vec![String::new()]);
    while let Some(prefix) = pending.pop() {
        let unreadable = |error| SourceError::Io(top.join(&prefix).display().to_string(), error);
        for entry in fs::read_dir(top.join(&prefix)).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (name, metadata) = (
                format!("{prefix}{}", entry.file_name().display()),
                entry.metadata().map_err(unreadable)?,
            );
            if entry.file_name() == ".git" {
                continue;
            } else if metadata.is_dir() {
                pending.push(name + "/");
            } else if (metadata.is_file() || metadata.is_symlink())
                && entry.file_name().to_str().is_some()
            {
                entries.insert(
                    name,
                    Entry {
                        size: metadata.len(),
                        executable: is_executable(&metadata),
                        is_link: metadata.is_symlink(),
                    },
                );
            } else {
                return Err(SourceError::Escapes(name));
            }
            if entries.len() + pending.len() > MOST_LISTED {
                return Err(too_large(&top.display().to_string(), format!("{MAX_FILES} files")));
            }
        }
    }
    Ok(Listing { entries, folder: top.into() })
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}

impl Listing {
    pub fn files(&self, name: &str) -> Result<Files, SourceError> {
        admit(&self.entries, name)?;
        let content = |(path, entry): (&String, &Entry)| {
            let on_disk = self.folder.join(path);
            let target =
                || fs::read_link(&on_disk).map(|it| it.into_os_string().into_encoded_bytes());
            if entry.is_link { target() } else { fs::read(&on_disk) }
                .map_err(|error| SourceError::Io(path.clone(), error))
        };
        assemble(&self.entries, self.entries.iter().map(content).collect::<Result<_, _>>()?)
    }
}

fn too_large(path: &str, limit: String) -> SourceError {
    SourceError::TooLarge { path: path.into(), limit }
}

/// `name` is what errors call the source.
pub(super) fn admit(entries: &BTreeMap<String, Entry>, name: &str) -> Result<(), SourceError> {
    let is_marker =
        |file: &str| [SKILL, RECIPE].iter().any(|marker| file.eq_ignore_ascii_case(marker));
    if !entries.keys().any(|path| is_marker(path)) {
        let inside = entries
            .keys()
            .filter_map(|path| path.rsplit_once('/'))
            .filter(|(_, file)| is_marker(file));
        return Err(SourceError::NotAWorkflow {
            name: name.into(),
            inside: inside.map(|(folder, _)| folder.into()).collect(),
        });
    } else if let Some(path) = entries.keys().find(|path| !is_plain_path(path)) {
        return Err(SourceError::Escapes(path.clone()));
    }
    let mebibytes = |bytes: u64| format!("{} MiB", bytes >> 20);
    match entries.iter().find(|(_, entry)| entry.size > MAX_FILE_BYTES) {
        Some((path, _)) => Err(too_large(path, mebibytes(MAX_FILE_BYTES))),
        None if entries.len() > MAX_FILES => Err(too_large(name, format!("{MAX_FILES} files"))),
        None if entries.values().map(|entry| entry.size).sum::<u64>() > MAX_SOURCE_BYTES => {
            Err(too_large(name, mebibytes(MAX_SOURCE_BYTES)))
        }
        None => Ok(()),
    }
}

/// Joins entries to their contents. A link to a file of the source becomes a copy of it.
pub(super) fn assemble(
    entries: &BTreeMap<String, Entry>,
    contents: Vec<Vec<u8>>,
) -> Result<Files, SourceError> {
    let blobs = entries
        .iter()
        .zip(contents)
        .map(|((path, entry), bytes)| (path.clone(), Blob { bytes, executable: entry.executable }));
    let (links, mut files): (Files, Files) = blobs.partition(|(path, _)| entries[path].is_link);
    let mut size: usize = files.values().map(|blob| blob.bytes.len()).sum();
    for (path, link) in links {
        let target = resolve(&path, &String::from_utf8_lossy(&link.bytes))
            .and_then(|target| files.get(&target));
        let copy = target.cloned().ok_or_else(|| SourceError::Escapes(path.clone()))?;
        size += copy.bytes.len();
        if size as u64 > MAX_SOURCE_BYTES {
            return Err(too_large(&path, format!("{} MiB for a source", MAX_SOURCE_BYTES >> 20)));
        }
        files.insert(path, copy);
    }
    Ok(files)
}

fn resolve(link: &str, target: &str) -> Option<String> {
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            "" => return None,
            "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
