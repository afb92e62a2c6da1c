use goldpath_document::{Document, Format, nearest, text};
use serde_json::json;

#[test]
fn every_format_gives_the_same_value_and_line() {
    let sources = [
        (Format::Json, "{\n\"a\": {\n\"b\": [\"x\",\n\"y\"]}}"),
        (Format::Jsonc, "{ // note\n\"a\": {\n\"b\": [\"x\",\n\"y\",]}}"),
        (Format::Yaml, "a:\n  b:\n    - x\n    - y\n"),
        (Format::Toml, "[a]\nb = [\n\"x\",\n\"y\"]\n"),
        (Format::Xml, "<a>\n<!-- <b> -->\n<b>x</b>\n<b>y</b></a>"),
    ];
    for (format, source) in sources {
        let as_saved_on_windows = format!("\u{feff}{}\r\n\r\n", source.replace('\n', "\r\n"));
        for bytes in [source.as_bytes(), as_saved_on_windows.as_bytes()] {
            let document = Document::parse(&text(bytes), format).unwrap();
            assert_eq!(document.value, json!({"a": {"b": ["x", "y"]}}), "{format:?}");
            assert_eq!(document.position("/a/b/1").line, 4, "{format:?}");
        }
    }
}

#[test]
fn yaml_reads_as_ci_systems_read_it() {
    let source = "on: push\nbase: &base {a: 1}\njob:\n  <<: *base\n  b: !reference [base, a]\n  c:\n  200: '1'\n";
    let document = Document::parse(source, Format::Yaml).unwrap();
    assert_eq!(document.value["on"], "push");
    assert_eq!(document.value["job"], json!({"a": 1, "b": ["base", "a"], "c": null, "200": "1"}));
}

#[test]
fn the_last_of_two_json_keys_wins() {
    let document = Document::parse("{\"a\": 1,\n\"b\": 2,\n\"a\": 3}", Format::Json).unwrap();
    assert_eq!(document.value, json!({"a": 3, "b": 2}));
    assert_eq!((document.position("/a").line, document.position("/b").line), (3, 2));
}

#[test]
fn bombs_and_deep_nesting_are_refused() {
    let aliases: String =
        (1..30).map(|n| format!("a{n}: &a{n} [*a{m}, *a{m}, *a{m}, *a{m}]\n", m = n - 1)).collect();
    let sources = [
        (Format::Yaml, format!("a0: &a0 x\n{aliases}")),
        (Format::Yaml, "[".repeat(100_000)),
        (Format::Json, "[".repeat(100_000)),
        (Format::Toml, format!("a = {}", "[".repeat(100_000))),
        (Format::Toml, format!("{}a = 1", "a.".repeat(100_000))),
        (Format::Xml, "<a b='/>'><!-- </a> -->".repeat(100_000)),
        (Format::Xml, "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>".to_owned()),
    ];
    for (format, source) in sources {
        assert!(Document::parse(&source, format).is_err(), "{format:?}");
    }
}

#[test]
fn a_mistyped_key_has_a_position_and_a_suggestion() {
    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Rule {
        #[serde(rename = "severity")]
        _severity: String,
    }
    let document = Document::parse("- severity: a\n- severty: b\n", Format::Yaml).unwrap();
    let error = document.decode::<Vec<Rule>>().unwrap_err();
    assert_eq!((error.position.line, error.position.column), (2, 3));
    assert_eq!(error.suggestion.as_deref(), Some("severity"));
}

#[test]
fn only_a_close_name_is_suggested() {
    let names = ["rust-project", "dotnet-service"];
    assert_eq!(nearest("dotnet", names), Some("dotnet-service"));
    assert_eq!(nearest("Rust-porject", names), Some("rust-project"));
    assert_eq!(nearest("cobol", names), None);
}

#[test]
fn dotted_keys_in_inline_tables_count_towards_the_depth() {
    let level = format!("{{{}a = ", "a.".repeat(70));
    let text = format!("a = {}1{}", level.repeat(70), "}".repeat(70));
    assert!(Document::parse(&text, Format::Toml).unwrap_err().message.contains("128 levels"));
}

#[test]
fn a_key_of_a_large_object_keeps_its_line() {
    let text: String = (1..=100).map(|line| format!("key{line} = {line}\n")).collect();
    let document = Document::parse(&text, Format::Toml).unwrap();
    let node = document.root().get("key77").unwrap();
    assert_eq!((node.value, node.line()), (&json!(77), 77));
    assert!(document.root().get("key0").is_none());
}

#[test]
fn yaml_may_nest_64_levels() {
    let nested = |levels: usize| format!("{}1{}", "{a: ".repeat(levels), "}".repeat(levels));
    assert!(Document::parse(&nested(64), Format::Yaml).is_ok());
    assert!(Document::parse(&nested(65), Format::Yaml).is_err());
}
