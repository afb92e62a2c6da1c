//! JSON, YAML, TOML and XML as one value model that remembers where each value was written.
//!
//! Manifests, catalogs and configuration all load through [`Document`], so they share one set of
//! limits and every complaint about them has a line and a column.

mod decode;
mod json;
mod lines;
mod node;
mod toml;
mod xml;
mod yaml;

use std::borrow::Cow;

use serde_json::Value;

pub use decode::nearest;
pub use lines::{Lines, Position};
pub use node::Node;
use node::{Place, Placed};

/// How deep values may nest in any format.
pub const MAX_DEPTH: usize = 128;

/// Reads bytes as text: a BOM selects UTF-8 or UTF-16, and stray bytes become U+FFFD.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Json,
    /// JSON with comments and trailing commas.
    Jsonc,
    /// A file of several documents is an array of them.
    Yaml,
    Toml,
    /// An element is its text, or an object of `@attribute`s, `#text` and children. A repeated
    /// child is an array.
    Xml,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub position: Position,
    pub message: String,
    /// The nearest valid key or value, when the fault looks like a typing slip.
    pub suggestion: Option<String>,
}

impl Error {
    fn at(position: Position, message: impl ToString) -> Self {
        Self { position, message: message.to_string(), suggestion: None }
    }

    fn too_deep(position: Position) -> Self {
        Self::at(position, format!("nested more than {MAX_DEPTH} levels deep"))
    }
}

#[derive(Clone, Debug)]
pub struct Document {
    pub value: Value,
    place: Place,
}

impl Document {
    pub fn parse(text: &str, format: Format) -> Result<Self, Error> {
        let Placed { value, place } = match format {
            Format::Json => json::parse(text, false),
            Format::Jsonc => json::parse(text, true),
            Format::Yaml => yaml::parse(text),
            Format::Toml => toml::parse(text),
            Format::Xml => xml::parse(text),
        }?;
        Ok(Self { value, place })
    }

    /// YAML in which every value is written where it is used.
    pub fn parse_yaml_without_aliases(text: &str) -> Result<Self, Error> {
        let Placed { value, place } = yaml::parse_without_aliases(text)?;
        Ok(Self { value, place })
    }

    /// The YAML between the `---` lines that open a Markdown file; null when there are none.
    pub fn parse_front_matter(text: &str) -> Result<Self, Error> {
        let is_fence = |line: &&str| line.trim_end() == "---";
        let mut lines = text.split_inclusive('\n');
        let Some(opening) = lines.next().filter(is_fence) else {
            return Self::parse("", Format::Yaml);
        };
        let end =
            opening.len() + lines.take_while(|line| !is_fence(line)).map(str::len).sum::<usize>();
        if end == text.len() {
            return Err(Error::at(Position::START, "the front matter has no closing `---`"));
        }
        Self::parse(&text[..end], Format::Yaml)
    }

    pub fn root(&self) -> Node<'_> {
        Node::new(&self.value, &self.place)
    }

    /// Where the value at a JSON pointer was written, or else its nearest ancestor.
    pub fn position(&self, pointer: &str) -> Position {
        let mut node = self.root();
        for step in pointer.split('/').skip(1) {
            match node.step(&step.replace("~1", "/").replace("~0", "~")) {
                Some(child) => node = child,
                None => break,
            }
        }
        node.position()
    }
}
