//! `package.json`, as npm, pnpm and yarn read it.

use goldpath_document::{Format, Node};
use rayon::prelude::*;

use super::{Dependency, DependencyKind, Ecosystem, Package};
use crate::inventory::{FileId, Inventory};

pub static NPM: Ecosystem = Ecosystem {
    name: "npm",
    languages: &["javascript", "typescript"],
    is_manifest: |name| name.eq_ignore_ascii_case("package.json"),
    installed_folders: &["node_modules", "bower_components", "jspm_packages", ".yarn"],
    output_folders: &["dist", "coverage", ".next", ".nuxt", ".output", ".svelte-kit", ".turbo"],
    normalize: str::to_owned,
    read: |inventory, manifests| manifests.par_iter().map(|&id| read(inventory, id)).collect(),
};

const SECTIONS: [(&str, DependencyKind); 3] = [
    ("dependencies", DependencyKind::Runtime),
    ("peerDependencies", DependencyKind::Runtime),
    ("devDependencies", DependencyKind::Development),
];

fn read(inventory: &Inventory<'_>, file: FileId) -> Package {
    let mut package = Package::new(&NPM, inventory, file);
    match inventory.document(file, Format::Json) {
        Ok(document) => fill(&mut package, document.root()),
        Err(problem) => package.problems.push(problem),
    }
    package
}

fn fill(package: &mut Package, manifest: Node<'_>) {
    if let Some(name) = manifest.text_of("name") {
        package.name = name.to_owned();
    }
    for (section, kind) in SECTIONS {
        for (key, range) in manifest.get(section).into_iter().flat_map(Node::entries) {
            let (name, version) = unalias(key, range.text().unwrap_or_default());
            package.dependencies.push(Dependency {
                name: name.to_owned(),
                version: Some(version.to_owned()).filter(|version| !version.is_empty()),
                kind,
                path: package.manifest.clone(),
                line: range.line(),
            });
        }
    }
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
