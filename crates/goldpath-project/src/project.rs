//! A repository under its standard, and the questions that it answers.

use std::path::Path;

use goldpath_scan::{Area, Inventory};
use goldpath_standard::{
    Baseline, Catalog, Detail, Explanation, Outcome, Plan, Profile, Report, Target, WaiverState,
    check, explain, plan, waive,
};

use crate::error::ProjectError;
use crate::evaluation::{Evaluation, GateDecision, Ratchet, Survey, WaiverUse};
use crate::options::{Choices, Known, Options};
use crate::package;
use crate::repository::{BASELINE_FILE, Repository};
use crate::standard::{Selection, Standard};

/// The repository's configuration gives the exclusions, the waivers and the gate.
pub struct Project<'c> {
    pub repository: Repository,
    pub standard: Standard<'c>,
}

impl Project<'_> {
    /// Reads `goldpath.toml` and the catalogs, and verifies the pins and waivers. It scans nothing.
    pub fn open(
        root: &Path,
        revision: Option<&str>,
        choices: Choices<'_>,
    ) -> Result<Self, ProjectError> {
        let repository = Repository::open(root, revision)?;
        Ok(Self { standard: Standard::of(&repository, choices)?, repository })
    }

    pub fn catalog(&self) -> &Catalog {
        self.standard.catalog()
    }

    /// Chooses the profile, judges, waives, excuses what was known, and decides the gate.
    pub fn evaluate(&self, options: &Options<'_>) -> Result<Evaluation<'_>, ProjectError> {
        let (survey, config) = (self.survey(options.package)?, &self.repository.config);
        let earlier = match options.known {
            Known::Since(revision) => Some((revision, self.repository.at(revision)?)),
            Known::Nothing | Known::Baseline => None,
        };
        let earlier = earlier.as_ref().map(|(revision, tree)| (*revision, Inventory::take(tree)));
        // A change must not escape a profile by removing what made it fit.
        let chooser = match &earlier {
            Some((_, earlier)) if survey.area == Area::Repository => earlier.into(),
            _ => survey.target(),
        };
        let (profile, selection) = self.standard.profile(chooser)?;
        let (mut report, states) = self.judge(profile, survey.target(), options.detail)?;

        let known = match (&earlier, options.known) {
            (Some((revision, earlier)), _) => {
                let (then, _) = self.judge(profile, earlier.into(), options.detail)?;
                Some((*revision, Baseline::of(&then)))
            }
            (None, Known::Baseline) if options.rules.is_empty() => {
                self.repository.baseline()?.map(|baseline| (BASELINE_FILE, baseline))
            }
            (None, _) => None,
        };
        let ratchet =
            known.map(|(against, known)| Ratchet::apply(&mut report, &known, against, survey.area));
        // A waiver may well be in use for what was not checked.
        let was_tried = |rule: &str| {
            survey.area == Area::Repository
                && (selection != Selection::Named || profile.rule(rule).is_some())
        };
        let waivers = WaiverUse::all(config, states)
            .filter(|it| it.state != WaiverState::Unused || was_tried(&it.waiver.rule))
            .collect();
        let gate = GateDecision::of(&report, config.gate, options)?;
        Ok(Evaluation { survey, selection, report, waivers, ratchet, gate })
    }

    /// The failures of today that are not waived.
    pub fn baseline(&self) -> Result<Baseline, ProjectError> {
        let options = Options { known: Known::Nothing, ..Options::default() };
        Ok(Baseline::of(&self.evaluate(&options)?.report))
    }

    pub fn plan(
        &self,
        package: Option<&str>,
        detail: Detail,
    ) -> Result<(Plan<'_>, Selection, Survey<'_>), ProjectError> {
        let survey = self.survey(package)?;
        let (profile, selection) = self.standard.profile(survey.target())?;
        let mut plan = plan(self.catalog(), profile, survey.target(), detail)?;
        self.waive(plan.tasks.iter_mut().map(|task| &mut task.outcome));
        Ok((plan, selection, survey))
    }

    /// A rule that the configured profiles lack is taken from the best fit among those that have it.
    pub fn explain(
        &self,
        rule: &str,
        package: Option<&str>,
    ) -> Result<(Explanation<'_>, Survey<'_>), ProjectError> {
        let survey = self.survey(package)?;
        let profiles = match self.standard.given() {
            Some((given, by)) if by == Selection::Named || given.rule(rule).is_some() => {
                vec![given]
            }
            _ => self.catalog().profiles(),
        };
        let mut explanation = explain(self.catalog(), &profiles, rule, survey.target())?;
        self.waive([&mut explanation.outcome]);
        Ok((explanation, survey))
    }

    fn survey(&self, package: Option<&str>) -> Result<Survey<'_>, ProjectError> {
        let inventory = Inventory::take(&self.repository);
        Ok(Survey { area: package::area(&inventory, package)?, inventory })
    }

    fn judge<'p>(
        &self,
        profile: &'p Profile,
        target: Target<'_>,
        detail: Detail,
    ) -> Result<(Report<'p>, Vec<WaiverState>), ProjectError> {
        let mut report = check(self.catalog(), profile, target, detail)?;
        let states = self.waive(&mut report.outcomes);
        Ok((report, states))
    }

    fn waive<'o, 'p: 'o>(
        &self,
        outcomes: impl IntoIterator<Item = &'o mut Outcome<'p>>,
    ) -> Vec<WaiverState> {
        let today = self.catalog().today();
        waive(outcomes, &self.repository.config.waivers, today)
    }
}
