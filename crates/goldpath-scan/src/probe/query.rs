//! `query`: JSONPath into JSON, YAML, TOML and XML files.

use goldpath_document::{Document, Format, Lines, Node};
use serde_json::Value;
use serde_json_path::{JsonPath, NormalizedPath};

use super::{Inspection, Sighting};
use crate::program::{Expression, Flaw, Lazy, Scope};
use crate::{Detector, Finding, Problem, paths};

pub struct Query {
    paths: Vec<Lazy<JsonPath>>,
    matches: Option<Expression>,
    unless: Option<Expression>,
}

impl Query {
    pub fn compile(detector: &Detector, scope: &Scope) -> Result<Self, Flaw> {
        if !scope.names_a_path() {
            return Err(Flaw::at("query", "`query` needs a `path` that says which files to read"));
        }
        let parse = |query: &str| {
            JsonPath::parse(query).map_err(|error| format!("`{query}` is not JSONPath: {error}"))
        };
        Ok(Self {
            paths: detector.query.iter().map(|query| Lazy::new("query", query, parse)).collect(),
            matches: Expression::of("matches", &detector.matches),
            unless: Expression::of("unless", &detector.unless),
        })
    }

    pub fn verify(&self) -> Result<(), Flaw> {
        self.paths.iter().try_for_each(Lazy::verify)?;
        self.matches.iter().chain(&self.unless).try_for_each(Expression::verify)
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let path = inspection.path();
        inspection.scan.inventory.parse(inspection.file, |text| {
            let document = Document::parse(text, format_of(path))
                .map_err(|error| Problem::malformed(path, &error))?;
            let queries = self.paths.iter().filter_map(Lazy::get);
            let selected = queries.flat_map(|query| query.query_located(&document.value));
            let nodes = selected.filter_map(|found| locate(document.root(), found.location()));
            let lines = Lines::of(text);
            let finding = |node: Node<'_>| Finding::new(path, node.line(), lines.text(node.line()));
            let wanted = nodes.flat_map(|node| self.accepted(node)).take(inspection.wanted);
            Ok(wanted.map(finding).collect())
        })
    }

    /// The node itself, or with a condition those of its items that meet it.
    fn accepted<'d>(&self, node: Node<'d>) -> Vec<Node<'d>> {
        if self.matches.is_none() && self.unless.is_none() {
            return vec![node];
        }
        let meets_conditions = |item: &Node<'_>| {
            let text = item.text().map_or_else(|| Value::to_string(item.value), str::to_owned);
            self.matches.as_ref().is_none_or(|expression| expression.is_match(&text))
                && !self.unless.as_ref().is_some_and(|expression| expression.is_match(&text))
        };
        node.items().filter(meets_conditions).collect()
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
