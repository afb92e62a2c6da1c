//! How the components did, as wire data.

use std::path::Path;

use goldpath_contract::native::{Component, ComponentOutcome, RootSource};
use goldpath_project::BASELINE_FILE;
use goldpath_scan::Inventory;
use goldpath_standard::{Catalog, ComponentReport};

use super::evidence::{grounds, status};
use crate::root::Root;
use crate::wire;

pub struct Components<'c> {
    pub inventory: &'c Inventory<'c>,
    pub reports: &'c [ComponentReport<'c>],
}

impl Components<'_> {
    pub fn summaries(&self, catalog: &Catalog) -> Vec<Component> {
        let summary = |ComponentReport { component, report }: &ComponentReport<'_>| {
            let it = &self.inventory.components()[*component];
            let unmet = report.iter().flat_map(|it| &it.outcomes).filter(|it| !it.passed());
            let members = it.members.iter().map(|&at| &self.inventory.packages()[at]);
            Component {
                path: it.path().into(),
                manifest: it.manifest.clone(),
                ecosystem: it.ecosystem.name.into(),
                packages: members.map(|package| package.manifest.clone()).collect(),
                profile: report.as_ref().map(|it| wire::profile_ref(catalog, it.profile)),
                score: report.as_ref().map(|it| it.score()),
                failed: unmet.map(|it| it.rule.id.clone()).collect(),
            }
        };
        self.reports.iter().map(summary).collect()
    }

    pub fn outcomes(&self, rule: &str) -> Vec<ComponentOutcome> {
        let outcome = |ComponentReport { component, report }: &ComponentReport<'_>| {
            let outcome = report.as_ref()?.outcomes.iter().find(|it| it.rule.id == rule)?;
            let it = &self.inventory.components()[*component];
            Some(ComponentOutcome {
                path: it.path().into(),
                manifest: it.manifest.clone(),
                status: status(outcome.status),
                grounds: grounds(&outcome.verdict),
            })
        };
        self.reports.iter().filter_map(outcome).collect()
    }
}

/// What would otherwise surprise the reader of a report or plan.
pub fn notes(root: &Path, inventory: &Inventory<'_>, keeps_earlier_gate: bool) -> Vec<String> {
    let earlier_gate = keeps_earlier_gate.then(|| {
        format!(
            "{BASELINE_FILE} is from an earlier goldpath, so the gate is the one that it had: one \
             profile at its first version, and no components. Run `goldpath baseline` to judge \
             every component by today's rules."
        )
    });
    earlier_gate.into_iter().chain(part_of_a_repository(root, inventory)).collect()
}

fn part_of_a_repository(root: &Path, inventory: &Inventory<'_>) -> Option<String> {
    let around = Root::around(root);
    let inner = root.strip_prefix(&around.path).ok()?.to_str()?.replace('\\', "/");
    let builds_something = || inventory.components().iter().any(|it| it.folder.is_empty());
    (!inner.is_empty() && around.source != RootSource::Package && builds_something()).then(|| {
        format!(
            "This folder was judged as a repository of its own. To take the README, the licence \
             and CI from the one around it, run `goldpath check --component {inner}` there."
        )
    })
}
