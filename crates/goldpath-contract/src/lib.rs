//! What goldpath prints under `--json`, as types that a consumer can link.
//!
//! Each module is one front's contract. Nothing here touches the file system or the scan engine.

pub mod awf;
pub mod native;
pub mod provider;
