//! What a profile's digest covers besides signals.

use std::sync::Arc;

use serde_json::{Map, Value};

/// It is kept as written, so that a new default never moves a pin.
#[derive(Clone, Default)]
pub(crate) struct Content {
    own: Arc<Map<String, Value>>,
    pub parents: Vec<Content>,
}

impl Content {
    pub fn of<const N: usize>(parts: [(&str, Value); N]) -> Self {
        let own = parts.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self { own: Arc::new(own), parents: Vec::new() }
    }

    pub fn with_parents(&self) -> Map<String, Value> {
        let mut whole = Map::clone(&self.own);
        if !self.parents.is_empty() {
            whole.insert("extends".into(), self.parents.iter().map(Self::with_parents).collect());
        }
        whole
    }
}
