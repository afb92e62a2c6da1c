//! The one way from signal names and rules to verdicts.

use goldpath_scan::{
    Area, DetectorError, Inventory, Program, Purpose, Question, Scan, SignalId, Verdict,
};
use rayon::prelude::*;

use crate::catalog::Scope;
use crate::outcome::{Outcome, Part};
use crate::profile::{Extent, Rule};

/// How much a caller wants to know about each verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only whether it holds, which is cheapest.
    Truth,
    /// Also where, with every violation.
    Evidence,
}

impl Detail {
    pub(crate) fn expecting(self, expected: bool) -> Purpose {
        match self {
            Self::Truth => Purpose::Decide,
            Self::Evidence => Purpose::Expect(expected),
        }
    }
}

/// What is judged: a repository, or one package of it.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub inventory: &'a Inventory<'a>,
    /// Rules for the whole repository are judged at its root either way.
    pub area: Area,
}

impl<'a> From<&'a Inventory<'a>> for Target<'a> {
    fn from(inventory: &'a Inventory<'a>) -> Self {
        Self { inventory, area: Area::Repository }
    }
}

impl Target<'_> {
    fn areas_for(self, rule: &Rule) -> Vec<Area> {
        match (rule.scope, self.area) {
            (Extent::Repository, _) => vec![Area::Repository],
            (_, Area::Repository) => self.inventory.product_packages().map(Area::Package).collect(),
            (_, package) => vec![package],
        }
    }
}

pub(crate) struct Query<'a> {
    pub scope: Scope<'a>,
    pub signal: &'a str,
    pub area: Area,
    pub purpose: Purpose,
}

/// Rules and single signals, compiled together so that one scan answers them all.
#[derive(Default)]
pub(crate) struct Batch<'a> {
    program: Program,
    rules: Vec<CompiledRule<'a>>,
    questions: Vec<Question>,
}

struct CompiledRule<'a> {
    rule: &'a Rule,
    signal: SignalId,
    /// With what it means.
    condition: Option<(SignalId, String)>,
}

impl<'a> Batch<'a> {
    pub fn add_rules(
        &mut self,
        scope: Scope<'_>,
        rules: impl IntoIterator<Item = &'a Rule>,
    ) -> Result<(), DetectorError> {
        for rule in rules {
            let signal = scope.compile(&mut self.program, &rule.signal)?;
            let condition = rule.applies_when.as_ref().map(|name| {
                let means = scope.signal(name).map(|it| it.means.clone()).unwrap_or_default();
                Ok((scope.compile(&mut self.program, name)?, means))
            });
            self.rules.push(CompiledRule { rule, signal, condition: condition.transpose()? });
        }
        Ok(())
    }

    pub fn add_queries<'q>(
        &mut self,
        queries: impl IntoIterator<Item = Query<'q>>,
    ) -> Result<(), DetectorError> {
        for Query { scope, signal, area, purpose } in queries {
            self.questions.push(Question {
                signal: scope.compile(&mut self.program, signal)?,
                area,
                purpose,
            });
        }
        Ok(())
    }

    /// An outcome for each rule and a verdict for each query, in the order in which they were added.
    pub fn run(&self, target: Target<'_>, detail: Detail) -> (Vec<Outcome<'a>>, Vec<Verdict>) {
        let scan = Scan::new(target.inventory, &self.program);
        rayon::join(|| self.outcomes(&scan, target, detail), || scan.answer(&self.questions))
    }

    fn outcomes(&self, scan: &Scan<'_>, target: Target<'_>, detail: Detail) -> Vec<Outcome<'a>> {
        self.rules.par_iter().with_max_len(1).map(|rule| rule.judge(scan, target, detail)).collect()
    }
}

impl<'a> CompiledRule<'a> {
    fn judge(&self, scan: &Scan<'_>, target: Target<'_>, detail: Detail) -> Outcome<'a> {
        let rule = self.rule;
        let ask = |signal, areas: &[Area], purpose| {
            scan.answer(
                &areas.iter().map(|&area| Question { signal, area, purpose }).collect::<Vec<_>>(),
            )
        };
        let areas = target.areas_for(rule);
        let conditions = match &self.condition {
            Some((signal, _)) => ask(*signal, &areas, Purpose::Decide),
            None => vec![Verdict { truth: Some(true), ..Verdict::default() }; areas.len()],
        };
        let (areas, conditions): (Vec<_>, Vec<_>) =
            areas.into_iter().zip(conditions).filter(|(_, it)| it.truth != Some(false)).unzip();
        if areas.is_empty() {
            let condition =
                self.condition.as_ref().map_or("There is a package.", |(_, means)| means);
            return Outcome::not_applicable(rule, condition);
        }
        let verdicts = ask(self.signal, &areas, detail.expecting(rule.expected));
        let parts =
            areas.into_iter().zip(conditions).zip(verdicts).map(|((area, condition), verdict)| {
                // Where the rule may not apply, a verdict that would settle the whole is only a doubt.
                let settles =
                    (verdict.truth == Some(rule.expected)) == (rule.scope == Extent::SomePackage);
                Part::new(
                    target.inventory,
                    area,
                    if condition.truth.is_none() && settles { condition } else { verdict },
                )
            });
        Outcome::of(rule, parts.collect())
    }
}

/// Answers all queries in one scan, in their order, and compiles only the signals that they need.
pub(crate) fn ask<'a>(
    inventory: &Inventory<'_>,
    queries: impl IntoIterator<Item = Query<'a>>,
) -> Result<Vec<Verdict>, DetectorError> {
    let mut batch = Batch::default();
    batch.add_queries(queries)?;
    Ok(batch.run(inventory.into(), Detail::Truth).1)
}
