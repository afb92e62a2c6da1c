//! `ci`, `ci-uses` and `main-language`: tests of a whole area, not of one file.

use std::collections::BTreeMap;

use goldpath_document::Site;
use goldpath_facts::{File, FileId, LANGUAGES, Language};
use goldpath_tree::{Role, paths};

use super::inspection::{Context, Sighting};
use crate::ci::{Pipelines, StepKind};
use crate::detector::Pattern;
use crate::fault::Flaw;
use crate::matching::lazy::Expression;
use crate::verdict::Finding;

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
    pub fn ci(key: &'static str, kind: StepKind, pattern: &Pattern) -> Self {
        let unless = Expression::of("unless", &pattern.unless);
        Self::Ci { kind, matches: Expression::with_case(key, &pattern.matches), unless }
    }

    pub fn main_language(names: &[String]) -> Result<Self, Flaw> {
        let language = |name: &String| {
            let unknown =
                || Flaw::unknown("main-language", name, LANGUAGES.iter().map(|it| it.name));
            Language::named(name).ok_or_else(unknown)
        };
        names.iter().map(language).collect::<Result<_, _>>().map(Self::MainLanguage)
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
        context: &Context<'_>,
        files: impl Iterator<Item = FileId>,
        wanted: usize,
    ) -> Sighting {
        match self {
            Self::Ci { kind, matches, unless } => {
                let pipelines =
                    context.pipelines.get_or_init(|| Pipelines::read(context.inventory));
                let steps = pipelines.steps.iter().filter(|step| {
                    step.kind == *kind
                        && matches.is_match(&step.text)
                        && !unless.as_ref().is_some_and(|unless| unless.is_match(&step.text))
                });
                let found =
                    steps.take(wanted).map(|step| step.finding(context.inventory)).collect();
                Sighting { found, doubts: pipelines.doubts.clone() }
            }
            Self::MainLanguage(languages) => {
                main_language(context, files, languages).into_iter().collect()
            }
        }
    }
}

/// The scripts in `.github` or in an agent's skills are tooling.
fn is_the_product(file: &File) -> bool {
    file.role == Role::Product && !file.path.starts_with('.')
}

fn main_language(
    context: &Context<'_>,
    files: impl Iterator<Item = FileId>,
    wanted: &[&Language],
) -> Option<Finding> {
    let (mut first, mut count, mut others) = (None, 0, BTreeMap::<&str, usize>::new());
    for file in files.map(|id| &context.inventory.files()[id]).filter(|file| is_the_product(file)) {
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
    others
        .values()
        .all(|&other| other <= count)
        .then(|| Finding::new(&first.path, Site::WHOLE_FILE, &text))
}
