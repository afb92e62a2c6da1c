//! A recipe together with its seven files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use goldpath_document::Document;

use super::files::{FILES, RECIPE, clean};
use super::folder::{self, MAX_FILE_MIB, MIB};
use super::{Dialect, Recipe, RecipeError, SCHEMA_VERSION, placeholder, rules};

#[derive(Clone, Debug)]
pub struct Bundle {
    pub recipe: Recipe,
    /// The seven files, by their names in [`FILES`].
    pub files: BTreeMap<String, String>,
    /// Where the bundle was read from, if from a disk.
    pub folder: Option<PathBuf>,
}

impl Bundle {
    pub fn load(folder: &Path, dialect: Dialect) -> Result<Self, RecipeError> {
        let files = folder::read(folder, dialect)?;
        // `.` and `..` do not say what the folder is called.
        let real = folder.canonicalize().map_err(RecipeError::reading(folder))?;
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let bundle = Self::assemble(files, dialect, Some(&name));
        Ok(Self {
            folder: Some(folder.to_owned()),
            ..bundle.map_err(|error| error.inside(folder))?
        })
    }

    /// Files other than the seven are dropped.
    pub fn from_files(
        files: BTreeMap<String, String>,
        dialect: Dialect,
    ) -> Result<Self, RecipeError> {
        Self::assemble(files, dialect, None)
    }

    fn assemble(
        mut given: BTreeMap<String, String>,
        dialect: Dialect,
        folder_name: Option<&str>,
    ) -> Result<Self, RecipeError> {
        let mut files = BTreeMap::new();
        // recipe.yml comes first: without it, the folder is no bundle at all.
        for name in [RECIPE].into_iter().chain(FILES.into_iter().filter(|name| *name != RECIPE)) {
            let text =
                given.remove(name).ok_or_else(|| RecipeError::MissingFile { path: name.into() })?;
            if text.len() > MAX_FILE_MIB * MIB {
                return Err(RecipeError::too_large(name, MAX_FILE_MIB, "MiB"));
            }
            let text = if dialect == Dialect::Native { clean(&text) } else { text };
            files.insert(name.to_owned(), text);
        }
        let recipe = parse(&clean(&files[RECIPE]), dialect, folder_name)?;
        let bundle = Self { recipe, files, folder: None };
        if dialect == Dialect::Awf
            && let Some((file, line, word)) = bundle.placeholders().next()
        {
            return Err(RecipeError::invalid(file, line, format!("`{word}` is placeholder text")));
        }
        Ok(bundle)
    }

    /// The text of one of the seven files.
    pub fn file(&self, name: &str) -> &str {
        self.files.get(name).map_or("", String::as_str)
    }

    /// Lowercase hex over each file's name and content, in name order.
    pub fn content_sha256(&self) -> String {
        let parts = self.files.iter().flat_map(|(name, text)| [name, "\0", text, "\0"]);
        goldpath_transaction::sha256_hex(parts.collect::<String>().as_bytes())
    }

    /// Whether [`Dialect::Awf`] would accept this bundle too.
    pub fn suits_awf(&self) -> bool {
        rules::check_awf(&self.recipe).is_ok() && self.placeholders().next().is_none()
    }

    /// The file, line and text of each placeholder.
    pub(super) fn placeholders(&self) -> impl Iterator<Item = (&str, u32, &str)> {
        self.files.iter().flat_map(|(name, text)| {
            placeholder::find(text).map(move |(line, word)| (name.as_str(), line, word))
        })
    }
}

fn parse(text: &str, dialect: Dialect, folder_name: Option<&str>) -> Result<Recipe, RecipeError> {
    let unreadable = |error: goldpath_document::Error| {
        let hint = error.suggestion.map(|word| format!(" (did you mean `{word}`?)"));
        RecipeError::invalid(RECIPE, error.position.line, error.message + &hint.unwrap_or_default())
    };
    let document = Document::parse_yaml_without_aliases(text).map_err(unreadable)?;
    let broken = |fault: rules::Fault| {
        let key = fault.pointer[1..].replace('/', ".");
        let line = document.position(&fault.pointer).line;
        RecipeError::invalid(RECIPE, line, format!("`{key}` {}", fault.cause))
    };
    if !document.value.is_object() {
        let cause = "expected one mapping, with keys such as `schema_version` and `id`";
        return Err(RecipeError::invalid(RECIPE, 1, cause));
    }
    // Before decoding, because another version's keys would only be reported as unknown.
    if let Some(version) = document.value["schema_version"].as_u64() {
        rules::check_schema_version(version, SCHEMA_VERSION.into()).map_err(broken)?;
    }
    let recipe = document.decode().map_err(unreadable)?;
    rules::check(&recipe, folder_name).map_err(broken)?;
    if dialect == Dialect::Awf {
        rules::check_awf(&recipe).map_err(broken)?;
    }
    Ok(recipe)
}
