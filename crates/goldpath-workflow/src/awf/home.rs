//! Where awf keeps its own files.

/// The folder of a target that holds awf's own files.
pub const HOME: &str = ".agentic-workflows";
pub const CONFIG: &str = ".agentic-workflows/config.yml";
