//! Fetching from other hosts. No other crate reaches the network.

mod git;
mod url;

pub use git::{Commit, File, GitError};
pub use url::{has_credentials, is_url};
