//! Reads a file that an earlier run stored, and says exactly why when it cannot.

use goldpath_document::{Document, Format};
use serde::de::DeserializeOwned;

/// Each reads as the rest of a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("has a merge conflict at line {0}")]
    ConflictMarkers(usize),
    #[error("has format version {found}, and this goldpath reads up to {known}")]
    Newer { found: u64, known: u64 },
    #[error("is malformed at line {}: {}", .0.position.line, .0.message)]
    Malformed(goldpath_document::Error),
}

/// `known` is the newest value of the top-level `version` that the caller understands.
pub fn decode<T: DeserializeOwned>(bytes: &[u8], format: Format, known: u64) -> Result<T, Fault> {
    parse(bytes, format, "version", known)?.decode().map_err(Fault::Malformed)
}

/// The document, unless its version, which is under `key`, is newer than `known`.
pub fn parse(bytes: &[u8], format: Format, key: &str, known: u64) -> Result<Document, Fault> {
    let text = goldpath_document::text(bytes);
    if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        return Err(Fault::ConflictMarkers(index + 1));
    }
    let document = match format {
        Format::Yaml => Document::parse_yaml_without_aliases(&text),
        _ => Document::parse(&text, format),
    };
    let document = document.map_err(Fault::Malformed)?;
    match document.value.get(key).and_then(serde_json::Value::as_u64) {
        Some(found) if found > known => Err(Fault::Newer { found, known }),
        _ => Ok(document),
    }
}
