//! What a repository's CI really runs.
//!
//! A file in `system` reads one service's pipelines into jobs, and hands their scripts to `shell`.
//! That works out each command's words and whether its failure counts. `command` looks the program
//! up in the tool table, and a file in `runner` follows it into the repository's own tasks, which
//! are shell again. Nothing is ever run.

mod action;
mod attribution;
mod call;
mod command;
mod credit;
mod demand;
mod environment;
mod flow;
mod frame;
pub mod grant;
pub mod hazard;
mod images;
mod limits;
mod locking;
mod model;
mod os;
mod paste;
mod portion;
mod provision;
mod read;
mod reader;
pub mod rewrite;
mod roster;
mod runner;
mod script;
mod settings;
mod shell;
mod spot;
mod system;
mod trigger;
mod unknown;

pub use demand::{Counts, Demand};
pub use frame::{Job, Link, Note};
pub use images::CiImages;
pub use model::{Clues, Doubt, Given, Pipelines, Provision, Reach, Run, RunKind};
pub use read::{Reading, parse_ahead, read_dockerfile, read_pipelines};
pub use roster::Roster;
pub use spot::Spot;
pub use system::is_jenkinsfile;
pub use trigger::{Trigger, Triggers};
