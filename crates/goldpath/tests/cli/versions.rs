//! Several versions of one profile, and the pins that choose among them.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has, by_id, column, text};

/// A profile with one rule of its own, which no repository here passes.
fn profile(id: &str, version: &str, rest: &str) -> String {
    format!(
        "{{format: 1, id: {id}, name: N, version: {version}, description: D, {rest}
          rules: [{{id: {id}.{version}, severity: required, description: D, fix: F, detect: {{path: x}}}}]}}"
    )
}

fn add(folder: Folder, id: &str, version: &str, rest: &str) -> Folder {
    folder.with(&format!("team/profiles/{id}@{version}.yaml"), profile(id, version, rest))
}

fn project(profiles: &[(&str, &str, &str)]) -> Folder {
    let empty = configured(Folder::empty(), "");
    profiles.iter().fold(empty, |folder, (id, version, rest)| add(folder, id, version, rest))
}

fn configured(folder: Folder, config: &str) -> Folder {
    folder.with("goldpath.toml", format!("catalogs = ['team']\n{config}"))
}

fn digest(folder: &Folder, name: &str) -> String {
    text(&folder.data(&["describe", name], 0)["digest"]).into()
}

/// Pins the profile as it is now, by its digest alone.
fn pinned(folder: Folder, name: &str) -> Folder {
    let digest = digest(&folder, name);
    configured(folder, &format!("[[profiles]]\nid = '{name}'\ndigest = '{digest}'\n"))
}

fn rules(folder: &Folder, words: &[&str]) -> Value {
    json!(column(&folder.data(words, 0)["rules"], "id"))
}

#[test]
fn the_newest_applies_unless_a_name_or_a_pin_asks_for_another() {
    let folder = project(&[("a", "1.10.0", ""), ("a", "1.2.0", "")])
        .with("team/profiles/a.yaml", profile("a", "1.9.0", ""));
    let listed = folder.data(&["profiles"], 0);
    assert_eq!(by_id(&listed, "a")["versions"], json!(["1.2.0", "1.9.0", "1.10.0"]));
    assert_eq!(rules(&folder, &["check", "a"]), json!(["a.1.10.0"]));
    assert_eq!(rules(&folder, &["check", "a@1.2.0"]), json!(["a.1.2.0"]));
    let diff = folder.data(&["profile", "diff", "a@1.2.0", "a"], 0);
    assert_eq!(column(&diff["changes"], "rule"), ["a.1.10.0", "a.1.2.0"]);
    assert_ne!(diff["old"]["digest"], diff["new"]["digest"]);

    let by_digest = format!("id = 'a'\ndigest = '{}'", digest(&folder, "a@1.9.0"));
    ["id = 'a'\nversion = '1.9.0'", "id = 'a@1.9.0'", &by_digest].iter().fold(folder, |it, pin| {
        let folder = configured(it, &format!("[[profiles]]\n{pin}"));
        for words in [&["check"][..], &["check", "a"], &["describe", "a"]] {
            assert_eq!(rules(&folder, words), json!(["a.1.9.0"]), "{pin}");
        }
        assert_eq!(rules(&folder, &["check", "a@1.10.0"]), json!(["a.1.10.0"]), "{pin}");
        folder
    });
}

#[test]
fn init_pins_the_version_that_is_named() {
    let folder = project(&[("a", "1.0.0", ""), ("a", "2.0.0", "")]);
    std::fs::remove_file(folder.join("goldpath.toml")).unwrap();
    folder.native(&["init", "--catalog", "team", "--profile", "a@1.0.0"], 0);
    let written = std::fs::read_to_string(folder.join("goldpath.toml")).unwrap();
    assert_has(&written, "id = \"a\"\nversion = \"1.0.0\"\ndigest = ");
    assert_eq!(rules(&folder, &["check"]), json!(["a.1.0.0"]));
}

#[test]
fn a_digest_finds_the_version_of_each_ancestor_at_any_depth() {
    let folder = project(&[
        ("root", "1.0.0", ""),
        ("root", "2.0.0", ""),
        ("left", "1.0.0", "extends: root,"),
        ("right", "1.0.0", ""),
        ("right", "1.1.0", "extends: root,"),
        ("top", "1.0.0", "extends: [left, right],"),
    ])
    .with("local.yaml", profile("local", "1.0.0", "extends: top,"));
    let folder = pinned(folder, "local.yaml");
    let then = folder.data(&["check"], 0);
    let newer =
        [("root", ""), ("left", "extends: right,"), ("right", ""), ("top", "extends: left,")];
    let folder = newer.iter().fold(folder, |folder, (id, rest)| add(folder, id, "3.0.0", rest));
    assert_eq!(folder.data(&["check"], 0), then);
    assert_eq!(folder.data(&["describe", "local"], 0)["extends"], json!(["top@1.0.0"]));
    assert_eq!(
        rules(&configured(folder, ""), &["check", "local.yaml"]),
        json!(["right.3.0.0", "left.3.0.0", "top.3.0.0", "local.1.0.0"])
    );
}

#[test]
fn extends_can_name_a_version_and_doing_so_moves_no_pin() {
    let folder = pinned(project(&[("base", "1.0.0", ""), ("a", "1.0.0", "extends: base,")]), "a");
    let before = digest(&folder, "a");
    let folder = add(add(folder, "base", "2.0.0", ""), "a", "1.0.0", "extends: base@1.0.0,");
    let folder = add(configured(folder, ""), "a", "2.0.0", "extends: a@1.0.0,");
    assert_eq!(digest(&folder, "a@1.0.0"), before);
    // A file replaces its id, and the versions that others name stay within their reach.
    for name in ["a", "team/profiles/a@2.0.0.yaml"] {
        assert_eq!(rules(&folder, &["check", name]), json!(["base.1.0.0", "a.1.0.0", "a.2.0.0"]));
    }
}

