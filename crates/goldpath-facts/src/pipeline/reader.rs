//! What every part of the reading shares: open files, the facts so far, and the limits.

use std::any::{Any, TypeId};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use goldpath_document::{Document, Format};
use goldpath_tree::{Problem, glob_matches, is_affordable, paths};

use super::frame::Frame;
use super::limits;
use super::model::{Doubt, Pipelines, Reach, Run};
use super::os::Os;
use super::script::{Script, Source};
use super::spot::Spot;
use super::unknown::{UNKNOWN, is_known};
use crate::parses::{Parses, fingerprint};
use crate::tool::Tools;
use crate::{FileId, Inventory};

/// The checkout's absolute path, as `pwd` and `$GITHUB_WORKSPACE` give it.
pub const ROOT: &str = "/checkout";

/// A command whose words are worked out.
#[derive(Clone)]
pub struct Command {
    pub words: Vec<String>,
    pub spot: Spot,
    pub frame: Frame,
    /// A here-document that it is given.
    pub input: Option<Script>,
    /// The frame of a script that reads its output and can fail on it.
    pub judged_in: Option<Frame>,
}

impl Command {
    pub fn new(words: Vec<String>, spot: Spot, frame: Frame) -> Self {
        Self { words, spot, frame, input: None, judged_in: None }
    }
}

/// What the containers of a built image run.
#[derive(Clone)]
pub struct Start {
    pub script: Script,
    /// As the image's build left it.
    pub end: Frame,
}

pub struct Reader<'r> {
    pub inventory: &'r Inventory<'r>,
    pub tools: &'r Tools,
    pub found: Pipelines,
    /// The folders of the workspace into which the job at hand checks the repository out.
    pub checkouts: Vec<String>,
    /// That of the job at hand, where its pipeline says it.
    pub os: Option<Os>,
    /// Those that were built so far, by their tags.
    pub images: HashMap<String, Start>,
    /// What the image at hand copies in: each destination's name, and its source in the repository.
    pub copies: Vec<(String, String)>,
    pub parses: &'r Parses,
    pub(super) spent: usize,
    /// Scripts start commands and commands start scripts. One way is handed in, so imports need only the other.
    start: fn(&mut Reader<'_>, Command),
    files: HashMap<(FileId, Option<Format>), Result<Arc<Source>, Problem>>,
    parsed: HashMap<(TypeId, u64), Rc<dyn Any>>,
    /// What is being followed, outermost first.
    calls: Vec<u64>,
    doubted: HashSet<u64>,
    nesting: usize,
    /// Some task was for certain systems only, so a script can differ between them.
    minds_os: bool,
}

impl<'r> Reader<'r> {
    pub fn new(
        inventory: &'r Inventory<'r>,
        tools: &'r Tools,
        start: fn(&mut Reader<'_>, Command),
    ) -> Self {
        let (found, checkouts, files, parsed, calls, doubted) = Default::default();
        Self {
            inventory,
            tools,
            found,
            checkouts,
            images: HashMap::new(),
            copies: Vec::new(),
            parses: &inventory.parses,
            start,
            files,
            parsed,
            calls,
            doubted,
            nesting: 0,
            os: None,
            minds_os: false,
            spent: 0,
        }
    }

    pub fn start(&mut self, command: Command) {
        let Command { words, spot, frame, .. } = &command;
        let size: usize = words.iter().map(|word| word.len() + 8).sum();
        if self.spend(size, spot, frame) && self.descend(spot, frame) {
            (self.start)(self, command);
            self.nesting -= 1;
        }
    }

    pub fn record(&mut self, run: Run) -> bool {
        let has_room = self.found.runs.len() < limits::COMMANDS;
        match has_room {
            true => self.found.runs.push(run),
            false => self.past_limit(
                format_args!("{} commands", limits::COMMANDS),
                &run.spot,
                &run.frame,
            ),
        }
        has_room
    }

    pub fn path(&self, id: FileId) -> &'r str {
        &self.inventory.files()[id].path
    }

