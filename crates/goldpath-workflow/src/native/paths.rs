//! Where a project keeps the records of its installations.

pub const LEDGER: &str = "goldpath.lock";

/// Named by its hash, since some agents would load a skill from a nested agent folder.
pub fn edit_path(id: &str, hash: &str) -> String {
    format!(".goldpath/edits/{id}/{hash}")
}

pub fn pristine_path(id: &str, name: &str) -> String {
    format!(".goldpath/sources/{id}/{name}")
}
