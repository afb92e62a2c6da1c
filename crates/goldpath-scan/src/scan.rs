//! Answers questions about signals: smallest files first, and no further than the answer needs.

use std::sync::Arc;

use goldpath_facts::{FileId, Inventory, Memo};
use goldpath_tree::{Problem, paths};
use rayon::prelude::*;

use crate::ahead::ReadAhead;
use crate::leaf::Leaf;
use crate::place::{Area, Place, Region};
use crate::probe::ci::{Ci, View};
use crate::probe::compiler_option::one_for_each_config;
use crate::probe::inspection::{Context, Inspection, LeafId, Sighting};
use crate::probe::{Probe, main_language};
use crate::program::graph::{Graph, Step, StepId};
use crate::program::{Program, SignalId};
use crate::references::{References, Walk};
use crate::sieve::Sieve;
use crate::verdict::{Progress, Verdict};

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

/// A step and a purpose, in a folder or in the repository, for a component or for none.
type Asked = (StepId, Purpose, Option<String>, Option<usize>);

pub struct Scan<'s> {
    inventory: &'s Inventory<'s>,
    pub(crate) graph: &'s Graph,
    sieve: Sieve,
    pub(crate) context: Context<'s>,
    verdicts: Memo<Asked, Verdict>,
    /// For a step, a purpose and a [shared](Place::shared) component.
    references: Memo<(StepId, Purpose, Option<usize>), Arc<References>>,
}

impl<'s> Scan<'s> {
    /// Reads the source files that the program needs, once.
    pub fn new(inventory: &'s Inventory<'s>, program: &'s Program) -> Self {
        Self::after(inventory, program, Arc::default())
    }

    /// Like [`new`](Self::new), with what the caller reads meanwhile by the program's tool table.
    pub fn after(
        inventory: &'s Inventory<'s>,
        program: &'s Program,
        ahead: Arc<ReadAhead>,
    ) -> Self {
        let (mut scan, leaves) = (Self::on_demand(inventory, program), &program.graph.leaves);
        let glancing: Vec<_> = leaves.iter().filter(|leaf| leaf.glances_at_all()).collect();
        if !glancing.is_empty() {
            inventory.expect_glances();
        }
        let read_files = || {
            let sieve = Sieve::run(inventory, leaves, &program.meshes);
            let files = inventory.files().par_iter().enumerate();
            let wanted =
                files.filter(|(_, it)| glancing.iter().any(|leaf| leaf.scope.may_admit(it)));
            wanted.for_each(|(file, _)| drop(inventory.glance(file)));
            sieve
        };
        let asks_ci = leaves.iter().any(|leaf| matches!(leaf.probe, Probe::Ci(_)));
        let read_pipelines = || asks_ci.then(|| ahead.start(inventory, &program.tools));
        (scan.sieve, _) = rayon::join(read_files, read_pipelines);
        scan.context.ahead = ahead;
        scan
    }

    /// Tells the signals that may have to wait for the pipelines, and so are best asked last.
    pub fn waits(&self) -> impl Fn(SignalId) -> bool {
        let readers = self.graph.readers_of_pipelines();
        move |signal| readers[signal.0]
    }

    /// Reads nothing ahead, which suits a few questions that manifests usually settle.
    pub fn on_demand(inventory: &'s Inventory<'s>, program: &'s Program) -> Self {
        Self {
            inventory,
            graph: &program.graph,
            sieve: Sieve::default(),
            context: Context::new(inventory, &program.tools, &program.runtimes),
            verdicts: Memo::default(),
            references: Memo::default(),
        }
    }

    /// One verdict for each question. They never depend on the number or timing of threads.
    pub fn answer(&self, questions: &[Question]) -> Vec<Verdict> {
        self.answer_in(None, questions)
    }

    /// Like [`answer`](Self::answer), with one of [`Inventory::components`] in place of the repository.
    pub fn answer_in(&self, component: Option<usize>, questions: &[Question]) -> Vec<Verdict> {
        let answer = |&Question { signal, area, purpose }: &Question| {
            self.evaluate(signal.0, Place::of(area, component), purpose).tidy()
        };
        match questions {
            [only] => vec![answer(only)],
            _ => questions.par_iter().with_max_len(1).map(answer).collect(),
        }
    }

