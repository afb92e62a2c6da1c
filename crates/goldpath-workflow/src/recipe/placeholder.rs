//! Words that an author leaves where text is still to be written.

const PLACEHOLDERS: [&str; 6] =
    ["todo", "tbd", "lorem ipsum", "replace this", "replace with", "author_input_required"];

/// The first placeholder of each line that has one, as it was written, with the line's number.
pub(super) fn find(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let lower = line.to_ascii_lowercase();
        let hits = PLACEHOLDERS.iter().flat_map(|word| lower.match_indices(word));
        let found = hits.map(|(start, word)| start..start + word.len()).find(|word| {
            !line[..word.start].ends_with(char::is_alphanumeric)
                && !line[word.end..].starts_with(char::is_alphanumeric)
        });
        found.map(|word| (number, &line[word]))
    })
}
