//! What a source from outside the catalog brings that a person should see first.

use goldpath_document::{Document, text};

use super::{Package, SKILL};
use crate::agent::hazard;
use crate::recipe::files::WORKFLOW;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub concern: Concern,
    pub file: String,
    pub line: u32,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    ExecutableFile,
    /// Text that an agent runs before the model, or the user, has a say.
    ExecutedText,
    HiddenUnicode,
}

impl Package {
    pub fn review(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (file, blob) in &self.files {
            let mut note = |concern, line, detail: String| {
                findings.push(Finding { concern, file: file.clone(), line, detail })
            };
            if blob.executable {
                note(Concern::ExecutableFile, 1, "is executable".into());
            }
            hidden(file)
                .into_iter()
                .for_each(|it| note(Concern::HiddenUnicode, 1, format!("{it} in its name")));
            let content = text(&blob.bytes);
            let is_entry = [SKILL, WORKFLOW].iter().any(|name| file.eq_ignore_ascii_case(name));
            let is_markdown = file.to_lowercase().ends_with(".md");
            if !is_markdown && content.contains('\0') {
                continue;
            }
            for (line, number) in content.lines().zip(1..) {
                let quoted = || line.trim().chars().take(200).collect::<String>();
                hidden(line).into_iter().for_each(|it| {
                    note(Concern::HiddenUnicode, number, format!("{it} in: {}", quoted()))
                });
                if is_markdown && hazard::executes(line, is_entry) {
                    note(Concern::ExecutedText, number, quoted());
                }
            }
            let front = Document::parse_front_matter(&content).ok().filter(|_| file == SKILL);
            if let Some(hooks) = front.as_ref().and_then(|it| it.root().get("hooks")) {
                note(Concern::ExecutedText, hooks.line(), format!("hooks: {}", hooks.value));
            }
        }
        findings
    }
}

/// The first character that reorders text or shows nothing. Emoji and several scripts need joiners
/// and one variation selector, so those pass after a character that is not ASCII.
fn hidden(line: &str) -> Option<String> {
    let before = std::iter::once(' ').chain(line.chars());
    let (_, found) = before.zip(line.chars()).find(|&(before, it)| match it {
        '\u{200c}' | '\u{200d}' => before.is_ascii() || matches!(before, '\u{200c}' | '\u{200d}'),
        '\u{fe00}'..='\u{fe0f}' => {
            before.is_ascii_alphabetic() || ('\u{fe00}'..='\u{fe0f}').contains(&before)
        }
        '\u{1b}' | '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}'
        | '\u{3164}' | '\u{feff}' | '\u{ffa0}' => true,
        '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}'
        | '\u{e0000}'..='\u{e01ef}' => true,
        _ => false,
    })?;
    Some(format!("U+{:04X}", u32::from(found)))
}
