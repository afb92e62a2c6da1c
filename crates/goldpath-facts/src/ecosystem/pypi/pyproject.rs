//! `pyproject.toml`: PEP 621, dependency groups, and the tables of Poetry, PDM, uv and Hatch. A `Pipfile` is like Poetry's.

use goldpath_document::{Document, Node};

use super::requirement::{declare, kind_of_group};
use crate::package::DependencyKind::{Development, Runtime};
use crate::package::{DependencyKind, Package};

pub fn fill(package: &mut Package, document: &Document) {
    let root = document.root();
    let tables = |keys: &[&str]| root.at(keys).into_iter().flat_map(Node::entries);
    let name = root.at(&["project", "name"]).or(root.at(&["tool", "poetry", "name"]));
    package.name = name.and_then(Node::text).unwrap_or(&package.name).to_owned();

    let mut lists = vec![
        (root.at(&["project", "dependencies"]), Runtime),
        (root.at(&["build-system", "requires"]), Development),
        (root.at(&["tool", "uv", "dev-dependencies"]), Development),
    ];
    lists.extend(
        tables(&["project", "optional-dependencies"])
            .map(|(name, it)| (Some(it), kind_of_group(name))),
    );
    let groups = tables(&["dependency-groups"]).chain(tables(&["tool", "pdm", "dev-dependencies"]));
    // An application that is no package may keep what it runs on in a group.
    let is_deployed = |name| ["main", "prod", "production", "runtime"].contains(&name);
    lists.extend(
        groups.map(|(name, list)| {
            (Some(list), if is_deployed(name) { Runtime } else { Development })
        }),
    );
    lists.extend(
        tables(&["tool", "hatch", "envs"]).map(|(_, it)| (it.get("dependencies"), Development)),
    );
    let path = package.manifest.clone();
    for (list, kind) in lists {
        for item in list.into_iter().flat_map(Node::items) {
            declare(package, &path, item.text().unwrap_or_default(), kind, document.site(item));
        }
    }

    let mut poetry = vec![
        (root.at(&["tool", "poetry", "dependencies"]), Runtime),
        (root.at(&["tool", "poetry", "dev-dependencies"]), Development),
    ];
    poetry.extend(tables(&["tool", "poetry", "group"]).map(|(name, group)| {
        (group.get("dependencies"), if name == "main" { Runtime } else { Development })
    }));
    for (table, kind) in poetry {
        declare_table(package, &path, document, table, kind);
    }
}

pub fn fill_from_pipfile(package: &mut Package, path: &str, document: &Document) {
    for (key, kind) in [("packages", Runtime), ("dev-packages", Development)] {
        declare_table(package, path, document, document.root().get(key), kind);
    }
}

fn declare_table(
    package: &mut Package,
    path: &str,
    document: &Document,
    table: Option<Node<'_>>,
    kind: DependencyKind,
) {
    let entries = table.into_iter().flat_map(Node::entries);
    for (name, spec) in entries.filter(|(name, _)| *name != "python") {
        let version = spec.text().or(spec.text_of("version"));
        package.declare_from(path, name, version, kind, document.site(spec));
    }
}
