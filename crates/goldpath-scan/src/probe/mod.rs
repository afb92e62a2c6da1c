//! The primitives: what one leaf of a detector looks for in one file.

mod code;
mod dependency;
mod image;
mod import;
mod layer;
mod mention;
mod query;
mod reaches;
mod survey;

use std::ops::Range;
use std::sync::Arc;

use goldpath_document::Lines;
use goldpath_facts::container::is_dockerfile;
use goldpath_facts::{File, FileId};
use goldpath_tree::{Problem, Role};

use crate::language::dialect::{Dialect, Use};
use crate::program::{Expression, Flaw, LeafId, Scope, Wildcard};
use crate::scan::Scan;
use crate::syntax::words::{is_on_comment_line, occurrences};
use crate::syntax::{Focus, Source};
use crate::{Detector, Finding};

pub(crate) use layer::LayerCache;
pub(crate) use reaches::ReachCache;

pub(crate) enum Probe {
    /// The file exists.
    Presence,
    Dependency(dependency::Dependencies),
    Manifest(dependency::Dependencies),
    Survey(survey::Survey),
    BaseImage(image::BaseImages),
    Malformed,
    Query(query::Query),
    Text(Expression),
    Mention(mention::Mentions),
    Code(code::Patterns),
    Import(import::Imports),
    Reaches(reaches::Reaches),
}

/// One file put before one leaf.
#[derive(Clone, Copy)]
pub(crate) struct Inspection<'s> {
    pub scan: &'s Scan<'s>,
    pub leaf: LeafId,
    pub file: FileId,
    /// How many findings are enough.
    pub wanted: usize,
}

impl<'s> Inspection<'s> {
    fn path(&self) -> &'s str {
        &self.scan.inventory.files()[self.file].path
    }

    /// Whether the offset is in test code inside a product file, and the leaf leaves tests out.
    fn hides(&self, source: &Source, offset: usize) -> bool {
        !self.scan.program.leaves[self.leaf].scope.has_role(Role::Test)
            && (source.dialect.is_test_code)(source.code(), offset)
    }

    /// The file parsed around the leaf's anchors, unless its text shows that it has none.
    fn source(&self) -> Result<Option<Arc<Source>>, Problem> {
        self.scan.source(self.file, Focus::Leaf(self.leaf))
    }
}

/// What an inspection brought. Doubts matter even beside findings, when all of them are wanted.
#[derive(Default)]
pub(crate) struct Sighting {
    pub found: Vec<Finding>,
    pub doubts: Vec<Problem>,
}

impl FromIterator<Finding> for Sighting {
    fn from_iter<I: IntoIterator<Item = Finding>>(found: I) -> Self {
        Self { found: found.into_iter().collect(), doubts: Vec::new() }
    }
}

