//! Conditions as they come out for one kind of person who starts a workflow.

use serde_json::{Value, json};

use super::expression::{Evaluator, OPEN, STRANGER, property, truth, unknown};

/// The contexts that are known for such a person. All others may have any value.
pub struct Visitor(Value);

impl Visitor {
    pub fn starting(event: &str) -> Self {
        Self(json!({OPEN: null, "github": {OPEN: null, "event_name": event}}))
    }

    pub fn set(&mut self, path: &str, value: Value) {
        let mut place = &mut self.0;
        for key in path.split('.') {
            if !place.is_object() {
                *place = json!({OPEN: null});
            }
            place = &mut place[key];
        }
        *place = value;
    }

    /// Gives a context a value of this person's own, which equals nothing that the repository has.
    pub fn own(&mut self, path: &str) {
        self.set(path, STRANGER.into());
    }

    /// `None` when the `if` depends on something else.
    pub fn meets(&self, condition: &str) -> Option<bool> {
        let text = condition.trim();
        let expression = match text.strip_prefix("${{").and_then(|it| it.strip_suffix("}}")) {
            Some(inside) if !inside.contains("${{") => inside.trim(),
            // Text around an expression makes a string, which is true.
            _ if text.contains("${{") => return Some(true),
            _ => text,
        };
        let context = |name: &str, key: Option<&str>| {
            key.map_or_else(unknown, |key| property(&property(&self.0, name), key))
        };
        truth(&Evaluator { context: &context, all_went_well: false }.evaluate(expression))
    }
}
