//! Finds the configurations of Dependabot and Renovate, and the pipelines that do their work.

use goldpath_document::{Document, Format, Site};
use goldpath_tree::{Problem, paths};

use super::dependabot::{self, Entry};
use super::renovate::Settings;
use super::scheduled;
use super::target::Target;
use crate::files::{FileId, FileSet};
use crate::pipeline::Pipelines;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    /// `dependabot`, `renovate` or `pipeline`.
    pub name: &'static str,
    pub path: String,
    pub site: Site,
    coverage: Coverage,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Coverage {
    Listed(Vec<Entry>),
    AllBut(Settings),
}

impl Bot {
    /// Whether a bot looks for its configuration at this path.
    pub fn may_be_at(path: &str) -> bool {
        let (folder, name) = (paths::parent(path), paths::name(path));
        match name {
            "dependabot.yml" | "dependabot.yaml" => {
                matches!(folder, ".github" | ".gitlab" | ".azuredevops")
            }
            "package.json" => folder.is_empty(),
            "renovate.json" | "renovate.json5" | "renovate.jsonc" | ".renovaterc"
            | ".renovaterc.json" | ".renovaterc.json5" | ".renovaterc.jsonc" => {
                matches!(folder, "" | ".github" | ".gitlab" | ".gitea" | ".forgejo")
            }
            _ => false,
        }
    }

    /// The bot that a file configures, if its path [may hold one](Self::may_be_at).
    pub fn read(file_set: &FileSet<'_>, file: FileId) -> Result<Option<Self>, Problem> {
        let path = &file_set.files()[file].path;
        let bot = |name, site, coverage| Self { name, path: path.clone(), site, coverage };
        if paths::stem(path) == "dependabot" {
            let entries =
                dependabot::live_entries(file_set.document(file, Format::Yaml)?.root(), file_set);
            return Ok(Some(bot("dependabot", Site::WHOLE_FILE, Coverage::Listed(entries))));
        }
        let document = file_set.parse(file, |text| {
            Document::parse_json5(text).map_err(|error| Problem::malformed(path, &error))
        })?;
        let root = document.root();
        let settings = match path.as_str() {
            "package.json" => root.get("renovate").map(|node| (document.site(node), node)),
            _ => Some((Site::WHOLE_FILE, root)),
        };
        Ok(settings.map(|(site, it)| bot("renovate", site, Coverage::AllBut(Settings::read(it)))))
    }

    /// Whether a pipeline that stands in for a bot may start at this path.
    pub fn may_be_scheduled_at(path: &str) -> bool {
        paths::has_extension(path, &["yml", "yaml"])
            && (path.starts_with('.') || !path.contains('/'))
    }

    pub fn scheduled(pipelines: &Pipelines) -> impl Iterator<Item = Self> {
        scheduled::updates(pipelines).into_iter().map(|(spot, entries)| Self {
            name: "pipeline",
            path: spot.path().into(),
            site: spot.site(),
            coverage: Coverage::Listed(entries),
        })
    }

    pub fn read_all(file_set: &FileSet<'_>, pipelines: &Pipelines) -> Vec<Result<Self, Problem>> {
        let files = (0..).zip(file_set.files()).filter(|(_, file)| Self::may_be_at(&file.path));
        let configured = files.filter_map(|(id, _)| Self::read(file_set, id).transpose());
        configured.chain(Self::scheduled(pipelines).map(Ok)).collect()
    }

    /// It is switched on, and has something to update.
    pub fn is_active(&self) -> bool {
        match &self.coverage {
            Coverage::Listed(entries) => !entries.is_empty(),
            Coverage::AllBut(settings) => settings.is_enabled,
        }
    }

    pub fn covers(&self, target: &Target) -> bool {
        match &self.coverage {
            Coverage::Listed(entries) => entries.iter().any(|entry| entry.covers(target)),
            Coverage::AllBut(settings) => settings.covers(target),
        }
    }
}
