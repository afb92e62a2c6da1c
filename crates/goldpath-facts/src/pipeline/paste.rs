//! The variables that a service other than GitHub writes into a script before the shell parses it.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::flow::{Paste, UnreadTemplate};
use super::frame::Frame;
use super::model::{Reach, files_of};
use super::reader::Reader;
use super::script::Script;
use super::spot::Spot;
use super::trigger::Triggers;
use crate::lexing::fixed_regex;

/// The first group is the variable's name. A match without one is an escape.
pub type Syntax = LazyLock<Regex>;

pub static AZURE: Syntax = LazyLock::new(|| fixed_regex(r"(?-u)\$\(([\w.]+)\)"));
/// An expression whose value is a variable's text, and no test of it.
pub static AZURE_EXPRESSION: Syntax = LazyLock::new(|| {
    fixed_regex(
        r"(?-u)^\$(?:\[|\{\{) *(?:(?:replace|lower|upper|coalesce)\( *)*variables(?:\['|\.)([\w.]+)",
    )
});
pub static BUILDKITE: Syntax = LazyLock::new(|| fixed_regex(r"(?-u)[$\\]\$|\$\{?(\w+)"));
pub static CIRCLECI: Syntax = LazyLock::new(|| fixed_regex(r"(?-u)\\<<|<< *([\w.]+) *>>"));
pub static DRONE: Syntax = LazyLock::new(|| fixed_regex(r"(?-u)\$\$|\$\{(\w+)"));
pub static GROOVY: Syntax = LazyLock::new(|| fixed_regex(r"(?-u)\\[\\$]|\$\{? *(?:env\.)?(\w+)"));

/// Takes a script that has nothing filled in yet.
pub fn record(reader: &mut Reader<'_>, script: &Script, syntax: &Syntax, frame: &Frame) {
    record_with(reader, script, syntax, &Aliases::default(), frame);
}

/// For each variable, the others whose text it was given unchanged. All names are in lower case.
#[derive(Default)]
pub struct Aliases(HashMap<String, Vec<String>>);

impl Aliases {
    pub fn add(&mut self, name: &str, other: &str) {
        self.0.entry(name.to_lowercase()).or_default().push(other.to_lowercase());
    }

    /// A variable, and all whose text reaches it.
    fn behind(&self, name: &str) -> BTreeSet<String> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![name.to_lowercase()]);
        while let Some(name) = pending.pop() {
            let others = self.0.get(&name).filter(|_| !found.contains(&name));
            pending.extend(others.into_iter().flatten().cloned());
            found.insert(name);
        }
        found
    }

    /// Those that a text fills in whole, and not just to call a method of theirs.
    pub fn add_text(&mut self, name: &str, text: &str, syntax: &Syntax) {
        let others = syntax.captures_iter(text).filter_map(|it| it.get(1));
        for other in others.filter(|it| !text[it.end()..].starts_with(['.', '('])) {
            self.add(name, other.as_str());
        }
    }
}

pub fn record_with(
    reader: &mut Reader<'_>,
    script: &Script,
    syntax: &Syntax,
    aliases: &Aliases,
    frame: &Frame,
) {
    if frame.triggers == Triggers::NEVER || !script.text.contains(['$', '<']) {
        return;
    }
    let script = std::sync::Arc::new(script.clone());
    for name in syntax.captures_iter(&script.text).filter_map(|it| it.get(1)) {
        let spot = Spot::in_script(&script, name.range());
        for name in aliases.behind(name.as_str()) {
            if !reader.spend(256, &spot, frame) {
                return;
            }
            let files = files_of(frame, spot.file());
            reader.found.flows.pastes.push(Paste { name, spot: spot.clone(), files });
        }
    }
}

/// A pipeline that was not read may paste any variable that its text names.
pub fn keep_unread(reader: &mut Reader<'_>) {
    let unread =
        reader.found.doubts.iter().filter(|it| it.is_unread && matches!(it.reach, Reach::Steps));
    let templates = unread.map(|doubt| UnreadTemplate {
        text: reader.inventory.with_text(doubt.file, str::to_lowercase).ok(),
        files: doubt.files(),
        problem: doubt.problem.clone(),
    });
    reader.found.flows.unread = templates.collect();
}
