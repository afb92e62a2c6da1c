//! Where a mirror lies, and how runs take turns in it.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

const MOST_READABLE_CHARACTERS: usize = 60;

/// One part of a path whatever the name is. The hash keeps apart what the readable part does not.
pub(super) fn of(cache: &Path, name: &str, url: &str) -> PathBuf {
    let readable = name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '-' });
    let readable: String = readable.take(MOST_READABLE_CHARACTERS).collect();
    let hash = faster_hex::hex_string(&Sha256::digest(url)[..12]);
    cache.join(format!("{readable}-{hash}.git"))
}

/// For its owner alone, as it holds private code.
pub(super) fn create_cache(cache: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(cache)
}

/// Waits for other runs. The system lifts the lock when its holders end, however they end.
pub(super) fn lock(mirror: &Path) -> io::Result<File> {
    let file =
        File::options().read(true).append(true).create(true).open(mirror.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

/// Removes what a git that was killed left behind. Only the holder of the lock may.
pub(super) fn tidy(mirror: &Path) -> io::Result<()> {
    let mut pending = vec![mirror.to_owned(), mirror.join("objects/pack")];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let is_ref = path.starts_with(mirror.join("refs"));
            if entry.file_type()?.is_dir() {
                pending.extend(is_ref.then_some(path));
            } else if name.ends_with(".lock") || !is_ref && name.starts_with("tmp_") {
                fs::remove_file(path)?;
            }
        }
    }
    Ok(())
}
