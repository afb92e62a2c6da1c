//! The awf front: its frame and its catalog commands.

use std::fs;
use std::path::Path;
use std::process::Command;

use goldpath_workflow::recipe::Catalog;
use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_has, by_id, column, keys, text};

const ID: &str = "review-pull-request";

fn awf(folder: &Folder, line: &str) -> Command {
    let mut command = folder.command(&["awf"]);
    command.args(line.split_whitespace());
    command
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let run = Run::of(command);
    assert_eq!((run.exit, &*run.stderr), (0, ""));
    run.stdout
}

#[track_caller]
fn result(command: &mut Command) -> Value {
    serde_json::from_str(&printed(command.arg("--json"))).unwrap()
}

#[track_caller]
fn error(command: &mut Command, code: &str, exit: i32) -> Value {
    let run = Run::of(command.arg("--json"));
    assert_eq!((run.exit, &*run.stdout, run.stderr.lines().count()), (exit, "", 1), "{command:?}");
    let error: Value = serde_json::from_str(&run.stderr).unwrap();
    assert_eq!(
        keys(&error),
        [
            "schema_version",
            "error",
            "message",
            "code",
            "command",
            "retryable",
            "help_url",
            "remediation",
            "details"
        ]
    );
    assert_eq!(error["code"], code, "{command:?}: {error}");
    assert!(text(&error["details"]["help_command"]).ends_with(" --help"));
    error
}

/// A folder whose `recipes` holds a copy of a built-in bundle, with one file changed.
fn catalog(file: &str, change: impl Fn(&str) -> String) -> Folder {
    let bundle = Catalog::builtin().get(ID).unwrap();
    bundle.files.iter().fold(Folder::empty(), |folder, (name, content)| {
        folder.with(
            &format!("recipes/{ID}/{name}"),
            if name == file { change(content) } else { content.clone() },
        )
    })
}

#[test]
fn the_root_is_chosen_as_awf_chooses_it() {
    let folder = Folder::of(&[
        ("repo/.git", ""),
        ("repo/app/package.json", "{}"),
        ("repo/app/goldpath.toml", ""),
        ("repo/own/.git", ""),
        ("repo/own/.agentic-workflows/config.yml", ""),
        ("package/package.json", "{}"),
        ("package/src/a", ""),
    ]);
    for (start, line, root, source) in [
        ("repo/app", "context", "repo", "git"),
        ("repo/own", "context", "repo/own", "config"),
        ("package/src", "context", "package", "package"),
        ("repo", "--project-root app context", "repo/app", "explicit"),
        ("repo", "context --project-root own --project-root ../package/", "package", "explicit"),
    ] {
        let context = result(awf(&folder, line).current_dir(folder.join(start)));
        assert_eq!(
            (text(&context["project_root"]), text(&context["selection_source"])),
            (&*folder.join(root), source)
        );
    }
    assert_eq!(result(&mut awf(&folder, "context"))["project_root_fallback"], true);
    assert_has(&Run::of(&mut awf(&folder, "context")).stderr, "warning: ");
    assert_eq!(
        error(&mut awf(&folder, "context --project-root absent"), "ENOENT", 1)["error"],
        "Error"
    );
    error(&mut awf(&folder, "context --project-root repo/.git"), "UNKNOWN_ERROR", 1);
}

#[test]
fn each_syntax_error_has_its_code() {
    let folder = Folder::empty();
    for (line, code) in [
        ("list --nope", "commander.unknownOption"),
        ("nope", "commander.unknownOption"),
        ("completion bash", "commander.unknownOption"),
        ("show", "commander.missingArgument"),
        ("list --agent", "commander.optionMissingArgument"),
        ("list --tag", "commander.optionMissingArgument"),
        ("list --agent copilot", "commander.invalidArgument"),
        ("context extra", "commander.excessArguments"),
        ("list --adapter-status supported", "awf.filterRequiresAgent"),
        ("list --outcome untested", "awf.filterRequiresAgent"),
        ("show x --raw", "awf.conflictingOutput"),
        ("show x --open --location", "awf.conflictingOutput"),
        ("install x --show-content", "awf.contentPreviewRequiresDryRun"),
        ("update x --show-content", "awf.contentPreviewRequiresDryRun"),
        ("init --wizard", "awf.conflictingInitialization"),
    ] {
        assert_eq!(error(&mut awf(&folder, line), code, 2)["error"], "CommanderError");
    }
    assert!(folder.contents().is_empty());
}

