//! Builds whose steps are code: `cargo xtask`, Mage, Cake, NUKE and Bullseye.

mod outline;
mod sources;
mod tasks;
mod tokens;

pub use tasks::{run, run_named_task};
