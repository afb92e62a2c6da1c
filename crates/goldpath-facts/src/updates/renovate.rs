//! What a Renovate configuration switches off. Presets from elsewhere are not seen.

use goldpath_document::Node;
use goldpath_tree::{glob_matches, paths};

use super::target::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    pub is_enabled: bool,
    /// Empty for all of them.
    enabled_managers: Vec<String>,
    included_paths: Vec<String>,
    ignored_paths: Vec<String>,
    /// A later one overrides an earlier one.
    switches: Vec<Switch>,
}

/// Turns updates on or off in the files that fit each of its lists. An empty list fits all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Switch {
    is_on: bool,
    /// Lists of managers, datasources or categories.
    kinds: Vec<Vec<String>>,
    files: Vec<String>,
}

const KIND_KEYS: [&str; 4] =
    ["matchManagers", "matchDatasources", "matchCategories", "matchLanguages"];
const FILE_KEYS: [&str; 3] = ["matchFileNames", "matchFiles", "matchPaths"];

fn texts(node: Node<'_>, key: &str) -> Vec<String> {
    node.each(key).filter_map(Node::text).map(String::from).collect()
}

fn enabled(node: Node<'_>) -> Option<bool> {
    node.get("enabled")?.value.as_bool()
}

impl Switch {
    fn off(kind: &str) -> Self {
        Self { kinds: vec![vec![kind.to_owned()]], ..Self::default() }
    }

    /// `None` for a rule that leaves a file's other dependencies as they were.
    fn of_rule(rule: Node<'_>) -> Option<Self> {
        let is_on = enabled(rule)?;
        let is_narrow = |(key, value): (&str, Node<'_>)| {
            let is_any = |it: Node<'_>| {
                it.text().is_some_and(|it| {
                    matches!(it, "*" | "**" | ".*" | "/.*/") || is_on && it.starts_with('!')
                })
            };
            let names_packages = ["matchPackage", "matchDepName", "matchDepP", "package"];
            let is_a_filter = names_packages.iter().any(|it| key.starts_with(it))
                // Updates of one size or type are still updates.
                || !is_on && ["match", "depTypeList", "updateTypes", "managers", "paths"].iter().any(|it| key.starts_with(it));
            is_a_filter
                && !KIND_KEYS.contains(&key)
                && !FILE_KEYS.contains(&key)
                && !value.items().all(is_any)
        };
        let kinds = KIND_KEYS.iter().map(|key| texts(rule, key)).filter(|it| !it.is_empty());
        let files = FILE_KEYS.iter().flat_map(|key| texts(rule, key)).collect();
        (!rule.entries().any(is_narrow)).then(|| Self { is_on, kinds: kinds.collect(), files })
    }

    fn fits(&self, target: &Target, kinds: &[&str]) -> bool {
        let is_there = |glob: &str| glob_matches(glob, &target.path);
        self.kinds.iter().all(|list| is_listed(list, |it| kinds.contains(&it)))
            && is_listed(&self.files, is_there)
    }
}

/// By Renovate's lists, in which `!` leaves something out.
fn is_listed(list: &[String], fits: impl Fn(&str) -> bool) -> bool {
    let mut wanted = list.iter().filter(|it| !it.starts_with('!')).peekable();
    (wanted.peek().is_none() || wanted.any(|it| it == "*" || fits(it)))
        && !list.iter().filter_map(|it| it.strip_prefix('!')).any(&fits)
}

impl Settings {
    pub fn read(root: Node<'_>) -> Self {
        let extends = |preset: &str| root.each("extends").any(|it| it.text() == Some(preset));
        let mut switches = Vec::from_iter(extends("docker:disable").then(|| Switch::off("docker")));
        let switched_off = root.entries().filter(|(_, it)| enabled(*it) == Some(false));
        switches.extend(switched_off.map(|(name, _)| Switch::off(name)));
        switches.extend(root.each("packageRules").filter_map(Switch::of_rule));
        let is_for_all = |it: &Switch| it.kinds.is_empty() && it.files.is_empty();
        let has_work = root.each("packageRules").any(|it| enabled(it) == Some(true))
            || !switches.iter().any(is_for_all);
        Self {
            is_enabled: enabled(root).unwrap_or(!extends(":disableRenovate")) && has_work,
            enabled_managers: texts(root, "enabledManagers"),
            included_paths: texts(root, "includePaths"),
            ignored_paths: texts(root, "ignorePaths"),
            switches,
        }
    }

    pub fn covers(&self, target: &Target) -> bool {
        let (managers, others) = names_of(target);
        let kinds = [managers, others].concat();
        let ignores = |it: &String| target.path.contains(it) || glob_matches(it, &target.path);
        self.is_enabled
            && is_listed(&self.enabled_managers, |it| managers.contains(&it))
            && is_listed(&self.included_paths, |it| glob_matches(it, &target.path))
            && !self.ignored_paths.iter().any(ignores)
            && self.switches.iter().rfind(|it| it.fits(target, &kinds)).is_none_or(|it| it.is_on)
    }
}

/// The managers that read a file, then its datasource and category.
fn names_of(target: &Target) -> (&[&'static str], &'static [&'static str]) {
    const PYTHON: &[&str] = &["pypi", "python"];
    let own = std::slice::from_ref(&target.ecosystem);
    match (target.ecosystem, paths::name(&target.path)) {
        ("go", _) => (&["gomod"], &["go", "golang"]),
        ("docker", _) => (&["dockerfile"], &["docker"]),
        ("docker-compose", _) => (own, &["docker"]),
        ("github-actions", _) => (own, &["github-tags", "ci"]),
        ("npm", _) => (&["npm", "bun"], &["js"]),
        ("cargo", _) => (own, &["crate", "rust"]),
        ("gradle" | "maven", _) => (own, &["maven", "java"]),
        ("nuget", _) => (own, &["dotnet"]),
        ("helm", _) => (&["helmv3"], &["helm"]),
        ("pypi", "pyproject.toml") => (&["pep621", "poetry", "pip-compile"], PYTHON),
        ("pypi", "setup.py" | "setup.cfg") => (&["pip_setup", "setup-cfg", "pip-compile"], PYTHON),
        ("pypi", "Pipfile") => (&["pipenv"], PYTHON),
        ("pypi", _) => (&["pip_requirements", "pip-compile"], PYTHON),
        _ => (own, &[]),
    }
}
