//! The Node.js that a Maven or Gradle plugin downloads to build a front end.

use std::sync::LazyLock;

use goldpath_document::{Document, Format, Node};
use goldpath_tree::paths;
use regex::Regex;

use super::model::Kind;
use super::reader::{Reader, matches};
use crate::lexing::fixed_regex;
use crate::{FileId, Package};

static GRADLE: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r#"(?m)^[ \t]*node \{\n(?:[^}\n]*\n)*?[ \t]*(version)(?:\.set)?[ =(]+["']v?([0-9][0-9.]*)"#,
    )
});

pub fn read_gradle(reader: &mut Reader<'_>, file: FileId, text: &str) {
    if text.contains("node {") {
        for (_, version, site) in matches(&GRADLE, text) {
            reader.pin("node", Kind::Toolchain, &version, file, site);
        }
    }
}

pub fn read_maven(reader: &mut Reader<'_>, package: &Package, pom: &Document) -> Option<()> {
    const KEY: &str = "nodeVersion";
    let node = pom.source().contains(KEY).then(|| first_below(pom.root(), KEY))??;
    let text = node.text()?.trim_start_matches('v');
    let Some(property) = text.strip_prefix("${").and_then(|it| it.strip_suffix('}')) else {
        reader.pin("node", Kind::Toolchain, text, package.file(), pom.site(node));
        return Some(());
    };
    let inventory = reader.inventory;
    paths::upwards(&package.folder).find_map(|folder| {
        let file = inventory.find(&paths::child(folder, "pom.xml"))?;
        let pom = inventory.document(file, Format::Xml).ok()?;
        let node = pom.root().at(&["project", "properties", property])?;
        let mut setting =
            reader.setting("node", Kind::Toolchain, node.text()?, file, pom.site(node));
        setting.folder.clone_from(&package.folder);
        reader.found.settings.push(setting);
        Some(())
    })
}

fn first_below<'d>(node: Node<'d>, key: &str) -> Option<Node<'d>> {
    let mut children = node.entries().flat_map(|(_, it)| it.items());
    node.get(key).or_else(|| children.find_map(|it| first_below(it, key)))
}
