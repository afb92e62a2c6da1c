//! Which files may be pipelines, since the service's settings can name any.

use goldpath_tree::{Role, glob_matches, paths};

use crate::container::has_word;
use crate::{File, FileId, Inventory};

pub const OWN_FILES: &[&str] = &[
    "**/{,.}azure-pipeline*.{yml,yaml}",
    ".{ado,azure/pipelines,azure-pipelines,azuredevops,pipelines}/**/*.{yml,yaml}",
    ".vsts-{ci,pr}*.{yml,yaml}",
];

/// The other files, in folders for builds, that say what starts them, as only its pipelines do.
pub fn elsewhere(inventory: &Inventory<'_>) -> Vec<FileId> {
    const WORDS: [&str; 8] =
        ["azure", "build", "ci", "deployment", "devops", "eng", "pipeline", "pipelines"];
    let is_a_pipeline = |text: &str| {
        let has = |keys: &[&str]| text.lines().any(|it| keys.iter().any(|key| it.starts_with(key)));
        has(&["trigger:", "pr:"]) && has(&["pool:", "jobs:", "stages:", "extends:"])
    };
    let is_one = |&id: &FileId| {
        let File { path, role, is_sample, .. } = &inventory.files()[id];
        paths::has_extension(path, &["yml", "yaml"])
            && *role == Role::Product
            && !is_sample
            && path.matches('/').count() <= 2
            && has_word(paths::name(paths::parent(path)), &WORDS)
            && inventory.with_text(id, is_a_pipeline) == Ok(true)
            && !OWN_FILES.iter().any(|glob| glob_matches(glob, path))
    };
    (0..inventory.files().len()).filter(is_one).collect()
}
