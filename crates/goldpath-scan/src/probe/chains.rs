//! For `explain`: the way from a pipeline to the commands that a detector asks about.

use std::collections::HashSet;

use goldpath_facts::pipeline::{Run, Spot};

use super::ci::{Ci, View};

/// Of the commands that do not count.
const MOST_SHOWN: usize = 3;

/// A depth, a text, and whether the command at the end of the way counts.
pub type Line = (usize, String, Option<bool>);

/// The first command that counts, or else those that almost do. With none, the tools that would.
pub fn followed(ci: &Ci, view: View<'_>) -> Vec<Line> {
    let counts = |run: &&Run| ci.objection(run).is_none() && run.guessed().is_none();
    if let Some(run) = ci.described(view).find(counts) {
        return way_to(run, Some(true));
    }
    let mut seen = HashSet::new();
    let others = ci.described(view).filter(|run| seen.insert((run.spot.file(), run.spot.bytes())));
    let with_reason = |run: &Run| {
        let objection = ci.objection(run);
        let truth = objection.is_some().then_some(false);
        let reason =
            objection.or_else(|| run.guessed().map(|it| format!("{} {}", it.path, it.reason)));
        let mut lines = way_to(run, truth);
        lines.push((lines.len(), format!("but {}", reason.unwrap_or_default()), truth));
        lines
    };
    let mut lines: Vec<Line> = others.take(MOST_SHOWN).flat_map(with_reason).collect();
    if let Ci::Runs(demand) = ci
        && !demand.purposes.is_empty()
        && lines.is_empty()
    {
        let tools = demand.programs(view.context.tools).join(", ");
        lines.push((0, format!("such a command runs one of: {tools}"), Some(false)));
    }
    lines
}

fn way_to(run: &Run, truth: Option<bool>) -> Vec<Line> {
    let at = |text: &str, spot: &Spot| format!("{text} ({}:{})", spot.path(), spot.line());
    let mut steps: Vec<String> = Vec::new();
    for link in run.chain() {
        steps.push(at(
            &link.label.clone().unwrap_or_else(|| format!("`{}`", link.spot.text())),
            &link.spot,
        ));
    }
    steps.push(at(&format!("`{}`", run.line()), &run.spot));
    steps.dedup();
    let started = format!("started {}", run.triggers().phrase());
    let folder = Some(run.folder()).filter(|it| !it.is_empty()).map(|it| format!(", in {it}/"));
    steps[0] = format!("{}, {started}", steps[0]);
    steps.last_mut().into_iter().for_each(|last| last.extend(folder.clone()));
    steps.into_iter().enumerate().map(|(depth, text)| (depth, text, truth)).collect()
}
