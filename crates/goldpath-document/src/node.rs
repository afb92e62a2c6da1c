//! A value together with its place in the file.

use std::collections::HashMap;
use std::sync::OnceLock;

use serde_json::{Map, Value};

use crate::Position;

/// Mirrors a value's shape: `children` follow the order of its entries or items.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    position: Position,
    children: Vec<Place>,
    /// For a large object, where each key is among `children`. Built on the first lookup.
    index: Option<Box<OnceLock<HashMap<String, usize>>>>,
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

    pub fn position(&self) -> Position {
        self.place.position
    }

    fn new(value: Value, children: Vec<Place>) -> Self {
        const QUICK_TO_SEARCH: usize = 32;
        let index = (value.is_object() && children.len() > QUICK_TO_SEARCH).then(Box::default);
        Self { value, place: Place { position: Position::START, children, index } }
    }
}

/// A cursor into a [`Document`](crate::Document).
#[derive(Clone, Copy, Debug)]
pub struct Node<'d> {
    pub value: &'d Value,
    place: &'d Place,
}

impl<'d> Node<'d> {
    pub(crate) fn new(value: &'d Value, place: &'d Place) -> Self {
        Self { value, place }
    }

    pub fn position(self) -> Position {
        self.place.position
    }

    pub fn line(self) -> u32 {
        self.place.position.line
    }

    /// The entries of an object, in the file's order; nothing for any other value.
    pub fn entries(self) -> impl Iterator<Item = (&'d str, Node<'d>)> {
        let entries = self.value.as_object().into_iter().flatten().zip(&self.place.children);
        entries.map(|((key, value), place)| (key.as_str(), Node { value, place }))
    }

    /// The items of an array, or this value alone: many formats allow either.
    pub fn items(self) -> impl Iterator<Item = Node<'d>> {
        let (values, places) = match self.value {
            Value::Array(items) => (items.as_slice(), self.place.children.as_slice()),
            value => (std::slice::from_ref(value), std::slice::from_ref(self.place)),
        };
        values.iter().zip(places).map(|(value, place)| Node { value, place })
    }

    pub fn get(self, key: &str) -> Option<Node<'d>> {
        let Some(index) = &self.place.index else {
            return self.entries().find(|(name, _)| *name == key).map(|(_, node)| node);
        };
        let value = self.value.get(key)?;
        let index = index
            .get_or_init(|| self.entries().map(|(name, _)| name.to_owned()).zip(0..).collect());
        Some(Node { value, place: self.place.children.get(*index.get(key)?)? })
    }

    /// Follows a chain of keys.
    pub fn at(self, keys: &[&str]) -> Option<Node<'d>> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    /// The [`items`](Self::items) under a key; nothing when it is absent.
    pub fn each(self, key: &str) -> impl Iterator<Item = Node<'d>> + use<'d> {
        self.get(key).into_iter().flat_map(Node::items)
    }

    /// A string, or the text of an XML element that also has attributes.
    pub fn text(self) -> Option<&'d str> {
        self.value.get("#text").unwrap_or(self.value).as_str()
    }

    pub fn text_of(self, key: &str) -> Option<&'d str> {
        self.get(key)?.text()
    }

    /// One step of a JSON pointer.
    pub fn step(self, step: &str) -> Option<Node<'d>> {
        match self.value {
            Value::Array(items) => {
                let index: usize = step.parse().ok()?;
                Some(Node { value: items.get(index)?, place: self.place.children.get(index)? })
            }
            _ => self.get(step),
        }
    }
}
