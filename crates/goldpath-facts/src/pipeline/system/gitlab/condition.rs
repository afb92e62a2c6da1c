//! The expressions in `rules:if` and `only:variables`.

use crate::pipeline::unknown::{UNKNOWN, both, either, equal, is_known};

/// Gives a variable's value; `None` for one that is known to be unset.
pub type Variables<'v> = &'v dyn Fn(&str) -> Option<String>;

/// `None` when it depends on something outside the files, or does not parse.
pub fn holds(expression: &str, variables: Variables<'_>) -> Option<bool> {
    const MOST_TOKENS: usize = 500;
    let tokens = tokens(expression).filter(|it| it.len() <= MOST_TOKENS)?;
    any(&tokens, variables)
}

fn tokens(mut text: &str) -> Option<Vec<&str>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let word = |from: usize| {
            text[from..]
                .find(|c: char| !c.is_alphanumeric() && !"_${}".contains(c))
                .map_or(text.len(), |at| from + at)
        };
        let length = match first {
            '"' | '\'' => text[1..].find(first)? + 2,
            '/' => word(
                text.match_indices('/').skip(1).find(|(at, _)| !text[..*at].ends_with('\\'))?.0 + 1,
            ),
            '(' | ')' => 1,
            '!' if !text[1..].starts_with(['=', '~']) => 1,
            '=' | '!' | '&' | '|' => 2,
            _ => Some(word(0)).filter(|&it| it > 0)?,
        };
        tokens.push(text.get(..length)?);
        text = &text[length..];
    }
    Some(tokens)
}

/// The runs of tokens between the joints that are outside all brackets.
fn parts<'t>(tokens: &'t [&'t str], joint: &'t str) -> impl Iterator<Item = &'t [&'t str]> {
    let mut depth = 0;
    tokens.split(move |&token| {
        depth += i32::from(token == "(") - i32::from(token == ")");
        depth == 0 && token == joint
    })
}

fn any(tokens: &[&str], variables: Variables<'_>) -> Option<bool> {
    let all = |tokens| parts(tokens, "&&").map(|it| term(it, variables)).fold(Some(true), both);
    parts(tokens, "||").map(all).fold(Some(false), either)
}

fn term(tokens: &[&str], variables: Variables<'_>) -> Option<bool> {
    let value = |token: &str| match token.strip_prefix('$') {
        Some(name) => variables(name.trim_matches(['{', '}'])),
        None => (token != "null").then(|| token.trim_matches(['"', '\'']).to_owned()),
    };
    match *tokens {
        ["!", ref rest @ ..] => term(rest, variables).map(|it| !it),
        ["(", ref inside @ .., ")"] => any(inside, variables),
        [only] => value(only).map_or(Some(false), |it| (it != UNKNOWN).then_some(!it.is_empty())),
        [left, operator @ ("==" | "!="), right] => {
            let is_equal = match (value(left), value(right)) {
                (Some(a), Some(b)) => equal(&a, &b)?,
                (None, None) => true,
                (Some(set), None) | (None, Some(set)) => (set != UNKNOWN).then_some(false)?,
            };
            Some(is_equal == (operator == "=="))
        }
        [left, operator @ ("=~" | "!~"), right] => {
            let (text, written) = (value(left).unwrap_or_default(), value(right)?);
            let (pattern, flags) =
                written.strip_prefix('/')?.rsplit_once('/').filter(|_| is_known(&text))?;
            let expression = regex::RegexBuilder::new(pattern)
                .case_insensitive(flags.contains('i'))
                .build()
                .ok()?;
            Some(expression.is_match(&text) == (operator == "=~"))
        }
        _ => None,
    }
}
