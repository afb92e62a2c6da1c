//! A value together with its place in the file.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;

use crate::lines::Position;
use crate::place::Place;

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

    /// The bytes of the parsed text from an entry's key, or an item's start, to the end of its
    /// value. An item that is a YAML alias, and an entry that `<<` merged, are where they are
    /// defined, like their [`position`](Self::position).
    pub fn range(self) -> Range<usize> {
        self.place.range()
    }

    /// The bytes of the value alone, with its quotes or brackets. Of a YAML block that is the
    /// content without the `|` or `>`, and of an alias it is the definition.
    pub fn value_range(self) -> Range<usize> {
        self.place.value_range()
    }

    /// A YAML value's custom tag, such as `!reference`.
    pub fn tag(self) -> Option<&'d str> {
        self.place.tag.as_deref()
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
            .ranks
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
        self.value.as_str().or_else(|| self.get("#text")?.value.as_str())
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

    pub(crate) fn pointer_to(self, target: Node<'_>) -> Option<String> {
        let (pointer, found) = self.descend_to(target.place.order)?;
        std::ptr::eq(found.place, target.place).then_some(pointer)
    }

    /// The node with this [`Place::order`], and its pointer.
    pub(crate) fn descend_to(mut self, order: u32) -> Option<(String, Self)> {
        let mut pointer = String::new();
        while self.place.order != order {
            let rank =
                self.place.children.partition_point(|it| it.order <= order).checked_sub(1)?;
            let step = self.key(rank).map_or_else(|| Cow::from(rank.to_string()), Cow::from);
            pointer.push_str(&pointer_step(&step));
            self = self.step(&step)?;
        }
        Some((pointer, self))
    }

    fn key(self, rank: usize) -> Option<&'d str> {
        let mut keys = self.value.as_object()?.keys();
        let key = match &self.place.index {
            Some(index) => index.keys.get_or_init(|| keys.cloned().collect()).get(rank),
            None => keys.nth(rank),
        };
        key.map(String::as_str)
    }
}

pub(crate) fn pointer_step(key: &str) -> String {
    match key.contains(['~', '/']) {
        true => ["/", &key.replace('~', "~0").replace('/', "~1")].concat(),
        false => ["/", key].concat(),
    }
}
