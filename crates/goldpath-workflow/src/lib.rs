//! Recipes for coding agents, and the transaction that installs them without losing a file.

pub mod agent;
pub mod awf;
pub mod native;
pub mod recipe;
pub mod stored;
#[cfg(test)]
mod testing;
pub mod transaction;

use sha2::{Digest, Sha256};

/// SHA-256 in lower-case hexadecimal.
pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
