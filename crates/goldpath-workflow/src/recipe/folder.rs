//! Reads a bundle's folder, within limits and without following links.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::FILES;
use super::{Dialect, RecipeError};

pub(super) const MIB: usize = 1 << 20;
pub(super) const MAX_FILE_MIB: usize = 1;
const MAX_BUNDLE_MIB: usize = 8;
const MAX_FILES: usize = 128;

/// Those of the seven files that exist.
pub(super) fn read(
    folder: &Path,
    dialect: Dialect,
) -> Result<BTreeMap<String, String>, RecipeError> {
    let paths = list(folder)?;
    let mut files = BTreeMap::new();
    for name in FILES {
        let in_another_case = || {
            let found = paths.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
            found.map(|(_, path)| path).filter(|_| dialect == Dialect::Native)
        };
        if let Some(path) = paths.get(name).or_else(in_another_case) {
            files.insert(name.to_owned(), read_text(path)?);
        }
    }
    Ok(files)
}

/// Every file below `folder`, by its name within the bundle.
fn list(folder: &Path) -> Result<BTreeMap<String, PathBuf>, RecipeError> {
    if folder.is_symlink() {
        return Err(RecipeError::Link { path: folder.to_owned() });
    }
    let (mut files, mut bytes, mut folders) = (BTreeMap::new(), 0, 0);
    let mut pending = vec![(String::new(), folder.to_owned())];
    while let Some((prefix, directory)) = pending.pop() {
        for entry in fs::read_dir(&directory).map_err(RecipeError::reading(&directory))? {
            let entry = entry.map_err(RecipeError::reading(&directory))?;
            let name = format!("{prefix}{}", entry.file_name().display());
            if name == ".git" {
                continue;
            }
            let path = entry.path();
            let metadata = entry.metadata().map_err(RecipeError::reading(&path))?;
            if metadata.is_dir() {
                folders += 1;
                pending.push((name + "/", path));
            } else if !metadata.is_file() {
                return Err(RecipeError::Link { path });
            } else if metadata.len() > (MAX_FILE_MIB * MIB) as u64 {
                return Err(RecipeError::too_large(path, MAX_FILE_MIB, "MiB"));
            } else {
                bytes += metadata.len() as usize;
                files.insert(name, path);
            }
            if files.len().max(folders) > MAX_FILES {
                return Err(RecipeError::too_large(folder, MAX_FILES, "files"));
            }
            if bytes > MAX_BUNDLE_MIB * MIB {
                return Err(RecipeError::too_large(folder, MAX_BUNDLE_MIB, "MiB"));
            }
        }
    }
    Ok(files)
}

fn read_text(path: &Path) -> Result<String, RecipeError> {
    String::from_utf8(fs::read(path).map_err(RecipeError::reading(path))?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count() as u32;
        RecipeError::invalid(path, line, "the text is not UTF-8; save the file as UTF-8")
    })
}