    /// The names that [`Verdict::lacking`] can hold for a signal.
    pub fn parts(&self, signal: SignalId) -> Vec<String> {
        self.graph.parts(signal.0)
    }

    pub(crate) fn evaluate(&self, step: StepId, place: Place<'s>, purpose: Purpose) -> Verdict {
        match &self.graph.steps[step] {
            Step::Leaf(leaf) => self.search(*leaf, place, purpose),
            Step::All(steps) => self.join(steps, false, place, purpose),
            Step::Any(steps) => self.join(steps, true, place, purpose),
            Step::Condition(inner) => {
                let verdict = self.evaluate(*inner, place, Purpose::Decide);
                Verdict { found: Vec::new(), missed: Vec::new(), ..verdict }
            }
            Step::Not(inner) => {
                let verdict = self.evaluate(*inner, place, purpose.negated());
                Verdict { truth: verdict.truth.map(|truth| !truth), missed: Vec::new(), ..verdict }
            }
            Step::Progress { says, inner, total } => {
                let mut verdict = self.evaluate(*inner, place, purpose).tidy();
                // Only a search for violations finds them all.
                if purpose.objects_to(true) && !verdict.found.is_empty() {
                    let all = self.evaluate(*total, place, purpose).tidy().found.len();
                    let found = verdict.found.len();
                    verdict.progress =
                        vec![Progress { found, total: all.max(found), says: says.clone() }];
                }
                verdict
            }
            Step::About(words, inner) => {
                let mut verdict = self.evaluate(*inner, place, purpose);
                let missed_something = !verdict.searched.is_empty();
                let is_about_an_absence = match verdict.truth {
                    Some(false) => missed_something || verdict.found.is_empty(),
                    _ => missed_something && verdict.found.is_empty(),
                };
                if is_about_an_absence {
                    verdict.searched = vec![words.clone()];
                }
                verdict
            }
            Step::SomePackage(inner) => {
                let packages = place.packages(self.inventory).into_iter();
                let places =
                    packages.map(|index| Place { region: Region::Package(index), ..place });
                self.at_some(*inner, places.collect(), place, purpose)
            }
            Step::InRepository(inner) => {
                self.remembered(*inner, Region::Repository.into(), purpose)
            }
            Step::HereOrAbove(inner) => {
                let above = paths::upwards(place.base(self.inventory)).skip(1).map(Region::Folder);
                self.in_any(*inner, [place.region].into_iter().chain(above), place, purpose)
            }
            Step::WithReferences(inner) => match place.region {
                Region::Package(index) => self.with_references(*inner, index, place, purpose),
                _ => self.remembered(*inner, Place { file: None, ..place }, purpose),
            },
            Step::SomeFile(inner) => {
                let files = self.files_that_may_satisfy(*inner, place);
                let places = files.into_iter().map(|file| Place { file: Some(file), ..place });
                self.at_some(*inner, places.collect(), place, purpose)
            }
            Step::Signal(_, body) if place.file.is_none() => self.remembered(*body, place, purpose),
            Step::Signal(_, body) => self.evaluate(*body, place, purpose),
        }
    }

    /// One part with the `deciding` truth settles the whole.
    fn join(&self, parts: &[StepId], deciding: bool, at: Place<'s>, purpose: Purpose) -> Verdict {
        let each_is_a_violation = purpose.objects_to(deciding);
        let verdicts = parts.iter().enumerate().map(|(index, &part)| {
            let mut verdict = self.evaluate(part, at, purpose);
            let is_missing = verdict.truth == Some(deciding) && !verdict.searched.is_empty();
            if each_is_a_violation && is_missing && verdict.lacking.is_empty() {
                verdict.lacking.push(self.graph.part_name(parts, index));
            }
            verdict
        });
        Verdict::join(verdicts, deciding, each_is_a_violation)
    }

    /// Keeps the verdicts that several signals or packages may ask for.
    fn remembered(&self, step: StepId, place: Place<'s>, purpose: Purpose) -> Verdict {
        let key = match place.region {
            Region::Package(_) | Region::Core => {
                return self.evaluate(step, place, purpose);
            }
            Region::Repository => (step, purpose, None, place.component),
            Region::Folder(folder) => (step, purpose, Some(folder.to_owned()), place.component),
        };
        self.verdicts.get_or(key, || self.evaluate(step, place, purpose))
    }

