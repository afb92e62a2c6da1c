//! What a Renovate configuration switches off. Presets from elsewhere are not seen.

use goldpath_document::Node;
use goldpath_tree::{glob_matches, paths};

use super::target::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    pub is_enabled: bool,
    /// Empty for all of them.
    enabled_managers: Vec<String>,
    disabled_managers: Vec<String>,
    ignored_paths: Vec<String>,
}

impl Settings {
    pub fn read(root: Node<'_>) -> Self {
        let texts = |node: Node<'_>, key: &str| -> Vec<String> {
            node.each(key).filter_map(Node::text).map(String::from).collect()
        };
        let switch = |node: Node<'_>| node.get("enabled").and_then(|it| it.value.as_bool());
        let switched_off = root.entries().filter(|(_, it)| switch(*it) == Some(false));
        let mut disabled_managers: Vec<_> = switched_off.map(|(name, _)| name.to_owned()).collect();
        let mut is_enabled = switch(root) != Some(false)
            && !texts(root, "extends").iter().any(|it| it == ":disableRenovate");
        // A later rule overrides an earlier one.
        for rule in root.each("packageRules") {
            let is_narrow = |(key, value): (&str, Node<'_>)| {
                let is_any = |it: Node<'_>| matches!(it.text(), Some("*" | "**" | ".*" | "/.*/"));
                key.starts_with("match") && key != "matchManagers" && !value.items().all(is_any)
            };
            let managers = texts(rule, "matchManagers");
            match switch(rule) {
                Some(true) => {
                    disabled_managers.retain(|it| !managers.is_empty() && !managers.contains(it));
                    is_enabled |= switch(root) != Some(false);
                }
                Some(false) if !rule.entries().any(is_narrow) => {
                    is_enabled &= !managers.is_empty();
                    disabled_managers.extend(managers);
                }
                _ => {}
            }
        }
        Self {
            is_enabled,
            enabled_managers: texts(root, "enabledManagers"),
            disabled_managers,
            ignored_paths: texts(root, "ignorePaths"),
        }
    }

    pub fn covers(&self, target: &Target) -> bool {
        let managers: &[&str] = match (target.ecosystem, paths::name(&target.path)) {
            ("go", _) => &["gomod"],
            ("docker", _) => &["dockerfile"],
            ("npm", _) => &["npm", "bun"],
            ("pypi", "pyproject.toml") => &["pep621", "poetry", "pip-compile"],
            ("pypi", "setup.py" | "setup.cfg") => &["pip_setup", "setup-cfg", "pip-compile"],
            ("pypi", "Pipfile") => &["pipenv"],
            ("pypi", _) => &["pip_requirements", "pip-compile"],
            _ => &[target.ecosystem],
        };
        let names_one = |list: &[String]| list.iter().any(|it| managers.contains(&it.as_str()));
        let ignores = |it: &String| target.path.contains(it) || glob_matches(it, &target.path);
        self.is_enabled
            && (self.enabled_managers.is_empty() || names_one(&self.enabled_managers))
            && !names_one(&self.disabled_managers)
            && !self.ignored_paths.iter().any(ignores)
    }
}
