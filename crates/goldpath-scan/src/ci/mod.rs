//! What a repository's CI runs, read from its parsed pipelines and followed into local scripts.

mod github;
mod gitlab;
mod others;
mod runners;
mod shell;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use goldpath_document::{Document, Format, Node, Position, Span};
use goldpath_facts::{FileId, Inventory};
use goldpath_tree::{Problem, paths};

use crate::verdict::Finding;

/// Ends the work on scripts and matrices that multiply.
const MOST_STEPS: usize = 50_000;
const DEEPEST_CHAIN: usize = 24;
/// With its variables filled in.
const LONGEST_SCRIPT: usize = 1 << 20;
/// A file counts each time that it is searched.
const MOST_BYTES: usize = 128 << 20;
const LONGEST_FOLDER: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// One shell command, without comments or leading assignments.
    Command,
    /// An action, task, orb or template.
    Uses,
}

pub struct Step {
    pub kind: StepKind,
    pub text: String,
    file: FileId,
    line: u32,
}

impl Step {
    pub fn finding(&self, inventory: &Inventory<'_>) -> Finding {
        let start = Position { line: self.line, column: 1 };
        Finding::at(
            &inventory.files()[self.file].path,
            Span { start, end: start },
            None,
            &self.text,
        )
    }
}

#[derive(Default)]
pub struct Pipelines {
    pub steps: Vec<Step>,
    /// Pipelines that do not parse, or that live in another repository.
    pub doubts: Vec<Problem>,
}

impl Pipelines {
    pub fn read(inventory: &Inventory<'_>) -> Self {
        let mut reader = Reader {
            inventory,
            found: Self::default(),
            files: HashMap::new(),
            followed: HashSet::new(),
            depth: 0,
            spent: 0,
        };
        for (id, file) in inventory.files().iter().enumerate() {
            if github::is_workflow(&file.path) {
                github::read_workflow(&mut reader, id, false);
            } else if gitlab::is_pipeline(&file.path) {
                gitlab::read(&mut reader, id);
            } else {
                others::read(&mut reader, id);
            }
        }
        reader.found
    }
}

/// A file that holds steps.
struct Opened {
    id: FileId,
    text: String,
    /// Parsed only when a format was asked for.
    document: Option<Document>,
    lines: OnceCell<Vec<String>>,
}

impl Opened {
    fn root(&self) -> Option<Node<'_>> {
        self.document.as_ref().map(Document::root)
    }

    fn line(&self, number: u32) -> &str {
        let lines = self.lines.get_or_init(|| self.text.lines().map(String::from).collect());
        lines.get((number as usize).wrapping_sub(1)).map_or("", String::as_str)
    }
}

/// Where a script was written, and the folder in which it runs.
#[derive(Clone, Copy)]
struct Origin<'o> {
    file: &'o Opened,
    line: u32,
    folder: &'o str,
}

struct Reader<'r> {
    inventory: &'r Inventory<'r>,
    found: Pipelines,
    files: HashMap<(FileId, Option<Format>), Option<Rc<Opened>>>,
    /// Files, and targets in them, that were read already.
    followed: HashSet<(FileId, String)>,
    depth: usize,
    spent: usize,
}

