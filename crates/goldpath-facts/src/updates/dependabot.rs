//! The entries of `dependabot.yml`.

use goldpath_document::Node;
use goldpath_tree::glob_matches;

use super::target::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    ecosystem: String,
    /// Globs, without a `/` at either end.
    folders: Vec<String>,
    /// It allows only the dependencies that it names.
    is_narrow: bool,
}

/// Those that can lead to a pull request.
pub(super) fn live_entries(root: Node<'_>) -> Vec<Entry> {
    let ignores_all = |rule: Node<'_>| {
        const SIZES: usize = 3;
        rule.text_of("dependency-name") == Some("*")
            && (rule.entries().count() == 1 || rule.each("update-types").count() == SIZES)
    };
    let is_live = |entry: &Node<'_>| {
        entry.get("open-pull-requests-limit").is_none_or(|limit| *limit.value != 0)
            && !entry.each("ignore").any(ignores_all)
    };
    let folder = |text: &str| {
        let parts = text.split('/').filter(|part| !matches!(*part, "" | "."));
        parts.collect::<Vec<_>>().join("/")
    };
    let read = |entry: Node<'_>| {
        let folders = entry.each("directory").chain(entry.each("directories"));
        let names_some =
            |rule: Node<'_>| rule.text_of("dependency-name").is_some_and(|it| it != "*");
        Some(Entry {
            is_narrow: entry.each("allow").next().is_some() && entry.each("allow").all(names_some),
            ecosystem: entry.text_of("package-ecosystem")?.to_owned(),
            folders: folders.filter_map(Node::text).map(folder).collect(),
        })
    };
    root.items()
        .flat_map(|document| document.each("updates"))
        .filter(is_live)
        .filter_map(read)
        .collect()
}

impl Entry {
    pub fn new(ecosystem: &str, folder: &str) -> Self {
        Self { ecosystem: ecosystem.into(), folders: vec![folder.into()], is_narrow: false }
    }

    pub fn covers(&self, target: &Target) -> bool {
        let ecosystem = match self.ecosystem.as_str() {
            "gomod" => "go",
            "bun" => "npm",
            "pip" | "uv" => "pypi",
            "opentofu" => "terraform",
            same => same,
        };
        let names = |glob: &String, folder: &String| {
            glob == folder
                || glob_matches(glob, folder)
                || glob.strip_suffix("/**") == Some(folder)
                || glob == "**/*"
        };
        ecosystem == target.ecosystem
            && !self.is_narrow
            && self.folders.iter().any(|glob| target.folders.iter().any(|it| names(glob, it)))
    }
}
