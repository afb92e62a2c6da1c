//! What texts parse to. All readers of one repository share it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use foldhash::quality::RandomState;

/// The seed differs in each process, so no repository can be written to make two alike.
pub fn fingerprint(value: impl Hash) -> u64 {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);
    HASHER.hash_one(value)
}

type Parse = Arc<dyn Any + Send + Sync>;

#[derive(Clone, Default)]
pub struct Parses(Arc<Mutex<HashMap<(TypeId, u64), Parse>>>);

impl Parses {
    /// `parse` depends on nothing but `key`. Two threads may both run it, and get the first result.
    pub fn of<T: Send + Sync + 'static>(
        &self,
        key: impl Hash,
        parse: impl FnOnce() -> T,
    ) -> Arc<T> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (TypeId::of::<T>(), fingerprint(key));
        let earlier = known().get(&key).cloned();
        let kept = earlier.unwrap_or_else(|| {
            let parsed = Arc::new(parse());
            known().entry(key).or_insert(parsed).clone()
        });
        kept.downcast().expect("the key holds the type")
    }
}
