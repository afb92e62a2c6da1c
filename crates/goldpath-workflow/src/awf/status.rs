//! An installation as it is on disk, judged by its manifest's hashes alone.

use goldpath_transaction::{Folder, sha256_hex};

pub use super::drift::{Drift, State};
use super::manifest::{self, ManagedFile, Manifest};
use super::{Error, target};

pub(super) const MAX_FILE_BYTES: u64 = 4 << 20;

pub struct Installation {
    pub manifest: Manifest,
    pub(super) manifest_bytes: Vec<u8>,
    /// What each of the manifest's files holds now.
    contents: Vec<Option<Vec<u8>>>,
}

impl Installation {
    pub fn find(folder: &Folder, target: &str, id: &str) -> Result<Option<Self>, Error> {
        let Some((manifest, manifest_bytes)) = manifest::read(folder, target, id)? else {
            return Ok(None);
        };
        let read =
            |file: &ManagedFile| folder.read(&target::join(target, &file.path), MAX_FILE_BYTES);
        let contents = manifest.files.iter().map(read).collect::<Result<_, _>>()?;
        Ok(Some(Self { manifest, manifest_bytes, contents }))
    }

    pub fn get(folder: &Folder, target: &str, id: &str) -> Result<Self, Error> {
        Self::find(folder, target, id)?.ok_or_else(|| Error::NotInstalled { id: id.into() })
    }

    /// The files that differ from the manifest, sorted by path.
    pub fn drift(&self) -> Vec<Drift> {
        let drift = |(file, content): (&ManagedFile, Option<&[u8]>)| {
            let state = match content {
                None => State::Missing,
                Some(bytes) if sha256_hex(bytes) == file.hash => return None,
                Some(bytes) if sha256_hex(&with_line_feeds(bytes)) == file.hash => {
                    State::LineEndings
                }
                Some(_) => State::Modified,
            };
            Some(Drift { path: file.path.clone(), state })
        };
        let mut drift: Vec<_> = self.files().filter_map(drift).collect();
        drift.sort_by(|a, b| a.path.cmp(&b.path));
        drift
    }

    /// Fails unless every file is as it was installed.
    pub fn verify(&self) -> Result<(), Error> {
        match self.drift() {
            files if files.is_empty() => Ok(()),
            files => Err(Error::Drifted { id: self.manifest.recipe.clone(), files }),
        }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (&ManagedFile, Option<&[u8]>)> {
        self.manifest.files.iter().zip(self.contents.iter().map(Option::as_deref))
    }
}

fn with_line_feeds(bytes: &[u8]) -> Vec<u8> {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n").into_bytes()
}
