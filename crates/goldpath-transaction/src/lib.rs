//! Every write to a project: all files land, or none.
//!
//! 1. New contents and a journal are written and synced under [`FOLDER`].
//! 2. Each old file is moved there and compared with what was planned; each new one is linked in.
//! 3. Renaming the journal is the commit point.
//! 4. The old files and the journal are deleted.
//!
//! Whoever takes the lock next undoes a journal that was not committed and finishes one that was.

mod change;
mod disk;
mod error;
mod folder;
mod hash;
mod journal;
mod lock;
mod path;
pub mod stored;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod writer;

pub use change::{Access, Change};
pub use error::{AwfLock, FileError, Owner};
pub use folder::{Folder, Links};
pub use hash::sha256_hex;
pub use lock::Condition;
pub use path::{FOLDER, is_plain_path};
pub use writer::Writer;
