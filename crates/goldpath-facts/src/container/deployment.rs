//! The images of Compose files and Kubernetes manifests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use goldpath_document::{Document, Format, Lines, Node, Site};
use goldpath_tree::{Problem, Role, paths};
use regex::{Captures, Regex};

use super::audience::Audience;
use super::helm;
use super::image::{Image, ImageSource, is_reference};
use super::official::is_tagged_image;
use crate::content::lfs_size;
use crate::files::{File, FileId, FileSet};
use crate::lexing::fixed_regex;

pub(crate) fn is_named_compose(path: &str) -> bool {
    paths::has_extension(path, &["yml", "yaml"])
        && paths::stem(path).split(['.', '-', '_']).any(|it| it == "compose")
}

pub(super) fn read(file_set: &FileSet<'_>, id: FileId) -> Result<Vec<Image>, Problem> {
    let file = &file_set.files()[id];
    if let Some(chart) = helm::chart_of(file_set, &file.path) {
        return helm::read(file_set, id, chart);
    }
    read_manifest(file_set, id).map(|images| in_file(file, images))
}

/// A file for tests or development is used where the repository's builds have run.
pub(super) fn in_file(file: &File, mut images: Vec<Image>) -> Vec<Image> {
    let follows_builds = file.role == Role::Test || Audience::of(&file.path) != Audience::Users;
    images.iter_mut().for_each(|image| image.follows_builds = follows_builds);
    images
}

fn read_manifest(file_set: &FileSet<'_>, file: FileId) -> Result<Vec<Image>, Problem> {
    let path = &file_set.files()[file].path;
    let is_named_compose = is_named_compose(path);
    let kind = |text: &str| {
        if !text.contains("image") {
            (is_named_compose && lfs_size(text.as_bytes()).is_some())
                .then_some(ImageSource::Compose)
        } else if text.contains("apiVersion") && text.contains("kind") {
            (!has_only_schemas(text)).then_some(ImageSource::Kubernetes)
        } else {
            let has_services = text.lines().any(|line| line.trim_end() == "services:");
            // Pipelines have services too.
            let is_pipeline = path.starts_with('.')
                && !path.starts_with(".docker")
                && !path.starts_with(".dev/")
                && !is_named_compose;
            (is_named_compose || has_services && !is_pipeline).then_some(ImageSource::Compose)
        }
    };
    let Some(source) = file_set.with_text(file, kind)? else { return Ok(Vec::new()) };
    file_set.parse(file, |text| {
        let is_template = text.contains("{{") || text.contains("{%");
        match file_set.document_in(file, text, Format::Yaml) {
            Ok(document) if source == ImageSource::Compose => {
                match malformed_service(&document).filter(|_| is_named_compose && !is_template) {
                    Some((name, line)) => {
                        let reason = format!("has a service {name} that is not a mapping");
                        Err(Problem::new(path, reason).on_line(line))
                    }
                    None => Ok(services(&document, &variables_beside(file_set, path))),
                }
            }
            Ok(document) => Ok(workloads(&document)),
            Err(_) if is_template => Ok(literal_images(text, source)),
            Err(error) => Err(Problem::malformed(path, &error)),
        }
    })
}

/// An empty one is valid in a file that overrides another.
fn malformed_service(document: &Document) -> Option<(&str, u32)> {
    let services = document.root().items().filter_map(|it| it.get("services"));
    let mut services = services.flat_map(Node::entries);
    let is_malformed = |node: &Node<'_>| !node.value.is_object() && !node.value.is_null();
    services.find(|(_, it)| is_malformed(it)).map(|(name, it)| (name, it.line()))
}

fn services(document: &Document, variables: &BTreeMap<String, String>) -> Vec<Image> {
    // The first format had its services at the top.
    let services = document.root().items().map(|it| it.get("services").unwrap_or(it));
    let image = |(name, service): (&str, Node<'_>)| {
        let written = service.get("image").filter(|_| !name.starts_with("x-"))?;
        let image = Image::at(document, written, ImageSource::Compose)?;
        let reference = interpolate(&image.reference, variables);
        let is_output = service.get("build").is_some()
            || matches!(service.text_of("pull_policy"), Some("never" | "build"));
        Some(Image { reference, is_output, ..image })
    };
    let mut images: Vec<_> = services.flat_map(Node::entries).filter_map(image).collect();
    let name = |image: &Image| image.reference.trim_end_matches(":latest").to_owned();
    let built: BTreeSet<_> = images.iter().filter(|it| it.is_output).map(name).collect();
    images.iter_mut().for_each(|image| image.is_output = built.contains(&name(image)));
    images
}

