//! The options that a Maven project gives to every run in it.

use goldpath_document::{Format, Node};
use goldpath_tree::paths;

use crate::FileId;
use crate::pipeline::reader::Reader;

/// Surefire's parameters, with the properties that they stand for.
const SUREFIRE: [(&str, &str); 3] = [
    ("skipTests", "skipTests"),
    ("skip", "maven.test.skip"),
    ("testFailureIgnore", "maven.test.failure.ignore"),
];

/// Those of `.mvn/maven.config`, and `-Dname=true` for each switch that the project turns on,
/// unless `given` sets the same.
pub fn options(reader: &mut Reader<'_>, folder: &str, given: &[String]) -> Vec<String> {
    let Some(pom) = reader.find(folder, "pom.xml") else { return Vec::new() };
    let standing = reader.once(("pom", pom), |reader| {
        let configured = configured(reader, paths::parent(reader.path(pom)));
        let switches = switches(reader, pom).unwrap_or_default();
        [unless_set(&switches, &configured), configured].concat()
    });
    unless_set(&standing, given)
}

fn unless_set(options: &[String], given: &[String]) -> Vec<String> {
    let is_set =
        |it: &str| given.iter().any(|other| other.split('=').next() == it.split('=').next());
    options.iter().filter(|it| !is_set(it)).cloned().collect()
}

/// Only those that are one word, since a value apart from its option would pass for a goal.
fn configured(reader: &Reader<'_>, folder: &str) -> Vec<String> {
    let options = |text: &str| {
        let words = text.lines().filter(|it| !it.starts_with('#')).flat_map(str::split_whitespace);
        let is_whole = |it: &&str| {
            it.len() > 2 && it.starts_with("-D") || matches!(*it, "-fn" | "--fail-never")
        };
        words.filter(is_whole).map(String::from).collect()
    };
    let file = reader.find_upwards(folder, &[".mvn/maven.config"]);
    file.and_then(|it| reader.inventory.with_text(it, options).ok()).unwrap_or_default()
}

fn switches(reader: &Reader<'_>, pom: FileId) -> Option<Vec<String>> {
    let inventory = reader.inventory;
    let document = inventory.document(pom, Format::Xml).ok()?;
    let project = document.root().get("project")?;
    let below = inventory.files_below(paths::parent(reader.path(pom)));
    let poms: Vec<_> = below.filter(|&it| paths::name(reader.path(it)) == "pom.xml").collect();
    let some_pom_says = |text: &str| {
        poms.iter().any(|&it| inventory.with_text(it, |all| all.contains(text)) == Ok(true))
    };
    // A module, a profile or an execution may turn the switch off again.
    let is_on = |node: Option<Node<'_>>, name: &str| {
        node.and_then(|it| it.text_of(name)) == Some("true")
            && !["false<", "${"].iter().any(|it| some_pom_says(&format!("<{name}>{it}")))
    };
    let properties = project.get("properties");
    let names = properties.into_iter().flat_map(Node::entries).map(|(name, _)| name);
    let mut on: Vec<&str> = names.filter(|name| is_on(properties, name)).collect();

    let lists = [&["build", "plugins"][..], &["build", "pluginManagement", "plugins"]];
    let plugins =
        lists.into_iter().filter_map(|it| project.at(it)).flat_map(|it| it.each("plugin"));
    let is_surefire = |it: &Node<'_>| it.text_of("artifactId") == Some("maven-surefire-plugin");
    for surefire in plugins.filter(is_surefire) {
        let set = SUREFIRE.iter().filter(|it| is_on(surefire.get("configuration"), it.0));
        on.extend(set.filter(|_| !some_pom_says("maven-failsafe-plugin")).map(|it| it.1));
    }
    Some(on.into_iter().map(|name| format!("-D{name}=true")).collect())
}
