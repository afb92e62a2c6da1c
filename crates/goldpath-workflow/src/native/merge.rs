//! Three-way merges of one file.

use similar::TextMerge;

use crate::hash::fingerprint;

/// The result keeps the local file's line endings. The error shows the conflict.
pub fn merge(base: &[u8], local: &[u8], new: &[u8]) -> Result<Vec<u8>, String> {
    if [base, local].iter().any(|it| fingerprint(it) == fingerprint(new)) {
        return Ok(local.to_vec());
    }
    let [Ok(base), Ok(local), Ok(new)] = [base, local, new].map(str::from_utf8) else {
        return Err("Both sides changed this file, and it is not text.\n".into());
    };
    let [base_lines, local_lines, new_lines] =
        [base, local, new].map(|text| text.replace("\r\n", "\n"));
    let mut merged = TextMerge::from_lines(&base_lines, &local_lines, &new_lines);
    let text = merged.labels("installed", "yours", "new").to_string();
    if !merged.is_conflicted() {
        return Ok(if local.contains("\r\n") { text.replace('\n', "\r\n") } else { text }.into());
    }
    let mut is_inside = false;
    let conflicts = text.split_inclusive('\n').filter(|line| {
        is_inside |= line.starts_with("<<<<<<< yours");
        let is_shown = is_inside;
        is_inside &= !line.starts_with(">>>>>>> new");
        is_shown
    });
    Err(conflicts.collect())
}
