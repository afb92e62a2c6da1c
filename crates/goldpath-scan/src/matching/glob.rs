//! The globs of a `path` filter.

use std::sync::{Arc, OnceLock};

use goldpath_facts::{FileId, Fragments, PathIndex};
use goldpath_tree::paths;

use super::shared::Shared;
use crate::fault::Flaw;

/// A glob in lower case. The matcher is slow on `{a,b}` groups, so it sees only likely paths.
pub struct Glob {
    pattern: String,
    is_for_names: bool,
    choices: Arc<OnceLock<Choices>>,
}

struct Choices {
    each: Vec<Choice>,
    /// What all demand, which rules most paths out at once.
    common: Fragments,
}

/// What one way through the groups demands of a path.
#[derive(Default)]
struct Choice {
    fragments: Fragments,
    spelling: String,
    /// Where the text after its last wildcard starts.
    tail: usize,
    /// A path that the spelling does not match may still match the glob, or the reverse.
    is_rough: bool,
}

impl Glob {
    pub fn new(written: &str) -> Result<Self, Flaw> {
        let mut pattern =
            written.trim_start_matches("./").trim_start_matches('/').to_ascii_lowercase();
        if pattern.ends_with('/') {
            pattern += "**";
        }
        let invalid =
            |error| Flaw::at("path", format!("the glob `{written}` does not parse: {error}"));
        fast_glob::validate(&pattern).map_err(invalid)?;
        if !goldpath_tree::is_affordable(&pattern) {
            return Err(Flaw::at(
                "path",
                "this glob has too many `{a,b}` combinations; write a list",
            ));
        }
        static IN_USE: Shared<String, OnceLock<Choices>> = Shared::new();
        let choices = IN_USE.get_or(pattern.clone(), OnceLock::new);
        Ok(Self { is_for_names: !written.contains('/'), pattern, choices })
    }

    fn choices(&self) -> &Choices {
        self.choices.get_or_init(|| {
            let each = self.spelled_out();
            Choices { common: Fragments::common_to(each.iter().map(|it| &it.fragments)), each }
        })
    }

    fn spelled_out(&self) -> Vec<Choice> {
        match without_classes(&self.pattern) {
            Some(pattern) => {
                // The matcher has its own ideas of where a `**` at a group's edge starts and ends.
                let is_edge = |byte: &u8| matches!(byte, b'{' | b',' | b'}');
                let has_star_at_edge = (pattern.as_bytes().windows(2))
                    .any(|pair| pair.contains(&b'*') && pair.iter().any(is_edge));
                let choice = |it: String| {
                    let is_odd = has_star_at_edge && it.contains("**") || it.ends_with("**/");
                    Choice::of(pattern != self.pattern || is_odd, it)
                };
                spellings(&pattern).into_iter().map(choice).collect()
            }
            None => vec![Choice { is_rough: true, ..Choice::default() }],
        }
    }

    /// The files of a block of the index that may match.
    pub fn candidates(&self, index: &PathIndex, block: usize) -> u64 {
        let Choices { each, common } = self.choices();
        let among = index.narrow(block, !0, common);
        let each = if among == 0 { &[] } else { &each[..] };
        each.iter().fold(0, |found, it| found | index.narrow(block, among, &it.fragments))
    }

    /// `path` is the file's own, or its end from some folder on.
    pub fn matches(&self, index: &PathIndex, file: FileId, path: &str) -> bool {
        let (block, bit) = PathIndex::place(file);
        let may_match = |Choice { fragments, spelling, tail, .. }: &&Choice| {
            let tail = &spelling.as_bytes()[*tail..];
            index.narrow(block, bit, fragments) != 0
                && path.as_bytes()[path.len().saturating_sub(tail.len())..]
                    .eq_ignore_ascii_case(tail)
        };
        let Choices { each, common } = self.choices();
        if index.narrow(block, bit, common) == 0 {
            return false;
        }
        for choice in each.iter().filter(may_match) {
            // `*.cs` asks for nothing but its tail.
            let is_a_tail = self.is_for_names && &choice.spelling[..choice.tail] == "*";
            if choice.is_rough {
                return self.fits(&self.pattern, path);
            } else if is_a_tail || self.fits(&choice.spelling, path) {
                return true;
            }
        }
        false
    }

    fn fits(&self, pattern: &str, path: &str) -> bool {
        let subject = if self.is_for_names { paths::name(path) } else { path };
        fast_glob::glob_match(pattern, subject.to_ascii_lowercase())
    }

