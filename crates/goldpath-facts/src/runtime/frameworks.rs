//! Runtimes that come as a dependency, as Spring Boot does.

use std::collections::{BTreeSet, HashSet};

use goldpath_tree::paths;
use regex::Regex;

use super::definition::Runtime;
use super::model::{Kind, Setting, Version};
use super::reader::{Reader, matches};
use crate::Package;

/// Where a build keeps its variables, and declares plugins for the projects below.
const BUILD_FILES: [&str; 7] = [
    "gradle.properties",
    "build.gradle",
    "build.gradle.kts",
    "settings.gradle",
    "settings.gradle.kts",
    "gradle/libs.versions.toml",
    "pom.xml",
];

pub fn read(reader: &mut Reader<'_>, packages: &[&Package]) {
    for (name, runtime) in reader.runtimes.iter().filter(|(_, it)| !it.dependencies.is_empty()) {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for package in packages.iter().filter(|it| runtime.serves(it.ecosystem())) {
            let (own, open): (Vec<_>, Vec<_>) = declared(reader, name, runtime, package)
                .into_iter()
                .partition(|it| it.version != Version::Unknown);
            unknown.extend(
                open.into_iter().next().filter(|_| own.is_empty()).map(|it| (&package.folder, it)),
            );
            known.extend(own);
        }
        let folders = unknown.iter().flat_map(|(folder, _)| paths::upwards(folder)).collect();
        known.extend(in_variables(reader, name, runtime, folders));
        // A module with no version of its own takes one that the build sets elsewhere.
        if known.is_empty() {
            known.extend(unknown.into_iter().map(|(_, it)| it));
        }
        let mut seen = HashSet::new();
        known.retain(|it| seen.insert((it.file, it.shown.clone())));
        reader.found.settings.extend(known);
    }
}

fn declared(reader: &Reader<'_>, name: &str, runtime: &Runtime, package: &Package) -> Vec<Setting> {
    let own = package.dependencies.iter().filter(|it| runtime.dependencies.contains(&it.name));
    own.filter_map(|it| {
        let (file, version) =
            (reader.inventory.find(&it.path)?, it.version.as_deref().unwrap_or("…"));
        Some(reader.setting(name, Kind::Product, version, file, it.site.clone()))
    })
    .collect()
}

fn in_variables(
    reader: &mut Reader<'_>,
    name: &str,
    runtime: &Runtime,
    folders: BTreeSet<&str>,
) -> Vec<Setting> {
    if folders.is_empty() {
        return Vec::new();
    }
    let names = runtime.variables.iter().chain(runtime.dependencies.iter());
    let names = names.map(|it| regex::escape(it)).collect::<Vec<_>>().join("|");
    let expression = Regex::new(&format!(
        r#"(?im)^(?:[^/#\n]*?(?:[ \t<"'(]|ext\.))?({names})(?:["')]* +version|["'\]]* *[=>,])[ ("']*([0-9]+\.[0-9.]*[0-9])"#
    ));
    let inventory = reader.inventory;
    let places =
        folders.into_iter().flat_map(|folder| BUILD_FILES.map(|it| paths::child(folder, it)));
    let setting = |file| {
        let text = reader.text(file, Some(name))?;
        let (_, version, site) = matches(expression.as_ref().ok()?, &text).into_iter().next()?;
        Some(reader.setting(name, Kind::Product, &version, file, site))
    };
    places.filter_map(|path| inventory.find(&path)).filter_map(setting).collect()
}
