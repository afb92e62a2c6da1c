//! Recipes for coding agents, and the transaction that installs them without losing a file.

pub mod agent;
pub mod awf;
pub mod native;
pub mod recipe;
pub mod scaffold;
pub mod source;
pub mod stored;
#[cfg(test)]
mod testing;
pub mod transaction;

use sha2::{Digest, Sha256};

/// SHA-256 in lower-case hexadecimal.
pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A hash that ignores line endings, which git may convert on checkout.
fn fingerprint(content: &[u8]) -> String {
    let lines = content.split_inclusive(|&byte| byte == b'\n');
    let pieces = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
        Some(text) => [text, b"\n"],
        None => [line, b""],
    });
    sha256_hex(&pieces.collect::<Vec<_>>().concat())
}
