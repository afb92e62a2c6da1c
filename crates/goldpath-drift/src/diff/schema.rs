//! Differences between the JSON Schemas of two outputs, as a reader that ignores unknown fields meets them.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Map, Value};

use super::change::{Changes, Class};
use crate::contract::Contract;

const ANNOTATIONS: [&str; 12] = [
    "$schema",
    "$id",
    "$comment",
    "$defs",
    "definitions",
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
];
const UNDERSTOOD: [&str; 7] =
    ["type", "enum", "properties", "required", "items", "additionalProperties", "anyOf"];
/// Schemas that refer to each other can expand without bound.
const MOST_STEPS: usize = 200_000;
const DEEPEST: usize = 64;

type Outputs<'c> = (&'c Contract, &'c [String]);

pub(super) fn compare_outputs(
    place: &str,
    (old, was): Outputs<'_>,
    (new, is): Outputs<'_>,
    changes: &mut Changes,
) {
    for (old_name, new_name) in was.iter().zip(is) {
        let roots = (&old.schemas[old_name], &new.schemas[new_name]);
        if roots.0 != roots.1 {
            Comparison { roots, open: HashSet::new(), steps: 0 }.compare(
                &format!("{old_name}: $"),
                roots.0,
                roots.1,
                changes,
            );
        }
    }
    match (was.len(), is.len()) {
        (0, 1..) => changes.note(Class::Additive, place, "its output now has a schema"),
        (before, now) if now < before => {
            changes.note(Class::Breaking, place, "a schema of its output was removed")
        }
        (before, now) if now > before => {
            changes.note(Class::Unjudged, place, "its output may now take another shape")
        }
        _ => {}
    }
}

struct Comparison<'s> {
    roots: (&'s Value, &'s Value),
    /// The pairs of references that are being compared, which ends a recursion.
    open: HashSet<(String, String)>,
    steps: usize,
}

impl Comparison<'_> {
    fn compare(&mut self, place: &str, old: &Value, new: &Value, changes: &mut Changes) {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.open.len() > DEEPEST {
            return changes.note(
                Class::Unjudged,
                place.split('$').next().unwrap_or(place),
                "the schema is too large to compare",
            );
        }
        let pair = (old.to_string(), new.to_string());
        let has_reference = pair.0.contains("\"$ref\"") || pair.1.contains("\"$ref\"");
        if !has_reference && old == new || !self.open.insert(pair.clone()) {
            return;
        }
        self.shapes(place, &plain(old, self.roots.0, 0), &plain(new, self.roots.1, 0), changes);
        self.open.remove(&pair);
    }

    fn shapes(
        &mut self,
        place: &str,
        old: &Map<String, Value>,
        new: &Map<String, Value>,
        changes: &mut Changes,
    ) {
        let (was, is) = (types(old), types(new));
        let fits = |kind: &&str| {
            was.is_empty() || was.contains(kind) || *kind == "integer" && was.contains("number")
        };
        let words = |kinds: &BTreeSet<&str>| {
            if kinds.is_empty() {
                "anything".into()
            } else {
                Vec::from_iter(kinds.clone()).join(" or ")
            }
        };
        if was != is {
            let is_narrower = !is.is_empty() && is.iter().all(fits);
            changes.note(
                if is_narrower { Class::Additive } else { Class::Breaking },
                place,
                format!("it was {}, and is {}", words(&was), words(&is)),
            );
            if !is_narrower {
                return;
            }
        }
        match (old.get("enum"), new.get("enum")) {
            (Some(Value::Array(was)), Some(Value::Array(is))) => {
                let without_null = |values: &[Value]| {
                    values.iter().filter(|it| !it.is_null()).cloned().collect::<Vec<_>>()
                };
                changes.members(place, "value", &without_null(was), &without_null(is));
            }
            (Some(_), None) => {
                changes.note(Class::Unjudged, place, "it is no longer limited to a list of values")
            }
            (None, Some(_)) => {
                changes.note(Class::Additive, place, "it is now limited to a list of values")
            }
            _ => {}
        }
        self.fields(place, old, new, changes);
        let anything = Value::Bool(true);
        for (key, step) in [("items", "[]"), ("additionalProperties", ".*")] {
            match (old.get(key).unwrap_or(&anything), new.get(key).unwrap_or(&anything)) {
                (Value::Bool(_), Value::Bool(_)) => {}
                (was, is) => self.compare(&format!("{place}{step}"), was, is, changes),
            }
        }
        self.alternatives(place, list(old, "anyOf"), list(new, "anyOf"), changes);
        for key in old.keys().chain(new.keys()).filter(|key| !UNDERSTOOD.contains(&key.as_str())) {
            // What it refers to may have changed, though its own text has not.
            let refers =
                key == "$ref" || old.get(key).is_some_and(|it| it.to_string().contains("\"$ref\""));
            if refers || old.get(key) != new.get(key) {
                changes.note(
                    Class::Unjudged,
                    place,
                    format!("its `{key}` may have changed in a way that cannot be judged"),
                );
            }
        }
    }

    fn fields(
        &mut self,
        place: &str,
        old: &Map<String, Value>,
        new: &Map<String, Value>,
        changes: &mut Changes,
    ) {
        let (was, is) = (fields(old), fields(new));
        for (name, (old_schema, was_required)) in &was {
            let place = format!("{place}.{name}");
            let Some((_, (new_schema, is_required))) = is.iter().find(|(other, _)| other == name)
            else {
                let letters = |name: &str| name.to_lowercase().replace(['_', '-'], "");
                let renamed = is.iter().find(|(other, _)| letters(other) == letters(name));
                changes.note(
                    Class::Breaking,
                    &place,
                    renamed.map_or("it was removed".into(), |(other, _)| {
                        format!("it was renamed to `{other}`")
                    }),
                );
                continue;
            };
            match (was_required, is_required) {
                (true, false) => changes.note(Class::Breaking, &place, "it is no longer required"),
                (false, true) => changes.note(Class::Additive, &place, "it is now always there"),
                _ => {}
            }
            self.compare(&place, old_schema, new_schema, changes);
        }
        for (name, _) in is.iter().filter(|(name, _)| was.iter().all(|(known, _)| known != name)) {
            changes.note(Class::Additive, &format!("{place}.{name}"), "it is new");
        }
    }

    /// Pairs each old alternative with the new one that differs least from it.
    fn alternatives(&mut self, place: &str, old: &[Value], new: &[Value], changes: &mut Changes) {
        let mut unmatched: Vec<&Value> = new.iter().collect();
        for was in old {
            let differences = unmatched.iter().map(|is| {
                let mut found = Changes::default();
                self.compare(place, was, is, &mut found);
                found
            });
            match differences
                .enumerate()
                .min_by_key(|(_, found)| (!found.is_harmless(), found.0.len()))
            {
                Some((at, found)) => {
                    unmatched.remove(at);
                    changes.0.extend(found.0);
                }
                None => changes.note(Class::Breaking, place, "one of its alternatives was removed"),
            }
        }
        if !unmatched.is_empty() {
            changes.note(Class::Unjudged, place, "it has a new alternative");
        }
    }
}

