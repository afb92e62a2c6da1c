//! Holds the built-in catalog to the standard that it sets for a team's own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use goldpath_document::{Document, Format};
use goldpath_scan::{Area, Inventory, MemoryTree, Program, Purpose, Question, Scan, Signal};
use goldpath_standard::{Catalog, CatalogFiles, test_profile};

/// A released version never changes and never goes away, so rows are only ever added.
const RELEASES: &[(&str, &str, &str)] = &[
    (
        "agent-ready",
        "1.0.0",
        "sha256:6fda7538e3a082542e0153037a8a19583233a20d88df2c64ee66d9bbb507c994",
    ),
    (
        "agent-ready",
        "1.1.0",
        "sha256:452077131dd0cf831015c477d8d5101471357976ba679e4d015694b1cbd1f44b",
    ),
    (
        "dotnet-modular-react-postgresql",
        "2.0.0",
        "sha256:eb5bbf8a2f59686d90c3a67dc7b91ba2eadd7e541a0bc0095bd839c4e4dbd84e",
    ),
    (
        "dotnet-service",
        "1.0.0",
        "sha256:9cbe7a3c455dd7e4f642d556ad485837a0ee29429513b974f82b9500db41da9e",
    ),
    (
        "dotnet-service",
        "2.0.0",
        "sha256:4370cef87572be1bc94030201a46a22b84c4b8607c92661de3f85b7e3c52544a",
    ),
    (
        "go-module",
        "1.0.0",
        "sha256:aa31d08ed19df7d02ff3f82acff92bfa5b266ef22703351995b0f6892b69d4c4",
    ),
    (
        "go-module",
        "2.0.0",
        "sha256:a424917e1f8ef76401071a806ac51b27a43937176fecc4c58a52a37fe0e11868",
    ),
    (
        "java-spring-service",
        "1.0.0",
        "sha256:89fa7aef36ea6503b933dd260fc11d9e34e1594065b27fab2765eb34a35faf19",
    ),
    (
        "java-spring-service",
        "2.0.0",
        "sha256:6bc73544d42ac605f0903ea3c13f91db05c5a0d7ccd9ca143088d4d8f1f1d6a7",
    ),
    (
        "node-typescript",
        "1.0.0",
        "sha256:e13c977b81dcd8848d67d7b8a5f05eb4d0e655462dd816b52622d9a0be78d028",
    ),
    (
        "node-typescript",
        "2.0.0",
        "sha256:29e684314144ea4dd5ac97395e44e10042648fa4f14531470e9835aed1661f44",
    ),
    (
        "python-project",
        "1.0.0",
        "sha256:ca52bacaac7772c99654b5c3ca6f0125c82922a607cb1c0863129bd3a8f78a32",
    ),
    (
        "python-project",
        "2.0.0",
        "sha256:64aab6a183c75b18fbd79974ffa4a2da7bf14126500d8ac71b4588cfcf805788",
    ),
    (
        "repository-baseline",
        "1.0.0",
        "sha256:e3cb85253cca43fbda1414cc7f1cf1d3f14c9c16cd4bfe103058727390478f54",
    ),
    (
        "repository-baseline",
        "2.0.0",
        "sha256:64488136e02914d0a54784bdd3c46ea4bb6330e0a7fa819f3d60d12e49c3a97f",
    ),
    (
        "rust-project",
        "1.0.0",
        "sha256:3bd2e54c12f898506ce19768dd9794797aaaa73494f329d6a258c09192973bdb",
    ),
    (
        "rust-project",
        "2.0.0",
        "sha256:b0138603e6d037704964ccf591b560bfd004fd639c24bf7bab7d10580932378d",
    ),
];

#[test]
fn every_rule_has_passing_and_failing_examples_and_agrees_with_them() {
    let catalog = Catalog::default();
    for profile in catalog.every_version() {
        let test = test_profile(&catalog, profile).unwrap();
        let misses: Vec<_> = test.trials.iter().filter(|trial| !trial.agrees()).collect();
        assert!(misses.is_empty(), "{}: {misses:#?}", profile.id);
        assert_eq!(test.untested, [""; 0], "{}", profile.id);
    }
}

#[test]
fn every_signal_compiles() {
    Catalog::default().verify_all().unwrap();
}

#[test]
fn every_rule_says_why_it_exists() {
    for profile in Catalog::default().every_version() {
        for rule in &profile.rules {
            assert!(rule.why.is_some(), "{} in {}", rule.id, profile.id);
        }
    }
}

#[test]
fn the_files_pass_the_checks_that_an_added_catalog_gets() {
    let mut files = CatalogFiles::new();
    for folder in ["profiles", "signals"] {
        for entry in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("catalog").join(folder))
                .unwrap()
        {
            let entry = entry.unwrap();
            files.insert(
                format!("{folder}/{}", entry.file_name().display()),
                fs::read(entry.path()).unwrap(),
            );
        }
    }
    let builtin = Catalog::default();
    let loaded = builtin.clone().with(&files).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(
        (loaded.every_version().count(), loaded.signal_count()),
        (builtin.every_version().count(), builtin.signal_count())
    );
}

#[test]
fn changed_content_has_a_new_version() {
    let catalog = Catalog::default();
    for profile in catalog.every_version() {
        let pinned = RELEASES
            .iter()
            .find(|(id, version, _)| *id == profile.id && *version == profile.version);
        assert_eq!(
            pinned.map(|release| release.2),
            Some(&*catalog.digest(profile)),
            "{}",
            profile.id
        );
    }
}

#[test]
fn every_release_still_resolves_with_its_digest() {
    let catalog = Catalog::default();
    for (id, version, digest) in RELEASES {
        let profile = catalog.profile(&format!("{id}@{version}")).unwrap();
        assert_eq!(catalog.digest(profile), *digest, "{id} {version}");
    }
}

#[test]
fn the_newest_versions_extend_the_newest_versions() {
    for profile in Catalog::default().profiles() {
        let behind: Vec<_> = profile.extends.iter().filter(|name| name.contains('@')).collect();
        assert!(behind.is_empty(), "{} extends {behind:?}", profile.id);
    }
}

#[test]
fn no_signal_is_explained_by_a_raw_expression() {
    let mut signals = BTreeMap::<String, Signal>::new();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("catalog/signals")).unwrap()
    {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        let written = Document::parse(&text, Format::Yaml).unwrap().value["signals"].clone();
        signals.append(&mut serde_json::from_value(written).unwrap());
    }
    assert_eq!(signals.len(), Catalog::default().signal_count());
    let tree = MemoryTree::default();
    let inventory = Inventory::take(&tree);
    let is_raw = |line: &String| {
        ["matches /", "match /", "folder like /", "[?"].iter().any(|mark| line.contains(mark))
    };
    let mut raw = Vec::new();
    for (name, written) in &signals {
        let mut program = Program::default();
        let signal = program.add("", &signals, name).unwrap();
        let question = Question { signal, area: Area::Repository, purpose: Purpose::Decide };
        let trace = Scan::new(&inventory, &program).trace(question);
        let lines = trace.into_iter().map(|line| line.text).chain(written.detect.outline());
        raw.extend(lines.filter(is_raw).map(|line| format!("{name}: {line}")));
    }
    assert!(raw.is_empty(), "{raw:#?}");
}
