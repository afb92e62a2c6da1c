//! Whether a repository is there for others to install, on a version of their choice.

use goldpath_document::Format;
use goldpath_tree::paths;

use super::model::{Kind, Place, Setting};
use super::reader::Reader;
use crate::{FileId, Inventory, Package};

/// The manifests and images have been read.
pub fn mark(reader: &mut Reader<'_>, packages: &[&Package]) {
    let inventory = reader.inventory;
    for (name, runtime) in reader.runtimes.iter().filter(|(_, it)| it.is_installed()) {
        let runs_on_it = |place: Place| {
            let fits = |it: &Setting| it.kind == Kind::Product && it.place == place;
            reader.found.settings.iter().any(|it| it.runtime == *name && fits(it))
        };
        let own = || packages.iter().filter(|it| runtime.serves(it.ecosystem()));
        let is_offered = |it: &Package| reader.is_product(it.file()) && is_offered(inventory, it);
        // A program may well publish a client or a plug-in kit beside itself.
        let are_all_builds_offered = || {
            let builds = inventory.components().iter();
            let builds = Vec::from_iter(builds.filter(|it| runtime.serves(it.ecosystem.name)));
            let at_root = builds.iter().position(|it| it.folder.is_empty());
            at_root
                .map_or(&builds[..], |at| &builds[at..=at])
                .iter()
                .all(|build| build.members.iter().any(|&at| is_offered(&inventory.packages()[at])))
        };
        let is_library = !runs_on_it(Place::Manifest)
            && (own().any(|it| it.folder.is_empty() && is_offered(it))
                || !runs_on_it(Place::Image)
                    && own().any(|it| is_offered(it))
                    && are_all_builds_offered());
        reader.found.libraries.extend(is_library.then(|| (*name).to_owned()));
    }
}

fn is_offered(inventory: &Inventory<'_>, package: &Package) -> bool {
    let offered = match package.ecosystem() {
        "npm" => npm(inventory, package),
        "pypi" => python(inventory, package),
        "go" => Some(package.folder.is_empty() && !is_go_program(inventory)),
        "nuget" => Some(true),
        _ => None,
    };
    offered.unwrap_or(false)
}

fn npm(inventory: &Inventory<'_>, package: &Package) -> Option<bool> {
    let document = inventory.document(package.file(), Format::Json).ok()?;
    let root = document.root();
    let is_private = root.get("private").is_some_and(|it| *it.value == true);
    let is_service = root.at(&["scripts", "start"]).is_some() && root.get("exports").is_none();
    let offers =
        ["exports", "main", "bin", "files", "version"].iter().any(|it| root.get(it).is_some());
    Some(!is_private && !is_service && offers)
}

fn python(inventory: &Inventory<'_>, package: &Package) -> Option<bool> {
    let beside = |name| inventory.find(&paths::child(&package.folder, name));
    if beside("setup.py").is_some() {
        return Some(true);
    }
    let document = inventory.document(beside("pyproject.toml")?, Format::Toml).ok()?;
    let root = document.root();
    let is_no_package = [["tool", "poetry", "package-mode"], ["tool", "uv", "package"]]
        .iter()
        .any(|keys| root.at(keys).is_some_and(|it| *it.value == false));
    Some(root.get("build-system").is_some() && !is_no_package)
}

/// The package at the root decides. Without one, any `main.go` of the product does.
fn is_go_program(inventory: &Inventory<'_>) -> bool {
    if !inventory.files_below("cmd").is_empty() {
        return true;
    }
    let code = || {
        let files = (0..).zip(inventory.files());
        files.filter(|(_, it)| it.path.ends_with(".go") && !it.path.ends_with("_test.go"))
    };
    // A generator that is left out of the build is a `main` beside any package.
    let is_main = |file: FileId| {
        let read = |text: &str| {
            (!text.contains("go:build")).then(|| text.lines().any(|it| it == "package main"))
        };
        inventory.with_text(file, read).ok()?
    };
    let at_root = code().filter(|(_, it)| !it.path.contains('/')).find_map(|(id, _)| is_main(id));
    at_root.unwrap_or_else(|| {
        code().any(|(_, it)| paths::name(&it.path) == "main.go" && !it.is_sample)
    })
}
