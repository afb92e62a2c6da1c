use goldpath_scan::{Inventory, MemoryTree, Role};

use crate::support::{Files, judge};

fn is_sample(path: &str, manifests: &[&str]) -> bool {
    let files: Vec<_> = manifests.iter().chain([&path]).map(|path| (*path, "{}")).collect();
    judge("{role: sample, path: '*.txt'}", &files).truth.unwrap()
}

#[test]
fn some_names_make_a_sample_at_any_depth_and_in_any_case() {
    let folders = "examples _examples .examples a/b/Example Samples/x demos tutorial playgrounds __fixtures__ \
        a/test_data TestData benches Benchmarks fuzz fuzzers docs docs_src src/Shop.Samples \
        Shop.Benchmarks/x Shop.ConsoleSample Shop.Fuzz {{cookiecutter.name}} samples/a/src/main/java/com/shop";
    for folder in folders.split(' ') {
        assert!(is_sample(&format!("{folder}/a.txt"), &[]), "{folder}");
    }
    let folders = "src sampler docker Shop.Sampling Shop.Resample src/main/java/com/example/demo \
        src/jvmMain/kotlin/shop/docs src/com/example/demo examples/node_modules/a";
    for folder in folders.split(' ') {
        assert!(!is_sample(&format!("{folder}/a.txt"), &[]), "{folder}");
    }
}

#[test]
fn a_name_that_product_code_uses_too_needs_a_manifest() {
    for name in [
        "templates",
        "template-vue",
        "Sandbox",
        "perf",
        "test-app",
        "testsuite",
        "conformance",
        "shop-samples",
        "shop-benchmark",
        "tests_functional",
        "testProjects",
        "test_apps",
        "guide",
        "tests-build",
        "afl-fuzz",
    ] {
        let [own, nested, file, deep] = ["package.json", "a/package.json", "x.txt", "a/b/x.txt"]
            .map(|it| format!("web/{name}/{it}"));
        assert!(!is_sample(&file, &["web/package.json"]), "{name}");
        assert!(is_sample(&file, &[&own]) && is_sample(&deep, &[&own]), "{name}");
        assert!(!is_sample(&file, &[&nested]) && is_sample(&deep, &[&nested]), "{name}");
    }
}

#[test]
fn a_sample_keeps_its_other_role() {
    let files: Files = &[
        ("a.go", "package a"),
        ("examples/go.mod", "module x\nrequire b v1.0.0"),
        ("examples/a.go", "package a\nfunc f() { Start() }"),
    ];
    for test in ["call: Start", "dependency: b", "text: Start"] {
        let holds = |filter: &str| judge(&format!("{{{test}, {filter}}}"), files).truth.unwrap();
        assert!(holds("") && holds("role: product") && holds("role: sample"), "{test}");
        assert!(!holds("role: test") && !holds("except: {role: sample}"), "{test}");
    }
    assert_eq!(judge("{role: sample, call: Start}", &[("a.go", files[2].1)]).truth, Some(false));
    let tree: MemoryTree = files.iter().copied().collect();
    assert_eq!(Inventory::take(&tree).packages()[0].role, Role::Product);
}