fn list<'s>(schema: &'s Map<String, Value>, key: &str) -> &'s [Value] {
    match schema.get(key) {
        Some(Value::Array(items)) => items,
        single => single.map_or(&[], std::slice::from_ref),
    }
}

/// Empty when it may be anything.
fn types(schema: &Map<String, Value>) -> BTreeSet<&str> {
    let of_value = |value: &Value| match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    match list(schema, "type") {
        [] => list(schema, "enum").iter().map(of_value).collect(),
        named => named.iter().filter_map(Value::as_str).collect(),
    }
}

/// Each field with its schema, and whether it is required.
fn fields(schema: &Map<String, Value>) -> Vec<(&str, (&Value, bool))> {
    let required: Vec<&str> = list(schema, "required").iter().filter_map(Value::as_str).collect();
    let described = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    let mut fields: Vec<_> = described
        .map(|(name, it)| (name.as_str(), (it, required.contains(&name.as_str()))))
        .collect();
    let only_named: Vec<_> =
        required.iter().filter(|name| fields.iter().all(|(known, _)| known != *name)).collect();
    fields.extend(only_named.into_iter().map(|name| (*name, (&Value::Bool(true), true))));
    fields
}

/// One spelling for what a schema can say in several: a local reference is replaced by its target,
/// constants become `enum`, and "this or null" becomes a type.
fn plain(schema: &Value, root: &Value, depth: usize) -> Map<String, Value> {
    let mut plain = match schema {
        Value::Object(keywords) => keywords.clone(),
        Value::Bool(true) => Map::new(),
        other => Map::from_iter([("value".into(), other.clone())]),
    };
    plain.retain(|key, _| !ANNOTATIONS.contains(&key.as_str()));
    if let Some(constant) = plain.remove("const") {
        plain.insert("enum".into(), vec![constant].into());
    }
    if !plain.contains_key("anyOf")
        && let Some(alternatives) = plain.remove("oneOf")
    {
        plain.insert("anyOf".into(), alternatives);
    }
    const LONGEST_CHAIN: usize = 4;
    let inner = |schema: &Value| self::plain(schema, root, depth + 1);
    let target = plain.get("$ref").and_then(|it| root.pointer(it.as_str()?.strip_prefix('#')?));
    let expansion = match (target, list(&plain, "anyOf")) {
        _ if depth > LONGEST_CHAIN => None,
        (Some(target), _) => Some(("$ref", inner(target))),
        (None, alternatives) => {
            merged(alternatives.iter().map(inner).collect()).map(|it| ("anyOf", it))
        }
    };
    // Keywords that both have would need a rule each, so then it stays as written.
    if let Some((key, expansion)) = expansion
        .filter(|(key, it)| it.keys().all(|other| other == key || !plain.contains_key(other)))
    {
        plain.remove(key);
        plain.extend(expansion);
    }
    plain
}

fn merged(mut alternatives: Vec<Map<String, Value>>) -> Option<Map<String, Value>> {
    let kinds: BTreeSet<String> = alternatives.iter().flat_map(types).map(String::from).collect();
    let is_typed = alternatives.iter().all(|it| !types(it).is_empty());
    alternatives.retain(|it| types(it) != BTreeSet::from(["null"]));
    let is_list = |it: &Map<String, Value>| {
        it.contains_key("enum") && it.keys().all(|key| key == "enum" || key == "type")
    };
    let mut merged = match &alternatives[..] {
        _ if !is_typed => return None,
        [only] => only.clone(),
        [_, ..] if alternatives.iter().all(is_list) => Map::from_iter([(
            "enum".into(),
            alternatives.iter().flat_map(|it| list(it, "enum")).cloned().collect(),
        )]),
        _ => return None,
    };
    merged.insert("type".into(), kinds.into_iter().collect());
    Some(merged)
}
