//! What a caller asks to be written.

/// One file's planned change. `None` is a file that does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub path: String,
    /// The commit fails if the file no longer holds this.
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// What the user's umask gives.
    Ordinary,
    Executable,
    /// For the owner alone.
    Private,
}
