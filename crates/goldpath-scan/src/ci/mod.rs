//! What a repository's CI runs, read from its parsed pipelines and followed into local scripts.

mod github;
mod gitlab;
mod others;
mod runners;
mod shell;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use goldpath_document::{Document, Format, Lines, Node};

use crate::inventory::{FileId, Inventory};
use crate::{Finding, Problem, paths};

/// Ends the work on scripts and matrices that multiply.
const MOST_STEPS: usize = 50_000;
const DEEPEST_CHAIN: usize = 24;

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
        Finding::new(&inventory.files[self.file].path, self.line, &self.text)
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
        };
        for (id, file) in inventory.files.iter().enumerate() {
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
}

impl Opened {
    fn root(&self) -> Option<Node<'_>> {
        self.document.as_ref().map(Document::root)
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
}

impl<'r> Reader<'r> {
    fn path(&self, id: FileId) -> &'r str {
        &self.inventory.files[id].path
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
                document.map_err(|e| Problem::malformed(&inventory.files[id].path, &e))?;
            Ok(Rc::new(Opened { id, text: text.to_owned(), document }))
        };
        let open = || inventory.parse(id, parse).map_err(|problem| doubts.push(problem)).ok();
        self.files.entry((id, format)).or_insert_with(open).clone()
    }

    /// Does `work` the first time that this part of a file is reached.
    fn once(&mut self, id: FileId, part: &str, work: impl FnOnce(&mut Self)) {
        if self.depth < DEEPEST_CHAIN && self.followed.insert((id, part.to_owned())) {
            self.depth += 1;
            work(self);
            self.depth -= 1;
        }
    }

    fn push(&mut self, kind: StepKind, text: &str, file: FileId, line: u32) -> bool {
        let has_room = self.found.steps.len() < MOST_STEPS;
        if has_room {
            self.found.steps.push(Step { kind, text: text.to_owned(), file, line });
        } else if self.followed.insert((file, "the limit".to_owned())) {
            let reason = format!("brings CI past the limit of {MOST_STEPS} steps");
            self.found.doubts.push(Problem::new(self.path(file), reason));
        }
        has_room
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
        let lines = std::cell::LazyCell::new(|| Lines::of(&origin.file.text));
        let mut folder = origin.folder.to_owned();
        // The first line of a block follows its key; a one-line script shares the key's line.
        let first = script.lines().next().unwrap_or_default().trim();
        let is_block = script.contains('\n') && !lines.text(origin.line).contains(first);
        for (offset, command) in shell::commands(script) {
            let line = origin.line + offset + u32::from(is_block);
            if let Some(inside) = command.strip_prefix("cd ") {
                folder =
                    paths::resolve(&folder, inside.trim_matches(['"', '\''])).unwrap_or(folder);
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
