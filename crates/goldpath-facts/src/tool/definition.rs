//! The tool table as it is written.

use std::collections::BTreeMap;

use goldpath_document::List;
use schemars::JsonSchema;
use serde::Deserialize;

use super::pattern::Pattern;
use super::purpose::Purpose;
use super::token::TokenTable;

/// The content of a file in `tools`, or what a catalog adds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ToolTable {
    pub tools: BTreeMap<String, Tool>,
    /// The commands that each runs. An empty text says that it runs none that the table knows.
    pub actions: BTreeMap<String, String>,
    pub hooks: BTreeMap<String, String>,
    pub token: TokenTable,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub struct Tool {
    /// Other names of the program. `*-manage` is any that ends so.
    pub names: List<String>,
    /// The ecosystems whose code it works on. Without one it serves all.
    pub ecosystem: List<String>,
    /// Its options that take the next word as their value, besides those under `folder` and `package`.
    pub values: List<String>,
    /// Options of one letter that may follow other letters, or have the next word joined on: `-wC api`, `-mpip`.
    pub joins: List<String>,
    /// For a subcommand, those of `values` that take none after it.
    pub switches: BTreeMap<String, List<String>>,
    /// Options that name the folder, or the manifest, to work in.
    pub folder: List<String>,
    /// Options that name the packages to work on.
    pub package: List<String>,
    /// Arguments with which it works on every package below its folder.
    pub every_package: List<Pattern>,
    /// Those of `values` that name a variable which the command that it starts does not get.
    pub unsets: List<String>,
    /// Variables that hold more of its options.
    pub options_from: List<String>,
    /// The names of its lock file, for `check-lock` and `repair-lock`.
    pub lock_files: List<String>,
    /// Its own configuration, which is read too.
    pub settings: Option<Settings>,
    /// A file of the repository with this name is the tool itself, as `gradlew` is.
    pub committed: bool,
    /// Arguments with which it succeeds whatever it finds.
    pub never_fails: List<Pattern>,
    /// At the end of a pipe, it fails when its input reports a failure.
    pub relays: bool,
    /// An option without which it does not.
    pub relays_with: Option<String>,
    pub uses: List<Use>,
}

/// A kind of configuration that changes what a command does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "ToolSettings")]
pub enum Settings {
    /// The switches in `pom.xml` are options too: `-DskipTests=true`.
    Pom,
    /// A build script may ignore failed tests.
    Gradle,
    /// It checks only what `tsconfig.json` takes in, and follows references only with `--build`.
    Tsconfig,
}

/// One way to call a tool.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
#[schemars(rename = "ToolUse")]
pub struct Use {
    /// The arguments fit one of these. Without one, every call does.
    pub when: List<Pattern>,
    /// The arguments fit none of these.
    pub unless: List<Pattern>,
    pub does: List<Purpose>,
    /// What it does if a script reads its output and can fail on that, as with `gofmt -l`.
    pub prints: List<Purpose>,
    /// What it goes on to run. Of several uses that fit, the first is followed.
    pub follows: Option<Follow>,
    /// Operands that stand before what it runs, as the duration does in `timeout 60 make`.
    pub skip: usize,
    /// What it runs stands after one of these options, not after the subcommand.
    pub after: List<String>,
    /// Options after the task's name are the task's, so they pick no package or folder.
    pub passes_on: bool,
    /// The program that the rest is for, where the words do not name it: `cargo` in `cargo hack test`.
    pub program: Option<String>,
    /// The tasks that it runs, where the operands do not name them.
    pub tasks: List<String>,
}

/// Where a command leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Follow {
    /// The rest of the words are a command.
    Command,
    /// Each operand is a line of shell.
    Commands,
    /// A shell script: a file, `-c TEXT` or the input.
    Shell,
    /// A program in another language: a file, a folder or `-m MODULE`.
    Script,
    /// A build whose steps are code. It may run anything, unless its source is in the repository.
    Program,
    /// The first operand is a script in `package.json`.
    PackageScript,
    /// The same, or else a command.
    PackageScriptOrCommand,
    /// Every operand is a script in `package.json`, or a glob of them.
    PackageScripts,
    /// Tasks across the packages of a JavaScript workspace.
    WorkspaceTasks,
    CargoAlias,
    CargoMake,
    Make,
    Just,
    Taskfile,
    Tox,
    Nox,
    /// The commands that it runs around the build of each wheel.
    Cibuildwheel,
    /// A task in the tool's own TOML or JSON file, or its table in `pyproject.toml`; or else a command.
    TomlTask,
    PreCommit,
    Lefthook,
    /// The linters that `.trunk/trunk.yaml` enables.
    Trunk,
    /// The stages of a Dockerfile.
    Image,
    Earthfile,
    /// The targets of a Bake file.
    Bake,
    /// An image, then the command to run in it.
    Container,
    /// The services of a Compose file.
    Compose,
}

impl Follow {
    /// Whether the tool's own arguments end at the operand that it runs.
    pub(crate) fn hands_over(self) -> bool {
        matches!(
            self,
            Self::Command
                | Self::Shell
                | Self::Script
                | Self::TomlTask
                | Self::Container
                | Self::Just
        )
    }
}