    /// The file that a path, written in `folder`, leads to.
    pub fn find(&self, folder: &str, path: &str) -> Option<FileId> {
        let located = self.locate(folder, path, |path| self.inventory.find(path).is_some());
        located.and_then(|it| self.inventory.find(&it)).or_else(|| self.copied_script(path))
    }

    /// A shell script that an image's build has copied elsewhere is known by its name.
    fn copied_script(&self, path: &str) -> Option<FileId> {
        let name = paths::name(path);
        self.copies.iter().rev().filter(|_| name.ends_with(".sh")).find_map(
            |(destination, source)| {
                let is_it = destination == name || paths::name(source) == name;
                let file = self.inventory.find(source).filter(|_| is_it);
                file.or_else(|| self.inventory.find(&paths::child(source, name)))
            },
        )
    }

    pub fn find_any(&self, folder: &str, names: &[&str]) -> Option<FileId> {
        names.iter().find_map(|name| self.find(folder, name))
    }

    /// One of these files in a folder, or else in the nearest one above that has any.
    pub fn find_upwards(&self, folder: &str, names: &[&str]) -> Option<FileId> {
        paths::upwards(folder).find_map(|folder| self.find_any(folder, names))
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        !self.inventory.files_below(folder).is_empty()
    }

    /// Where `cd` leads. A folder that cannot be worked out is taken to be the one at hand.
    pub fn folder(&self, folder: &str, path: &str) -> String {
        self.known_folder(folder, path).unwrap_or_else(|| folder.to_owned())
    }

    pub fn known_folder(&self, folder: &str, path: &str) -> Option<String> {
        const LONGEST: usize = 1000;
        let located = self.locate(folder, path, |path| self.has_folder(path));
        located.filter(|it| is_known(it) && it.len() < LONGEST)
    }

    /// A path that starts somewhere unknown is known by its end, if the repository has that.
    fn locate(&self, folder: &str, path: &str, exists: impl Fn(&str) -> bool) -> Option<String> {
        let (folder, path) =
            path.strip_prefix(ROOT).map_or((folder, path), |it| ("", it.trim_start_matches('/')));
        if is_known(path) && !path.starts_with(['/', '~']) {
            let path = paths::resolve(folder, path)?;
            let mut checkouts = self.checkouts.iter().rev();
            let inside =
                checkouts.find_map(|it| paths::below(it, &path).or((path == *it).then_some("")));
            return Some(inside.filter(|_| !exists(&path)).unwrap_or(&path).to_owned());
        }
        let end = path.rsplit(UNKNOWN).next().unwrap_or_default();
        let ends = end.match_indices('/').map(|(at, _)| &end[at + 1..]).filter(|it| !it.is_empty());
        let is_system_path =
            ["/bin/", "/usr/bin/", "/usr/local/bin/"].iter().any(|it| path.starts_with(it));
        let mut places = ends
            .take(4)
            .flat_map(|end| [folder, ""].map(|base| paths::resolve(base, end)))
            .flatten();
        places.find(|it| !is_system_path && exists(it))
    }

    /// The files that a glob, written in `folder`, matches.
    pub fn glob(&mut self, folder: &str, glob: &str, spot: &Spot, frame: &Frame) -> Vec<FileId> {
        let Some(glob) = self.locate(folder, glob, |_| false) else { return Vec::new() };
        if !is_affordable(&glob) {
            let most = goldpath_tree::limits::GLOB_ALTERNATIVES;
            self.past_limit(format_args!("{most} alternatives in a glob"), spot, frame);
            return Vec::new();
        }
        let plain = &glob[..glob.find(['*', '?', '[', '{']).unwrap_or(glob.len())];
        let below = self.inventory.files_below(paths::parent(plain));
        let is_allowed = self.spend(below.len(), spot, frame);
        below.filter(|&id| is_allowed && glob_matches(&glob, self.path(id))).collect()
    }

