//! `contract`, on small programs that break their users as real ones have.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::support::{BINARY, Folder, PROJECT, assert_has, column, keys};

const CONTRACT: &str = "
format: 1
program: [sh, tool.sh]
interface: 1
root: {flags: {--json: {}}, commands: {list: {output: [users]}}}
examples: [{args: [list, --json]}, {args: [nope, --json], exit: 2}]
schemas:
  users: {type: array, items: {required: [userId]}}";
const LIST: &str = r#"echo '[{"userId": 1}, {"userId": 2}]'"#;
const ERROR: &str = r#"echo '{"code": "usage"}' >&2; exit 2"#;

fn fault_kinds(list: &str, error: &str, exit: i32) -> Value {
    let script = format!("if [ $1 = list ]; then {list}; else {error}; fi");
    let verified = Folder::of(&[("c.yaml", CONTRACT), ("tool.sh", &script)])
        .data(&["contract", "verify", "c.yaml", "--timeout", "3"], exit);
    column(&verified["examples"], "faults")
        .into_iter()
        .flat_map(|faults| column(faults, "kind"))
        .cloned()
        .collect()
}

#[test]
fn verify_catches_each_way_that_programs_have_broken_their_users() {
    assert_eq!(fault_kinds(LIST, ERROR, 0), json!([]));
    let cases = [
        (r#"echo '{"userId": 1}'; echo '{"userId": 2}'"#, ERROR, json!(["json"])),
        (LIST, &ERROR.replace(">&2", ""), json!(["stream", "stream"])),
        (&format!("{LIST}; echo '{{}}'"), ERROR, json!(["json"])),
        (r#"echo '[{"user_id": 1}]'"#, ERROR, json!(["schema"])),
        (&format!("{LIST}; echo 'warning: a new release is out'"), ERROR, json!(["json"])),
        (&format!("{LIST}; echo 'warning: a new release is out' >&2"), ERROR, json!(["stream"])),
        (LIST, &ERROR.replace("exit 2", "exit 1"), json!(["exit"])),
        (r#"printf '%s' '[{"userId": "\u001b[31m1"}]'"#, ERROR, json!(["escape"])),
        (
            LIST,
            r#"printf '%s' '{"m": "Error\n    at run (a.js:1:2)"}' >&2; exit 2"#,
            json!(["stack-trace"]),
        ),
        ("yes", ERROR, json!(["run"])),
        ("sleep 600", ERROR, json!(["run"])),
    ];
    for (list, error, kinds) in cases {
        assert_eq!(fault_kinds(list, error, 1), kinds, "{list} / {error}");
    }
}

#[test]
fn a_contract_that_cannot_be_used_is_refused_with_the_cause() {
    let cases = [
        (CONTRACT.replace("[users]", "[user]"), "c.yaml:5:", "`users`"),
        (
            CONTRACT.replace("type: array", "$ref: 'other.json'"),
            "the schema `users` cannot be used",
            "another file",
        ),
        (format!("{CONTRACT}\nfiles: {{../out: x}}"), "not a plain path", "format"),
        (CONTRACT.replace("format: 1", "format: 2"), "this is format 2", "format"),
    ];
    for (contract, cause, advice) in cases {
        let (message, hint) = Folder::empty().with("c.yaml", contract).error(
            &["contract", "verify", "c.yaml"],
            "validation",
            4,
        );
        assert_has(&message, cause);
        assert_has(&hint, advice);
    }
}

#[test]
fn a_draft_from_goldpaths_own_help_has_its_commands_and_flags() {
    let here = Folder::empty();
    let drafted =
        here.run(&["contract", "snapshot", "--", BINARY, "workflow"]).json()["root"]["commands"]
            .take();
    let stated =
        here.data(&["contract", "snapshot"], 0)["root"]["commands"]["workflow"]["commands"].take();
    assert_eq!(keys(&drafted), keys(&stated));
    for (name, flag) in stated["install"]["flags"].as_object().unwrap() {
        assert_eq!(&drafted["install"]["flags"][name], flag, "{name}");
    }
}

#[test]
fn a_draft_reads_the_layouts_of_other_libraries() {
    let help = "usage: tool [-h] {add,drop}

positional arguments:
  {add,drop}

options:
  -o {json,yaml}, --output {json,yaml}
                        how to print; see also
                        --missing for more
      --limit int       how many
  -q, --[no-]quiet      say less
      --color[=WHEN]    paint

Available Commands:
  sync|s [options]  bring up to date, and
    continue
  auth:    log in";
    let folder = Folder::of(&[("help", help), ("tool.sh", "cat help")]);
    let root = folder.run(&["contract", "snapshot", "--", "sh", "tool.sh"]).json()["root"].take();
    let flags = json!({
        "--color": {"takes": "optional-value"},
        "--limit": {"takes": "value"},
        "--output": {"aliases": ["-o"], "takes": "value", "values": ["json", "yaml"]},
        "--quiet": {"aliases": ["--no-quiet", "-q"]},
    });
    assert_eq!(
        root,
        json!({"flags": flags, "commands": {"add": {}, "auth": {}, "drop": {}, "sync": {"aliases": ["s"]}}})
    );
}

#[test]
fn every_front_keeps_its_shipped_contract() {
    for (front, word) in [("native", None), ("provider", Some("provider")), ("awf", Some("awf"))] {
        let file = format!("{PROJECT}/contracts/{front}.json");
        let run = Folder::empty().run(
            &["contract", "verify", &file, "--timeout", "120", "--", BINARY]
                .into_iter()
                .chain(word)
                .collect::<Vec<_>>(),
        );
        assert_eq!(run.exit, 0, "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn every_command_with_a_schema_has_an_example() {
    fn without_example(command: &Value, words: Vec<&str>, examples: &[String]) -> Vec<String> {
        let name = words.join(" ");
        let inner = command["commands"].as_object().into_iter().flatten();
        let inner = inner
            .flat_map(|(word, it)| without_example(it, [&words[..], &[word]].concat(), examples));
        let lacks_one =
            command.get("output").is_some() && !examples.iter().any(|it| it.starts_with(&name));
        inner.chain(lacks_one.then(|| name.clone())).collect()
    }
    for front in ["native", "provider", "awf"] {
        let contract = Folder::empty().data(&["contract", "snapshot", "--front", front], 0);
        let examples = column(&contract["examples"], "args")
            .into_iter()
            .map(|args| serde_json::from_value::<Vec<String>>(args.clone()).unwrap().join(" "));
        assert_eq!(
            without_example(&contract["root"], Vec::new(), &examples.collect::<Vec<_>>()),
            [""; 0]
        );
    }
}

#[test]
fn our_own_docs_use_only_what_exists() {
    let run = Folder::empty().run(&["contract", "docs", PROJECT]);
    assert_eq!(run.exit, 0, "{}", run.stdout);
}
