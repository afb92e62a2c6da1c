//! Dockerfiles as stages and what each does, and the images that any file names.

mod builder;
mod deployment;
mod here_documents;
mod image;
mod images;
mod model;
mod reader;
mod user;

pub use image::{Image, ImageSource};
pub use images::Provenance;
pub use model::{Action, Base, Dockerfile, Download, Instruction, Run, Script, Stage};
pub(crate) use reader::substitute;
pub use reader::{SyntaxError, is_dockerfile};
pub use user::User;
