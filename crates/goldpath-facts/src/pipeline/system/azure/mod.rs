//! Azure Pipelines.

mod condition;
mod pipeline;

pub use pipeline::read;
