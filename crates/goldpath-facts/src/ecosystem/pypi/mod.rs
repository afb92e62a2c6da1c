//! Python projects. The manifests of one folder together make one package.

mod pyproject;
mod requirement;
mod setuptools;

use std::collections::BTreeMap;

use goldpath_document::{Format, Lines, Site};
use goldpath_tree::layout::{self, PYTHON_PROJECT_FILES};
use goldpath_tree::paths;

use crate::files::{FileId, FileSet};
use crate::package::{DependencyKind, Ecosystem, Package, link_by_name};
use requirement::{declare, kind_of_group};

pub static PYPI: Ecosystem = Ecosystem {
    name: "pypi",
    languages: &["python"],
    layout: &layout::PYPI,
    normalize: |name| {
        let words = name.split(['-', '_', '.']).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").to_lowercase()
    },
    read,
};

/// Requirements in these folders serve the project above them.
const SUPPORT_FOLDERS: [&str; 7] =
    ["requirements", "docs", "doc", "ci", ".github", "test", "tests"];

fn read(file_set: &FileSet<'_>, manifests: &[FileId]) -> Vec<Package> {
    let path = |id: FileId| file_set.files()[id].path.as_str();
    let rank = |id| PYTHON_PROJECT_FILES.iter().position(|name| *name == paths::name(path(id)));
    // Inside an importable package, `setup.py` is a module like any other.
    let is_a_module = |id| {
        let has = |folder, name| file_set.find(&paths::child(folder, name)).is_some();
        let folder = paths::parent(path(id));
        paths::name(path(id)) == "setup.py"
            && !folder.is_empty()
            && has(folder, "__init__.py")
            && !file_set
                .with_text(id, |text| text.lines().any(imports_a_build_tool))
                .unwrap_or(true)
    };
    let mut manifests: Vec<_> = manifests.iter().copied().filter(|&id| !is_a_module(id)).collect();
    manifests.sort_by_key(|&id| {
        let is_a_pipfile = paths::name(path(id)) == "Pipfile";
        (
            rank(id).unwrap_or(usize::MAX),
            path(id).matches('/').count(),
            is_a_pipfile,
            path(id).len(),
        )
    });
    let mut packages = BTreeMap::<&str, Package>::new();
    for id in manifests {
        let mut folder = paths::parent(path(id));
        while rank(id).is_none()
            && !packages.contains_key(folder)
            && SUPPORT_FOLDERS.contains(&paths::name(folder))
        {
            folder = paths::parent(folder);
        }
        let is_known = packages.contains_key(folder);
        let mut package = packages.remove(folder).unwrap_or_else(|| Package {
            name: paths::name(folder).to_owned(),
            folder: folder.to_owned(),
            ..Package::new(&PYPI, file_set, id)
        });
        let describes_a_project = match paths::name(path(id)) {
            "pyproject.toml" => file_set
                .document(id, Format::Toml)
                .map(|it| pyproject::fill(&mut package, &it))
                .map(|()| true),
            "Pipfile" => file_set
                .document(id, Format::Toml)
                .map(|it| pyproject::fill_from_pipfile(&mut package, path(id), &it))
                .map(|()| true),
            "setup.py" => file_set
                .parse(id, |text| Ok(setuptools::fill_from_script(&mut package, path(id), text))),
            "setup.cfg" => file_set
                .parse(id, |text| Ok(setuptools::fill_from_config(&mut package, path(id), text))),
            _ => file_set.parse(id, |text| {
                let relative = paths::below(folder, path(id)).unwrap_or_default();
                let kind = kind_of_group(relative);
                fill_from_requirements(&mut package, path(id), text, kind);
                // The tools that build a manual do not make a repository a Python project.
                Ok(kind == DependencyKind::Runtime || !relative.contains('/'))
            }),
        };
        if describes_a_project.map_err(|problem| package.problems.push(problem)) != Ok(false)
            || is_known
        {
            packages.insert(folder, package);
        }
    }
    link_by_name(packages.into_values().collect(), |_, _| true)
}

fn imports_a_build_tool(line: &str) -> bool {
    let module = line.trim_start().strip_prefix("from ").or(line.strip_prefix("import "));
    module.is_some_and(|it| it.starts_with("setuptools") || it.starts_with("distutils"))
}

/// In a compiled file, what only another package asked for is not a direct dependency.
fn fill_from_requirements(package: &mut Package, path: &str, text: &str, kind: DependencyKind) {
    let is_note = |line: &str| {
        let rest = line.trim_start();
        rest.len() < line.len() && (rest.starts_with('#') || rest.starts_with("--hash"))
    };
    let (numbered, lines) = (Lines::of(text), text.lines().collect::<Vec<_>>());
    for (index, line) in lines.iter().enumerate() {
        if is_note(line) {
            continue;
        }
        let notes = lines[index + 1..].iter().take_while(|it| is_note(it));
        let notes: String = [line].into_iter().chain(notes).copied().collect();
        let origin = notes.split_once("# via").map(|(_, origin)| origin);
        let is_direct = origin.is_none_or(|it| {
            it.contains("-r ") || PYTHON_PROJECT_FILES.iter().any(|file| it.contains(file))
        });
        if is_direct {
            let requirement = line.rsplit_once("#egg=").map_or(*line, |(_, name)| name);
            let entry = line.split(" #").next().unwrap_or(line).trim_end_matches('\\');
            let site = Site::on_line(&numbered, index as u32 + 1, entry);
            declare(package, path, requirement, kind, site);
        }
    }
}
