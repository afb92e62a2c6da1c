//! The contract file.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use goldpath_document::{Document, Error, Format, nearest};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: u64 = 1;

/// What a command-line program promises to the tools that drive it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Contract {
    /// The version of this file format.
    pub format: u64,
    /// The words that start the program.
    pub program: Vec<String>,
    /// The interface major.
    pub interface: u32,
    #[serde(default)]
    pub capabilities: Vec<String>,
    #[serde(default)]
    pub exit_codes: Vec<i32>,
    /// The exit code of each error code.
    #[serde(default)]
    pub error_codes: BTreeMap<String, i32>,
    /// A JSON pointer to the code in an error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error_code_at: Option<String>,
    #[serde(default)]
    pub streams: Streams,
    /// The schema of an error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The program's own flags, which every command accepts, and its commands.
    #[serde(default)]
    pub root: Command,
    /// Content by path. When there is any, the examples run in a new folder that has these files.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    pub examples: Vec<Example>,
    /// JSON Schemas by name. Each stands alone.
    #[serde(default)]
    pub schemas: BTreeMap<String, Value>,
}

/// Where the one JSON value goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Streams {
    pub result: Stream,
    pub error: Stream,
    /// Whether stderr may carry logs beside a value on stdout.
    pub logs_on_stderr: bool,
}

impl Default for Streams {
    fn default() -> Self {
        Self { result: Stream::Stdout, error: Stream::Stderr, logs_on_stderr: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stdout => "stdout",
            Self::Stderr => "stderr",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Command {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// By their main spelling, with its dashes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub flags: BTreeMap<String, Flag>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<Argument>,
    /// The schemas of which a result matches one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub output: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub commands: BTreeMap<String, Command>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Flag {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub takes: Takes,
    /// The only values that it accepts; any when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub required: bool,
    /// The commands below accept it too.
    #[serde(skip_serializing_if = "is_default")]
    pub global: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Takes {
    #[default]
    Nothing,
    Value,
    /// Only after `=`.
    OptionalValue,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Argument {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub required: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub many: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
}

/// An invocation that answers in JSON. Examples run in order, in one folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub args: Vec<String>,
    #[serde(default)]
    pub exit: i32,
    /// When left out, a result for exit 0 and an error for any other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gives: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Result,
    Error,
}

impl Example {
    pub(crate) fn outcome(&self) -> Outcome {
        self.gives.unwrap_or(if self.exit == 0 { Outcome::Result } else { Outcome::Error })
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Contract {
    /// A contract at interface 1 that promises only these commands and flags.
    pub fn new(program: Vec<String>, root: Command) -> Self {
        Self {
            format: FORMAT,
            program,
            interface: 1,
            capabilities: Vec::new(),
            exit_codes: Vec::new(),
            error_codes: BTreeMap::new(),
            error_code_at: None,
            streams: Streams::default(),
            error: None,
            root,
            files: BTreeMap::new(),
            examples: Vec::new(),
            schemas: BTreeMap::new(),
        }
    }

    pub fn parse(text: &str, format: Format) -> Result<Self, Error> {
        let document = Document::parse(text, format)?;
        let mistake = |pointer: &str, message: String, suggestion: Option<&str>| {
            Err(Error {
                position: document.position(pointer),
                message,
                suggestion: suggestion.map(String::from),
            })
        };
        if let Some(newer) = document.value["format"].as_u64().filter(|format| *format != FORMAT) {
            return mistake(
                "/format",
                format!("this is format {newer}, and this release reads format {FORMAT}"),
                None,
            );
        }
        let contract: Self = document.decode()?;
        if contract.program.is_empty() {
            return mistake("/program", "`program` needs at least one word".into(), None);
        }
        let stays_inside = |path: &&String| {
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
        };
        if let Some(path) = contract.files.keys().find(|path| !stays_inside(path)) {
            return mistake(
                "/files",
                format!("`{path}` is not a plain path inside the folder"),
                None,
            );
        }
        let mut named =
            Vec::from_iter(contract.error.iter().map(|name| ("/error".to_owned(), name)));
        let mut pending = vec![("/root".to_owned(), &contract.root)];
        while let Some((pointer, command)) = pending.pop() {
            named.extend(command.output.iter().map(|name| (format!("{pointer}/output"), name)));
            pending.extend(
                command
                    .commands
                    .iter()
                    .map(|(name, inner)| (format!("{pointer}/commands/{name}"), inner)),
            );
        }
        if let Some((pointer, name)) =
            named.iter().find(|(_, name)| !contract.schemas.contains_key(*name))
        {
            let known = contract.schemas.keys().map(String::as_str);
            return mistake(pointer, format!("there is no schema `{name}`"), nearest(name, known));
        }
        Ok(contract)
    }
}

impl Command {
    pub(crate) fn command(&self, word: &str) -> Option<&Self> {
        self.commands.get(word).or_else(|| {
            self.commands.values().find(|it| it.aliases.iter().any(|alias| alias == word))
        })
    }
}

/// Every spelling of every flag that the last command of `path` accepts, its own first. `path` starts at the root.
pub(crate) fn flags_of<'c>(path: &[&'c Command]) -> impl Iterator<Item = (&'c str, &'c Flag)> {
    let last = path.len().saturating_sub(1);
    let flags = path.iter().enumerate().rev().flat_map(move |(depth, command)| {
        command.flags.iter().filter(move |(_, flag)| depth == 0 || depth == last || flag.global)
    });
    flags.flat_map(|(name, flag)| {
        [name].into_iter().chain(&flag.aliases).map(move |name| (name.as_str(), flag))
    })
}
