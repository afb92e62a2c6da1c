//! A parsed catalog file, and errors that point into it.

use std::collections::BTreeMap;
use std::fmt;

use goldpath_document::{Document, Format, Position, text};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The files of a catalog, by their path below its folder with `/` between the parts.
pub type CatalogFiles = BTreeMap<String, Vec<u8>>;

/// A mistake in a catalog.
#[derive(Debug, thiserror::Error)]
pub struct CatalogError {
    /// Relative to the catalog's folder.
    pub path: String,
    pub position: Option<Position>,
    pub message: String,
    /// The known name nearest to a mistyped one.
    pub suggestion: Option<String>,
}

impl CatalogError {
    /// An error about a file as a whole.
    pub fn in_file(path: &str, message: impl Into<String>) -> Self {
        Self { path: path.into(), position: None, message: message.into(), suggestion: None }
    }

    pub(crate) fn suggesting(self, suggestion: Option<&str>) -> Self {
        Self { suggestion: suggestion.map(String::from), ..self }
    }

    fn in_document(path: &str, error: goldpath_document::Error) -> Self {
        Self {
            path: path.into(),
            position: Some(error.position),
            message: error.message,
            suggestion: error.suggestion,
        }
    }
}

impl fmt::Display for CatalogError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.position {
            Some(Position { line, column }) => {
                write!(out, "{}:{line}:{column}: {}", self.path, self.message)
            }
            None => write!(out, "{}: {}", self.path, self.message),
        }
    }
}

pub(crate) struct Source {
    pub path: String,
    document: Document,
}

impl Source {
    pub fn parse(path: &str, bytes: &[u8], format: Format) -> Result<Self, CatalogError> {
        let document = Document::parse(&text(bytes), format)
            .map_err(|error| CatalogError::in_document(path, error))?;
        Ok(Self { path: path.into(), document })
    }

    pub fn value(&self) -> &Value {
        &self.document.value
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, CatalogError> {
        self.document.decode().map_err(|error| CatalogError::in_document(&self.path, error))
    }

    /// An error at the value that a JSON pointer names.
    pub fn error(&self, pointer: &str, message: impl Into<String>) -> CatalogError {
        CatalogError {
            position: Some(self.document.position(pointer)),
            ..CatalogError::in_file(&self.path, message)
        }
    }
}