    fn with_references(
        &self,
        step: StepId,
        package: usize,
        from: Place<'s>,
        purpose: Purpose,
    ) -> Verdict {
        let component = from.shared(self.inventory).component;
        let known = self.references.get_or((step, purpose, component), Arc::default);
        let judge = |at| self.evaluate(step, Place::of(Area::Package(at), component), purpose);
        let keeps_going = purpose.objects_to(true);
        Walk { known: &known, inventory: self.inventory, judge: &judge, keeps_going }
            .verdict(package)
    }

    fn in_any(
        &self,
        step: StepId,
        regions: impl Iterator<Item = Region<'s>>,
        from: Place<'s>,
        purpose: Purpose,
    ) -> Verdict {
        let verdicts = regions.map(|region| {
            self.remembered(
                step,
                Place { region, file: None, ..from }.shared(self.inventory),
                purpose,
            )
        });
        Verdict::join(verdicts, true, purpose.objects_to(true))
    }

    fn at_some(
        &self,
        step: StepId,
        places: Vec<Place<'s>>,
        around: Place<'s>,
        purpose: Purpose,
    ) -> Verdict {
        let verdict = first_that_holds(places.into_iter(), purpose, |&place| {
            let mut verdict = self.evaluate(step, place, purpose.for_one_of_many());
            verdict.searched.clear();
            verdict.lacking.clear();
            if verdict.truth == Some(false) {
                verdict.found.clear();
            }
            verdict
        });
        self.conclude(verdict, &self.graph.leading_leaves(step), around, purpose)
    }

    fn search(&self, leaf: LeafId, place: Place<'s>, purpose: Purpose) -> Verdict {
        let wanted = if purpose.objects_to(true) { usize::MAX } else { 1 };
        let judged = |Sighting { mut found, doubts, mut missed }| {
            let leaf = &self.graph.leaves[leaf];
            found.iter_mut().filter(|_| leaf.is_redacted).for_each(|it| it.redact(leaf.label()));
            let truth = (!found.is_empty() || doubts.is_empty()).then_some(!found.is_empty());
            let doubts = if truth.is_none() || wanted > 1 { doubts } else { Vec::new() };
            missed.retain(|_| found.is_empty() && !leaf.is_redacted);
            Verdict { truth, found, doubts, missed, ..Verdict::default() }
        };
        let inspect = |&file: &FileId| judged(self.inspect(leaf, file, wanted));
        let verdict = match &self.graph.leaves[leaf].probe {
            Probe::Ci(ci) => judged(ci.take(self.view(leaf, place), wanted)),
            Probe::Runtime(versions) => {
                let base = place.base(self.inventory);
                let sees = |file: FileId, folder: &str| {
                    place.file.is_none_or(|only| only == file)
                        && (paths::upwards(folder).any(|it| it == base)
                            || paths::upwards(base).any(|it| it == folder))
                        && self
                            .files_for(leaf, Place { file: Some(file), ..place })
                            .next()
                            .is_some()
                };
                judged(versions.take(&self.context, base, sees, wanted))
            }
            Probe::MainLanguage(languages) => {
                let files = self.inventory.files_below(place.base(self.inventory));
                // In a component, a language that another ecosystem builds is no rival.
                let component = place.whole_component(self.inventory);
                let competes = |id: FileId| {
                    let language = self.inventory.files()[id].language;
                    component
                        .zip(language)
                        .is_none_or(|(it, language)| it.ecosystem.builds(language))
                };
                let files = files.filter(|&id| competes(id) && place.has_file(self.inventory, id));
                judged(main_language::survey(&self.context, files, languages).into_iter().collect())
            }
            Probe::CompilerOption(_) => {
                let files = one_for_each_config(&self.context, self.files_for(leaf, place));
                first_that_holds(files, purpose, inspect)
            }
            _ => first_that_holds(self.files_for(leaf, place), purpose, inspect),
        };
        self.conclude(verdict, &[leaf], place, purpose)
    }

