//! `install`, `update` and `remove`.

use std::path::Path;

use goldpath_contract::awf::{ChangePreview, InstallPreview, Operation as Verb};
use goldpath_workflow::agent::Agent;
use goldpath_workflow::awf::lifecycle::{Operation, Plan, Request};
use goldpath_workflow::awf::target;

use super::{Place, agent, check_id, render, wire};
use crate::awf::caller::{Caller, Outcome};
use crate::awf::{catalog, cli};
use crate::output::{Page, Reply, Stream};
use crate::root::Root;

/// The flags of any of the three commands.
pub struct Order<'a> {
    verb: Verb,
    id: &'a str,
    agent: Option<Agent>,
    target: Option<&'a Path>,
    dry_run: bool,
    show_content: bool,
    force: bool,
}

impl<'a> Order<'a> {
    pub fn install(flags: &'a cli::Install) -> Self {
        let cli::Install { dry_run, show_content, force, .. } = *flags;
        let (id, target, agent) = (&flags.id, flags.target.as_deref(), flags.agent.map(agent));
        Self { verb: Verb::Install, id, agent, target, dry_run, show_content, force }
    }

    pub fn update(flags: &'a cli::Update) -> Self {
        let cli::Update { dry_run, show_content, force, .. } = *flags;
        let (id, target) = (&flags.id, flags.target.as_deref());
        Self { verb: Verb::Update, id, agent: None, target, dry_run, show_content, force }
    }

    pub fn remove(flags: &'a cli::Remove) -> Self {
        let cli::Remove { dry_run, force, .. } = *flags;
        let (id, target) = (&flags.id, flags.target.as_deref());
        Self { verb: Verb::Remove, id, agent: None, target, dry_run, show_content: false, force }
    }

    pub fn run(&self, caller: &Caller) -> Reply {
        let run = |cancelled: &dyn Fn() -> bool| {
            caller.in_project(|root| self.carry_out(caller, root, cancelled))
        };
        if self.dry_run { caller.reading(|| run(&|| false)) } else { caller.writing(run) }
    }

    fn carry_out(&self, caller: &Caller, root: &Root, cancelled: &dyn Fn() -> bool) -> Outcome {
        check_id(self.id)?;
        let place = Place::open(root, self.target)?;
        // A removal needs no recipe, so that a workflow which has left the catalog can still go.
        let bundle = (self.verb != Verb::Remove).then(|| catalog::bundle(self.id)).transpose()?;
        let operation = match (&bundle, self.verb) {
            (Some(bundle), Verb::Install) => {
                Operation::Install(bundle, self.agent.unwrap_or(place.config.default_agent))
            }
            (Some(bundle), _) => Operation::Update(bundle),
            (None, _) => Operation::Remove,
        };
        let request = Request { operation, id: self.id, target: &place.target, force: self.force };
        if self.dry_run {
            return Ok(self.preview(caller, &place.target, &request.plan(&place.folder)?));
        }
        let plan = request.apply(&place.folder, cancelled)?;
        let page = |page: &mut Page| render::applied(page, self.verb, &place.target, &plan);
        Ok(caller.answer(0, &wire::manifest(&plan.manifest), page))
    }

    fn preview(&self, caller: &Caller, target: &str, planned: &Plan) -> Reply {
        let manifest = wire::manifest(&planned.manifest);
        let plan = wire::plan(planned, self.verb, self.show_content);
        let page = |page: &mut Page| render::preview(page, self.verb, target, planned);
        let reply = if self.verb == Verb::Install {
            caller.answer(0, &InstallPreview { manifest, plan }, page)
        } else {
            let preview = ChangePreview {
                manifest,
                requires_force: plan.requires_force,
                changes: plan.changes.clone(),
                proposed_files: plan.proposed_files.clone(),
                plan,
            };
            caller.answer(0, &preview, page)
        };
        let shown = planned.files.iter().filter(|_| self.show_content && !caller.json);
        shown.fold(reply, |reply, file| {
            let mut title = Page::default();
            title.heading(&format!("==> {} <==", target::join(target, &file.path)));
            reply.page(Stream::Out, title).document(&file.content)
        })
    }
}