/// Those of the `.env` that Compose reads, or the versions in the file that users copy to make it.
fn variables_beside(file_set: &FileSet<'_>, path: &str) -> BTreeMap<String, String> {
    let assignment = |line: &str| {
        let (name, value) = line.split_once('=')?;
        let value = value.split(" #").next()?.trim().trim_matches(['"', '\'']);
        Some((name.trim().to_owned(), value.to_owned()))
    };
    let read = |name: &str| -> Option<BTreeMap<String, String>> {
        let file = file_set.find(&paths::child(paths::parent(path), name))?;
        file_set.with_text(file, |it| it.lines().filter_map(assignment).collect()).ok()
    };
    let copied = || {
        let names = [".env.example", ".env.sample", ".env.template", ".env.dist", "example.env"];
        let mut variables = names.into_iter().find_map(read)?;
        // Anything else may be a placeholder.
        variables
            .retain(|_, it| it.contains("latest") || it.contains(|c: char| c.is_ascii_digit()));
        Some(variables)
    };
    read(".env").or_else(copied).unwrap_or_default()
}

fn interpolate(text: &str, variables: &BTreeMap<String, String>) -> String {
    static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
        fixed_regex(r"\$(?:([0-9A-Z_a-z]+)|\{([0-9A-Z_a-z]+)(?::?-([^{}]*)|:?\?[^{}]*)?\})")
    });
    let value = |found: &Captures<'_>| {
        let name = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        let set = variables.get(name).map(String::as_str).filter(|it| !it.is_empty());
        let value = set.or(found.get(3).map(|it| it.as_str()));
        value.map_or_else(|| format!("${{{name}}}"), String::from)
    };
    if !text.contains('$') {
        return text.to_owned();
    }
    // A default may itself be a variable with a default.
    VARIABLE.replace_all(&VARIABLE.replace_all(text, value), value).into_owned()
}

/// An operator's definitions of resources are long, and pull no image.
fn has_only_schemas(text: &str) -> bool {
    let defines = |it: &str| it.contains("\nkind: CustomResourceDefinition");
    text.split("\n---").all(|it| defines(it) || !it.contains("image"))
}

/// Containers at any depth, so that jobs, lists and custom resources count. Skaffold names what it builds.
fn workloads(document: &Document) -> Vec<Image> {
    let mut images = Vec::new();
    let objects = document.root().items().filter(|it| it.get("apiVersion").is_some());
    let mut pending: Vec<Node<'_>> = objects.collect();
    while let Some(node) = pending.pop() {
        for (key, value) in node.entries() {
            let pulled = value.items().filter(|it| it.text_of("imagePullPolicy") != Some("Never"));
            let named = pulled.filter_map(|it| it.get("image"));
            let named = named.filter_map(|it| Image::at(document, it, ImageSource::Kubernetes));
            match key {
                "containers" | "initContainers" | "ephemeralContainers" => images.extend(named),
                "container" | "script" | "sidecars" | "steps" => {
                    images.extend(named.filter(|it| !it.reference.contains('$')));
                    pending.extend(value.items());
                }
                // An operator adds the version to an image that has none.
                "spec" => {
                    images.extend(named.filter(|it| is_tagged_image(&it.reference)));
                    pending.extend(value.items());
                }
                "artifacts" => images.extend(named.map(Image::output)),
                _ => pending.extend(value.items()),
            }
        }
    }
    images.retain(|image| is_reference(&image.reference));
    images.sort_by_key(|image| image.site.span);
    images
}

/// A template is not YAML, but an `image` line that takes no value from outside, or ends in `latest`,
/// still says what runs.
fn literal_images(text: &str, source: ImageSource) -> Vec<Image> {
    let lines = Lines::of(text);
    let image = |(line, number): (&str, u32)| {
        let value = line.trim_start_matches([' ', '-']).strip_prefix("image:")?;
        let value = value.split(" #").next()?.trim().trim_matches(['"', '\'']);
        let is_literal = is_reference(value) && !value.contains('$');
        let name = if is_literal { value } else { "${…}:latest" };
        (is_literal || value.ends_with(":latest"))
            .then(|| Image::pulled(name, source, Site::on_line(&lines, number, value)))
    };
    text.lines().zip(1..).filter_map(image).collect()
}
