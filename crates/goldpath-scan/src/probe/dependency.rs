//! `manifest` and `dependency`: what kind of package there is, and what it declares directly.

use goldpath_document::Site;
use goldpath_facts::{Dependency, DependencyKind, ECOSYSTEMS, Package};

use super::inspection::{Inspection, Sighting};
use crate::fault::Flaw;
use crate::matching::names::Wildcard;
use crate::verdict::Finding;

pub struct Dependencies {
    /// For each ecosystem that counts, the names in the form that it compares.
    wanted: Vec<(&'static str, Vec<Wildcard>)>,
    kind: Option<DependencyKind>,
}

impl Dependencies {
    /// `named` are the ecosystems that count, as written under `key`; none stands for all.
    pub fn compile(
        key: &'static str,
        named: &[String],
        names: &[String],
        kind: Option<DependencyKind>,
    ) -> Result<Self, Flaw> {
        let known = || ECOSYSTEMS.iter().map(|ecosystem| ecosystem.name);
        if let Some(name) = named.iter().find(|name| !known().any(|k| k == *name)) {
            return Err(Flaw::unknown(key, name, known()));
        }
        let chosen = ECOSYSTEMS
            .iter()
            .filter(|ecosystem| named.is_empty() || named.iter().any(|n| n == ecosystem.name));
        let wanted = chosen.map(|ecosystem| {
            let names = names.iter().map(|name| Wildcard((ecosystem.normalize)(name)));
            (ecosystem.name, names.collect())
        });
        Ok(Self { wanted: wanted.collect(), kind })
    }

    pub fn inspect_kind(&self, inspection: Inspection<'_>) -> Sighting {
        let inventory = inspection.context.inventory;
        let package =
            inventory.package_at(inspection.path()).map(|index| &inventory.packages()[index]);
        let package =
            package.filter(|it| self.wanted.iter().any(|(name, _)| *name == it.ecosystem()));
        let finding = |it: &Package| {
            Finding::new(
                &it.manifest,
                Site::WHOLE_FILE,
                &format!("{} package {}", it.ecosystem(), it.name),
            )
        };
        package.map(finding).into_iter().collect()
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Sighting {
        let inventory = inspection.context.inventory;
        let Some(package) =
            inventory.package_at(inspection.path()).map(|i| &inventory.packages()[i])
        else {
            return Sighting::default();
        };
        let Some((_, names)) = self.wanted.iter().find(|(name, _)| *name == package.ecosystem())
        else {
            return Sighting::default();
        };
        let is_wanted = |dependency: &&Dependency| {
            let declared = (package.kind().normalize)(&dependency.name);
            self.kind.is_none_or(|kind| kind == dependency.kind)
                && names.iter().any(|name| name.matches(&declared))
        };
        let finding = |Dependency { name, version, path, line, site, .. }: &Dependency| {
            let version = version.as_deref().unwrap_or_default();
            Finding::new(path, site.clone(), &format!("depends on {name} {version}")).on_line(*line)
        };
        let found = package.dependencies.iter().filter(is_wanted).take(inspection.wanted);
        Sighting {
            found: found.map(finding).collect(),
            doubts: package.problems.clone(),
            ..Sighting::default()
        }
    }
}
