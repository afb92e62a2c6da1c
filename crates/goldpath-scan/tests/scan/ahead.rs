//! Reading ahead, and reading workflows apart, change no answer.

use goldpath_scan::{FolderTree, Inventory, MemoryTree, Usage};

use crate::support::{folder, judge_tree, places};

fn workflows(scripts: &[String]) -> MemoryTree {
    let workflow = |(index, script): (usize, &String)| {
        let script = script.replace('\n', "\n          ");
        let text = format!("on: push\njobs:\n  a:\n    steps:\n      - run: |\n          {script}");
        (format!(".github/workflows/{index:03}.yml"), text)
    };
    scripts.iter().enumerate().map(workflow).collect()
}

#[test]
fn a_workflow_with_more_than_its_share_of_the_limit_is_read_whole() {
    let mut scripts = vec!["first".to_owned(); 100];
    scripts[50] = "step\n".repeat(600) + "last";
    let tree = workflows(&scripts);
    assert_eq!(places(&judge_tree("{ci: last}", &tree)), [".github/workflows/050.yml:606"]);
    assert_eq!(judge_tree("{ci: absent}", &tree).truth, Some(false));
}

#[test]
fn workflows_share_one_limit() {
    let scripts = ["a\n".repeat(20_000), "b\n".repeat(20_000), "c\n".repeat(16_000)];
    let verdict = judge_tree("{ci: absent}", &workflows(&scripts));
    assert_eq!(verdict.truth, None);
    assert!(verdict.doubts[0].reason.contains("50000 commands"), "{:?}", verdict.doubts);
}

#[test]
fn a_pipe_in_a_later_workflow_joins_its_own_commands() {
    let detector = "{runs-download: {downloaders: [{tool: curl, to: -o}], interpreters: sh}}";
    let pipe = |from: &str| format!("{from} https://example.com/get | sh");
    let found = judge_tree(detector, &workflows(&["one\ntwo".into(), pipe("curl")]));
    assert_eq!(places(&found), [".github/workflows/001.yml:6"]);
    let apart = workflows(&["curl https://example.com".into(), pipe("echo")]);
    assert_eq!(judge_tree(detector, &apart).truth, Some(false));
}

#[test]
fn a_file_that_was_peeked_at_counts_once_it_is_asked_for() {
    let root = folder(&[("a.py", "\u{feff}one\rtwo"), ("b.txt", "text")]);
    let tree = FolderTree::open(root.path()).unwrap();
    let inventory = Inventory::take(&tree);
    while inventory.peek_at_next() {}
    assert_eq!(inventory.usage(), Usage::default());

    std::fs::remove_file(root.path().join("a.py")).unwrap();
    assert_eq!(inventory.with_text(0, str::to_owned).unwrap(), "one\ntwo");
    assert_eq!(inventory.usage(), Usage { files: 1, bytes: 10 });
    inventory.glance(1).unwrap();
    assert_eq!(inventory.usage(), Usage { files: 2, bytes: 14 });
}
