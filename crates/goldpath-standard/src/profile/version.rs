//! Which version of a profile a name means, and which of two is newer.

/// The id and the version in `ID@VERSION`; a bare id has no version.
pub fn split_version(name: &str) -> (&str, Option<&str>) {
    name.split_once('@').map_or((name, None), |(id, version)| (id, Some(version)))
}

/// The shortest name that means this version of `id`.
pub(crate) fn name_of(id: &str, version: &str, newest: Option<&str>) -> String {
    if newest == Some(version) { id.into() } else { format!("{id}@{version}") }
}

/// A profile's version as one that compares. Unlike SemVer, a profile may write leading zeros.
pub(crate) fn rank(version: &str) -> Option<semver::Version> {
    let numbers = version.split('.').map(|it| format!("{:0>1}", it.trim_start_matches('0')));
    numbers.collect::<Vec<_>>().join(".").parse().ok()
}
