//! The steps of a job or of a composite action.

use std::sync::Arc;

use goldpath_document::{Format, Node};
use goldpath_tree::paths;

use super::references::{action_file, local_path, steps_of};
use super::scope::Scope;
use super::shared::is_shared;
use crate::pipeline::action;
use crate::pipeline::model::{Clues, Reach};
use crate::pipeline::provision;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::runner::{self, script::run_in};
use crate::pipeline::shell::{self, Options};
use crate::pipeline::system::yaml::{is_true, text_of};
use crate::scalar::scalar;

/// `defaults.run`
#[derive(Clone, Default)]
pub struct Defaults {
    pub shell: Option<String>,
    pub folder: Option<String>,
}

/// `scope` keeps the variables that a step hands on.
pub fn run(reader: &mut Reader<'_>, scope: &mut Scope, holder: Node<'_>, defaults: &Defaults) {
    let steps = steps_of(holder);
    for (index, &step) in steps.iter().enumerate() {
        let spot = scope.spot(step);
        if !reader.spend(512 + 32 * scope.frame.environment.len(), &spot, &scope.frame) {
            return;
        }
        let mut own = scope.clone();
        own.add_environment(step);
        let groups = steps[..index]
            .iter()
            .filter(|it| it.get("parallel").is_some() && it.range().contains(&step.range().start));
        for holder in groups.copied().chain([step]) {
            own.obey(holder);
            if !is_checked_later(holder, &steps[index + 1..]) {
                own.allow_failure(holder);
            }
        }
        // A step that this cell skips only shows what does not count, and once is enough for that.
        let is_skipped = own.events.is_empty() && !scope.events.is_empty();
        if is_skipped && !reader.is_first((scope.source.id, step.range(), own.frame.standing())) {
            continue;
        }
        let id = step.text_of("id");
        if is_true(step.get("background"))
            && id.is_some()
            && steps[index..].iter().any(|it| it.text_of("cancel") == id)
        {
            own.frame.forgive("it runs in the background until it is cancelled", &spot);
        }
        let handed_on = match (step.get("run"), step.get("uses")) {
            (Some(script), _) => run_script(reader, &own, step, script, defaults),
            (_, Some(uses)) => run_action(reader, &own, step, uses),
            _ => continue,
        };
        handed_on
            .into_iter()
            .filter(|_| !own.events.is_empty())
            .for_each(|(name, value)| scope.frame.set(&name, value));
    }
}

/// A step may continue on error so that a later one can report its outcome and fail then.
fn is_checked_later(step: Node<'_>, later: &[Node<'_>]) -> bool {
    let Some(id) = step.text_of("id").filter(|_| step.get("continue-on-error").is_some()) else {
        return false;
    };
    let fails_on_it = |it: &Node<'_>| {
        let text = it.value.to_string();
        text.contains(&format!("steps.{id}.outcome"))
            && ["exit 1", "setFailed"].iter().any(|it| text.contains(it))
    };
    later.iter().filter(|it| !is_true(it.get("continue-on-error"))).any(fails_on_it)
}

pub fn run_script(
    reader: &mut Reader<'_>,
    scope: &Scope,
    step: Node<'_>,
    node: Node<'_>,
    defaults: &Defaults,
) -> Vec<(String, String)> {
    let Some(script) = scope.script(node) else { return Vec::new() };
    let folder = step.get("working-directory").map(|it| scope.text(it)).or(defaults.folder.clone());
    let mut frame = scope.frame.in_folder(&reader.folder("", folder.as_deref().unwrap_or(".")));
    if let Some(name) = step.get("name").and_then(scalar) {
        frame = frame.through(format!("step {name}"), scope.spot(step));
    }
    let options =
        match step.get("shell").map(|it| scope.text(it)).or(defaults.shell.clone()).as_deref() {
            Some("bash") => Options::STRICT,
            Some("sh") => Options::ERREXIT,
            None if scope.system != "Windows" => Options::ERREXIT,
            Some(shell) if !crate::pipeline::unknown::is_known(shell) => Options::ERREXIT,
            shell => {
                run_in(reader, shell.unwrap_or("pwsh"), script, &frame);
                return Vec::new();
            }
        };
    shell::run(reader, script, options, &frame).to_vec()
}

