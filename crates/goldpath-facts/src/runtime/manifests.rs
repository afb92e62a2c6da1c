//! What each ecosystem's manifests say about the runtime.

use std::sync::LazyLock;

use goldpath_document::{Format, Node, Site};
use goldpath_tree::paths;
use regex::Regex;

use super::model::{Kind, Place};
use super::reader::{Reader, matches};
use super::{frameworks, images, libraries, plugins};
use crate::ecosystem::msbuild::properties_of;
use crate::lexing::fixed_regex;
use crate::setting::{Setting as Property, canonical_key};
use crate::version::{Number, Syntax};
use crate::{Inventory, Package};

static GO: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?m-u)^[ \t]*(go|toolchain)[ \t]+(?:go)?(\d[\d.]*)"));
static SETUPTOOLS: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(r#"(?m)^[^#\n]*?(python_requires)[ \t]*=[ \t]*["']?([<>=~!][^"'\n#]*)"#)
});
static GRADLE: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r#"(?m)^[^/*\n]*?(JavaLanguageVersion\.of|jvmToolchain|targetCompatibility|sourceCompatibility|options\.release)(?:\.set)?[ =("']+(?:JavaVersion\.VERSION_)?([0-9][0-9._]*)"#,
    )
});

pub fn read(reader: &mut Reader<'_>) {
    let inventory = reader.inventory;
    let packages: Vec<_> =
        inventory.packages().iter().filter(|it| reader.is_product(it.file())).collect();
    for package in &packages {
        if ["maven", "gradle"].contains(&package.ecosystem()) {
            images::read_builder(reader, package.file());
        }
        reader.place = Place::Manifest;
        match package.ecosystem() {
            "npm" => npm(reader, package),
            "pypi" => python(reader, package),
            "go" => go(reader, package),
            "maven" => maven(reader, package),
            "gradle" => gradle(reader, package),
            "nuget" => dotnet(reader, package),
            _ => None,
        };
    }
    libraries::mark(reader, &packages);
    frameworks::read(reader, &packages);
}

fn npm(reader: &mut Reader<'_>, package: &Package) -> Option<()> {
    let file = package.file();
    let document = reader.document(file, Some("node"), Format::Json)?;
    let root = document.root();
    if let Some(node) = root.at(&["volta", "node"]) {
        reader.pin("node", Kind::Toolchain, node.text()?, file, document.site(node));
    }
    let runtimes = root.each("devEngines").flat_map(|it| it.each("runtime"));
    let wanted = runtimes.filter(|it| it.text_of("name") == Some("node"));
    for node in wanted.filter_map(|it| it.get("version")) {
        match node.text()? {
            text if text.contains(['<', '>', '|']) => {}
            text => reader.pin("node", Kind::Toolchain, text, file, document.site(node)),
        }
    }
    let node = root.at(&["engines", "node"])?;
    reader.range("node", Syntax::Npm, node.text()?, file, document.site(node));
    Some(())
}

fn python(reader: &mut Reader<'_>, package: &Package) -> Option<()> {
    let beside =
        |reader: &Reader<'_>, name| reader.inventory.find(&paths::child(&package.folder, name));
    for file in [beside(reader, "setup.py"), beside(reader, "setup.cfg")].into_iter().flatten() {
        for (_, range, site) in matches(&SETUPTOOLS, &reader.text(file, Some("python"))?) {
            reader.range("python", Syntax::Pep440, &range, file, site);
        }
    }
    let pipfile = beside(reader, "Pipfile");
    let pipfile =
        pipfile.and_then(|it| Some((it, reader.document(it, Some("python"), Format::Toml)?)));
    if let Some((file, document)) = pipfile {
        for (_, node) in document.root().each("requires").flat_map(Node::entries) {
            reader.pin("python", Kind::Toolchain, node.text()?, file, document.site(node));
        }
    }
    let file = beside(reader, "pyproject.toml")?;
    let document = reader.document(file, Some("python"), Format::Toml)?;
    let root = document.root();
    let standard = root.at(&["project", "requires-python"]);
    let node = standard.or(root.at(&["tool", "poetry", "dependencies", "python"]))?;
    let text = node.text()?;
    // Poetry writes `^3.10`, `~3.10` and `3.10.*` as npm does.
    let is_pep_440 =
        standard.is_some() || text.contains("~=") || text.contains("!=") || text.contains("==");
    let syntax = if is_pep_440 { Syntax::Pep440 } else { Syntax::Npm };
    reader.range("python", syntax, text, file, document.site(node));
    Some(())
}

fn go(reader: &mut Reader<'_>, package: &Package) -> Option<()> {
    let file = package.file();
    let inventory = reader.inventory;
    let mut members = inventory.components().iter().flat_map(|it| &it.members);
    // A module that only lists tools is built with the toolchain of the product beside it.
    let only_lists_tools =
        !package.folder.is_empty() && members.all(|&at| inventory.packages()[at].file() != file);
    for (directive, version, site) in matches(&GO, &reader.text(file, Some("go"))?) {
        match directive.as_str() {
            "go" => reader.lower_bound("go", &Number::first_in(&version)?, file, site),
            _ if only_lists_tools => {}
            _ => reader.pin("go", Kind::Toolchain, &version, file, site),
        }
    }
    Some(())
}

