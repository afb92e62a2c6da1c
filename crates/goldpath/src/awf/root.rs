//! Chooses the project root.

use std::path::Path;
use std::{env, io};

use super::failure::{Code, Failure};
use crate::root::Root;

/// The canonical project root.
pub fn choose(explicit: Option<&Path>) -> Result<Root, Failure> {
    const HINT: &str = "Pass a real folder to --project-root.";
    let unusable = |path: &Path, error: io::Error| {
        let message = format!("The project root {} cannot be used: {error}.", path.display());
        Failure::new(Code::of_io(&error), message, HINT)
    };
    let Some(path) = explicit else {
        let folder = env::current_dir().map_err(|error| unusable(Path::new("."), error))?;
        return Ok(Root::around_for_awf(&folder));
    };
    // Without its trailing slash, which would make the system follow a link.
    let path = path.components().as_path();
    if !path.symlink_metadata().map_err(|error| unusable(path, error))?.is_dir() {
        let message = format!("The project root {} is a file or a symbolic link.", path.display());
        return Err(Failure::new(Code::Unknown, message, HINT));
    }
    let path = path.canonicalize().map_err(|error| unusable(path, error))?;
    Ok(Root { reason: "named by --project-root".into(), ..Root::explicit(&path) })
}
