//! Runs the small trees that a signal's definition gives as passing and failing examples.

use std::fmt;

use goldpath_scan::{
    Area, DetectorError, Example, Examples, Inventory, MemoryTree, Program, Purpose, Question,
    Scan, Verdict,
};

use crate::catalog::{Catalog, builtin};
use crate::profile::Profile;

/// An example on which its signal gives the wrong answer.
pub struct Miss {
    pub signal: String,
    pub example: String,
    pub expected: bool,
    pub verdict: Verdict,
}

impl fmt::Display for Miss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let observed = self.verdict.truth.map_or("unknown".into(), |truth| truth.to_string());
        write!(out, "{}: \"{}\" is {observed}, not {}", self.signal, self.example, self.expected)?;
        for finding in &self.verdict.found {
            write!(out, "; found {}:{} {}", finding.path, finding.line, finding.text)?;
        }
        self.verdict
            .doubts
            .iter()
            .try_for_each(|doubt| write!(out, "; {}: {}", doubt.path, doubt.reason))
    }
}

/// Every built-in signal's name and examples.
pub fn builtin_examples() -> impl Iterator<Item = (&'static str, &'static Examples)> {
    builtin::signal_names().filter_map(|name| Some((name, builtin::examples(name)?)))
}

/// Tries `signal`, as `profile` sees it, on each example, and returns all that it gets wrong.
pub fn run_examples(
    catalog: &Catalog,
    profile: Option<&Profile>,
    signal: &str,
    examples: &Examples,
) -> Result<Vec<Miss>, DetectorError> {
    let mut program = Program::default();
    let id = catalog.scope(profile).compile(&mut program, signal)?;
    let passing = examples.pass.iter().map(|example| (example, true));
    let mut misses = Vec::new();
    for (example, expected) in passing.chain(examples.fail.iter().map(|example| (example, false))) {
        let tree: MemoryTree = example.files.clone().into_iter().collect();
        let inventory = Inventory::take(&tree);
        // The quick answer and the thorough one take different paths, and both must be right.
        let questions = [Purpose::Expect(true), Purpose::Decide].map(|purpose| Question {
            signal: id,
            area: Area::Repository,
            purpose,
        });
        let verdicts = Scan::new(&inventory, &program).answer(&questions);
        if let Some(verdict) = verdicts.into_iter().find(|verdict| verdict.truth != Some(expected))
        {
            misses.push(Miss { signal: signal.into(), example: title(example), expected, verdict });
        }
    }
    Ok(misses)
}

/// An example without a name goes by its files.
fn title(example: &Example) -> String {
    let paths = || example.files.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
    if example.name.is_empty() { paths() } else { example.name.clone() }
}
