//! Runs detectors over a repository and answers with a verdict and its evidence.
//!
//! A [`Tree`] lists and reads files. An [`Inventory`] gives each file a role, a language and a
//! package. A [`Program`] holds compiled [`Signal`]s, and a [`Scan`] answers questions about them.
//! This crate knows primitives, languages and ecosystems; it knows no signal or rule by name.

mod ci;
mod detector;
mod ecosystem;
mod glob;
mod inventory;
mod language;
pub mod limits;
mod list;
mod outline;
mod paths;
mod place;
mod probe;
mod program;
mod role;
mod scan;
mod sieve;
mod syntax;
mod trace;
mod tree;
mod verdict;

pub use detector::{Condition, Detector, Example, Examples, Signal, Signals};
pub use ecosystem::{Dependency, DependencyKind, Package, Reference};
pub use glob::glob_matches;
pub use inventory::{Area, Inventory, Usage};
pub use list::List;
pub use program::{DetectorError, Fault, Program, SignalId};
pub use role::Role;
pub use scan::{Purpose, Question, Scan};
pub use trace::TraceLine;
pub use tree::{
    Entry, EntryKind, Exclusions, FolderTree, Listing, MemoryTree, RevisionError, RevisionTree,
    RootError, Tree,
};
pub use verdict::{Finding, Problem, Verdict};
