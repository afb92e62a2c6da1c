//! `main-language`: a test of a whole area, not of one file.

use std::collections::BTreeMap;

use goldpath_document::Site;
use goldpath_facts::{File, FileId, LANGUAGES, Language};
use goldpath_tree::{Role, paths};

use super::inspection::Context;
use crate::fault::Flaw;
use crate::verdict::Finding;

/// Languages that no detector reads. They only compete to be a repository's main one.
const OTHER_LANGUAGES: [&[&str]; 11] = [
    &["c", "h", "cc", "cpp", "cxx", "hpp"],
    &["rb"],
    &["php"],
    &["swift"],
    &["scala"],
    &["ex"],
    &["dart"],
    &["hs"],
    &["lua"],
    &["zig"],
    &["fs"],
];

pub fn compile(names: &[String]) -> Result<Vec<&'static Language>, Flaw> {
    let unknown = |name| Flaw::unknown("main-language", name, LANGUAGES.iter().map(|it| it.name));
    names.iter().map(|name| Language::named(name).ok_or_else(|| unknown(name))).collect()
}

/// The scripts in `.github` or in an agent's skills are tooling.
fn is_the_product(file: &File) -> bool {
    file.role == Role::Product && !file.path.starts_with('.')
}

pub fn survey(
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
