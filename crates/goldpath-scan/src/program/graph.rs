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
    /// Twice negated, it is a condition and no evidence.
    Condition(StepId),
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

impl Step {
    /// The steps whose verdicts make this one's.
    fn inner(&self) -> &[StepId] {
        match self {
            Self::Leaf(_) => &[],
            Self::All(steps) | Self::Any(steps) => steps,
            Self::Not(inner)
            | Self::Condition(inner)
            | Self::About(_, inner)
            | Self::Progress { inner, .. }
            | Self::Signal(_, inner)
            | Self::HereOrAbove(inner)
            | Self::WithReferences(inner)
            | Self::InRepository(inner)
            | Self::SomeFile(inner)
            | Self::SomePackage(inner) => std::slice::from_ref(inner),
        }
    }
}

impl Graph {
    /// What a baseline calls the part at `index` of an `all` or `any`.
    pub fn part_name(&self, parts: &[StepId], index: usize) -> String {
        let name = self.name(parts[index]);
        match parts[..index].iter().filter(|&&it| self.name(it) == name).count() {
            0 => name,
            namesakes => format!("{name} ({})", namesakes + 1),
        }
    }

    /// The names of all parts, at any depth.
    pub fn parts(&self, step: StepId) -> Vec<String> {
        let inner = self.steps[step].inner();
        let has_parts = matches!(self.steps[step], Step::All(_) | Step::Any(_));
        let own = (0..inner.len()).filter(|_| has_parts).map(|at| self.part_name(inner, at));
        own.chain(inner.iter().flat_map(|&it| self.parts(it))).collect()
    }

    fn name(&self, step: StepId) -> String {
        let joined = |steps: &[StepId], word| {
            steps.iter().map(|&it| self.name(it)).collect::<Vec<_>>().join(word)
        };
        match &self.steps[step] {
            Step::Leaf(leaf) => self.leaves[*leaf].phrase().into(),
            Step::About(name, _) | Step::Signal(name, _) => name.clone(),
            Step::Any(steps) => joined(steps, " or "),
            other => joined(other.inner(), " and "),
        }
    }

    /// For each step, whether a leaf below it reads the pipelines. A step comes after those inside it.
    pub fn readers_of_pipelines(&self) -> Vec<bool> {
        let mut reads = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            reads.push(match step {
                Step::Leaf(leaf) => self.leaves[*leaf].probe.reads_pipelines(),
                other => other.inner().iter().any(|&it| reads.get(it) == Some(&true)),
            });
        }
        reads
    }

    /// Leaves of which one must find something for the step to hold; none if it can hold without.
    pub fn leading_leaves(&self, step: StepId) -> Vec<LeafId> {
        match &self.steps[step] {
            Step::Leaf(leaf) => vec![*leaf],
            Step::Not(_) | Step::Condition(_) => Vec::new(),
            Step::All(steps) => {
                let mut each = steps.iter().map(|&step| self.leading_leaves(step));
                each.find(|leaves| !leaves.is_empty()).unwrap_or_default()
            }
            Step::Any(steps) => {
                let each: Vec<_> = steps.iter().map(|&step| self.leading_leaves(step)).collect();
                if each.iter().any(Vec::is_empty) { Vec::new() } else { each.concat() }
            }
            other => self.leading_leaves(other.inner()[0]),
        }
    }
}
