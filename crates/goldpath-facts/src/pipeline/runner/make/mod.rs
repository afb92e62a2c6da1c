//! Makefiles, as GNU make reads them.

mod expand;
mod goals;
mod read;
mod syntax;

pub use goals::run;
