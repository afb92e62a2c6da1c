use goldpath_scan::{FolderTree, Inventory, RevisionError, RevisionTree};

use crate::support::{folder, git, judge_tree, places};

const FORBIDDEN: &str = "{not: {call: Start}}";

#[test]
fn a_revision_gives_the_verdict_of_its_checkout_also_when_bare() {
    let root = folder(&[
        ("work/a/One.cs", "Start();"),
        ("work/Two.cs", "\nStart();"),
        ("work/node_modules/x/Three.cs", "Start();"),
    ]);
    let work = root.path().join("work");
    for arguments in
        ["init", "add -f .", "commit -m one", "tag -a v1 -m v1", "clone --bare . ../bare"]
    {
        git(&work, arguments);
    }
    let checked_out = judge_tree(FORBIDDEN, &FolderTree::open(&work).unwrap());
    assert_eq!(places(&checked_out), ["Two.cs:2", "a/One.cs:1"]);
    git(&work, "rm Two.cs");
    git(&work, "commit -m two");
    for (root, revision) in [(work.clone(), "HEAD~1"), (root.path().join("bare"), "v1")] {
        let tree = RevisionTree::open(&root, revision).unwrap();
        assert_eq!(judge_tree(FORBIDDEN, &tree), checked_out);
        assert_eq!(Inventory::take(&tree).file_count(), 3);
    }
    let inside = RevisionTree::open(&work.join("a"), "HEAD").unwrap();
    assert_eq!(places(&judge_tree(FORBIDDEN, &inside)), ["One.cs:1"]);

    git(root.path(), &format!("clone --depth 1 file://{} shallow", work.display()));
    assert!(matches!(RevisionTree::open(&work, "nope"), Err(RevisionError::Unknown(_))));
    assert!(matches!(
        RevisionTree::open(&root.path().join("shallow"), "HEAD~1"),
        Err(RevisionError::Shallow(_))
    ));
}
