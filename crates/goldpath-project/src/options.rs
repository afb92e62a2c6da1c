//! What a caller may choose over `goldpath.toml`.

use std::path::Path;

use goldpath_standard::{Detail, FailOn};

/// Which standard applies.
#[derive(Clone, Copy, Default)]
pub struct Choices<'a> {
    /// A catalog folder to lay over the configured ones.
    pub catalog: Option<&'a Path>,
    /// An id, `ID@VERSION` or a file, in place of the configured profiles or the best fit.
    pub profile: Option<&'a str>,
    /// The day on which support dates and waivers are judged, in place of the clock's.
    pub today: Option<jiff::civil::Date>,
}

/// What is evaluated, and what the gate asks.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub focus: Focus<'a>,
    pub known: Known<'a>,
    /// When there are any, the gate asks that these rules pass and nothing else. Nothing excuses them.
    pub rules: &'a [String],
    pub fail_on: Option<FailOn>,
    pub min_score: Option<u32>,
    pub detail: Detail,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            focus: Focus::Repository,
            known: Known::Baseline,
            rules: &[],
            fail_on: None,
            min_score: None,
            detail: Detail::Evidence,
        }
    }
}

/// What is judged. A package or component is named by its folder or manifest.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    Repository,
    Package(&'a str),
    /// All the components that are there, when several share a folder.
    Component(&'a str),
}

/// Which failures were there before, and so do not fail the gate.
#[derive(Clone, Copy)]
pub enum Known<'a> {
    Nothing,
    /// Those in the baseline's file, if there is one.
    Baseline,
    /// Those of a git revision, under today's configuration.
    Since(&'a str),
}
