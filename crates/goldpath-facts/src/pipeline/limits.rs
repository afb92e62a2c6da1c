//! Where reading a pipeline stops. What lies past a limit is a doubt.

pub const COMMANDS: usize = 50_000;
/// Scripts, tasks and pipelines that call each other.
pub const CALL_DEPTH: usize = 24;
/// Statements and wrappers inside each other, through all of those calls.
pub const NESTING: usize = 150;
/// One script or value, with its variables filled in.
pub const SCRIPT_BYTES: usize = 1 << 20;
/// All text, counted each time that it is followed.
pub const FOLLOWED_BYTES: usize = 128 << 20;
/// GitHub's own limit, and more than GitLab's.
pub const MATRIX: usize = 256;
