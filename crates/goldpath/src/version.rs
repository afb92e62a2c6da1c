//! The release that this binary is.

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
