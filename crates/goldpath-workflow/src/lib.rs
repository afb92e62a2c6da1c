//! Recipes for coding agents, and the records of their installations.

pub mod agent;
pub mod awf;
mod hash;
pub mod native;
pub mod recipe;
pub mod scaffold;
pub mod source;

pub use goldpath_transaction::{self as transaction, sha256_hex, stored};
