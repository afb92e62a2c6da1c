//! `pom.xml`, with what it inherits from parents in the same repository.

use std::collections::HashMap;

use goldpath_document::{Document, Format, Node};
use goldpath_tree::{layout, paths};
use rayon::prelude::*;

use crate::files::{FileId, FileSet};
use crate::package::{DependencyKind, Ecosystem, Entry, LONGEST_NAME, Package, link_by_name};

pub static MAVEN: Ecosystem = Ecosystem {
    name: "maven",
    languages: &["java", "kotlin"],
    layout: &layout::MAVEN,
    normalize: str::to_owned,
    read,
};

const LONGEST_LINEAGE: usize = 16;

#[derive(Clone, Copy)]
struct Pom<'d> {
    path: &'d str,
    document: &'d Document,
    project: Node<'d>,
}

/// An element that names another artifact, with the group that it has by default.
type Declaration<'d> = (Node<'d>, &'static str, DependencyKind);

fn read(file_set: &FileSet<'_>, manifests: &[FileId]) -> Vec<Package> {
    let documents: Vec<_> =
        manifests.par_iter().map(|&id| file_set.document(id, Format::Xml)).collect();
    let poms: Vec<Option<Pom<'_>>> = (manifests.iter().zip(&documents))
        .map(|(&id, document)| {
            let document = document.as_ref().ok()?;
            Some(Pom {
                path: &file_set.files()[id].path,
                document,
                project: document.root().get("project")?,
            })
        })
        .collect();
    let by_name: HashMap<String, Pom<'_>> =
        poms.iter().flatten().map(|pom| (pom.name(), *pom)).collect();
    let parent = |pom: &Pom<'_>| by_name.get(&coordinates(pom.project.get("parent")?, "")).copied();
    // Read once, since every module inherits them.
    let declarations: HashMap<&str, _> =
        poms.iter().flatten().map(|pom| (pom.path, pom.declarations())).collect();
    let broken: Vec<_> = documents.iter().filter_map(|document| document.as_ref().err()).collect();
    let packages = manifests.iter().zip(&poms).zip(&documents).map(|((&id, pom), document)| {
        let mut package = Package::new(&MAVEN, file_set, id);
        package.problems.extend(document.as_ref().err().cloned());
        let lineage: Vec<_> = std::iter::successors(*pom, parent).take(LONGEST_LINEAGE).collect();
        if let (Some(own), Some(eldest)) = (lineage.first(), lineage.last()) {
            package.name = own.name();
            for pom in &lineage {
                pom.declare_in(&mut package, &declarations[pom.path], &lineage);
            }
            // The parent that was not found may be one above that does not parse.
            let above = broken
                .iter()
                .copied()
                .filter(|it| paths::below(paths::parent(&it.path), eldest.path).is_some());
            package
                .problems
                .extend(above.filter(|_| eldest.project.get("parent").is_some()).cloned());
        }
        package
    });
    link_by_name(packages.collect(), |_, _| true)
}

fn coordinates(node: Node<'_>, default_group: &str) -> String {
    let group = node.text_of("groupId").unwrap_or(default_group);
    format!("{group}:{}", node.text_of("artifactId").unwrap_or_default())
}

impl<'d> Pom<'d> {
    fn group(&self) -> &str {
        let inherited = || self.project.get("parent")?.text_of("groupId");
        self.project.text_of("groupId").or_else(inherited).unwrap_or_default()
    }

    fn name(&self) -> String {
        coordinates(self.project, self.group())
    }

    fn declare_in(&self, package: &mut Package, own: &[Declaration<'_>], lineage: &[Pom<'_>]) {
        for &(node, default_group, kind) in own {
            let name = expand(&coordinates(node, default_group), lineage);
            let version = node.text_of("version").map(|version| expand(version, lineage));
            let line = node.get("artifactId").unwrap_or(node).line();
            let entry = Entry { line, site: self.document.site(node) };
            package.declare_from(self.path, &name, version.as_deref(), kind, entry);
        }
    }

    fn declarations(&self) -> Vec<Declaration<'d>> {
        let mut found = Vec::new();
        let mut declare = |node, default_group, kind| found.push((node, default_group, kind));
        self.project.each("parent").for_each(|it| declare(it, "", DependencyKind::Development));
        let profiles = self.project.each("profiles").flat_map(|it| it.each("profile"));
        for part in [self.project].into_iter().chain(profiles) {
            let listed = |keys: &[&str]| part.at(keys).into_iter().flat_map(Node::items);
            for dependency in listed(&["dependencies", "dependency"]) {
                let is_for_tests = dependency.text_of("scope") == Some("test");
                declare(
                    dependency,
                    "",
                    if is_for_tests {
                        DependencyKind::Development
                    } else {
                        DependencyKind::Runtime
                    },
                );
            }
            let managed = listed(&["dependencyManagement", "dependencies", "dependency"]);
            let boms = managed.filter(|it| it.text_of("scope") == Some("import"));
            for tool in boms.chain(listed(&["build", "plugins", "plugin"])) {
                declare(tool, "org.apache.maven.plugins", DependencyKind::Development);
            }
        }
        found
    }
}

/// Replaces each `${property}` that the lineage defines.
fn expand(text: &str, lineage: &[Pom<'_>]) -> String {
    let value = |name: &str| match name {
        "project.groupId" | "project.parent.groupId" | "parent.groupId" | "groupId" => {
            lineage.first().map(Pom::group)
        }
        "project.artifactId" => lineage.first()?.project.text_of("artifactId"),
        "project.parent.artifactId" | "parent.artifactId" => {
            lineage.first()?.project.get("parent")?.text_of("artifactId")
        }
        _ => lineage.iter().find_map(|pom| pom.project.get("properties")?.text_of(name)),
    };
    let mut pieces = text.split("${");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |expanded, piece| {
        match piece.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) if expanded.len() + value.len() <= LONGEST_NAME => {
                expanded + value + rest
            }
            _ => expanded + "${" + piece,
        }
    })
}