#[test]
fn a_misplaced_word_gets_the_command_that_was_meant() {
    for (line, hint) in [
        ("instal x", "`goldpath awf install`"),
        ("uninstall x", "`goldpath awf remove`"),
        ("check", "`goldpath check`"),
        ("handshake", "`goldpath provider handshake`"),
        ("status --root .", "`--project-root`"),
        ("--json list", "`goldpath awf list --json`"),
        ("list --agent claude", "`claude-code`"),
    ] {
        let run = Run::of(&mut awf(&Folder::empty(), line));
        assert_eq!((run.exit, &*run.stdout), (2, ""));
        assert_has(&run.stderr, hint);
    }
}

#[test]
fn the_help_url_names_a_file_that_exists() {
    let folder = Folder::of(&[("a-file", "")]);
    let help = |cache: &str| {
        let error = error(
            awf(&folder, "show").env("XDG_CACHE_HOME", folder.join(cache)),
            "commander.missingArgument",
            2,
        );
        let path = text(&error["help_url"]).strip_prefix("file://").unwrap();
        assert!(!path.contains(' '));
        percent_encoding::percent_decode_str(path).decode_utf8().unwrap().into_owned()
    };
    assert_has(&fs::read_to_string(help("my cache")).unwrap(), "--location");
    assert!(Path::new(&help("a-file")).is_file());
}

#[test]
fn list_filters_intersect() {
    let folder = Folder::empty();
    let list = |filters: &str| result(&mut awf(&folder, &format!("list {filters}")));
    let all = list("");
    assert_eq!(column(&all, "id"), Catalog::builtin().ids());
    let entry = by_id(&all, ID);
    assert_eq!(keys(&entry["verification"]), ["structural"]);
    assert_eq!(
        entry["agents"]["codex"]["verification"]["outcome"],
        json!({"status": "untested", "evidence": [], "stale_records": 0})
    );
    let tag = text(&entry["tags"][0]);
    for filters in [
        &*format!("--tag {tag} --execution-mode supervised"),
        "--agent codex --adapter-status supported --installation untested --execution untested --outcome untested",
    ] {
        assert_eq!(
            list(&format!("--category testing --category code-review {filters}")),
            json!([entry])
        );
    }
    for filters in [
        "--tag no-such-tag",
        "--category testing --execution-mode autonomous",
        "--agent codex --adapter-status planned",
        "--agent codex --compatibility limited",
        "--agent codex --installation passing",
        "--agent codex --execution passing",
        "--agent codex --outcome failing",
    ] {
        assert_eq!(list(filters), json!([]), "{filters}");
    }
}

#[test]
fn show_gives_the_recipe_its_text_or_its_place() {
    let folder = Folder::empty();
    let bundle = Catalog::builtin().get(ID).unwrap();
    let show = |flags: &str| awf(&folder, &format!("show {ID} {flags}"));
    assert_eq!(result(&mut show("")), serde_json::to_value(&bundle.recipe).unwrap());
    assert_eq!(printed(&mut show("--raw")), bundle.file("workflow.md"));
    assert_eq!(
        fs::read_to_string(printed(&mut show("--location")).trim_end()).unwrap(),
        bundle.file("README.md")
    );
    let page = printed(&mut show("--agent codex"));
    assert_has(&page, "--agent codex");
    assert!(!page.contains("gemini-cli"));
    let unknown = error(&mut awf(&folder, "show review-pull-reques"), "MISSING_FILE", 1);
    assert_eq!(unknown["details"]["suggestions"][0], ID);
    error(&mut awf(&folder, "show ../Review"), "INVALID_RECIPE", 1);
}

#[test]
fn a_catalog_root_replaces_the_built_in_catalog() {
    let folder = catalog("workflow.md", |text| format!("{text}\x1b[2J\n[More](absent.md)\n"));
    let run = |line: &str| {
        let mut command = awf(&folder, line);
        command.env("AWF_CATALOG_ROOT", "recipes");
        command
    };
    let list = result(&mut run("list"));
    assert_eq!(column(&list, "id"), [ID]);
    assert_eq!(
        list[0]["verification"]["structural"]["checks"],
        json!(["schema", "required-files"])
    );
    assert!(!printed(&mut run(&format!("show {ID} --raw"))).contains('\x1b'));
    assert_eq!(
        printed(&mut run(&format!("show {ID} --location"))),
        folder.join(&format!("recipes/{ID}/README.md\n"))
    );
    error(&mut run("show generate-tests"), "MISSING_FILE", 1);
    let absent = error(awf(&folder, "list").env("AWF_CATALOG_ROOT", "absent"), "MISSING_FILE", 1);
    assert_has(text(&absent["remediation"]), "AWF_CATALOG_ROOT");
}

