//! tox's environments.

mod config;
mod environments;

pub use environments::run;
