//! Which version of a profile a name means, and which of two is newer.

/// The id and the version in `ID@VERSION`; a bare id has no version.
pub fn split_version(name: &str) -> (&str, Option<&str>) {
    name.split_once('@').map_or((name, None), |(id, version)| (id, Some(version)))
}

/// The shortest name that means this version of `id`.
pub(crate) fn name_of(id: &str, version: &str, newest: Option<&str>) -> String {
    if newest == Some(version) { id.into() } else { format!("{id}@{version}") }
}

/// Orders versions number by number, however many digits each has.
pub(crate) fn rank(version: &str) -> Vec<(usize, &str)> {
    let numbers = version.split('.').map(|number| number.trim_start_matches('0'));
    numbers.map(|digits| (digits.len(), digits)).collect()
}
