//! What is wrong with a signal's definition, and where.

use std::fmt;
use std::sync::Arc;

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

/// Where a detector was written.
#[derive(Clone)]
pub(crate) struct Origin {
    signal: Arc<str>,
    /// The steps of its JSON pointer, from the last one up.
    last: Option<Arc<Level>>,
}

struct Level {
    step: Step,
    above: Option<Arc<Level>>,
}

pub(crate) enum Step {
    Key(&'static str),
    Index(usize),
}

impl From<&'static str> for Step {
    fn from(key: &'static str) -> Self {
        Self::Key(key)
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Origin {
    /// The top of a signal's definition.
    pub fn of(signal: &str) -> Self {
        Self { signal: signal.into(), last: None }
    }

    pub fn below(&self, step: impl Into<Step>) -> Self {
        let level = Level { step: step.into(), above: self.last.clone() };
        Self { signal: self.signal.clone(), last: Some(level.into()) }
    }

    pub fn fault(&self, fault: Fault) -> DetectorError {
        let levels = std::iter::successors(self.last.as_deref(), |it| it.above.as_deref());
        let pointer = levels.fold(String::new(), |below, level| match level.step {
            Step::Key(key) => format!("/{key}{below}"),
            Step::Index(index) => format!("/{index}{below}"),
        });
        DetectorError { signal: self.signal.to_string(), pointer, fault }
    }

    pub fn invalid(&self, Flaw { key, cause }: Flaw) -> DetectorError {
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