impl<'r> Reader<'r> {
    fn path(&self, id: FileId) -> &'r str {
        &self.inventory.files()[id].path
    }

    fn find(&self, folder: &str, reference: &str) -> Option<FileId> {
        self.inventory.find(&paths::resolve(folder, reference)?)
    }

    fn find_any(&self, folder: &str, names: &[&str]) -> Option<FileId> {
        names.iter().find_map(|name| self.find(folder, name))
    }

    fn open(&mut self, id: FileId, format: Option<Format>) -> Option<Rc<Opened>> {
        let (inventory, doubts) = (self.inventory, &mut self.found.doubts);
        let parse = |text: &str| {
            let document = format.map(|format| Document::parse(text, format)).transpose();
            let document =
                document.map_err(|e| Problem::malformed(&inventory.files()[id].path, &e))?;
            Ok(Rc::new(Opened { id, text: text.to_owned(), document, lines: OnceCell::new() }))
        };
        let open = || inventory.parse(id, parse).map_err(|problem| doubts.push(problem)).ok();
        self.files.entry((id, format)).or_insert_with(open).clone()
    }

    /// Does `work` the first time that this part of a file is reached.
    fn once(&mut self, id: FileId, part: &str, work: impl FnOnce(&mut Self)) {
        if self.depth >= DEEPEST_CHAIN {
            self.past_limit(id, format_args!("{DEEPEST_CHAIN} scripts that call each other"));
        } else if self.followed.insert((id, part.to_owned())) {
            self.depth += 1;
            work(self);
            self.depth -= 1;
        }
    }

    fn push(&mut self, kind: StepKind, text: &str, file: FileId, line: u32) -> bool {
        let has_room = self.found.steps.len() < MOST_STEPS;
        if has_room {
            self.found.steps.push(Step { kind, text: text.to_owned(), file, line });
        } else {
            self.past_limit(file, format_args!("{MOST_STEPS} steps"));
        }
        has_room
    }

    /// Counts work that grows with `bytes`, and says whether it may be done.
    fn spend(&mut self, file: FileId, bytes: usize) -> bool {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > MOST_BYTES {
            self.past_limit(file, format_args!("{} MiB of text to follow", MOST_BYTES >> 20));
        }
        self.spent <= MOST_BYTES
    }

    fn past_limit(&mut self, file: FileId, limit: std::fmt::Arguments<'_>) {
        if self.followed.insert((file, "the limit".to_owned())) {
            let reason = format!("brings CI past the limit of {limit}");
            self.found.doubts.push(Problem::new(self.path(file), reason));
        }
    }

    fn uses(&mut self, name: &str, file: &Opened, line: u32) {
        self.push(StepKind::Uses, name, file.id, line);
    }

    /// A pipeline of another repository, which may run anything.
    fn remote(&mut self, name: &str, file: &Opened, line: u32) {
        self.uses(name, file, line);
        let reason = format!("runs {name}, which is not in this repository");
        self.found.doubts.push(Problem::new(self.path(file.id), reason).on_line(line));
    }

    fn script(&mut self, script: &str, origin: Origin<'_>) {
        if !self.spend(origin.file.id, script.len()) {
            return;
        } else if script.len() > LONGEST_SCRIPT {
            return self.past_limit(
                origin.file.id,
                format_args!("{} MiB for a script", LONGEST_SCRIPT >> 20),
            );
        }
        let mut folder = origin.folder.to_owned();
        // The first line of a block follows its key; a one-line script shares the key's line.
        let first = script.lines().next().unwrap_or_default().trim();
        let is_block = script.contains('\n') && !origin.file.line(origin.line).contains(first);
        for (offset, command) in shell::commands(script) {
            let line = origin.line + offset + u32::from(is_block);
            if let Some(inside) = command.strip_prefix("cd ") {
                folder = paths::resolve(&folder, inside.trim_matches(['"', '\'']))
                    .filter(|it| it.len() < LONGEST_FOLDER)
                    .unwrap_or(folder);
            } else if self.push(StepKind::Command, &command, origin.file.id, line) {
                runners::follow(self, &command, &folder);
                if runners::is_build_program(&command) {
                    let reason = format!("runs `{command}`, a build program whose steps are code");
                    self.found
                        .doubts
                        .push(Problem::new(self.path(origin.file.id), reason).on_line(line));
                }
            }
        }
    }

    /// A string, or a list of them nested to any depth.
    fn scripts(&mut self, node: Node<'_>, file: &Opened, folder: &str) {
        match node.value.as_str() {
            Some(script) => self.script(script, Origin { file, line: node.line(), folder }),
            None if node.value.is_array() => {
                node.items().for_each(|it| self.scripts(it, file, folder))
            }
            None => {}
        }
    }
}

/// Every entry of every object at or below a node.
fn all_entries(node: Node<'_>) -> Vec<(&str, Node<'_>)> {
    let below = |node| all_entries(node).into_iter();
    match node.value.is_array() {
        true => node.items().flat_map(below).collect(),
        false => {
            node.entries().flat_map(|entry| [entry].into_iter().chain(below(entry.1))).collect()
        }
    }
}

fn is_yaml(path: &str) -> bool {
    paths::has_extension(path, &["yml", "yaml"])
}
