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
        "sha256:e3f7f9dd894c7a64d80af6e86e6287745bfc9579c547a6e819369c89de05ec2e",
    ),
    (
        "go-module",
        "1.0.0",
        "sha256:aa31d08ed19df7d02ff3f82acff92bfa5b266ef22703351995b0f6892b69d4c4",
    ),
    (
        "go-module",
        "2.0.0",
        "sha256:3266f48af765df0c5d7948314354adac63a2227d78eb98f9f6589c671de78821",
    ),
    (
        "java-spring-service",
        "1.0.0",
        "sha256:89fa7aef36ea6503b933dd260fc11d9e34e1594065b27fab2765eb34a35faf19",
    ),
    (
        "java-spring-service",
        "2.0.0",
        "sha256:1161945073ec0bbc2ae1312a2af5c14f3bb3fac94a28fd3c2bb458987ce03452",
    ),
    (
        "node-typescript",
        "1.0.0",
        "sha256:e13c977b81dcd8848d67d7b8a5f05eb4d0e655462dd816b52622d9a0be78d028",
    ),
    (
        "node-typescript",
        "2.0.0",
        "sha256:5723ec51174aad42d8211376c89ddd2f09312dbfd21d6c46896a49d3bd3a1662",
    ),
    (
        "python-project",
        "1.0.0",
        "sha256:ca52bacaac7772c99654b5c3ca6f0125c82922a607cb1c0863129bd3a8f78a32",
    ),
    (
        "python-project",
        "2.0.0",
        "sha256:42bd912d0d2608349c256cb6fca6cf8f0a1e132704eb5fbcbbb31fe70164d129",
    ),
    (
        "repository-baseline",
        "1.0.0",
        "sha256:e3cb85253cca43fbda1414cc7f1cf1d3f14c9c16cd4bfe103058727390478f54",
    ),
    (
        "repository-baseline",
        "2.0.0",
        "sha256:4cdd761a89ff583c2ff71bae36cfe574dbd5849ebfa07b4f0443f7bcf76e91a3",
    ),
    (
        "rust-project",
        "1.0.0",
        "sha256:3bd2e54c12f898506ce19768dd9794797aaaa73494f329d6a258c09192973bdb",
    ),
    (
        "rust-project",
        "2.0.0",
        "sha256:870ca853226172df29635d07b3b5f9fdf7f02818645a4145274a4095714f9fce",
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
