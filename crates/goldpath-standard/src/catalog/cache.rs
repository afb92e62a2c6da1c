//! What a catalog has compiled and hashed, so that a fleet pays for it once.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use goldpath_scan::{DetectorError, Program, SignalId};

use super::Scope;

/// Signals by namespace and name, each with the scope that gives it its meaning.
pub(crate) type Wanted<'a> = BTreeMap<(&'a str, &'a str), Scope<'a>>;

#[derive(Default)]
pub(crate) struct Cache {
    programs: Mutex<HashMap<String, Arc<Compiled>>>,
    digests: Mutex<HashMap<String, String>>,
}

/// A copy of a catalog may be added to, so it starts afresh.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

pub(crate) struct Compiled {
    pub program: Program,
    /// In the order of what was wanted.
    pub signals: Vec<SignalId>,
}

impl Cache {
    pub fn compiled(&self, wanted: &Wanted<'_>) -> Result<Arc<Compiled>, DetectorError> {
        let key = wanted.keys().flat_map(|(namespace, name)| [namespace, "/", name, " "]).collect();
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = programs.get(&key) {
            return Ok(Arc::clone(known));
        }
        let mut program = Program::default();
        let signals = wanted.iter().map(|((_, name), scope)| scope.compile(&mut program, name));
        let signals = signals.collect::<Result<_, _>>()?;
        Ok(Arc::clone(programs.entry(key).or_insert(Arc::new(Compiled { program, signals }))))
    }

    pub fn digest(&self, id: &str, work_out: impl FnOnce() -> String) -> String {
        self.digests
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(id.into())
            .or_insert_with(work_out)
            .clone()
    }
}
