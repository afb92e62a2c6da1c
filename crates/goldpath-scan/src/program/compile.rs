use std::sync::Arc;

use super::filter::Filter;
use super::{DetectorError, Fault, Flaw, Leaf, Origin, Program, Scope, Step, StepId};
use crate::outline::leaf_phrase;
use crate::probe::{self, Probe};
use crate::{Detector, Signals, limits};

pub struct Compiler<'c> {
    program: &'c mut Program,
    namespace: &'c str,
    signals: &'c dyn Signals,
    open_signals: Vec<&'c str>,
    size: usize,
}

/// What a detector inherits from those around it.
#[derive(Clone, Default)]
struct Context<'c> {
    scope: Scope,
    nesting: Vec<&'c Detector>,
    in_one_file: bool,
    is_guarded: bool,
}

impl<'c> Compiler<'c> {
    pub fn new(program: &'c mut Program, namespace: &'c str, signals: &'c dyn Signals) -> Self {
        Self { program, namespace, signals, open_signals: Vec::new(), size: 0 }
    }

    pub fn root(&mut self, name: &'c str) -> Result<StepId, DetectorError> {
        let origin = Origin { signal: name.to_owned(), pointer: String::new() };
        self.signal(name, &Context::default(), &origin)
    }

    fn signal(
        &mut self,
        name: &'c str,
        context: &Context<'c>,
        named_at: &Origin,
    ) -> Result<StepId, DetectorError> {
        let unknown = || named_at.fault(Fault::UnknownSignal(name.to_owned()));
        let signal = self.signals.get(name).ok_or_else(unknown)?;
        if let Some(start) = self.open_signals.iter().position(|open| *open == name) {
            let cycle = self.open_signals[start..].iter().chain([&name]);
            return Err(named_at.fault(Fault::Cycle(cycle.map(ToString::to_string).collect())));
        }
        // Under a filter, a signal is a different question and gets steps of its own.
        let is_plain = context.scope.is_unfiltered() && !context.in_one_file;
        let key = (self.namespace.to_owned(), name.to_owned());
        if let Some(&(step, size)) = self.program.compiled.get(&key).filter(|_| is_plain) {
            self.grow(size, context, named_at)?;
            return Ok(step);
        }
        let size_before = self.size;
        self.open_signals.push(name);
        let origin = Origin { signal: name.to_owned(), pointer: "/detect".to_owned() };
        let body = self.detector(&signal.detect, context, &origin)?;
        self.open_signals.pop();
        let step = self.push(Step::Signal(name.to_owned(), body));
        if is_plain {
            self.program.compiled.insert(key, (step, self.size - size_before));
        }
        Ok(step)
    }

    fn grow(&mut self, by: usize, context: &Context<'_>, at: &Origin) -> Result<(), DetectorError> {
        self.size += by;
        let cause = if self.size > limits::SIGNAL_SIZE {
            format!("it expands to more than {} detectors", limits::SIGNAL_SIZE)
        } else if context.nesting.len() > limits::SIGNAL_DEPTH {
            format!("detectors nest more than {} deep", limits::SIGNAL_DEPTH)
        } else {
            return Ok(());
        };
        Err(at.invalid(Flaw::whole(cause)))
    }

    fn detector(
        &mut self,
        detector: &'c Detector,
        outer: &Context<'c>,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        self.grow(1, outer, origin)?;
        let test = probe::test_key(detector).map_err(|flaw| origin.invalid(flaw))?;
        let mut context = outer.clone();
        context.nesting.push(detector);
        match Filter::compile(detector, origin)? {
            Some(filter) => context.scope.narrow(Arc::new(filter)),
            None if test.is_none() => {
                return Err(origin.invalid(Flaw::whole("a detector needs a test or a filter")));
            }
            None => {}
        }
        let inside = origin.below(test.unwrap_or_default());
        let step = if let Some(name) = &detector.signal {
            self.signal(name, &context, &inside)?
        } else if detector.inner().next().is_some() {
            self.combination(detector, context, &inside)?
        } else {
            self.leaf(detector, context, origin)?
        };
        Ok(detector
            .about
            .as_ref()
            .map_or(step, |about| self.push(Step::About(about.clone(), step))))
    }

    fn combination(
        &mut self,
        detector: &'c Detector,
        mut context: Context<'c>,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        let step = if let Some(inner) = &detector.not {
            context.is_guarded = context.in_one_file;
            Step::Not(self.detector(inner, &context, origin)?)
        } else if let Some(inner) = &detector.some_package {
            Step::SomePackage(self.detector(inner, &context, origin)?)
        } else if let Some(inner) = &detector.here_or_above {
            Step::HereOrAbove(self.outside_any_file(inner, context, origin)?)
        } else if let Some(inner) = &detector.with_references {
            Step::WithReferences(self.outside_any_file(inner, context, origin)?)
        } else if let Some(inner) = &detector.in_repository {
            Step::InRepository(self.outside_any_file(inner, context, origin)?)
        } else if let Some(inner) = &detector.some_file {
            context.in_one_file = true;
            let body = self.detector(inner, &context, origin)?;
            if self.program.leading_leaves(body).is_empty() {
                let cause = "`some-file` needs something that the file has, beside what it lacks";
                return Err(origin.invalid(Flaw::whole(cause)));
            }
            Step::SomeFile(body)
        } else {
            let is_all = !detector.all.is_empty();
            let mut steps = Vec::new();
            for (index, inner) in detector.inner().enumerate() {
                steps.push(self.detector(inner, &context, &origin.below(index))?);
                context.is_guarded |= is_all && context.in_one_file;
            }
            if is_all { Step::All(steps) } else { Step::Any(steps) }
        };
        Ok(self.push(step))
    }

    fn outside_any_file(
        &mut self,
        inner: &'c Detector,
        context: Context<'c>,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        self.detector(inner, &Context { in_one_file: false, is_guarded: false, ..context }, origin)
    }

    fn leaf(
        &mut self,
        detector: &Detector,
        context: Context<'c>,
        origin: &Origin,
    ) -> Result<StepId, DetectorError> {
        let probe =
            Probe::compile(detector, &context.scope).map_err(|flaw| origin.invalid(flaw))?;
        self.program.leaves.push(Leaf {
            probe,
            phrase: detector.about.clone().unwrap_or_else(|| leaf_phrase(&context.nesting)),
            about: context.nesting.iter().rev().find_map(|detector| detector.about.clone()),
            is_redacted: context.nesting.iter().any(|detector| detector.redact),
            scope: context.scope,
            is_guarded: context.is_guarded,
            origin: origin.clone(),
        });
        Ok(self.push(Step::Leaf(self.program.leaves.len() - 1)))
    }

    fn push(&mut self, step: Step) -> StepId {
        self.program.steps.push(step);
        self.program.steps.len() - 1
    }
}
