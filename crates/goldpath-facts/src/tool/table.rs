//! Looks tools, actions and hooks up by the names that pipelines use.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use goldpath_tree::wildcard_matches;

use super::definition::{Tool, ToolTable};
use super::token::{self, TokenTable};

/// The default is the built-in table, which is read on first use.
#[derive(Clone, Debug, Default)]
pub struct Tools {
    /// A later one replaces an earlier one's entries.
    added: Vec<Arc<Index>>,
}

#[derive(Debug)]
struct Index {
    /// Each name of a program, with the tool's own name.
    tools: HashMap<String, (Arc<str>, Arc<Tool>)>,
    /// The same names, in order.
    names: Vec<String>,
    actions: BTreeMap<String, String>,
    /// The names of actions that have a `*`, each with its longest piece between those.
    patterns: Vec<(String, String)>,
    hooks: BTreeMap<String, String>,
    token: TokenTable,
}

static BUILT_IN: LazyLock<Index> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/tools.json"));
    Index::of(serde_json::from_str(json).expect("the tests read the built-in tool table"))
});

impl Index {
    fn of(file: ToolTable) -> Self {
        let mut tools = BTreeMap::new();
        for (id, tool) in file.tools {
            let entry = (Arc::<str>::from(id.as_str()), Arc::new(tool));
            let names = entry.1.names.iter().chain([&id]);
            tools.extend(names.map(|name| (name.to_lowercase(), entry.clone())));
        }
        let actions = file.actions.into_iter().map(|(name, runs)| (name.to_lowercase(), runs));
        let actions: BTreeMap<_, _> = actions.collect();
        let patterns = actions.keys().filter(|name| name.contains('*')).filter_map(|name| {
            Some((name.clone(), name.split('*').max_by_key(|piece| piece.len())?.to_owned()))
        });
        Self {
            names: tools.keys().cloned().collect(),
            tools: tools.into_iter().collect(),
            patterns: patterns.collect(),
            actions,
            hooks: file.hooks,
            token: file.token,
        }
    }
}

impl Tools {
    pub fn with(mut self, file: ToolTable) -> Self {
        self.added.push(Arc::new(Index::of(file)));
        self
    }

    /// Reads the built-in table now.
    pub fn load(&self) {
        LazyLock::force(&BUILT_IN);
    }

    fn newest_first(&self) -> impl Iterator<Item = &Index> {
        self.added.iter().rev().map(Arc::as_ref).chain([&*BUILT_IN])
    }

    /// The tool that a [`program_name`] stands for, also with a version on it, and the tool's own name.
    pub fn tool(&self, name: &str) -> Option<(&Arc<str>, &Arc<Tool>)> {
        let unversioned = name.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
        let plain = [unversioned, unversioned.trim_end_matches("-v")];
        let named = |name: &str| self.newest_first().find_map(|index| index.tools.get(name));
        let shorter = plain.into_iter().filter(|it| it.len() < name.len());
        let (id, tool) = [name].into_iter().chain(shorter).find_map(named)?;
        if self.added.is_empty() {
            return Some((id, tool));
        }
        // Another name of a tool that was replaced leads to the replacement.
        named(&id.to_lowercase()).map(|(id, tool)| (id, tool))
    }

    /// Every name of a program, with its tool and the tool's own name.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Arc<str>, &Arc<Tool>)> {
        let names = self.newest_first().flat_map(|index| &index.names);
        names.filter_map(|name| self.tool(name).map(|(id, tool)| (name.as_str(), id, tool)))
    }

    /// What an action runs. The longest name that fits says it.
    pub fn action(&self, name: &str) -> Option<&str> {
        // An `@` at the start is a package's scope, and no version.
        let versioned = name.rsplit_once('@').filter(|(name, _)| !name.is_empty());
        let name = versioned.map_or(name, |(name, _)| name).to_lowercase();
        self.newest_first().find_map(|index| {
            let fits = |(known, piece): &&(String, String)| {
                name.contains(piece.as_str()) && wildcard_matches(known, &name)
            };
            let exact = index.actions.contains_key(&name).then_some(&name);
            let fitting = index.patterns.iter().filter(fits).map(|(known, _)| known).chain(exact);
            Some(index.actions[fitting.max_by_key(|&known| (known.len(), known))?].as_str())
        })
    }

    /// What an image starts. It is listed among the actions, by its exact name after `docker://`.
    pub(crate) fn image(&self, repository: &str) -> Option<&str> {
        let name = format!("docker://{repository}");
        self.newest_first().find_map(|index| index.actions.get(&name)).map(String::as_str)
    }

    /// The tables of what steps need of a workflow's token, newest first.
    pub(crate) fn token_tables(&self) -> impl Iterator<Item = &TokenTable> {
        self.added.iter().rev().map(|index| &index.token).chain([&*token::BUILT_IN])
    }

    pub fn hook<'t>(&'t self, id: &'t str) -> &'t str {
        self.newest_first().find_map(|index| index.hooks.get(id)).map_or(id, String::as_str)
    }
}

/// `eslint` for `./node_modules/.bin/eslint.cmd`, and `ruff` for `ruff@0.9` or `ruff==0.9`.
pub fn program_name(word: &str) -> String {
    let name = word.rsplit(['/', '\\']).next().unwrap_or_default();
    let name = name.split(['@', '=', '<', '>', '[']).next().unwrap_or_default().to_lowercase();
    let launchers = [".exe", ".cmd", ".bat", ".js", ".cjs", ".mjs"];
    launchers.iter().find_map(|it| name.strip_suffix(it)).unwrap_or(&name).to_owned()
}
