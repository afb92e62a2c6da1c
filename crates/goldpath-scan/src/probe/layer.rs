//! Tells a layer of the repository from a library that happens to use the same word, such as
//! `Microsoft.EntityFrameworkCore.Infrastructure`.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use goldpath_facts::{Inventory, Package};
use goldpath_tree::{Role, paths};

const SEPARATORS: [char; 3] = ['.', '/', ':'];
/// How an import starts when it names the project's own code without naming the project.
const INWARD: [&str; 8] = [".", "crate:", "super:", "self:", "@/", "~", "#", "src/"];

pub struct Layer {
    pub segment: String,
}

/// By segment.
#[derive(Default)]
pub struct LayerCache(Mutex<HashMap<String, Arc<OwnNames>>>);

/// In lower case.
#[derive(Default)]
struct OwnNames {
    /// Each folder of the layer, as its name and that of the folder above it.
    places: BTreeSet<(String, String)>,
    /// Declared namespaces and package names, as far as the segment.
    modules: BTreeSet<Vec<String>>,
}

impl Layer {
    pub fn new(segment: &str) -> Self {
        Self { segment: segment.to_owned() }
    }

    pub fn holds_package(&self, package: &Package) -> bool {
        let mut names = package.folder.split('/').chain(package.name.split(['/', ':']));
        names.any(|name| paths::has_segment(name, &self.segment))
    }

    pub fn holds_module(
        &self,
        inventory: &Inventory<'_>,
        cache: &LayerCache,
        module: &str,
    ) -> bool {
        let Some(parts) = self.up_to_segment(module) else { return false };
        let mut known = cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let own = known
            .entry(self.segment.clone())
            .or_insert_with(|| self.own_names(inventory).into())
            .clone();
        drop(known);
        let is_in_a_package = |package: &Package| {
            !package.name.is_empty()
                && module
                    .strip_prefix(&package.name)
                    .is_some_and(|rest| rest.starts_with(SEPARATORS))
        };
        let is_own_folder = match &parts[..] {
            [.., above, folder] if own.places.contains(&(above.clone(), folder.clone())) => true,
            [folder] => own.places.iter().any(|(_, own)| own == folder),
            _ => false,
        };
        let is_inward = INWARD.iter().any(|start| module.starts_with(start))
            || inventory.packages().iter().any(is_in_a_package);
        own.modules.contains(&parts)
            || is_own_folder
            || is_inward && !(own.places.is_empty() && own.modules.is_empty())
    }

    fn up_to_segment(&self, name: &str) -> Option<Vec<String>> {
        let parts = name
            .split(SEPARATORS)
            .map(|part| part.trim_start_matches('@'))
            .filter(|part| !part.is_empty());
        let mut parts: Vec<String> =
            parts.map(|part| part.to_lowercase().replace('-', "_")).collect();
        parts.truncate(parts.iter().position(|part| paths::has_segment(part, &self.segment))? + 1);
        Some(parts)
    }

    fn own_names(&self, inventory: &Inventory<'_>) -> OwnNames {
        let mut own = OwnNames::default();
        own.modules
            .extend(inventory.packages().iter().filter_map(|it| self.up_to_segment(&it.name)));
        let mut last_folder = None;
        for (id, file) in inventory.files().iter().enumerate() {
            if file.language.is_none() || file.role == Role::Vendored {
                continue;
            }
            let is_in_layer_package =
                inventory.package_of(id).is_some_and(|(_, it)| self.holds_package(it));
            let parts = self.up_to_segment(&file.path);
            if let Some([above @ .., folder]) = parts.as_deref() {
                own.places.insert((above.last().cloned().unwrap_or_default(), folder.clone()));
            }
            // The files of one folder share a namespace, so the first speaks for them.
            let folder = Some(paths::parent(&file.path));
            if (parts.is_some() || is_in_layer_package)
                && std::mem::replace(&mut last_folder, folder) != folder
            {
                let declared = |text: &str| {
                    let mut lines = text.lines().map(str::trim);
                    let name = lines.find_map(|line| {
                        line.strip_prefix("namespace ").or(line.strip_prefix("package "))
                    })?;
                    self.up_to_segment(name.trim_end_matches([';', '{', ' ']))
                };
                own.modules.extend(inventory.with_text(id, declared).ok().flatten());
            }
        }
        own
    }
}
