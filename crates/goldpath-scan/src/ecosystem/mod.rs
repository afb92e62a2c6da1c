//! Package ecosystems. Adding one takes a file beside this one and a line in [`ECOSYSTEMS`].

pub(crate) mod msbuild;
mod npm;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::inventory::{FileId, Inventory};
use crate::language::Language;
use crate::{Problem, Role, paths};

pub(crate) static ECOSYSTEMS: [&Ecosystem; 2] = [&msbuild::NUGET, &npm::NPM];

pub(crate) struct Ecosystem {
    pub name: &'static str,
    pub languages: &'static [&'static str],
    /// Judges a file name.
    pub is_manifest: fn(&str) -> bool,
    /// Folder names that hold installed dependencies wherever they are.
    pub installed_folders: &'static [&'static str],
    /// Folder names that hold build output when they are beside a manifest.
    pub output_folders: &'static [&'static str],
    /// The form in which two package names compare.
    pub normalize: fn(&str) -> String,
    /// Reads all of the ecosystem's manifests at once, since they inherit from each other.
    pub read: fn(&Inventory<'_>, &[FileId]) -> Vec<Package>,
}

impl Ecosystem {
    pub fn builds(&self, language: &Language) -> bool {
        self.languages.contains(&language.name)
    }
}

impl fmt::Debug for Ecosystem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// One manifest and the folder that it governs.
#[derive(Clone, Debug)]
pub struct Package {
    pub name: String,
    pub manifest: String,
    /// Empty at the root.
    pub folder: String,
    pub role: Role,
    pub dependencies: Vec<Dependency>,
    pub references: Vec<Reference>,
    /// Why the lists above may be incomplete.
    pub problems: Vec<Problem>,
    pub(crate) kind: &'static Ecosystem,
    pub(crate) file: FileId,
}

/// A dependency that a manifest declares directly.
#[derive(Clone, Debug)]
pub struct Dependency {
    pub name: String,
    pub version: Option<String>,
    pub kind: DependencyKind,
    /// The file that declares it, which the manifest may only inherit from.
    pub path: String,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DependencyKind {
    Runtime,
    /// Needed only to build, test or develop.
    Development,
}

/// A dependency on another package of the same repository.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The other package's manifest.
    pub target: String,
    pub path: String,
    pub line: u32,
}

impl Package {
    /// A package named after its folder, with nothing read yet.
    pub(crate) fn new(kind: &'static Ecosystem, inventory: &Inventory<'_>, file: FileId) -> Self {
        let manifest = &inventory.files[file];
        let folder = paths::parent(&manifest.path);
        Self {
            name: paths::name(folder).to_owned(),
            manifest: manifest.path.clone(),
            folder: folder.to_owned(),
            role: manifest.role,
            dependencies: Vec::new(),
            references: Vec::new(),
            problems: Vec::new(),
            kind,
            file,
        }
    }

    pub fn ecosystem(&self) -> &'static str {
        self.kind.name
    }
}
