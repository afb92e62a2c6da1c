//! Whether relative links lead anywhere. Nothing is fetched, and no link target is opened.

use std::path::Path;

use percent_encoding::percent_decode_str;

use super::issue::{Issues, Rule};
use super::outline::Outline;
use crate::recipe::Bundle;

const MAX_LINKS: usize = 256;

const BROKEN: Rule = Rule("BROKEN_RELATIVE_LINK", "Correct the link, or add the file it names.");
const TOO_MANY: Rule = Rule("TOO_MANY_LINKS", "Keep only the links that the reader needs.");

pub(super) fn check(page: &Outline, bundle: &Bundle, issues: &mut Issues) {
    if let Some(surplus) = page.links.get(MAX_LINKS) {
        let message = format!("the file has more than {MAX_LINKS} links");
        return issues.add(TOO_MANY, page.name, surplus.line, message);
    }
    for link in &page.links {
        let target = link.text.split(['#', '?']).next().unwrap_or_default();
        let has_scheme = target.split('/').next().is_some_and(|first| first.contains(':'));
        if target.is_empty() || has_scheme || target.starts_with('/') {
            continue;
        }
        if !exists(bundle, &resolve(page.name, &percent_decode_str(target).decode_utf8_lossy())) {
            issues.add(BROKEN, page.name, link.line, format!("`{}` does not exist", link.text));
        }
    }
}

/// `target` as seen from the bundle's folder.
fn resolve(page: &str, target: &str) -> String {
    let mut steps: Vec<&str> = page.split('/').collect();
    steps.pop();
    for step in target.split('/').filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." && steps.last().is_some_and(|last| *last != "..") {
            steps.pop();
        } else {
            steps.push(step);
        }
    }
    steps.join("/")
}

fn exists(bundle: &Bundle, path: &str) -> bool {
    bundle.files.keys().any(|name| Path::new(name).starts_with(path))
        || bundle.folder.as_ref().is_some_and(|folder| folder.join(path).exists())
}
