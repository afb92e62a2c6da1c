//! Why each part of a detector did or did not match.

use crate::place::{Area, Place};
use crate::probe::{Probe, chains};
use crate::program::graph::{Step, StepId};
use crate::scan::{Purpose, Question, Scan};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceLine {
    pub depth: usize,
    pub text: String,
    pub truth: Option<bool>,
}

impl<'s> Scan<'s> {
    /// Every part is judged, also those that a check would skip. Below a part that looks at many
    /// files or packages, a line says whether its test holds anywhere.
    pub fn trace(&self, question: Question) -> Vec<TraceLine> {
        self.trace_in(None, question)
    }

    /// Like [`trace`](Self::trace), with a component in place of the repository.
    pub fn trace_in(&self, component: Option<usize>, question: Question) -> Vec<TraceLine> {
        let mut lines = Vec::new();
        self.trace_step(question.signal.0, Place::of(question.area, component), 0, &mut lines);
        lines
    }

    fn trace_step(&self, step: StepId, place: Place<'s>, depth: usize, lines: &mut Vec<TraceLine>) {
        let (text, inner) = match &self.graph.steps[step] {
            Step::Leaf(leaf) => (self.graph.leaves[*leaf].phrase().into(), Vec::new()),
            Step::Progress { inner, .. } => return self.trace_step(*inner, place, depth, lines),
            Step::About(_, inner) if matches!(self.graph.steps[*inner], Step::Leaf(_)) => {
                return self.trace_step(*inner, place, depth, lines);
            }
            Step::About(words, inner) => (format!("{words}:"), vec![*inner]),
            Step::Signal(name, inner) => (format!("the signal {name}:"), vec![*inner]),
            Step::All(inner) => ("all of:".into(), inner.clone()),
            Step::Any(inner) => ("any of:".into(), inner.clone()),
            Step::Condition(inner) => ("provided that:".into(), vec![*inner]),
            Step::Not(inner) => ("not:".into(), vec![*inner]),
            Step::SomePackage(inner) => ("within one package:".into(), vec![*inner]),
            Step::SomeFile(inner) => ("within one file:".into(), vec![*inner]),
            Step::HereOrAbove(inner) => ("in this folder or one above:".into(), vec![*inner]),
            Step::WithReferences(inner) => {
                ("in this package or one that it references:".into(), vec![*inner])
            }
            Step::InRepository(inner) => ("anywhere in the repository:".into(), vec![*inner]),
        };
        lines.push(TraceLine {
            depth,
            text,
            truth: self.evaluate(step, place, Purpose::Decide).truth,
        });
        if let Step::Leaf(leaf) = self.graph.steps[step]
            && let Probe::Ci(ci) = &self.graph.leaves[leaf].probe
        {
            let steps = chains::followed(ci, self.view(leaf, place)).into_iter();
            lines.extend(steps.map(|(below, text, truth)| TraceLine {
                depth: depth + 1 + below,
                text,
                truth,
            }));
        }
        let place = match self.graph.steps[step] {
            Step::InRepository(_) => Area::Repository.into(),
            _ => place,
        };
        inner.into_iter().for_each(|inner| self.trace_step(inner, place, depth + 1, lines));
    }
}
