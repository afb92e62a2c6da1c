//! The images in the settings of the platforms that run them, and of tools that work in containers.

use goldpath_document::{Document, Format, Lines, Node, Site};
use goldpath_tree::{Problem, paths};

use super::image::{Image, ImageSource, is_reference, is_well_formed};
use super::official::is_tagged_image;
use crate::files::{FileId, FileSet};

#[derive(Clone, Copy)]
pub(super) enum Settings {
    /// A document with images at the ends of these keys.
    At(Format, &'static [&'static [&'static str]]),
    PreCommit,
    /// Lines in which `image` is always a container's.
    OfContainers,
    /// The same, where a bare tag is that of Cross's own image for the target.
    Cross,
    /// Lines in which it takes a tag or a scheme to tell one, since machines have images too.
    Mixed,
}

impl Settings {
    pub fn of(path: &str) -> Option<Self> {
        const ECS: &[&[&str]] = &[&["Image", "Name"], &["containerDefinitions", "image"]];
        let name = paths::name(path);
        let is_a_task = || ["task-def", "task_def", "taskdef"].iter().any(|it| name.contains(it));
        Some(match (name, paths::extension(name)) {
            ("Dockerrun.aws.json", _) => Self::At(Format::Json, ECS),
            (_, "json") if is_a_task() => Self::At(Format::Json, ECS),
            ("captain-definition", _) => Self::At(Format::Json, &[&["imageName"]]),
            ("render.yaml", _) => Self::At(Format::Yaml, &[&["services", "image", "url"]]),
            ("qodana.yaml" | "qodana.yml", _) => Self::At(Format::Yaml, &[&["linter"], &["image"]]),
            (_, "yaml" | "yml") if name.starts_with("cloudbuild") => {
                Self::At(Format::Yaml, &[&["steps", "name"]])
            }
            (".pre-commit-config.yaml", _) => Self::PreCommit,
            ("Cross.toml", _) => Self::Cross,
            ("dist-workspace.toml" | "fly.toml", _) => Self::OfContainers,
            (_, "container" | "nomad") => Self::OfContainers,
            (_, "hcl") if name.ends_with(".nomad.hcl") => Self::OfContainers,
            ("action.yml" | "action.yaml" | "cibuildwheel.toml" | "pyproject.toml", _) => {
                Self::Mixed
            }
            (_, "bicep" | "tf" | "tfvars") => Self::Mixed,
            _ => return None,
        })
    }

    pub fn read(self, file_set: &FileSet<'_>, file: FileId) -> Result<Vec<Image>, Problem> {
        let (format, places) = match self {
            Self::At(format, places) => (format, places),
            Self::PreCommit => {
                let has_one = file_set.with_text(file, |it| it.contains("docker_image"))?;
                let document =
                    has_one.then(|| file_set.document(file, Format::Yaml)).transpose()?;
                return Ok(document.map(|it| hooks(&it)).unwrap_or_default());
            }
            _ => return file_set.with_text(file, |text| self.in_lines(text)),
        };
        // These are often templates, which parse only once a pipeline has filled them in.
        let Ok(document) =
            file_set.parse(file, |text| Ok(file_set.document_in(file, text, format)))?
        else {
            return Ok(Vec::new());
        };
        let nodes = places.iter().flat_map(|keys| {
            keys.iter().fold(vec![document.root()], |nodes: Vec<Node<'_>>, key| {
                nodes.into_iter().flat_map(|it| it.each(key)).collect()
            })
        });
        let images = nodes.filter_map(|it| Image::at(&document, it, ImageSource::Platform));
        Ok(images.filter(|it| is_well_formed(&it.reference)).collect())
    }

    fn in_lines(self, text: &str) -> Vec<Image> {
        if !["mage", "container", ":latest"].iter().any(|mark| text.contains(mark)) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            if !line.trim_start().starts_with(['#', '/', ';']) {
                let image = |(key, value)| Some((self.reference(key, value)?, value, number));
                found.extend(assignments(line).filter_map(image));
            }
        }
        let lines = Lines::of(text);
        let image = |(reference, value, number): (String, &str, u32)| {
            Image::pulled(&reference, ImageSource::Platform, Site::on_line(&lines, number, value))
        };
        found.into_iter().map(image).collect()
    }

    fn reference(self, key: &str, value: &str) -> Option<String> {
        let ends_so = |end: &str| key.ends_with(end);
        let is_for_one = ends_so("image") || ends_so("Image") || ends_so("image.name");
        if let Some(name) = value.strip_prefix("docker://").or(value.strip_prefix("DOCKER|")) {
            return (key != "uses" && is_well_formed(name)).then(|| name.to_owned());
        }
        if is_for_one && value.starts_with('$') && value.ends_with(":latest") {
            return Some("${…}:latest".to_owned());
        }
        if matches!(self, Self::Cross) && is_for_one && value.starts_with(':') {
            return Some(format!("ghcr.io/cross-rs/${{…}}{value}"));
        }
        let counts = match self {
            Self::OfContainers | Self::Cross => is_for_one || key == "container",
            _ if key == "image" => value.contains([':', '@']),
            _ => {
                (is_for_one || value.ends_with(":latest") && key != "tags")
                    && is_tagged_image(value)
            }
        };
        (counts && is_well_formed(value)).then(|| value.to_owned())
    }
}

/// The quoted values of a line, or else its one bare value, each with the name before it.
fn assignments(line: &str) -> impl Iterator<Item = (&str, &str)> {
    fn name(before: &str) -> &str {
        let before = before.trim_end_matches([' ', '=', ':']).trim_end_matches(" string");
        before.rsplit([' ', '\t', '{', ',']).next().unwrap_or_default()
    }
    let pieces = line.split(['"', '\'']);
    let quoted = pieces.clone().step_by(2).zip(pieces.skip(1).step_by(2));
    let bare = line.split_once(['=', ':']).filter(|_| !line.contains(['"', '\'']));
    let bare = bare.and_then(|(key, value)| Some((key, value.split_whitespace().next()?)));
    quoted.chain(bare).map(|(before, value)| (name(before), value))
}

fn hooks(document: &Document) -> Vec<Image> {
    let hooks = document.root().each("repos").flat_map(|it| it.each("hooks"));
    let image = |hook: Node<'_>| {
        let entry =
            hook.get("entry").filter(|_| hook.text_of("language") == Some("docker_image"))?;
        let words: Vec<_> = entry.text()?.split_whitespace().collect();
        let name = words.get(if *words.first()? == "--entrypoint" { 2 } else { 0 })?;
        let image = Image::pulled(name, ImageSource::Platform, document.site(entry));
        (is_reference(name) && !name.starts_with('-')).then_some(image)
    };
    hooks.filter_map(image).collect()
}
