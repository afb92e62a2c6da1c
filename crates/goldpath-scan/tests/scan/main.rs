#![allow(clippy::unwrap_used)]

mod definitions;
mod ecosystems;
mod languages;
mod primitives;
mod revisions;
mod support;
#[cfg(unix)]
mod trouble;
mod walk;
