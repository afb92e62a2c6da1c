use goldpath_document::{Document, Format, Lines, Node, Position, Site, locate_in_string};
use serde_json::json;

/// A pointer, the text of its range, and the text of its value's range.
type Cut<'a> = (&'a str, &'a str, &'a str);

fn with_each_line_ending(source: &str, check: impl Fn(&str)) {
    check(source);
    check(&source.replace('\n', "\r\n"));
}

fn descendants(node: Node<'_>) -> Vec<Node<'_>> {
    let items = node.items().filter(|_| node.value.is_array());
    let children = node.entries().map(|(_, child)| child).chain(items);
    std::iter::once(node).chain(children.flat_map(descendants)).collect()
}

fn assert_cuts(source: &str, parse: impl Fn(&str) -> Document, cuts: &[Cut<'_>]) {
    with_each_line_ending(source, |source| {
        let document = parse(source);
        for &(pointer, whole, value) in cuts {
            let node = document.nearest_node(pointer);
            assert_eq!(document.pointer_to(node).as_deref(), Some(pointer));
            let cut = |range: std::ops::Range<usize>| source[range].replace("\r\n", "\n");
            assert_eq!(
                (&*cut(node.range()), &*cut(node.value_range())),
                (whole, value),
                "{pointer}"
            );
        }
        let lines = Lines::of(source);
        for node in descendants(document.root()) {
            let pointer = document.pointer_to(node).expect("a node of this document");
            assert!(std::ptr::eq(document.nearest_node(&pointer).value, node.value), "{pointer}");
            assert_eq!(lines.span(node.range()).start.line, node.line(), "{pointer}");
        }
    });
}

fn parser(format: Format) -> impl Fn(&str) -> Document {
    move |source| Document::parse(source, format).expect("a valid document")
}

#[test]
fn json_ranges() {
    let source = "{\"é\": \"日本\", // ]\n\"a/b~\" : [1,\n {\"c\": null} ]}\n";
    let list = "[1,\n {\"c\": null} ]";
    let cuts = [
        ("/é", "\"é\": \"日本\"", "\"日本\""),
        ("/a~1b~0", &format!("\"a/b~\" : {list}"), list),
        ("/a~1b~0/1", "{\"c\": null}", "{\"c\": null}"),
        ("/a~1b~0/1/c", "\"c\": null", "null"),
    ];
    assert_cuts(source, parser(Format::Jsonc), &cuts);
}

#[test]
fn yaml_ranges() {
    let source = "\
é: 日本 # note
quoted: \"a\\n\"   # note
block: |
  one
    two

# note
absent:
empty: |
flow: [ a, {b: [], c: }, # ]
  ] # note
list:
- x: 1
  y: 'it''s'
-
- - z

plain: one
  two
tagged: !reference [a, b]
";
    let list = "- x: 1\n  y: 'it''s'\n-\n- - z";
    let cuts = [
        ("/é", "é: 日本", "日本"),
        ("/quoted", "quoted: \"a\\n\"", "\"a\\n\""),
        ("/block", "block: |\n  one\n    two", "one\n    two"),
        ("/absent", "absent:", ""),
        ("/empty", "empty: |", ""),
        ("/flow", "flow: [ a, {b: [], c: }, # ]\n  ]", "[ a, {b: [], c: }, # ]\n  ]"),
        ("/flow/1", "{b: [], c: }", "{b: [], c: }"),
        ("/flow/1/b", "b: []", "[]"),
        ("/list", &format!("list:\n{list}"), list),
        ("/list/0", "x: 1\n  y: 'it''s'", "x: 1\n  y: 'it''s'"),
        ("/list/2", "- z", "- z"),
        ("/plain", "plain: one\n  two", "one\n  two"),
        ("/tagged", "tagged: !reference [a, b]", "[a, b]"),
    ];
    assert_cuts(source, parser(Format::Yaml), &cuts);
    assert_cuts(&format!("\u{feff}{source}"), parser(Format::Yaml), &cuts);
    for list in ["- [a]\n- b", "- - a", "- -1", "- # note\n  a"] {
        let source = format!("k:\n{list}");
        assert_cuts(&source, parser(Format::Yaml), &[("/k", &source, list)]);
    }
    assert_cuts("a: 1\n---\nb: é\n", parser(Format::Yaml), &[("/1/b", "b: é", "é")]);
}

#[test]
fn an_alias_has_its_value_where_it_is_defined() {
    let source = "\
word: &word é
base: &base
  list: [*word]
  same: *word
copy: *base
job:
  own: 1
  <<: *base
items:
  - *word
";
    let base = "list: [*word]\n  same: *word";
    let cuts = [
        ("/base", &*format!("base: &base\n  {base}"), base),
        ("/base/same", "same: *word", "é"),
        ("/copy", "copy: *base", base),
        ("/copy/list", "list: [*word]", "[*word]"),
        ("/copy/same", "same: *word", "é"),
        ("/job", "job:\n  own: 1\n  <<: *base", "own: 1\n  <<: *base"),
        ("/job/list", "list: [*word]", "[*word]"),
        ("/job/same", "same: *word", "é"),
        ("/items", "items:\n  - *word", "- *word"),
        ("/items/0", "é", "é"),
    ];
    assert_cuts(source, parser(Format::Yaml), &cuts);
}

#[test]
fn toml_ranges() {
    let source = "\
\"é\" = '日本' # note
a.b = { c = [1, 2] }

[tool.x]
y = \"\"\"
z\"\"\"

[[bin]]
n = 1
[[bin]]
n = 2
# note
";
    let (tool, bins) = ("[tool.x]\ny = \"\"\"\nz\"\"\"", "[[bin]]\nn = 1\n[[bin]]\nn = 2");
    let cuts = [
        ("/é", "\"é\" = '日本'", "'日本'"),
        ("/a/b", "b = { c = [1, 2] }", "{ c = [1, 2] }"),
        ("/a/b/c/1", "2", "2"),
        ("/tool", tool, tool),
        ("/tool/x", tool, tool),
        ("/bin", bins, bins),
        ("/bin/1", "[[bin]]\nn = 2", "[[bin]]\nn = 2"),
    ];
    assert_cuts(source, parser(Format::Toml), &cuts);
}

#[test]
fn xml_ranges() {
    let source = "<a é = '日本'>\n<b>\n x &amp; y </b>\n<b k=\"v\">z</b>\n<c/></a>\n";
    let both = "<b>\n x &amp; y </b>\n<b k=\"v\">z</b>";
    let cuts = [
        ("/a/@é", "é = '日本'", "'日本'"),
        ("/a/b", both, both),
        ("/a/b/0", "<b>\n x &amp; y </b>", "x &amp; y"),
        ("/a/b/1/#text", "<b k=\"v\">z</b>", "z"),
        ("/a/c", "<c/>", ""),
    ];
    assert_cuts(source, parser(Format::Xml), &cuts);
}

#[test]
fn front_matter_ranges() {
    let parse = |source: &str| Document::parse_front_matter(source).unwrap();
    assert_cuts("---\né: [日本]\n---\n# Title\n", parse, &[("/é", "é: [日本]", "[日本]")]);
}

#[test]
fn a_pointer_is_found_in_a_large_object_and_not_in_another_document() {
    let source: String = (0..100).map(|n| format!("k{n}: [a, b]\n")).collect();
    assert_cuts(&source, parser(Format::Yaml), &[("/k77/1", "b", "b")]);
    let (one, other) = (parser(Format::Yaml)(&source), parser(Format::Yaml)(&source));
    assert_eq!(one.pointer_to(other.nearest_node("/k77/1")), None);
    assert_eq!(one.pointer_to(other.root()), None);
}

#[test]
fn columns_of_a_span_count_characters_on_lines_of_any_length() {
    let source = format!("é😀x\r\n{}\nend", "aé日😀".repeat(300));
    let lines = Lines::of(&source);
    let mut expected = Position::START;
    for (offset, character) in source.char_indices() {
        assert_eq!(lines.span(offset..offset).start, expected);
        expected = match character {
            '\n' => Position { line: expected.line + 1, column: 1 },
            _ => Position { column: expected.column + 1, ..expected },
        };
    }
    assert_eq!(lines.span(0..usize::MAX).end, expected);
}

#[test]
fn a_site_quotes_only_a_short_part_of_one_line() {
    let shown = |Site { span, snippet, .. }| {
        ([span.start.line, span.start.column, span.end.line, span.end.column], snippet)
    };
    with_each_line_ending(&format!("é:\n  a: 日本\nlong: {}\n", "x".repeat(200)), |source| {
        let (document, lines) = (parser(Format::Yaml)(source), Lines::of(source));
        let site = |pointer| document.site(document.nearest_node(pointer));
        assert_eq!(site("/é/a").pointer.as_deref(), Some("/é/a"));
        assert_eq!(shown(site("/é/a")), ([2, 3, 2, 8], Some("a: 日本".into())));
        assert_eq!(shown(site("/é")), ([1, 1, 2, 8], None));
        assert_eq!(shown(site("/long")), ([3, 1, 3, 207], None));
        assert_eq!(shown(Site::on_line(&lines, 2, " 日本")), ([2, 6, 2, 8], Some("日本".into())));
        assert_eq!(Site::on_line(&lines, 2, "absent").span, site("/é/a").span);
        let first_line = 0..source.find("  a").unwrap();
        assert_eq!(shown(Site::in_text(&lines, first_line)), ([1, 1, 1, 3], Some("é:".into())));
    });
}

#[test]
fn a_part_of_a_string_is_found_in_every_spelling() {
    use Format::{Json, Toml, Yaml};
    let cases = [
        (Yaml, "k: | # go test\n  é\n\n    go test\n  x\n", "go test", "go test"),
        (Yaml, "k: |\n  \"a\\n\" é\n  go \"test\"\n", "go \"test\"", "go \"test\""),
        (Yaml, "k: |\n  'a'' é\n  go 'test'\n", "go 'test'", "go 'test'"),
        (Yaml, "k: >-\n  é &&\n  go\n  test\n  x\n", "go test", "go\n  test"),
        (Yaml, "k: é go\n  test x\n", "go test", "go\n  test"),
        (Yaml, "k: 'it''s é\n  go ''test'' x'\n", "go 'test'", "go ''test''"),
        (Yaml, "k: '''a'' go ''b'''\n", "go", "go"),
        (
            Yaml,
            "k: \"\\x41\\u0020\\_\\n\\U0001F600 g\\\n  o\\ttest\\\\\"\n",
            "go\ttest",
            "g\\\n  o\\ttest",
        ),
        (Yaml, "a: &a \"é\\\" go\"\nk: *a\n", "go", "go"),
        (Json, r#"{"k": "\ud83d\ude00\/\n\"go\" \u00e9 x"}"#, "\"go\" é", r#"\"go\" \u00e9"#),
        (Toml, "k = 'é\\n go\\test x'\n", "go\\test", "go\\test"),
        (Toml, "k = '''\n'' é\ngo test''''\n", "go test", "go test"),
        (Toml, "k = \"\"\"\n\"é\\t \\\n  go \\\n  test x\"\"\"\n", "go test", "go \\\n  test"),
    ];
    for (format, source, part, expected) in cases {
        with_each_line_ending(source, |source| {
            let document = parser(format)(source);
            let node = document.root().get("k").unwrap();
            let value = node.text().unwrap();
            let start = value.find(part).unwrap();
            let found =
                locate_in_string(source, node.value_range(), value, start..start + part.len());
            assert_eq!(source[found].replace("\r\n", "\n"), expected, "{source}");
        });
    }
}

#[test]
fn each_word_of_a_long_block_is_located() {
    let words: Vec<_> = (0..300).map(|at| format!("<é{at}>")).collect();
    let source = format!("k: |\n  {}\n", words.join("\n  "));
    let document = parser(Format::Yaml)(&source);
    let node = document.root().get("k").unwrap();
    let value = node.text().unwrap();
    for word in words {
        let start = value.find(&word).unwrap();
        let found = locate_in_string(&source, node.value_range(), value, start..start + word.len());
        assert_eq!(source[found], word);
    }
}

#[test]
fn any_arguments_give_a_range_that_can_be_cut() {
    for source in ["\"é\\ud83d\\u\"", "'é'é'", "\"\\", "\"\\é\\x日\"", "'''", "é 日"] {
        let ranges = || (0..14).flat_map(|start| (0..14).map(move |end| start..end));
        for (written, value) in ranges().flat_map(|it| ["", "é", "é 日"].map(|v| (it.clone(), v)))
        {
            for part in ranges() {
                assert!(
                    source.get(locate_in_string(source, written.clone(), value, part)).is_some()
                );
            }
        }
    }
}

#[test]
fn only_custom_tags_are_kept() {
    let source = "a: &a !reference [x, y]\nb: [*a, !!str 1, !secret z]\nm: &m {r: !reference [x]}\nn: {<<: *m}\n";
    let document = parser(Format::Yaml)(source);
    let tags =
        ["/a", "/b", "/b/0", "/b/1", "/b/2", "/n/r"].map(|it| document.nearest_node(it).tag());
    let reference = Some("!reference");
    assert_eq!(tags, [reference, None, reference, None, Some("!secret"), reference]);
    assert_eq!(document.value["b"], json!([["x", "y"], "1", "z"]));
}

#[test]
fn a_pipeline_may_use_its_anchors_hundreds_of_times() {
    let comments = "  # note\n".repeat(100);
    let jobs: String = (0..900).map(|n| format!("j{n}:\n  <<: [*a, *b]\n  y: {n}\n")).collect();
    let source = format!(
        ".a: &a {{x: 1}}\n.b: &b {{x: 2, y: 2}}\nlist:\n{comments}  - z\n{jobs}twice:\n  <<: *a\n  <<: *b\n"
    );
    let document = parser(Format::Yaml)(&source);
    assert_eq!(document.value["j899"], json!({"x": 1, "y": 899}));
    assert_eq!(document.value["twice"]["y"], 2);
}

#[test]
fn the_pointer_around_some_text_is_that_of_the_smallest_value() {
    let text = "a: &shared\n  - one two\n  - b: three\nc: *shared\nd: four\n";
    let document = Document::parse(text, Format::Yaml).unwrap();
    let around = |part: &str| {
        let start = text.find(part).unwrap();
        document.pointer_around(start..start + part.len()).unwrap()
    };
    let parts = ["two", "three", "two\n  - b", "four", "three\nc"];
    assert_eq!(parts.map(around), ["/a/0", "/a/1/b", "/a", "/d", ""]);
}
