use serde_json::json;

use crate::support::{Folder, assert_has, by_id, column};

fn organisation() -> Folder {
    let source = Folder::of(&[("README.md", "Search")]).committed();
    let folder = Folder::of(&[
        ("src/shop/goldpath.toml", ""),
        ("src/team/billing/.git/HEAD", ""),
        ("src/team/billing/LICENSE", "MIT"),
        ("src/notes/a.txt", ""),
    ]);
    folder.git(&["clone", "--bare", source.path(), "src/search.git"]);
    folder
}

#[test]
fn discovery_finds_checkouts_and_bare_repositories() {
    let fleet = organisation().data(&["fleet", "--discover", "src"], 0);
    assert_eq!(column(&fleet["repositories"], "name"), ["search.git", "shop", "team/billing"]);
    assert_eq!(fleet["repositories"][0]["rules"]["docs.readme"]["status"], "pass");
    let readme = by_id(&fleet["rules"], "docs.readme");
    assert_eq!((&readme["failing"], &readme["applicable"]), (&json!(2), &json!(3)));
}

#[test]
fn one_that_cannot_be_checked_is_an_entry_and_the_run_goes_on() {
    let folder = organisation()
        .with("src/shop/goldpath.toml", "[")
        .with("src/list", "\u{feff}# Ours\r\ngone\r\n\r\nshop/\r\nnotes\r\n");
    let fleet = folder.data(&["fleet", "--from", "src/list"], 1);
    let outcomes = fleet["repositories"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["error"]["code"].as_str(), it["score"].is_u64()));
    assert_eq!(
        outcomes.collect::<Vec<_>>(),
        [(Some("not_found"), false), (None, true), (Some("validation"), false)]
    );
}

#[test]
fn merged_shards_equal_one_run() {
    let folder = organisation();
    for (shard, file) in [("1/2", "1.json"), ("2/2", "2.json")] {
        folder.native(&["fleet", "--discover", "src", "--shard", shard, "--output", file], 0);
    }
    assert_eq!(
        folder.data(&["fleet", "--merge", "2.json", "1.json"], 0),
        folder.data(&["fleet", "--discover", "src"], 0)
    );
    assert_has(
        &folder.error(&["fleet", "--merge", "1.json"], "validation", 4).0,
        "shard 2/2 is missing",
    );
    assert_has(
        &folder.error(&["fleet", "--merge", "1.json", "2.json", "2.json"], "validation", 4).0,
        "in two",
    );
    folder.error(&["fleet", "src/shop", "--shard", "0/2"], "usage", 2);
}

#[test]
fn a_previous_run_shows_what_rose_and_fell() {
    let folder = organisation();
    folder.native(
        &["fleet", "src/shop", "src/team/billing", "src/notes", "--output", "before.json"],
        0,
    );
    let folder = folder.with("src/shop/README", "Shop").with("src/team/billing/LICENSE", "");
    let fleet = folder.data(
        &["fleet", "src/shop", "src/team/billing", "src/search.git", "--previous", "before.json"],
        0,
    );
    assert_eq!(
        fleet["trend"],
        json!({"rose": ["src/shop"], "fell": ["src/team/billing"], "added": ["src/search.git"], "removed": ["src/notes"]})
    );
    assert_eq!(fleet["repositories"][1]["rules"]["docs.readme"]["was"], "fail");
}
