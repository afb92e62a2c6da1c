//! The index, merge bases, and checkouts as CI makes them, all made by the real git.
#![cfg(unix)]

mod clones;
mod fixture;
mod index;
mod merge_base;