/// The key of a detector's one test, after checking that its other keys go with it.
pub(crate) fn test_key(detector: &Detector) -> Result<Option<&'static str>, Flaw> {
    let tests = [
        ("dependency", !detector.dependency.is_empty()),
        ("query", !detector.query.is_empty()),
        ("text", detector.text.is_some()),
        ("call", !detector.call.is_empty()),
        ("annotation", !detector.annotation.is_empty()),
        ("derives", !detector.derives.is_empty()),
        ("creates", !detector.creates.is_empty()),
        ("name", !detector.name.is_empty()),
        ("code", !detector.code.is_empty()),
        ("import", !detector.import.is_empty()),
        ("reaches", !detector.reaches.is_empty()),
        ("uses-layer", detector.uses_layer.is_some()),
        ("manifest", !detector.manifest.is_empty()),
        ("main-language", !detector.main_language.is_empty()),
        ("ci", detector.ci.is_some()),
        ("ci-uses", detector.ci_uses.is_some()),
        ("base-image", detector.base_image.is_some()),
        ("malformed", detector.malformed),
        ("here-or-above", detector.here_or_above.is_some()),
        ("with-references", detector.with_references.is_some()),
        ("in-repository", detector.in_repository.is_some()),
        ("all", !detector.all.is_empty()),
        ("any", !detector.any.is_empty()),
        ("not", detector.not.is_some()),
        ("signal", detector.signal.is_some()),
        ("some-package", detector.some_package.is_some()),
        ("some-file", detector.some_file.is_some()),
    ];
    let with_arguments = &["call", "annotation", "creates"][..];
    let options = [
        ("ecosystem", !detector.ecosystem.is_empty(), &["dependency"][..]),
        ("kind", detector.kind.is_some(), &["dependency"]),
        ("matches", detector.matches.is_some(), &["query"]),
        ("unless", detector.unless.is_some(), &["query", "ci", "ci-uses", "base-image"]),
        ("argument", detector.argument.is_some(), with_arguments),
        ("any-argument", detector.any_argument.is_some(), with_arguments),
        ("receiver", !detector.receiver.is_empty(), &["call"]),
        ("where", !detector.conditions.is_empty(), &["code"]),
    ];
    let mut given = tests.into_iter().filter_map(|(key, is_given)| is_given.then_some(key));
    let test = given.next();
    if let (Some(first), Some(second)) = (test, given.next()) {
        let cause =
            format!("`{first}` and `{second}` are two tests: list them under `all` or `any`");
        return Err(Flaw::at(second, cause));
    }
    for (key, is_given, tests) in options {
        if is_given && !test.is_some_and(|test| tests.contains(&test)) {
            return Err(Flaw::at(key, format!("`{key}` only goes with `{}`", tests.join("`, `"))));
        }
    }
    Ok(test)
}

impl Probe {
    pub fn compile(detector: &Detector, scope: &Scope) -> Result<Self, Flaw> {
        let mention = |key, names: &[String], usage| {
            mention::Mentions::compile(detector, key, names, usage).map(Self::Mention)
        };
        match test_key(detector)? {
            Some("dependency") => dependency::Dependencies::compile(detector).map(Self::Dependency),
            Some("query") => query::Query::compile(detector, scope).map(Self::Query),
            Some(key @ "call") => mention(key, &detector.call, Some(Use::Call)),
            Some(key @ "annotation") => mention(key, &detector.annotation, Some(Use::Annotation)),
            Some(key @ "derives") => mention(key, &detector.derives, Some(Use::Base)),
            Some(key @ "creates") => mention(key, &detector.creates, Some(Use::Construction)),
            Some(key @ "name") => mention(key, &detector.name, None),
            Some("code") => code::Patterns::compile(detector, scope).map(Self::Code),
            Some("manifest") => dependency::Dependencies::compile(detector).map(Self::Manifest),
            Some("ci" | "ci-uses" | "main-language") => {
                survey::Survey::compile(detector).map(Self::Survey)
            }
            Some("base-image") => Ok(Expression::of("base-image", &detector.base_image).map_or(
                Self::Presence,
                |matches| {
                    Self::BaseImage(image::BaseImages {
                        matches,
                        unless: Expression::of("unless", &detector.unless),
                    })
                },
            )),
            Some(key @ "malformed") => query::require_path(key, scope).map(|()| Self::Malformed),
            Some("import" | "uses-layer") => Ok(Self::Import(import::Imports::compile(detector))),
            Some("reaches") => reaches::Reaches::compile(detector).map(Self::Reaches),
            _ => Ok(Expression::of("text", &detector.text).map_or(Self::Presence, Self::Text)),
        }
    }

    pub fn verify(&self, scope: &Scope) -> Result<(), Flaw> {
        match self {
            Self::Query(query) => query.verify(),
            Self::Text(expression) => expression.verify(),
            Self::Mention(mentions) => mentions.verify(),
            Self::Code(patterns) => patterns.verify(scope),
            Self::Survey(survey) => survey.verify(),
            Self::BaseImage(images) => images.verify(),
            _ => Ok(()),
        }
    }

