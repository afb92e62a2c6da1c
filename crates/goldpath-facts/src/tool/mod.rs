//! The tool table: what programs are called, how they start each other, and what their
//! subcommands and flags do. It is data, in `tools/*.yaml`, and a catalog can extend it.

mod arguments;
mod definition;
mod pattern;
mod purpose;
mod table;
mod token;

pub use arguments::Arguments;
pub use definition::{Follow, Settings, Tool, ToolTable, Use};
pub use pattern::Pattern;
pub use purpose::Purpose;
pub use table::{Tools, program_name};
pub use token::{Access, Need, Permissions, Scope, Through, TokenTable};
