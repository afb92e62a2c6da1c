//! Goes through a job's steps, and into the local actions and workflows that it uses.

use goldpath_document::{Format, Node};
use goldpath_tree::paths;
use serde_json::Value;

use super::ledger::{Ledger, Reason, widen};
use super::{action, command};
use crate::pipeline::limits;
use crate::pipeline::model::Reach;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::system::github::{self, Defaults, Scope, TOKEN};
use crate::pipeline::system::yaml::{entries, text_of};
use crate::pipeline::unknown::UNKNOWN;
use crate::tool::{self, Access, Permissions};

/// Works out the needs of jobs.
#[derive(Clone, Copy)]
pub struct Survey<'s> {
    pub inventory: &'s crate::Inventory<'s>,
    pub tools: &'s tool::Tools,
    /// Whether the job can ask for an OIDC token today. The default token cannot.
    pub has_oidc: bool,
    /// How many workflows and actions lead here.
    pub depth: usize,
}

/// What a `permissions` key grants. `None` for `read-all`, `write-all`, and what is not understood.
pub fn declared(permissions: Node<'_>) -> Option<Permissions> {
    serde_json::from_value(permissions.value.clone()).ok()
}

impl<'s> Survey<'s> {
    pub fn reader(self) -> Reader<'s> {
        Reader::new(self.inventory, self.tools, crate::pipeline::command::start)
    }

    fn deeper(self) -> Result<Self, Reason> {
        match self.depth < limits::CALL_DEPTH {
            true => Ok(Self { depth: self.depth + 1, ..self }),
            false => Err("leads back to itself, or too deep".into()),
        }
    }

    pub fn job(
        self,
        reader: &mut Reader<'_>,
        scope: &Scope,
        workflow: Node<'_>,
        job: Node<'_>,
    ) -> Result<Permissions, Reason> {
        let mut scope = scope.clone();
        github::enter_workflow(&mut scope, workflow);
        let mut needs = Permissions::from([(tool::Scope::Contents, Access::Read)]);
        let variants = github::variants(reader, &scope, job);
        for matrix in if variants.is_empty() { vec![UNKNOWN.into()] } else { variants } {
            let mut scope = Scope { matrix: matrix.into(), ..scope.clone() };
            let mut ledger = Ledger::default();
            match job.get("uses").map(|it| scope.text(it)) {
                Some(name) => widen(&mut needs, &self.called(reader, &scope, job, &name)?),
                None => {
                    let defaults = github::enter_job(&mut scope, workflow, job);
                    reader.checkouts.clear();
                    self.steps(reader, &mut ledger, &mut scope, job, &defaults)?;
                }
            }
            // The runner pulls from GitHub's registry with the token.
            let images = ["container", "services"].into_iter().filter_map(|key| job.get(key));
            let mut images = images.map(|it| scope.value(it.value).to_string());
            if images.any(|it| it.contains("ghcr.io") || it.contains(TOKEN)) {
                ledger.grant(tool::Scope::Packages, Access::Read);
            }
            let mut own = ledger.close()?;
            own.retain(|scope, _| self.has_oidc || *scope != tool::Scope::IdToken);
            widen(&mut needs, &own);
        }
        Ok(needs)
    }

    /// GitHub refuses a call that grants less than the called workflow or any of its jobs declares.
    fn called(
        self,
        reader: &mut Reader<'_>,
        scope: &Scope,
        job: Node<'_>,
        name: &str,
    ) -> Result<Permissions, Reason> {
        let Some(path) = github::local_path(name) else {
            let mut ledger = Ledger::default();
            return match action::add(reader, &mut ledger, scope, job, name) {
                Ok(()) => ledger.close(),
                Err(_) => Err(format!("it calls {name}, which is not in this repository")),
            };
        };
        let file = reader.find("", path);
        let source =
            file.and_then(|it| reader.open(it, Some(Format::Yaml), Reach::File, &scope.frame));
        let unread = || format!("it calls {name}, which cannot be read");
        let source = source.ok_or_else(unread)?;
        let workflow = source.root().ok_or_else(unread)?;
        let passed = entries(job, "secrets").filter(|(_, it)| scope.text(*it).contains(TOKEN));
        let inherited = scope.token_secrets.iter().flatten().cloned();
        let secrets = passed.map(|(name, _)| name.to_lowercase()).chain(inherited).collect();
        let inputs = scope.inputs_for(job, workflow.at(&["on", "workflow_call", "inputs"]));
        let inside = Scope { inputs: Some(inputs.into()), ..Scope::of_any_event(&source, secrets) };
        let mut needs = Permissions::new();
        for (id, job) in entries(workflow, "jobs") {
            let keys: Vec<_> =
                [workflow, job].iter().filter_map(|it| it.get("permissions")).collect();
            for &key in &keys {
                let listed = declared(key);
                let unlisted = || format!("it calls {name}, which asks for {}", key.value);
                widen(&mut needs, &listed.ok_or_else(unlisted)?);
            }
            if keys.is_empty() {
                let its = self.deeper()?.job(reader, &inside, workflow, job);
                widen(&mut needs, &its.map_err(|it| format!("in job {id} of {path}, {it}"))?);
            }
        }
        Ok(needs)
    }

    /// `scope` keeps the variables that a step hands on.
    fn steps(
        self,
        reader: &mut Reader<'_>,
        ledger: &mut Ledger,
        scope: &mut Scope,
        holder: Node<'_>,
        defaults: &Defaults,
    ) -> Result<(), Reason> {
        for step in github::steps_of(holder) {
            let place = format!("{}:{}", scope.source.path, step.line());
            ledger.step = match step.text_of("name") {
                Some(name) => format!("the step \"{name}\" ({place})"),
                None => format!("the step at {place}"),
            };
            let named = ledger.step.clone();
            let at_step = |reason: Reason| format!("{named} {reason}");
            if !reader.spend(step.range().len() + 512, &scope.spot(step), &scope.frame) {
                return Err(at_step("lies past the limit on text to follow".into()));
            }
            let mut own = scope.clone();
            own.add_environment(step);
            if let Some(node) = step.get("run") {
                let run = |reader: &mut Reader<'_>, scope: &Scope| {
                    github::run_script(reader, scope, step, node, defaults)
                };
                let handed_on = command::add(reader, ledger, &own, node, run).map_err(at_step)?;
                handed_on.iter().for_each(|(name, value)| hand_on(scope, name, value));
            } else if let Some(name) = step.get("uses").map(|it| own.text(it)) {
                let Some(folder) = github::local_path(&name) else {
                    action::add(reader, ledger, &own, step, &name).map_err(at_step)?;
                    continue;
                };
                let mut inside = composite(reader, &own, step, folder)
                    .ok_or_else(|| at_step(format!("uses {name}, whose steps cannot be read")))?;
                let source = inside.source.clone();
                if let Some(runs) = source.root().and_then(|it| it.get("runs")) {
                    let deeper = self.deeper().map_err(at_step)?;
                    deeper.steps(reader, ledger, &mut inside, runs, &Defaults::default())?;
                }
                for (name, value) in inside.frame.environment.iter() {
                    if name != ACTION_PATH && own.frame.variable(name) != Some(value) {
                        hand_on(scope, name, value);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The step or branch that sets a variable may be skipped, so only whether it can hold the token is kept.
fn hand_on(scope: &mut Scope, name: &str, value: &str) {
    let may_hold_it =
        [value].into_iter().chain(scope.frame.variable(name)).any(|it| it.contains(TOKEN));
    scope.frame.set(name, if may_hold_it { TOKEN } else { UNKNOWN });
}

const ACTION_PATH: &str = "GITHUB_ACTION_PATH";

/// The scope inside a local action that is made of steps.
fn composite(
    reader: &mut Reader<'_>,
    scope: &Scope,
    step: Node<'_>,
    folder: &str,
) -> Option<Scope> {
    let file = github::action_file(reader, folder)?;
    let source = reader.open(file, Some(Format::Yaml), Reach::File, &scope.frame)?;
    let root = source.root().filter(|it| it.at(&["runs", "steps"]).is_some())?;
    let inputs = scope.inputs_for(step, root.get("inputs"));
    let texts = inputs.as_object()?.iter().map(|(name, it)| (name.clone(), text_of(it)));
    let inputs = Some(Value::from_iter(texts).into());
    let mut inside = Scope { source: source.clone(), inputs, ..scope.clone() };
    inside.frame.set(ACTION_PATH, format!("{ROOT}/{}", paths::parent(&source.path)));
    Some(inside)
}
