//! The one way from signal names and rules to verdicts.

use std::sync::Arc;

use goldpath_scan::{
    Area, DetectorError, Inventory, Purpose, Question, ReadAhead, Role, Scan, SignalId, Verdict,
};
use rayon::prelude::*;

use crate::catalog::{Catalog, Scope};
use crate::division::Duty;
use crate::outcome::Outcome;
use crate::part::Part;
use crate::profile::{Extent, Profile, Rule};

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
    fn areas_for(self, rule: &Rule, component: Option<usize>) -> Vec<Area> {
        let packages = self.inventory.packages();
        let is_product = |at: &usize| packages[*at].role == Role::Product;
        match (rule.scope, self.area, component) {
            (Extent::Repository, ..) => vec![Area::Repository],
            (_, Area::Repository | Area::Core, None) => {
                self.inventory.product_packages().map(Area::Package).collect()
            }
            (_, Area::Repository | Area::Core, Some(at)) => {
                let own = self.inventory.components()[at].packages.iter().copied();
                own.filter(is_product).map(Area::Package).collect()
            }
            (_, package, _) => vec![package],
        }
    }
}

pub(crate) struct Query<'a> {
    pub scope: Scope<'a>,
    pub signal: &'a str,
    pub area: Area,
    pub purpose: Purpose,
}

/// An outcome for each rule and a verdict for each query, in their order. One scan answers all, and
/// only the signals that they need are compiled.
pub(crate) fn judge<'a>(
    catalog: &Catalog,
    duties: &[Duty<'a>],
    queries: &[Query<'_>],
    target: Target<'_>,
    detail: Detail,
) -> Result<(Vec<Outcome<'a>>, Vec<Verdict>), DetectorError> {
    judge_each(catalog, duties, queries, target, &|_| detail, Arc::default())
}

pub(crate) fn judge_each<'a>(
    catalog: &Catalog,
    duties: &[Duty<'a>],
    queries: &[Query<'_>],
    target: Target<'_>,
    detail: &(dyn Fn(&Rule) -> Detail + Sync),
    ahead: Arc<ReadAhead>,
) -> Result<(Vec<Outcome<'a>>, Vec<Verdict>), DetectorError> {
    let for_rules = duties
        .iter()
        .flat_map(|it| it.rule.signal_names().map(|name| (catalog.scope(Some(it.profile)), name)));
    let named = for_rules.chain(queries.iter().map(|query| (query.scope, query.signal)));
    let compiled = catalog.cache.compiled(named)?;

    let scan = Scan::after(target.inventory, &compiled.program, ahead);
    let outcome =
        |&Duty { profile, rule, component }: &Duty<'a>| {
            let scope = catalog.scope(Some(profile));
            let condition = rule
                .applies_when
                .as_ref()
                .and_then(|name| Some((compiled.id(scope, name), &*scope.signal(name)?.means)));
            CompiledRule { rule, signal: compiled.id(scope, &rule.signal), condition, component }
                .judge(&scan, target, detail(rule))
        };
    let question = |it: &Query<'_>| Question {
        signal: compiled.id(it.scope, it.signal),
        area: it.area,
        purpose: it.purpose,
    };
    let outcomes = || {
        let (waits, mut order) = (scan.waits(), Vec::from_iter(duties.iter().enumerate()));
        order.sort_by_cached_key(|(_, Duty { profile, rule, .. })| {
            rule.signal_names().any(|name| waits(compiled.id(catalog.scope(Some(profile)), name)))
        });
        let judged = order.into_par_iter().with_max_len(1).map(|(at, duty)| (at, outcome(duty)));
        let mut judged: Vec<_> = judged.collect();
        judged.sort_by_cached_key(|(at, _)| *at);
        judged.into_iter().map(|(_, outcome)| outcome).collect()
    };
    Ok(rayon::join(outcomes, || scan.answer(&queries.iter().map(question).collect::<Vec<_>>())))
}

pub(crate) fn rules_of(profile: &Profile) -> Vec<Duty<'_>> {
    profile.rules.iter().map(|rule| Duty { profile, rule, component: None }).collect()
}

struct CompiledRule<'a, 'c> {
    rule: &'a Rule,
    signal: SignalId,
    /// With what it means.
    condition: Option<(SignalId, &'c str)>,
    component: Option<usize>,
}

impl<'a> CompiledRule<'a, '_> {
    fn judge(&self, scan: &Scan<'_>, target: Target<'_>, detail: Detail) -> Outcome<'a> {
        let rule = self.rule;
        let ask = |signal, areas: &[Area], purpose| {
            scan.answer_in(
                self.component,
                &areas.iter().map(|&area| Question { signal, area, purpose }).collect::<Vec<_>>(),
            )
        };
        let areas = target.areas_for(rule, self.component);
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
        let mut outcome = Outcome::of(target.inventory, rule, parts.collect());
        if outcome.shortfalls.iter().any(|it| !it.verdict.lacking.is_empty())
            && let Some(first) = outcome.violations.first_mut()
        {
            first.parts = scan.parts(self.signal);
        }
        if let Some(component) = self.component {
            outcome.place_in(target.inventory, component);
        }
        outcome
    }
}

pub(crate) fn ask<'a>(
    catalog: &Catalog,
    inventory: &Inventory<'_>,
    queries: impl IntoIterator<Item = Query<'a>>,
) -> Result<Vec<Verdict>, DetectorError> {
    Ok(judge(catalog, &[], &Vec::from_iter(queries), inventory.into(), Detail::Truth)?.1)
}

/// Lets `work` ask, one at a time, about the signals of `possible`. What it never asks costs nothing.
pub(crate) fn one_by_one<T>(
    catalog: &Catalog,
    inventory: &Inventory<'_>,
    possible: Vec<Query<'_>>,
    work: impl FnOnce(&dyn Fn(&Query<'_>, Option<usize>) -> bool) -> T,
) -> Result<T, DetectorError> {
    let compiled = catalog.cache.compiled(possible.iter().map(|it| (it.scope, it.signal)))?;
    let scan = Scan::on_demand(inventory, &compiled.program);
    Ok(work(&|&Query { scope, signal, area, purpose }, component| {
        let signal = compiled.id(scope, signal);
        scan.answer_in(component, &[Question { signal, area, purpose }])[0].truth == Some(true)
    }))
}
