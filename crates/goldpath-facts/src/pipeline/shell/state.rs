//! What a running shell remembers.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::fast::RandomState;

use super::syntax::Statement;
use crate::pipeline::frame::Frame;
use crate::pipeline::script::Script;

/// Stands between the items of an array, and between a script's arguments in `$@`.
pub const SEPARATOR: &str = "\u{1f}";

/// The options of `set` that decide whose failure counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub errexit: bool,
    pub pipefail: bool,
}

impl Options {
    /// `sh`
    pub const PLAIN: Self = Self { errexit: false, pipefail: false };
    /// `sh -e`
    pub const ERREXIT: Self = Self { errexit: true, pipefail: false };
    /// `bash -eo pipefail`
    pub const STRICT: Self = Self { errexit: true, pipefail: true };

    /// After the words of `set`, or of a shell's command line.
    pub fn after(mut self, words: &[impl AsRef<str>]) -> Self {
        let mut is_on = true;
        for word in words.iter().map(AsRef::as_ref) {
            match word {
                "errexit" => self.errexit = is_on,
                "pipefail" => self.pipefail = is_on,
                _ if word.starts_with(['-', '+']) && !word.starts_with("--") => {
                    is_on = word.starts_with('-');
                    self.errexit = if word.contains('e') { is_on } else { self.errexit };
                }
                _ => {}
            }
        }
        self
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Value {
    pub text: String,
    /// It was set on a path that may not be taken, so it settles no condition.
    pub is_doubtful: bool,
    /// The runs in the `$( … )` that gave it.
    pub printed_by: Range<usize>,
}

/// Each branch that sets one copies them, so names and values are shared.
#[derive(Clone, Default)]
pub(super) struct Variables(Rc<HashMap<Rc<str>, Rc<Value>, RandomState>>);

impl Variables {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).map(Rc::as_ref)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        if self.get(name) != Some(&value) {
            Rc::make_mut(&mut self.0).insert(name.into(), value.into());
        }
    }

    pub fn doubt(&mut self, name: &str) {
        if let Some(value) = self.get(name) {
            self.set(name, Value { is_doubtful: true, ..value.clone() });
        }
    }

    pub fn doubt_changes_since(&mut self, earlier: &Self) {
        if Rc::ptr_eq(&self.0, &earlier.0) {
            return;
        }
        for (name, value) in Rc::make_mut(&mut self.0) {
            if !value.is_doubtful && earlier.0.get(name) != Some(value) {
                Rc::make_mut(value).is_doubtful = true;
            }
        }
    }
}

/// A function's body, and the script that it is written in.
type Function = (Arc<Statement>, Arc<Script>);

/// One shell. Some services run all of a job's scripts in the same one.
#[derive(Clone, Default)]
pub struct Session {
    /// With its present folder and exported variables.
    pub frame: Frame,
    pub options: Options,
    /// What it added to the file through which a step sets variables for the later ones.
    pub handed_on: Vec<(String, String)>,
    pub(super) variables: Variables,
    pub(super) functions: Rc<HashMap<String, Function, RandomState>>,
    /// It is a subshell that cannot fail on its variables, which end with it.
    pub(super) forgets_notes: bool,
    /// `$0`
    pub(super) name: Option<Rc<str>>,
    pub(super) arguments: Rc<Vec<String>>,
    /// Those that `pushd` left.
    pub(super) folders: Vec<String>,
}

impl Session {
    pub fn new(frame: &Frame, options: Options) -> Self {
        Self { frame: frame.clone(), options, ..Self::default() }
    }

    pub(super) fn go_back(&mut self) {
        (self.frame.folder, self.frame.away) = (self.folders.pop().unwrap_or_default(), None);
    }

    pub(super) fn set(&mut self, name: &str, value: Value) {
        if self.frame.variable(name).is_some() {
            self.frame.set(name, value.text.clone());
        }
        self.variables.set(name, value);
    }
}
