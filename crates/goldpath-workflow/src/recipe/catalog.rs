//! Recipes by id. A bundle is read only when it is asked for, so a broken one spoils no other.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{FILES, RECIPE};
use super::folder::MIB;
use super::{Bundle, Dialect, Recipe, RecipeError, is_valid_id};

/// The file that makes a folder a plain skill.
pub const SKILL: &str = "SKILL.md";

const MAX_RECIPES: usize = 512;
const MAX_CATALOG_MIB: usize = 64;
const MAX_SUGGESTIONS: usize = 3;

/// A built-in bundle. Tests hold these to the rules, so a run does not check them again.
#[derive(Debug)]
struct Embedded {
    id: &'static str,
    json: &'static str,
    files: [&'static str; FILES.len()],
}

include!(concat!(env!("OUT_DIR"), "/recipes.rs"));

impl Embedded {
    fn recipe(&self) -> Result<Recipe, RecipeError> {
        serde_json::from_str(self.json).map_err(|error| {
            RecipeError::invalid(RECIPE, 1, error.to_string()).inside(Path::new(self.id))
        })
    }

    fn bundle(&self) -> Result<Bundle, RecipeError> {
        let files = FILES.into_iter().zip(self.files);
        let files = files.map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
        Ok(Bundle { recipe: self.recipe()?, files, folder: None })
    }
}

#[derive(Clone, Debug)]
enum Source {
    Builtin(&'static Embedded),
    Folder(PathBuf, Dialect),
    /// A plain Agent Skill, which can be installed but has no recipe to list or show.
    Skill(PathBuf),
}

impl Source {
    fn of(folder: PathBuf, dialect: Dialect) -> Self {
        let is_skill = dialect == Dialect::Native
            && folder.join(SKILL).exists()
            && !folder.join(RECIPE).exists();
        if is_skill { Self::Skill(folder) } else { Self::Folder(folder, dialect) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    sources: BTreeMap<String, Source>,
}

impl Catalog {
    pub fn builtin() -> Self {
        let sources = BUILTINS.iter().map(|bundle| (bundle.id.to_owned(), Source::Builtin(bundle)));
        Self { sources: sources.collect() }
    }

    /// A folder of bundles. Plain files and hidden folders in it are ignored.
    pub fn open(folder: &Path, dialect: Dialect) -> Result<Self, RecipeError> {
        let mut sources = BTreeMap::new();
        for entry in fs::read_dir(folder).map_err(RecipeError::reading(folder))? {
            let entry = entry.map_err(RecipeError::reading(folder))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name == RECIPE {
                let cause = "this is one recipe; name the folder above it as the catalog";
                return Err(RecipeError::invalid(entry.path(), 1, cause));
            }
            if !name.starts_with('.') && entry.path().is_dir() {
                sources.insert(name, Source::of(entry.path(), dialect));
            }
            if sources.len() > MAX_RECIPES {
                return Err(RecipeError::too_large(folder, MAX_RECIPES, "recipes"));
            }
        }
        Ok(Self { sources })
    }

    /// Adds the recipes of `other`, which replace those of the same id.
    pub fn with(mut self, other: Self) -> Self {
        self.sources.extend(other.sources);
        self
    }

    /// Of the recipes, in alphabetical order.
    pub fn ids(&self) -> Vec<&str> {
        self.sources.keys().map(String::as_str).filter(|id| !self.is_skill(id)).collect()
    }

    pub fn is_skill(&self, id: &str) -> bool {
        matches!(self.sources.get(id), Some(Source::Skill(_)))
    }

    /// Where an added recipe or skill is kept.
    pub fn folder(&self, id: &str) -> Option<&Path> {
        match self.sources.get(id)? {
            Source::Builtin(_) => None,
            Source::Folder(folder, _) | Source::Skill(folder) => Some(folder),
        }
    }

    pub fn is_builtin(&self, id: &str) -> bool {
        matches!(self.sources.get(id), Some(Source::Builtin(_)))
    }

    /// In the order of their ids.
    pub fn recipes(&self) -> Result<Vec<Recipe>, RecipeError> {
        let mut bytes = 0;
        let recipes = self.ids().into_iter().map(|id| match &self.sources[id] {
            Source::Builtin(embedded) => embedded.recipe(),
            Source::Folder(folder, _) | Source::Skill(folder) => {
                let bundle = self.load(id)?;
                bytes += bundle.files.values().map(String::len).sum::<usize>();
                if bytes > MAX_CATALOG_MIB * MIB {
                    let catalog = folder.parent().unwrap_or(folder);
                    return Err(RecipeError::too_large(catalog, MAX_CATALOG_MIB, "MiB"));
                }
                Ok(bundle.recipe)
            }
        });
        recipes.collect()
    }

    pub fn get(&self, id: &str) -> Result<Bundle, RecipeError> {
        if !is_valid_id(id) {
            return Err(RecipeError::MalformedId { id: id.to_owned() });
        }
        self.load(id)
    }

    fn load(&self, id: &str) -> Result<Bundle, RecipeError> {
        match self.sources.get(id) {
            Some(Source::Builtin(embedded)) => embedded.bundle(),
            Some(Source::Folder(folder, dialect)) => Bundle::load(folder, *dialect),
            Some(Source::Skill(folder)) => Err(RecipeError::invalid(
                folder.join(SKILL),
                1,
                "this is a plain skill, which has no recipe",
            )),
            None => Err(RecipeError::UnknownId { id: id.to_owned(), suggestions: self.like(id) }),
        }
    }

    fn like(&self, id: &str) -> Vec<String> {
        let mut candidates = self.ids();
        let likeliest = std::iter::from_fn(|| {
            let nearest = goldpath_document::nearest(id, candidates.iter().copied())?;
            candidates.retain(|candidate| *candidate != nearest);
            Some(nearest.to_owned())
        });
        likeliest.take(MAX_SUGGESTIONS).collect()
    }
}
