//! The catalog in use, and its recipes as wire types.

use std::env;
use std::path::Path;

use goldpath_workflow::recipe::{Bundle, Catalog, Dialect, RecipeError};

use super::failure::{Code, Failure};

const ROOT_VARIABLE: &str = "AWF_CATALOG_ROOT";

/// The folder in `AWF_CATALOG_ROOT`, or else the built-in catalog.
pub fn open() -> Result<Catalog, Failure> {
    let Some(folder) = env::var_os(ROOT_VARIABLE).filter(|folder| !folder.is_empty()) else {
        return Ok(Catalog::builtin());
    };
    Catalog::open(Path::new(&folder), Dialect::Awf).map_err(|error| Failure {
        remediation: format!("Set {ROOT_VARIABLE} to a folder of recipe folders, or unset it."),
        ..error.into()
    })
}

pub fn bundle(id: &str) -> Result<Bundle, Failure> {
    Ok(open()?.get(id)?)
}

/// Every bundle, in the order of their ids.
pub fn bundles(catalog: &Catalog) -> Result<Vec<Bundle>, RecipeError> {
    // `recipes` holds the catalog to its size limit before all of it is kept in memory.
    catalog.recipes()?.iter().map(|recipe| catalog.get(&recipe.id)).collect()
}

impl From<RecipeError> for Failure {
    fn from(error: RecipeError) -> Self {
        let failure = |code| Self::new(code, error.to_string(), error.remediation());
        match &error {
            RecipeError::UnknownId { id, suggestions } => failure(Code::MissingFile)
                .detail("workflowId", id)
                .detail("suggestions", suggestions),
            RecipeError::MissingFile { .. } => failure(Code::MissingFile),
            RecipeError::Invalid { file, .. } if is_native_recipe(file) => Self {
                remediation:
                    "Correct that line, or use `goldpath workflow`, which accepts this recipe."
                        .into(),
                ..failure(Code::InvalidRecipe)
            },
            RecipeError::MalformedId { .. } | RecipeError::Invalid { .. } => {
                failure(Code::InvalidRecipe)
            }
            RecipeError::TooLarge { .. } => failure(Code::FileTooLarge),
            RecipeError::Link { .. } | RecipeError::Io { .. } => failure(Code::InvalidPath),
        }
    }
}

/// Whether only awf's narrower rules, such as its one licence, reject the bundle around `file`.
fn is_native_recipe(file: &Path) -> bool {
    file.parent().is_some_and(|folder| Bundle::load(folder, Dialect::Native).is_ok())
}
