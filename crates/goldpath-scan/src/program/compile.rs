//! Turns signals into steps and leaves.

use std::sync::Arc;

use super::graph::{Graph, Step, StepId};
use crate::detector::{Clause, Detector, Signals};
use crate::fault::{DetectorError, Fault, Flaw, Origin};
use crate::leaf::{Leaf, Words};
use crate::limits;
use crate::probe::Probe;
use crate::probe::inspection::LeafId;
use crate::scope::Scope;

pub struct Compiler<'c> {
    graph: &'c mut Graph,
    namespace: &'c str,
    signals: &'c dyn Signals,
    open_signals: Vec<String>,
    size: usize,
}

/// What a detector inherits from those around it.
#[derive(Clone, Default)]
struct Surroundings {
    scope: Scope,
    depth: usize,
    /// The nearest `about`, and the depth of its detector.
    about: Option<(Arc<str>, usize)>,
    is_redacted: bool,
    in_one_file: bool,
    is_guarded: bool,
    is_conditional: bool,
}

impl<'c> Compiler<'c> {
    pub fn new(graph: &'c mut Graph, namespace: &'c str, signals: &'c dyn Signals) -> Self {
        Self { graph, namespace, signals, open_signals: Vec::new(), size: 0 }
    }

    pub fn root(&mut self, name: &str) -> Result<StepId, DetectorError> {
        self.signal(name, &Surroundings::default(), &Origin::of(name))
    }

    fn signal(
        &mut self,
        name: &str,
        around: &Surroundings,
        named_at: &Origin,
    ) -> Result<StepId, DetectorError> {
        let unknown = || named_at.fault(Fault::UnknownSignal(name.to_owned()));
        let signal = self.signals.get(name).ok_or_else(unknown)?;
        if let Some(start) = self.open_signals.iter().position(|open| *open == name) {
            let cycle = self.open_signals[start..].iter().map(String::as_str).chain([name]);
            return Err(named_at.fault(Fault::Cycle(cycle.map(ToString::to_string).collect())));
        }
        // Under a filter, a signal is a different question and gets steps of its own.
        let is_plain = around.scope.is_unfiltered() && !around.in_one_file;
        let key = (self.namespace.to_owned(), name.to_owned());
        if let Some(&(step, size)) = self.graph.compiled.get(&key).filter(|_| is_plain) {
            self.grow(size, around, named_at)?;
            return Ok(step);
        }
        let size_before = self.size;
        self.open_signals.push(name.to_owned());
        let origin = Origin::of(name).below("detect");
        let body = self.clause(signal.detect.typed(name)?, around, &origin)?;
        self.open_signals.pop();
        let step = self.push(Step::Signal(name.to_owned(), body));
        if is_plain {
            self.graph.compiled.insert(key, (step, self.size - size_before));
        }
        Ok(step)
    }

    fn grow(&mut self, by: usize, around: &Surroundings, at: &Origin) -> Result<(), DetectorError> {
        self.size += by;
        let cause = if self.size > limits::SIGNAL_SIZE {
            format!("it expands to more than {} detectors", limits::SIGNAL_SIZE)
        } else if around.depth > limits::SIGNAL_DEPTH {
            format!("detectors nest more than {} deep", limits::SIGNAL_DEPTH)
        } else {
            return Ok(());
        };
        Err(at.invalid(Flaw::whole(cause)))
    }

    fn clause(
        &mut self,
        clause: Clause,
        outer: &Surroundings,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        self.grow(1, outer, origin)?;
        let mut around = outer.clone();
        around.depth += 1;
        around.about = clause.about.as_deref().map(|it| (it.into(), around.depth)).or(around.about);
        around.is_redacted |= clause.redact;
        if let Some(filter) = clause.filter {
            around.scope.narrow(filter, origin)?;
        }
        let progress = clause.progress.map(|it| (it, around.clone()));
        let mut step = self.detector(clause.detector, around, origin)?;
        if let Some(((says, total), around)) = progress {
            let total = self.clause(*total, &around, &origin.below("progress").below("of"))?;
            step = self.push(Step::Progress { says, inner: step, total });
        }
        Ok(clause.about.map_or(step, |about| self.push(Step::About(about, step))))
    }

