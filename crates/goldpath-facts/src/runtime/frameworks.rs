//! Runtimes that come as a dependency, as Spring Boot does.

use std::collections::{BTreeSet, HashSet};

use goldpath_document::{Lines, Site};
use goldpath_tree::{Role, paths, wildcard_matches};
use regex::Regex;

use super::definition::Runtime;
use super::model::{Kind, Setting, Version};
use super::reader::{Reader, matches};
use crate::package::{Dependency, DependencyKind};
use crate::version::{Range, Syntax};
use crate::{FileId, Package};

/// Where a build keeps its variables, and declares plugins for the projects below.
const BUILD_FILES: [&str; 12] = [
    "gradle.properties",
    "build.gradle",
    "build.gradle.kts",
    "settings.gradle",
    "settings.gradle.kts",
    "dependencies.gradle",
    "versions.gradle",
    "gradle/dependencies.gradle",
    "gradle/versions.gradle",
    "gradle/libs.versions.toml",
    "libs.versions.toml",
    "pom.xml",
];

pub fn read(reader: &mut Reader<'_>, packages: &[&Package]) {
    for (name, runtime) in reader.runtimes.iter().filter(|(_, it)| !it.dependencies.is_empty()) {
        let is_named = |it: &Dependency| runtime.dependencies.contains(&it.name);
        let mut found = settings(reader, name, runtime, packages, &is_named);
        // A lesser module may lag behind the rest, so it speaks only when nothing else does.
        if !found.iter().any(is_known) {
            let is_a_module = |it: &Dependency| {
                it.kind == DependencyKind::Runtime
                    && runtime.dependencies.iter().any(|any| wildcard_matches(any, &it.name))
            };
            let of_modules = settings(reader, name, runtime, packages, &is_a_module);
            if found.is_empty() || of_modules.iter().any(is_known) {
                found = of_modules;
            }
        }
        if !found.is_empty() && !found.iter().any(is_known) {
            found = bound_by_imports(reader, name, runtime).map_or(found, |it| vec![it]);
        }
        let mut seen = HashSet::new();
        found.retain(|it| seen.insert((it.file, it.shown.clone())));
        reader.found.settings.extend(found);
    }
}

/// Code that imports what a release has dropped is on an earlier one.
fn bound_by_imports(reader: &Reader<'_>, name: &str, runtime: &Runtime) -> Option<Setting> {
    let files = reader.inventory.files().iter().zip(0..);
    let mut sources =
        files.filter(|(it, _)| it.language.is_some() && it.role <= Role::Test && !it.is_sample);
    sources.find_map(|(_, file)| {
        let bound = |text: &str| {
            let mut imports = text.lines().zip(1..).filter(|it| it.0.starts_with("import "));
            imports.find_map(|(line, number)| {
                let is_dropped = |it: &String| line["import ".len()..].starts_with(it);
                let (release, _) = runtime.drops.iter().find(|it| it.1.iter().any(is_dropped))?;
                Some((format!("<{release}"), Site::on_line(&Lines::of(text), number, line)))
            })
        };
        let (range, site) = reader.inventory.with_text(file, bound).ok()??;
        let setting = reader.setting(name, Kind::Product, &range, file, site);
        let version = Version::Range(Range::parse(Syntax::Npm, &range)?);
        Some(Setting { version, folder: String::new(), ..setting })
    })
}

fn is_known(setting: &Setting) -> bool {
    setting.version != Version::Unknown
}

fn settings(
    reader: &mut Reader<'_>,
    name: &str,
    runtime: &Runtime,
    packages: &[&Package],
    tells: &dyn Fn(&Dependency) -> bool,
) -> Vec<Setting> {
    let (mut known, mut unknown, mut folders) = (Vec::new(), Vec::new(), BTreeSet::new());
    let names = runtime.variables.iter().chain(runtime.dependencies.iter());
    let mut variables: BTreeSet<&str> = names.map(String::as_str).collect();
    for package in packages.iter().filter(|it| runtime.serves(it.ecosystem())) {
        let telling = || package.dependencies.iter().filter(|it| tells(it));
        let declared = telling().filter_map(|it| {
            let (file, version) =
                (reader.inventory.find(&it.path)?, it.version.as_deref().unwrap_or("…"));
            Some(reader.setting(name, Kind::Product, version, file, it.site.clone()))
        });
        let (own, open): (Vec<_>, Vec<_>) = declared.partition(is_known);
        if own.is_empty() && !open.is_empty() {
            unknown.extend(open.into_iter().next());
            folders.extend(paths::upwards(&package.folder));
            variables.extend(telling().filter_map(|it| variable_in(it.version.as_deref()?)));
        }
        known.extend(own);
    }
    known.extend(in_variables(reader, name, &variables, folders));
    // A module with no version of its own takes one that the build sets elsewhere.
    if known.is_empty() { unknown } else { known }
}

/// The last name in `$boot` or `${versions.boot}`, unless it could be that of anything's version.
fn variable_in(version: &str) -> Option<&str> {
    let name = version.strip_prefix('$')?.trim_matches(['{', '}']).rsplit('.').next()?;
    (!["", "version", "get"].contains(&name)).then_some(name)
}

fn in_variables(
    reader: &mut Reader<'_>,
    name: &str,
    variables: &BTreeSet<&str>,
    folders: BTreeSet<&str>,
) -> Vec<Setting> {
    if folders.is_empty() {
        return Vec::new();
    }
    let names = variables.iter().map(|it| regex::escape(it)).collect::<Vec<_>>().join("|");
    let Ok(expression) = Regex::new(&format!(
        r#"(?im-u)^(?:(?u-i:[^/#\n])*?(?:[ \t<"'(\[]|(?:ext|extra|project|versions)\.))?({names})(?:["')]* +version|["'\]]* *[=>,:])[ ("']*([0-9]+\.[0-9.]*[0-9])"#
    )) else {
        return Vec::new();
    };
    let inventory = reader.inventory;
    let files_of = |folder| -> Vec<FileId> {
        let named = BUILD_FILES.iter().filter_map(|it| inventory.find(&paths::child(folder, it)));
        let logic = inventory.files_below(&paths::child(folder, "buildSrc/src/main"));
        named.chain(logic.filter(|&it| inventory.files()[it].language.is_some())).collect()
    };
    let mut found = Vec::new();
    for file in folders.into_iter().flat_map(files_of) {
        let (text, mut seen) = (reader.text(file, Some(name)).unwrap_or_default(), HashSet::new());
        for (variable, version, site) in matches(&expression, &text) {
            if seen.insert(variable) {
                found.push(reader.setting(name, Kind::Product, &version, file, site));
            }
        }
    }
    found
}
