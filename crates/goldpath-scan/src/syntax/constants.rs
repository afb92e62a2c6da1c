//! Which files declare which constants. It costs a second read of a language's files, so it is
//! built only when a constant is found in no nearer place.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use goldpath_facts::{File, FileId, Fragments, Inventory, Language, Memo, PathIndex};
use goldpath_tree::{Role, paths};
use rayon::prelude::*;

use crate::language::dialect_of;

type FilesByName = HashMap<String, Vec<FileId>>;

#[derive(Default)]
pub struct ConstantIndex {
    /// For each file. Threads that build an index at the same time share the reading through it.
    names: OnceLock<Vec<OnceLock<BTreeSet<String>>>>,
    by_language: Memo<&'static str, Arc<FilesByName>>,
}

impl ConstantIndex {
    pub fn files(
        &self,
        inventory: &Inventory<'_>,
        language: &'static Language,
        name: &str,
    ) -> Vec<FileId> {
        let index =
            self.by_language.get_or(language.name, || Arc::new(self.build(inventory, language)));
        index.get(name).cloned().unwrap_or_default()
    }

    /// The files that are named after one of these types.
    pub fn namesakes(
        inventory: &Inventory<'_>,
        language: &'static Language,
        types: &[&str],
    ) -> Vec<FileId> {
        let (index, files) = (inventory.path_index(), inventory.files());
        let named = |&name: &&str| {
            let start = Fragments::of(name.bytes().map(Some).chain([Some(b'.'), None]));
            let likely = PathIndex::pick_in(0..files.len(), move |it| index.narrow(it, !0, &start));
            let is_it = |it: &File| paths::stem(&it.path) == name && is_own_code(it, language);
            likely.filter(|&id| is_it(&files[id])).collect::<Vec<_>>()
        };
        BTreeSet::from_iter(types.iter().flat_map(named)).into_iter().collect()
    }

    fn build(&self, inventory: &Inventory<'_>, language: &'static Language) -> FilesByName {
        let (dialect, files) = (dialect_of(language), inventory.files());
        let names = self.names.get_or_init(|| vec![OnceLock::new(); files.len()]);
        let read = |id: FileId| {
            let found = inventory
                .with_text(id, |text| dialect.names_captured(dialect.constant_names, text));
            found.unwrap_or_default()
        };
        let own = (0..files.len()).into_par_iter().filter(|&id| is_own_code(&files[id], language));
        let declared: Vec<_> = own.map(|id| (id, names[id].get_or_init(|| read(id)))).collect();
        let mut index = FilesByName::new();
        for (id, names) in declared {
            names.iter().for_each(|name| index.entry(name.clone()).or_default().push(id));
        }
        index
    }
}

fn is_own_code(file: &File, wanted: &Language) -> bool {
    file.role != Role::Vendored && file.language.is_some_and(|it| it.name == wanted.name)
}
