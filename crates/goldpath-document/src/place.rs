//! Where values were written, as a tree beside the values.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use serde_json::{Map, Value};

use crate::lines::Position;

/// Mirrors a value's shape: `children` follow the order of its entries or items.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub position: Position,
    /// The value with its key.
    whole: Range<u32>,
    value: Range<u32>,
    /// The rank in a walk that meets parents first. Aliases share ranges, but never this.
    pub order: u32,
    pub tag: Option<Box<str>>,
    pub children: Vec<Place>,
    pub index: Option<Box<Index>>,
}

/// The keys of a large object. Each table is built on its first lookup.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    pub ranks: OnceLock<HashMap<String, usize>>,
    pub keys: OnceLock<Vec<String>>,
}

impl Place {
    pub fn range(&self) -> Range<usize> {
        self.whole.start as usize..self.whole.end as usize
    }

    pub fn value_range(&self) -> Range<usize> {
        self.value.start as usize..self.value.end as usize
    }

    pub fn number(&mut self, next: &mut u32) {
        self.order = *next;
        *next += 1;
        self.children.iter_mut().for_each(|child| child.number(next));
    }
}

/// What each parser builds.
pub(crate) struct Placed {
    pub value: Value,
    pub place: Place,
}

impl Placed {
    pub fn scalar(value: impl Into<Value>) -> Self {
        Self::new(value.into(), Vec::new())
    }

    pub fn array(items: impl IntoIterator<Item = Self>) -> Self {
        let (values, places) = items.into_iter().map(|item| (item.value, item.place)).unzip();
        Self::new(Value::Array(values), places)
    }

    /// The last of two equal keys wins, as it does in npm and most JSON readers.
    pub fn object(entries: Vec<(String, Self)>) -> Self {
        let mut map = Map::with_capacity(entries.len());
        let mut kept = Vec::with_capacity(entries.len());
        for (key, entry) in entries {
            let slot = map.entry(key).or_insert(kept.len().into());
            match slot.as_u64().and_then(|index| kept.get_mut(index as usize)) {
                Some(earlier) => *earlier = entry,
                None => kept.push(entry),
            }
        }
        let fill = |(slot, entry): (&mut Value, Self)| {
            *slot = entry.value;
            entry.place
        };
        let places = map.values_mut().zip(kept).map(fill).collect();
        Self::new(Value::Object(map), places)
    }

    /// An entry of an object is placed at its key.
    pub fn at(mut self, position: Position) -> Self {
        self.place.position = position;
        self
    }

    /// Sets the bytes of the value, which are all of it unless [`Self::within`] follows.
    pub fn written(mut self, range: Range<usize>) -> Self {
        self.place.value = range.start as u32..range.end as u32;
        self.within(range)
    }

    /// Sets the bytes of the value together with its key or its tags.
    pub fn within(mut self, range: Range<usize>) -> Self {
        self.place.whole = range.start as u32..range.end as u32;
        self
    }

    pub fn position(&self) -> Position {
        self.place.position
    }

    fn new(value: Value, children: Vec<Place>) -> Self {
        const QUICK_TO_SEARCH: usize = 32;
        let index = (value.is_object() && children.len() > QUICK_TO_SEARCH).then(Box::default);
        let position = Position::START;
        let place =
            Place { position, whole: 0..0, value: 0..0, order: 0, tag: None, children, index };
        Self { value, place }
    }
}
