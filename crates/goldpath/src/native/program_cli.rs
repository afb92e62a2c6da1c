//! The arguments that name another program to run.

use std::time::Duration;

use clap::{Args, value_parser};
use goldpath_drift::process::Runner;

use super::commands::Cancelled;

#[derive(Args)]
pub struct Program {
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u64).range(1..))]
    timeout: u64,
    /// The program to run, with any arguments that start it
    #[arg(last = true, value_name = "COMMAND")]
    pub words: Vec<String>,
}

impl Program {
    pub fn runner<'c>(&self, cancelled: Cancelled<'c>) -> Runner<'c> {
        Runner { timeout: Duration::from_secs(self.timeout), cancelled }
    }
}
