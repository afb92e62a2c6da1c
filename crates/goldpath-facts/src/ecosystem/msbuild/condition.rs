//! The part of MSBuild's conditions that can be decided without building.

use std::collections::HashMap;

/// Names and values are in lower case, since MSBuild compares both without regard to it.
pub struct Properties(HashMap<String, String>);

impl Properties {
    pub fn of_project(name: &str) -> Self {
        Self(HashMap::from([("msbuildprojectname".to_owned(), name.to_lowercase())]))
    }

    pub fn set(&mut self, name: &str, value: &str) {
        // Each use copies the value.
        const LONGEST_VALUE: usize = 4096;
        match self.operand(&value.to_lowercase()).filter(|value| value.len() <= LONGEST_VALUE) {
            Some(value) => self.0.insert(name.to_lowercase(), value),
            None => self.0.remove(&name.to_lowercase()),
        };
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.0.get(&name.to_lowercase()).is_some_and(|value| value == "true")
    }

    /// `None` when it uses an unset property, which the command line may set, or richer syntax.
    pub fn evaluate(&self, condition: &str) -> Option<bool> {
        let condition = condition.to_lowercase();
        let all = |terms: &str| settle(terms.split(" and ").map(|term| self.term(term)), false);
        settle(condition.split(" or ").map(all), true)
    }

    fn term(&self, term: &str) -> Option<bool> {
        let term = term.trim();
        if let Some((left, right)) = term.split_once("==") {
            Some(self.operand(left)? == self.operand(right)?)
        } else if let Some((left, right)) = term.split_once("!=") {
            Some(self.operand(left)? != self.operand(right)?)
        } else if term.starts_with("exists(") {
            // It guards an import, and an absent file is not imported anyway.
            Some(true)
        } else {
            let truth: bool = self.operand(term.trim_start_matches('!'))?.parse().ok()?;
            Some(truth != term.starts_with('!'))
        }
    }

    fn operand(&self, written: &str) -> Option<String> {
        let written = written.trim().trim_matches('\'');
        let Some(expression) = written.strip_prefix("$(").and_then(|rest| rest.strip_suffix(')'))
        else {
            return (!written.contains(['$', '(', ')'])).then(|| written.to_owned());
        };
        let Some((property, call)) = expression.split_once('.') else {
            return self.0.get(expression).cloned();
        };
        let (method, argument) = call.strip_suffix(')')?.split_once('(')?;
        let (value, argument) = (self.0.get(property)?, argument.trim_matches(['\'', '"', '`']));
        let truth = match method {
            "contains" => value.contains(argument),
            "endswith" => value.ends_with(argument),
            "startswith" => value.starts_with(argument),
            _ => return None,
        };
        Some(truth.to_string())
    }
}

fn settle(truths: impl Iterator<Item = Option<bool>>, deciding: bool) -> Option<bool> {
    let truths: Vec<_> = truths.collect();
    match truths.contains(&Some(deciding)) {
        true => Some(deciding),
        false => (!truths.contains(&None)).then_some(!deciding),
    }
}
