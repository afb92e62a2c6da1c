//! The awf front's commands that install workflows and inspect what is installed.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_has, column, keys, text};

const ID: &str = "review-pull-request";
const SKILL: &str = ".claude/skills/review-pull-request/SKILL.md";
const CHECKLIST: &str = ".claude/skills/review-pull-request/checklist.md";
const MANIFEST: &str = ".agentic-workflows/installations/review-pull-request.yml";
const CONFIG: &str = ".agentic-workflows/config.yml";

fn project() -> Folder {
    Folder::of(&[(".git/HEAD", "")])
}

fn installed() -> Folder {
    let project = project();
    result(&project, &["install", ID, "--agent", "claude-code"], 0);
    project
}

fn awf(project: &Folder, words: &[&str]) -> Run {
    project.run(&[&["awf"], words].concat())
}

#[track_caller]
fn result(project: &Folder, words: &[&str], exit: i32) -> Value {
    let run = awf(project, &[words, &["--json"]].concat());
    assert_eq!((run.exit, &*run.stderr), (exit, ""), "{}", run.stdout);
    run.json()
}

/// The error of a command that must fail with `code` and change nothing.
#[track_caller]
fn refusal(project: &Folder, words: &[&str], code: &str) -> Value {
    let before = project.contents();
    let run = awf(project, &[words, &["--json"]].concat());
    assert_eq!((run.exit, &*run.stdout), (1, ""), "{}", run.stderr);
    let error: Value = serde_json::from_str(&run.stderr).unwrap();
    assert_eq!(error["code"], code, "{error}");
    assert_eq!(project.contents(), before);
    error
}

fn read(project: &Folder, name: &str) -> String {
    fs::read_to_string(project.join(name)).unwrap()
}

fn edit(project: Folder, name: &str, change: impl FnOnce(String) -> String) -> Folder {
    let content = change(read(&project, name));
    project.with(name, content)
}

#[track_caller]
fn check<'a>(report: &'a Value, id: &str) -> &'a Value {
    report["checks"].as_array().unwrap().iter().find(|check| check["check"] == id).unwrap()
}

#[test]
fn every_agent_gets_what_the_dry_run_showed_and_leaves_nothing_behind() {
    for agent in ["generic", "claude-code", "codex", "cursor", "gemini-cli", "opencode"] {
        let (project, install) = (project(), ["install", ID, "--agent", agent]);
        let preview =
            result(&project, &[&install[..], &["--dry-run", "--show-content"]].concat(), 0);
        assert_eq!(fs::read_dir(project.path()).unwrap().count(), 1);
        let manifest = result(&project, &install, 0);
        assert_eq!(preview["files"], manifest["files"]);
        for file in preview["plan"]["proposed_files"].as_array().unwrap() {
            assert_eq!(read(&project, text(&file["path"])), file["content"]);
        }
        assert_eq!(result(&project, &["manifest", ID], 0), manifest);
        assert_eq!(awf(&project, &["manifest", ID]).stdout, read(&project, MANIFEST));
        assert_eq!(result(&project, &["remove", ID], 0), manifest);
        assert_eq!(fs::read_dir(project.path()).unwrap().count(), 1);
    }
}

#[test]
fn an_edit_is_reported_and_needs_force() {
    let project = installed().with(SKILL, "mine");
    fs::remove_file(project.join(CHECKLIST)).unwrap();
    let files =
        json!([{"file": SKILL, "state": "modified"}, {"file": CHECKLIST, "state": "missing"}]);
    assert_eq!(result(&project, &["status"], 1)["installations"][0]["issue"]["files"], files);
    assert_eq!(refusal(&project, &["manifest", ID], "INVALID_MANIFEST")["details"]["files"], files);
    assert_eq!(check(&result(&project, &["doctor"], 1), "installations")["status"], "fail");

    let update = result(&project, &["update", ID, "--dry-run"], 0);
    assert_eq!(keys(&update), ["manifest", "requiresForce", "changes", "plan"]);
    assert_eq!(update["plan"]["requires_force"], true);
    assert_eq!(update["changes"]["replace"], json!([SKILL, CHECKLIST]));
    assert_eq!(update["changes"]["missingManagedFiles"], json!([CHECKLIST]));
    let remove = result(&project, &["remove", ID, "--dry-run", "--force"], 0);
    assert_eq!(keys(&remove["changes"]), ["missingManagedFiles", "modifiedManagedFiles", "remove"]);
    assert_eq!(remove["requiresForce"], false);

    refusal(&project, &["update", ID], "MODIFIED_FILE");
    refusal(&project, &["remove", ID], "MODIFIED_FILE");
    refusal(&project, &["install", ID], "CONFLICT");
    result(&project, &["update", ID, "--force"], 0);
    assert_eq!(result(&project, &["status", "--failures-only"], 0)["installations"], json!([]));
}

