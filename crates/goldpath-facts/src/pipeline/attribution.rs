//! Which component a command in CI is evidence for.

use goldpath_tree::paths;

use super::model::Run;
use crate::component::Component;
use crate::inventory::Inventory;

impl Run {
    /// Whether it works on a component; `None` when it runs in a folder that the repository lacks.
    pub fn serves(&self, inventory: &Inventory<'_>, component: &Component) -> Option<bool> {
        let mut members = component.members.iter().map(|&at| &inventory.packages()[at]);
        let ecosystems = self.tool.as_ref().map_or(&[][..], |tool| &tool.ecosystem[..]);
        let is_for_any = ecosystems.is_empty();
        if !is_for_any
            && !members.clone().any(|it| ecosystems.iter().any(|name| name == it.ecosystem()))
        {
            return Some(false);
        } else if inventory.files_below(self.folder()).is_empty() {
            return component.is_alone_of_its_kind.then_some(true);
        } else if members.any(|package| self.works_on(inventory, package)) {
            return Some(true);
        }
        let holds = |outer: &str, inner: &str| paths::upwards(inner).any(|it| it == outer);
        let operands = self.arguments.operands().map(|it| it.trim_end_matches("/..."));
        let places = operands.filter_map(|it| paths::resolve(self.folder(), it));
        let mut folders: Vec<_> =
            places.filter(|it| !inventory.files_below(it).is_empty()).collect();
        if folders.is_empty() {
            folders.push(self.folder().into());
        }
        // A scanner takes in all that is below it.
        let scans_it = is_for_any && folders.iter().any(|it| holds(it, &component.folder));
        // With no rival, what a command selects inside the component need not be understood.
        let is_inside = component.is_alone_of_its_kind && {
            let akin = inventory.packages().iter().enumerate().filter(|(_, it)| {
                it.kind().is_akin_to(component.ecosystem) && holds(&it.folder, self.folder())
            });
            match akin.max_by_key(|(_, it)| it.folder.len()) {
                Some((nearest, _)) => component.members.contains(&nearest),
                None => {
                    holds(&component.folder, self.folder())
                        || holds(self.folder(), &component.folder)
                }
            }
        };
        Some(scans_it || is_inside)
    }
}
