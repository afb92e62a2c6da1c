//! What a job's expressions can see, and the conditions that they decide.

use std::sync::Arc;

use goldpath_document::Node;
use serde_json::Value;

use super::event::Event;
use super::expression::{Evaluator, OPEN, property, truth, unknown};
use super::token::{TOKEN, names_the_token, properties_in};
use crate::pipeline::frame::Frame;
use crate::pipeline::reader::ROOT;
use crate::pipeline::script::{Script, Source, filled};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::{entries, text_of};
use crate::pipeline::trigger::{Trigger, Triggers};
use crate::pipeline::unknown::UNKNOWN;
use crate::scalar::scalar;

const MARKS: [&str; 2] = ["${{", "}}"];

#[derive(Clone)]
pub struct Scope {
    /// The file at hand.
    pub source: Arc<Source>,
    pub frame: Frame,
    /// Those for which this may run.
    pub events: Vec<Event>,
    /// What its caller gave it; `None` at the top.
    pub inputs: Option<Arc<Value>>,
    pub matrix: Arc<Value>,
    /// `runner.os`
    pub system: &'static str,
    /// When the workflow's token is tracked: the secrets in which a caller may pass it, in lower case.
    pub token_secrets: Option<Vec<String>>,
}

impl Scope {
    /// For whatever starts the workflow, with the token tracked.
    pub fn of_any_event(source: &Arc<Source>, token_secrets: Vec<String>) -> Self {
        Self {
            source: source.clone(),
            frame: Frame::default(),
            events: vec![Event { name: UNKNOWN.into(), trigger: Trigger::Manual }],
            inputs: None,
            matrix: Arc::default(),
            system: UNKNOWN,
            token_secrets: Some(token_secrets),
        }
    }

    fn may_give_the_token(&self, expression: &str) -> bool {
        let Some(secrets) = &self.token_secrets else { return false };
        let holds_it = |(context, key): (&str, &str)| match context {
            "secrets" => secrets.contains(&key.to_lowercase()),
            _ => {
                let value = |event| self.context(event, context, Some(key)).to_string();
                self.events.iter().any(|event| value(event).contains(TOKEN))
            }
        };
        names_the_token(expression) || properties_in(expression).any(holds_it)
    }

    pub fn spot(&self, node: Node<'_>) -> Spot {
        Spot::of(&self.source, node)
    }

    fn context(&self, event: &Event, name: &str, key: Option<&str>) -> Value {
        let inputs = || {
            self.inputs.as_deref().cloned().unwrap_or_else(|| {
                if event.trigger == Trigger::Manual { unknown() } else { Value::Null }
            })
        };
        match (name, key) {
            ("matrix", Some(key)) => property(&self.matrix, key),
            ("inputs", Some(key)) => {
                self.inputs.as_ref().map_or_else(inputs, |it| property(it, key))
            }
            ("env", Some(key)) => self.frame.variable(key).unwrap_or(UNKNOWN).into(),
            ("runner", Some("os")) => self.system.into(),
            ("github", Some("event_name")) => event.name.as_str().into(),
            ("github", Some("ref")) => event.reference().into(),
            ("github", Some("ref_type")) if event.trigger == Trigger::Tag => "tag".into(),
            ("github", Some("ref_type")) if event.trigger != Trigger::Manual => "branch".into(),
            ("github", Some("workspace")) => ROOT.into(),
            ("github", Some("action_path")) => {
                self.frame.variable("GITHUB_ACTION_PATH").unwrap_or(UNKNOWN).into()
            }
            ("github", Some("event")) if event.trigger != Trigger::Manual => {
                serde_json::json!({OPEN: null, "inputs": null})
            }
            _ => unknown(),
        }
    }

    fn evaluate_for(&self, event: &Event, expression: &str, all_went_well: bool) -> Value {
        Evaluator { context: &|name, key| self.context(event, name, key), all_went_well }
            .evaluate(expression)
    }

    /// Where the events disagree, those that put a change to the test speak.
    fn evaluate(&self, expression: &str) -> Value {
        if self.may_give_the_token(expression) {
            return TOKEN.into();
        }
        let is_a_change = |event: &&Event| Triggers::CHANGE.has(event.trigger);
        let has_changes = self.events.iter().any(|it| is_a_change(&it));
        let never = [Event { name: UNKNOWN.into(), trigger: Trigger::Other }];
        let events = if self.events.is_empty() { &never[..] } else { &self.events };
        let speaking = events
            .iter()
            .filter(|it| !has_changes || is_a_change(it))
            .take(if depends_on_the_event(expression) { usize::MAX } else { 1 });
        let values = speaking.map(|event| self.evaluate_for(event, expression, true));
        values.reduce(|a, b| if a == b { a } else { unknown() }).unwrap_or_else(unknown)
    }

