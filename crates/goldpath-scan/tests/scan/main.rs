#![allow(clippy::unwrap_used)]

mod definitions;
mod primitives;
mod support;
#[cfg(unix)]
mod trouble;
mod walk;
