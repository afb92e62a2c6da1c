//! The protocol's checklist for consumers.

use std::collections::BTreeSet;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::answer::{Answer, major, read_answer};
use super::{CAPABILITIES, Handshake, Plan, ProfileRef, Report};
use crate::Wants;
use crate::native::{IssueCode, ProbeIssue, ProbeResult, ProbedProfile, ProbedProvider};

/// What a consumer expects of a provider.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checklist {
    /// Capabilities that the handshake must list.
    pub required: BTreeSet<String>,
    /// Digests that the provider must serve.
    pub approved: BTreeSet<String>,
    /// A folder to try `check` and `plan` on. An empty one will do.
    pub root: String,
}

/// Goes through the checklist. `run` starts the provider with the given arguments.
///
/// After the handshake it calls only commands whose capability is listed, and none if the provider may write.
/// It tries `describe`, `check` and `plan` with each approved profile, or else with the first one.
///
/// ```no_run
/// use goldpath_contract::native::{IssueCode, ProbeIssue};
/// use goldpath_contract::provider::{Answer, Checklist, run_checklist};
///
/// let checklist = Checklist { required: ["project.check".into()].into(), root: ".".into(), ..Checklist::default() };
/// let result = run_checklist(&checklist, |arguments| {
///     let output = std::process::Command::new("mestre-yoda").args(arguments).output();
///     let output = output.map_err(|error| ProbeIssue::error(IssueCode::ProgramMissing, error.to_string()))?;
///     let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
///     Ok(Answer { exit: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) })
/// });
/// assert!(result.compatible, "{:?}", result.issues);
/// ```
pub fn run_checklist(
    checklist: &Checklist,
    run: impl FnMut(&[&str]) -> Result<Answer, ProbeIssue>,
) -> ProbeResult {
    let wants = Wants {
        required: checklist.required.clone(),
        known: CAPABILITIES.map(String::from).into(),
        ..Wants::default()
    };
    let mut session = Session { checklist, run, result: ProbeResult::default() };
    if let Err(issue) = session.go(&wants) {
        session.result.issues.push(issue);
    }
    wants.conclude(session.result, "")
}

struct Session<'c, Run> {
    checklist: &'c Checklist,
    run: Run,
    result: ProbeResult,
}

