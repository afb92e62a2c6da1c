//! `query`: JSONPath into JSON, YAML, TOML and XML files.

use std::collections::HashSet;
use std::ops::Range;

use goldpath_document::{Document, Error, Format, Lines, Node, Site, locate_in_string};
use goldpath_tree::{Problem, paths};
use serde_json::Value;
use serde_json_path::{JsonPath, NormalizedPath};

use super::inspection::{Inspection, Sighting};
use crate::detector::Syntax;
use crate::fault::Flaw;
use crate::matching::lazy::{Expression, Lazy};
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
            .try_for_each(|it| it.with("${folder}", "x").as_ref().unwrap_or(it).verify())
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let path = inspection.path();
        inspection.context.inventory.parse(inspection.file, |text| {
            let document = parse(path, text).map_err(|error| Problem::malformed(path, &error))?;
            let folder = regex::escape(paths::name(paths::parent(path)));
            let [matches, unless] =
                [&self.matches, &self.unless].map(|it| it.as_ref()?.with("${folder}", &folder));
            let conditions = [
                matches.as_ref().or(self.matches.as_ref()),
                unless.as_ref().or(self.unless.as_ref()),
            ];
            let queries = self.paths.iter().filter_map(Lazy::get);
            // Several YAML documents are asked as a list of them, and then one by one.
            let each = document.root().items().filter(|_| document.is_several());
            let roots: Vec<_> = [document.root()].into_iter().chain(each).collect();
            let mut seen = HashSet::new();
            let nodes = queries
                .flat_map(|query| roots.iter().map(move |root| (query, *root)))
                .flat_map(|(query, root)| {
                    let selected = query.query_located(root.value).into_iter();
                    selected.filter_map(move |found| locate(root, found.location()))
                })
                .filter(|node| roots.len() == 1 || seen.insert(std::ptr::from_ref(node.value)));
            let lines = Lines::of(text);
            let finding = |node: Node<'_>| {
                let key_line = lines.text(node.line());
                let Some(part) = match_in_block(node, text, conditions[0]) else {
                    return Finding::new(path, document.site(node), key_line).on_line(node.line());
                };
                Finding {
                    pointer: document.pointer_to(node),
                    ..Finding::in_text(path, &lines, part)
                }
                .known_as(key_line)
            };
            let wanted = nodes.flat_map(|node| accepted(node, conditions)).take(inspection.wanted);
            Ok(wanted.map(finding).collect())
        })
    }
}

/// In a string of several lines, such as a script, where the first match is written.
fn match_in_block(
    node: Node<'_>,
    source: &str,
    matches: Option<&Expression>,
) -> Option<Range<usize>> {
    let value = node.value.as_str().filter(|_| source[node.range()].trim_end().contains('\n'))?;
    let found = matches?.get()?.find(value)?;
    Some(locate_in_string(source, node.value_range(), value, found.range()))
}

/// The node itself, or with a condition those of its items that meet it.
fn accepted<'d>(node: Node<'d>, [matches, unless]: [Option<&Expression>; 2]) -> Vec<Node<'d>> {
    if matches.is_none() && unless.is_none() {
        return vec![node];
    }
    let meets_conditions = |item: &Node<'_>| {
        let text = item.text().map_or_else(|| Value::to_string(item.value), str::to_owned);
        matches.is_none_or(|it| it.is_match(&text)) && !unless.is_some_and(|it| it.is_match(&text))
    };
    node.items().filter(meets_conditions).collect()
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
        let parsed = match syntax {
            Some(Syntax::Json) => Document::parse(text, Format::Json),
            Some(Syntax::JsonWithComments) => Document::parse_json_with_comments(text),
            None => parse(path, text),
        };
        Ok(parsed.err().map(|error| finding(text, error)).into_iter().collect())
    })
}

fn parse(path: &str, text: &str) -> Result<Document, Error> {
    match paths::has_extension(path, &["md", "mdc", "mdx", "markdown"]) {
        true => Document::parse_front_matter(text),
        false => Document::parse(text, format_of(path)),
    }
}

fn locate<'d>(root: Node<'d>, location: &NormalizedPath<'_>) -> Option<Node<'d>> {
    location.iter().try_fold(root, |node, step| match step.as_name() {
        Some(name) => node.get(name),
        None => node.items().nth(step.as_index()?),
    })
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
