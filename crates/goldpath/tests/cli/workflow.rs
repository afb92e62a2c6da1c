//! The native `workflow` commands and `init`.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, assert_has, column, text};

const ID: &str = "review-pull-request";
const CLAUDE: &str = ".claude/skills/review-pull-request/SKILL.md";
const CODEX: &str = ".agents/skills/review-pull-request/SKILL.md";

fn project() -> Folder {
    Folder::of(&[(".git/HEAD", ""), ("mine.txt", "mine")])
}

fn installed() -> Folder {
    let project = project();
    project.data(&["workflow", "install", ID, "--agent", "claude-code", "--agent", "codex"], 0);
    project
}

fn read(project: &Folder, path: &str) -> String {
    fs::read_to_string(project.join(path)).unwrap()
}

#[test]
fn removing_one_agent_leaves_the_other_and_removing_all_leaves_no_trace() {
    let project = installed();
    project.data(&["workflow", "remove", ID, "--agent", "codex"], 0);
    assert!(
        fs::exists(project.join(CLAUDE)).unwrap() && !fs::exists(project.join(".agents")).unwrap()
    );
    project.error(&["workflow", "remove", ID, "--agent", "codex"], "not_found", 3);
    project.data(&["workflow", "remove", ID], 0);
    assert_eq!(fs::read_dir(project.path()).unwrap().count(), 2);
}

#[test]
fn agents_come_from_the_flag_then_the_config_then_the_folders() {
    let agents = |project: Folder| {
        project.data(&["workflow", "install", ID], 0)["workflows"][0]["agents"].take()
    };
    let with_folders =
        || project().with(".cursor/rules/a.md", "").with(".github/workflows/ci.yml", "");
    assert_eq!(agents(project()), json!(["generic"]));
    assert_eq!(agents(with_folders()), json!(["cursor"]));
    let config = "\u{feff}version = 1\r\nagents = [\"windsurf\", \"copilot\"]\r\n";
    assert_eq!(
        agents(with_folders().with("goldpath.toml", config)),
        json!(["copilot", "windsurf"])
    );
}

#[test]
fn init_records_the_agents_and_never_replaces_a_config() {
    let project = project().with(".claude/settings.json", "{}");
    assert_eq!(project.data(&["init"], 0)["agents"], json!(["claude-code"]));
    assert_eq!(project.data(&["init"], 0)["created"], false);
    project.error(&["init", "--agent", "codex"], "conflict", 1);
    assert_has(&read(&project, "goldpath.toml"), "version = 1");
    project.data(&["doctor"], 0);
}

#[test]
fn a_crlf_checkout_is_healthy_and_a_repeat_touches_nothing() {
    let project = installed();
    for (path, content) in project.contents() {
        fs::write(path, String::from_utf8(content).unwrap().replace('\n', "\r\n")).unwrap();
    }
    let before = project.contents();
    assert_eq!(project.data(&["workflow", "status"], 0)["summary"]["healthy"], 1);
    assert_eq!(project.data(&["workflow", "update"], 0)["changed"], false);
    assert_eq!(project.data(&["workflow", "install", ID, "--agent", "codex"], 0)["changed"], false);
    assert_eq!(project.contents(), before);
}

#[test]
fn an_edit_is_shown_and_only_force_discards_it() {
    let project = installed();
    let edited = read(&project, CLAUDE) + "Also check our \u{1b}[31mchangelog.\n";
    let project = project.with(CLAUDE, &edited);
    let page = project.run(&["workflow", "status", "--diff"]);
    assert!(page.exit == 1 && !page.stdout.contains('\u{1b}'));
    assert_has(&page.stdout, "+Also check our");
    for verb in ["update", "remove"] {
        assert_has(&project.error(&["workflow", verb, ID], "conflict", 1).0, CLAUDE);
        assert_eq!(
            project.data(&["workflow", verb, ID, "--dry-run"], 0)["plan"]["requires_force"],
            true
        );
    }
    project.data(&["workflow", "install", ID, "--agent", "cursor"], 0);
    assert_eq!(read(&project, CLAUDE), edited);
    project.data(&["workflow", "update", "--force"], 0);
    project.data(&["workflow", "status"], 0);
}

#[test]
fn one_file_in_the_way_stops_every_workflow_even_with_force() {
    let project = project().with(CODEX, "mine");
    let before = project.contents();
    let words =
        ["workflow", "install", "generate-tests", ID, "--agent", "claude-code,codex", "--force"];
    assert_has(&project.error(&words, "conflict", 1).0, CODEX);
    assert_eq!(project.contents(), before);
}

#[test]
fn a_dry_run_shows_what_the_real_one_writes() {
    let project = project();
    let words = ["workflow", "install", ID, "--agent", "gemini-cli"];
    let preview = project.data(&[&words[..], &["--dry-run"]].concat(), 0);
    assert_eq!(project.contents().len(), 2);
    assert_has(text(&preview["diffs"][0]["diff"]), "+++ b/.gemini/commands/");
    assert_eq!(project.data(&words, 0)["plan"]["changes"], preview["plan"]["changes"]);
}

