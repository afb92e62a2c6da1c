//! The cache that lets detectors share a parse.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use goldpath_facts::{FileId, Inventory};
use goldpath_tree::Problem;

use super::source::{SMALL_FILE, Source};
use crate::language::dialect::Dialect;
use crate::matching::names::Wildcard;
use crate::matching::words::occurrences;

/// What a parse is for. Blocks that hold none of it may be left out.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Focus {
    Everything,
    Asker(usize),
    Word(String),
}

/// `None` for a file that holds nothing of the focus.
pub type Parsed = Result<Option<Arc<Source>>, Problem>;

/// Finds the offsets that matter in a text; `None` means all of it.
pub type Places<'p> = &'p dyn Fn(&str, &Dialect) -> Option<Vec<usize>>;

/// Recent parses. A tree is many times the size of its text, so few are kept.
pub struct Sources<'s> {
    pub(super) inventory: &'s Inventory<'s>,
    recent: Mutex<HashMap<(FileId, Focus), Parsed>>,
}

impl<'s> Sources<'s> {
    pub fn new(inventory: &'s Inventory<'s>) -> Self {
        Self { inventory, recent: Mutex::default() }
    }

    pub fn whole(&self, file: FileId) -> Parsed {
        self.get(file, Focus::Everything, &|_, _| None)
    }

    pub fn around_word(&self, file: FileId, word: &str) -> Parsed {
        self.get(file, Focus::Word(word.to_owned()), &|text, _| {
            Some(occurrences(text, &Wildcard(word.to_owned())).map(|word| word.start).collect())
        })
    }

    /// One `asker` must always pass the same `places`.
    pub fn around(&self, file: FileId, asker: usize, places: Places<'_>) -> Parsed {
        self.get(file, Focus::Asker(asker), places)
    }

    fn get(&self, file: FileId, focus: Focus, places: Places<'_>) -> Parsed {
        const KEPT: usize = 64;
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (file, focus);
        // Which focus parsed a larger file whole depends on timing, so only a small one is shared.
        let is_shared = |source: &Source| source.is_whole && source.text().len() <= SMALL_FILE;
        let whole = recent().get(&(file, Focus::Everything)).cloned();
        let whole = whole.filter(|it| matches!(it, Ok(Some(source)) if is_shared(source)));
        if let Some(parsed) = whole.or_else(|| recent().get(&key).cloned()) {
            return parsed;
        }
        let parsed = Source::load(self.inventory, file, places).map(|source| source.map(Arc::new));
        let mut recent = recent();
        if recent.len() >= KEPT {
            recent.clear();
        }
        let serves_all = matches!(&parsed, Ok(Some(source)) if is_shared(source));
        recent.insert(if serves_all { (file, Focus::Everything) } else { key }, parsed.clone());
        parsed
    }
}
