//! `package.json`, as npm, pnpm and yarn read it.

use std::collections::HashMap;

use goldpath_document::{Document, Format, Node};
use goldpath_tree::{GlobIndex, glob_matches, layout, paths};
use rayon::prelude::*;

use crate::files::{FileId, FileSet};
use crate::package::{Dependency, DependencyKind, Ecosystem, Package, link_by_name};

pub static NPM: Ecosystem = Ecosystem {
    name: "npm",
    languages: &["javascript", "typescript"],
    layout: &layout::NPM,
    normalize: str::to_owned,
    read,
};

const SECTIONS: [(&str, DependencyKind); 4] = [
    ("dependencies", DependencyKind::Runtime),
    ("optionalDependencies", DependencyKind::Runtime),
    ("peerDependencies", DependencyKind::Runtime),
    ("devDependencies", DependencyKind::Development),
];

/// A folder whose globs say which packages are installed from the repository, not from a registry.
pub(crate) struct Workspace {
    folder: String,
    globs: Vec<String>,
    index: GlobIndex,
}

fn read(file_set: &FileSet<'_>, manifests: &[FileId]) -> Vec<Package> {
    let (packages, workspaces): (Vec<_>, Vec<_>) =
        manifests.par_iter().map(|&id| read_one(file_set, id)).unzip();
    let workspaces = workspaces.iter().filter(|it| !it.globs.is_empty());
    let workspaces: HashMap<&str, _> = workspaces.map(|it| (it.folder.as_str(), it)).collect();
    link_by_name(packages, |Dependency { version, path, .. }, target| {
        let protocol = version.as_deref().and_then(|it| it.split_once(':')).unwrap_or_default().0;
        ["workspace", "file", "link", "portal"].contains(&protocol)
            || paths::upwards(paths::parent(path))
                .filter_map(|it| workspaces.get(it))
                .any(|it| it.holds(target) && it.holds(path))
    })
}

fn plain(glob: &str) -> &str {
    glob.trim_start_matches('!').trim_start_matches("./").trim_end_matches('/')
}

impl Workspace {
    fn new(folder: &str, globs: Vec<String>) -> Self {
        let index = GlobIndex::new(globs.iter().map(|it| plain(it)));
        Self { folder: folder.into(), globs, index }
    }

    pub(crate) fn holds(&self, manifest: &str) -> bool {
        paths::below(&self.folder, manifest).map(paths::parent).is_some_and(|folder| {
            let mut globs = self.index.candidates(folder).into_iter().map(|at| &self.globs[at]);
            let last = globs.rfind(|glob| glob_matches(plain(glob), folder));
            folder.is_empty() || last.is_some_and(|glob| !glob.starts_with('!'))
        })
    }
}

/// The workspace that a `package.json` or `pnpm-workspace.yaml` declares, which may have no members.
pub(crate) fn workspace(file_set: &FileSet<'_>, file: FileId) -> Workspace {
    let path = &file_set.files()[file].path;
    if (NPM.layout.is_manifest)(path) {
        return read_one(file_set, file).1;
    }
    let globs = file_set.document(file, Format::Yaml).map(|document| {
        let globs = document.root().each("packages").filter_map(Node::text);
        globs.map(String::from).collect()
    });
    Workspace::new(paths::parent(path), globs.unwrap_or_default())
}

fn read_one(file_set: &FileSet<'_>, file: FileId) -> (Package, Workspace) {
    let mut package = Package::new(&NPM, file_set, file);
    let mut globs = Vec::new();
    let mut add_globs = |list: Node<'_>| {
        let items = list.get("packages").unwrap_or(list).items();
        globs.extend(items.filter_map(Node::text).map(String::from));
    };
    match file_set.document(file, Format::Json) {
        Ok(document) => {
            fill(&mut package, &document, file_set);
            document.root().get("workspaces").map(&mut add_globs);
        }
        Err(problem) => package.problems.push(problem),
    }
    let pnpm = file_set.find(&paths::child(&package.folder, "pnpm-workspace.yaml"));
    match pnpm.map(|id| file_set.document(id, Format::Yaml)) {
        Some(Ok(document)) => document.root().items().for_each(add_globs),
        Some(Err(problem)) => package.problems.push(problem),
        None => {}
    }
    let workspace = Workspace::new(&package.folder, globs);
    (package, workspace)
}

fn fill(package: &mut Package, document: &Document, file_set: &FileSet<'_>) {
    let manifest = document.root();
    if let Some(name) = manifest.text_of("name") {
        package.name = name.to_owned();
    }
    for (section, kind) in SECTIONS {
        for (key, range) in manifest.get(section).into_iter().flat_map(Node::entries) {
            let written = range.text().unwrap_or_default();
            let listed = in_catalog(file_set, &package.folder, key, written);
            let (name, version) = unalias(key, listed.as_deref().unwrap_or(written));
            package.declare(name, Some(version), kind, document.site(range));
        }
    }
}

/// `catalog:` and `catalog:NAME` stand for a range in pnpm's workspace file.
fn in_catalog(file_set: &FileSet<'_>, folder: &str, name: &str, range: &str) -> Option<String> {
    let catalog = Some(range.strip_prefix("catalog:")?).filter(|it| !it.is_empty());
    let mut places = paths::upwards(folder).map(|it| paths::child(it, "pnpm-workspace.yaml"));
    let document =
        file_set.document(places.find_map(|it| file_set.find(&it))?, Format::Yaml).ok()?;
    let (root, catalog) = (document.root().items().next()?, catalog.unwrap_or("default"));
    let unnamed = root.at(&["catalog", name]).filter(|_| catalog == "default");
    unnamed.or_else(|| root.at(&["catalogs", catalog, name]))?.text().map(String::from)
}

/// `"web": "npm:next@15"` installs `next`.
fn unalias<'t>(key: &'t str, range: &'t str) -> (&'t str, &'t str) {
    match range.strip_prefix("npm:") {
        // yarn also writes a plain range after the protocol.
        Some(target) if target.starts_with(|c: char| c == '@' || c.is_alphabetic()) => {
            target.rsplit_once('@').filter(|(name, _)| !name.is_empty()).unwrap_or((target, ""))
        }
        _ => (key, range),
    }
}
