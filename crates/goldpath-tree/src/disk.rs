//! Reads from disk that are bounded in size.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::limits;

pub fn read_bounded(file: File) -> io::Result<Vec<u8>> {
    read_at_most(file, limits::FILE_BYTES)
}

pub fn read_at_most(file: File, most: u64) -> io::Result<Vec<u8>> {
    let size = size_of(&file)?;
    if size > most {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `File::metadata` asks the system for more, and is slower.
#[cfg(unix)]
fn size_of(file: &File) -> io::Result<u64> {
    Ok(rustix::fs::fstat(file)?.st_size as u64)
}

#[cfg(not(unix))]
fn size_of(file: &File) -> io::Result<u64> {
    Ok(file.metadata()?.len())
}

pub fn read_part(mut file: File, start: u64, length: usize) -> io::Result<Vec<u8>> {
    let size = size_of(&file)?.saturating_sub(start).min(length as u64);
    if start > 0 {
        file.seek(SeekFrom::Start(start))?;
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads one of git's own small files, unless it is absent, a link or a pipe.
pub fn read_regular_text(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    Some(goldpath_document::text(&File::open(path).and_then(read_bounded).ok()?).into_owned())
}
