//! Sources that were cloned or unpacked, and whether a command works in them.

use goldpath_tree::paths;

use super::layout::{is_a_hash, lines_from, text_between};
use crate::pipeline::flow::variables_in;
use crate::pipeline::model::Run;
use crate::pipeline::unknown::{UNKNOWN, is_known};

pub struct Sources {
    /// The position of the command that put them there.
    pub at: usize,
    pub place: Place,
}

#[derive(Clone, PartialEq)]
pub enum Place {
    /// The folder in which that command ran.
    Here,
    /// By its name. An archive that has a top folder of its own may bring any other.
    Folder(String),
}

impl Place {
    pub fn at(path: &str) -> Self {
        match paths::name(path.trim_end_matches('/')) {
            "." => Self::Here,
            name => Self::Folder(name.trim_end_matches(".git").into()),
        }
    }
}

impl Sources {
    /// Whether a command runs in them or names them. `address` is where they came from.
    pub fn are_used_by(&self, run: &Run, address: &str, runs: &[Run]) -> bool {
        let maker = &runs[self.at];
        let between = text_between(maker, run);
        let Place::Folder(name) = &self.place else {
            return between.is_some() && run.folder() == maker.folder();
        };
        let names_it = |path: &str| {
            // `kit-1.2` and `kit-main` are how archives of `kit` name their top.
            let is_a_top = |part: &str| {
                part.split_once('-').is_some_and(|(it, _)| it.len() > 1 && address.contains(it))
            };
            is_known(name) && path.split('/').any(|it| it == name)
                || maker.name.as_ref() != "git" && is_a_top(paths::name(path))
        };
        let shares_a_variable = |path: &str| {
            let own: Vec<_> = variables_in(&maker.spot.text()).collect();
            variables_in(paths::name(path)).any(|it| own.contains(&it))
        };
        let is_given = |word: &String| is_known(name) && word.split('/').any(|it| it == name);
        run.folder() != maker.folder() && names_it(run.folder())
            || run.arguments.words().iter().any(is_given)
            || between
                .into_iter()
                .flat_map(moves_in)
                .any(|it| names_it(it) || shares_a_variable(it))
    }
}

/// The folders that a text moves into. A run knows only those of the repository.
fn moves_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split([' ', '\t', '\n', '\r', '(', ';']).filter(|it| !it.is_empty());
    let moves = |word: &str| ["cd", "pushd", "WORKDIR", "working-directory:"].contains(&word);
    let pairs = words.clone().zip(words.skip(1)).filter(move |(word, _)| moves(word));
    pairs.map(|(_, folder)| folder.trim_matches(['"', '\'']).trim_end_matches('/'))
}

/// The address that a command clones, and where to. One that is not known is taken for the repository's own.
pub fn cloned_by(run: &Run) -> Option<(&str, Place)> {
    let is_an_address = |it: &str| {
        it.contains("://") || it.starts_with("git@") || &*run.name == "gh" && it.contains('/')
    };
    let mut words =
        run.arguments.words().iter().map(String::as_str).skip_while(|it| !is_an_address(it));
    let address = words.next().filter(|it| Place::at(it) != Place::at(UNKNOWN))?;
    let folder = words.next().filter(|it| !it.starts_with('-'));
    let is_pinned = run.arguments.has("--revision|--rev");
    (!is_pinned).then(|| (address, Place::at(folder.unwrap_or(address))))
}

/// A repository that `ADD` clones.
pub fn is_a_repository(address: &str) -> bool {
    address.split('#').next().is_some_and(|it| it.ends_with(".git"))
}

/// It checks one out, or compares `HEAD` with one. One that is worked out counts if its variable is named for a commit.
pub fn picks_a_commit(run: &Run) -> bool {
    let names_one =
        |name: String| ["commit", "sha", "hash", "rev"].iter().any(|it| name.contains(it));
    let is_one = |word: &str| match word {
        UNKNOWN => variables_in(&run.spot.text()).any(names_one),
        _ => word.len() >= 7 && word.bytes().all(|it| it.is_ascii_hexdigit()),
    };
    is_git(run, &["checkout", "switch", "reset"]) && run.arguments.operands().any(is_one)
        || is_git(run, &["rev-parse"]) && run.wiring.is_read && must_equal_a_commit(run)
}

/// What becomes of a test is not kept with its run, so the text tells.
fn must_equal_a_commit(run: &Run) -> bool {
    let line = run.spot.source().lines().text(run.spot.line()).trim().to_owned();
    let stands_alone = !line.starts_with("if ") && !line.contains(['|', '&']);
    line.contains("= ")
        && line.split([' ', '"', '\'', ')', ';']).any(is_a_hash)
        && (stands_alone || lines_from(run).take(4).any(|it| it.contains("exit 1")))
}

/// A job that pushes from the folder of a clone works on a repository of the project's own.
pub fn is_pushed_to(runs: &[Run], clone: usize, place: &Place) -> bool {
    let cloner = &runs[clone];
    let is_in_it = |push: &Run| {
        let given = push.arguments.values(&["-C"]).pop();
        let folder = given.or(push.frame.away.as_deref()).unwrap_or(push.folder());
        let before = cloner.frame.away.as_deref().unwrap_or(cloner.folder());
        match place {
            Place::Here => folder == before,
            Place::Folder(name) => {
                is_known(name) && folder != before && folder.split('/').any(|it| it == name)
            }
        }
    };
    let mut later = runs[clone..].iter().take_while(|it| it.shares_job_with(cloner));
    later.any(|it| is_git(it, &["push"]) && is_in_it(it))
}

fn is_git(run: &Run, subcommands: &[&str]) -> bool {
    &*run.name == "git"
        && run.arguments.operands().next().is_some_and(|it| subcommands.contains(&it))
}

/// Whether it runs in a folder such as `kit-1.2`, which is how an archive of sources names its top.
pub fn is_in_a_release(run: &Run) -> bool {
    let version = paths::name(run.folder()).rsplit_once('-').map_or("", |it| it.1);
    version.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
}
