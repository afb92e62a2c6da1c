//! Docker's commands among the runs.

use crate::pipeline::model::{Pipelines, Run};
use crate::pipeline::trigger::Triggers;
use crate::tool::Pattern;

pub fn is_docker(run: &Run, arguments: &str) -> bool {
    &*run.name == "docker" && run.fits(&Pattern(arguments.into()))
}

pub fn live_runs(pipelines: &Pipelines) -> impl Iterator<Item = &Run> {
    pipelines.runs.iter().filter(|run| run.triggers() != Triggers::NEVER)
}
