//! Where findings start and end, read back by cutting each out of its file.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has, by_id, text};

fn forbidding(detector: &str, files: &[(&str, &str)]) -> Folder {
    let profile = format!(
        "format: 1\nid: house\nname: House\nversion: 1.0.0\ndescription: Ours.\nrules:\n  \
         - {{id: it, severity: blocking, description: No., fix: Drop it., expected: false, detect: {detector}}}\n"
    );
    let config = "version = 1\n[[profiles]]\nid = \"house.yaml\"\n";
    Folder::of(files).with("house.yaml", profile).with("goldpath.toml", config)
}

fn rule(folder: &Folder) -> Value {
    by_id(&folder.data(&["check"], 1)["rules"], "it").clone()
}

fn sarif(folder: &Folder) -> Value {
    folder.run(&["check", "--format", "sarif"]).json()["runs"][0].take()
}

fn region(run: &Value) -> &Value {
    &run["results"][0]["locations"][0]["physicalLocation"]["region"]
}

fn cut(content: &str, span: &Value) -> String {
    let offset = |position: &Value| {
        let before = |key: &str| position[key].as_u64().unwrap() as usize - 1;
        let lines = content.split_inclusive('\n').take(before("line"));
        lines.map(|line| line.chars().count()).sum::<usize>() + before("column")
    };
    content.chars().take(offset(&span["end"])).skip(offset(&span["start"])).collect()
}

/// The one finding in a file, whether it is saved plainly or as Windows tools save it.
#[track_caller]
fn assert_finds(detector: &str, (path, content): (&str, &str), part: &str, pointer: Option<&str>) {
    let windows = format!("\u{feff}{}", content.replace('\n', "\r\n"));
    let [plain, folder] = [content, &windows].map(|saved| forbidding(detector, &[(path, saved)]));
    let rule = rule(&folder);
    assert_eq!(rule, self::rule(&plain));
    let [violation] = &rule["violations"].as_array().unwrap()[..] else { panic!("{rule}") };
    let (span, line) = (&violation["span"], violation["line"].as_u64());
    assert_eq!((text(&violation["path"]), &*cut(content, span)), (path, part));
    assert!((span["start"]["line"].as_u64()..=span["end"]["line"].as_u64()).contains(&line));
    assert_eq!(violation["pointer"].as_str(), pointer);
    let snippet = Some(part).filter(|part| !part.is_empty() && !part.contains('\n'));
    assert_eq!(violation["snippet"].as_str(), snippet);
    for key in ["span", "pointer", "snippet"] {
        assert_eq!(rule["evidence"][0][key], violation[key]);
    }
}

#[test]
fn text_and_whole_files() {
    let file = ("a.txt", "é\n日本😀 TODO(é) and TODO(b)\nend\n");
    assert_finds(r"{path: a.txt, text: 'TODO\(.\)'}", file, "TODO(é)", None);
    assert_finds(r"{path: a.txt, text: 'and.*\s+end\s+'}", file, "and TODO(b)\nend", None);
    assert_finds("{path: a.txt}", file, "", None);
    let broken = ("a.json", "{\n  \"é\": ?\n}\n");
    assert_finds("{path: a.json, malformed: true}", broken, "\"é\": ?", None);
}

#[test]
fn nodes_of_documents() {
    let cases = [
        (
            "a.json",
            "{\"é\": 1, \"a/b\": [\n  \"日\"\n]}",
            "$[''a/b'']",
            "\"a/b\": [\n  \"日\"\n]",
            "/a~1b",
        ),
        ("a.yml", "é:\n  run: |\n    日\n\nnext: 1\n", "$.*.run", "run: |\n    日", "/é/run"),
        ("a.toml", "[a]\nb = ['日', 'x'] # no\n", "$.a.b[1]", "'x'", "/a/b/1"),
        ("a.xml", "<a>\n<é/><b k='日'>x</b></a>", "$.a.b", "<b k='日'>x</b>", "/a/b"),
        ("a.md", "---\nname: 日\n---\n# Title\n", "$.name", "name: 日", "/name"),
    ];
    for (path, content, query, part, pointer) in cases {
        let detector = format!("{{path: {path}, query: '{query}'}}");
        assert_finds(&detector, (path, content), part, Some(pointer));
    }
}

#[test]
fn code_keeps_its_columns_when_blocks_are_left_out_of_the_parse() {
    let filler = "    Work();\n".repeat(200);
    let source = format!(
        "using Shop.Data;\nclass A {{ void F() {{ if (x) {{\n{filler}  Log(\"日本😀\"); }} else {{ var t = DateTime.Now; Exit(\n1); }} }} }}\n"
    );
    let file = ("A.cs", source.as_str());
    assert_finds("{call: Exit}", file, "Exit", None);
    assert_finds("{name: DateTime.Now}", file, "DateTime.Now", None);
    assert_finds("{language: csharp, code: 'Exit($A)'}", file, "Exit(\n1)", None);
    assert_finds("{import: Shop.Data}", file, "using Shop.Data;", None);
    assert_finds("{reaches: DateTime}", file, "DateTime", None);
}

