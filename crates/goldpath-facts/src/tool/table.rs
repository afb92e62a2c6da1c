//! Looks tools, actions and hooks up by the names that pipelines use.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::fast::RandomState;
use goldpath_tree::wildcard_matches;

use super::definition::{Tool, ToolTable};
use super::token::{self, TokenTable};
use crate::sketch::Sketch;

/// The default is the built-in table, which is read on first use.
#[derive(Clone, Debug, Default)]
pub struct Tools {
    /// A later one replaces an earlier one's entries.
    added: Vec<Arc<Index>>,
}

#[derive(Debug)]
struct Index {
    entries: Vec<Entry>,
    /// Each name of a program in lower case, with the position of its entry.
    names: HashMap<Cow<'static, str>, usize, RandomState>,
    /// The same names, in order. Few checks list them.
    sorted_names: OnceLock<Vec<Cow<'static, str>>>,
    actions: BTreeMap<String, String>,
    /// The names of actions that have a `*`, each with its longest piece between those.
    patterns: Vec<(String, Sketch)>,
    hooks: BTreeMap<String, String>,
    token: TokenTable,
}

/// A pipeline runs few of the built-in tools, so each is parsed when it is asked for.
#[derive(Debug)]
struct Entry {
    id: Arc<str>,
    json: &'static str,
    tool: OnceLock<Arc<Tool>>,
}

const IS_TESTED: &str = "the tests read the built-in tool table";

impl Entry {
    fn get(&self) -> (&Arc<str>, &Arc<Tool>) {
        let parse = || Arc::new(serde_json::from_str(self.json).expect(IS_TESTED));
        (&self.id, self.tool.get_or_init(parse))
    }
}

static BUILT_IN: LazyLock<Index> = LazyLock::new(|| {
    let others = include_str!(concat!(env!("OUT_DIR"), "/actions.json"));
    let mut index = Index::of(serde_json::from_str(others).expect(IS_TESTED));
    for line in include_str!(concat!(env!("OUT_DIR"), "/tools.tsv")).lines() {
        let mut fields = line.splitn(3, '\t');
        let [id, names, json] = std::array::from_fn(|_| fields.next().expect(IS_TESTED));
        index.add(
            Entry { id: id.into(), json, tool: OnceLock::new() },
            names.split(' ').map(Cow::from),
        );
    }
    index
});

impl Index {
    fn of(file: ToolTable) -> Self {
        let actions = file.actions.into_iter().map(|(name, runs)| (name.to_lowercase(), runs));
        let actions: BTreeMap<_, _> = actions.collect();
        let patterns = actions.keys().filter(|name| name.contains('*')).filter_map(|name| {
            Some((
                name.clone(),
                Sketch::of_needle(name.split('*').max_by_key(|piece| piece.len())?),
            ))
        });
        let mut index = Self {
            entries: Vec::new(),
            names: HashMap::default(),
            sorted_names: OnceLock::new(),
            patterns: patterns.collect(),
            actions,
            hooks: file.hooks,
            token: file.token,
        };
        for (id, tool) in file.tools {
            let names =
                Vec::from_iter(tool.names.iter().chain([&id]).map(|it| it.to_lowercase().into()));
            index.add(Entry { id: id.into(), json: "", tool: Arc::new(tool).into() }, names);
        }
        index
    }

    fn sorted_names(&self) -> impl Iterator<Item = &str> {
        let sort = || {
            let mut names: Vec<_> = self.names.keys().cloned().collect();
            names.sort_unstable();
            names
        };
        self.sorted_names.get_or_init(sort).iter().map(Cow::as_ref)
    }

    fn add(&mut self, entry: Entry, names: impl IntoIterator<Item = Cow<'static, str>>) {
        self.names.extend(names.into_iter().map(|name| (name, self.entries.len())));
        self.entries.push(entry);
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
        self.entry(name).map(Entry::get)
    }

    /// The tool's own name, for a name in any letter case.
    pub(crate) fn id(&self, name: &str) -> Option<&str> {
        let is_lower = name.bytes().all(|it| it.is_ascii() && !it.is_ascii_uppercase());
        Some(&if is_lower { self.entry(name) } else { self.entry(&name.to_lowercase()) }?.id)
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        let named = |name: &str| {
            self.newest_first().find_map(|index| Some(&index.entries[*index.names.get(name)?]))
        };
        let entry = named(name).or_else(|| {
            let unversioned = name.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
            let plain = [unversioned, unversioned.strip_suffix("-v").unwrap_or(unversioned)];
            let by_its_end = || named(&format!("*-{}", name.rsplit_once('-')?.1));
            plain.into_iter().filter(|it| it.len() < name.len()).find_map(named).or_else(by_its_end)
        })?;
        // Another name of a tool that was replaced leads to the replacement.
        if self.added.is_empty() { Some(entry) } else { named(&entry.id.to_lowercase()) }
    }

    /// Every name of a program, with its tool and the tool's own name.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Arc<str>, &Arc<Tool>)> {
        let names = self.newest_first().flat_map(Index::sorted_names);
        names.filter_map(|name| self.tool(name).map(|(id, tool)| (name, id, tool)))
    }

    /// What an action runs. The longest name that fits says it.
    pub fn action(&self, name: &str) -> Option<&str> {
        // An `@` at the start is a package's scope, and no version.
        let versioned = name.rsplit_once('@').filter(|(name, _)| !name.is_empty());
        let name = versioned.map_or(name, |(name, _)| name).to_lowercase();
        let sketch = Sketch::of_haystack(&name);
        self.newest_first().find_map(|index| {
            let fits = |(known, piece): &&(String, Sketch)| {
                sketch.may_hold(*piece) && wildcard_matches(known, &name)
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
    if word.bytes().all(|it| it.is_ascii_lowercase() || it == b'-') {
        return word.to_owned();
    }
    let name = word.rsplit(['/', '\\']).next().unwrap_or_default();
    let name = name.split(['@', '=', '<', '>', '[']).next().unwrap_or_default().to_lowercase();
    let launchers = [".exe", ".cmd", ".bat", ".js", ".cjs", ".mjs"];
    launchers.iter().find_map(|it| name.strip_suffix(it)).unwrap_or(&name).to_owned()
}

#[cfg(test)]
mod tests {
    use super::BUILT_IN;

    #[test]
    fn each_built_in_tool_parses_and_is_listed_by_all_its_names() {
        for entry in &BUILT_IN.entries {
            let (id, tool) = entry.get();
            for name in tool.names.iter().map(String::as_str).chain([&**id]) {
                assert!(BUILT_IN.names.contains_key(&*name.to_lowercase()), "{name}");
            }
        }
    }
}
