//! Azure Pipelines.

mod condition;
mod pipeline;

pub use pipeline::{OWN_FILES, elsewhere, read};
