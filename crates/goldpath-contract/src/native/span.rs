//! Where in a file something is written.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A stretch of a file. It is empty when the file as a whole is meant, or the text is redacted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Span {
    pub start: Position,
    /// Just after the last character.
    pub end: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    /// Counts from 1.
    pub line: u32,
    /// Counts Unicode code points from 1. A byte order mark does not count.
    pub column: u32,
}

impl Span {
    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }
}