    /// Whether it reads source code.
    pub fn reads_code(&self) -> bool {
        matches!(self, Self::Mention(_) | Self::Code(_) | Self::Import(_) | Self::Reaches(_))
    }

    /// Whether it reads what packages declare. Those are asked about through their manifests.
    pub fn reads_manifests(&self) -> bool {
        matches!(self, Self::Dependency(_) | Self::Manifest(_) | Self::Import(_))
    }

    pub fn reads_only_manifests(&self) -> bool {
        self.reads_manifests() && !self.reads_code()
    }

    pub fn can_judge(&self, file: &File) -> bool {
        match self {
            Self::BaseImage(_) => file.language.is_none() && is_dockerfile(&file.path),
            _ => !self.reads_code() || file.language.is_some(),
        }
    }

    /// Words of which a source file must hold one to matter; `None` when any file may.
    pub fn anchors(&self) -> Option<Vec<Wildcard>> {
        match self {
            Self::Mention(mentions) => Some(mentions.anchors()),
            Self::Code(patterns) => patterns.anchors(),
            Self::Import(imports) => imports.anchors(),
            Self::Reaches(reaches) => Some(reaches.anchors()),
            _ => None,
        }
    }

    /// Whether an anchor found at `word` is worth a parse, judging by the text around it.
    pub fn is_promising(&self, text: &str, word: Range<usize>, dialect: &Dialect) -> bool {
        let fits = match self {
            Self::Mention(mentions) => mentions.is_promising(text, word.clone(), dialect),
            _ => true,
        };
        fits && !is_on_comment_line(text, word.start, dialect.line_comment)
    }

    /// The offsets of all promising anchors; `None` when it has no anchors.
    pub fn promising_places(&self, text: &str, dialect: &Dialect) -> Option<Vec<usize>> {
        let anchors = self.anchors()?;
        let words = anchors.iter().flat_map(|anchor| occurrences(text, anchor));
        let promising = words.filter(|word| self.is_promising(text, word.clone(), dialect));
        Some(promising.map(|word| word.start).collect())
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Sighting {
        let Inspection { scan, leaf, file, wanted } = inspection;
        let sighting = match self {
            Self::Presence => scan.inventory.content_of(file).map(|_| {
                let phrase = scan.program.leaves[leaf].label();
                Sighting::from_iter([Finding::new(inspection.path(), 1, phrase)])
            }),
            Self::Text(expression) => scan.inventory.with_text(file, |text| {
                let lines = std::cell::LazyCell::new(|| Lines::of(text));
                let matches = expression.get().into_iter().flat_map(|regex| regex.find_iter(text));
                let mut last_line = 0;
                let numbers = matches.map(|found| lines.position(found.start()).line);
                let numbers =
                    numbers.filter(|&line| std::mem::replace(&mut last_line, line) != line);
                let finding = |line| Finding::new(inspection.path(), line, lines.text(line));
                numbers.take(wanted).map(finding).collect()
            }),
            Self::Dependency(dependencies) => Ok(dependencies.inspect(inspection)),
            Self::Manifest(ecosystems) => Ok(ecosystems.inspect_kind(inspection)),
            Self::Survey(survey) => Ok(survey.take(scan, [file].into_iter(), wanted)),
            Self::BaseImage(images) => images.inspect(inspection),
            Self::Malformed => query::malformed(inspection),
            Self::Query(query) => query.inspect(inspection),
            Self::Mention(mentions) => mentions.inspect(inspection),
            Self::Code(patterns) => patterns.inspect(inspection),
            Self::Import(imports) => imports.inspect(inspection),
            Self::Reaches(reaches) => Ok(reaches.inspect(inspection)),
        };
        sighting.unwrap_or_else(|problem| Sighting { found: Vec::new(), doubts: vec![problem] })
    }
}
