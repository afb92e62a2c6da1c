//! GitHub Actions, and the forges that share its format.

mod event;
mod expression;
mod matrix;
mod references;
mod scope;
mod steps;
mod workflow;

pub use workflow::read;