    fn detector(
        &mut self,
        detector: Detector,
        mut around: Surroundings,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        let step = match detector {
            Detector::Signal(name) => return self.signal(&name, &around, &origin.below("signal")),
            Detector::All(inner) => {
                Step::All(self.each(inner, around, true, &origin.below("all"))?)
            }
            Detector::Any(inner) => {
                Step::Any(self.each(inner, around, false, &origin.below("any"))?)
            }
            Detector::Not(inner) => {
                around.is_guarded = around.in_one_file;
                let inner = self.clause(*inner, &around, &origin.below("not"))?;
                match self.graph.steps[inner] {
                    Step::Not(condition) => Step::Condition(condition),
                    _ => Step::Not(inner),
                }
            }
            Detector::SomePackage(inner) => {
                Step::SomePackage(self.clause(*inner, &around, &origin.below("some-package"))?)
            }
            Detector::SomeFile(inner) => {
                Step::SomeFile(self.in_one_file(*inner, around, &origin.below("some-file"))?)
            }
            Detector::HereOrAbove(inner) => Step::HereOrAbove(self.outside_any_file(
                *inner,
                around,
                &origin.below("here-or-above"),
            )?),
            Detector::WithReferences(inner) => {
                let origin = origin.below("with-references");
                Step::WithReferences(self.outside_any_file(*inner, around, &origin)?)
            }
            Detector::InRepository(inner) => {
                let origin = origin.below("in-repository");
                Step::InRepository(self.outside_any_file(*inner, around, &origin)?)
            }
            primitive => Step::Leaf(self.leaf(primitive, around, origin)?),
        };
        Ok(self.push(step))
    }

    /// Where all must hold, those after the first see only the file that it picked.
    fn each(
        &mut self,
        clauses: Vec<Clause>,
        mut around: Surroundings,
        all_must_hold: bool,
        origin: &Origin,
    ) -> Result<Vec<StepId>, DetectorError> {
        let mut steps = Vec::new();
        for (index, clause) in clauses.into_iter().enumerate() {
            let step = self.clause(clause, &around, &origin.below(index))?;
            let picks_files = around.in_one_file && !self.graph.leading_leaves(step).is_empty();
            around.is_guarded |= all_must_hold && picks_files;
            // In one file, the part that picks the files is asked first wherever it stands.
            around.is_conditional |= all_must_hold && (picks_files || !around.in_one_file);
            steps.push(step);
        }
        Ok(steps)
    }

    fn in_one_file(
        &mut self,
        inner: Clause,
        around: Surroundings,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        let body = self.clause(inner, &Surroundings { in_one_file: true, ..around }, origin)?;
        if self.graph.leading_leaves(body).is_empty() {
            let cause = "`some-file` needs something that the file has, beside what it lacks";
            return Err(origin.invalid(Flaw::whole(cause)));
        }
        Ok(body)
    }

    fn outside_any_file(
        &mut self,
        inner: Clause,
        around: Surroundings,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        self.clause(
            inner,
            &Surroundings { in_one_file: false, is_guarded: false, ..around },
            origin,
        )
    }

    fn leaf(
        &mut self,
        detector: Detector,
        around: Surroundings,
        origin: &Origin,
    ) -> Result<LeafId, DetectorError> {
        let about = around.about.map(|(words, depth)| (words, depth == around.depth));
        self.graph.leaves.push(Leaf {
            probe: Probe::compile(&detector, &around.scope).map_err(|flaw| origin.invalid(flaw))?,
            words: Words::new(detector, about),
            is_redacted: around.is_redacted,
            scope: around.scope,
            is_guarded: around.is_guarded,
            is_conditional: around.is_conditional,
            origin: origin.clone(),
        });
        Ok(self.graph.leaves.len() - 1)
    }

    fn push(&mut self, step: Step) -> StepId {
        self.graph.steps.push(step);
        self.graph.steps.len() - 1
    }
}
