//! Holds the built-in catalog to the standard that it sets for a team's own.

use std::fs;
use std::path::Path;

use goldpath_standard::{Catalog, CatalogFiles, test_profile};

/// A published version never changes its content. When a digest moves, raise the version and add a row.
const RELEASES: &[(&str, &str, &str)] = &[
    (
        "agent-ready",
        "1.0.0",
        "sha256:6fda7538e3a082542e0153037a8a19583233a20d88df2c64ee66d9bbb507c994",
    ),
    (
        "dotnet-modular-react-postgresql",
        "2.0.0",
        "sha256:86d8c041e1511c722badb97d3050edceaede4871884b516876502692755dc2ac",
    ),
    (
        "dotnet-service",
        "1.0.0",
        "sha256:cce62bdb3fa02d5e130e56c2d5690522852f6771a67a32585b8f452619ca9c4b",
    ),
    (
        "go-module",
        "1.0.0",
        "sha256:cbcbfef8e129c64edcb02ee5717e19744d9532d4de0d479e556d62135ce520bf",
    ),
    (
        "java-spring-service",
        "1.0.0",
        "sha256:7f5052a22dda969d6590ec339e8f0421fdd52e8a90b1cbc9db42a1cc8b24891d",
    ),
    (
        "node-typescript",
        "1.0.0",
        "sha256:ba4b433dfe34195930eda0474277b11ba4833063df5f2ebeb3135f96b9766fcc",
    ),
    (
        "python-project",
        "1.0.0",
        "sha256:7f6076ef24b0b349880f12b11f24dc0ba0c0c0b9c8780882d4c92110cb183971",
    ),
    (
        "repository-baseline",
        "1.0.0",
        "sha256:e3cb85253cca43fbda1414cc7f1cf1d3f14c9c16cd4bfe103058727390478f54",
    ),
    (
        "rust-project",
        "1.0.0",
        "sha256:c5b7729a49c204abf2780e6eb922ace417f5e5b61f0e39da92ca84486afb4c48",
    ),
];

#[test]
fn every_rule_has_passing_and_failing_examples_and_agrees_with_them() {
    let catalog = Catalog::default();
    for profile in catalog.profiles() {
        let test = test_profile(&catalog, profile).unwrap();
        let misses: Vec<_> = test.trials.iter().filter(|trial| !trial.agrees()).collect();
        assert!(misses.is_empty(), "{}: {misses:#?}", profile.id);
        assert_eq!(test.untested, [""; 0], "{}", profile.id);
        assert!((12..=25).contains(&profile.rules.len()), "{}", profile.id);
    }
}

#[test]
fn every_signal_compiles() {
    Catalog::default().verify_all().unwrap();
}

#[test]
fn every_rule_says_why_it_exists() {
    for profile in Catalog::default().profiles() {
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
        (loaded.profiles().len(), loaded.signal_count()),
        (builtin.profiles().len(), builtin.signal_count())
    );
}

#[test]
fn changed_content_has_a_new_version() {
    let catalog = Catalog::default();
    for profile in catalog.profiles() {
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
