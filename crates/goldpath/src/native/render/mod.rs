//! Wire data as text for people. A page shows nothing that `--json` lacks.

mod catalog;
mod check;
mod components;
pub mod contract;
mod fleet;
mod gate;
mod parts;
pub mod probe;
pub mod profile;
mod project;
mod setup;
pub mod workflow;

use goldpath_contract::native::Error;

use crate::output::{BAD, BOLD, PLAIN, Page};
pub use catalog::{description, profiles, schemas, validation};
pub use check::{explanation, plan, report};
pub use fleet::fleet;
pub use gate::baseline;
pub use project::{inspection, recommendation};
pub use setup::{completion, context, diagnosis, manual};

pub fn error(page: &mut Page, error: &Error) {
    page.line(&[(BAD.bold(), "error: "), (PLAIN, &error.message)]);
    if let Some(hint) = &error.hint {
        page.line(&[(BOLD, " hint: "), (PLAIN, hint)]);
    }
}