#[test]
fn validate_takes_a_catalog_a_recipe_or_its_file() {
    let folder = catalog("README.md", |text| format!("{text}\n[More](absent.md)\n"));
    assert_eq!(
        result(&mut awf(&folder, "validate --strict")),
        json!({"schema_version": 1, "valid": true, "recipes": 22, "installations": 0, "strict": true})
    );
    for path in ["recipes", &format!("recipes/{ID}"), &format!("recipes/{ID}/recipe.yml")] {
        assert_eq!(result(&mut awf(&folder, &format!("validate {path}")))["recipes"], 1);
        let strict =
            error(&mut awf(&folder, &format!("validate {path} --strict")), "INVALID_RECIPE", 1);
        assert_eq!(column(&strict["details"]["issues"], "code"), ["BROKEN_RELATIVE_LINK"]);
    }
    let inside = folder.join(&format!("recipes/{ID}"));
    assert_eq!(result(awf(&folder, "validate recipe.yml").current_dir(inside))["recipes"], 1);
    error(&mut awf(&Folder::empty(), "validate ."), "MISSING_FILE", 1);
    error(&mut awf(&folder, "validate absent"), "MISSING_FILE", 1);
    error(&mut awf(&folder, &format!("validate recipes/{ID}/README.md")), "INVALID_PATH", 1);
}

#[test]
fn a_recipe_that_only_the_native_front_can_express_says_so() {
    let folder = catalog("recipe.yml", |text| text.replace("license: MIT", "license: Apache-2.0"));
    let error = error(&mut awf(&folder, "validate recipes"), "INVALID_RECIPE", 1);
    assert_has(text(&error["remediation"]), "goldpath workflow");
}

#[test]
fn every_shell_has_a_script_and_instructions() {
    let folder = Folder::of(&[("recipes/our-recipe/a", ""), ("recipes/$(no id)/a", "")]);
    for shell in ["bash", "zsh", "fish", "pwsh"] {
        assert_has(&printed(&mut awf(&folder, &format!("completion {shell}"))), "show-content");
        let instructions =
            printed(&mut awf(&folder, &format!("completion {shell} --install-instructions")));
        assert_has(&instructions, &format!("goldpath awf completion {shell}"));
    }
    let script = printed(awf(&folder, "completion bash").env("AWF_CATALOG_ROOT", "recipes"));
    assert!(script.contains("our-recipe") && !script.contains("no id"));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::support::BINARY;

    /// Runs `show --open` with a script in place of the system's opener.
    fn open_with(script: &str) -> (Folder, Command) {
        let folder = Folder::of(&[("script", script)]);
        // Another process writes the executable, so that no thread of this one holds it open.
        let mut install = folder.program("install", &["-D", "script", "bin/xdg-open"]);
        assert!(install.status().unwrap().success());
        let mut command = awf(&folder, &format!("show {ID} --open"));
        command.env("PATH", folder.join("bin")).env("XDG_CACHE_HOME", folder.join("a; $(b)"));
        (folder, command)
    }

    #[test]
    fn the_opener_gets_the_path_as_one_argument() {
        let (folder, mut command) =
            open_with("#!/bin/sh\necho noise; printf '%s %s' $# \"$1\" > opened\n");
        let result = result(&mut command);
        assert_eq!(result["opened"], true);
        assert_eq!(
            fs::read_to_string(folder.join("opened")).unwrap(),
            format!("1 {}", text(&result["target"]))
        );
    }

    #[test]
    fn a_failing_or_absent_opener_is_no_error() {
        let (folder, mut command) = open_with("#!/bin/sh\nexit 3\n");
        assert_eq!(result(&mut command)["opened"], false);
        assert_eq!(result(command.env("PATH", folder.path()))["opened"], false);
    }

    #[test]
    fn a_signal_gives_one_error_and_its_exit_code() {
        for (name, exit) in [("INT", 130), ("TERM", 143)] {
            let script = format!(
                "#!/bin/sh\nkill -{name} $PPID\nwhile kill -0 $PPID; do /bin/sleep 0.05; done\n"
            );
            let (_folder, mut command) = open_with(&script);
            let error = error(&mut command, "INTERRUPTED", exit);
            assert_eq!(
                (text(&error["error"]), text(&error["details"]["signal"])),
                ("AbortError", &*format!("SIG{name}"))
            );
        }
    }

    #[test]
    fn a_link_named_awf_is_the_front_and_a_linked_root_is_refused() {
        let folder = Folder::empty();
        symlink(BINARY, folder.join("awf")).unwrap();
        symlink(".", folder.join("root")).unwrap();
        assert_has(&printed(&mut folder.program(&folder.join("awf"), &[])), "Usage: awf ");
        let mut command =
            folder.program(&folder.join("awf"), &["--project-root", "root/", "context"]);
        assert_eq!(
            error(&mut command, "UNKNOWN_ERROR", 1)["details"]["help_command"],
            "awf context --help"
        );
    }
}
