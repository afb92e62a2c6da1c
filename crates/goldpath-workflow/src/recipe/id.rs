//! The form of a workflow's id.

/// Whether `id` is lowercase kebab-case.
pub fn is_valid_id(id: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    id.split('-').all(|word| !word.is_empty() && word.bytes().all(is_plain))
}
