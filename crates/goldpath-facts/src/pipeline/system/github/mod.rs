//! GitHub Actions, and the forges that share its format.

mod event;
mod expression;
mod matrix;
mod origins;
mod references;
mod scope;
mod steps;
mod trace;
mod visitor;
mod workflow;

pub use visitor::Visitor;
pub use workflow::read;
