//! One pass over the source files that tells each leaf which of them are worth a parse.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use goldpath_facts::{File, FileId, Inventory};
use goldpath_tree::Role;
use rayon::prelude::*;

use crate::language::dialect::Dialect;
use crate::language::dialect_of;
use crate::leaf::Leaf;
use crate::matching::names::Wildcard;
use crate::matching::words::word_around;
use crate::probe::Probe;
use crate::probe::inspection::{Candidate, LeafId};

/// Both lists have an entry for each leaf, with files in their order.
#[derive(Default)]
pub struct Sieve {
    /// `None` for a leaf that was not sieved.
    candidates: Vec<Option<Vec<Candidate>>>,
    /// Files that were read for other leaves, and that a `text` need not read again.
    ruled_out: Vec<Vec<FileId>>,
}

/// What sieves need of a program. It is worked out once, however many trees are scanned.
#[derive(Default)]
pub struct Meshes {
    /// For each leaf.
    anchors: OnceLock<Vec<Option<Vec<Wildcard>>>>,
    woven: Mutex<HashMap<FileKind, Option<Arc<Mesh>>>>,
}

/// A language's index and a role.
type FileKind = (usize, Role);

impl Meshes {
    fn anchors(&self, leaves: &[Leaf]) -> &[Option<Vec<Wildcard>>] {
        self.anchors.get_or_init(|| {
            let anchors = leaves.iter().map(|leaf| {
                let is_needed = !leaf.is_guarded || matches!(leaf.probe, Probe::Reaches(_));
                is_needed.then(|| leaf.probe.anchors()).flatten()
            });
            anchors.collect()
        })
    }

    fn mesh(&self, leaves: &[Leaf], kind: FileKind, file: &File) -> Option<Arc<Mesh>> {
        let weave = || {
            let sees = |leaf: LeafId| leaves[leaf].scope.may_admit_the_like(file);
            let searches_code = |&leaf: &LeafId| {
                let Leaf { scope, is_guarded, is_conditional, .. } = &leaves[leaf];
                scope.names_a_language() && !is_guarded && !is_conditional
            };
            let texts = (0..leaves.len()).filter(searches_code).filter(|&leaf| sees(leaf));
            let mut alike = BTreeMap::<_, Vec<_>>::new();
            for leaf in texts {
                if let Probe::Text(expression) = &leaves[leaf].probe {
                    alike.entry(expression.identity()).or_default().push(leaf);
                }
            }
            Mesh::new(self.anchors(leaves), sees, alike.into_values().collect()).map(Arc::new)
        };
        self.woven
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(kind)
            .or_insert_with(weave)
            .clone()
    }
}

impl Sieve {
    pub fn run(inventory: &Inventory<'_>, all: &[Leaf], shared: &Meshes) -> Self {
        let (anchors, mut meshes) = (shared.anchors(all), BTreeMap::new());
        let kind = |file: &File| Some((file.language?.index(), file.role));
        for (key, file) in inventory.files().iter().filter_map(|it| Some((kind(it)?, it))) {
            meshes.entry(key).or_insert_with(|| shared.mesh(all, key, file));
        }
        let with_mesh = |(id, file): (FileId, &File)| {
            Some((id, file.language?, meshes[&kind(file)?].as_deref()?))
        };
        let files: Vec<_> = inventory.files().iter().enumerate().filter_map(with_mesh).collect();

        let sifted = files.into_par_iter().map(|(file, language, mesh)| {
            let sift = |text: &str| {
                (mesh.sift(all, text, dialect_of(language)), mesh.rule_out(all, text), text.len())
            };
            // Each leaf meets an unreadable file for itself, and doubts its own verdict.
            let unreadable = |_| (mesh.leaves.clone(), Vec::new(), 0);
            (file, inventory.with_text(file, sift).unwrap_or_else(unreadable))
        });
        let mut sieve = Self {
            candidates: anchors.iter().map(|it| it.as_ref().map(|_| Vec::new())).collect(),
            ruled_out: vec![Vec::new(); all.len()],
        };
        for (file, (passed, ruled_out, size)) in sifted.collect::<Vec<_>>() {
            for leaf in passed {
                sieve.candidates[leaf].get_or_insert_default().push(Candidate { file, size });
            }
            ruled_out.into_iter().for_each(|leaf| sieve.ruled_out[leaf].push(file));
        }
        sieve
    }

