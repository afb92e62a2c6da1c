//! Which contexts can end up in the value of an expression. One that is only tested cannot.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use github_actions_expressions::Expr;
use github_actions_expressions::call::{Call, Function};
use github_actions_expressions::literal::Literal;
use github_actions_expressions::op::{BinExpr, BinOp};

use super::expression::LONGEST;
use crate::pipeline::flow::{Named, Origins, WHOLE};

/// The contexts whose values the files set.
#[derive(Clone, Default)]
pub struct Bindings {
    pub variables: Arc<Named>,
    pub inputs: Arc<Named>,
    pub matrix: Arc<Named>,
    /// By `steps.ID.outputs.NAME`, and the same for `needs` and `jobs`.
    pub outputs: Arc<Named>,
    /// The action from elsewhere that each step uses, by the step's id.
    pub actions: Arc<BTreeMap<String, String>>,
}

/// Each `${{ }}` in a text, with its marks.
pub fn expressions_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let (start, mut is_quoted) = (from + text[from..].find("${{")?, false);
        let closes = |pair: &[u8]| {
            is_quoted ^= pair[0] == b'\'';
            !is_quoted && pair == b"}}"
        };
        from = start + text.as_bytes()[start..].windows(2).position(closes)? + 2;
        Some(start..from)
    })
}

impl Bindings {
    /// `None` for an expression that does not parse. It is given with its marks.
    pub fn origins(&self, marked: &str) -> Option<Origins> {
        let inside = marked.get(3..marked.len() - 2).filter(|it| it.len() <= LONGEST)?;
        Some(self.of(&Expr::parse(inside.trim()).ok()?.inner))
    }

    fn of(&self, expression: &Expr<'_>) -> Origins {
        match expression {
            Expr::Literal(Literal::String(text)) => Origins::text(text),
            Expr::Identifier(_) => self.path(&[expression]),
            Expr::Context(context) => {
                self.path(&context.parts.iter().map(|it| &it.inner).collect::<Vec<_>>())
            }
            // The left of `&&` is the value only when it is empty.
            Expr::BinExpr(BinExpr { op: BinOp::And, rhs, .. }) => self.of(rhs),
            Expr::BinExpr(BinExpr { lhs, op: BinOp::Or, rhs }) => {
                [self.of(lhs), self.of(rhs)].into_iter().collect()
            }
            Expr::Call(call) => self.call(call),
            _ => Origins::default(),
        }
    }

    fn call(&self, call: &Call<'_>) -> Origins {
        let all = || call.args.iter().map(|it| self.of(it)).collect::<Origins>();
        match call.func {
            Function::Format | Function::Join => all(),
            Function::ToJSON => renamed(all(), |it| it.trim_end_matches(WHOLE).to_owned() + WHOLE),
            Function::FromJSON => renamed(all(), |it| it.trim_end_matches(WHOLE).to_owned()),
            Function::Case => {
                call.args.chunks(2).filter_map(<[_]>::last).map(|it| self.of(it)).collect()
            }
            _ => Origins::default(),
        }
    }

    fn path(&self, parts: &[&Expr<'_>]) -> Origins {
        let key = |part: &&Expr<'_>| match part {
            Expr::Identifier(name) => name.as_str().to_lowercase(),
            Expr::Index(index) => match &index.inner {
                Expr::Literal(Literal::String(name)) => name.to_lowercase(),
                _ => "*".into(),
            },
            _ => "*".into(),
        };
        let keys: Vec<String> = parts.iter().map(key).collect();
        let (start, used) = match parts.first() {
            Some(Expr::Identifier(_)) => self.bound(&keys),
            Some(first) => (self.of(first), 1),
            None => return Origins::default(),
        };
        let rest: String = keys.iter().skip(used).flat_map(|key| [".", key]).collect();
        renamed(start, |path| format!("{path}{rest}"))
    }

    /// What the first of these keys stand for, and how many that takes.
    fn bound(&self, keys: &[String]) -> (Origins, usize) {
        let named = |all: &Named| {
            let is_meant =
                |name: &str| name == "*" || keys.get(1).is_none_or(|key| key == "*" || key == name);
            (all.iter().filter(|(name, _)| is_meant(name)).map(|it| it.1.clone()).collect(), 2)
        };
        match keys[0].as_str() {
            "env" => named(&self.variables),
            "inputs" => named(&self.inputs),
            "matrix" => named(&self.matrix),
            "steps" | "needs" | "jobs" if keys.len() < 4 => {
                let start = keys.join(".") + ".";
                (
                    self.outputs
                        .iter()
                        .filter(|it| it.0.starts_with(&start))
                        .map(|it| it.1.clone())
                        .collect(),
                    4,
                )
            }
            "steps" | "needs" | "jobs" => {
                let path = keys[..4].join(".");
                let set = self.outputs.get(&path).cloned();
                let action = self.actions.get(&keys[1]).filter(|_| keys[0] == "steps");
                let of_action = action.map(|it| format!("actions.{it}.{}", keys[2..4].join(".")));
                let contexts = of_action.into_iter().chain([path]).map(Origins::context);
                (set.into_iter().chain(contexts).collect(), 4)
            }
            "gitea" | "forge" | "forgejo" => (Origins::context("github".into()), 1),
            name => (Origins::context(name.into()), 1),
        }
    }
}

fn renamed(origins: Origins, rename: impl Fn(&str) -> String) -> Origins {
    // No context is this deep, so what lies past it changes no match.
    const LONGEST_PATH: usize = 300;
    let each = |it: &String| if it.len() < LONGEST_PATH { rename(it) } else { it.clone() };
    Origins { contexts: origins.contexts.iter().map(each).collect(), ..origins }
}
