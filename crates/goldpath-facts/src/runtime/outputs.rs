//! Versions that one step of a GitHub workflow hands to another.

use std::collections::BTreeSet;

use goldpath_document::{Format, Node};
use goldpath_tree::paths;

use super::reader::Reader;
use crate::pipeline::Spot;

/// Where the version in a step's output comes from.
pub enum Origin<'r> {
    /// A set-up step, which is judged itself.
    SetUp,
    /// A script that reads this file, which sets the runtime.
    File(&'r str),
    /// A variable with this value, in a file that a script loads or in a makefile.
    Variable(String),
}

/// `None` unless the input at `spot` is such an output, or a variable that a script sets.
pub fn origin<'r>(reader: &Reader<'r>, runtime: &str, spot: &Spot) -> Option<Origin<'r>> {
    let written = spot.text();
    if let Some((_, variable)) = written.split_once("env.").filter(|it| it.0.ends_with([' ', '{']))
    {
        let variable = variable.split([' ', '}']).next()?;
        let assignment = format!("{variable}=");
        let sets_it = |text: &str| {
            let mut lines = text.lines().filter(|it| it.contains(&assignment));
            let loaded = || assigned(reader, text, &|it| it == variable);
            lines.find_map(|it| in_script(reader, runtime, it)).or_else(loaded)
        };
        return reader.inventory.with_text(spot.file(), sets_it).ok()?;
    }
    let document = reader.inventory.document(spot.file(), Format::Yaml).ok()?;
    let step = step_behind(document.root(), &written, spot)?;
    let definition = reader.runtimes.get(runtime)?;
    let Some(uses) = step.text_of("uses") else {
        let script = step.text_of("run")?;
        let is_its = |name: &str| definition.is_versioned_by(name);
        let has_a_prefix = |name: &str| name.split_once('_').is_some_and(|it| is_its(it.1));
        return in_script(reader, runtime, script)
            .or_else(|| assigned(reader, script, &is_its))
            .or_else(|| assigned(reader, script, &has_a_prefix));
    };
    match definition.is_set_up_by(uses) {
        true => Some(Origin::SetUp),
        false if uses.contains("dotenv") => {
            let path = step.at(&["with", "path"]).and_then(Node::text).unwrap_or(".env");
            assigned(reader, path, &|name| definition.is_versioned_by(name))
        }
        false if uses.contains("engines") => in_script(reader, runtime, "package.json"),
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

/// The one number that the files which a script loads give to such a variable.
fn assigned<'r>(
    reader: &Reader<'r>,
    script: &str,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Option<Origin<'r>> {
    let words =
        BTreeSet::from_iter(script.split(|c: char| c.is_whitespace() || "\"'()<;".contains(c)));
    let mut files = Vec::from_iter(words.iter().filter_map(|it| reader.file_ending(it)));
    if words.contains("make") {
        let is_a_makefile = |path: &str| path == "Makefile" || paths::has_extension(path, &["mk"]);
        files.extend(
            (0..reader.inventory.files().len()).filter(|&it| is_a_makefile(reader.path(it))),
        );
    }
    let value = |line: &str| {
        let (name, value) = line.trim_start().trim_start_matches("export ").split_once('=')?;
        let value = value.split_whitespace().next()?.trim_matches(['"', '\'']);
        (value.starts_with(char::is_numeric) && is_wanted(name.trim_end_matches([' ', ':', '?'])))
            .then(|| value.to_owned())
    };
    let values =
        |file| reader.inventory.with_text(file, |it| Vec::from_iter(it.lines().filter_map(value)));
    let mut values = BTreeSet::from_iter(files.into_iter().flat_map(values).flatten());
    values.pop_first().filter(|_| values.is_empty()).map(Origin::Variable)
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
