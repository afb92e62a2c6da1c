//! The forms of text in awf's contracts.

pub const KEBAB_CASE: &str = "^[a-z0-9]+(-[a-z0-9]+)*$";
/// Minutes or hours.
pub const DURATION: &str = "^[1-9][0-9]*[mh]$";
pub const SHA256: &str = "^[0-9a-f]{64}$";
/// The calendar is left to the `date-time` format.
pub const INSTANT: &str = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-5][0-9](\.[0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})$";

/// A semantic version.
pub fn semver() -> String {
    let number = "(0|[1-9][0-9]*)";
    let word = format!("({number}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)");
    let build = "[0-9A-Za-z-]+";
    format!(r"^{number}(\.{number}){{2}}(-{word}(\.{word})*)?(\+{build}(\.{build})*)?$")
}
