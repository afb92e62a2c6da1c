//! Files that cannot be judged never stop a scan and never pass for an answer.

use std::os::unix::fs::symlink;
use std::path::Path;

use goldpath_scan::{MemoryTree, limits};

use crate::support::{folder, judge, judge_folder, judge_tree, places};

const CALL: &str = "{call: Start}";

fn assert_unknown_until_found_elsewhere(cause: &str, make: impl Fn(&Path)) {
    let root = folder(&[("Plain.cs", "class Plain;")]);
    make(&root.path().join("Odd.cs"));
    let verdict = judge_folder(CALL, root.path());
    assert_eq!(verdict.truth, None, "{cause}");
    assert!(verdict.doubts[0].reason.contains(cause), "{:?}", verdict.doubts);
    assert_eq!(judge_folder("{path: /README.md}", root.path()).truth, Some(false), "{cause}");

    std::fs::write(root.path().join("Plain.cs"), "Start();").unwrap();
    assert_eq!(judge_folder(CALL, root.path()).truth, Some(true), "{cause}");
}

#[test]
fn a_dangling_link() {
    assert_unknown_until_found_elsewhere("link", |path| symlink("gone.cs", path).unwrap());
}

#[test]
fn a_link_out_of_the_repository() {
    let outside = folder(&[("Host.cs", "Start();")]);
    let target = outside.path().join("Host.cs");
    assert_unknown_until_found_elsewhere("link", |path| symlink(&target, path).unwrap());
}

#[test]
fn a_pipe() {
    assert_unknown_until_found_elsewhere("pipe", |path| {
        assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    assert_unknown_until_found_elsewhere("UTF-8", |path| {
        std::fs::write(path.with_file_name(OsStr::from_bytes(b"caf\xe9.cs")), "").unwrap();
    });
}

#[test]
fn a_file_too_large_to_read() {
    assert_unknown_until_found_elsewhere("larger", |path| {
        std::fs::File::create(path).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    });
}

#[test]
fn a_file_too_large_to_parse() {
    let source = format!("Start();{}", " ".repeat(limits::PARSED_BYTES));
    assert_unknown_until_found_elsewhere("larger", |path| std::fs::write(path, &source).unwrap());
}

#[test]
fn folders_nested_too_deep() {
    assert_unknown_until_found_elsewhere("deep", |path| {
        std::fs::create_dir_all(path.with_file_name("d").join("d/".repeat(300))).unwrap();
    });
}

#[test]
fn a_malformed_manifest_names_its_line() {
    let verdict = judge("{not: {dependency: next}}", &[("package.json", "{\n\"a\": 1\n\"b\": 2}")]);
    assert_eq!((verdict.truth, verdict.doubts[0].path.as_str()), (None, "package.json"));
    assert!(verdict.doubts[0].line >= Some(2));
}

#[test]
fn a_malformed_props_file_makes_its_projects_unknown() {
    let files = [("Directory.Build.props", "<Project>"), ("A/A.csproj", "<Project />")];
    assert_eq!(judge("{dependency: Dapper}", &files).truth, None);
    assert_eq!(judge("{dependency: Dapper, ecosystem: npm}", &files).truth, Some(false));
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let source = "// é\r\n\r\nStart();\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{source}").encode_utf16().flat_map(bytes).collect()
    };
    let saved = [
        format!("\u{feff}{source}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        b"// \xe9\r\n\r\nStart();\r\n".to_vec(),
    ];
    let clean = judge(CALL, &[("A.cs", "// e\n\nStart();\n")]);
    assert_eq!(places(&clean), ["A.cs:3"]);
    for bytes in saved {
        assert_eq!(judge_tree(CALL, &MemoryTree::from_iter([("A.cs", bytes)])), clean);
    }
}