    /// A file that cannot be read or parsed is a doubt with this reach.
    pub fn open(
        &mut self,
        id: FileId,
        format: Option<Format>,
        reach: Reach,
        frame: &Frame,
    ) -> Option<Arc<Source>> {
        let (inventory, path) = (self.inventory, self.path(id));
        let parse = |text: &str| {
            let text = text.replace("\r\n", "\n");
            let document =
                format.map(|format| inventory.document_in(id, &text, format)).transpose();
            let document = document.map_err(|error| Problem::malformed(path, &error))?;
            // GitLab's header and each of Drone's pipelines are documents, and their readers know that.
            let has_header = |it: &Document| {
                it.root()
                    .items()
                    .next()
                    .is_some_and(|it| it.get("spec").or(it.get("kind")).is_some())
            };
            if document.as_ref().is_some_and(|it| it.is_several() && !has_header(it)) {
                return Err(Problem::new(
                    path,
                    "holds several YAML documents, where one is expected",
                ));
            }
            Ok(Arc::new(Source::new(id, path.to_owned(), text, document)))
        };
        let opened = self.files.entry((id, format)).or_insert_with(|| inventory.parse(id, parse));
        opened.clone().map_err(|problem| self.doubt_about(id, problem, reach, frame)).ok()
    }

    /// From here on, what was read, walked or doubted before is so again.
    pub fn forget(&mut self) {
        self.files.clear();
        self.parsed.clear();
        self.doubted.clear();
    }

    /// The files that were read so far.
    pub fn opened(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.files.values().flatten()
    }

    /// A file of tasks, which could hold any command.
    pub fn open_tasks(
        &mut self,
        id: FileId,
        format: Option<Format>,
        frame: &Frame,
    ) -> Option<Arc<Source>> {
        self.open(id, format, Reach::Commands, frame)
    }

    /// The top of a pipeline. While it is unread, so is what starts it.
    pub fn open_pipeline(&mut self, id: FileId, format: Option<Format>) -> Option<Arc<Source>> {
        let mut frame = Frame::default();
        frame.triggers = super::trigger::Triggers::ALL;
        self.open(id, format, Reach::Steps, &frame)
    }

