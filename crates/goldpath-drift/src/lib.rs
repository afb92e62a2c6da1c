//! One [`Contract`] describes a command-line program. From it, [`diff`] judges a change, [`verify`]
//! the running program, and [`check_docs`] its manual. [`draft`] starts one from `--help`.
//!
//! Nothing here knows goldpath's own commands.

mod contract;
mod diff;
mod docs;
mod help;
mod invocation;
pub mod process;
mod verify;

pub use contract::{Argument, Command, Contract, Example, Flag, Outcome, Stream, Streams, Takes};
pub use diff::{Change, Class, Diff, diff};
pub use docs::{DocsReport, Drift, check_docs};
pub use help::{DraftError, draft};
pub use verify::{Fault, FaultKind, Trial, VerifyError, verify};
