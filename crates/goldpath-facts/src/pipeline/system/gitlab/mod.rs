//! GitLab CI.

mod condition;
mod config;
mod jobs;
mod rules;

pub use jobs::read;
