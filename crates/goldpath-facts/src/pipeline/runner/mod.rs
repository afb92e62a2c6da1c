//! Follows a command into the repository's own scripts and tasks.

mod bake;
mod build;
mod cargo;
mod cargo_make;
mod cibuildwheel;
mod compose;
mod conduct;
mod earthly;
mod follow;
pub mod foreign;
mod image;
mod image_folders;
mod invoke;
mod just;
mod just_values;
mod lefthook;
mod make;
mod nox;
mod package_scripts;
mod plugin_build;
mod pre_commit;
mod python_tasks;
pub mod script;
mod taskfile;
mod toml_tasks;
mod tox;
mod trunk;
mod workspace;

pub use follow::follow;
pub use image::{build_and_start, build_every_stage};