#[test]
fn a_newer_parent_that_lacks_what_the_child_builds_on_breaks_nothing() {
    let signal = "signals: {shared: {means: M, detect: {path: y}}},";
    for needs in ["drop: base.1.0.0,", "stack-signals: [shared],"] {
        let child = format!("extends: base, {needs}");
        let folder = pinned(project(&[("base", "1.0.0", signal), ("a", "1.0.0", &child)]), "a");
        let then = folder.data(&["check"], 0);
        let folder = add(folder, "base", "2.0.0", "");
        assert_eq!(folder.data(&["check"], 0), then);
        let unpinned = configured(folder, "").data(&["describe", "a"], 0);
        assert_eq!(unpinned["extends"], json!(["base@1.0.0"]));
    }
}

#[test]
fn an_equal_id_replaces_every_built_in_version() {
    let folder = project(&[("repository-baseline", "0.1.0", "")]);
    let listed = folder.data(&["profiles"], 0);
    assert_eq!(by_id(&listed, "repository-baseline")["versions"], json!(["0.1.0"]));
    assert_eq!(rules(&folder, &["describe", "go-module@1.0.0"])[0], "repository-baseline.0.1.0");
    let folder = pinned(folder, "go-module");
    let then = rules(&folder, &["describe", "go-module"]);
    let folder = add(folder, "repository-baseline", "0.2.0", "");
    assert_eq!(rules(&folder, &["describe", "go-module"]), then);
    folder.error(&["check", "repository-baseline@1.0.0"], "not_found", 3);
}

#[test]
fn one_run_tells_the_versions_of_a_profile_apart() {
    let version = |version, path| {
        profile("a", version, "").replace("path: x", path).replace(&format!("a.{version}"), "r")
    };
    let folder = Folder::of(&[
        ("team/profiles/a@1.0.0.yaml", &version("1.0.0", "path: x")),
        ("team/profiles/a@2.0.0.yaml", &version("2.0.0", "path: goldpath.toml")),
        ("one/goldpath.toml", "[[profiles]]\nid = 'a'\nversion = '1.0.0'"),
        ("two/goldpath.toml", "[[profiles]]\nid = 'a'"),
    ]);
    let fleet = folder.data(&["fleet", "one", "two", "--catalog", "team"], 0);
    assert_eq!(column(&fleet["repositories"], "score"), [0, 100]);
    let profiles = column(&fleet["repositories"], "profile");
    assert_ne!(profiles[0]["digest"], profiles[1]["digest"]);
}

#[test]
fn a_waiver_for_a_rule_of_an_older_version_stays_valid() {
    let config =
        "[[profiles]]\nid = 'a'\n[[waivers]]\nrule = 'a.1.0.0'\nreason = 'R'\nexpires = 2999-01-01";
    let folder = configured(project(&[("a", "1.0.0", ""), ("a", "2.0.0", "")]), config);
    assert_eq!(folder.data(&["check"], 0)["waivers"][0]["state"], "unused");
    assert_eq!(folder.data(&["check", "a@1.0.0"], 0)["rules"][0]["status"], "waived");
}

#[test]
fn a_version_that_is_lacking_is_answered_with_those_that_exist() {
    let two = || project(&[("a", "1.0.0", ""), ("a", "2.0.0", "")]);
    assert_has(&two().error(&["check", "a@3.0.0"], "not_found", 3).0, "only 1.0.0, 2.0.0");
    let pin = |keys| configured(two(), &format!("[[profiles]]\n{keys}"));
    let newest = format!("id = 'a'\nversion = '1.0.0'\ndigest = '{}'", digest(&two(), "a"));
    let cases = [
        (
            pin("id = 'a'\nversion = '3.0.0'"),
            "toml:4: a is pinned to the version 3.0.0, but has 1.0.0, 2.0.0",
        ),
        (pin("id = 'a@3.0.0'"), "toml:3:1: `a` has no version 3.0.0, only 1.0.0, 2.0.0"),
        (pin(&newest), "toml:5: a is pinned to the digest"),
        (
            add(two(), "b", "1.0.0", "extends: a@3.0.0,"),
            "`a` has no version 3.0.0, only 1.0.0, 2.0.0",
        ),
        (add(two(), "b", "1.0.0", "extends: a@1,"), "`1` is not a version"),
        (add(two(), "a", "3.0.0", "extends: a@3.0.0,"), "in a cycle: a → a"),
        (two().with("team/profiles/a.yaml", profile("a", "2.0.0", "")), "also defined in"),
        (
            two().with("team/profiles/a@3.0.0.yaml", profile("a", "4.0.0", "")),
            "the version `4.0.0` differs",
        ),
    ];
    for (folder, cause) in cases {
        assert_has(&folder.error(&["check"], "validation", 4).0, cause);
    }
}

#[test]
fn too_many_combinations_of_parents_are_refused_with_a_way_out() {
    let parents: Vec<_> = (0..13).map(|index| format!("p{index}")).collect();
    let all = |folder, version| parents.iter().fold(folder, |it, id| add(it, id, version, ""));
    let child = |folder, suffix: &str| {
        let names: Vec<_> = parents.iter().map(|id| format!("{id}{suffix}")).collect();
        add(folder, "a", "1.0.0", &format!("extends: [{}],", names.join(", ")))
    };
    let folder = all(pinned(child(all(project(&[]), "1.0.0"), ""), "a"), "2.0.0");
    let (message, hint) = folder.error(&["check"], "validation", 4);
    assert_has(&message, "more than 4096 combinations");
    assert_has(&hint, "ID@VERSION");
    child(folder, "@1.0.0").native(&["check"], 0);
}
