//! The detector language. A catalog holds a [`WrittenDetector`], which becomes a [`Clause`] around a
//! [`Detector`] before anything else looks at it.

mod convert;
mod literals;
mod model;
mod outline;
mod runs;
mod runtime;
mod setting;
mod signal;
mod wording;
mod written;

pub use model::{
    Arguments, Clause, Condition, ContentKind, Detector, Exception, Filter, Pattern, Syntax,
};
pub(crate) use outline::leaf_phrase;
pub use runs::{Runs, WantedCommand};
pub use runtime::{RuntimeFault, WantedRuntime};
pub use setting::WantedSetting;
pub use signal::{Example, Examples, Signal, Signals};
pub(crate) use wording::Wording;
pub use written::{WrittenDetector, WrittenProgress};
