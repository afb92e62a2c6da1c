//! Recipes: the bundle of seven files that describes a workflow, and catalogs of them.

mod bundle;
pub(crate) mod catalog;
mod dialect;
mod error;
pub mod files;
mod folder;
mod id;
mod lint;
mod placeholder;
mod rules;
mod schema;
mod vocabulary;

pub use bundle::Bundle;
pub use catalog::Catalog;
pub use dialect::Dialect;
pub use error::RecipeError;
pub use id::is_valid_id;
pub use lint::{LintIssue, Severity, lint};
pub use schema::*;
pub use vocabulary::*;