#[test]
fn an_update_restores_a_missing_file_without_force() {
    let project = installed();
    let original = read(&project, CHECKLIST);
    fs::remove_file(project.join(CHECKLIST)).unwrap();
    assert_eq!(result(&project, &["update", ID], 0)["migration"], Value::Null);
    assert_eq!(read(&project, CHECKLIST), original);
}

#[test]
fn converted_line_endings_are_named_and_a_converted_manifest_still_reads() {
    let crlf = |text: String| text.replace('\n', "\r\n");
    let project = edit(installed(), MANIFEST, |text| format!("\u{feff}{}", crlf(text)));
    result(&project, &["status"], 0);
    let report = result(&edit(project, SKILL, crlf), &["status"], 1);
    assert_has(text(&report["installations"][0]["issue"]["message"]), "line endings");
}

#[test]
fn a_file_of_the_users_survives_force() {
    let project = project().with(CHECKLIST, "mine");
    refusal(&project, &["install", ID, "--agent", "claude-code", "--force"], "CONFLICT");

    let notes = ".claude/skills/review-pull-request/notes.md";
    let project = installed().with(notes, "mine");
    result(&project, &["install", ID, "--agent", "codex", "--force"], 0);
    assert!(!fs::exists(project.join(SKILL)).unwrap());
    assert_eq!(read(&project, notes), "mine");
}

#[test]
fn replacing_the_originals_installation_needs_force_and_records_the_migration() {
    let project = edit(installed(), MANIFEST, |text| {
        let others = text.lines().filter(|line| !line.starts_with("recipe_version:"));
        others.collect::<Vec<_>>().join("\n").replace("+goldpath", "") + "\nrecipe_version: 9.8.7\n"
    });
    assert_eq!(result(&project, &["update", ID, "--dry-run"], 0)["requiresForce"], true);
    assert_has(text(&refusal(&project, &["update", ID], "CONFLICT")["remediation"]), "--force");
    let new = result(&project, &["update", ID, "--force"], 0);
    assert_eq!(new["migration"]["from_recipe_version"], "9.8.7");
    assert_eq!(result(&project, &["update", ID], 0)["migration"], Value::Null);
}

#[test]
fn a_bad_manifest_is_explained_and_nothing_changes() {
    let faults = [
        ("schema_version: 2", "schema_version: 3\nnovelty: 1", "version 3"),
        ("schema_version: 2", "schema_version: 1", "must be 2"),
        ("files:", "<<<<<<< HEAD\nfiles:", "merge conflict"),
        ("files:", "extra: 1\nfiles:", "unknown key"),
        ("id: claude-code", "id: copilot", "unknown agent"),
        ("role: checklist", "role: metadata", "only once"),
        (CHECKLIST, "README.md", "is not a file of"),
        (CHECKLIST, ".claude/skills/review-pull-request/../../../README.md", "is not a file of"),
    ];
    for (old, new, cause) in faults {
        let project = edit(installed(), MANIFEST, |text| text.replace(old, new));
        for command in ["install", "update", "remove"] {
            let error = refusal(&project, &[command, ID, "--force"], "INVALID_MANIFEST");
            assert_has(text(&error["message"]), cause);
        }
        assert_eq!(result(&project, &["status"], 1)["summary"]["invalid"], 1);
    }
}

#[test]
fn absent_things_have_their_documented_codes() {
    let project = project();
    for command in ["update", "remove", "manifest"] {
        refusal(&project, &[command, ID], "INVALID_MANIFEST");
    }
    refusal(&project, &["status", ID], "NOT_FOUND");
    refusal(&project, &["install", "no-such-workflow"], "MISSING_FILE");
    refusal(&project, &["remove", "../Up"], "INVALID_RECIPE");
    refusal(&project, &["remove", ID, "--target", "absent"], "INVALID_PATH");
    refusal(&project, &["install", ID, "--target", "../outside"], "INVALID_PATH");
    refusal(&project, &["install", ID, "--target", ".git"], "INVALID_PATH");
}

#[test]
fn init_sets_the_defaults_and_each_target_stands_alone() {
    let project = project();
    let init = result(&project, &["init", "--agent", "claude-code", "--target", "./apps/web/"], 0);
    assert_eq!((&init["created"], &init["replaced"]), (&json!(true), &json!(false)));
    assert_eq!(
        read(&project, CONFIG),
        "schema_version: 1\ndefault_agent: claude-code\ndefault_target: apps/web\n"
    );
    assert_eq!(check(&result(&project, &["doctor"], 0), "default-target")["status"], "warn");
    refusal(&project, &["init"], "CONFLICT");

    assert_eq!(result(&project, &["install", ID], 0)["entrypoint"], SKILL);
    let total =
        |target| result(&project, &["status", "--target", target], 0)["summary"]["total"].take();
    let absolute = project.join("apps/web");
    assert_eq!([total("."), total(&absolute)], [0, 1]);
    result(&project, &["remove", ID], 0);
    assert_eq!(fs::read_dir(&absolute).unwrap().count(), 0);
}

