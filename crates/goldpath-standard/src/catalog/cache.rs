//! What a catalog has compiled and hashed, so that a fleet pays for it once.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::fast::RandomState;
use goldpath_scan::{DetectorError, Memo, Program, SignalId};

use super::scope::Scope;

#[derive(Default)]
pub(crate) struct Cache {
    programs: Mutex<HashMap<String, Arc<Compiled>>>,
    /// The same, by the names in the order in which they were asked for, which is quicker to tell.
    asked: Memo<String, Result<Arc<Compiled>, DetectorError>>,
    /// By lineage.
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
    /// By namespace, then by name.
    signals: HashMap<String, HashMap<String, SignalId, RandomState>, RandomState>,
}

impl Compiled {
    /// Of a signal that was asked for.
    pub fn id(&self, scope: Scope<'_>, name: &str) -> SignalId {
        self.signals[scope.namespace()][name]
    }
}

impl Cache {
    /// Each name comes with the scope that gives it its meaning.
    pub fn compiled<'a>(
        &self,
        named: impl Iterator<Item = (Scope<'a>, &'a str)>,
    ) -> Result<Arc<Compiled>, DetectorError> {
        let (named, mut key): (Vec<_>, _) = (named.collect(), String::new());
        named.iter().for_each(|(scope, name)| key.extend([scope.namespace(), "/", name, " "]));
        self.asked.get_or(key, || self.compile(named))
    }

    fn compile(&self, named: Vec<(Scope<'_>, &str)>) -> Result<Arc<Compiled>, DetectorError> {
        let wanted: BTreeMap<_, _> =
            named.into_iter().map(|(scope, name)| ((scope.namespace(), name), scope)).collect();
        let key = wanted.keys().flat_map(|(namespace, name)| [namespace, "/", name, " "]).collect();
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = programs.get(&key) {
            return Ok(Arc::clone(known));
        }
        let mut program = wanted.values().next().map(|scope| scope.program()).unwrap_or_default();
        let mut signals = HashMap::<String, HashMap<_, _, _>, _>::default();
        for ((namespace, name), scope) in wanted {
            let id = scope.compile(&mut program, name)?;
            signals.entry(namespace.into()).or_default().insert(name.into(), id);
        }
        Ok(Arc::clone(programs.entry(key).or_insert(Arc::new(Compiled { program, signals }))))
    }

    pub fn digest(&self, lineage: &str, work_out: impl FnOnce() -> String) -> String {
        self.digests
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(lineage.into())
            .or_insert_with(work_out)
            .clone()
    }
}
