//! Input that is huge, deep or multiplies. Where work is not bounded, these tests do not end.

use goldpath_scan::{FolderTree, Inventory, Listing, MemoryTree, Problem, Tree, limits};

use crate::support::{Files, compile, folder, judge, judge_tree};

const ABSENT_COMMAND: &str = "{ci: absent}";
const ABSENT_DEPENDENCY: &str = "{dependency: absent}";

#[track_caller]
fn assert_unknown(detector: &str, files: Files, cause: &str) {
    let verdict = judge(detector, files);
    assert_eq!(verdict.truth, None, "{}", files[0].0);
    assert!(verdict.doubts[0].reason.contains(cause), "{:?}", verdict.doubts);
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn source_nested_too_deep_is_unknown_in_every_language() {
    let nested = |depth| format!("{}Start(){}", "f(".repeat(depth), ")".repeat(depth));
    let frames = [
        ("a.cs", "@;"),
        ("a.go", "package a\nvar a = @\n"),
        ("A.java", "class A { int a = @; }"),
        ("a.js", "@"),
        ("a.py", "@"),
        ("a.rs", "fn a() { @; }"),
        ("a.ts", "@"),
    ];
    for (path, frame) in frames {
        let deep = frame.replace('@', &nested(limits::SYNTAX_DEPTH));
        assert_unknown("{call: Start}", &[(path, &deep)], "nests deeper");
        let ordinary = frame.replace('@', &nested(300));
        assert_eq!(judge("{call: Start}", &[(path, &ordinary)]).truth, Some(true), "{path}");
    }
}

#[test]
fn a_variable_may_be_used_thousands_of_times() {
    let source = format!("var app = Make();\n{}", "app.Start();\n".repeat(4000));
    assert_eq!(judge("{call: Start, receiver: Other}", &[("a.cs", &source)]).truth, Some(false));
}

#[test]
fn too_many_dependencies_are_unknown_in_every_ecosystem() {
    let many =
        |line: &str| numbered(limits::DEPENDENCIES + 1, |n| line.replace('#', &n.to_string()));
    let pom = many("<dependency><artifactId>a#</artifactId></dependency>");
    let manifests = [
        ("go.mod", many("require a# v1\n")),
        ("requirements.txt", many(" a#\n")),
        ("Cargo.toml", format!("[package]\n[dependencies]\n{}", many("a# = '1'\n"))),
        ("package.json", format!(r#"{{"dependencies": {{{} "z": ""}}}}"#, many(r#""a#": "","#))),
        ("build.gradle", format!("dependencies {{\n{}}}", many("api 'a:a#'\n"))),
        ("pom.xml", format!("<project><dependencies>{pom}</dependencies></project>")),
        (
            "a.csproj",
            format!(
                "<Project><ItemGroup><PackageReference Include='{}'/></ItemGroup></Project>",
                many("a#;")
            ),
        ),
    ];
    for (path, text) in manifests {
        assert_unknown(ABSENT_DEPENDENCY, &[(path, &text)], "more dependencies");
    }
}

#[test]
fn a_property_does_not_multiply() {
    let (value, uses) = ("x".repeat(10_000), "${a}".repeat(1000));
    let pom = format!(
        "<project><properties><a>{value}</a></properties>\
         <dependencies><dependency><artifactId>{uses}</artifactId></dependency></dependencies></project>"
    );
    let tree = MemoryTree::from_iter([("pom.xml", pom)]);
    assert!(Inventory::take(&tree).packages()[0].dependencies[0].name.len() < 1000);

    let dockerfile = format!("ARG A={}\nFROM {}", "x".repeat(400), "$A".repeat(1000));
    assert_unknown("{base-image: absent}", &[("Dockerfile", &dockerfile)], "build argument");
}

#[test]
fn entity_and_alias_bombs_are_unknown() {
    let entities = numbered(30, |n| format!("<!ENTITY a{} '&a{n};&a{n};'>", n + 1));
    let xml = format!("<!DOCTYPE project [<!ENTITY a0 'x'>{entities}]><project>&a30;</project>");
    assert_unknown(ABSENT_DEPENDENCY, &[("pom.xml", &xml)], "DTD");
    let aliases = numbered(30, |n| format!("a{0}: &a{0} [*a{n}, *a{n}]\n", n + 1));
    let yaml = format!("a0: &a0 {}\n{aliases}", "x".repeat(100_000));
    assert_unknown(ABSENT_COMMAND, &[(".gitlab-ci.yml", &yaml)], "too large");
}

#[test]
fn comments_that_never_close_are_passed_once() {
    let open = "/* ".repeat(300_000);
    let script = format!("{open}\ndependencies {{ api 'a:b' }}");
    assert_eq!(judge("{dependency: 'a:b'}", &[("build.gradle", &script)]).truth, Some(true));
}

#[test]
fn ci_that_multiplies_is_unknown() {
    let make = (".gitlab-ci.yml", "job: {script: make t0}");
    let variables = format!("A={}\nt0:\n\t{}", "$(A)".repeat(49), "$(A)".repeat(100_000));
    assert_unknown(ABSENT_COMMAND, &[make, ("Makefile", &variables)], "for a script");
    let includes = "include Makefile\n".repeat(5000);
    assert_unknown(ABSENT_COMMAND, &[make, ("Makefile", &includes)], "text to follow");
    let chain = numbered(30, |n| format!("t{n}:\n\tmake t{}\n", n + 1));
    assert_unknown(ABSENT_COMMAND, &[make, ("Makefile", &chain)], "call each other");
}

#[test]
fn an_earthfile_that_multiplies_comes_to_an_end() {
    let earthly = (".gitlab-ci.yml", "job: {script: earthly +t0}");
    let forks = numbered(12, |n| {
        format!("t{n}:\n{}", numbered(9, |k| format!("  BUILD +t{} --a={k}\n", n + 1)))
    });
    assert_unknown(ABSENT_COMMAND, &[earthly, ("Earthfile", &(forks + "t12:"))], "text to follow");
    let doubling = format!("t0:\n  ARG A=xx\n{}", "  SET A=$A$A\n".repeat(60));
    assert_eq!(judge(ABSENT_COMMAND, &[earthly, ("Earthfile", &doubling)]).truth, Some(false));
}

#[test]
fn a_glob_of_too_many_combinations_is_not_tried() {
    let glob = "{,,,,,,,,,,,}".repeat(9) + "b";
    let pipeline = format!("include: '{glob}'");
    assert_unknown(ABSENT_COMMAND, &[(".gitlab-ci.yml", &pipeline)], "alternatives");
    assert!(compile(&format!("a: {{path: '{glob}'}}")).is_err());
}

#[test]
fn a_file_that_vanishes_after_the_walk_is_unknown() {
    struct Vanishing(FolderTree);
    impl Tree for Vanishing {
        fn list(&self) -> Listing {
            let listing = self.0.list();
            std::fs::remove_dir_all(self.0.root().join("src")).unwrap();
            listing
        }

        fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
            self.0.read(path)
        }
    }
    for detector in ["{call: Start}", ABSENT_DEPENDENCY] {
        let root = folder(&[("src/a.cs", "Start();"), ("src/a.csproj", "<Project />")]);
        let verdict = judge_tree(detector, &Vanishing(FolderTree::open(root.path()).unwrap()));
        assert_eq!(verdict.truth, None);
        assert!(verdict.doubts[0].reason.contains("cannot be read"), "{:?}", verdict.doubts);
    }
}
