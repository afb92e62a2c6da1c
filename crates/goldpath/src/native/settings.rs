//! The choices that every native command shares.

use std::env;
use std::path::{Path, PathBuf};

use goldpath_contract::native::ErrorCode;
use goldpath_scan::FolderTree;
use goldpath_standard::Catalog;
use goldpath_workflow::recipe::{self, Dialect};
use goldpath_workflow::transaction::{Folder, Links};

use super::failure::Failure;
use crate::config::Config;
use crate::root::Root;
use crate::{catalog_folder, files};

pub struct Settings {
    /// Found from the working directory when not given.
    pub root: Option<PathBuf>,
    /// A catalog to add to the built-in one.
    pub catalog: Option<PathBuf>,
}

impl Settings {
    pub fn catalog(&self) -> Result<Catalog, Failure> {
        let Some(folder) = &self.catalog else { return Ok(Catalog::default()) };
        catalog_folder::load(folder).map_err(|error| Failure::of_catalog(folder, error))
    }

    /// The catalog and the id that `name` stands for. A name that ends in `.yaml` is a profile's file.
    pub fn catalog_with(&self, name: &str) -> Result<(Catalog, String), Failure> {
        let (catalog, path) = (self.catalog()?, Path::new(name));
        if !path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"))
        {
            return Ok((catalog, name.into()));
        }
        let bytes = files::read(path, catalog_folder::MAX_FILE_BYTES)
            .map_err(|error| Failure::of_reading(path, &error))?;
        catalog
            .with_profile(name, &bytes)
            .map_err(|error| Failure::of_catalog(Path::new(""), error.into()))
    }

    pub fn catalog_and(&self, name: Option<&str>) -> Result<(Catalog, Option<String>), Failure> {
        match name {
            Some(name) => self.catalog_with(name).map(|(catalog, id)| (catalog, Some(id))),
            None => Ok((self.catalog()?, None)),
        }
    }

    /// The bundled workflows, with the catalog's laid over them.
    pub fn workflows(&self) -> Result<recipe::Catalog, Failure> {
        let bundled = recipe::Catalog::builtin();
        let Some(folder) = &self.catalog else { return Ok(bundled) };
        match catalog_folder::workflows(folder)
            .map_err(|error| Failure::of_catalog(folder, error))?
        {
            Some(folder) => Ok(bundled.with(recipe::Catalog::open(&folder, Dialect::Native)?)),
            None => Ok(bundled),
        }
    }

    pub fn config(&self) -> Result<Config, Failure> {
        Ok(Config::read(&self.root()?.path)?.unwrap_or_default())
    }

    /// The root as a handle for reading and writing installations.
    pub fn folder(&self) -> Result<Folder, Failure> {
        Ok(Folder::open(&self.root()?.path, Links::FollowInside)?)
    }

    /// The root, known to be a folder and with its canonical path.
    pub fn root(&self) -> Result<Root, Failure> {
        let root = self.locate()?;
        Ok(Root { path: open(&root)?.root().into(), ..root })
    }

    pub fn tree(&self) -> Result<FolderTree, Failure> {
        open(&self.locate()?)
    }

    fn locate(&self) -> Result<Root, Failure> {
        match &self.root {
            Some(path) => Ok(Root::explicit(path)),
            None => env::current_dir().map(|folder| Root::around(&folder)).map_err(|error| {
                let message = format!("the working directory cannot be read: {error}");
                Failure::new(
                    ErrorCode::NotFound,
                    message,
                    "Change to another folder, or pass --root.",
                )
            }),
        }
    }
}

fn open(root: &Root) -> Result<FolderTree, Failure> {
    FolderTree::open(&root.path).map_err(|error| Failure::of_root(&root.path, error))
}
