//! Answers questions about signals: smallest files first, and no further than the answer needs.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use crate::inventory::{Area, FileId, Inventory};
use crate::probe::{Inspection, Probe, ReachCache};
use crate::program::{LeafId, Program, SignalId, Step, StepId};
use crate::sieve::{Candidate, Sieve};
use crate::syntax::{ConstantIndex, Focus, Source, Sources};
use crate::{Problem, Verdict, paths};

#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub signal: SignalId,
    pub area: Area,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Only the truth matters.
    Decide,
    /// A rule expects this truth: gather its evidence, and everything that goes against it.
    Expect(bool),
}

impl Purpose {
    fn negated(self) -> Self {
        match self {
            Self::Decide => Self::Decide,
            Self::Expect(truth) => Self::Expect(!truth),
        }
    }

    /// Whether each `truth` found is a violation, so that the search must go on after the first.
    fn objects_to(self, truth: bool) -> bool {
        self == Self::Expect(!truth)
    }

    /// For one of many files or packages, whose failing to match is no violation.
    fn for_one_of_many(self) -> Self {
        if self.objects_to(true) { self } else { Self::Decide }
    }
}

/// Where a step is evaluated: an area, or one file of it.
#[derive(Clone, Copy)]
struct Place {
    area: Area,
    file: Option<FileId>,
}

pub struct Scan<'s> {
    pub(crate) inventory: &'s Inventory<'s>,
    pub(crate) program: &'s Program,
    pub(crate) sieve: Sieve,
    pub(crate) constants: ConstantIndex,
    pub(crate) reached: ReachCache,
    sources: Sources,
    verdicts: Mutex<HashMap<(StepId, Purpose), Verdict>>,
}

impl<'s> Scan<'s> {
    /// Reads the source files that the program needs, once.
    pub fn new(inventory: &'s Inventory<'s>, program: &'s Program) -> Self {
        Self {
            inventory,
            program,
            sieve: Sieve::run(inventory, program),
            constants: ConstantIndex::default(),
            reached: ReachCache::default(),
            sources: Sources::default(),
            verdicts: Mutex::default(),
        }
    }

    /// One verdict for each question. They never depend on the number or timing of threads.
    pub fn answer(&self, questions: &[Question]) -> Vec<Verdict> {
        let answer = |&Question { signal, area, purpose }: &Question| {
            self.evaluate(signal.0, Place { area, file: None }, purpose).tidy()
        };
        questions.par_iter().with_max_len(1).map(answer).collect()
    }

    fn evaluate(&self, step: StepId, place: Place, purpose: Purpose) -> Verdict {
        let each =
            |steps: &'s [StepId]| steps.iter().map(move |&s| self.evaluate(s, place, purpose));
        match &self.program.steps[step] {
            Step::Leaf(leaf) => self.search(*leaf, place, purpose),
            Step::All(steps) => Verdict::join(each(steps), false, purpose.objects_to(false)),
            Step::Any(steps) => Verdict::join(each(steps), true, purpose.objects_to(true)),
            Step::Not(inner) => {
                let verdict = self.evaluate(*inner, place, purpose.negated());
                Verdict { truth: verdict.truth.map(|truth| !truth), ..verdict }
            }
            Step::About(words, inner) => {
                let mut verdict = self.evaluate(*inner, place, purpose);
                if verdict.truth == Some(false)
                    || !verdict.searched.is_empty() && verdict.found.is_empty()
                {
                    verdict.searched = vec![words.clone()];
                }
                verdict
            }
            Step::SomePackage(inner) => {
                let packages = match place.area {
                    Area::Repository => 0..self.inventory.packages().len(),
                    Area::Package(only) => only..only + 1,
                };
                let places = packages.map(|index| Place { area: Area::Package(index), ..place });
                self.at_some(*inner, places.collect(), place, purpose)
            }
            Step::SomeFile(inner) => {
                let files = self.files_that_may_satisfy(*inner, place);
                let places = files.into_iter().map(|file| Place { file: Some(file), ..place });
                self.at_some(*inner, places.collect(), place, purpose)
            }
            Step::Signal(body) if place.area == Area::Repository && place.file.is_none() => {
                // The lock is not held while working, so two threads may reach the same verdict.
                let verdicts = || self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
                let known = verdicts().get(&(step, purpose)).cloned();
                known.unwrap_or_else(|| {
                    let verdict = self.evaluate(*body, place, purpose);
                    verdicts().insert((step, purpose), verdict.clone());
                    verdict
                })
            }
            Step::Signal(body) => self.evaluate(*body, place, purpose),
        }
    }

    fn at_some(
        &self,
        step: StepId,
        places: Vec<Place>,
        around: Place,
        purpose: Purpose,
    ) -> Verdict {
        let verdict = first_that_holds(&places, purpose, |&place| {
            let mut verdict = self.evaluate(step, place, purpose.for_one_of_many());
            verdict.searched.clear();
            if verdict.truth == Some(false) {
                verdict.found.clear();
            }
            verdict
        });
        self.conclude(verdict, self.program.leading_leaves(step), around)
    }

