//! The files that a source brings, and their limits.

use std::collections::BTreeMap;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
pub(super) const MAX_SOURCE_BYTES: u64 = 64 << 20;
pub(super) const MAX_FILES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    pub bytes: Vec<u8>,
    pub executable: bool,
}

impl<T: Into<Vec<u8>>> From<T> for Blob {
    fn from(bytes: T) -> Self {
        Self { bytes: bytes.into(), executable: false }
    }
}

/// By path, with `/` between folders.
pub type Files = BTreeMap<String, Blob>;
