//! One requirement, and the kind of group that it is listed in.

use goldpath_document::Site;

use crate::package::{DependencyKind, Package};

/// Judges the name of an extra or a requirements file.
pub fn kind_of_group(name: &str) -> DependencyKind {
    let starts = [
        "dev", "test", "doc", "lint", "typ", "build", "check", "cover", "bench", "local", "release",
    ];
    let is_for_developers = |word: &str| {
        word == "ci" || starts.iter().any(|start| word.starts_with(start)) && word != "docker"
    };
    match name.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(is_for_developers) {
        true => DependencyKind::Development,
        false => DependencyKind::Runtime,
    }
}

/// Takes a PEP 508 requirement, and ignores options, paths and bare URLs.
pub fn declare(
    package: &mut Package,
    path: &str,
    requirement: &str,
    kind: DependencyKind,
    site: Site,
) {
    let requirement = requirement.trim();
    let end = requirement.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
    let (name, rest) = requirement.split_at(end.unwrap_or(requirement.len()));
    if name.starts_with(|c: char| c.is_ascii_alphanumeric()) && !rest.starts_with(['+', ':', '/']) {
        let rest = rest.split([';', '#', '\\']).next().unwrap_or_default();
        let version = rest.rsplit(']').next().map(str::trim);
        package.declare_from(path, name, version, kind, site);
    }
}