impl<Run: FnMut(&[&str]) -> Result<Answer, ProbeIssue>> Session<'_, Run> {
    fn go(&mut self, wants: &Wants) -> Result<(), ProbeIssue> {
        let handshake: Handshake = self.ask("handshake", &[])?;
        self.result.interface = major(&handshake.protocol_version);
        wants
            .note_capabilities(handshake.capabilities.iter().map(String::as_str), &mut self.result);
        let mut provider = ProbedProvider {
            name: handshake.provider,
            version: handshake.provider_version,
            mutations: handshake.mutations,
            profiles: Vec::new(),
        };
        let outcome = self.examine(&mut provider);
        self.result.provider = Some(provider);
        outcome
    }

    fn examine(&mut self, provider: &mut ProbedProvider) -> Result<(), ProbeIssue> {
        if provider.mutations {
            return Err(ProbeIssue::error(
                IssueCode::NotReadOnly,
                "the handshake says that it may change a project",
            ));
        }
        let approved = &self.checklist.approved;
        let profiles: Vec<ProfileRef> =
            if self.lists("profiles.list") { self.ask("profiles", &[])? } else { Vec::new() };
        for digest in
            approved.iter().filter(|digest| profiles.iter().all(|it| it.digest != **digest))
        {
            let message = format!("no listed profile has the approved digest {digest}");
            self.result.issues.push(ProbeIssue::error(IssueCode::DigestMismatch, message));
        }
        provider.profiles = profiles
            .into_iter()
            .map(|profile| ProbedProfile { approved: approved.contains(&profile.digest), profile })
            .collect();
        let tried = provider.profiles.iter().filter(|it| it.approved || approved.is_empty());
        tried.take(approved.len().max(1)).try_for_each(|it| self.try_profile(&it.profile))
    }

    fn try_profile(&mut self, listed: &ProfileRef) -> Result<(), ProbeIssue> {
        let arguments = [&listed.id, "--root", &self.checklist.root];
        let expect_listed = |command: &str, used: &ProfileRef| {
            let message =
                format!("{command}: it used {}, not the listed {}", used.digest, listed.digest);
            if used.digest == listed.digest {
                Ok(())
            } else {
                Err(ProbeIssue::error(IssueCode::DigestMismatch, message))
            }
        };
        if self.lists("profiles.describe") {
            self.ask::<IgnoredAny>("describe", &[&listed.id])?;
        }
        if self.lists("project.check") {
            expect_listed("check", &self.ask::<Report>("check", &arguments)?.profile)?;
        }
        if self.lists("project.plan") {
            let plan: Plan = self.ask("plan", &arguments)?;
            expect_listed("plan", &plan.profile)?;
            if !plan.read_only || !plan.effects.is_empty() {
                return Err(ProbeIssue::error(
                    IssueCode::NotReadOnly,
                    "plan: it is not read-only and free of effects",
                ));
            }
        }
        Ok(())
    }

    fn lists(&self, capability: &str) -> bool {
        self.result.capabilities.iter().any(|it| it == capability)
    }

    fn ask<T: DeserializeOwned>(
        &mut self,
        command: &str,
        arguments: &[&str],
    ) -> Result<T, ProbeIssue> {
        let named =
            |issue: ProbeIssue| ProbeIssue { message: format!("{command}: {issue}"), ..issue };
        let answer = (self.run)(&[&[command], arguments, &["--json"]].concat()).map_err(named)?;
        let result = read_answer(command, &answer).map_err(named)?;
        if !answer.stderr.trim().is_empty() {
            self.result.issues.push(named(ProbeIssue::warning(
                IssueCode::StderrNotEmpty,
                "it succeeded, but wrote to stderr",
            )));
        }
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::provider::{Envelope, Outcome};
    use IssueCode::*;

    fn sound_answer(command: &str) -> Value {
        let profile = json!({"id": "house", "version": "1.0.0", "digest": "sha256:1"});
        let result = match command {
            "handshake" => json!(Handshake::read_only("9.0.0")),
            "profiles" => json!([profile]),
            _ => json!({
                "contractVersion": "1.0.0", "profile": profile, "compliant": true, "score": 100, "rules": [],
                "planId": "sha256:2", "readOnly": true, "effects": [], "tasks": [],
                "summary": {"passed": 0, "failed": 0, "blocking": 0, "total": 0, "taskCount": 0, "blockingDecisions": 0},
            }),
        };
        json!(Envelope::new("9.0.0", command, Outcome::Success { result }))
    }

    /// The issues' codes and the number of calls, for a provider whose answers go through `alter`.
    fn outcome(alter: impl Fn(&str, &mut Value, &mut Answer)) -> (Vec<IssueCode>, usize) {
        let checklist =
            Checklist { required: ["profiles.list".into()].into(), ..Checklist::default() };
        let mut calls = 0;
        let result = run_checklist(&checklist, |arguments| {
            let (mut value, mut answer) =
                (sound_answer(arguments[0]), Answer { exit: Some(0), ..Answer::default() });
            alter(arguments[0], &mut value, &mut answer);
            calls += 1;
            Ok(Answer { stdout: value.to_string(), ..answer })
        });
        (result.issues.iter().map(|issue| issue.code).collect(), calls)
    }

    #[test]
    fn each_broken_promise_is_caught_and_ends_the_calls() {
        for (command, pointer, replacement, codes, calls) in [
            ("handshake", "/protocolVersion", json!("1.7.0"), vec![], 5),
            (
                "handshake",
                "/protocolVersion",
                json!("2.0.0"),
                vec![InterfaceMismatch, CapabilityMissing],
                1,
            ),
            (
                "handshake",
                "/result/protocolVersion",
                json!(1),
                vec![InterfaceMalformed, CapabilityMissing],
                1,
            ),
            ("handshake", "/result/capabilities", json!([]), vec![CapabilityMissing], 1),
            ("handshake", "/result/capabilities", json!(["profiles.list"]), vec![], 2),
            ("handshake", "/result/mutations", json!(true), vec![NotReadOnly], 1),
            ("profiles", "/command", json!("check"), vec![Unreadable], 2),
            ("describe", "/result/contractVersion", json!("2.0.0"), vec![ContractMismatch], 3),
            ("check", "/result/profile/digest", json!("sha256:3"), vec![DigestMismatch], 4),
            ("plan", "/result/effects", json!(["write"]), vec![NotReadOnly], 5),
        ] {
            let found = outcome(|asked, value, _| {
                if let Some(field) = value.pointer_mut(pointer).filter(|_| asked == command) {
                    *field = replacement.clone();
                }
            });
            assert_eq!(found, (codes, calls), "{command} {pointer}");
        }
    }

    #[test]
    fn a_sound_stdout_is_not_enough() {
        assert_eq!(outcome(|_, _, answer| answer.exit = Some(2)).0[0], ProgramFailed);
        assert_eq!(outcome(|_, _, answer| answer.stderr = "noise".into()).0, [StderrNotEmpty; 5]);
    }
}