    fn conclude(
        &self,
        mut verdict: Verdict,
        leaves: &[LeafId],
        place: Place<'s>,
        purpose: Purpose,
    ) -> Verdict {
        let leaves = leaves.iter().map(|&leaf| &self.graph.leaves[leaf]);
        if verdict.truth != Some(true) && place.file.is_none() {
            self.note_absence(&mut verdict, leaves.clone(), place);
        }
        if purpose.objects_to(true) {
            let asks_ci = leaves.clone().any(|leaf| matches!(leaf.probe, Probe::Ci(_)));
            let is_own = |it: &&Problem| !(asks_ci && Ci::lies_elsewhere(&self.context, it));
            verdict.hiding = verdict.doubts.iter().filter(is_own).cloned().collect();
        }
        verdict
    }

    /// Adds what was searched, and the folders that could not be, to a search that found nothing.
    fn note_absence(
        &self,
        verdict: &mut Verdict,
        leaves: impl Iterator<Item = &'s Leaf> + Clone,
        place: Place<'s>,
    ) {
        verdict.searched = leaves.clone().map(|leaf| leaf.phrase().into()).collect();
        let may_hide_it = |spot: &&Problem| {
            let base = place.base(self.inventory);
            let inside = paths::below(base, &spot.path).or((base == spot.path).then_some(""));
            inside
                .is_some_and(|folder| leaves.clone().any(|leaf| leaf.scope.may_reach_into(folder)))
        };
        verdict.doubts.extend(self.inventory.blind_spots().iter().filter(may_hide_it).cloned());
        verdict.truth = verdict.doubts.is_empty().then_some(false);
    }

    fn files_that_may_satisfy(&self, step: StepId, place: Place<'s>) -> Vec<FileId> {
        let leaves = self.graph.leading_leaves(step);
        let mut seen = std::collections::HashSet::new();
        let files = leaves.into_iter().flat_map(|leaf| match self.graph.leaves[leaf].probe {
            Probe::Ci(_) => Ci::files(&self.context),
            _ => self.files_for(leaf, place).collect(),
        });
        files.filter(|file| seen.insert(*file)).collect()
    }

    pub(crate) fn view(&self, leaf: LeafId, place: Place<'s>) -> View<'_> {
        let package = match place.region {
            Region::Package(index) => Some(&self.inventory.packages()[index]),
            _ => None,
        };
        View {
            context: &self.context,
            leaf,
            scope: &self.graph.leaves[leaf].scope,
            package,
            component: place.whole_component(self.inventory),
            file: place.file,
        }
    }

    fn files_for(&self, leaf: LeafId, place: Place<'s>) -> impl Iterator<Item = FileId> {
        let (sieved, ruled_out) = (self.sieve.candidates(leaf), self.sieve.ruled_out(leaf));
        place.files_for(self.inventory, &self.graph.leaves[leaf], sieved, ruled_out)
    }

    fn inspect(&self, id: LeafId, file: FileId, wanted: usize) -> Sighting {
        let leaf = &self.graph.leaves[id];
        leaf.probe.inspect(Inspection {
            context: &self.context,
            leaf: id,
            file,
            wanted,
            scope: &leaf.scope,
            label: leaf,
            candidates: self.sieve.candidates(id),
            places: &|text, dialect| leaf.probe.promising_places(text, dialect),
        })
    }
}

/// Judges items in order until one holds, or all of them when each is a violation.
///
/// Batches grow on a fixed schedule and always finish, so the files read do not depend on threads.
fn first_that_holds<T: Sync>(
    mut items: impl Iterator<Item = T>,
    purpose: Purpose,
    judge: impl Fn(&T) -> Verdict + Sync + Send,
) -> Verdict {
    const LARGEST_BATCH: usize = 256;
    let takes_all = purpose.objects_to(true);
    // A search for violations takes every item anyway.
    let mut done = if takes_all { 2 * LARGEST_BATCH } else { 0 };
    let mut judged = Vec::new().into_iter();
    let verdicts = std::iter::from_fn(|| {
        judged.next().or_else(|| {
            let size = (done / 2).clamp(1, LARGEST_BATCH);
            let batch: Vec<T> = items.by_ref().take(size).collect();
            done += batch.len();
            judged = match &batch[..] {
                [] => return None,
                [only] => return Some(judge(only)),
                many => many.par_iter().map(&judge).collect::<Vec<_>>().into_iter(),
            };
            judged.next()
        })
    });
    Verdict::join(verdicts, true, takes_all)
}
