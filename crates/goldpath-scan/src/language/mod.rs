//! The syntax of each language. Adding one takes a file beside this one and a line in [`DIALECTS`].

mod csharp;
pub mod dialect;
pub mod excerpt;
mod go;
mod java;
mod kotlin;
pub mod nodes;
mod python;
mod rust;
mod script;

use goldpath_facts::{LANGUAGES, Language};

use dialect::Dialect;

static DIALECTS: [&Dialect; LANGUAGES.len()] = [
    &csharp::CSHARP,
    &go::GO,
    &java::JAVA,
    &script::JAVASCRIPT,
    &kotlin::KOTLIN,
    &python::PYTHON,
    &rust::RUST,
    &script::TYPESCRIPT,
    &script::TSX,
];

pub fn dialect_of(language: &Language) -> &'static Dialect {
    let dialect = DIALECTS.into_iter().find(|it| std::ptr::eq(it.language, language));
    dialect.expect("every language has a dialect")
}
