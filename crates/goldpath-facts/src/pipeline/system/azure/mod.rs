//! Azure Pipelines.

mod condition;
mod files;
mod pipeline;

pub use files::{OWN_FILES, elsewhere};
pub use pipeline::read;
