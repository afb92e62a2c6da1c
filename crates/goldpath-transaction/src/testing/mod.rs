//! What tests need to write through a transaction, and to break one off.
#![allow(clippy::unwrap_used, reason = "a helper that cannot do its job should fail the test")]

pub mod faults;
mod scratch;

pub use scratch::{Files, contents, files, project, write};
