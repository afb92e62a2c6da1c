//! GitHub Actions, and the forges that share its format.

mod event;
mod expression;
mod matrix;
mod origins;
mod references;
mod scope;
mod shared;
mod steps;
mod token;
mod trace;
mod visitor;
mod workflow;
mod written;

pub use matrix::variants;
pub use origins::expressions_in;
pub use references::{action_file, local_path, steps_of};
pub use scope::Scope;
pub use steps::{Defaults, note_checkout, run_script};
pub use token::{TOKEN, names_the_token};
pub use visitor::Visitor;
pub use workflow::{enter_job, enter_workflow, read, read_started, system_of, workflows};
