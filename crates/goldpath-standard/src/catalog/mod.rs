//! The profiles and signals that a run can use: the built-in ones, and those added over them.

pub(crate) mod builtin;
mod cache;
mod layered;
mod lineage;
mod load;
mod manifest;
mod scope;
mod shelf;
mod source;
mod verify;

pub use layered::{Catalog, NoSuchDigest, UnknownProfile};
pub use lineage::MOST_LINEAGES;
pub use load::SignalFile;
pub(crate) use scope::Scope;
pub use source::{CatalogError, CatalogFiles};
