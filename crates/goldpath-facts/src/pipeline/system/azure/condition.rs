//! Conditions such as `and(succeeded(), ne(variables['Build.Reason'], 'Schedule'))`.

use crate::pipeline::unknown::{UNKNOWN, both, either, equal, starts_with};

/// Gives the value of `parameters.name` or `variables['Name']`.
pub type Names<'n> = &'n dyn Fn(&str) -> String;

pub fn holds(expression: &str, names: Names<'_>) -> Option<bool> {
    const LONGEST: usize = 2000;
    truth(&(expression.len() <= LONGEST).then(|| value(expression, names))?)
}

fn truth(value: &str) -> Option<bool> {
    (value != UNKNOWN).then_some(!["", "false", "0"].contains(&value))
}

/// In lower case, as the service compares.
fn value(expression: &str, names: Names<'_>) -> String {
    let expression = expression.trim();
    if let Some(text) = expression.strip_prefix('\'') {
        return text.trim_end_matches('\'').to_lowercase();
    }
    let Some((function, inside)) = expression.strip_suffix(')').and_then(|it| it.split_once('('))
    else {
        let is_a_name = expression.starts_with("parameters")
            || expression.starts_with("variables")
            || expression.contains("ependencies");
        return if is_a_name { names(expression) } else { expression.into() }.to_lowercase();
    };
    let (mut depth, mut is_quoted) = (0, false);
    let arguments = inside.split(|c| {
        is_quoted ^= c == '\'';
        depth += i32::from(c == '(' && !is_quoted) - i32::from(c == ')' && !is_quoted);
        c == ',' && depth == 0 && !is_quoted
    });
    let values: Vec<String> = arguments.map(|it| value(it, names)).collect();
    let is_among = |first: &str, others: &[String]| {
        others.iter().map(|it| equal(first, it)).fold(Some(false), either)
    };
    let truths = || values.iter().map(|it| truth(it));
    let outcome = match (function.trim().to_lowercase().as_str(), &values[..]) {
        ("succeeded" | "always" | "succeededorfailed", _) => Some(true),
        ("failed" | "canceled", _) => Some(false),
        ("and", _) => truths().fold(Some(true), both),
        ("or", _) => truths().fold(Some(false), either),
        ("not", [only]) => truth(only).map(|it| !it),
        ("eq" | "in", [first, others @ ..]) => is_among(first, others),
        ("ne" | "notin", [first, others @ ..]) => is_among(first, others).map(|it| !it),
        ("startswith", [text, start]) => starts_with(text, start),
        _ => None,
    };
    outcome.map_or(UNKNOWN.into(), |it| it.to_string())
}