    /// Works a value out once for each key.
    pub fn once<T: 'static>(&mut self, key: impl Hash, make: impl FnOnce(&mut Self) -> T) -> Rc<T> {
        let key = (TypeId::of::<T>(), fingerprint((key, self.os.filter(|_| self.minds_os))));
        let known = self.parsed.get(&key).and_then(|it| it.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let made = Rc::new(make(self));
            self.parsed.insert(key, made.clone());
            made
        })
    }

    /// Whether nothing has asked this with the same key before.
    pub fn is_first(&mut self, key: impl Hash) -> bool {
        let mut is_first = false;
        self.once(("first", key), |_| is_first = true);
        is_first
    }

    /// Whether a task that is only for some systems may run here.
    pub fn may_run_on(&mut self, is_for: impl FnOnce(Os) -> bool) -> bool {
        self.minds_os = true;
        self.os.is_none_or(is_for)
    }

    pub fn is_following(&self, callee: impl Hash) -> bool {
        self.calls.contains(&fingerprint(callee))
    }

    /// Follows a call, unless `callee` is being followed already or the calls go too deep.
    pub fn call<T: Default>(
        &mut self,
        callee: impl Hash,
        spot: &Spot,
        frame: &Frame,
        follow: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let callee = fingerprint(callee);
        if self.calls.contains(&callee) {
            // A circle through a guess, such as a script's message that names its own task, is none.
            if frame.guessed.is_none() {
                self.doubt(spot, "leads back to itself in a circle", Reach::Steps, frame);
            }
            return T::default();
        } else if self.calls.len() >= limits::CALL_DEPTH {
            self.past_limit(
                format_args!("{} scripts that call each other", limits::CALL_DEPTH),
                spot,
                frame,
            );
            return T::default();
        }
        self.calls.push(callee);
        let outcome = follow(self);
        self.calls.pop();
        outcome
    }

    /// Follows another repository's workflow within the same limits. Only its runs and doubts are kept,
    /// since its actions, images and flaws are not this repository's to mend.
    pub fn apart(&mut self, spot: &Spot, frame: &Frame, follow: impl FnOnce(&mut Self)) {
        if self.found.shared_runs.len() >= limits::COMMANDS {
            let reason = format!("brings CI past the limit of {} commands", limits::COMMANDS);
            return self.doubt(spot, reason, Reach::Steps, frame);
        }
        let (calls, nesting, spent) = (self.calls.clone(), self.nesting, self.spent);
        let fresh = Self::new(self.inventory, self.tools, self.start);
        let mut other = Self { calls, nesting, spent, ..fresh };
        follow(&mut other);
        self.spent = other.spent;
        let Pipelines { runs, shared_runs, doubts, .. } = other.found;
        self.found.shared_runs.extend(runs.into_iter().chain(shared_runs));
        for doubt in doubts {
            let reach = if matches!(doubt.reach, Reach::File) { Reach::Steps } else { doubt.reach };
            self.add_doubt(Doubt { reach, is_unread: false, ..doubt });
        }
    }

    /// Goes one level deeper, which keeps the stack bounded however the levels come about.
    pub fn nested<T: Default>(
        &mut self,
        spot: &Spot,
        frame: &Frame,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !self.descend(spot, frame) {
            return T::default();
        }
        let outcome = work(self);
        self.nesting -= 1;
        outcome
    }

    /// False at the limit. Otherwise the caller comes up again.
    fn descend(&mut self, spot: &Spot, frame: &Frame) -> bool {
        let has_room = self.nesting < limits::NESTING;
        if !has_room {
            let most = limits::NESTING;
            self.past_limit(format_args!("{most} statements inside each other"), spot, frame);
        }
        self.nesting += usize::from(has_room);
        has_room
    }

    /// Counts work that grows with `bytes`, and says whether it may be done.
    pub fn spend(&mut self, bytes: usize, spot: &Spot, frame: &Frame) -> bool {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > limits::FOLLOWED_BYTES {
            self.past_limit(
                format_args!("{} MiB of text to follow", limits::FOLLOWED_BYTES >> 20),
                spot,
                frame,
            );
        }
        self.spent <= limits::FOLLOWED_BYTES
    }

    /// One doubt for each file and kind of frame, however often the limit is met there.
    pub fn past_limit(&mut self, limit: impl Display, spot: &Spot, frame: &Frame) {
        let reason = format!("brings CI past the limit of {limit}");
        if self.doubted.insert(fingerprint((
            spot.file(),
            &reason,
            frame.triggers,
            frame.forgiven.is_some(),
        ))) {
            self.doubt_about(spot.file(), spot.problem(reason), Reach::Steps, frame);
        }
    }

    pub fn doubt(&mut self, spot: &Spot, reason: impl Into<String>, reach: Reach, frame: &Frame) {
        let (file, problem, frame) = (spot.file(), spot.problem(reason), frame.clone());
        self.add_doubt(Doubt { problem, reach, is_unread: false, file, frame });
    }

    /// For text of this repository that was not read.
    pub fn doubt_about(&mut self, file: FileId, problem: Problem, reach: Reach, frame: &Frame) {
        self.add_doubt(Doubt { problem, reach, is_unread: true, file, frame: frame.clone() });
    }

    pub(super) fn add_doubt(&mut self, doubt: Doubt) {
        let Doubt { problem, frame, .. } = &doubt;
        let key = (&problem.path, problem.line, &problem.reason, frame.bearing_on_doubts());
        if self.doubted.insert(fingerprint(key)) {
            self.found.doubts.push(doubt);
        }
    }
}
