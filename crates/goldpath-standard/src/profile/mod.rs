//! A profile as the engine uses it, whichever kind of file it came from.

mod content;
mod definition;
mod draft;
mod entry;
mod file;
mod guidance;
mod resolved;
mod rule;
pub(crate) mod scalars;
pub(crate) mod version;

pub(crate) use content::Content;
pub(crate) use definition::Definition;
pub(crate) use draft::{Draft, Mistake};
pub use file::ProfileFile;
pub use guidance::{Guidance, Reference, ReferenceKind};
pub use resolved::{Origin, Profile};
pub use rule::{Extent, Rule, Severity};
