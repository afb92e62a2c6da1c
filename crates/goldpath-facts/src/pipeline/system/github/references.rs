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

/// Lists those of the workflows, of the actions that they use, and of the ones that the repository offers.
pub fn list(reader: &mut Reader<'_>, workflows: &[FileId]) {
    let mut offered = offered_actions(reader);
    // One in any other folder is listed once a step uses it.
    offered.retain(|&id| reader.path(id).starts_with(".github/") || !reader.path(id).contains('/'));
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
            pending.extend(local_path(name).and_then(|folder| action_file(reader, folder)));
            reader.found.actions.push((name.to_owned(), Spot::of(&source, node)));
        }
    }
}
