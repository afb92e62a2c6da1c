//! Ways in which a pipeline comes to run what the repository does not vouch for. Each is a question
//! whose lists a detector gives.

mod checkout;
mod command;
mod download;
mod fetch;
mod found;
mod injection;
mod label;
mod layout;
mod sources;
mod unchecked;

pub use checkout::UntrustedCheckout;
pub use download::{RunsDownload, Within};
pub use fetch::Downloader;
pub use found::{Hazard, Hazards};
pub use injection::ScriptInjection;
