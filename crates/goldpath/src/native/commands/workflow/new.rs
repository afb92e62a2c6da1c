//! `workflow new`.

use goldpath_contract::native::Scaffold;
use goldpath_workflow::recipe::{RecipeError, is_valid_id};
use goldpath_workflow::scaffold;

use crate::files;
use crate::native::commands::Failure;
use crate::native::settings::Settings;

pub fn new(settings: &Settings, id: &str, is_skill: bool) -> Result<Scaffold, Failure> {
    if !is_valid_id(id) {
        return Err(RecipeError::MalformedId { id: id.into() }.into());
    }
    let in_catalog =
        settings.catalog.as_ref().filter(|_| !is_skill).map(|folder| folder.join("workflows"));
    let path = in_catalog.unwrap_or(".".into()).join(id);
    let starter = if is_skill { scaffold::skill(id) } else { scaffold::recipe(id) };
    files::create_folder(
        &path,
        starter.iter().map(|(name, blob)| (name.as_str(), &blob.bytes[..])),
    )
    .map_err(|error| Failure::of_writing(&path, &error))?;
    Ok(Scaffold { id: id.into(), path: path.display().to_string() })
}
