//! The commands that change or inspect what is installed in a project.

pub mod doctor;
mod errors;
pub mod init;
pub mod lifecycle;
mod render;
pub mod status;
mod wire;
mod wizard;

use std::path::Path;

use goldpath_contract::awf::AgentId;
use goldpath_transaction::{FileError, Folder, Links};
use goldpath_workflow::agent::Agent;
use goldpath_workflow::awf::config::Config;
use goldpath_workflow::awf::{Error, target};
use goldpath_workflow::recipe::{RecipeError, is_valid_id};

use super::failure::Failure;
use crate::root::Root;

/// Where a command works, once its flags and the configuration are combined.
struct Place {
    folder: Folder,
    target: String,
    config: Config,
}

impl Place {
    fn open(root: &Root, given: Option<&Path>) -> Result<Self, Error> {
        let folder = Folder::open(&root.path, Links::Refuse)?;
        let config = Config::read(&folder)?.unwrap_or_default();
        let target = checked_target(&folder, given.unwrap_or(Path::new(&config.default_target)))?;
        Ok(Self { folder, target, config })
    }
}

/// A target that is a real folder of the project, or can become one.
fn checked_target(folder: &Folder, given: &Path) -> Result<String, FileError> {
    let unnamable = || FileError::WrongType { path: given.display().to_string() };
    let target = target::parse(folder.root(), given.to_str().ok_or_else(unnamable)?)?;
    // Listing refuses a link, a file and anything in .git.
    folder.list(&target)?;
    Ok(target)
}

fn check_id(id: &str) -> Result<(), Failure> {
    if is_valid_id(id) { Ok(()) } else { Err(RecipeError::MalformedId { id: id.into() }.into()) }
}

fn agent(id: AgentId) -> Agent {
    let agent = Agent::AWF.iter().copied().find(|agent| agent.id() == id.as_str());
    agent.expect("each of awf's agents has an adapter")
}
