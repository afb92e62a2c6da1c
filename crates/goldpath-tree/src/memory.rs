use std::collections::BTreeMap;

use crate::listing::{Entry, EntryKind, Listing, Tree};
use crate::problem::Problem;

/// Files held in memory, such as a signal's examples.
#[derive(Clone, Debug, Default)]
pub struct MemoryTree(BTreeMap<String, Vec<u8>>);

impl<P: Into<String>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryTree {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, content)| (path.into(), content.into())).collect())
    }
}

impl Tree for MemoryTree {
    fn list(&self) -> Listing {
        let entry = |path: &String| Entry { path: path.clone(), kind: EntryKind::File };
        Listing { entries: self.0.keys().map(entry).collect(), ..Listing::default() }
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.0.get(path).cloned().ok_or_else(|| Problem::absent(path))
    }
}
