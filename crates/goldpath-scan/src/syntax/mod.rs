//! Syntax trees, and the questions that every language answers in the same way.

pub mod bindings;
mod parser;
pub mod pattern;
pub mod source;
pub mod sources;
pub mod strings;
