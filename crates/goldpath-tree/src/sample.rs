//! Which folders show, try or measure the product without being part of it.

use crate::paths;

/// With or without underscores or dots around them.
const SAMPLE_NAMES: &[&str] = &[
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "demo",
    "demos",
    "doc",
    "docs",
    "doc-src",
    "doc_src",
    "docs-src",
    "docs_src",
    "documentation",
    "example",
    "examples",
    "fixture",
    "fixtures",
    "fuzz",
    "fuzzer",
    "fuzzers",
    "fuzzing",
    "playground",
    "playgrounds",
    "sample",
    "samples",
    "testdata",
    "test data",
    "test-data",
    "test_data",
    "tutorial",
    "tutorials",
];
/// As in `Shop.Benchmarks` and `Shop.ConsoleSample`.
const PROJECT_ENDINGS: &[&str] = &["benchmark", "benchmarks", "fuzz", "sample", "samples"];
/// Product code has folders with these names too.
const SHARED_NAMES: &[&str] = &[
    "boilerplate",
    "conformance",
    "guide",
    "guides",
    "perf",
    "sandbox",
    "template",
    "templates",
    "test_suite",
    "testapp",
    "testapps",
    "testbed",
    "testproject",
    "testprojects",
    "testsuite",
];
const SHARED_STARTS: &[&str] = &["template-", "test-", "test_", "tests-", "tests_"];
/// As in `shop-samples`.
const SHARED_ENDINGS: &[&str] = &[
    "benchmark",
    "benchmarks",
    "demos",
    "example",
    "examples",
    "fixtures",
    "fuzz",
    "playground",
    "sample",
    "samples",
];

/// Whether everything in `folder` is a sample. At or below a name that product code uses too, a
/// sample starts only where a folder has a package manifest of its own.
pub fn is_sample_folder(folder: &str, has_manifest: impl Fn(&str) -> bool) -> bool {
    let (mut end, mut above, mut may_be_one) = (0, ["", ""], false);
    for name in folder.split('/') {
        if starts_jvm_package(above, name) {
            return false;
        }
        end += name.len();
        may_be_one |= is_shared_name(name);
        if is_sample_name(name) || may_be_one && has_manifest(&folder[..end]) {
            return true;
        }
        (end, above) = (end + 1, [above[1], name]);
    }
    false
}

/// From here on, folders spell a package such as `com.example`.
fn starts_jvm_package(above: [&str; 2], name: &str) -> bool {
    matches!(
        (above, name),
        (["src", _] | [_, "main" | "test"], "java" | "kotlin" | "groovy" | "scala")
            | ([_, "com" | "org"], "example")
    )
}

fn is_sample_name(name: &str) -> bool {
    is_among(SAMPLE_NAMES, name.trim_matches(['_', '.']))
        || is_among(PROJECT_ENDINGS, last_word(paths::extension(name)))
        // Cookiecutter's `{{cookiecutter.name}}`.
        || name.contains("{{")
}

/// `Sample` of `WebApiSample`.
fn last_word(name: &str) -> &str {
    name.rfind(char::is_uppercase)
        .filter(|_| name.ends_with(char::is_lowercase))
        .map_or(name, |at| &name[at..])
}

fn is_shared_name(name: &str) -> bool {
    let start = name.split_inclusive(['-', '_']).next().unwrap_or_default();
    let ending = name.rsplit('-').next().unwrap_or_default();
    is_among(SHARED_NAMES, name)
        || is_among(SHARED_STARTS, start)
        || is_among(SHARED_ENDINGS, ending)
}

fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}
