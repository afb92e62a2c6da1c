//! What the names of files and folders say about whether they hold programs.

use std::str::Lines;

use goldpath_tree::paths;

use crate::pipeline::flow::variables_in;
use crate::pipeline::model::Run;
use crate::pipeline::unknown::UNKNOWN;

/// A folder such as `/usr/local/bin`, or a file in one.
pub fn is_for_programs(path: &str) -> bool {
    let path = path.trim_end_matches('/');
    path.contains('/') && [path, paths::parent(path)].iter().any(|it| paths::name(it) == "bin")
}

pub fn makes_executable(run: &Run) -> bool {
    let is_a_mode = |word: &String| match word.rsplit_once(['+', '=']) {
        Some((_, rights)) => rights.contains('x') || rights.starts_with(['5', '7']),
        None => {
            let mode = u16::from_str_radix(word.trim_start_matches("-m"), 8);
            mode.is_ok_and(|it| it & 0o100 != 0)
        }
    };
    let has_one = || run.arguments.words().iter().any(is_a_mode);
    match &*run.name {
        "chmod" => has_one(),
        "install" => has_one() || !run.arguments.has("-m*|-Dm*|--mode"),
        _ => false,
    }
}

/// `golangci` and `golangci-lint`, among others, for `golangci-lint-2.1-linux.tar.gz`.
pub fn programs_in(archive: &str) -> Vec<String> {
    let is_an_end = |c: char| !c.is_ascii_alphabetic();
    archive
        .match_indices(is_an_end)
        .take(4)
        .filter(|(at, _)| *at > 1)
        .map(|(at, _)| archive[..at].to_owned())
        .collect()
}

/// Also a tree that whole distributions are put into.
pub fn is_for_software(path: &str) -> bool {
    let top = path.trim_end_matches('/');
    let holds_one = ["/opt", "/usr/local", "/usr/lib"].contains(&paths::parent(top))
        && matches!(paths::extension(top).chars().next(), None | Some('0'..='9'))
        && !["share", "etc"].contains(&paths::name(top));
    is_for_programs(path)
        || holds_one
        || path == "/"
        || ["/opt", "/usr", "/usr/local", "/usr/lib"].contains(&top)
        || paths::name(top) == ".local"
}

/// Whether a download is picked by the machine that it is for.
pub fn is_for_a_platform(download: &Run) -> bool {
    let text = download.spot.text();
    let is_one = |name: String| name.ends_with("arch") || name.ends_with("platform");
    text.contains("uname ") || variables_in(&text).any(is_one)
}

/// `kit-1.2` for `kit-1.2.tar.gz`, which by custom is the folder inside.
pub fn archive_stem(name: &str) -> Option<&str> {
    Some(paths::stem(name).trim_end_matches(".tar")).filter(|it| *it != UNKNOWN && *it != name)
}

/// The name of the folder that a command is told to unpack into.
pub fn destination_of(unpacker: &Run) -> Option<&str> {
    let options = ["-C", "-d", "--directory", "-DestinationPath"];
    let mut pairs = unpacker.arguments.words().windows(2);
    let folder = &pairs.find(|it| options.contains(&it[0].as_str()))?[1];
    let name = paths::name(folder.trim_end_matches('/'));
    (name.starts_with(char::is_alphanumeric) && !["tmp", "checkout"].contains(&name))
        .then_some(name)
}

/// Whether `PATH` grows on a command's line or one of the next two. A shell's `echo` is no run, so the text tells.
pub fn is_put_on_the_path(unpacker: &Run) -> bool {
    lines_from(unpacker).take(3).any(|it| it.contains("GITHUB_PATH") || it.contains(" PATH="))
}

/// The text of a command's file, from the command on.
pub fn lines_from(run: &Run) -> Lines<'_> {
    run.spot.source().text.get(run.spot.bytes().start..).unwrap_or_default().lines()
}

/// What stands between two commands that are near each other in one file.
pub fn text_between<'r>(first: &'r Run, second: &Run) -> Option<&'r str> {
    const NEAR: usize = 4000;
    let bytes = first.spot.bytes().start..second.spot.bytes().start;
    let is_near = first.spot.file() == second.spot.file() && bytes.len() < NEAR;
    first.spot.source().text.get(bytes).filter(|_| is_near)
}

/// A whole commit or checksum.
pub fn is_a_hash(word: &str) -> bool {
    word.len() >= 40 && word.bytes().all(|it| it.is_ascii_hexdigit())
}
