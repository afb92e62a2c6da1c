//! `setting`: one question, whatever the file's form.

use crate::support::{Files, compile, judge, places};

#[track_caller]
fn assert_found(setting: &str, files: Files, expected: &[&str]) {
    // `not` asks for every finding.
    let verdict = judge(&format!("{{not: {{setting: {{{setting}}}}}}}"), files);
    assert_eq!(places(&verdict), expected, "{setting}");
    assert_eq!(verdict.doubts, [], "{setting}");
}

#[test]
fn a_key_is_found_in_every_form_and_spelling() {
    let files: Files = &[
        ("a.properties", "\u{feff}# a.open-view=on\r\n\r\na.openView = o\\\r\n  n\r\n"),
        ("b.properties", "A.OPEN_VIEW[0] on"),
        ("c.yml", "version: @project.version@\na:\n  open-view: [off, on]\n"),
        ("d.yaml", "a.open-view: ON\nb: {a: {open-view: on}}\nc: \"\\${d}\\\\$\""),
        ("e.json", "// Note\n{\"A:OpenView\": \"on\",}"),
    ];
    let expected = ["a.properties:3", "b.properties:1", "c.yml:3", "d.yaml:1", "e.json:2"];
    assert_found("key: a.open-view, matches: ^on$", files, &expected);
    assert_found("key: '*view', unless: ^on$", files, &["c.yml:3"]);
}

#[test]
fn a_profile_comes_from_the_name_of_a_file_or_from_a_document() {
    let files: Files = &[
        ("app-dev.yml", "a: 1"),
        ("app.Dev.json", r#"{"a": 1}"#),
        ("app.properties", "a=1\n#---\na=2\nspring.config.activate.on-profile=dev"),
        ("app.yml", "spring.profiles: dev\na: 1\n---\nspring.profiles: dev | qa\na: 1"),
    ];
    assert_found("key: a, except-profile: ^dev$", files, &["app.properties:1", "app.yml:5"]);
}

#[test]
fn a_later_setting_undoes_an_earlier_one() {
    let wanted = "key: a, matches: on, in-effect-for: ^prod$";
    assert_found(wanted, &[("app.properties", "a=on\na=off")], &[]);
    assert_found(wanted, &[("app.properties", "a=off\na=on")], &["app.properties:2"]);
    assert_found(wanted, &[("app.yml", "a: [x, on]\n---\na: [x]")], &[]);
    assert_found(wanted, &[("app.yml", "a: on\n---\nspring.profiles: prod\na: x")], &[]);
    assert_found(wanted, &[("app.yml", "a: on"), ("app-prod.properties", "a=x")], &[]);
    for other in ["app-qa.yml", "below/app-prod.yml", "other-prod.yml"] {
        assert_found(wanted, &[("app.yml", "a: on"), (other, "a: x")], &["app.yml:1"]);
    }
}

#[test]
fn a_project_has_the_properties_that_it_ends_up_with() {
    let set = |it: &str| format!("<Project><PropertyGroup>{it}</PropertyGroup></Project>");
    let (on, off) = (set("<A>on</A>"), set("<a>off</a>"));
    let maybe_off = set("<A Condition=\"'$(CI)' == ''\">off</A>");
    let wanted = "key: A, matches: ^on$";
    let inherited = ("Directory.Build.props", on.as_str());
    assert_found(wanted, &[inherited, ("a/a.csproj", &maybe_off)], &["Directory.Build.props:1"]);
    assert_found(wanted, &[inherited, ("a/a.csproj", &off)], &[]);
    assert_found(wanted, &[("a.csproj", &on), ("Directory.Build.targets", &off)], &[]);
    let nearer = ("a/Directory.Build.props", "<Project />");
    assert_found(wanted, &[inherited, nearer, ("a/a.csproj", "<Project />")], &[]);
}

#[test]
fn a_broken_file_leaves_open_only_the_keys_that_it_could_hold() {
    let files = [("app.yml", "server: {port: [")];
    assert_eq!(judge("{setting: {key: server.port}}", &files).truth, None);
    assert_eq!(judge("{setting: {key: server.address}}", &files).truth, Some(false));
}

#[test]
fn a_setting_needs_a_key_and_valid_expressions() {
    assert!(compile("a: {setting: {key: []}}").is_err());
    assert!(compile("a: {setting: {key: a, except-profile: '('}}").is_err());
}