    pub fn may_reach_into(&self, folder: &str) -> bool {
        let head = self.pattern.split(['*', '?', '[', ']', '{', '}', '\\', '!']).next();
        let (folder, head) = (folder.to_ascii_lowercase() + "/", head.unwrap_or_default());
        let is_deep_enough = self.pattern.contains("**")
            || self.pattern.matches('/').count() >= folder.matches('/').count();
        self.is_for_names
            || is_deep_enough && (folder.starts_with(head) || head.starts_with(&folder))
    }
}

impl Choice {
    fn of(is_rough: bool, spelling: String) -> Self {
        let text = spelling.as_bytes();
        // `**` can stand for nothing, and then takes a slash beside it along.
        let is_open = |at: usize| match text[at] {
            b'/' => text[..at].ends_with(b"**") || text[at + 1..].starts_with(b"**"),
            byte => matches!(byte, b'*' | b'?'),
        };
        let tail = (0..text.len()).rfind(|&at| is_open(at)).map_or(0, |at| at + 1);
        // To the index a path starts with a slash, so the one after a leading `**` is always there.
        let is_known = |at: usize| {
            !is_open(at) || at == 2 && text.starts_with(b"**/") && text.get(3) != Some(&b'*')
        };
        let fragments = Fragments::of((0..text.len()).map(|at| is_known(at).then(|| text[at])));
        Self { fragments, spelling, tail, is_rough }
    }
}

/// With `?` for each `[a-z]`. `None` if it has an escape, a negation or a class that is hard to delimit.
fn without_classes(pattern: &str) -> Option<String> {
    if pattern.contains(['\\', '!', '^']) {
        return None;
    }
    let mut pieces = pattern.split('[');
    let mut plain = String::from(pieces.next()?);
    for piece in pieces {
        let (class, rest) = piece.split_once(']')?;
        if class.is_empty() || class.contains(['{', ',', '}']) {
            return None;
        }
        plain.extend(["?", rest]);
    }
    Some(plain)
}

/// Each pattern without groups that this one stands for.
fn spellings(pattern: &str) -> Vec<String> {
    // For each open group: what came before it, and its finished choices.
    let mut open = Vec::<(Vec<String>, Vec<String>)>::new();
    let mut current = vec![String::new()];
    for piece in pattern.split_inclusive(['{', ',', '}']) {
        let (text, mark) = match piece.as_bytes() {
            [.., mark @ b'{'] => (&piece[..piece.len() - 1], *mark),
            [.., mark @ (b',' | b'}')] if !open.is_empty() => (&piece[..piece.len() - 1], *mark),
            _ => (piece, 0),
        };
        current.iter_mut().for_each(|it| it.push_str(text));
        let afresh = |current: &mut _| std::mem::replace(current, vec![String::new()]);
        match (mark, open.last_mut()) {
            (b'{', _) => open.push((afresh(&mut current), Vec::new())),
            (b',', Some((_, choices))) => choices.extend(afresh(&mut current)),
            (b'}', Some((before, choices))) => {
                choices.append(&mut current);
                for start in before {
                    current.extend(choices.iter().map(|choice| [start, choice.as_str()].concat()));
                }
                open.pop();
            }
            _ => {}
        }
    }
    current
}

#[cfg(test)]
mod tests {
    use goldpath_facts::Inventory;
    use goldpath_tree::{MemoryTree, paths};
    use proptest::prelude::*;

    use super::Glob;

    const PIECE: &str = r"(abc|ab|c|\.a|/|/|\*|\*\*/|/\*\*|\?|\[a-c\]|\[!a\])";

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(1000))]
        #[test]
        fn the_index_hides_no_match(
            written in proptest::string::string_regex(
                &format!(r"({PIECE}|\{{{PIECE}{{0,2}},({PIECE}{{0,2}}|\{{ab,\*\}})\}}){{1,4}}")
            ).unwrap(),
        ) {
            let Ok(glob) = Glob::new(&written) else { return Ok(()) };
            let names = ["abc", "aB", "c", "c.a", ".abc"];
            let in_each = |folders: Vec<String>| -> Vec<String> {
                folders.iter().flat_map(|it| names.map(|name| paths::child(it, name))).collect()
            };
            let levels = std::iter::successors(Some(vec![String::new()]), |it| Some(in_each(it.clone())));
            let tree = MemoryTree::from_iter(levels.skip(1).take(3).flatten().map(|path| (path, "")));
            let inventory = Inventory::take(&tree);
            for (id, path) in inventory.paths().enumerate() {
                let expected = glob.fits(&glob.pattern, path);
                prop_assert_eq!(glob.matches(inventory.path_index(), id, path), expected, "{}", path);
            }
        }
    }
}
