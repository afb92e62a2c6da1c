//! Every `uses`, whether or not its step can run.

use std::collections::BTreeSet;

use goldpath_document::{Format, Node};
use goldpath_tree::{Role, paths};

use crate::FileId;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::reader::Reader;
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::entries;

/// The path of `./here` or `$/here`; `None` for something from another repository.
pub fn local_path(reference: &str) -> Option<&str> {
    reference
        .strip_prefix("./")
        .or(reference.strip_prefix("$/"))
        .or((reference == ".").then_some(""))
}

/// `./PATH` for `owner/name/PATH@ref` where that is this repository: it has such an action or reusable
/// workflow, and links to itself under that name. Any other reference stays as it is.
pub fn localized(reader: &Reader<'_>, caller: FileId, reference: &str) -> String {
    const MANIFESTS: [&str; 5] =
        ["go.mod", "package.json", "Cargo.toml", "pyproject.toml", "pom.xml"];
    let own = || {
        let mut parts = reference.split_once('@')?.0.splitn(3, '/');
        let (owner, name, path) = (parts.next()?, parts.next()?, parts.next().unwrap_or_default());
        let inventory = reader.inventory;
        let is_reusable = |&id: &FileId| id != caller && inventory.mentions(id, "workflow_call");
        let action =
            || action_file(reader, path).filter(|&it| paths::parent(reader.path(it)) == path);
        inventory.find(path).filter(is_reusable).or_else(action)?;
        // The README of an action links to the other actions in its examples too.
        let readme = (!path.is_empty()).then_some("README.md");
        let address = format!("github.com/{owner}/{name}").to_lowercase();
        let links = |text: &str| {
            let text = text.to_lowercase();
            let mut rests = text.split(&address).skip(1);
            rests.any(|it| !it.starts_with(|c: char| c.is_alphanumeric() || "-_".contains(c)))
        };
        let mut files = MANIFESTS.into_iter().chain(readme).filter_map(|it| inventory.find(it));
        files.any(|it| inventory.with_text(it, links) == Ok(true)).then(|| format!("./{path}"))
    };
    own().unwrap_or_else(|| reference.to_owned())
}

pub fn action_file(reader: &Reader<'_>, folder: &str) -> Option<FileId> {
    reader.find_any(&reader.folder("", folder), &["action.yml", "action.yaml"])
}

/// A job's or an action's steps, with those in `parallel` groups in their place.
pub fn steps_of(holder: Node<'_>) -> Vec<Node<'_>> {
    fn flattened(step: Node<'_>) -> Vec<Node<'_>> {
        [step].into_iter().chain(step.each("parallel").flat_map(flattened)).collect()
    }
    holder.each("steps").flat_map(flattened).collect()
}

/// Those under `.github`, and the product's own at the root or up to two folders below it.
pub fn offered_actions(reader: &Reader<'_>) -> Vec<FileId> {
    let files = reader.inventory.files();
    let is_offered = |&id: &FileId| {
        let (path, role) = (&files[id].path, files[id].role);
        (path.ends_with("action.yml") || path.ends_with("action.yaml"))
            && paths::stem(path) == "action"
            && match path.starts_with(".github/") {
                true => role <= Role::Test,
                false => role == Role::Product && path.matches('/').count() <= 2,
            }
    };
    (0..files.len()).filter(is_offered).collect()
}

/// Beside a product, a workflow that nothing here calls is a leftover, unless the README names it.
pub fn is_offered_workflow(reader: &Reader<'_>, workflow: FileId) -> bool {
    is_in_a_readme(reader, paths::name(reader.path(workflow)))
        || reader.inventory.components().is_empty()
}

/// The one at the root, and each whose folder the README shows in a `uses`.
pub fn is_published_action(reader: &Reader<'_>, action: FileId) -> bool {
    let folder = paths::parent(reader.path(action));
    folder.is_empty() || !folder.starts_with('.') && is_in_a_readme(reader, &format!("/{folder}@"))
}

fn is_in_a_readme(reader: &Reader<'_>, text: &str) -> bool {
    let readmes = ["README.md", ".github/README.md", ".github/workflows/README.md"];
    let mut readmes = readmes.into_iter().filter_map(|it| reader.inventory.find(it));
    readmes.any(|it| reader.inventory.mentions(it, text))
}

/// Lists those of the workflows, of the actions that they use, and of the ones that the repository offers.
pub fn list(reader: &mut Reader<'_>, workflows: &[FileId]) {
    let mut offered = offered_actions(reader);
    // Tools such as Trunk call one in their own dot-folder. Any other is listed once a step uses it.
    offered.retain(|&id| reader.path(id).starts_with('.') || !reader.path(id).contains('/'));
    let mut pending: Vec<FileId> = workflows.iter().copied().chain(offered).collect();
    let mut seen = BTreeSet::new();
    while let Some(file) = pending.pop() {
        let source = seen
            .insert(file)
            .then(|| reader.open(file, Some(Format::Yaml), Reach::File, &Frame::default()));
        let Some(source) = source.flatten() else { continue };
        let Some(root) = source.root() else { continue };
        let holders = entries(root, "jobs").map(|(_, job)| job).chain(root.get("runs"));
        let users = holders.flat_map(|holder| [holder].into_iter().chain(steps_of(holder)));
        for (name, node) in
            users.filter_map(|it| it.get("uses")).filter_map(|node| Some((node.text()?, node)))
        {
            let name = localized(reader, file, name);
            pending.extend(local_path(&name).and_then(|folder| action_file(reader, folder)));
            reader.found.actions.push((name, Spot::of(&source, node)));
        }
    }
}