#[test]
fn a_damaged_lock_file_is_explained_and_nothing_changes() {
    let lock = read(&installed(), "goldpath.lock");
    let damaged = [
        (format!("<<<<<<< ours\n{lock}"), "merge conflict"),
        (lock.replacen("version = 1", "version = 9", 1), "version 9"),
        (lock.replace("agents = [", "agents = "), "malformed"),
        (lock.replace(CLAUDE, "../outside.md"), "../outside.md"),
        (lock.replace(CLAUDE, "mine.txt"), "mine.txt"),
    ];
    for (lock, cause) in damaged {
        let project = installed().with("goldpath.lock", lock);
        let before = project.contents();
        assert_has(
            &project.error(&["workflow", "remove", ID, "--force"], "validation", 4).0,
            cause,
        );
        assert_eq!(project.contents(), before);
    }
}

#[test]
fn status_and_doctor_report_a_crash_and_leave_it_to_the_next_writer() {
    let project = installed().with(".goldpath/transaction/0.new", "half");
    assert_eq!(project.data(&["workflow", "status"], 1)["unfinished"], true);
    project.data(&["doctor"], 1);
    assert_eq!(read(&project, ".goldpath/transaction/0.new"), "half");
    project.data(&["workflow", "update"], 0);
    project.data(&["doctor"], 0);
}

#[test]
fn twenty_concurrent_installs_all_succeed() {
    let project = project();
    let ids = ["debug-failing-ci", "generate-tests", ID, "synchronize-documentation"];
    let agents = ["claude-code", "codex", "cursor", "copilot", "opencode"];
    let start = |id, agent| {
        project
            .command(&["workflow", "install", id, "--agent", agent])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = ids.iter().flat_map(|id| agents.map(|agent| start(id, agent))).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    let status = project.data(&["workflow", "status"], 0);
    let counts = column(&status["installations"], "agents")
        .into_iter()
        .map(|it| it.as_array().unwrap().len());
    assert_eq!(counts.collect::<Vec<_>>(), [5; 4]);
}

#[test]
fn the_lock_of_the_original_awf_is_waited_for_and_kept() {
    let record =
        r#"{"schema_version":1,"pid":7,"acquired_at":"2026-01-01T00:00:00.000Z","token":"secret"}"#;
    let project = project().with(".agentic-workflows/lifecycle.lock", record);
    let (message, hint) = project.error(&["workflow", "install", ID, "--wait", "0"], "conflict", 1);
    assert!(
        message.contains("lifecycle.lock")
            && hint.contains("process 7")
            && !hint.contains("secret")
    );
    assert_eq!(read(&project, ".agentic-workflows/lifecycle.lock"), record);
}

#[test]
fn what_the_awf_front_installed_is_seen_extended_and_removed() {
    let project = project();
    assert_eq!(project.run(&["awf", "install", ID, "--agent", "codex"]).exit, 0);
    assert_eq!(project.data(&["workflow", "manifest", ID], 0)["source"], "awf");
    assert_eq!(project.data(&["workflow", "update"], 0)["changed"], false);
    project.data(&["workflow", "install", ID, "--agent", "cursor"], 0);
    assert_eq!(
        project.data(&["workflow", "status"], 0)["installations"][0]["agents"],
        json!(["codex", "cursor"])
    );
    project.data(&["workflow", "remove", ID], 0);
    assert_eq!(project.contents().len(), 2);
}

#[test]
fn a_command_at_the_wrong_level_gets_the_right_one() {
    assert_has(&project().error(&["install", ID], "usage", 2).1, "goldpath workflow install");
    assert_has(
        &project().error(&["workflow", "instal"], "usage", 2).1,
        "goldpath workflow install",
    );
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn one_rendering_serves_two_agents_until_the_last_is_removed() {
        let project = project().with(".claude/settings.json", "{}");
        fs::create_dir_all(project.join(".agents/skills")).unwrap();
        symlink("../.agents/skills", project.join(".claude/skills")).unwrap();
        for agent in ["claude-code", "codex"] {
            project.data(&["workflow", "install", ID, "--agent", agent], 0);
        }
        assert_has(&read(&project, CODEX), "disable-model-invocation");
        project.data(&["workflow", "remove", ID, "--agent", "codex"], 0);
        assert_has(&read(&project, CLAUDE), "disable-model-invocation");
        project.data(&["workflow", "status"], 0);
        project.data(&["workflow", "remove", ID], 0);
        assert_eq!(fs::read_dir(project.join(".claude/skills")).unwrap().count(), 0);
    }

    #[test]
    fn a_link_that_leaves_the_project_is_refused_by_name() {
        let (project, outside) = (project(), Folder::empty());
        symlink(outside.path(), project.join(".claude")).unwrap();
        let (message, _) = project.error(&["workflow", "install", ID], "unsafe_path", 2);
        assert!(message.starts_with(".claude ") && outside.contents().is_empty());
    }
}
