//! Wrong arguments get one clear error; a damaged repository never stops a run.

use serde_json::json;

use crate::fixtures::{PROFILE, START_UP, library};
use crate::support::{Folder, assert_has, by_id, column};

#[test]
fn a_root_must_be_an_existing_folder() {
    let here = Folder::of(&[("file", "")]);
    for command in ["check", "inspect", "context", "doctor"] {
        assert_has(
            &here.error(&[command, "--root", "absent"], "not_found", 3).0,
            "absent does not exist",
        );
        assert_has(&here.error(&[command, "--root", "file"], "usage", 2).0, "file is not a folder");
    }
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let here = Folder::empty();
    let slips = [
        (["check", "dotnet-modular-react-postgres"], PROFILE),
        (["check", "."], "--root ."),
        (["explain", "security.default-denny"], "security.default-deny"),
        (["explain", "jwtBearer"], "security.jwt"),
    ];
    for (words, advice) in slips {
        assert_has(&here.error(&words, "not_found", 3).1, advice);
    }
}

#[test]
fn a_malformed_manifest_is_listed_and_leaves_its_rules_unknown() {
    let report = library()
        .with("admin/package.json", "{\n\"dependencies\": {\"next\": ")
        .data(&["check", PROFILE], 1);
    let rule = by_id(&report["rules"], "stack.no-nextjs");
    assert_eq!((&rule["passed"], &rule["status"]), (&json!(false), &json!("unknown")));
    assert_eq!(
        (&rule["evidence"][0]["path"], &rule["evidence"][0]["line"]),
        (&json!("admin/package.json"), &json!(2))
    );
    assert_eq!(column(&report["problems"], "path"), ["admin/package.json"]);
    assert_eq!(by_id(&report["rules"], "api.openapi")["status"], "pass");
}

#[test]
fn encodings_and_line_endings_give_the_same_report() {
    let rules = |project: Folder| project.data(&["check", PROFILE], 1)["rules"].take();
    let windows = format!("\u{feff}{}", START_UP.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let stray = [START_UP.as_bytes(), b"// caf\xe9\n"].concat();
    let clean = rules(library());
    for bytes in [windows.into_bytes(), utf16, stray] {
        assert_eq!(rules(library().with("src/Host/Program.cs", bytes)), clean);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn links_pipes_and_odd_names_are_listed_and_the_run_goes_on() {
    use std::ffi::OsStr;
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    use std::path::Path;

    let (project, outside) = (Folder::of(&[("Host.csproj", "<Project />")]), library());
    symlink(outside.path(), project.join("outside")).unwrap();
    symlink("nowhere", project.join("dangling")).unwrap();
    assert!(project.program("mkfifo", &["Pipe.cs"]).status().unwrap().success());
    std::fs::write(
        Path::new(project.path()).join(OsStr::from_bytes(b"caf\xe9.cs")),
        "class Cafe { }",
    )
    .unwrap();

    let report = project.data(&["check", PROFILE], 1);
    assert_eq!(report["links"], json!(["dangling", "outside"]));
    assert!(
        column(&report["problems"], "path").contains(&&json!("Pipe.cs")),
        "{}",
        report["problems"]
    );
    assert_eq!(by_id(&report["rules"], "api.openapi")["status"], "unknown");
    assert_eq!(project.provider(&["inspect"])["inventory"]["skippedSymlinks"], report["links"]);
}

#[test]
fn a_usage_error_points_at_the_help_of_the_very_command() {
    assert_has(
        &Folder::empty().error(&["workflow", "show"], "usage", 2).1,
        "`goldpath workflow show --help`",
    );
    assert_has(&Folder::empty().error(&["probe", "git"], "usage", 2).1, "Put `--` before");
}
