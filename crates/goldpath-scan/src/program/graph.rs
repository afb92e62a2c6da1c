//! Compiled signals: steps that combine, down to leaves that look.

use std::collections::HashMap;

use crate::leaf::Leaf;
use crate::probe::inspection::LeafId;

pub type StepId = usize;

#[derive(Default)]
pub struct Graph {
    pub steps: Vec<Step>,
    pub leaves: Vec<Leaf>,
    /// By namespace and name, with how many detectors each expands to.
    pub(super) compiled: HashMap<(String, String), (StepId, usize)>,
}

pub enum Step {
    Leaf(LeafId),
    All(Vec<StepId>),
    Any(Vec<StepId>),
    Not(StepId),
    SomePackage(StepId),
    SomeFile(StepId),
    HereOrAbove(StepId),
    WithReferences(StepId),
    InRepository(StepId),
    /// Words that stand for whatever the inner step searched.
    About(String, StepId),
    /// Counts the findings of `inner` beside those of `total`.
    Progress {
        says: String,
        inner: StepId,
        total: StepId,
    },
    /// The top of a signal, whose verdict is worth remembering.
    Signal(String, StepId),
}

impl Graph {
    /// Leaves of which one must find something for the step to hold; none if it can hold without.
    pub fn leading_leaves(&self, step: StepId) -> Vec<LeafId> {
        match &self.steps[step] {
            Step::Leaf(leaf) => vec![*leaf],
            Step::Not(_) => Vec::new(),
            Step::All(steps) => {
                let mut each = steps.iter().map(|&step| self.leading_leaves(step));
                each.find(|leaves| !leaves.is_empty()).unwrap_or_default()
            }
            Step::Any(steps) => {
                let each: Vec<_> = steps.iter().map(|&step| self.leading_leaves(step)).collect();
                if each.iter().any(Vec::is_empty) { Vec::new() } else { each.concat() }
            }
            Step::About(_, inner)
            | Step::Progress { inner, .. }
            | Step::Signal(_, inner)
            | Step::HereOrAbove(inner)
            | Step::WithReferences(inner)
            | Step::InRepository(inner)
            | Step::SomeFile(inner)
            | Step::SomePackage(inner) => self.leading_leaves(*inner),
        }
    }
}
