use crate::lines::Position;

/// How deep values may nest in any format.
pub const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub position: Position,
    pub message: String,
    /// The nearest valid key or value, when the fault looks like a typing slip.
    pub suggestion: Option<String>,
}

impl Error {
    pub(crate) fn at(position: Position, message: impl ToString) -> Self {
        Self { position, message: message.to_string(), suggestion: None }
    }

    pub(crate) fn too_deep(position: Position) -> Self {
        Self::at(position, format!("nested more than {MAX_DEPTH} levels deep"))
    }
}
