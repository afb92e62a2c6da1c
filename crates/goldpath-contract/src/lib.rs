//! What goldpath prints under `--json`, as types that a consumer can link, and strict readers for it.
//!
//! Nothing here touches the file system, starts a program or knows the scan engine.
//!
//! | To | Use |
//! |---|---|
//! | Learn whether a program speaks your interface | [`read_interface_probe`] |
//! | Read a native result | [`native::Envelope`] |
//! | Read a result of awf | [`parse_cli_output`], [`normalize_project_context`] |
//! | Trust a provider | [`provider::run_checklist`], [`provider::read_answer`] |
//! | Read a DeepWorkPlan addon descriptor | [`addon::Descriptor`] |
//!
//! ```
//! use goldpath_contract::native::{Diagnosis, Envelope, ErrorCode};
//!
//! let stdout = r#"{"ok": false, "command": "doctor", "error": {"code": "not_found", "message": "no project"}}"#;
//! let answer: Envelope<Diagnosis> = serde_json::from_str(stdout)?;
//! assert_eq!(answer.error.map(|error| error.code), Some(ErrorCode::NotFound));
//! # Ok::<(), serde_json::Error>(())
//! ```

pub mod addon;
pub mod awf;
pub mod native;
mod probe;
pub mod provider;
mod strict;

pub use awf::{normalize_project_context, parse_cli_output};
pub use probe::{Wants, read_interface_probe};
pub use strict::Fault;
