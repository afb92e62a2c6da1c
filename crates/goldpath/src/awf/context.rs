//! `context`: the project root, and how it was chosen.

use goldpath_contract::awf::{Context, RootSource};

use super::caller::Caller;
use crate::output::{BOLD, DIM, PLACE, Reply};
use crate::root::Root;

pub fn context(caller: &Caller, root: &Root) -> Reply {
    let context = Context {
        schema_version: 1,
        project_root: root.path.display().to_string(),
        selection_source: root.source,
        project_root_fallback: root.source == RootSource::Cwd,
        reason: root.reason.clone(),
    };
    caller.answer(0, &context, |page| {
        page.line(&[(BOLD, "Project root  "), (PLACE, &context.project_root)]);
        page.paragraph(&[(BOLD, "Chosen as     ")], (DIM, &context.reason));
    })
}
