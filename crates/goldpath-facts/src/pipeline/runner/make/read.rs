//! Reads a Makefile and those that it includes into rules and variables.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use goldpath_tree::wildcard_matches;

use super::expand::{Variables, is_settled};
use super::syntax::{Condition, Item, Variable, parse};
use crate::FileId;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::script::{Script, Source};
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::{UNKNOWN, is_known, may_be};

#[derive(Default)]
pub struct Makefile {
    pub variables: Variables,
    pub rules: Vec<Rule>,
    /// Positions in `rules`, by each target that has no `%`.
    pub by_target: HashMap<String, Vec<usize>>,
    pub patterns: Vec<(String, usize)>,
    pub target_variables: Vec<(String, Variable)>,
    pub first_target: Option<String>,
    /// Why it may have more rules than these.
    pub is_open: Option<(Spot, String)>,
    /// What is being read lies in a branch that may not be taken.
    is_in_doubt: bool,
}

pub struct Rule {
    /// Of a static pattern rule.
    pub pattern: Option<String>,
    pub prerequisites: Vec<String>,
    pub recipe: Vec<(Text, Range<usize>)>,
    pub spot: Spot,
    /// It is written with `::`.
    pub is_one_of_several: bool,
    /// It lies in no branch that may not be taken.
    pub is_certain: bool,
}

impl Rule {
    /// Whether a prerequisite is, or may be, this target.
    pub fn lists(&self, target: &str) -> bool {
        let fits = |it: &String| may_be(it, target) || wildcard_matches(it, target);
        self.prerequisites.iter().any(fits)
    }
}

/// What items were parsed from.
#[derive(Clone)]
pub enum Text {
    File(Arc<Source>),
    /// What the line at the spot handed to `eval`.
    Evaluated(Spot, Arc<str>),
}

impl Text {
    pub fn spot(&self, bytes: &Range<usize>) -> Spot {
        match self {
            Self::File(source) => Spot::at(source, bytes.clone()),
            Self::Evaluated(spot, _) => spot.clone(),
        }
    }

    pub fn script(&self, bytes: &Range<usize>) -> Script {
        match self {
            Self::File(source) => Script::verbatim(source, bytes.clone()),
            Self::Evaluated(spot, text) => spot.standing_for(text.get(bytes.clone()).unwrap_or("")),
        }
    }
}

impl Makefile {
    /// The rules of a target such as `.PHONY`.
    pub fn special(&self, name: &str) -> impl Iterator<Item = &Rule> {
        self.by_target.get(name).into_iter().flatten().map(|&at| &self.rules[at])
    }

    pub fn read(&mut self, reader: &mut Reader<'_>, file: FileId, from: &Spot, frame: &Frame) {
        let Some(source) = reader.open_tasks(file, None, frame) else { return };
        if !reader.spend(source.text.len(), from, frame) {
            return;
        }
        let parsed = reader.parses.of(file, || parse(&source.text));
        if let Some((offset, cause)) = &parsed.error {
            reader.doubt(
                &Spot::at(&source, *offset..*offset),
                format!("does not parse: {cause}"),
                Reach::Commands,
                frame,
            );
        }
        self.variables.preset("MAKEFILE_LIST", &format!("{ROOT}/{}", source.path), false);
        reader.call(("include", file), from, frame, |reader| {
            self.take(reader, &parsed.items, &Text::File(source), frame)
        });
    }

