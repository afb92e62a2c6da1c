//! Shell scripts: parsed by tree-sitter, then walked as a shell would run them.

mod builtins;
mod condition;
mod failure;
mod handlers;
mod lower;
mod notes;
mod plain;
mod powershell;
mod process;
mod simple;
mod state;
mod syntax;
mod tree;
mod walk;
mod windows;
mod words;

pub use process::{parses, run, run_with};
pub use state::{Options, Session};
pub use windows::run_windows;
pub use words::absolute;
