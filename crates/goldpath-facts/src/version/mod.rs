//! Versions and ranges, compared by each ecosystem's own rules.

mod number;
mod range;

pub use number::Number;
pub use range::{Range, Syntax};