    fn take(&mut self, reader: &mut Reader<'_>, items: &[Item], source: &Text, frame: &Frame) {
        for item in items {
            match item {
                Item::Variable(variable) => self.variables.assign(variable),
                Item::TargetVariable(targets, variable) => {
                    let targets = self.words(targets);
                    self.target_variables
                        .extend(targets.into_iter().map(|target| (target, variable.clone())));
                }
                Item::Rule { targets, pattern, prerequisites, bytes, is_one_of_several } => {
                    let spot = source.spot(bytes);
                    let rule = Rule {
                        pattern: pattern.clone(),
                        prerequisites: self.words(prerequisites),
                        recipe: Vec::new(),
                        spot,
                        is_one_of_several: *is_one_of_several,
                        is_certain: !self.is_in_doubt,
                    };
                    self.add(self.words(targets), rule);
                }
                Item::Recipe(bytes) => {
                    self.rules
                        .last_mut()
                        .into_iter()
                        .for_each(|it| it.recipe.push((source.clone(), bytes.clone())));
                }
                Item::Include { paths, is_optional, bytes } => {
                    let spot = source.spot(bytes);
                    for path in self.words(paths) {
                        let found = reader.find(&frame.folder, &path).map(|file| vec![file]);
                        let files = found
                            .unwrap_or_else(|| reader.glob(&frame.folder, &path, &spot, frame));
                        if files.is_empty() && !is_optional && !path.contains('*') {
                            self.is_open.get_or_insert((
                                spot.clone(),
                                "includes a Makefile that is not in this repository".into(),
                            ));
                        }
                        files.into_iter().for_each(|file| self.read(reader, file, &spot, frame));
                    }
                }
                Item::Conditional(branches) => {
                    let was_in_doubt = self.is_in_doubt;
                    for (condition, items) in branches {
                        let holds = self.holds(condition);
                        self.is_in_doubt |= holds.is_none();
                        if holds != Some(false) {
                            reader.nested(&source.spot(&(0..0)), frame, |reader| {
                                self.take(reader, items, source, frame)
                            });
                        }
                        if holds == Some(true) {
                            break;
                        }
                    }
                    self.is_in_doubt = was_in_doubt;
                }
                Item::Expression(bytes) => {
                    for text in self.variables.evaluated(&source.script(bytes).text) {
                        self.evaluate(reader, &text, &source.spot(bytes), frame);
                    }
                }
            }
        }
    }

    fn evaluate(&mut self, reader: &mut Reader<'_>, text: &str, spot: &Spot, frame: &Frame) {
        if !reader.spend(16 * text.len() + self.variables.work.take(), spot, frame) {
            return;
        }
        let parsed = reader.parses.of(text, || parse(text));
        let is_open =
            |item: &Item| matches!(item, Item::Rule { targets, .. } if !is_known(targets));
        if parsed.error.is_some() || parsed.items.iter().any(is_open) {
            self.is_open.get_or_insert((spot.clone(), "makes rules with `eval`".into()));
        }
        let source = Text::Evaluated(spot.clone(), text.into());
        reader.nested(spot, frame, |reader| self.take(reader, &parsed.items, &source, frame));
    }

    fn add(&mut self, targets: Vec<String>, rule: Rule) {
        for target in targets {
            if target.contains('%') {
                self.patterns.push((target, self.rules.len()));
                continue;
            } else if !target.starts_with('.') || target.contains('/') {
                self.first_target.get_or_insert(target.clone());
            }
            self.by_target.entry(target).or_default().push(self.rules.len());
        }
        self.rules.push(rule);
    }

    fn words(&self, text: &str) -> Vec<String> {
        let expanded = self.variables.expand(text, &[]);
        // What `$(shell …)` prints is one unknown word, not the words of its command.
        let (mut plain, mut depth) = (String::new(), 0usize);
        for (at, c) in expanded.char_indices() {
            match c {
                '$' if depth == 0 && expanded[at..].starts_with("$(") => plain += UNKNOWN,
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                _ if depth == 0 => plain.push(c),
                _ => {}
            }
        }
        plain.split_whitespace().map(String::from).collect()
    }

    /// `None` when it depends on a command's output, so that both branches are read.
    fn holds(&self, condition: &Condition) -> Option<bool> {
        let value = |text: &str| {
            Some(self.variables.expand(text, &[]).trim().to_owned()).filter(|it| is_settled(it))
        };
        match condition {
            Condition::Equal(a, b, wanted) => Some((value(a)? == value(b)?) == *wanted),
            Condition::Defined(name, wanted) => {
                Some(value(&format!("$({})", name.trim()))?.is_empty() != *wanted)
            }
            Condition::Otherwise => Some(true),
        }
    }
}
