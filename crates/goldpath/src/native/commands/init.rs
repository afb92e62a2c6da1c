//! `init`: writes a project's first `goldpath.toml`.

use goldpath_contract::native::{ErrorCode, Initialization};
use goldpath_workflow::agent::Agent;
use goldpath_workflow::transaction::{Access, Change};

use super::workflow::agents_in_use;
use super::{Cancelled, Data, Failure};
use crate::config::Config;
use crate::native::settings::Settings;
use crate::native::workflow_cli::DEFAULT_WAIT;
use crate::root::CONFIG_FILE;

pub fn init(
    settings: &Settings,
    named: &[Agent],
    cancelled: Cancelled,
) -> Result<Initialization, Failure> {
    let folder = settings.folder()?;
    let mut agents = if named.is_empty() { agents_in_use(folder.root()) } else { named.to_vec() };
    agents.sort();
    agents.dedup();
    let text = Config::first_text(&agents).into_bytes();
    let writer = folder.lock("", DEFAULT_WAIT, cancelled)?;
    let before = folder.read(CONFIG_FILE, u64::MAX)?;
    if before.as_ref().is_some_and(|before| *before != text) {
        let hint = "Edit it, or delete it and run `goldpath init` again.";
        return Err(Failure::new(
            ErrorCode::Conflict,
            format!("{CONFIG_FILE} exists already"),
            hint,
        ));
    }
    let created = before.is_none();
    writer.commit(
        &[Change { path: CONFIG_FILE.into(), before, after: Some(text), access: Access::Ordinary }],
        &[],
    )?;
    Ok(Initialization {
        created,
        config_path: folder.root().join(CONFIG_FILE).display().to_string(),
        agents: agents.iter().map(Agent::to_string).collect(),
    })
}

impl Data for Initialization {}