    pub fn candidates(&self, leaf: LeafId) -> Option<&[Candidate]> {
        self.candidates.get(leaf)?.as_deref()
    }

    pub fn ruled_out(&self, leaf: LeafId) -> &[FileId] {
        self.ruled_out.get(leaf).map_or(&[], Vec::as_slice)
    }
}

/// The anchors of every leaf that sees files of one language and role.
struct Mesh {
    leaves: Vec<LeafId>,
    searchers: Vec<AhoCorasick>,
    exact: HashMap<String, Vec<LeafId>>,
    wildcards: Vec<(Wildcard, LeafId)>,
    /// Those with one expression stand together.
    texts: Vec<Vec<LeafId>>,
}

impl Mesh {
    fn new(
        anchors: &[Option<Vec<Wildcard>>],
        sees_the_files: impl Fn(LeafId) -> bool,
        texts: Vec<Vec<LeafId>>,
    ) -> Option<Self> {
        let leaves: Vec<LeafId> = (0..anchors.len())
            .filter(|&leaf| anchors[leaf].is_some() && sees_the_files(leaf))
            .collect();
        let (mut exact, mut wildcards, mut literals) = (HashMap::new(), Vec::new(), Vec::new());
        for &leaf in &leaves {
            for anchor in anchors[leaf].iter().flatten() {
                literals.push(anchor.literal());
                if anchor.0.contains('*') {
                    wildcards.push((anchor.clone(), leaf));
                } else {
                    exact.entry(anchor.0.clone()).or_insert_with(Vec::new).push(leaf);
                }
            }
        }
        // A hit is widened to its word, so a literal that contains another adds nothing.
        literals.sort_by_key(|literal| literal.len());
        let mut needed: Vec<&str> = Vec::new();
        for literal in literals {
            if !needed.iter().any(|shorter| literal.contains(shorter)) {
                needed.push(literal);
            }
        }
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostFirst).kind(Some(AhoCorasickKind::DFA));
        // Only up to this many are searched with SIMD, and two such passes beat one without.
        const QUICK: usize = 64;
        let passes = if (QUICK + 1..=2 * QUICK).contains(&needed.len()) { 2 } else { 1 };
        needed.sort_unstable();
        let parts = needed.chunks(needed.len().div_ceil(passes).max(1));
        let searchers = parts.map(|it| builder.build(it).ok()).collect::<Option<_>>()?;
        (!leaves.is_empty()).then_some(Self { leaves, searchers, exact, wildcards, texts })
    }

    fn rule_out(&self, all: &[Leaf], text: &str) -> Vec<LeafId> {
        let absent = self.texts.iter().filter(|alike| !all[alike[0]].probe.may_be_in(text));
        absent.flatten().copied().collect()
    }

    fn sift(&self, all: &[Leaf], text: &str, dialect: &Dialect) -> Vec<LeafId> {
        let mut passed = Vec::new();
        for word in self.searchers.iter().flat_map(|it| words_hit_by(it, text)) {
            let written = &text[word.clone()];
            let exact = self.exact.get(written).into_iter().flatten();
            let wild = self.wildcards.iter().filter(|(anchor, _)| anchor.matches(written));
            for &leaf in exact.chain(wild.map(|(_, leaf)| leaf)) {
                let probe = &all[leaf].probe;
                if !passed.contains(&leaf) && probe.is_promising(text, word.clone(), dialect) {
                    passed.push(leaf);
                }
            }
        }
        passed.retain(|&leaf| all[leaf].probe.may_be_in(text));
        passed
    }
}

fn words_hit_by(searcher: &AhoCorasick, text: &str) -> impl Iterator<Item = Range<usize>> {
    let next = |from: usize| {
        let hit = searcher.find(aho_corasick::Input::new(text).range(from..))?;
        Some(word_around(text, hit.range()))
    };
    std::iter::successors(next(0), move |word| next(word.end))
}
