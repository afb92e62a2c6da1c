//! Signals compiled into one graph, with every filter pushed down to the leaves.

mod compile;
mod filter;
mod lazy;
mod names;

use std::collections::HashMap;
use std::fmt;

pub(crate) use filter::Scope;
pub(crate) use lazy::{Expression, Lazy};
pub(crate) use names::{Name, Names, Wildcard};

use crate::Signals;
use crate::probe::Probe;
use crate::sieve::Meshes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SignalId(pub(crate) StepId);

pub(crate) type StepId = usize;
pub(crate) type LeafId = usize;

/// A fault in a signal's definition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("signal `{signal}`: {fault}")]
pub struct DetectorError {
    pub signal: String,
    /// A JSON pointer below the signal's definition.
    pub pointer: String,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    UnknownSignal(String),
    Cycle(Vec<String>),
    Invalid(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownSignal(name) => write!(formatter, "there is no signal `{name}`"),
            Self::Cycle(names) => write!(formatter, "signals form a cycle: {}", names.join(" → ")),
            Self::Invalid(cause) => formatter.write_str(cause),
        }
    }
}

#[derive(Default)]
pub struct Program {
    pub(crate) steps: Vec<Step>,
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) meshes: Meshes,
    /// By namespace and name, with how many detectors each expands to.
    compiled: HashMap<(String, String), (StepId, usize)>,
}

pub(crate) enum Step {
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
    /// The top of a signal, whose verdict is worth remembering.
    Signal(String, StepId),
}

pub(crate) struct Leaf {
    pub probe: Probe,
    pub scope: Scope,
    /// What it looks for, in words.
    pub phrase: String,
    /// The nearest `about` around it.
    about: Option<String>,
    /// It is only ever asked about files that another leaf has already picked.
    pub is_guarded: bool,
    pub is_redacted: bool,
    origin: Origin,
}

impl Leaf {
    /// What evidence says where it has no source line to show.
    pub fn label(&self) -> &str {
        self.about.as_ref().unwrap_or(&self.phrase)
    }
}

#[derive(Clone)]
struct Origin {
    signal: String,
    pointer: String,
}

impl Origin {
    fn below(&self, step: impl fmt::Display) -> Self {
        Self { signal: self.signal.clone(), pointer: format!("{}/{step}", self.pointer) }
    }

    fn fault(&self, fault: Fault) -> DetectorError {
        DetectorError { signal: self.signal.clone(), pointer: self.pointer.clone(), fault }
    }

    fn invalid(&self, Flaw { key, cause }: Flaw) -> DetectorError {
        key.map_or_else(|| self.clone(), |key| self.below(key)).fault(Fault::Invalid(cause))
    }
}

/// What is wrong with one detector, and under which of its keys.
pub(crate) struct Flaw {
    key: Option<&'static str>,
    cause: String,
}

impl Flaw {
    pub fn at(key: &'static str, cause: impl ToString) -> Self {
        Self { key: Some(key), cause: cause.to_string() }
    }

    pub fn whole(cause: impl ToString) -> Self {
        Self { key: None, cause: cause.to_string() }
    }

    /// A name outside a closed set.
    pub fn unknown<'k>(
        key: &'static str,
        name: &str,
        known: impl Iterator<Item = &'k str>,
    ) -> Self {
        let mut known: Vec<_> = known.collect();
        known.dedup();
        Self::at(key, format!("unknown {key} `{name}`, expected one of {}", known.join(", ")))
    }
}

impl Program {
    /// Adds a signal and those that it names. Calls with one `namespace` must pass the same
    /// `signals`, and share their work.
    pub fn add(
        &mut self,
        namespace: &str,
        signals: &dyn Signals,
        name: &str,
    ) -> Result<SignalId, DetectorError> {
        self.meshes = Meshes::default();
        compile::Compiler::new(self, namespace, signals).root(name).map(SignalId)
    }

    /// Compiles every expression and pattern now. A scan compiles only those that it reaches.
    pub fn verify(&self) -> Result<(), DetectorError> {
        self.leaves.iter().try_for_each(|leaf| {
            leaf.scope.verify()?;
            leaf.probe.verify(&leaf.scope).map_err(|flaw| leaf.origin.invalid(flaw))
        })
    }

    /// Leaves of which one must find something for the step to hold; none if it can hold without.
    pub(crate) fn leading_leaves(&self, step: StepId) -> Vec<LeafId> {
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
            | Step::Signal(_, inner)
            | Step::HereOrAbove(inner)
            | Step::WithReferences(inner)
            | Step::InRepository(inner)
            | Step::SomeFile(inner)
            | Step::SomePackage(inner) => self.leading_leaves(*inner),
        }
    }
}
