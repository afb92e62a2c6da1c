//! A signal as a catalog or a profile defines it.

use std::collections::BTreeMap;

use goldpath_scan::Signal;
use serde_json::{Map, Value};

use super::scalars::SignalName;

/// A signal that is not built in, and so enters digests by content.
#[derive(Clone)]
pub(crate) struct Definition {
    pub signal: Signal,
    /// As written, without its examples.
    pub content: Value,
    /// Where its detector is in its file.
    pub pointer: String,
}

impl Definition {
    /// Pairs decoded signals with their text in `file`, which keeps them under `signals`.
    pub fn all(signals: BTreeMap<SignalName, Signal>, file: &Value) -> BTreeMap<String, Self> {
        let define = |(name, signal): (SignalName, Signal)| {
            let content = Value::Object(without(&file["signals"][&name.0], &["examples"]));
            let pointer = format!("/signals/{}/detect", name.0);
            (name.0, Self { signal, content, pointer })
        };
        signals.into_iter().map(define).collect()
    }
}

pub(super) fn without(object: &Value, keys: &[&str]) -> Map<String, Value> {
    let kept =
        object.as_object().into_iter().flatten().filter(|(key, _)| !keys.contains(&key.as_str()));
    kept.map(|(key, value)| (key.clone(), value.clone())).collect()
}
