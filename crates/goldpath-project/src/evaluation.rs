//! A report with its waivers, its ratchet and its gate applied.

use goldpath_document::nearest;
use goldpath_scan::{Area, Inventory, Package};
use goldpath_standard::{
    Baseline, ComponentReport, Excuse, FailOn, Gate, KnownFailure, Outcome, Percent, Plan, Report,
    Target, Waiver, WaiverState,
};

use crate::config::Config;
use crate::error::ProjectError;
use crate::options::Options;
use crate::standard::Selection;

/// What was looked at. Its problems are complete only once the scan is over.
pub struct Survey<'p> {
    pub inventory: Inventory<'p>,
    pub area: Area,
    /// The components that were asked about, if not all.
    pub components: Option<Vec<usize>>,
}

impl Survey<'_> {
    /// The one package that was judged, if not the whole repository.
    pub fn package(&self) -> Option<&Package> {
        match self.area {
            Area::Repository | Area::Core => None,
            Area::Package(index) => Some(&self.inventory.packages()[index]),
        }
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.area == Area::Repository && self.components.is_none()
    }

    pub(crate) fn target(&self) -> Target<'_> {
        Target { inventory: &self.inventory, area: self.area }
    }
}

pub struct Evaluation<'p> {
    pub survey: Survey<'p>,
    pub selection: Selection,
    /// It has one outcome for each rule id, over the root and all components.
    pub report: Report<'p>,
    /// Empty when the repository is judged as one.
    pub components: Vec<ComponentReport<'p>>,
    /// A baseline from before components kept the profile at its first version, and components out.
    pub keeps_earlier_gate: bool,
    /// The waivers that this evaluation can say something about.
    pub waivers: Vec<WaiverUse<'p>>,
    /// Present when earlier failures are excused.
    pub ratchet: Option<Ratchet>,
    pub gate: GateDecision,
}

pub struct Planning<'p> {
    pub survey: Survey<'p>,
    pub selection: Selection,
    pub plan: Plan<'p>,
    /// As in an [`Evaluation`].
    pub components: Vec<ComponentReport<'p>>,
    pub keeps_earlier_gate: bool,
}

pub struct WaiverUse<'p> {
    pub waiver: &'p Waiver,
    pub state: WaiverState,
    /// In `goldpath.toml`.
    pub line: u32,
}

impl<'p> WaiverUse<'p> {
    /// `states` has one for each configured waiver.
    pub(crate) fn all(config: &'p Config, states: Vec<WaiverState>) -> impl Iterator<Item = Self> {
        config.waivers.iter().zip(states).enumerate().map(|(index, (waiver, state))| Self {
            waiver,
            state,
            line: config.position(&format!("/waivers/{index}/rule")).line,
        })
    }
}

pub struct Ratchet {
    /// The baseline's file, or a revision.
    pub against: String,
    pub new: usize,
    pub known: usize,
    pub fixed: Vec<KnownFailure>,
}

impl Ratchet {
    pub(crate) fn apply(
        report: &mut Report<'_>,
        baseline: &Baseline,
        against: &str,
        is_whole: bool,
    ) -> Self {
        let mut fixed = report.ratchet(baseline);
        // The check of one part cannot tell what was fixed in the others.
        fixed.retain(|_| is_whole);
        let violations = || report.outcomes.iter().flat_map(|it| &it.violations);
        let count = |excuse| violations().filter(|it| it.excuse == excuse).count();
        Self { against: against.into(), new: count(None), known: count(Some(Excuse::Known)), fixed }
    }
}

pub struct GateDecision {
    /// What was asked.
    pub limits: Gate,
    pub passed: bool,
    /// The ids of the rules that fail it.
    pub stopped_by: Vec<String>,
}

impl GateDecision {
    pub(crate) fn of(
        report: &Report<'_>,
        configured: Gate,
        options: &Options<'_>,
    ) -> Result<Self, ProjectError> {
        if !options.rules.is_empty() {
            return Self::on_rules(report, options.rules);
        }
        let limits = Gate {
            fail_on: options.fail_on.unwrap_or(configured.fail_on),
            min_score: options.min_score.map_or(configured.min_score, Percent),
        };
        let stopped_by = rules_where(report, |outcome| limits.is_stopped_by(outcome));
        Ok(Self { limits, passed: limits.passes(report), stopped_by })
    }

    fn on_rules(report: &Report<'_>, ids: &[String]) -> Result<Self, ProjectError> {
        let profile = report.profile;
        let known = || report.outcomes.iter().map(|it| it.rule.id.as_str());
        if let Some(id) = ids.iter().find(|id| !known().any(|it| it == *id)) {
            let nearest = nearest(id, known()).map(String::from);
            return Err(ProjectError::UnknownRule {
                profile: profile.id.clone(),
                id: id.clone(),
                nearest,
            });
        }
        let stopped_by = rules_where(report, |it| ids.contains(&it.rule.id) && !it.passed());
        let limits = Gate { fail_on: FailOn::Recommended, min_score: Percent(0) };
        Ok(Self { limits, passed: stopped_by.is_empty(), stopped_by })
    }
}

fn rules_where(report: &Report<'_>, holds: impl Fn(&Outcome<'_>) -> bool) -> Vec<String> {
    report.outcomes.iter().filter(|it| holds(it)).map(|it| it.rule.id.clone()).collect()
}
