//! The runtime in an image's name, and the images of Dockerfiles.

use goldpath_document::Site;
use goldpath_tree::paths;

use super::model::{Kind, Setting, Version};
use super::reader::Reader;
use crate::FileId;
use crate::container::{Base, Dockerfile};

/// Words in the path of a Dockerfile whose image is never shipped.
const FOR_DEVELOPERS: [&str; 11] = [
    "dev",
    "devcontainer",
    "development",
    "test",
    "ci",
    "build",
    "builder",
    "github",
    "gitpod",
    "lint",
    "tools",
];

pub fn read_dockerfile(reader: &mut Reader<'_>, file: FileId) {
    let stages = match Dockerfile::read(reader.inventory, file) {
        Ok(dockerfile) => dockerfile.stages,
        Err(problem) => return reader.unread(file, None, problem),
    };
    let path = reader.path(file).to_lowercase();
    let is_shipped = !path.split(['/', '.', '-', '_']).any(|it| FOR_DEVELOPERS.contains(&it));
    let below = |&at: &usize| match stages[at].base {
        Base::Stage(base) if base < at => Some(base),
        _ => None,
    };
    let shipped = std::iter::successors(stages.len().checked_sub(1), below).last();
    for (at, stage) in stages.iter().enumerate() {
        let Base::Image(image) = &stage.base else { continue };
        let kind = if is_shipped && shipped == Some(at) { Kind::Product } else { Kind::Toolchain };
        match setting(reader, image, kind, file, || stage.site.clone()) {
            Some(setting) => reader.found.settings.push(setting),
            None if kind == Kind::Product && paths::name(image).starts_with('$') => {
                let reason =
                    format!("takes its image {image} from a build argument with no default");
                let problem = goldpath_tree::Problem::new(reader.path(file), reason);
                reader.unread(file, None, problem.on_line(stage.line));
            }
            None => {}
        }
    }
}

/// `None` for an image that the table lacks.
pub fn setting(
    reader: &Reader<'_>,
    image: &str,
    kind: Kind,
    file: FileId,
    site: impl FnOnce() -> Site,
) -> Option<Setting> {
    let (named, digest) = image.split_once('@').map_or((image, None), |(it, at)| (it, Some(at)));
    let tag = if paths::name(named).contains(':') { "" } else { ":latest" };
    let named = format!("{named}{tag}").to_lowercase();
    let (name, rest) = reader.runtimes.iter().find_map(|(name, runtime)| {
        Some((name, runtime.images.iter().find_map(|start| after(&named, start))?))
    })?;
    let word = rest.split(['-', ':', '_']).next().unwrap_or_default();
    let mut setting = reader.setting(name, kind, word, file, site());
    // A tag such as `alpine` names no release, and follows the newest unless a digest holds it.
    if setting.number().is_none() && !word.contains(['$', '…']) {
        setting.version = if digest.is_some() { Version::Unknown } else { Version::Moving };
    }
    Some(setting)
}

/// What follows `start`, which may begin after any `/`.
fn after<'i>(image: &'i str, start: &str) -> Option<&'i str> {
    let mut ends =
        [image].into_iter().chain(image.match_indices('/').map(|(at, _)| &image[at + 1..]));
    ends.find_map(|end| {
        let mut pieces = start.split('*');
        let rest = end.strip_prefix(pieces.next()?)?;
        pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
    })
}
