//! `validate`: tells what a path holds, and checks that.

use std::io;
use std::path::Path;

use goldpath_contract::awf::Validation;
use goldpath_workflow::recipe::files::RECIPE;
use goldpath_workflow::recipe::{Bundle, Catalog, Dialect, LintIssue, lint};

use super::caller::{Caller, Outcome};
use super::catalog;
use super::cli::Validate;
use super::failure::{Code, Failure};
use super::installed::status;
use crate::output::{DIM, GOOD, PLAIN, counted};

const PATH_HINT: &str = "Name a catalog, a recipe folder, a recipe.yml, a target, or a manifest in .agentic-workflows/installations.";

enum Subject {
    Recipes(Vec<Bundle>),
    Installations(usize),
}

pub fn validate(caller: &Caller, &Validate { ref path, strict }: &Validate) -> Outcome {
    let subject = match path {
        Some(path) => load(path, strict)?,
        None => Subject::Recipes(catalog::bundles(&catalog::open()?)?),
    };
    let (recipes, installations, noun, strict_check) = match subject {
        Subject::Recipes(bundles) => {
            if strict {
                lint_all(&bundles)?;
            }
            (bundles.len(), 0, "recipe", "lints their text")
        }
        Subject::Installations(count) => (0, count, "installation", "hashes their files"),
    };
    let validation = Validation { schema_version: 1, valid: true, recipes, installations, strict };
    Ok(caller.answer(0, &validation, |page| {
        let more = if strict { String::new() } else { format!(" --strict also {strict_check}.") };
        let count = counted(recipes + installations, noun);
        page.line(&[(GOOD.bold(), "Valid: "), (PLAIN, &format!("{count}.")), (DIM, &more)]);
    }))
}

fn load(path: &Path, strict: bool) -> Result<Subject, Failure> {
    let unreadable = |error: io::Error| {
        let code = if error.kind() == io::ErrorKind::NotFound {
            Code::MissingFile
        } else {
            Code::InvalidPath
        };
        Failure::new(code, format!("cannot read {}: {error}", path.display()), PATH_HINT)
    };
    let is_folder = path.metadata().map_err(unreadable)?.is_dir();
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let recipe = |folder| Ok(Subject::Recipes(vec![Bundle::load(folder, Dialect::Awf)?]));
    if !is_folder && path.ends_with(RECIPE) {
        return recipe(parent);
    }
    if path.join(RECIPE).symlink_metadata().is_ok() {
        return recipe(path);
    }
    // A file keeps its own name, so that a manifest which is a link is seen as one.
    let real = match path.file_name() {
        Some(name) if !is_folder => parent.canonicalize().map(|parent| parent.join(name)),
        _ => path.canonicalize(),
    };
    if let Some(count) = status::validate(&real.map_err(unreadable)?, strict)? {
        return Ok(Subject::Installations(count));
    }
    if !is_folder {
        let message = format!("{} is neither a recipe nor an installed manifest", path.display());
        return Err(Failure::new(Code::InvalidPath, message, PATH_HINT));
    }
    let bundles = catalog::bundles(&Catalog::open(path, Dialect::Awf)?)?;
    if bundles.is_empty() {
        let message = format!("{} holds no recipe and no installation", path.display());
        return Err(Failure::new(Code::MissingFile, message, PATH_HINT));
    }
    Ok(Subject::Recipes(bundles))
}

fn lint_all(bundles: &[Bundle]) -> Result<(), Failure> {
    let issues: Vec<_> = bundles.iter().flat_map(issues).collect();
    if issues.is_empty() {
        return Ok(());
    }
    let message = format!("the strict lint found {}", counted(issues.len(), "issue"));
    Err(Failure::new(Code::InvalidRecipe, message, "Correct each issue and validate again.")
        .detail("issues", issues))
}

/// With paths that the user can open.
fn issues(bundle: &Bundle) -> impl Iterator<Item = LintIssue> {
    let folder = bundle.folder.as_deref().unwrap_or(Path::new(&bundle.recipe.id));
    lint(bundle)
        .into_iter()
        .map(|issue| LintIssue { path: folder.join(&issue.path).display().to_string(), ..issue })
}
