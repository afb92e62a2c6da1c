//! Where an agent looks for a workflow.

use super::Agent;
use super::adapter::Layout;
use crate::recipe::is_valid_id;

impl Agent {
    /// The folder that holds all of the agent's workflows.
    pub fn folder(self) -> &'static str {
        self.adapter().folder
    }

    /// Whether workflows are `<id>/SKILL.md`, so that one rendering can serve several agents.
    pub fn uses_skills(self) -> bool {
        self.adapter().layout == Layout::Skill
    }

    pub fn entrypoint(self, id: &str) -> String {
        format!("{}/{id}{}", self.folder(), self.adapter().layout.entrypoint_suffix())
    }

    /// The folder of a workflow's supporting files.
    pub fn asset_folder(self, id: &str) -> String {
        let suffix = if self.adapter().layout.is_command() { ".assets" } else { "" };
        format!("{}/{id}{suffix}", self.folder())
    }

    /// The folder of a plain skill. Agents whose recipes are commands read skills from beside them.
    pub fn skill_folder(self, id: &str) -> String {
        format!("{}/{id}", self.folder().replace("/commands", "/skills"))
    }

    /// Whether `path` is that workflow's entrypoint or lies below its asset folder.
    pub fn owns(self, id: &str, path: &str) -> bool {
        let descends = |step: &str| !matches!(step, "" | "." | "..") && !step.contains('\\');
        let below = path.strip_prefix(&(self.asset_folder(id) + "/"));
        is_valid_id(id)
            && (path == self.entrypoint(id)
                || below.is_some_and(|rest| rest.split('/').all(descends)))
    }
}
