//! The two sets of rules for a bundle.

/// Whose rules a bundle is read by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// One maintainer and one licence, no placeholder text, and every byte kept as it is.
    Awf,
    /// Any maintainer and licence. A BOM and CRLF line endings are dropped.
    Native,
}
