//! Holds the built-in catalog to the standard that it sets for a team's own.

use std::fs;
use std::path::Path;

use goldpath_standard::{Catalog, CatalogFiles, test_profile};

/// A published version never changes its content. When a digest moves, raise the version and add a row.
const RELEASES: &[(&str, &str, &str)] = &[(
    "dotnet-modular-react-postgresql",
    "2.0.0",
    "sha256:86d8c041e1511c722badb97d3050edceaede4871884b516876502692755dc2ac",
)];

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
