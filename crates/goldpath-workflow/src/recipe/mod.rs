//! Recipes: the bundle of seven files that describes a workflow, and catalogs of them.

mod bundle;
mod catalog;
mod error;
pub mod files;
mod folder;
mod lint;
mod placeholder;
mod rules;
mod schema;
mod vocabulary;

pub use bundle::Bundle;
pub use catalog::Catalog;
pub use error::RecipeError;
pub use lint::{LintIssue, Severity, lint};
pub use schema::*;
pub use vocabulary::*;

pub const SCHEMA_VERSION: u32 = 4;

/// Whose rules a bundle is read by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// One maintainer and one licence, no placeholder text, and every byte kept as it is.
    Awf,
    /// Any maintainer and licence. A BOM and CRLF line endings are dropped.
    Native,
}

/// Whether `id` is lowercase kebab-case.
pub fn is_valid_id(id: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    id.split('-').all(|word| !word.is_empty() && word.bytes().all(is_plain))
}
