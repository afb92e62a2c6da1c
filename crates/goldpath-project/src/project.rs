//! A repository under its standard, and the questions that it answers.

use std::path::Path;
use std::sync::Arc;

use goldpath_scan::{Inventory, ReadAhead};
use goldpath_standard::{
    Baseline, Catalog, ComponentReport, Detail, Division, Explanation, Report, Rule, Settled,
    WaiverState, check_divided, check_focused, check_unwaivable, explain, explain_divided,
    plan_divided,
};
use goldpath_tree::{Edits, Overlay, Tree};

use crate::error::ProjectError;
use crate::evaluation::{Evaluation, GateDecision, Planning, Ratchet, Survey};
use crate::options::{Choices, Focus, Known, Options};
use crate::repository::{BASELINE_FILE, Repository};
use crate::standard::{Allotment, Selection, Standard};
use crate::waivers::Waivers;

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

    /// Chooses the profiles, judges, waives, excuses what was known, and decides the gate.
    pub fn evaluate(&self, options: &Options<'_>) -> Result<Evaluation<'_>, ProjectError> {
        let (catalog, is_open) = (self.catalog(), self.standard.given().is_none());
        let load = || is_open.then(|| catalog.load_common());
        let survey = rayon::join(|| self.survey(&self.repository, options.focus), load).0?;
        let since = match options.known {
            Known::Since(revision) => Some((revision, self.repository.base(revision)?)),
            Known::Nothing | Known::Baseline => None,
        };
        let earlier =
            since.as_ref().map(|(_, base)| self.survey(base, Focus::Repository)).transpose()?;
        let heeds_baseline = !matches!(options.known, Known::Nothing);
        // The rules that were not asked about only count in the score, unless a waiver may lift them.
        let detail = |rule: &Rule| {
            let is_shown = options.rules.is_empty() || options.rules.contains(&rule.id);
            let has_waiver = || self.repository.config.waivers.iter().any(|it| it.rule == rule.id);
            if is_shown || since.is_some() || has_waiver() { options.detail } else { Detail::Truth }
        };
        let ahead = Arc::<ReadAhead>::default();
        let judge = || {
            let allotment =
                self.allot(&survey, earlier.as_ref(), heeds_baseline, options.detail)?;
            let (division, ahead) = (&allotment.division, Arc::clone(&ahead));
            let reports = check_focused(catalog, division, survey.target(), &detail, ahead)?;
            Ok::<_, ProjectError>((allotment, reports))
        };
        let (allotment, (mut report, mut components)) = match is_open {
            true => ahead.beside(&survey.inventory, catalog.tools(), judge)?,
            false => judge()?,
        };
        // Nobody has to wait while these are freed.
        let documents = survey.inventory.give_up_documents();
        rayon::spawn(|| drop((ahead, documents)));
        let Allotment { division, then, selection, keeps_earlier_gate } = allotment;
        let waivers = self.waivers(&division);
        let states = waivers.apply(&mut report.outcomes);
        waive_in(&waivers, &mut components);

        let known = match (since.as_ref().zip(earlier.as_ref()).zip(then), options.known) {
            (Some((((revision, _), earlier), division)), _) => {
                let (mut then, _) =
                    check_divided(catalog, &division, earlier.target(), options.detail)?;
                waivers.apply(&mut then.outcomes);
                Some((*revision, Baseline::record(&then, &earlier.layout(), Vec::new())))
            }
            (None, Known::Baseline) if options.rules.is_empty() => {
                self.repository.baseline()?.map(|baseline| (BASELINE_FILE, baseline))
            }
            (None, _) => None,
        };
        let profiles: Vec<_> =
            division.profiles().iter().map(|it| format!("{}@{}", it.id, it.version)).collect();
        let ratchet = known.map(|(against, known)| {
            Ratchet::apply(&mut report, &known, against, &survey, &profiles)
        });
        // A waiver may well be in use for what was not checked.
        let was_tried = |rule: &str| {
            survey.is_whole()
                && (selection != Selection::Named
                    || report.outcomes.iter().any(|it| it.rule.id == rule))
        };
        let mut waivers = waivers.uses(states);
        waivers.retain(|it| {
            it.state != WaiverState::Unused || it.refusal.is_some() || was_tried(&it.waiver.rule)
        });
        let gate = GateDecision::of(&report, self.repository.config.gate, options)?;
        Ok(Evaluation {
            survey,
            selection,
            report,
            profiles,
            components,
            keeps_earlier_gate,
            waivers,
            ratchet,
            gate,
        })
    }

    /// The report with its waivers, were these edits made to `files`, which are the repository's.
    pub(crate) fn judge_with(
        &self,
        files: &dyn Tree,
        edits: &Edits,
        is_tracked: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<Report<'_>, ProjectError> {
        let (seen, unexcluded) =
            (Overlay { base: files, edits, is_tracked }, self.repository.unexcluded());
        let unexcluded = unexcluded.map(|base| Overlay { base, edits, is_tracked });
        let survey =
            self.survey_of(&seen, unexcluded.as_ref().map(|it| it as _), Focus::Repository)?;
        let division = self.allot(&survey, None, true, Detail::Evidence)?.division;
        let (mut report, _) =
            check_divided(self.catalog(), &division, survey.target(), Detail::Evidence)?;
        self.waivers(&division).apply(&mut report.outcomes);
        Ok(report)
    }

    /// The report with its waivers on another revision, under the profiles that `today` gets.
    pub(crate) fn judge_as(
        &self,
        revision: &Repository,
        today: &Survey<'_>,
    ) -> Result<Report<'_>, ProjectError> {
        let survey = self.survey(revision, Focus::Repository)?;
        let division = self.allot(&survey, Some(today), false, Detail::Evidence)?.division;
        let (mut report, _) =
            check_divided(self.catalog(), &division, survey.target(), Detail::Evidence)?;
        self.waivers(&division).apply(&mut report.outcomes);
        Ok(report)
    }

    pub fn plan(&self, focus: Focus<'_>, detail: Detail) -> Result<Planning<'_>, ProjectError> {
        let survey = self.survey(&self.repository, focus)?;
        let Allotment { division, selection, keeps_earlier_gate, .. } =
            self.allot(&survey, None, true, detail)?;
        let (mut plan, mut components) =
            plan_divided(self.catalog(), &division, survey.target(), detail)?;
        let waivers = self.waivers(&division);
        waivers.apply(plan.tasks.iter_mut().map(|task| &mut task.outcome));
        waive_in(&waivers, &mut components);
        Ok(Planning { survey, selection, plan, components, keeps_earlier_gate })
    }

    /// A rule that the configured profiles lack is taken from the best fit among those that have it.
    pub fn explain(
        &self,
        rule: &str,
        focus: Focus<'_>,
    ) -> Result<(Explanation<'_>, Survey<'_>), ProjectError> {
        let survey = self.survey(&self.repository, focus)?;
        if let Some(unexcluded) = &survey.unexcluded {
            let explanation = self.explain_in(unexcluded, rule)?;
            if !explanation.outcome.rule.waivable {
                return Ok((explanation, survey));
            }
        }
        Ok((self.explain_in(&survey, rule)?, survey))
    }

    fn explain_in(&self, survey: &Survey<'_>, rule: &str) -> Result<Explanation<'_>, ProjectError> {
        let (catalog, target) = (self.catalog(), survey.target());
        let division = match self.standard.allot(target, survey.components.as_deref(), None, true) {
            Err(ProjectError::NoProfileFits { .. }) => None,
            allotment => Some(allotment?.division),
        };
        let mut explanation = match (&division, self.standard.given()) {
            (Some(it), _) if it.divides(catalog, rule) => {
                explain_divided(catalog, it, rule, target)?
            }
            (_, Some((given, by))) if by == Selection::Named || given.rule(rule).is_some() => {
                explain(catalog, &[given], rule, target)?
            }
            _ => explain(catalog, &catalog.profiles(), rule, target)?,
        };
        self.waivers(&division.unwrap_or(explanation.profile.into()))
            .apply([&mut explanation.outcome]);
        Ok(explanation)
    }

    fn survey<'r>(
        &self,
        files: &'r Repository,
        focus: Focus<'_>,
    ) -> Result<Survey<'r>, ProjectError> {
        self.survey_of(files, files.unexcluded(), focus)
    }

    fn survey_of<'r>(
        &self,
        files: &'r dyn Tree,
        unexcluded: Option<&'r dyn Tree>,
        focus: Focus<'_>,
    ) -> Result<Survey<'r>, ProjectError> {
        let unexcluded = unexcluded.filter(|_| self.standard.has_unwaivable_rules());
        let survey = |tree: &'r dyn Tree| match self.standard.given() {
            Some(_) => Survey::of(Inventory::take(tree), focus),
            None => Survey::of(ReadAhead::inventory(tree), focus),
        };
        let unexcluded = unexcluded.map(|it| survey(it).map(Box::new)).transpose()?;
        Ok(Survey { unexcluded, ..survey(files)? })
    }

    /// Shares the rules out, and judges those that nothing lifts where files are excluded.
    fn allot(
        &self,
        survey: &Survey<'_>,
        earlier: Option<&Survey<'_>>,
        heeds_baseline: bool,
        detail: Detail,
    ) -> Result<Allotment<'_>, ProjectError> {
        let allot = |now: &Survey<'_>, then: Option<&Survey<'_>>| {
            let then = then.map(|it| &it.inventory);
            self.standard.allot(now.target(), now.components.as_deref(), then, heeds_baseline)
        };
        let mut allotment = allot(survey, earlier)?;
        if survey.unexcluded.is_some() {
            let all = allot(survey.widest(), earlier.map(Survey::widest))?;
            allotment.division.settled = self.unwaivable(&all.division, survey, detail)?;
            if let Some(((then, all), earlier)) = allotment.then.as_mut().zip(all.then).zip(earlier)
            {
                then.settled = self.unwaivable(&all, earlier, detail)?;
            }
        }
        Ok(allotment)
    }

    fn unwaivable<'p>(
        &self,
        division: &Division<'p>,
        survey: &Survey<'_>,
        detail: Detail,
    ) -> Result<Vec<Settled<'p>>, ProjectError> {
        let mut settled =
            check_unwaivable(self.catalog(), division, survey.widest().target(), detail)?;
        for it in &mut settled {
            it.component = it.component.and_then(|at| {
                let manifest = &survey.widest().inventory.components()[at].manifest;
                survey.inventory.components().iter().position(|it| it.manifest == *manifest)
            });
        }
        Ok(settled)
    }

    fn waivers(&self, division: &Division<'_>) -> Waivers<'_> {
        Waivers::under(&division.profiles(), &self.repository.config, self.catalog().today())
    }
}

fn waive_in(waivers: &Waivers<'_>, components: &mut [ComponentReport<'_>]) {
    let reports = components.iter_mut().filter_map(|it| it.report.as_mut());
    waivers.apply(reports.flat_map(|report| &mut report.outcomes));
}
