//! Compares what is recorded, what is on disk and what is wanted. Every rule about whose bytes may
//! be replaced is here.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger::Hashes;
use super::{Error, FILE_BYTES, fingerprint, has_hash};
use crate::transaction::{Access, Change, Folder};

/// Files are keyed by where they really are, since two agents' paths may lead to one.
pub struct Reconciler<'f> {
    folder: &'f Folder,
    files: BTreeMap<String, File>,
}

#[derive(Default)]
struct File {
    recorded: BTreeSet<String>,
    goal: Goal,
}

#[derive(Default)]
enum Goal {
    #[default]
    Remove,
    Leave,
    Hold(Vec<u8>),
}

#[derive(Debug, Default)]
pub struct Differences {
    pub changes: Vec<Change>,
    pub unchanged: Vec<String>,
    /// Files whose edits the changes would discard.
    pub edited: Vec<String>,
    pub missing: Vec<String>,
}

impl<'f> Reconciler<'f> {
    /// A recorded file is removed unless a later call says otherwise.
    pub fn new(folder: &'f Folder, recorded: &[Hashes]) -> Result<Self, Error> {
        let mut reconciler = Self { folder, files: BTreeMap::new() };
        for (path, hash) in recorded.iter().flatten() {
            reconciler.file(path)?.recorded.insert(hash.clone());
        }
        Ok(reconciler)
    }

    pub fn leave(&mut self, files: &Hashes) -> Result<(), Error> {
        files.keys().try_for_each(|path| self.file(path).map(|file| file.goal = Goal::Leave))
    }

    /// Without `insist`, a file whose wanted content is the recorded one is left as it is found.
    pub fn want(&mut self, path: &str, content: &[u8], insist: bool) -> Result<(), Error> {
        let file = self.file(path)?;
        let is_news = !file.recorded.iter().any(|hash| has_hash(content, hash));
        file.goal = if insist || is_news { Goal::Hold(content.to_vec()) } else { Goal::Leave };
        Ok(())
    }

    fn file(&mut self, path: &str) -> Result<&mut File, Error> {
        Ok(self.files.entry(self.folder.resolve(path)?).or_default())
    }

    pub fn add_to(self, differences: &mut Differences) -> Result<(), Error> {
        for (path, File { recorded, goal }) in self.files {
            let after = match goal {
                Goal::Leave => continue,
                Goal::Remove => None,
                Goal::Hold(content) => Some(content),
            };
            let before = self.folder.read(&path, FILE_BYTES)?;
            match (&before, &after) {
                (Some(_), _) if recorded.is_empty() => return Err(Error::Unmanaged { path }),
                (Some(found), Some(wanted)) if fingerprint(found) == fingerprint(wanted) => {
                    differences.unchanged.push(path);
                    continue;
                }
                (Some(found), _) if !recorded.iter().any(|hash| has_hash(found, hash)) => {
                    differences.edited.push(path.clone());
                }
                (None, _) if !recorded.is_empty() => differences.missing.push(path.clone()),
                _ => {}
            }
            if before != after {
                differences.changes.push(Change { path, before, after, access: Access::Ordinary });
            }
        }
        Ok(())
    }
}
