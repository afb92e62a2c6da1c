//! Reads a contract-1 manifest as a profile.

use std::collections::BTreeMap;

use goldpath_document::Format;
use goldpath_scan::Examples;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::source::{Blame, CatalogFiles, Source};
use crate::contract1::{SIGNALS, STACK_SIGNALS, missing_part};
use crate::profile::scalars::{Distinct, Identifier, Text, Version, is_reference_name};
use crate::profile::{
    Content, Extent, Guidance, Origin, Profile, Reference, ReferenceKind, Rule, Severity,
};

const VERSION: &str = "1.0.0";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "$schema")]
    schema: Option<String>,
    #[serde(rename = "contractVersion")]
    _contract_version: String,
    id: Identifier,
    name: Text,
    version: Version,
    description: Text,
    stack: BTreeMap<String, Text>,
    optional_capabilities: Option<Distinct>,
    principles: Distinct,
    policies: Distinct,
    recipes: Distinct,
    gates: Distinct,
    rules: Vec<ManifestRule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ManifestRule {
    id: Identifier,
    severity: Severity,
    description: Text,
    signal: Text,
    expected: bool,
    remediation: Text,
}

/// Reads the manifest in `folder` and the documents that it refers to.
pub(super) fn load(source: &Source, folder: &str, files: &CatalogFiles) -> Result<Profile, Blame> {
    // Checked first: another contract's keys would only give confusing errors.
    if let Some(version) =
        source.value().get("contractVersion").filter(|version| *version != VERSION)
    {
        return Err(source.error(
            "/contractVersion",
            format!("contract {version} is not supported, only {VERSION}"),
        ));
    }
    let manifest: Manifest = source.decode()?;
    let mut references = Vec::new();
    for (kind, paths) in
        ReferenceKind::ALL.into_iter().zip([manifest.policies, manifest.recipes, manifest.gates])
    {
        for (index, path) in paths.0.into_iter().enumerate() {
            let refuse = |fault| {
                source.error(&format!("/{}/{index}", kind.key()), format!("`{path}` {fault}"))
            };
            if !is_reference_path(&path) {
                return Err(refuse(
                    "must be <name>.json in the profile's policies, recipes or gates folder",
                ));
            }
            let location = format!("{folder}/{path}");
            let bytes = files.get(&location).ok_or_else(|| refuse("does not exist"))?;
            let content = Source::parse(&location, bytes, Format::Json)?.value().clone();
            references.push(Reference { kind, path, content });
        }
    }
    let contents: Map<String, Value> =
        references.iter().map(|it| (it.path.clone(), it.content.clone())).collect();
    let guidance = Guidance {
        schema: manifest.schema,
        stack: manifest.stack.into_iter().map(|(part, technology)| (part, technology.0)).collect(),
        principles: manifest.principles.0,
        optional_capabilities: manifest.optional_capabilities.map(|list| list.0),
        references,
    };
    if let Some(key) = missing_part(&guidance) {
        return Err(source.error(&format!("/{key}"), format!("`{key}` must not be empty")));
    }
    Ok(Profile {
        max_waiver_days: None,
        id: manifest.id.0,
        name: manifest.name.0,
        version: manifest.version.0,
        description: manifest.description.0,
        origin: Origin::Added,
        extends: Vec::new(),
        fallback: false,
        per_component: Vec::new(),
        stack_signals: STACK_SIGNALS.map(String::from).into(),
        rules: manifest.rules.into_iter().map(Rule::from).collect(),
        guidance,
        signals: BTreeMap::new(),
        lineage: String::new(),
        always_observed: &SIGNALS,
        content: Content::of([
            ("manifest", source.value().clone()),
            ("references", contents.into()),
        ]),
    })
}

fn is_reference_path(path: &str) -> bool {
    path.strip_suffix(".json").and_then(|stem| stem.split_once('/')).is_some_and(
        |(folder, name)| {
            ReferenceKind::ALL.iter().any(|kind| kind.key() == folder) && is_reference_name(name)
        },
    )
}

impl From<ManifestRule> for Rule {
    fn from(rule: ManifestRule) -> Self {
        Self {
            id: rule.id.0,
            severity: rule.severity,
            description: rule.description.0,
            why: None,
            fix: rule.remediation.0,
            signal: rule.signal.0,
            expected: rule.expected,
            scope: Extent::Repository,
            workflow: None,
            waivable: true,
            autofix: Default::default(),
            applies_when: None,
            examples: Examples::default(),
        }
    }
}
