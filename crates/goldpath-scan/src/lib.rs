//! Runs detectors over a repository and answers with a verdict and its evidence.
//!
//! A [`Tree`] lists and reads files. An [`Inventory`] gives each file a role, a language and a
//! package. A [`Program`] holds compiled [`Signal`]s, and a [`Scan`] answers questions about them.
//! This crate knows primitives, languages and ecosystems; it knows no signal or rule by name.

mod ahead;
pub mod detector;
mod fault;
mod language;
mod leaf;
pub mod limits;
mod matching;
mod place;
mod probe;
mod program;
mod references;
mod rewrite;
mod scan;
mod scope;
mod sieve;
mod subject;
mod syntax;
mod trace;
mod verdict;

pub use ahead::ReadAhead;
pub use detector::{Condition, Example, Examples, Signal, Signals, WrittenDetector as Detector};
pub use fault::{DetectorError, Fault};
pub use goldpath_document::List;
pub use goldpath_document::{Position, Site, Span};
pub use goldpath_facts::runtime::{Runtime, RuntimeFile, RuntimeTable, Support};
pub use goldpath_facts::tool::{TokenTable, Tool, ToolTable, Tools};
pub use goldpath_facts::version::Number;
pub use goldpath_facts::{
    Component, Dependency, DependencyKind, Inventory, Memo, Package, Reference, Usage,
};
pub use goldpath_tree::{
    Entry, EntryKind, Exclusions, FolderTree, GlobIndex, Listing, MemoryTree, Problem,
    RevisionError, RevisionTree, Role, RootError, Tree, glob_matches,
};
pub use place::Area;
pub use program::{Program, SignalId};
pub use rewrite::{rewrite, syntax_errors};
pub use scan::{Purpose, Question, Scan};
pub use subject::Subject;
pub use trace::TraceLine;
pub use verdict::{Finding, Occurrence, Progress, Verdict};
