//! A parsed file, whatever its format.

use std::borrow::Cow;

use serde_json::Value;

use crate::error::Error;
use crate::lines::Position;
use crate::node::Node;
use crate::place::{Place, Placed};
use crate::{json, toml, xml, yaml};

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

#[derive(Clone, Debug)]
pub struct Document {
    pub value: Value,
    place: Place,
}

impl Document {
    fn new(Placed { value, mut place }: Placed) -> Self {
        place.number(&mut 0);
        Self { value, place }
    }

    pub fn parse(text: &str, format: Format) -> Result<Self, Error> {
        let placed = match format {
            Format::Json => json::parse(text, false),
            Format::Jsonc => json::parse(text, true),
            Format::Yaml => yaml::parse(text),
            Format::Toml => toml::parse(text),
            Format::Xml => xml::parse(text),
        };
        placed.map(Self::new)
    }

    /// YAML in which every value is written where it is used.
    pub fn parse_yaml_without_aliases(text: &str) -> Result<Self, Error> {
        yaml::parse_without_aliases(text).map(Self::new)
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
        self.nearest_node(pointer).position()
    }

    /// The value at a JSON pointer, or else its nearest ancestor.
    pub fn nearest_node(&self, pointer: &str) -> Node<'_> {
        let mut node = self.root();
        for step in pointer.split('/').skip(1) {
            match node.step(&step.replace("~1", "/").replace("~0", "~")) {
                Some(child) => node = child,
                None => break,
            }
        }
        node
    }

    /// The JSON pointer of a node; none for a node of another document.
    pub fn pointer_to(&self, node: Node<'_>) -> Option<String> {
        self.root().pointer_to(node)
    }
}
