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
    /// One package, by its folder or manifest, in place of the repository.
    pub package: Option<&'a str>,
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
            package: None,
            known: Known::Baseline,
            rules: &[],
            fail_on: None,
            min_score: None,
            detail: Detail::Evidence,
        }
    }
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
