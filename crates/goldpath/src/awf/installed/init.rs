//! `init`: saves the project's default agent and target.

use std::path::Path;

use goldpath_contract::awf::{AgentId, Configuration, Initialization};
use goldpath_transaction::{Folder, Links};
use goldpath_workflow::awf::Error;
use goldpath_workflow::awf::config::{self, Config};

use super::{agent, checked_target, render, wire, wizard};
use crate::awf::caller::{Caller, Outcome};
use crate::awf::cli;
use crate::root::Root;

pub fn init(
    caller: &Caller,
    root: &Root,
    flags: &cli::Init,
    cancelled: &dyn Fn() -> bool,
) -> Outcome {
    let folder = Folder::open(&root.path, Links::Refuse)?;
    let is_told =
        flags.agent.is_some() || flags.target.is_some() || flags.no_interactive || caller.json;
    let (chosen, target) = if flags.wizard || (!is_told && wizard::has_terminal()) {
        // Nobody should answer questions only to be refused.
        if !flags.force && !matches!(Config::read(&folder), Ok(None)) {
            return Err(Error::ConfigExists.into());
        }
        wizard::ask(&folder, cancelled)?
    } else {
        let target = checked_target(&folder, flags.target.as_deref().unwrap_or(Path::new(".")))?;
        (flags.agent.unwrap_or(AgentId::Generic), target)
    };
    let config = Config::new(agent(chosen), &target);
    let replaced = config.write(&folder, flags.force, cancelled)?;
    let result = Initialization {
        schema_version: 1,
        created: !replaced,
        replaced,
        config_path: config::PATH.into(),
        project_context: wire::project_context(root),
        configuration: Configuration {
            schema_version: config::SCHEMA_VERSION as u32,
            default_agent: chosen.to_string(),
            default_target: config.default_target,
        },
        next: format!("{} list", caller.program),
    };
    Ok(caller.answer(0, &result, |page| render::init(page, &result)))
}