    /// A value with its expressions filled in, at any depth. One that is all expression keeps its type.
    pub fn value(&self, written: &Value) -> Value {
        match written {
            Value::String(text) => {
                match text.trim().strip_prefix(MARKS[0]).and_then(|it| it.strip_suffix(MARKS[1])) {
                    Some(expression) if !expression.contains(MARKS[0]) => {
                        self.evaluate(expression.trim())
                    }
                    _ => filled(text, MARKS, |it| Some(text_of(&self.evaluate(it)))).into(),
                }
            }
            Value::Array(items) => items.iter().map(|it| self.value(it)).collect(),
            Value::Object(object) => {
                object.iter().map(|(key, it)| (key.clone(), self.value(it))).collect()
            }
            other => other.clone(),
        }
    }

    pub fn text(&self, node: Node<'_>) -> String {
        text_of(&self.value(node.value))
    }

    pub fn script(&self, node: Node<'_>) -> Option<Script> {
        Some(
            Script::of(&self.source, node)?
                .filled_between(MARKS, |it| Some(text_of(&self.evaluate(it)))),
        )
    }

    pub fn add_environment(&mut self, holder: Node<'_>) {
        let values: Vec<_> =
            entries(holder, "env").map(|(name, value)| (name, self.text(value))).collect();
        values.into_iter().for_each(|(name, value)| self.frame.set(name, value));
    }

    /// What a called workflow or action gets: its defaults, and over them the caller's `with`.
    pub fn inputs_for(&self, caller: Node<'_>, declared: Option<Node<'_>>) -> Value {
        let declared = declared.into_iter().flat_map(Node::entries);
        let defaults = declared.filter_map(|(name, input)| Some((name, input.get("default")?)));
        defaults
            .chain(entries(caller, "with"))
            .map(|(name, it)| (name.to_lowercase(), self.value(it.value)))
            .collect()
    }

    /// Keeps the events for which the `if` of a job or step can hold.
    pub fn obey(&mut self, holder: Node<'_>) {
        let Some((node, text)) = holder.get("if").and_then(|node| Some((node, scalar(node)?)))
        else {
            return;
        };
        let text = text.trim();
        let expression = match text.strip_prefix(MARKS[0]).and_then(|it| it.strip_suffix(MARKS[1]))
        {
            Some(inside) if !inside.contains(MARKS[0]) => inside.trim(),
            // Text around an expression makes a string, which is true.
            _ if text.contains(MARKS[0]) => return,
            _ => text,
        };
        let possible = |all_went_well| {
            let mut last = None;
            let may_hold = |event: &&Event| {
                let judge = || truth(&self.evaluate_for(event, expression, all_went_well));
                let known = last.filter(|_| !depends_on_the_event(expression));
                *last.insert(known.unwrap_or_else(judge)) != Some(false)
            };
            self.events.iter().filter(may_hold).cloned().collect::<Vec<_>>()
        };
        let mut events = possible(true);
        if events.is_empty() {
            events = possible(false)
                .into_iter()
                .map(|event| Event { trigger: Trigger::Other, ..event })
                .collect();
        }
        self.keep(events, self.spot(node));
    }

    pub fn keep(&mut self, events: Vec<Event>, spot: Spot) {
        self.frame.restart(events.iter().map(|it| it.trigger).collect(), spot);
        self.events = events;
    }

    pub fn allow_failure(&mut self, holder: Node<'_>) {
        let Some(node) = holder.get("continue-on-error") else { return };
        let value = self.value(node.value);
        match truth(&value).map(|it| it && value != "false") {
            Some(true) => self.frame.forgive("`continue-on-error` is set", &self.spot(node)),
            Some(false) => {}
            None => self.frame.guess(
                "may continue on error, by a value that is known only when it runs",
                &self.spot(node),
            ),
        }
    }
}

fn depends_on_the_event(expression: &str) -> bool {
    let mut words = expression.as_bytes().windows(6);
    words.any(|it| it.eq_ignore_ascii_case(b"github") || it.eq_ignore_ascii_case(b"inputs"))
}
