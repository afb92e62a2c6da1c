//! Why a command failed, in the terms of error schema 1.

use std::io;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::interrupt::Signal;

pub const FAILED: u8 = 1;
const BAD_SYNTAX: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Conflict,
    ModifiedFile,
    MissingFile,
    NotFound,
    InvalidPath,
    FileTooLarge,
    InvalidRecipe,
    InvalidManifest,
    Interrupted(Signal),
    Unknown,
    /// The system's own name for an error, such as `EACCES`.
    Os(&'static str),
    /// A `commander.*` or `awf.*` code.
    Syntax(&'static str),
}

impl Code {
    pub fn of_io(error: &io::Error) -> Self {
        Self::Os(match error.kind() {
            io::ErrorKind::NotFound => "ENOENT",
            io::ErrorKind::PermissionDenied => "EACCES",
            io::ErrorKind::AlreadyExists => "EEXIST",
            io::ErrorKind::NotADirectory => "ENOTDIR",
            io::ErrorKind::IsADirectory => "EISDIR",
            io::ErrorKind::DirectoryNotEmpty => "ENOTEMPTY",
            io::ErrorKind::ReadOnlyFilesystem => "EROFS",
            io::ErrorKind::StorageFull => "ENOSPC",
            io::ErrorKind::QuotaExceeded => "EDQUOT",
            io::ErrorKind::FileTooLarge => "EFBIG",
            io::ErrorKind::InvalidFilename => "ENAMETOOLONG",
            _ => return Self::Unknown,
        })
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Conflict => "CONFLICT",
            Self::ModifiedFile => "MODIFIED_FILE",
            Self::MissingFile => "MISSING_FILE",
            Self::NotFound => "NOT_FOUND",
            Self::InvalidPath => "INVALID_PATH",
            Self::FileTooLarge => "FILE_TOO_LARGE",
            Self::InvalidRecipe => "INVALID_RECIPE",
            Self::InvalidManifest => "INVALID_MANIFEST",
            Self::Interrupted(_) => "INTERRUPTED",
            Self::Unknown => "UNKNOWN_ERROR",
            Self::Os(code) | Self::Syntax(code) => code,
        }
    }

    /// The `error` field.
    pub fn class(self) -> &'static str {
        match self {
            Self::Interrupted(_) => "AbortError",
            Self::Unknown | Self::Os(_) => "Error",
            Self::Syntax(_) => "CommanderError",
            _ => "AwfError",
        }
    }

    pub fn exit(self) -> u8 {
        match self {
            Self::Interrupted(signal) => signal.exit(),
            Self::Syntax(_) => BAD_SYNTAX,
            _ => FAILED,
        }
    }
}

#[derive(Debug)]
pub struct Failure {
    pub code: Code,
    pub message: String,
    pub remediation: String,
    pub retryable: bool,
    pub details: Box<Map<String, Value>>,
}

impl Failure {
    pub fn new(code: Code, message: impl Into<String>, remediation: impl Into<String>) -> Self {
        let (message, remediation) = (message.into(), remediation.into());
        Self { code, message, remediation, retryable: false, details: Box::default() }
    }

    /// A writing command has stopped because it was asked to. The frame puts in the real signal.
    pub fn cancelled() -> Self {
        Self::interrupted(Signal::Interrupt)
    }

    pub fn interrupted(signal: Signal) -> Self {
        let message = format!("Stopped by {}; nothing was changed.", signal.name());
        Self::new(Code::Interrupted(signal), message, "Run the command again.")
            .detail("signal", signal.name())
    }

    pub fn detail(mut self, key: &str, value: impl Serialize) -> Self {
        self.details.insert(key.into(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    pub fn retryable(self) -> Self {
        Self { retryable: true, ..self }
    }
}
