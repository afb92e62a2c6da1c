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
        "sha256:2d6e6ca00d4e5f33eddf4b67a04fc491970bf801c0fd1f354e4447c3033ecb06",
    ),
    (
        "go-module",
        "1.0.0",
        "sha256:aa31d08ed19df7d02ff3f82acff92bfa5b266ef22703351995b0f6892b69d4c4",
    ),
    (
        "go-module",
        "2.0.0",
        "sha256:1d89402a7a38c7bb8609091d3ffa48e4539c77869239c91d500fbf1f46d0c64d",
    ),
    (
        "java-spring-service",
        "1.0.0",
        "sha256:89fa7aef36ea6503b933dd260fc11d9e34e1594065b27fab2765eb34a35faf19",
    ),
    (
        "java-spring-service",
        "2.0.0",
        "sha256:25dcbd80326deedf81e2a6856c5fbacd18b44e236de71409c06fd61835925c31",
    ),
    (
        "node-typescript",
        "1.0.0",
        "sha256:e13c977b81dcd8848d67d7b8a5f05eb4d0e655462dd816b52622d9a0be78d028",
    ),
    (
        "node-typescript",
        "2.0.0",
        "sha256:29d434a9a95a5f2de75a3041bf4e41b9560f1ffd5fdd779e5bae89c8f7082a58",
    ),
    (
        "python-project",
        "1.0.0",
        "sha256:ca52bacaac7772c99654b5c3ca6f0125c82922a607cb1c0863129bd3a8f78a32",
    ),
    (
        "python-project",
        "2.0.0",
        "sha256:9023a1af90766e42c7e9939b54e9bbf3a9e82892448c42fc9aea745027ecaeb9",
    ),
    (
        "repository-baseline",
        "1.0.0",
        "sha256:e3cb85253cca43fbda1414cc7f1cf1d3f14c9c16cd4bfe103058727390478f54",
    ),
    (
        "repository-baseline",
        "2.0.0",
        "sha256:77d3d98122c666eca5b7a43b3540fe8df26cbd504bfdd6437bdca5f9b3d846a3",
    ),
    (
        "rust-project",
        "1.0.0",
        "sha256:3bd2e54c12f898506ce19768dd9794797aaaa73494f329d6a258c09192973bdb",
    ),
    (
        "rust-project",
        "2.0.0",
        "sha256:bb0cbc1ecaf11adc975bd53de5aa44b37148933108aaa097f3e6a5e1925d56d3",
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