/// Keeps the folder into which a step checks this repository out.
pub fn note_checkout(reader: &mut Reader<'_>, action: &str, input: action::Inputs<'_>) {
    if action.starts_with("actions/checkout@")
        && input("repository").is_none_or(|it| !crate::pipeline::unknown::is_known(&it.text))
    {
        let folder = input("path")
            .and_then(|it| paths::resolve("", it.text.trim_start_matches(ROOT).trim_matches('/')));
        reader.checkouts.extend(folder.filter(|it| !it.is_empty()));
    }
}

fn run_action(
    reader: &mut Reader<'_>,
    scope: &Scope,
    step: Node<'_>,
    uses: Node<'_>,
) -> Vec<(String, String)> {
    let (name, spot) = (scope.text(uses), scope.spot(uses));
    let input = |name: &str| scope.script(step.at(&["with", name])?);
    let Some(folder) = local_path(&name) else {
        note_checkout(reader, &name, &input);
        let folder =
            ["working-directory", "working_directory", "workdir"].into_iter().find_map(input);
        let frame =
            scope.frame.in_folder(&reader.folder("", folder.as_ref().map_or(".", |it| &it.text)));
        if let Some(image) = name.strip_prefix("docker://") {
            provision::service(reader, image, spot.clone(), &frame);
        }
        for (key, node) in step.each("with").flat_map(Node::entries) {
            provision::input(reader, &name, key, &scope.text(node), scope.spot(node), &frame);
        }
        action::uses(reader, &name, &input, &spot, &frame);
        return Vec::new();
    };
    action::record(reader, &name, &spot, &scope.frame);
    // `./` starts in the workspace, and `$/` in the repository of the file at hand.
    let is_elsewhere = name.starts_with('$') && is_shared(reader, &scope.source);
    let Some(file) = action_file(reader, folder).filter(|_| !is_elsewhere) else {
        reader.doubt(
            &spot,
            format!("uses {name}, which is not in this repository"),
            Reach::Steps,
            &scope.frame,
        );
        return Vec::new();
    };
    let Some(source) = reader.open(file, Some(Format::Yaml), Reach::File, &scope.frame) else {
        return Vec::new();
    };
    let Some((root, runs)) = source.root().and_then(|root| Some((root, root.get("runs")?))) else {
        return Vec::new();
    };
    if runs.get("steps").is_none() {
        if let Some(image) = runs.text_of("image").filter(|it| !it.contains("://")) {
            let frame = scope.frame.through(format!("uses {name}"), spot.clone());
            runner::build_and_start(reader, image, &frame.in_folder(paths::parent(&source.path)));
        }
        let mut clues = Clues { may_be_tests: true, ..Clues::default() };
        clues.add_words(&runs.value.to_string());
        reader.doubt(
            &spot,
            format!("uses {name}, whose steps are code"),
            Reach::Program(Arc::new(clues)),
            &scope.frame,
        );
        return Vec::new();
    }
    // An action's inputs are always strings.
    let mut inputs = scope.inputs_for(step, root.get("inputs"));
    inputs
        .as_object_mut()
        .into_iter()
        .flat_map(|it| it.values_mut())
        .for_each(|it| *it = text_of(it).into());
    let frame = scope.frame.through(format!("uses {name}"), spot.clone());
    let mut inside =
        Scope { source: source.clone(), frame, inputs: Some(inputs.into()), ..scope.clone() };
    inside.frame.set("GITHUB_ACTION_PATH", format!("{ROOT}/{}", paths::parent(&source.path)));
    reader.call(file, &spot, &scope.frame, |reader| {
        run(reader, &mut inside, runs, &Defaults::default())
    });
    let is_new = |(name, value): &(&str, &str)| {
        *name != "GITHUB_ACTION_PATH" && scope.frame.variable(name) != Some(value)
    };
    inside
        .frame
        .environment
        .iter()
        .filter(is_new)
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}
