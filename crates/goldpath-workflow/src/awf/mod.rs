//! Installations kept the way awf keeps them: a manifest for each workflow in each target.

pub mod config;
mod drift;
mod error;
mod home;
pub mod lifecycle;
pub mod manifest;
pub mod status;
pub mod target;
mod yaml;

pub use error::Error;
