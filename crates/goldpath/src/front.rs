//! The command-line fronts.

use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum Front {
    Native,
    Provider,
    Awf,
}
