//! `ci`, `ci-uses` and `main-language`: tests of a whole area, not of one file.

use std::collections::BTreeMap;

use goldpath_facts::{File, FileId, LANGUAGES, Language};
use goldpath_tree::{Role, paths};

use super::Sighting;
use crate::ci::{Pipelines, StepKind};
use crate::program::{Expression, Flaw};
use crate::scan::Scan;
use crate::{Detector, Finding};

/// Languages that no detector reads. They only compete to be a repository's main one.
const OTHER_LANGUAGES: [&[&str]; 12] = [
    &["c", "h", "cc", "cpp", "cxx", "hpp"],
    &["rb"],
    &["php"],
    &["kt"],
    &["swift"],
    &["scala"],
    &["ex"],
    &["dart"],
    &["hs"],
    &["lua"],
    &["zig"],
    &["fs"],
];

pub enum Survey {
    Ci { kind: StepKind, matches: Expression, unless: Option<Expression> },
    MainLanguage(Vec<&'static Language>),
}

impl Survey {
    pub fn compile(detector: &Detector) -> Result<Self, Flaw> {
        let unless = Expression::of("unless", &detector.unless);
        let command = Expression::of("ci", &detector.ci).map(|it| (StepKind::Command, it));
        let uses = Expression::of("ci-uses", &detector.ci_uses).map(|it| (StepKind::Uses, it));
        if let Some((kind, matches)) = command.or(uses) {
            return Ok(Self::Ci { kind, matches, unless });
        }
        let language = |name: &String| {
            let unknown =
                || Flaw::unknown("main-language", name, LANGUAGES.iter().map(|it| it.name));
            Language::named(name).ok_or_else(unknown)
        };
        detector
            .main_language
            .iter()
            .map(language)
            .collect::<Result<_, _>>()
            .map(Self::MainLanguage)
    }

    pub fn verify(&self) -> Result<(), Flaw> {
        match self {
            Self::Ci { matches, unless, .. } => {
                unless.iter().chain([matches]).try_for_each(Expression::verify)
            }
            Self::MainLanguage(_) => Ok(()),
        }
    }

    pub fn take(
        &self,
        scan: &Scan<'_>,
        files: impl Iterator<Item = FileId>,
        wanted: usize,
    ) -> Sighting {
        match self {
            Self::Ci { kind, matches, unless } => {
                let pipelines = scan.pipelines.get_or_init(|| Pipelines::read(scan.inventory));
                let steps = pipelines.steps.iter().filter(|step| {
                    step.kind == *kind
                        && matches.is_match(&step.text)
                        && !unless.as_ref().is_some_and(|unless| unless.is_match(&step.text))
                });
                let found = steps.take(wanted).map(|step| step.finding(scan.inventory)).collect();
                Sighting { found, doubts: pipelines.doubts.clone() }
            }
            Self::MainLanguage(languages) => {
                main_language(scan, files, languages).into_iter().collect()
            }
        }
    }
}

/// The scripts in `.github` or in an agent's skills are tooling.
fn is_the_product(file: &File) -> bool {
    file.role == Role::Product && !file.path.starts_with('.')
}

fn main_language(
    scan: &Scan<'_>,
    files: impl Iterator<Item = FileId>,
    wanted: &[&Language],
) -> Option<Finding> {
    let (mut first, mut count, mut others) = (None, 0, BTreeMap::<&str, usize>::new());
    for file in files.map(|id| &scan.inventory.files()[id]).filter(|file| is_the_product(file)) {
        let unread =
            || OTHER_LANGUAGES.iter().find(|it| it.contains(&paths::extension(&file.path)));
        match file.language.map(|it| it.name).or_else(|| unread().map(|extensions| extensions[0])) {
            Some(name) if wanted.iter().any(|language| language.name == name) => {
                first = first.or(Some(file));
                count += 1;
            }
            Some(name) => *others.entry(name).or_default() += 1,
            None => {}
        }
    }
    let (first, total) = (first?, count + others.values().sum::<usize>());
    let text = format!("{count} of {total} product source files are {}", first.language?.title);
    others.values().all(|&other| other <= count).then(|| Finding::new(&first.path, 1, &text))
}
