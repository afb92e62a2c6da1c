//! `reaches`: a file names a type, or a type whose own file reaches it.
//!
//! It works on words, not syntax trees, since it has to look at every file of a package.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use goldpath_document::Lines;
use goldpath_facts::FileId;

use super::{Inspection, Sighting};
use crate::language::dialect_of;
use crate::program::{Flaw, LeafId, Names, Wildcard};
use crate::syntax::words::{is_on_comment_line, occurrences};
use crate::{Detector, Finding};

pub struct Reaches(Names);

type LeafInPackage = (LeafId, Option<usize>);
type Reached = BTreeMap<FileId, Finding>;

/// The files that reach a leaf's types, worked out once for each package.
#[derive(Default)]
pub struct ReachCache(Mutex<HashMap<LeafInPackage, Arc<Reached>>>);

impl Reaches {
    pub fn compile(detector: &Detector) -> Result<Self, Flaw> {
        Names::compile("reaches", &detector.reaches).map(Self)
    }

    pub fn anchors(&self) -> Vec<Wildcard> {
        self.0.0.iter().map(|name| name.identifier.clone()).collect()
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Sighting {
        let Inspection { scan, leaf, file, .. } = inspection;
        let package = scan.inventory.package_of(file).map(|(index, _)| index);
        let mut cache = scan.reached.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spread = || Arc::new(self.spread(inspection, visible_files(inspection, package)));
        let found = cache.entry((leaf, package)).or_insert_with(spread).get(&file).cloned();
        let unreadable = found.is_none().then(|| scan.inventory.with_text(file, |_| ()).err());
        Sighting {
            found: found.into_iter().collect(),
            doubts: unreadable.flatten().into_iter().collect(),
        }
    }

    fn spread(&self, Inspection { scan, leaf, .. }: Inspection<'_>, files: Vec<FileId>) -> Reached {
        let mut reached = Reached::new();
        if scan.sieve.candidates(leaf).is_some()
            && !files.iter().any(|&file| scan.sieve.passes(leaf, file))
        {
            return reached;
        }
        let read = |id: FileId| {
            let file = &scan.inventory.files()[id];
            Some((
                id,
                dialect_of(file.language?),
                &file.path,
                scan.inventory.with_text(id, str::to_owned).ok()?,
            ))
        };
        let mut unreached: Vec<_> = files.into_iter().filter_map(read).collect();
        let mut names = self.anchors();
        while !names.is_empty() {
            let mut declared = BTreeSet::new();
            unreached.retain(|(id, dialect, path, text)| {
                let mut words = names.iter().flat_map(|name| occurrences(text, name));
                let word = words.find(|w| !is_on_comment_line(text, w.start, dialect.line_comment));
                if let Some(word) = &word {
                    let lines = Lines::of(text);
                    let line = lines.position(word.start).line;
                    reached.insert(*id, Finding::new(path, line, lines.text(line)));
                    declared.extend(dialect.names_captured(dialect.type_names, text));
                }
                word.is_none()
            });
            names = declared.into_iter().map(Wildcard).collect();
        }
        reached
    }
}

/// The files of a package and of those that it references, in the leaf's languages and roles.
fn visible_files(
    Inspection { scan, leaf, .. }: Inspection<'_>,
    package: Option<usize>,
) -> Vec<FileId> {
    let inventory = scan.inventory;
    let packages = package
        .map_or(vec![None], |it| inventory.with_references(it).into_iter().map(Some).collect());
    let files_of = |package: Option<usize>| {
        let folder = package.map_or("", |index| &inventory.packages()[index].folder);
        inventory.files_below(folder).filter(move |&id| {
            inventory.package_of(id).map(|(index, _)| index) == package
                && scan.program.leaves[leaf].scope.may_admit(&inventory.files()[id])
        })
    };
    packages.into_iter().flat_map(files_of).collect()
}