#[test]
fn dependencies_are_their_entries() {
    let maven = "<dependency>\n<groupId>g</groupId>\n<artifactId>old</artifactId>\n</dependency>";
    let pom = format!("<project><dependencies>\n{maven}</dependencies></project>");
    let nuget = "<PackageReference Include=\"old\" />";
    let csproj = format!("<Project><ItemGroup>\n<!-- é -->{nuget}</ItemGroup></Project>");
    let cases = [
        (
            "package.json",
            "{\"é\": 1, \"dependencies\": {\"old\": \"1\"}}",
            "\"old\": \"1\"",
            Some("/dependencies/old"),
        ),
        (
            "Cargo.toml",
            "[package]\n[dependencies.old]\nversion = '1'\n",
            "[dependencies.old]\nversion = '1'",
            Some("/dependencies/old"),
        ),
        (
            "pyproject.toml",
            "[project]\ndependencies = ['é', 'old>1']\n",
            "'old>1'",
            Some("/project/dependencies/1"),
        ),
        (
            "pyproject.toml",
            "[tool.poetry.dependencies]\nold = '1'\n",
            "old = '1'",
            Some("/tool/poetry/dependencies/old"),
        ),
        ("pom.xml", &pom, maven, Some("/project/dependencies/dependency")),
        ("A.csproj", &csproj, nuget, Some("/Project/ItemGroup/PackageReference")),
        ("go.mod", "module a\nrequire (\n\told v1.0.0 // é\n)\n", "old v1.0.0", None),
        ("requirements.txt", "new\nold==1 # é\n", "old==1", None),
        ("setup.cfg", "[options]\ninstall_requires = old>1\n", "old>1", None),
        ("setup.py", "import setuptools\nsetup(install_requires=['é', 'old'])\n", "'old'", None),
        ("build.gradle", "/* é */ dependencies { api(\n'g:old:1') }\n", "api(\n'g:old:1')", None),
    ];
    for (path, content, part, pointer) in cases {
        assert_finds("{dependency: [old, 'g:old']}", (path, content), part, pointer);
    }
}

#[test]
fn references_and_images() {
    let reference = "<ProjectReference Include=\"../Data/Data.csproj\" />";
    let project = format!("<Project>\n<ItemGroup>{reference}</ItemGroup></Project>");
    let pointer = Some("/Project/ItemGroup/ProjectReference");
    assert_finds("{import: Data}", ("A/A.csproj", &project), reference, pointer);
    let file = ("Dockerfile", "# é\nFROM \\\n  node:20 AS a\n  COPY --from=nginx:1 /a /b\n");
    assert_finds("{base-image: node}", file, "FROM \\\n  node:20", None);
    assert_finds("{base-image: nginx}", file, "COPY --from=nginx:1", None);
}

#[test]
fn two_calls_on_a_line_are_one_finding() {
    let folder = forbidding("{call: exit}", &[("a.py", "exit(1); exit(2)\n")]);
    let rule = rule(&folder);
    assert_eq!(rule["evidence"].as_array().unwrap().len(), 1);
    assert_eq!(rule["evidence"][0]["span"]["start"]["column"], 1);
}

#[test]
fn every_format_marks_the_span() {
    let files = [("a.txt", "\u{feff}😀 TODO[é]\r\nend\r\n")];
    let folder = forbidding("{path: a.txt, text: 'TODO...'}", &files);
    let run = sarif(&folder);
    assert_eq!(run["columnKind"], "unicodeCodePoints");
    let snippet = json!({"text": "TODO[é]"});
    assert_eq!(
        region(&run),
        &json!({"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 10, "snippet": snippet})
    );
    let annotations = |folder: &Folder| folder.run(&["check", "--format", "github"]).stdout;
    assert_has(&annotations(&folder), "file=a.txt,line=1,endLine=1,col=3,endColumn=9,title=it::");
    assert_has(&folder.run(&["check"]).stdout, "a.txt:1:3  😀 TODO[é]");

    let folder = forbidding(r"{path: a.txt, text: 'TODO...\s+end'}", &files);
    let expected = json!({"startLine": 1, "startColumn": 3, "endLine": 2, "endColumn": 4});
    assert_eq!(region(&sarif(&folder)), &expected);
    assert_has(&annotations(&folder), "file=a.txt,line=1,endLine=2,title=it::");

    let folder = forbidding("{path: a.txt}", &files);
    assert_eq!(region(&sarif(&folder)), &json!({"startLine": 1, "endLine": 1}));
    assert_has(&annotations(&folder), "file=a.txt,line=1,title=it::");
}

#[test]
fn a_redacted_finding_shows_no_text_key_or_length() {
    let files = [("a.json", "{\n  \"hunter2\": \"hunter2\"}")];
    let folder = forbidding("{path: a.json, query: '$.*', redact: true}", &files);
    for format in ["sarif", "github", "junit", "markdown", "html"] {
        assert!(!folder.run(&["check", "--format", format]).stdout.contains("hunter2"), "{format}");
    }
    let rule = rule(&folder);
    assert!(!rule.to_string().contains("hunter2"));
    let start = json!({"line": 2, "column": 3});
    assert_eq!(rule["violations"][0]["span"], json!({"start": start, "end": start}));
}
