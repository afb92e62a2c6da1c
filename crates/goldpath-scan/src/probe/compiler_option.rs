//! `compiler-option`: the options with which a TypeScript file is compiled.

use std::collections::HashSet;
use std::sync::Arc;

use goldpath_document::Site;
use goldpath_facts::FileId;
use goldpath_facts::typescript::{CompilerOption, Setting};
use goldpath_tree::Problem;

use super::inspection::{Context, Inspection, Sighting};
use crate::detector::Pattern;
use crate::fault::Flaw;
use crate::matching::expression::Expression;
use crate::verdict::Finding;

pub struct CompilerOptions {
    names: Vec<String>,
    matches: Expression,
    unless: Option<Expression>,
}

impl CompilerOptions {
    pub fn new(names: &[String], value: &Pattern) -> Self {
        Self {
            names: names.to_vec(),
            matches: Expression::with_case("matches", &value.matches),
            unless: Expression::of("unless", &value.unless),
        }
    }

    pub fn verify(&self) -> Result<(), Flaw> {
        self.unless.iter().chain([&self.matches]).try_for_each(Expression::verify)
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let Some(config) = inspection.context.ts_config(inspection.file)? else {
            return Ok(Sighting::default());
        };
        let finding = |name: &String| {
            let (value, setting) = match config.option(name) {
                CompilerOption::Set(it) => (it.value.clone(), Some(it)),
                CompilerOption::Preset(it) => (format!("preset {}", it.value), Some(it)),
                CompilerOption::Default => ("default".into(), None),
            };
            let is_excused = || self.unless.as_ref().is_some_and(|it| it.is_match(&value));
            let finding = || match setting {
                Some(Setting { path, site, line, .. }) => Finding::new(path, site.clone(), line),
                None => {
                    Finding::new(&config.path, Site::WHOLE_FILE, &format!("does not set {name}"))
                }
            };
            (self.matches.is_match(&value) && !is_excused()).then(|| finding().naming(name))
        };
        Ok(self.names.iter().filter_map(finding).take(inspection.wanted).collect())
    }
}

/// Files that one configuration compiles have the same findings, so the first stands for all.
pub fn one_for_each_config(
    context: &Context<'_>,
    files: impl Iterator<Item = FileId>,
) -> impl Iterator<Item = FileId> {
    let mut seen = HashSet::new();
    files.filter(move |&file| match context.ts_config(file) {
        Ok(config) => seen.insert(config.map(|it| Arc::as_ptr(&it).addr())),
        Err(_) => true,
    })
}
