//! `check`, `plan` and `explain`: a repository against a profile's rules.

use goldpath_contract::native::{
    ErrorCode, Explanation, Plan, Report, Rule, Selection, SignalDefinition, Status, Summary, Task,
};
use goldpath_scan::{FolderTree, Inventory};
use goldpath_standard::{self as standard, Catalog, Choice, Detail, Outcome, Profile, Reason};

use super::evidence::{coverage, grounds};
use super::{Data, Failure};
use crate::native::settings::Settings;
use crate::output::counted;
use crate::wire;

pub fn check(settings: &Settings, profile: Option<&str>) -> Result<Report, Failure> {
    let (catalog, tree) = (settings.catalog()?, settings.tree()?);
    let Subject { profile, selection, inventory } =
        Subject::select(&catalog, &tree, profile, "check")?;
    let report = standard::check(&catalog, profile, &inventory, Detail::Evidence)?;
    let unknown =
        report.outcomes.iter().filter(|outcome| status(outcome) == Status::Unknown).count();
    Ok(Report {
        base: wire::report(
            &catalog,
            &report,
            Summary { base: wire::summary(&report), unknown },
            rule,
        ),
        root: tree.root().display().to_string(),
        selection,
        coverage: coverage(&inventory),
    })
}

impl Data for Report {
    fn failure(&self) -> Option<Failure> {
        (!self.base.compliant).then(|| {
            let (id, blocking) =
                (&self.base.profile.id, counted(self.base.summary.base.blocking, "blocking rule"));
            let hint = format!("Run `goldpath plan {id}` for the fixes in order.");
            Failure::new(
                ErrorCode::Failure,
                format!("not compliant with {id}: {blocking} did not pass"),
                hint,
            )
        })
    }
}

pub fn plan(settings: &Settings, profile: Option<&str>) -> Result<Plan, Failure> {
    let (catalog, tree) = (settings.catalog()?, settings.tree()?);
    let Subject { profile, selection, inventory } =
        Subject::select(&catalog, &tree, profile, "plan")?;
    let plan = standard::plan(&catalog, profile, &inventory, Detail::Evidence)?;
    Ok(Plan {
        base: wire::plan(&catalog, &plan, |task| Task {
            base: wire::task(task),
            status: status(&task.outcome),
            score_after: task.score_after,
            grounds: grounds(&task.outcome.verdict),
        }),
        root: tree.root().display().to_string(),
        selection,
        score: plan.score,
        coverage: coverage(&inventory),
    })
}

impl Data for Plan {}

pub fn explain(
    settings: &Settings,
    id: &str,
    profile: Option<&str>,
) -> Result<Explanation, Failure> {
    let (catalog, tree) = (settings.catalog()?, settings.tree()?);
    let profiles = match profile {
        Some(profile) => vec![catalog.profile(profile)?],
        None => catalog.profiles(),
    };
    let explanation = standard::explain(&catalog, &profiles, id, &Inventory::take(&tree))?;
    let signals = explanation.signals.iter().map(|(name, signal)| SignalDefinition {
        name: name.to_string(),
        means: signal.means.clone(),
        detector: signal.detect.outline(),
    });
    Ok(Explanation {
        profile: wire::profile_ref(&catalog, explanation.profile),
        root: tree.root().display().to_string(),
        rule: rule(&explanation.outcome),
        signals: signals.collect(),
    })
}

impl Data for Explanation {}

/// A walked repository and the profile to hold it to.
struct Subject<'a> {
    profile: &'a Profile,
    selection: Selection,
    inventory: Inventory<'a>,
}

impl<'a> Subject<'a> {
    fn select(
        catalog: &'a Catalog,
        tree: &'a FolderTree,
        id: Option<&str>,
        command: &str,
    ) -> Result<Self, Failure> {
        // Looked up before the walk, so that a typing slip fails at once.
        let named = id.map(|id| catalog.profile(id)).transpose()?;
        let inventory = Inventory::take(tree);
        if let Some(profile) = named {
            return Ok(Self { profile, selection: Selection::Named, inventory });
        }
        let profiles = catalog.profiles();
        let Some(Choice { profile, reason }) = standard::choose(catalog, &profiles, &inventory)?
        else {
            let ranking = standard::rank(catalog, &profiles, &inventory)?;
            return Err(Failure::no_profile_fits(tree.root(), command, &ranking));
        };
        let selection = match reason {
            Reason::Fits { confidence } => Selection::Recommended { confidence },
            Reason::Fallback => Selection::Fallback,
        };
        Ok(Self { profile, selection, inventory })
    }
}

fn rule(outcome: &Outcome) -> Rule {
    let why = outcome.rule.why.clone();
    Rule {
        base: wire::rule(outcome),
        status: status(outcome),
        why,
        grounds: grounds(&outcome.verdict),
    }
}

fn status(outcome: &Outcome) -> Status {
    match outcome.status() {
        standard::Status::Pass => Status::Pass,
        standard::Status::Fail => Status::Fail,
        standard::Status::Unknown => Status::Unknown,
    }
}