    fn search(&self, leaf: LeafId, place: Place, purpose: Purpose) -> Verdict {
        let wanted = if purpose.objects_to(true) { usize::MAX } else { 1 };
        let verdict = first_that_holds(&self.files_for(leaf, place), purpose, |&file| {
            let inspection = Inspection { scan: self, leaf, file, wanted };
            let sighting = self.program.leaves[leaf].probe.inspect(inspection);
            let truth = match (sighting.found.is_empty(), sighting.doubts.is_empty()) {
                (false, _) => Some(true),
                (true, is_sure) => is_sure.then_some(false),
            };
            let doubts = if truth.is_none() || wanted > 1 { sighting.doubts } else { Vec::new() };
            Verdict { truth, found: sighting.found, searched: Vec::new(), doubts }
        });
        self.conclude(verdict, vec![leaf], place)
    }

    /// Adds what was searched, and the folders that could not be, to a search that found nothing.
    fn conclude(&self, mut verdict: Verdict, leaves: Vec<LeafId>, place: Place) -> Verdict {
        if verdict.truth == Some(true) || place.file.is_some() {
            return verdict;
        }
        let leaves: Vec<_> = leaves.into_iter().map(|leaf| &self.program.leaves[leaf]).collect();
        verdict.searched = leaves.iter().map(|leaf| leaf.phrase.clone()).collect();
        let may_hide_it = |spot: &&Problem| {
            let inside = paths::below(self.folder_of(place.area), &spot.path);
            inside.is_some_and(|folder| leaves.iter().any(|leaf| leaf.scope.may_reach_into(folder)))
        };
        verdict.doubts.extend(self.inventory.blind_spots.iter().filter(may_hide_it).cloned());
        verdict.truth = verdict.doubts.is_empty().then_some(false);
        verdict
    }

    fn files_that_may_satisfy(&self, step: StepId, place: Place) -> Vec<FileId> {
        let leaves = self.program.leading_leaves(step);
        let mut seen = std::collections::HashSet::new();
        let files = leaves.into_iter().flat_map(|leaf| self.files_for(leaf, place));
        files.filter(|file| seen.insert(*file)).collect()
    }

    /// The files that a leaf has to inspect, cheapest first.
    fn files_for(&self, id: LeafId, place: Place) -> Vec<FileId> {
        let (leaf, inventory) = (&self.program.leaves[id], self.inventory);
        let base = self.folder_of(place.area);
        let range = place.file.map_or_else(|| inventory.files_below(base), |file| file..file + 1);
        let mut files = Vec::new();
        if leaf.probe.reads_manifests() {
            let packages = inventory.packages();
            let start = packages.partition_point(|package| package.file < range.start);
            let inside =
                (start..packages.len()).take_while(|&index| packages[index].file < range.end);
            let chosen = inside
                .filter(|&index| [Area::Repository, Area::Package(index)].contains(&place.area));
            let manifests = chosen.map(|index| &packages[index]).filter(|package| {
                leaf.scope.has_role(package.role)
                    && (!leaf.scope.names_a_language()
                        || leaf.scope.languages().any(|l| package.kind.builds(l)))
                    && leaf.scope.admits_place(inventory, package.file, base)
            });
            files.extend(manifests.map(|package| package.file));
        }
        if !matches!(leaf.probe, Probe::Dependency(_)) {
            let admitted = self.in_order_of_size(id, range).into_iter().filter(|&file| {
                leaf.probe.can_judge(&inventory.files[file])
                    && leaf.scope.admits(inventory, file, base)
                    && self.is_in(file, place.area)
            });
            files.extend(admitted);
        }
        files
    }

    fn in_order_of_size(&self, leaf: LeafId, range: Range<FileId>) -> Vec<FileId> {
        // The sieve finds only the files that `reaches` starts from.
        let is_complete = !matches!(self.program.leaves[leaf].probe, Probe::Reaches(_));
        let Some(all) = self.sieve.candidates(leaf).filter(|_| is_complete) else {
            return range.collect();
        };
        let start = all.partition_point(|candidate| candidate.file < range.start);
        let inside = all[start..].iter().take_while(|candidate| candidate.file < range.end);
        let mut inside: Vec<&Candidate> = inside.collect();
        inside.sort_by_key(|candidate| candidate.size);
        inside.into_iter().map(|candidate| candidate.file).collect()
    }

    fn folder_of(&self, area: Area) -> &'s str {
        match area {
            Area::Repository => "",
            Area::Package(index) => &self.inventory.packages()[index].folder,
        }
    }

    /// A package holds the files of its folder, apart from those of packages further down.
    fn is_in(&self, file: FileId, area: Area) -> bool {
        let owner = self.inventory.package_of(file);
        area == Area::Repository
            || owner.is_some_and(|(_, owner)| owner.folder == self.folder_of(area))
    }

    pub(crate) fn source(
        &self,
        file: FileId,
        focus: Focus,
    ) -> Result<Option<Arc<Source>>, Problem> {
        self.sources.get(self, file, focus)
    }
}

/// Judges items in order until one holds, or all of them when each is a violation.
///
/// Batches grow on a fixed schedule and always finish, so the files read do not depend on threads.
fn first_that_holds<T: Sync>(
    items: &[T],
    purpose: Purpose,
    judge: impl Fn(&T) -> Verdict + Sync + Send,
) -> Verdict {
    const LARGEST_BATCH: usize = 256;
    let mut rest = items;
    let batches = std::iter::from_fn(|| {
        let done = items.len() - rest.len();
        let (batch, later) = rest.split_at((done / 2).clamp(1, LARGEST_BATCH).min(rest.len()));
        rest = later;
        (!batch.is_empty()).then(|| batch.par_iter().map(&judge).collect::<Vec<_>>())
    });
    Verdict::join(batches.flatten(), true, purpose.objects_to(true))
}
