//! Jenkins.

mod groovy;
mod pipeline;

pub use pipeline::read;
