//! Hashes that recognise an installed file.

use goldpath_transaction::sha256_hex;

/// A hash that ignores line endings, which git may convert on checkout.
pub(crate) fn fingerprint(content: &[u8]) -> String {
    let lines = content.split_inclusive(|&byte| byte == b'\n');
    let pieces = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
        Some(text) => [text, b"\n"],
        None => [line, b""],
    });
    sha256_hex(&pieces.collect::<Vec<_>>().concat())
}

/// An awf manifest holds the hash of the raw bytes.
pub(crate) fn has_hash(content: &[u8], recorded: &str) -> bool {
    fingerprint(content) == recorded || sha256_hex(content) == recorded
}
