//! Runs the small trees that signals and rules give as passing and failing examples.

use goldpath_scan::{Area, DetectorError, Example, Examples, Inventory, MemoryTree, Verdict};

use crate::catalog::{Catalog, Scope, builtin};
use crate::division::Duty;
use crate::outcome::Status;
use crate::profile::Profile;
use crate::query::{Detail, Query, Target, ask, judge};

/// One example, tried.
#[derive(Debug)]
pub struct Trial {
    /// A rule's id or a signal's name.
    pub subject: String,
    pub example: String,
    /// Whether it is listed under `pass`.
    pub should_pass: bool,
    /// A signal that holds counts as passing.
    pub observed: Status,
    pub verdict: Verdict,
}

impl Trial {
    /// A rule that does not apply has not failed, so that may stand under `pass`.
    pub fn agrees(&self) -> bool {
        match self.observed {
            Status::Pass | Status::NotApplicable => self.should_pass,
            Status::Fail => !self.should_pass,
            _ => false,
        }
    }
}

pub struct ProfileTest {
    pub trials: Vec<Trial>,
    /// Rules that lack a passing or a failing example, of their own or of their signal.
    pub untested: Vec<String>,
}

/// Tries the examples of a profile's rules and of every signal that they build on.
pub fn test_profile(catalog: &Catalog, profile: &Profile) -> Result<ProfileTest, DetectorError> {
    let (scope, mut trials) = (catalog.scope(Some(profile)), Vec::new());
    for rule in &profile.rules {
        trials.extend(try_each(&rule.id, &rule.examples, |target, detail| {
            let outcome =
                judge(catalog, &[Duty { profile, rule, component: None }], &[], target, detail)?
                    .0
                    .remove(0);
            Ok((outcome.status, outcome.verdict))
        })?);
    }
    let own = profile.signals.keys().map(String::as_str);
    for (name, signal) in scope.reachable(profile.signal_names().into_iter().chain(own)) {
        let built_in = builtin::examples(name).filter(|_| scope.definition(name).is_none());
        let examples = built_in.unwrap_or(&signal.examples);
        trials.extend(try_each(name, examples, |target, detail| {
            signal_on(catalog, scope, name, target, detail)
        })?);
    }
    let has = |names: [&String; 2], should_pass| {
        trials.iter().any(|it| it.should_pass == should_pass && names.contains(&&it.subject))
    };
    let untested = profile
        .rules
        .iter()
        .filter(|rule| ![true, false].iter().all(|&it| has([&rule.id, &rule.signal], it)));
    Ok(ProfileTest { untested: untested.map(|rule| rule.id.clone()).collect(), trials })
}

fn signal_on(
    catalog: &Catalog,
    scope: Scope<'_>,
    signal: &str,
    target: Target<'_>,
    detail: Detail,
) -> Result<(Status, Verdict), DetectorError> {
    let query = Query { scope, signal, area: target.area, purpose: detail.expecting(true) };
    let verdict = ask(catalog, target.inventory, [query])?.remove(0);
    Ok((
        verdict
            .truth
            .map_or(Status::Unknown, |holds| if holds { Status::Pass } else { Status::Fail }),
        verdict,
    ))
}

fn try_each(
    subject: &str,
    examples: &Examples,
    observe: impl Fn(Target<'_>, Detail) -> Result<(Status, Verdict), DetectorError>,
) -> Result<Vec<Trial>, DetectorError> {
    let attempt = |(example, should_pass): (&Example, bool)| {
        let tree: MemoryTree = example.files.clone().into_iter().collect();
        let inventory = Inventory::take(&tree);
        let trial = |(observed, verdict)| Trial {
            subject: subject.into(),
            example: title(example),
            should_pass,
            observed,
            verdict,
        };
        let area = match example.package.as_ref().map(|path| (path, inventory.packages_at(path))) {
            None => Area::Repository,
            Some((_, found)) if !found.is_empty() => Area::Package(found[0]),
            Some((path, _)) => {
                let searched = vec![format!("a package at {path}")];
                return Ok(trial((Status::Unknown, Verdict { searched, ..Verdict::default() })));
            }
        };
        // The thorough answer and the quick one take different paths, and both must be right.
        let target = Target { inventory: &inventory, area };
        let thorough = trial(observe(target, Detail::Evidence)?);
        Ok(if thorough.agrees() { trial(observe(target, Detail::Truth)?) } else { thorough })
    };
    let passing = examples.pass.iter().map(|example| (example, true));
    passing.chain(examples.fail.iter().map(|example| (example, false))).map(attempt).collect()
}

/// An example without a name goes by its files.
fn title(example: &Example) -> String {
    let paths = || example.files.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
    if example.name.is_empty() { paths() } else { example.name.clone() }
}
