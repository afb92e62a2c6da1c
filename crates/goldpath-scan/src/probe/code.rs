//! `code`: patterns on the syntax tree.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use goldpath_document::Lines;
use goldpath_facts::{LANGUAGES, Language};
use goldpath_tree::Problem;
use tree_sitter::Node;

use super::inspection::{Inspection, Sighting};
use crate::detector::Condition;
use crate::fault::Flaw;
use crate::language::dialect_of;
use crate::language::excerpt::Keep;
use crate::matching::expression::Expression;
use crate::matching::names::Wildcard;
use crate::matching::needs::start_of;
use crate::matching::words::{ends_in, holds_all, occurrences, word_around};
use crate::scope::Scope;
use crate::subject::Subject;
use crate::syntax::pattern::CodePattern;
use crate::syntax::source::Source;
use crate::syntax::strings::Strings;
use crate::verdict::Finding;

pub struct Patterns {
    written: Vec<String>,
    /// The same, with each variable whose start is known spelled out that far.
    spelled: Vec<String>,
    conditions: Vec<Constraint>,
    /// In the order of [`LANGUAGES`].
    compiled: Vec<OnceLock<Result<Vec<CodePattern>, String>>>,
}

struct Constraint {
    variable: String,
    matches: Option<Expression>,
    unless: Option<Expression>,
    string: Option<Expression>,
}

impl Patterns {
    pub fn compile(
        patterns: &[String],
        conditions: &BTreeMap<String, Condition>,
        scope: &Scope,
    ) -> Result<Self, Flaw> {
        if !scope.names_a_language() {
            return Err(Flaw::at("code", "`code` needs the `language` that it is written in"));
        }
        let spelled = patterns.iter().map(|it| spelled_out(it, conditions)).collect();
        let conditions = conditions.iter().map(|(variable, condition)| Constraint {
            variable: variable.trim_start_matches('$').to_owned(),
            matches: Expression::of("where", &condition.matches),
            unless: Expression::of("where", &condition.unless),
            string: Expression::of("where", &condition.string),
        });
        Ok(Self {
            written: patterns.to_vec(),
            spelled,
            conditions: conditions.collect(),
            compiled: LANGUAGES.iter().map(|_| OnceLock::new()).collect(),
        })
    }

    pub fn verify(&self, scope: &Scope) -> Result<(), Flaw> {
        for language in scope.languages() {
            // A pattern with tags parses in only one of TypeScript's two grammars.
            let dialects = scope.languages().filter(|it| it.name == language.name);
            let patterns = dialects
                .fold(self.in_language(language), |found, it| found.or(self.in_language(it)));
            let patterns = patterns.map_err(|cause| Flaw::at("code", cause))?;
            for Constraint { variable, .. } in &self.conditions {
                if !patterns.iter().all(|pattern| pattern.defines(variable)) {
                    return Err(Flaw::at(
                        "where",
                        format!("a pattern has no variable `${variable}`"),
                    ));
                }
            }
        }
        let expressions = self.conditions.iter().flat_map(|c| [&c.matches, &c.unless, &c.string]);
        expressions.flatten().try_for_each(Expression::verify)
    }

    fn in_language(&self, language: &'static Language) -> Result<&[CodePattern], &String> {
        let compile = || {
            self.written
                .iter()
                .map(|text| CodePattern::compile(dialect_of(language), text))
                .collect()
        };
        self.compiled[language.index()].get_or_init(compile).as_deref()
    }

    /// Each pattern's longest word, unless one is all variables and punctuation.
    pub fn anchors(&self) -> Option<Vec<Wildcard>> {
        self.spelled.iter().map(|it| Some(Wildcard(anchor(it)?.to_owned()))).collect()
    }

    pub fn may_be_in(&self, text: &str) -> bool {
        self.spelled.iter().any(|pattern| holds_all(text, words(pattern)))
    }

    /// The anchor has its pattern's qualifier. Where the pattern opens a block right after it, at most a
    /// keyword comes between in the code.
    pub fn is_promising(&self, text: &str, word: Range<usize>) -> bool {
        let after = text[word.end..].trim_start();
        let past_a_keyword = after.trim_start_matches(char::is_alphabetic);
        let goes_on = past_a_keyword.len() < after.len()
            && past_a_keyword.trim_start().starts_with(|it: char| it.is_alphabetic() || it == '<');
        let (before, word) = (&text[..word.start], &text[word]);
        let may_match = |pattern: &String| {
            pattern.match_indices(word).any(|(at, _)| {
                word_around(pattern, at..at + word.len()).len() == word.len()
                    && ends_in(before, qualifier(&pattern[..at]))
                    && !(goes_on && pattern[at + word.len()..].trim_start().starts_with('{'))
            })
        };
        self.spelled.iter().filter(|it| anchor(it) == Some(word)).any(may_match)
    }

