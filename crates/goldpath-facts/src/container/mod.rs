//! Dockerfiles as stages and what each does, and the images that any file names.

mod audience;
mod builder;
mod deployment;
mod helm;
mod here_documents;
mod image;
mod images;
mod model;
mod official;
mod platform;
mod reader;
mod shipped;
mod user;
mod workbench;

pub(crate) use audience::{Audience, has_word};
pub(crate) use deployment::is_named_compose;
pub(crate) use image::repository;
pub use image::{BuildUser, Image, ImageSource};
pub use images::Provenance;
pub use model::{Action, Base, Dockerfile, Download, Instruction, Run, Script, Stage};
pub(crate) use official::{is_official, is_tagged_image};
pub(crate) use reader::substitute;
pub use reader::{SyntaxError, is_dockerfile};
pub use user::User;
pub(crate) use workbench::workbenches;
