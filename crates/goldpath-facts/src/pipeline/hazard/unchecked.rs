//! What one job has downloaded and not checked.

use std::collections::{BTreeMap, HashMap};

use goldpath_tree::{paths, wildcard_matches};

use super::found::Hazard;
use super::layout::is_a_hash;
use super::sources::Sources;
use crate::pipeline::flow::variables_in;
use crate::pipeline::model::Run;
use crate::pipeline::unknown::UNKNOWN;

/// A download, as the position of its command.
pub type Download = usize;

#[derive(Default)]
pub struct Unchecked {
    pub addresses: HashMap<Download, String>,
    /// By the command that prints it.
    pub printed: HashMap<usize, Download>,
    /// By the name of its file. Folders are left out, since few are known.
    pub files: BTreeMap<String, Download>,
    /// By the name of the folder that its file is said to be in.
    pub kept_in: BTreeMap<String, Download>,
    /// By the names of the programs that an unpacked archive is likely to hold.
    pub unpacked: BTreeMap<String, Download>,
    /// The command that unpacks each archive.
    pub unpackers: BTreeMap<Download, usize>,
    /// By the names of the folders that were cloned, or unpacked into.
    pub folders: BTreeMap<String, Download>,
    pub sources: BTreeMap<Download, Sources>,
    /// The command that makes each executable, or puts it where programs are found or loaded.
    pub installers: BTreeMap<Download, usize>,
    /// The last whose file may have any name.
    pub nameless: Option<Download>,
}

impl Unchecked {
    /// A download is reported once.
    pub fn hazard(
        &mut self,
        download: Download,
        user: &Run,
        runs: &[Run],
    ) -> Option<(Download, Hazard)> {
        let (source, fetch) = (self.addresses.remove(&download)?, &runs[download]);
        let (taker, fetcher) = (shortened(user), fetch.spot.text());
        let text = match std::ptr::eq(user, fetch) {
            true => format!("`{fetcher}` installs, unchecked, what it downloads"),
            false => format!("`{taker}` takes, unchecked, what `{fetcher}` downloads"),
        };
        Some((download, Hazard { spot: fetch.spot.clone(), text, source, files: fetch.files() }))
    }

    /// The latest sources that a command works in.
    pub fn around(&self, run: &Run, runs: &[Run]) -> Option<Download> {
        // A limit keeps a job of many downloads from taking long.
        let mut latest = self.sources.iter().rev().take(16);
        let is_used = |(download, sources): &(&Download, &Sources)| {
            self.addresses.get(download).is_some_and(|it| sources.are_used_by(run, it, runs))
        };
        latest.find(is_used).map(|(download, _)| *download)
    }

    /// The last part of its address, and the files that hold it.
    pub fn names_of(&self, download: Download) -> impl Iterator<Item = &str> {
        let files = self.files.iter().filter(move |(_, it)| **it == download);
        let address = self.addresses.get(&download).map(|it| paths::name(it));
        address.into_iter().chain(files.map(|(name, _)| name.as_str()))
    }

    pub fn put(&mut self, at: usize, file: Option<&String>, download: Download) {
        let Some(path) = file else {
            self.printed.insert(at, download);
            return;
        };
        self.files.insert(paths::name(path).into(), download);
        let folder = paths::name(paths::parent(path));
        if folder.starts_with(char::is_alphanumeric) && folder != "tmp" {
            self.kept_in.insert(folder.into(), download);
        }
    }

    /// Two names that are wholly unknown are the same if both commands use one variable.
    pub fn file(&self, path: &str, user: &Run, runs: &[Run]) -> Option<Download> {
        let name = Some(paths::name(path)).filter(|it| !it.is_empty() && !self.files.is_empty())?;
        let matching = || {
            let fits = |glob: &str, name: &str| glob != "*" && wildcard_matches(glob, name);
            let mut files = self.files.iter().filter(|(_, it)| self.addresses.contains_key(it));
            files.find(|(file, _)| fits(name, file) || fits(file, name))
        };
        let named = self.files.get(name).or_else(|| self.files.get(&format!("{name}.exe")));
        let download = *named.or_else(|| Some(matching()?.1))?;
        let shares_a_variable = || {
            let theirs: Vec<_> = variables_in(&runs[download].spot.text()).collect();
            variables_in(&user.spot.text()).any(|it| theirs.contains(&it))
        };
        (self.addresses.contains_key(&download) && (name != UNKNOWN || shares_a_variable()))
            .then_some(download)
    }

    /// A check covers the downloads that its line names. One that names only a list of sums covers
    /// all but those that were put to use well before it.
    pub fn check(&mut self, at: usize, runs: &[Run]) {
        const SOON_AFTER: usize = 4;
        let check = &runs[at];
        let line = check.spot.source().lines().text(check.spot.line()).to_owned();
        let text = format!("{line} {}", check.arguments.words().join(" "));
        let words: Vec<_> = text.split([' ', '"', '\'', '/', '*', '(', ')', ';']).collect();
        let is_a_list = |name: &str| {
            ["sum", "sha", ".sig", ".asc"].iter().any(|it| name.to_lowercase().contains(it))
        };
        // `kit.sha256` stands for `kit`.
        let is_named = |name: &str| words.iter().any(|it| *it == name || paths::stem(it) == name);
        let named = self.files.iter().filter(|(name, _)| !is_a_list(name) && is_named(name));
        // A sum that is written beside it may be that of a file in what was unpacked.
        let has_a_sum = words.iter().any(|it| is_a_hash(it));
        let unpacked = self.folders.iter().filter(|(name, download)| {
            has_a_sum && self.unpackers.contains_key(download) && words.contains(&name.as_str())
        });
        let named: Vec<Download> = named.chain(unpacked).map(|(_, download)| *download).collect();
        let is_ignored = check.forgiven().is_some() && !check.wiring.is_read;
        let is_in_use = |download: &Download| {
            let user = self.unpackers.get(download).or(self.installers.get(download));
            let is_a_clone = user.is_none() && self.sources.contains_key(download);
            is_a_clone || user.is_some_and(|it| it + SOON_AFTER < at && it != download)
        };
        self.addresses.retain(|download, _| {
            is_ignored && runs[*download].forgiven().is_none()
                || if named.is_empty() { is_in_use(download) } else { !named.contains(download) }
        });
    }
}

fn shortened(run: &Run) -> String {
    const SHOWN: usize = 40;
    let text = run.spot.text();
    let cut = text.floor_char_boundary(SHOWN);
    format!("{}{}", &text[..cut], if cut < text.len() { "…" } else { "" })
}
