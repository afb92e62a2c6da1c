//! `query`: JSONPath into JSON, YAML, TOML and XML files.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use goldpath_document::{Document, Error, Format, Lines, Site};
use goldpath_tree::{Problem, paths};
use serde_json_path::JsonPath;

use super::inspection::{Inspection, Sighting};
use super::selection::{Conditions, Queried, Selected};
use crate::detector::Syntax;
use crate::fault::Flaw;
use crate::matching::expression::Expression;
use crate::matching::lazy::Lazy;
use crate::scope::Scope;
use crate::verdict::Finding;

pub struct Query {
    paths: Vec<Lazy<JsonPath>>,
    matches: Option<Expression>,
    unless: Option<Expression>,
}

impl Query {
    pub fn compile(
        queries: &[String],
        matches: &Option<String>,
        unless: &Option<String>,
        scope: &Scope,
    ) -> Result<Self, Flaw> {
        require_path("query", scope)?;
        let parse = |query: &str| {
            JsonPath::parse(query).map_err(|error| format!("`{query}` is not JSONPath: {error}"))
        };
        Ok(Self {
            paths: queries.iter().map(|query| Lazy::new("query", query, parse)).collect(),
            matches: Expression::of("matches", matches),
            unless: Expression::of("unless", unless),
        })
    }

    pub fn verify(&self) -> Result<(), Flaw> {
        self.paths.iter().try_for_each(Lazy::verify)?;
        self.matches
            .iter()
            .chain(&self.unless)
            .try_for_each(|it| it.with("${folder}", || "x".into()).as_ref().unwrap_or(it).verify())
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let path = inspection.path();
        inspection.context.inventory.parse(inspection.file, |text| {
            let document =
                parse(inspection, text).map_err(|error| Problem::malformed(path, &error))?;
            let folder = || regex::escape(paths::name(paths::parent(path)));
            let [matches, unless] =
                [&self.matches, &self.unless].map(|it| it.as_ref()?.with("${folder}", folder));
            let conditions = Conditions {
                matches: matches.as_ref().or(self.matches.as_ref()),
                unless: unless.as_ref().or(self.unless.as_ref()),
            };
            let queries = self.paths.iter().filter_map(|it| Some((it.get()?, it.source())));
            // Several YAML documents are asked as a list of them, and then one by one.
            let each = document.root().items().filter(|_| document.is_several());
            let roots: Vec<_> = [document.root()].into_iter().chain(each).collect();
            let mut seen = HashSet::new();
            let nodes = queries
                .flat_map(|query| roots.iter().map(move |root| (query, *root)))
                // Keeping track of places costs more than the query, and most find nothing.
                .filter(|((query, _), root)| !query.query(root.value).is_empty())
                .flat_map(|((query, written), root)| {
                    let selected = query.query_located(root.value).into_iter();
                    selected.filter_map(move |found| Selected::at(root, found.location(), written))
                })
                .filter(|it| roots.len() == 1 || seen.insert(std::ptr::from_ref(it.node.value)));
            let file = LazyCell::new(|| Queried {
                path,
                text,
                lines: Lines::of(text),
                document: &document,
                conditions,
            });
            let accepted = nodes.flat_map(|it| conditions.accepted(it));
            Ok(accepted.flat_map(|it| file.findings(&it)).take(inspection.wanted).collect())
        })
    }
}

pub fn require_path(key: &'static str, scope: &Scope) -> Result<(), Flaw> {
    match scope.names_a_path() {
        true => Ok(()),
        false => {
            Err(Flaw::at(key, format!("`{key}` needs a `path` that says which files to read")))
        }
    }
}

pub fn malformed(syntax: Option<Syntax>, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
    let path = inspection.path();
    let finding = |text: &str, error: Error| {
        let (lines, line) = (Lines::of(text), error.position.line);
        let site = Site::on_line(&lines, line, lines.text(line));
        Finding::new(path, site, &format!("does not parse: {error}")).on_line(line)
    };
    inspection.context.inventory.parse(inspection.file, |text| {
        let error = match syntax {
            Some(Syntax::Json) => Document::parse(text, Format::Json).err(),
            Some(Syntax::JsonWithComments) => Document::parse_json_with_comments(text).err(),
            None => parse(inspection, text).err(),
        };
        Ok(error.map(|error| finding(text, error)).into_iter().collect())
    })
}

fn parse(inspection: Inspection<'_>, text: &str) -> Result<Arc<Document>, Error> {
    let path = inspection.path();
    match paths::has_extension(path, &["md", "mdc", "mdx", "markdown"]) {
        true => Document::parse_front_matter(text).map(Arc::new),
        false => inspection.context.inventory.document_in(inspection.file, text, format_of(path)),
    }
}

/// YAML is the default, since it also reads the JSON of files such as `.prettierrc`.
fn format_of(path: &str) -> Format {
    const XML: [&str; 9] =
        ["xml", "csproj", "fsproj", "vbproj", "props", "targets", "config", "slnx", "nuspec"];
    if paths::has_extension(path, &["json", "jsonc"]) {
        Format::Jsonc
    } else if paths::has_extension(path, &["toml"]) {
        Format::Toml
    } else if paths::has_extension(path, &XML) {
        Format::Xml
    } else {
        Format::Yaml
    }
}
