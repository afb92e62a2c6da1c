//! Versions that one step of a GitHub workflow hands to another.

use goldpath_document::{Format, Node};
use goldpath_tree::{paths, wildcard_matches};

use super::reader::Reader;
use crate::pipeline::Spot;

/// Where the version in a step's output comes from.
pub enum Origin<'r> {
    /// A set-up step, which is judged itself.
    SetUp,
    /// A script that reads this file, which sets the runtime.
    File(&'r str),
}

/// `None` unless the input at `spot` is such an output, or a variable that a script sets.
pub fn origin<'r>(reader: &Reader<'r>, runtime: &str, spot: &Spot) -> Option<Origin<'r>> {
    let written = spot.text();
    if let Some((_, variable)) = written.split_once("env.") {
        let assignment = format!("{}=", variable.split([' ', '}']).next()?);
        let sets_it = |text: &str| {
            let mut lines = text.lines().filter(|it| it.contains(&assignment));
            lines.find_map(|it| in_script(reader, runtime, it))
        };
        return reader.inventory.with_text(spot.file(), sets_it).ok()?;
    }
    let document = reader.inventory.document(spot.file(), Format::Yaml).ok()?;
    let step = step_behind(document.root(), &written, spot)?;
    let Some(uses) = step.text_of("uses") else {
        return in_script(reader, runtime, step.text_of("run")?);
    };
    let action = uses.split('@').next()?;
    let mut known = reader.runtimes.get(runtime)?.inputs.keys();
    match known.any(|it| wildcard_matches(it, action)) {
        true => Some(Origin::SetUp),
        false => {
            let mut inputs = step.each("with").flat_map(Node::entries);
            inputs.find_map(|(_, it)| in_script(reader, runtime, it.text()?))
        }
    }
}

fn in_script<'r>(reader: &Reader<'r>, runtime: &str, script: &str) -> Option<Origin<'r>> {
    let settings = reader.found.settings.iter().filter(|it| it.runtime == runtime);
    let mut files = settings.map(|it| reader.path(it.file));
    let asks_the_installed_one = ["version", "--version", "-v", "-V", "env GOVERSION"]
        .iter()
        .any(|it| script.contains(&format!("$({runtime} {it}")));
    let file = files.find(|it| script.contains(paths::name(it))).map(Origin::File);
    file.or(asks_the_installed_one.then_some(Origin::SetUp))
}

/// Follows `needs.JOB.outputs.NAME` and `steps.ID.outputs.NAME`.
fn step_behind<'d>(workflow: Node<'d>, written: &str, spot: &Spot) -> Option<Node<'d>> {
    let jobs = workflow.get("jobs")?;
    let (job, written) = match output_of("needs.", written) {
        Some((job, name)) => (jobs.get(job)?, jobs.at(&[job, "outputs", name])?.text()?),
        None => {
            (jobs.entries().find(|(_, it)| it.range().contains(&spot.bytes().start))?.1, written)
        }
    };
    let (id, _) = output_of("steps.", written)?;
    job.each("steps").find(|it| it.text_of("id") == Some(id))
}

/// The owner and the name in `CONTEXT.OWNER.outputs.NAME`.
fn output_of<'t>(context: &str, text: &'t str) -> Option<(&'t str, &'t str)> {
    let (owner, rest) = text.split_once(context)?.1.split_once(".outputs.")?;
    Some((owner, rest.split([' ', '}']).next()?))
}
