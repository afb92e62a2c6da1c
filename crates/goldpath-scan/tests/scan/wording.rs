use goldpath_document::{Document, Format};
use goldpath_scan::Detector;

use crate::support::judge;

fn outline(detector: &str) -> Vec<String> {
    Document::parse(detector, Format::Yaml).unwrap().decode::<Detector>().unwrap().outline()
}

fn condition(expression: &str) -> String {
    let line = outline(&format!("{{query: $.a, matches: '{expression}'}}")).concat();
    line.strip_prefix("a value at $.a that ").unwrap().to_owned()
}

#[test]
fn an_expression_for_a_few_texts_is_put_into_words() {
    for (expression, words) in [
        ("^(gofmt|gofumpt)$", "is gofmt or gofumpt"),
        ("^https", "starts with https"),
        ("[@:]latest$", r#"ends with ":latest" or "@latest""#),
        ("^[*x]?$", r#"is empty, "*" or x"#),
        ("^a$|^b|c", "is a, or starts with b, or contains c"),
        (r"(?i)\b(Keys?|on)\b", "contains the word key, keys or on (in any letter case)"),
        ("^[Tt]est$", "is Test or test"),
        ("^(ab){1,2}$", "is ab or abab"),
        (r"\S", "is not blank"),
    ] {
        assert_eq!(condition(expression), words);
    }
    for (detector, words) in [
        ("{text: '^use strict'}", r#"a line that starts with "use strict""#),
        (
            "{base-image: ^node, unless: slim$}",
            "a base image that starts with node unless it ends with slim",
        ),
        ("{call: Get, argument: ^api}", "a call to Get whose first argument starts with api"),
        ("{folder: '/tests?/'}", "files in a folder or project named test or tests"),
        (
            "{folder: legacy}",
            "files in a folder or project whose path contains legacy (in any letter case)",
        ),
    ] {
        assert_eq!(outline(detector), [words]);
    }
}

#[test]
fn any_other_expression_is_shown_as_written() {
    let nested = "((a{80}){80}){80}";
    for expression in
        ["a+", r"^\d$", "[a-z]", "a^b", r"\bset", r"a\nb", "^", "a?", "(", "^${folder}$", nested]
    {
        assert_eq!(condition(expression), format!("matches /{expression}/"));
    }
    assert_eq!(outline(r"{text: '\Aa'}"), [r"text that matches /\Aa/"]);
}

#[test]
fn an_about_stands_for_the_expressions_and_keeps_files_and_names() {
    let detector = r"
        about: a version
        role: product
        any:
          - {about: a number, path: VERSION, text: '\d+'}
          - {about: a numbered route, call: [Get, Put], argument: 'v\d'}
          - {about: a numbered folder, folder: 'v\d'}";
    let lines = [
        "a version:",
        "  in product files, any of:",
        "    a number (in files named VERSION)",
        "    a numbered route (a call to Get or Put)",
        "    a numbered folder",
    ];
    assert_eq!(outline(detector), lines);
}

#[test]
fn what_a_baseline_records_keeps_its_expressions() {
    let text = |detector| judge(detector, &[("old/a.txt", "key")]).found.remove(0).text;
    assert_eq!(text("{folder: /old/}"), "files in a folder like //old//");
    assert_eq!(
        text("{path: a.txt, text: ^key$, redact: true}"),
        "text that matches /^key$/ in files named a.txt"
    );
    assert_eq!(text("{about: a key, redact: true, any: [{text: ^key$}]}"), "a key");
    assert_eq!(judge("{text: ^key$}", &[]).searched, ["a line that is key"]);
}
