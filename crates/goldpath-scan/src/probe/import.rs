//! `import`: modules that code imports, and projects that a manifest references.

use super::{Inspection, Sighting};
use crate::program::Wildcard;
use crate::{Detector, Finding, Problem, Reference, paths};

pub struct Imports(Vec<Wildcard>);

impl Imports {
    pub fn compile(detector: &Detector) -> Self {
        Self(detector.import.iter().cloned().map(Wildcard).collect())
    }

    pub fn anchors(&self) -> Option<Vec<Wildcard>> {
        let anchor = |module: &Wildcard| {
            (!module.literal().is_empty()).then(|| Wildcard(format!("*{}*", module.literal())))
        };
        self.0.iter().map(anchor).collect()
    }

    /// A module also stands for everything inside it.
    fn covers(&self, module: &str) -> bool {
        let ends = module.match_indices(['.', '/', ':']).map(|(at, _)| at).chain([module.len()]);
        ends.into_iter().any(|end| self.0.iter().any(|wanted| wanted.matches(&module[..end])))
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let inventory = inspection.scan.inventory;
        if let Some(package) = inventory.package_at(inspection.path()) {
            let package = &inventory.packages()[package];
            let finding = |Reference { target, path, line }: &Reference| {
                let known = inventory.package_at(target).map(|index| &inventory.packages()[index]);
                let name = known.map_or(paths::stem(target), |package| &package.name);
                self.covers(name).then(|| Finding::new(path, *line, &format!("references {name}")))
            };
            let found = package.references.iter().filter_map(finding).take(inspection.wanted);
            return Ok(Sighting { found: found.collect(), doubts: package.problems.clone() });
        }
        let Some(source) = inspection.source()? else {
            return Ok(Sighting::default());
        };
        let lines = goldpath_document::Lines::of(source.text());
        let imports = (source.language.imports)(&source).into_iter();
        let imports = imports.filter(|import| self.covers(&import.module)).take(inspection.wanted);
        Ok(imports.map(|i| Finding::new(&source.path, i.line, lines.text(i.line))).collect())
    }
}
