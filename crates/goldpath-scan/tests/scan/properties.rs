//! Our own parsers, fed pieces of their grammars mixed with any Unicode. `PROPTEST_CASES` runs more.

use goldpath_scan::{Inventory, MemoryTree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{judge, places};

/// `pieces` are separated by `¦`.
fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    let pieces: Vec<_> = pieces.split('¦').chain(["\n", " ", "a", "é", "\"", "'", "\\"]).collect();
    let stray = any::<char>().prop_filter("a line ending or BOM", |c| !"\r\u{feff}".contains(*c));
    let piece = prop_oneof![
        9 => prop::sample::select(pieces).prop_map(String::from),
        1 => stray.prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..50).prop_map(|pieces| pieces.concat())
}

fn as_windows_saves(text: &str) -> String {
    format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"))
}

/// What a manifest declares has a line in it, and does not depend on how it was saved.
fn check_manifest(path: &str, text: &str) {
    let declared = |text: &str| -> Vec<_> {
        let tree = MemoryTree::from_iter([
            (path, text),
            ("gradle/libs.versions.toml", "libraries.a = 'a:b'"),
        ]);
        let packages = Inventory::take(&tree).packages().to_vec();
        packages
            .into_iter()
            .flat_map(|it| it.dependencies)
            .map(|it| (it.name, it.version, it.line))
            .collect()
    };
    let plain = declared(text);
    assert!(plain.iter().all(|(.., line)| (1..=text.lines().count()).contains(&(*line as usize))));
    assert_eq!(plain, declared(&as_windows_saves(text)));
}

/// The same for what a detector finds in the first file.
fn check_findings(detector: &str, (path, text): (&str, &str), command: &str) {
    let pipeline = format!("job: {{script: {command}}}");
    let judged = |text| judge(detector, &[(path, text), (".gitlab-ci.yml", &pipeline)]);
    let (plain, windows) = (judged(text), as_windows_saves(text));
    assert!(plain.found.iter().all(|it| it.line as usize <= text.lines().count().max(1)));
    assert_eq!(places(&plain), places(&judged(&windows)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn shell(text in soup("a=¦;¦|¦&&¦>¦#¦`¦${{¦}}¦$(¦)¦cd ¦../¦echo ¦if ¦./run.sh¦npm ¦--filter ¦make -C ¦*¦{¦[")) {
        check_findings("{ci: a}", ("run.sh", &text), "./run.sh");
    }

    #[test]
    fn makefile(text in soup("\nall:¦\nb:¦ b¦\n\t¦\nA=¦:=¦$(A)¦${¦$¦)¦#¦@¦$(MAKE) ¦\ninclude Makefile¦\nifeq")) {
        check_findings("{ci: a}", ("Makefile", &text), "make all");
    }

    #[test]
    fn tox_and_nox(text in soup("\ncommands=¦\n ¦[¦]¦: ¦=¦.run(¦)¦'a'¦#")) {
        check_findings("{ci: a}", ("tox.ini", &text), "tox");
        check_findings("{ci: a}", ("noxfile.py", &text), "nox");
    }

    #[test]
    fn dockerfile(text in soup("\nFROM ¦ AS ¦\nARG A=¦$A¦${A:-¦$¦}¦\nCOPY --from=¦:¦<<E¦\nE\n¦#escape=`¦`")) {
        check_findings("{base-image: a}", ("Dockerfile", &text), "x");
    }

    #[test]
    fn gradle(text in soup("dependencies {¦plugins {¦subprojects¦{¦}¦(¦)¦;¦\napi ¦'a:b:1'¦libs.a¦project(':a')¦id 'a'¦//¦/*¦*/")) {
        check_manifest("build.gradle", &text);
    }

    #[test]
    fn go_mod(text in soup("\nmodule ¦\nrequire ¦\ntool ¦(¦)¦a v1\n¦/v2¦//¦indirect")) {
        check_manifest("go.mod", &text);
    }

    #[test]
    fn requirements(text in soup("\na¦==1¦[¦]¦;¦#¦\n  # via ¦-r ¦#egg=¦\n --hash=¦://")) {
        check_manifest("requirements.txt", &text);
    }

    #[test]
    fn setuptools(text in soup("\ninstall_requires = ¦\na = ¦name=¦[¦]¦(¦)¦'a>1',¦#¦\n[options]\n¦\n[options.extras_require]\n¦\n ")) {
        check_manifest("setup.py", &format!("import setuptools\n{text}"));
        check_manifest("setup.cfg", &text);
    }

    #[test]
    fn an_msbuild_condition_cannot_undo_a_true_alternative(
        text in soup("$(A)¦$(A.¦Contains(¦Exists(¦(¦)¦==¦!=¦!¦ and ¦ or ¦true"),
    ) {
        let text = text.replace(|c: char| c.is_control() || "\"<&\u{fffe}\u{ffff}".contains(c), "");
        let project = format!(
            r#"<Project><PropertyGroup><A>a</A></PropertyGroup><ItemGroup>
            <PackageReference Include="kept" Condition="$(A) == a or {text}" />
            </ItemGroup></Project>"#
        );
        prop_assert_eq!(judge("{dependency: kept}", &[("a.csproj", &project)]).truth, Some(true));
    }

    /// Only a file of some size is cut down before it is parsed.
    #[test]
    fn an_excerpt_keeps_the_line_of_a_call(text in soup("{\n¦}¦//¦/*¦*/¦#¦`¦$\"¦@\"¦\"\"\"¦{{¦;")) {
        let padding = format!("//{}", " ".repeat(1500));
        for (path, call) in [("a.cs", "class A { int a = Start(); }"), ("A.java", "class A { int a = Start(); }"), ("a.go", "var a = Start()")] {
            let verdict = judge("{call: Start}", &[(path, &format!("{padding}\n{call}\n{text}"))]);
            prop_assert!(verdict.found.iter().all(|it| it.line == 2), "{verdict:?}");
        }
    }
}
