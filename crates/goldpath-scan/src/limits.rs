//! What a scan refuses to do. Past a limit, whatever the file could have decided is unknown.

pub use goldpath_tree::limits::*;

/// How many hundreds of steps one source file's parse may take. Steps, not time, so that a busy
/// machine gives the same answer.
pub const PARSE_STEPS: usize = 100_000;
/// How many times over the lexer may read one source file.
pub const LEXER_PASSES: usize = 32;
/// How many detectors one signal may expand to, with the signals that it names.
pub const SIGNAL_SIZE: usize = 10_000;
/// How deep detectors and the signals that they name may nest.
pub const SIGNAL_DEPTH: usize = 100;
/// How deep a source file's syntax may nest.
pub const SYNTAX_DEPTH: usize = 2000;
