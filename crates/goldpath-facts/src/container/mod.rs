//! Dockerfiles, as stages and what each does.

mod here_documents;
mod model;
mod reader;

pub use model::{Action, Base, Dockerfile, Instruction, Run, Script, Stage};
pub use reader::{SyntaxError, is_dockerfile};
