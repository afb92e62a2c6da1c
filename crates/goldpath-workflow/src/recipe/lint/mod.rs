//! The strict lint: whether a bundle that loads is also complete and consistent.

mod example;
mod issue;
mod links;
mod outline;
mod structure;

use super::Bundle;
use super::files::{CHECKLIST, EXAMPLE_INPUT, EXAMPLE_OUTPUT, README, WORKFLOW};
use issue::{Issues, Rule};
pub use issue::{LintIssue, Severity};
use outline::Outline;

const PLACEHOLDER: Rule = Rule("PLACEHOLDER", "Write the missing text, or use other words.");

/// The issues in the order of their files and lines.
pub fn lint(bundle: &Bundle) -> Vec<LintIssue> {
    let mut issues = Issues::default();
    for (file, line, word) in bundle.placeholders() {
        issues.add(PLACEHOLDER, file, line, format!("`{word}` is placeholder text"));
    }
    let pages = [WORKFLOW, README, EXAMPLE_INPUT, EXAMPLE_OUTPUT, CHECKLIST]
        .map(|name| Outline::of(name, bundle.file(name)));
    for page in &pages {
        structure::check_title(page, &mut issues);
        links::check(page, bundle, &mut issues);
    }
    let [workflow, readme, input, output, _] = &pages;
    structure::check_workflow(workflow, &bundle.recipe, &mut issues);
    structure::check_readme(readme, &mut issues);
    example::check(bundle, input, output, &mut issues);
    issues.0.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    issues.0
}
