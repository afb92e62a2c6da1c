//! Titles, sections, and whether the prose says what recipe.yml declares.

use std::collections::{BTreeMap, HashSet};

use super::issue::{Issues, Rule};
use super::outline::{Outline, label_number, words};
use crate::recipe::Recipe;

const TITLE: Rule = Rule("INVALID_TITLE", "Give the file exactly one `# ` heading.");
const MISSING: Rule = Rule("MISSING_SECTION", "Add the section as a `## ` heading with text.");
const REPEATED: Rule = Rule("DUPLICATE_SECTION", "Merge the two sections.");
const ORDER: Rule = Rule("SECTION_ORDER", "Move the section to its place.");
const EMPTY: Rule = Rule("EMPTY_SECTION", "Write the section, even if only to say `None.`");
const UNSAID: Rule =
    Rule("DECLARATION_NOT_DESCRIBED", "Describe it in the section, or remove it from recipe.yml.");
const UNPAIRED: Rule = Rule(
    "UNPAIRED_FAILURE_MODE",
    "Start the bullets with F1, F2... and answer them with R1, R2...",
);
const UNCONDITIONAL: Rule =
    Rule("UNCONDITIONAL_DECISION", "Write each decision as a bullet: `If <condition>, <action>.`");

const WORKFLOW_SECTIONS: [&str; 15] = [
    "Objective",
    "When to use",
    "When not to use",
    "Required inputs",
    "Optional inputs",
    "Preconditions",
    "Workflow",
    "Decision points",
    "Safety guardrails",
    "Human approval gates",
    "Expected output",
    "Completion criteria",
    "Failure modes",
    "Recovery procedure",
    "Example",
];

const README_SECTIONS: [&str; 9] = [
    "Primary use cases",
    "When not to use",
    "Required evidence",
    "Produced artifacts",
    "Primary risks",
    "How to use this recipe",
    "Files",
    "Verification status",
    "Limitations",
];

pub(super) fn check_title(page: &Outline, issues: &mut Issues) {
    match page.titles().collect::<Vec<_>>()[..] {
        [] => issues.add(TITLE, page.name, 1, "the file has no title"),
        [_] => {}
        [_, second, ..] => issues.add(TITLE, page.name, second, "this is a second title"),
    }
}

pub(super) fn check_readme(page: &Outline, issues: &mut Issues) {
    check_sections(page, &README_SECTIONS, issues);
}

pub(super) fn check_workflow(page: &Outline, recipe: &Recipe, issues: &mut Issues) {
    check_sections(page, &WORKFLOW_SECTIONS, issues);
    let present: Vec<_> = WORKFLOW_SECTIONS.iter().filter_map(|it| page.section(it)).collect();
    for pair in present.windows(2).filter(|pair| pair[1].line < pair[0].line) {
        let message = format!("`{}` belongs after `{}`", pair[1].title, pair[0].title);
        issues.add(ORDER, page.name, pair[1].line, message);
    }
    check_declarations(page, recipe, issues);
    check_decisions(page, issues);
    check_recoveries(page, issues);
}

fn check_sections(page: &Outline, titles: &[&str], issues: &mut Issues) {
    for title in titles {
        let mut found = page.sections.iter().filter(|it| it.title.eq_ignore_ascii_case(title));
        match found.next() {
            None => issues.add(MISSING, page.name, 1, format!("there is no section `{title}`")),
            Some(section) if section.body.is_empty() => {
                issues.add(EMPTY, page.name, section.line, format!("`{title}` is empty"));
            }
            Some(_) => {}
        }
        if let Some(second) = found.next() {
            issues.add(REPEATED, page.name, second.line, format!("`{title}` appears twice"));
        }
    }
}

fn check_declarations(page: &Outline, recipe: &Recipe, issues: &mut Issues) {
    for (title, declared) in [
        ("Required inputs", &recipe.inputs.required),
        ("Optional inputs", &recipe.inputs.optional),
        ("Expected output", &recipe.outputs),
        ("Human approval gates", &recipe.safety.requires_human_approval),
        ("Safety guardrails", &recipe.safety.forbidden_actions),
    ] {
        let Some(section) = page.section(title) else { continue };
        let said = stems(&section.body);
        for item in declared {
            // Prose rephrases, so half of the words will do.
            let wanted = stems(item);
            if wanted.intersection(&said).count() * 2 < wanted.len() {
                let message = format!("`{title}` does not mention \"{item}\" from recipe.yml");
                issues.add(UNSAID, page.name, section.line, message);
            }
        }
    }
}

/// The beginnings of the longer words, so that "inventing" meets "invent" and "the" is ignored.
fn stems(text: &str) -> HashSet<String> {
    const LENGTH: usize = 4;
    let long = words(text).filter(|word| word.chars().count() >= LENGTH);
    long.map(|word| word.to_lowercase().chars().take(LENGTH).collect()).collect()
}

fn check_decisions(page: &Outline, issues: &mut Issues) {
    let Some(section) = page.section("Decision points") else { return };
    if section.items.is_empty() {
        issues.add(UNCONDITIONAL, page.name, section.line, "the section lists no decision");
    }
    let is_condition = |word: &str| {
        ["if", "when", "whenever", "unless"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    for item in section.items.iter().filter(|item| !words(&item.text).any(is_condition)) {
        issues.add(UNCONDITIONAL, page.name, item.line, "this decision has no condition");
    }
}

fn check_recoveries(page: &Outline, issues: &mut Issues) {
    let mut labels = |title, letter| {
        let section = page.section(title)?;
        let mut lines = BTreeMap::new();
        if section.items.is_empty() {
            issues.add(UNPAIRED, page.name, section.line, format!("`{title}` has no bullets"));
        }
        for item in &section.items {
            let number = words(&item.text).next().and_then(|word| label_number(word, letter));
            if number.is_none_or(|number| lines.insert(number, item.line).is_some()) {
                let message = format!("this bullet needs a label of its own, such as {letter}1");
                issues.add(UNPAIRED, page.name, item.line, message);
            }
        }
        Some(lines)
    };
    let (Some(failures), Some(recoveries)) =
        (labels("Failure modes", 'F'), labels("Recovery procedure", 'R'))
    else {
        return;
    };
    for (own, other, letter, wanted) in
        [(&failures, &recoveries, 'F', 'R'), (&recoveries, &failures, 'R', 'F')]
    {
        for (number, &line) in own.iter().filter(|(number, _)| !other.contains_key(number)) {
            let message = format!("{letter}{number} has no {wanted}{number}");
            issues.add(UNPAIRED, page.name, line, message);
        }
    }
}
