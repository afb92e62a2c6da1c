//! Every version of every profile as it is written, and which of them a later catalog has replaced.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::builtin;
use super::source::Source;
use crate::profile::Draft;

pub(super) struct Added {
    pub draft: Draft,
    pub source: Source,
}

/// The profiles of one catalog: for each id its versions, oldest first.
pub(super) type Layer = BTreeMap<String, Vec<Arc<Added>>>;

/// The added catalogs in order, over the built-in one. The last that has an id decides its versions.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    layers: Vec<Layer>,
}

impl Shelf {
    pub fn push(&mut self, layer: Layer) {
        self.layers.push(layer);
    }

    pub fn ids(&self) -> BTreeSet<&str> {
        let mut ids: BTreeSet<&str> = builtin::profile_ids();
        ids.extend(self.added_ids());
        ids
    }

    pub fn added_ids(&self) -> BTreeSet<&str> {
        self.layers.iter().flat_map(Layer::keys).map(String::as_str).collect()
    }

    /// `None` when no added catalog has the id.
    pub fn added_versions(&self, id: &str) -> Option<&[Arc<Added>]> {
        self.layers.iter().rev().find_map(|layer| layer.get(id)).map(Vec::as_slice)
    }

    /// Oldest first.
    pub fn versions(&self, id: &str) -> Vec<&str> {
        match self.added_versions(id) {
            Some(added) => added.iter().map(|it| it.draft.own.version.as_str()).collect(),
            None => builtin::versions(id),
        }
    }

    /// Also a version that was replaced, so that an `extends` which names it keeps its parent.
    pub fn added(&self, id: &str, version: &str) -> Option<&Added> {
        let mut all = self.layers.iter().rev().filter_map(|layer| layer.get(id)).flatten();
        all.find(|it| it.draft.own.version == version).map(Arc::as_ref)
    }

    pub fn draft(&self, id: &str, version: &str) -> Option<Cow<'_, Draft>> {
        match self.added(id, version) {
            Some(added) => Some(Cow::Borrowed(&added.draft)),
            None => builtin::draft(id, version).map(Cow::Owned),
        }
    }
}
