//! Gradle builds, with version catalogs, `subprojects` blocks and convention plugins.

mod script;

use std::collections::HashMap;

use goldpath_document::{Document, Format, Node};

use super::{Ecosystem, Package};
use crate::inventory::{FileId, Inventory};
use crate::{Problem, paths};
use script::{Declaration, Reach, Subject};

pub static GRADLE: Ecosystem = Ecosystem {
    name: "gradle",
    languages: &["java"],
    is_manifest: |path| matches!(paths::name(path), "build.gradle" | "build.gradle.kts"),
    installed_folders: &[],
    output_folders: &["build", ".gradle"],
    normalize: str::to_owned,
    read,
};

struct Build<'i> {
    /// By path.
    scripts: HashMap<&'i str, Result<Vec<Declaration>, Problem>>,
    /// The script of each convention plugin, by its id.
    conventions: HashMap<&'i str, &'i str>,
    catalogs: HashMap<&'i str, Result<Document, Problem>>,
    /// The manifest in each folder.
    projects: Vec<(&'i str, &'i str)>,
}

fn read(inventory: &Inventory<'_>, manifests: &[FileId]) -> Vec<Package> {
    if manifests.is_empty() {
        return Vec::new();
    }
    let paths = manifests.iter().map(|&id| inventory.files[id].path.as_str());
    let mut build = Build {
        scripts: HashMap::new(),
        conventions: HashMap::new(),
        catalogs: HashMap::new(),
        projects: paths.map(|path| (paths::parent(path), path)).collect(),
    };
    for (id, file) in inventory.files.iter().enumerate() {
        let name = paths::name(&file.path);
        if let Some(stem) = name.strip_suffix(".gradle").or(name.strip_suffix(".gradle.kts")) {
            build
                .scripts
                .insert(&file.path, inventory.parse(id, |text| Ok(script::declarations(text))));
            if file.path.contains("src/main/") {
                build.conventions.insert(stem, &file.path);
            }
        } else if name.ends_with(".versions.toml") {
            build.catalogs.insert(&file.path, inventory.document(id, Format::Toml));
        }
    }
    manifests.iter().map(|&id| build.fill(Package::new(&GRADLE, inventory, id))).collect()
}

impl Build<'_> {
    fn fill(&self, mut package: Package) -> Package {
        let above = self
            .projects
            .iter()
            .filter(|(folder, _)| paths::below(folder, &package.manifest).is_some());
        let mut sources: Vec<(&str, Reach)> = above
            .map(|&(_, path)| {
                (path, if path == package.manifest { Reach::Own } else { Reach::Subprojects })
            })
            .collect();
        let mut next = 0;
        while let Some(&(path, wanted)) = sources.get(next) {
            next += 1;
            let declarations =
                self.scripts[path].as_ref().map_err(|it| package.problems.push(it.clone()));
            for declaration in declarations.into_iter().flatten() {
                if [wanted, Reach::All].contains(&declaration.reach) {
                    self.declare(&mut package, path, declaration);
                }
            }
            let applied =
                package.dependencies.iter().filter_map(|it| self.conventions.get(it.name.as_str()));
            for &script in applied {
                if !sources.contains(&(script, Reach::Own)) {
                    sources.push((script, Reach::Own));
                }
            }
        }
        package
    }

    fn declare(&self, package: &mut Package, path: &str, declaration: &Declaration) {
        let Declaration { subject, kind, line, .. } = declaration;
        match subject {
            Subject::Named { name, version } => {
                package.declare_from(path, name, version.as_deref(), *kind, *line)
            }
            Subject::Project(name) => {
                package.declare_from(path, name, None, *kind, *line);
                if let Some(target) = self.project(name, &package.folder) {
                    package.last_dependency_is(target.to_owned());
                }
            }
            Subject::Accessor(accessor) => {
                let (catalog, entry) = accessor.split_once('.').unwrap_or_default();
                let file =
                    |folder| paths::child(folder, &format!("gradle/{catalog}.versions.toml"));
                let nearest = paths::upwards(&package.folder)
                    .find_map(|it| self.catalogs.get(file(it).as_str()));
                match nearest {
                    Some(Ok(catalog)) => {
                        for (name, version) in
                            look_up(catalog.root(), entry.trim_end_matches(".get"))
                        {
                            package.declare_from(path, &name, version, *kind, *line);
                        }
                    }
                    Some(Err(problem)) => package.problems.push(problem.clone()),
                    None => {}
                }
            }
        }
    }

    /// A project's path starts at the root of the build, which is some folder above the user.
    fn project(&self, name: &str, user: &str) -> Option<&str> {
        paths::upwards(user).find_map(|root| {
            let is_it = |folder: &str| {
                paths::below(root, folder).is_some_and(|it| letters(it).eq(letters(name)))
            };
            self.projects.iter().find(|(folder, _)| is_it(folder)).map(|(_, manifest)| *manifest)
        })
    }
}

/// Gradle spells one name as `order-api`, `order.api` and `orderApi`.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase())
}

fn look_up<'d>(catalog: Node<'d>, accessor: &str) -> Vec<(String, Option<&'d str>)> {
    let entry = |table: &str, alias: &str| {
        catalog
            .get(table)?
            .entries()
            .find(|(key, _)| letters(key).eq(letters(alias)))
            .map(|(_, it)| it)
    };
    let coordinates = |node: Node<'d>, parts: usize| {
        if let Some(short) = node.text() {
            let version = short.splitn(parts + 1, ':').nth(parts);
            return Some((short.split(':').take(parts).collect::<Vec<_>>().join(":"), version));
        }
        let whole = node.text_of("module").or(node.text_of("id")).map(String::from);
        let name =
            whole.or_else(|| Some([node.text_of("group")?, node.text_of("name")?].join(":")))?;
        let shared = || entry("versions", node.get("version")?.text_of("ref")?)?.text();
        Some((name, node.text_of("version").or_else(shared)))
    };
    let library = |alias: &str| coordinates(entry("libraries", alias)?, 2);
    match accessor.split_once('.') {
        Some(("plugins", alias)) => {
            entry("plugins", alias).and_then(|it| coordinates(it, 1)).into_iter().collect()
        }
        Some(("bundles", alias)) => entry("bundles", alias)
            .into_iter()
            .flat_map(Node::items)
            .filter_map(|it| library(it.text()?))
            .collect(),
        _ => library(accessor).into_iter().collect(),
    }
}
