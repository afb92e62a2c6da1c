//! Whether the example output follows from the example input and meets its contract.

use std::collections::{BTreeMap, BTreeSet};

use goldpath_document::{Document, Format};
use serde::Deserialize;

use super::issue::{Issues, Rule};
use super::outline::{Outline, label_number, words};
use crate::recipe::Bundle;
use crate::recipe::files::{OUTPUT_SCHEMA, clean};

const UNLABELLED: Rule =
    Rule("EXAMPLE_NOT_LABELLED", "Say that the example is synthetic or fictional.");
const UNDEFINED: Rule =
    Rule("UNDEFINED_EVIDENCE", "Start a heading, bullet or row of examples/input.md with that id.");
const BAD_CONTRACT: Rule = Rule(
    "INVALID_OUTPUT_CONTRACT",
    "Write JSON whose `x-awf-output-contract` has a `container` and `artifacts`.",
);
const UNMET: Rule =
    Rule("OUTPUT_CONTRACT_NOT_MET", "Add it to the example, or change output.schema.json.");

#[derive(Deserialize)]
struct OutputSchema {
    #[serde(rename = "x-awf-output-contract")]
    contract: Contract,
}

#[derive(Deserialize)]
struct Contract {
    container: String,
    artifacts: Vec<Artifact>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Artifact {
    requires_title: bool,
    required_headings: Vec<String>,
    required_literals: Vec<String>,
    evidence_references: String,
    minimum_distinct_evidence_references: usize,
}

pub(super) fn check(bundle: &Bundle, input: &Outline, output: &Outline, issues: &mut Issues) {
    let is_label = |word: &str| ["synthetic", "fictional"].contains(&&*word.to_lowercase());
    if !words(&input.text).any(is_label) {
        issues.add(UNLABELLED, input.name, 1, "the example could be taken for a real case");
    }
    let defined: BTreeSet<u32> =
        input.text.lines().filter_map(|line| label_number(words(line).next()?, 'E')).collect();
    let cited = citations(output);
    for (number, &line) in cited.iter().filter(|(number, _)| !defined.contains(number)) {
        issues.add(UNDEFINED, output.name, line, format!("the input defines no E{number}"));
    }
    match contract(bundle) {
        Ok(contract) if contract.artifacts.is_empty() => {
            issues.add(BAD_CONTRACT, OUTPUT_SCHEMA, 1, "`artifacts` is empty");
        }
        Ok(contract) => check_contract(&contract, output, cited.len(), issues),
        Err(error) => issues.add(BAD_CONTRACT, OUTPUT_SCHEMA, error.position.line, error.message),
    }
}

fn contract(bundle: &Bundle) -> Result<Contract, goldpath_document::Error> {
    let document = Document::parse(&clean(bundle.file(OUTPUT_SCHEMA)), Format::Json)?;
    Ok(document.decode::<OutputSchema>()?.contract)
}

/// The line on which each piece of evidence is first cited. `E501` in code is a tool's message.
fn citations(page: &Outline) -> BTreeMap<u32, u32> {
    let mut cited = BTreeMap::new();
    for run in &page.prose {
        for number in words(&run.text).filter_map(|word| label_number(word, 'E')) {
            cited.entry(number).or_insert(run.line);
        }
    }
    cited
}

fn check_contract(contract: &Contract, output: &Outline, cited: usize, issues: &mut Issues) {
    let mut headings: BTreeSet<_> = output.headings.iter().map(|(_, it)| &*it.text).collect();
    if contract.container != "document" {
        // The example then quotes its artifacts, perhaps in code fences.
        let quoted = output.text.lines().filter(|line| line.starts_with('#'));
        headings.extend(quoted.map(|line| line.trim_start_matches('#').trim()));
    }
    let mut lacks =
        |what: String| issues.add(UNMET, output.name, 1, format!("the example lacks {what}"));
    for artifact in &contract.artifacts {
        if artifact.requires_title && output.titles().next().is_none() {
            lacks("a title".to_owned());
        }
        for heading in
            artifact.required_headings.iter().filter(|it| !headings.contains(it.as_str()))
        {
            lacks(format!("the heading `{heading}`"));
        }
        for literal in artifact.required_literals.iter().filter(|it| !output.text.contains(*it)) {
            lacks(format!("the text `{literal}`"));
        }
        let at_least_one = usize::from(artifact.evidence_references == "required");
        let minimum = artifact.minimum_distinct_evidence_references.max(at_least_one);
        if cited < minimum {
            lacks(format!("evidence: it cites {cited} ids such as E1, and needs {minimum}"));
        }
    }
}