    /// A match lies in the block that holds its anchor, unless the pattern opens that block itself.
    fn keep(&self) -> Keep {
        let has_anchor_outside = |pattern: &String| {
            let outside = pattern.split('{').next().unwrap_or_default();
            anchor(pattern).is_some_and(|anchor| words(outside).any(|word| word == anchor))
        };
        if self.spelled.iter().all(has_anchor_outside) { Keep::Blocks } else { Keep::Everything }
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let Some(source) = inspection.source_keeping(self.keep())? else {
            return Ok(Sighting::default());
        };
        let variables: Vec<&str> = self.conditions.iter().map(|c| c.variable.as_str()).collect();
        let patterns = self.in_language(source.dialect.language).unwrap_or_default();
        let lines = LazyCell::new(|| Lines::of(source.text()));
        let mut sighting = Sighting::default();
        let places = |spelled: &String| {
            let anchor = Wildcard(anchor(spelled)?.into());
            Some(Vec::from_iter(occurrences(source.text(), &anchor).map(|it| it.start)))
        };
        let places: Vec<_> = self.spelled.iter().map(places).collect();
        let each = patterns.iter().zip(&places);
        for found in
            each.flat_map(|(it, places)| it.matches(&source, &variables, places.as_deref()))
        {
            if inspection.hides(&source, found.node.start_byte()) {
                continue;
            }
            let mut strings = inspection.context.strings();
            let mut conditions = self.conditions.iter().zip(&found.variables);
            if conditions.all(|(c, node)| node.is_some_and(|n| c.holds(&source, n, &mut strings))) {
                sighting.found.push(self.finding(&source, &lines, found.node));
                if sighting.found.len() == inspection.wanted {
                    break;
                }
            }
            sighting.doubts.extend(strings.doubt);
        }
        Ok(sighting)
    }

    /// In a chain of calls over several lines, the line that matters is the one with the anchor.
    fn finding(&self, source: &Source, lines: &Lines<'_>, node: Node<'_>) -> Finding {
        let text = source.text_of(node);
        let anchors: Option<Vec<_>> = self.written.iter().map(|it| anchor(it)).collect();
        let anchor = anchors.into_iter().flatten().find_map(|it| Some((text.find(it)?, it)));
        let (offset, word) = anchor.unwrap_or_default();
        // A match can be a whole block, and an edit inside it is no new failure.
        source
            .finding(lines, node.byte_range(), node.start_byte() + offset)
            .about(Subject::named(word).holding(text).within(text))
    }
}

/// `$NAME` becomes `http.Server{$NAME` if it must match `\Ahttp\.Server\{`.
fn spelled_out(pattern: &str, conditions: &BTreeMap<String, Condition>) -> String {
    let mut spelled = pattern.to_owned();
    for (variable, condition) in conditions {
        let name = Wildcard(variable.trim_start_matches('$').to_owned());
        let is_one_node =
            |at: &usize| spelled[..*at].strip_suffix('$').is_some_and(|it| !it.ends_with('$'));
        let place = occurrences(&spelled, &name).map(|it| it.start).find(is_one_node);
        if let Some((at, start)) = place.zip(condition.matches.as_deref().and_then(start_of)) {
            spelled.insert_str(at - 1, &start);
        }
    }
    spelled
}

/// `http.` for a pattern that goes `&http.` up to its anchor. A variable is none.
fn qualifier(start: &str) -> &str {
    let Some(owner) = start.strip_suffix('.') else { return "" };
    let before = owner.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
    if before.ends_with('$') || before.len() == owner.len() { "" } else { &start[before.len()..] }
}

fn words(pattern: &str) -> impl Iterator<Item = &str> {
    let words = pattern.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
    words.filter(|word| !word.is_empty() && !word.contains('$'))
}

fn anchor(pattern: &str) -> Option<&str> {
    words(pattern).max_by_key(|word| word.len())
}

impl Constraint {
    fn holds(&self, source: &Source, node: Node<'_>, strings: &mut Strings<'_>) -> bool {
        let text = source.text_of(node);
        self.matches.as_ref().is_none_or(|wanted| wanted.is_match(text))
            && !self.unless.as_ref().is_some_and(|unwanted| unwanted.is_match(text))
            && self
                .string
                .as_ref()
                .is_none_or(|wanted| wanted.is_match(&strings.value(source, node)))
    }
}
