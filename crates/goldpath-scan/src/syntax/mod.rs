//! Syntax trees, and the questions that every language answers in the same way.

mod bindings;
pub(crate) mod excerpt;
mod pattern;
mod source;
mod strings;
pub(crate) mod words;

pub(crate) use bindings::origins_of_receiver;
pub(crate) use pattern::{CodePattern, Grammar};
pub(crate) use source::{Focus, Mention, Source, Sources};
pub(crate) use strings::{ConstantIndex, Strings};