fn java_release(reader: &Reader<'_>, text: &str) -> Option<Number> {
    let number = Number::first_in(&text.replace('_', "."))?;
    Some(reader.runtimes.get("java")?.without_old_prefix(number))
}

/// The release that it compiles for is the lowest that can run it.
fn maven(reader: &mut Reader<'_>, package: &Package) -> Option<()> {
    let document = reader.document(package.file(), Some("java"), Format::Xml)?;
    plugins::read_maven(reader, package, &document);
    let properties = document.root().at(&["project", "properties"])?;
    let keys = [
        "maven.compiler.release",
        "maven.compiler.target",
        "java.version",
        "maven.compiler.source",
    ];
    let (node, release) =
        keys.into_iter().filter_map(|key| properties.get(key)).find_map(|node| {
            Some((node, java_release(reader, node.text().filter(|it| !it.contains('$'))?)?))
        })?;
    reader.lower_bound("java", &release, package.file(), document.site(node));
    Some(())
}

fn gradle(reader: &mut Reader<'_>, package: &Package) -> Option<()> {
    let file = package.file();
    let text = reader.text(file, Some("java"))?;
    plugins::read_gradle(reader, file, &text);
    let (toolchains, targets): (Vec<_>, Vec<_>) =
        matches(&GRADLE, &text).into_iter().partition(|(key, ..)| key.starts_with(['J', 'j']));
    if let Some((_, version, site)) = toolchains.first() {
        reader.pin("java", Kind::Toolchain, version, file, site.clone());
    }
    let (_, version, site) = targets.first().or(toolchains.first())?;
    let release = java_release(reader, version)?;
    reader.lower_bound("java", &release, file, site.clone());
    Some(())
}

/// A program runs on the newest framework that it targets. For a library, the oldest is a lower bound.
fn dotnet(reader: &mut Reader<'_>, package: &Package) -> Option<()> {
    let inventory = reader.inventory;
    let project = reader.document(package.file(), Some("dotnet"), Format::Xml)?;
    let sdk = project.root().at(&["Project", "@Sdk"]).and_then(Node::text).unwrap_or_default();
    let mut last_of = |keys: &[&str]| {
        let settings = properties_of(inventory, package.file(), &|key| keys.contains(&key));
        let settings = settings.map_err(|it| reader.unread(package.file(), Some("dotnet"), it));
        let mut settings = settings.ok()?;
        settings.retain(|it| !it.value.is_empty());
        // One that only a command line can give stands in for the usual value.
        let is_usual = |it: &Property| !is_from_outside(inventory, package, &it.value);
        let usual = settings.iter().rposition(is_usual).filter(|_| settings.len() > 1);
        usual.map(|at| settings.swap_remove(at)).or_else(|| settings.pop())
    };
    let is_program = [".Web", ".Worker", ".BlazorWebAssembly"].iter().any(|it| sdk.ends_with(it))
        || last_of(&["outputtype"]).is_some_and(|it| it.value.to_lowercase().ends_with("exe"));
    let (written, file, site) = match last_of(&["targetframework", "targetframeworks"]) {
        Some(it) => (it.value, inventory.find(&it.path)?, it.site),
        None if is_program && !sdk.is_empty() => {
            ("$(TargetFramework)".to_owned(), package.file(), Site::WHOLE_FILE)
        }
        None => return None,
    };
    let expand = |part: &str| {
        let variable = part.strip_prefix("$(").and_then(|it| it.strip_suffix(')'));
        let value = variable.and_then(|name| last_of(&[&canonical_key(name)]));
        value.map_or_else(|| part.to_owned(), |it| it.value)
    };
    let expanded: Vec<String> = written.split(';').map(str::trim).map(expand).collect();
    let targets: Vec<&str> = expanded.iter().flat_map(|it| it.split(';')).collect();
    // .NET Framework is written without a dot, as `net48`, and lives as long as Windows.
    let is_modern = |it: &&&str| it.contains('.') && !it.starts_with("netstandard");
    let releases: Vec<_> =
        targets.iter().filter(is_modern).filter_map(|it| Number::first_in(it)).collect();
    let known = reader.found.settings.len();
    match releases.iter().max() {
        Some(newest) if is_program => {
            reader.pin("dotnet", Kind::Product, &newest.to_string(), file, site.clone())
        }
        None if is_program && written.contains('$') => {
            reader.pin("dotnet", Kind::Product, &written, file, site.clone())
        }
        _ => {}
    }
    releases
        .iter()
        .min()
        .into_iter()
        .for_each(|it| reader.lower_bound("dotnet", it, file, site.clone()));
    reader.found.settings[known..].iter_mut().for_each(|it| it.folder.clone_from(&package.folder));
    Some(())
}

/// `$(Name)`, for a property that none of the project's files sets.
fn is_from_outside(inventory: &Inventory<'_>, package: &Package, value: &str) -> bool {
    let name = value.strip_prefix("$(").and_then(|it| it.strip_suffix(')')).map(canonical_key);
    name.is_some_and(|name| {
        properties_of(inventory, package.file(), &|key| key == name).is_ok_and(|it| it.is_empty())
    })
}