#[test]
fn a_bad_configuration_stops_commands_until_init_replaces_it() {
    let config = "schema_version: 1\ndefault_agent: generic\ndefault_target: ../up\n";
    let project = project().with(CONFIG, config);
    assert_has(text(&refusal(&project, &["install", ID], "INVALID_RECIPE")["message"]), "line 3");
    assert_eq!(check(&result(&project, &["doctor"], 1), "config")["status"], "fail");
    assert_eq!(result(&project, &["init", "--force"], 0)["replaced"], true);
    result(&project, &["doctor"], 0);
}

#[test]
fn the_originals_lock_is_honoured_and_its_token_stays_secret() {
    let record =
        r#"{"schema_version":1,"pid":7,"acquired_at":"2026-01-02T03:04:05.000Z","token":"hush"}"#;
    let project = installed().with(".agentic-workflows/lifecycle.lock", record);
    let error = refusal(&project, &["remove", ID, "--force"], "CONFLICT");
    assert_eq!((&error["retryable"], &error["details"]["pid"]), (&json!(true), &json!(7)));
    let report = result(&project, &["doctor", "--failures-only"], 1);
    assert_eq!(check(&report, "lifecycle-lock")["data"]["owner"]["pid"], 7);
    assert!(!column(&report["checks"], "status").contains(&&json!("pass")));
    assert!(!format!("{error}{report}").contains("hush"));
    result(&project, &["status"], 0);
}

#[test]
fn what_a_crash_left_is_reported_and_settled_by_the_next_write() {
    let project = installed();
    fs::create_dir_all(project.join(goldpath_workflow::transaction::FOLDER)).unwrap();
    assert_has(&result(&project, &["status"], 1).to_string(), "interrupted");
    assert_eq!(
        check(&result(&project, &["doctor"], 1), "lifecycle-transactions")["status"],
        "fail"
    );
    result(&project, &["update", ID], 0);
    result(&project, &["status"], 0);
}

#[test]
fn validate_takes_a_target_or_a_manifest_and_hashes_only_when_strict() {
    let project = installed().with(SKILL, "mine");
    for path in [".", MANIFEST] {
        assert_eq!(result(&project, &["validate", path], 0)["installations"], 1);
        refusal(&project, &["validate", path, "--strict"], "INVALID_MANIFEST");
    }
}

#[test]
fn every_command_has_a_page() {
    let project = project();
    let pages: [(&[&str], &str); 9] = [
        (&["status"], "No workflows"),
        (&["init", "--agent", "claude-code"], CONFIG),
        (&["install", ID, "--dry-run", "--show-content"], "disable-model-invocation"),
        (&["install", ID], "/review-pull-request"),
        (&["install", ID, "--dry-run"], "--force"),
        (&["status"], "healthy"),
        (&["doctor"], "installations"),
        (&["update", ID], "up to date"),
        (&["remove", ID], "Removed"),
    ];
    for (words, expected) in pages {
        let run = awf(&project, words);
        assert_eq!((run.exit, &*run.stderr), (0, ""));
        assert_has(&run.stdout, expected);
    }
}

#[test]
fn the_wizard_takes_piped_answers_and_writes_nothing_without_them() {
    for (answers, exit) in [("Codex\r\napps/web\r\n", 0), ("codex\n", 1), ("nobody\n.\n", 2)] {
        let project = project().with("answers", answers);
        let answers = fs::File::open(project.join("answers")).unwrap();
        let run = Run::of(project.command(&["awf", "init", "--wizard"]).stdin(answers));
        assert_eq!(run.exit, exit, "{}", run.stderr);
        let expected = "schema_version: 1\ndefault_agent: codex\ndefault_target: apps/web\n";
        let written = fs::read_to_string(project.join(CONFIG)).ok();
        assert_eq!(written.as_deref(), (exit == 0).then_some(expected));
    }
}

#[test]
fn what_the_native_front_installed_is_a_conflict_that_names_its_command() {
    let project = project();
    project.native(&["workflow", "install", ID, "--agent", "codex"], 0);
    for command in ["install", "update", "remove"] {
        let error = refusal(&project, &[command, ID, "--force"], "CONFLICT");
        assert_has(text(&error["remediation"]), &format!("goldpath workflow {command} {ID}"));
    }
    result(&project, &["install", ID, "--target", "app"], 0);
    refusal(&project.with("goldpath.lock", "<<<<<<< HEAD"), &["install", ID], "INVALID_MANIFEST");
}
