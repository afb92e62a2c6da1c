use std::path::Path;

use goldpath_scan::{FolderTree, Inventory, Tree};

use crate::support::{folder, git, judge, places};

fn listed(root: &Path) -> Vec<String> {
    let entries = FolderTree::open(root).unwrap().list().entries;
    let mut paths: Vec<_> = entries.into_iter().map(|entry| entry.path).collect();
    paths.sort();
    paths
}

#[test]
fn a_tracked_file_counts_even_in_an_ignored_folder() {
    for hash in ["sha1", "sha256"] {
        let root = folder(&[
            (".gitignore", "\u{feff}out/\r\n*.log\r\n!keep.log\r\n"),
            (".github/ci.yml", ""),
            ("keep.log", ""),
            ("noise.log", ""),
            ("out/deep/kept.txt", ""),
            ("out/deep/stray.txt", ""),
        ]);
        git(root.path(), &format!("init --object-format={hash}"));
        git(root.path(), "add -f out/deep/kept.txt");
        let expected = [".github/ci.yml", ".gitignore", "keep.log", "out/deep/kept.txt"];
        assert_eq!(listed(root.path()), expected);
    }
}

#[test]
fn a_folder_inside_a_worktree_obeys_the_rules_above_it() {
    let root = folder(&[("main/.gitignore", "*.tmp\n"), ("main/app/tracked.tmp", "")]);
    let main = root.path().join("main");
    for arguments in ["init", "add -f .", "commit -m start", "worktree add ../second"] {
        git(&main, arguments);
    }
    std::fs::create_dir_all(main.join(".git/info")).unwrap();
    std::fs::write(main.join(".git/info/exclude"), "private.txt\n").unwrap();
    let app = root.path().join("second/app");
    for name in ["stray.tmp", "private.txt", "new.txt"] {
        std::fs::write(app.join(name), "").unwrap();
    }
    assert_eq!(listed(&app), ["new.txt", "tracked.tmp"]);
}

#[test]
fn bin_is_build_output_only_beside_a_project() {
    let root = folder(&[
        ("Api/Api.csproj", ""),
        ("Api/bin/Api.dll", ""),
        ("bin/deploy.sh", ""),
        ("web/node_modules/kit/index.js", ""),
    ]);
    assert_eq!(listed(root.path()), ["Api/Api.csproj", "bin/deploy.sh"]);
}

#[test]
fn submodules_are_listed_and_not_entered() {
    let root = folder(&[("a.txt", ""), ("cloned/b.txt", "")]);
    git(root.path(), "init");
    git(&root.path().join("cloned"), "init");
    git(root.path(), &format!("update-index --add --cacheinfo 160000,{},empty", "1".repeat(40)));
    std::fs::create_dir(root.path().join("empty")).unwrap();
    let tree = FolderTree::open(root.path()).unwrap();
    let inventory = Inventory::take(&tree);
    assert_eq!(inventory.submodules(), ["cloned", "empty"]);
    assert_eq!(inventory.file_count(), 1);
}

#[test]
fn a_damaged_index_is_reported_and_the_walk_goes_on() {
    for index in ["", "DIRC", &"DIRC\0\0\0\x02\0\0\0\x09".repeat(9)] {
        let root = folder(&[(".git/index", index), ("a.txt", "")]);
        let tree = FolderTree::open(root.path()).unwrap();
        let inventory = Inventory::take(&tree);
        assert_eq!(
            (inventory.file_count(), inventory.problems()[0].path.as_str()),
            (1, ".git/index")
        );
    }
}

#[test]
fn roles_come_from_folders_and_projects() {
    let files = [
        ("Contest/Contest.csproj", "<Project />"),
        ("Contest/Vendor/A.cs", ""),
        ("Contest/obj/B.cs", ""),
        (
            "Specs/Directory.Build.props",
            "<Project><ItemGroup><PackageReference Include='NUnit'/></ItemGroup></Project>",
        ),
        ("Specs/Web/Web.csproj", "<Project />"),
        ("Specs/Web/C.cs", ""),
        ("vendor/lib/tests/D.cs", ""),
    ];
    for (role, path) in [
        ("product", "Contest/Vendor/A.cs:1"),
        ("generated", "Contest/obj/B.cs:1"),
        ("test", "Specs/Web/C.cs:1"),
        ("vendored", "vendor/lib/tests/D.cs:1"),
    ] {
        let verdict = judge(&format!("{{not: {{language: csharp, role: {role}}}}}"), &files);
        assert_eq!(places(&verdict), [path]);
    }
}
