//! The consumer's parsers and schemas, held against what the awf and provider fronts really print.

use std::fs::File;

use goldpath_contract::awf::{Contract, ParseError};
use goldpath_contract::{normalize_project_context, parse_cli_output, provider};
use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_has, text};

const ID: &str = "review-pull-request";

fn project() -> Folder {
    Folder::of(&[(".git/HEAD", "")])
}

/// With no PATH, so that `show --open` finds nothing to start.
fn awf(project: &Folder, line: &str) -> Value {
    let line = format!("awf {line} --json").replace("ID", ID);
    let run =
        Run::of(project.command(&line.split(' ').collect::<Vec<_>>()).env("PATH", project.path()));
    serde_json::from_str(&(run.stdout + &run.stderr)).unwrap()
}

fn faulty_places(contract: Contract, value: &Value) -> Vec<String> {
    match parse_cli_output(contract, value) {
        Err(ParseError::Invalid(faults)) => faults.into_iter().map(|fault| fault.pointer).collect(),
        _ => Vec::new(),
    }
}

/// Each change, made alone, must be refused at the place beside it.
#[track_caller]
fn assert_refused(contract: Contract, valid: &Value, changes: &[(&str, Value, &str)]) {
    parse_cli_output(contract, valid).unwrap();
    for (pointer, replacement, place) in changes {
        let mut value = valid.clone();
        *value.pointer_mut(pointer).unwrap() = replacement.clone();
        let places = faulty_places(contract, &value);
        assert!(places.iter().any(|it| it == place), "{pointer} = {replacement}: {places:?}");
    }
}

#[test]
fn every_result_of_the_awf_front_parses_to_itself_and_takes_no_extra_key() {
    let (mut project, mut untried) = (project(), Contract::ALL.to_vec());
    for (name, line) in [
        ("catalog_list", "list"),
        ("recipe", "show ID"),
        ("documentation_open", "show ID --open"),
        ("context", "context"),
        ("init", "init --agent codex"),
        ("lifecycle_plan", "install ID --dry-run --show-content"),
        ("manifest", "install ID"),
        ("manifest", "update ID"),
        ("validation", "validate"),
        ("status", "status"),
        ("doctor", "doctor"),
        ("status", "status --failures-only"),
        ("lifecycle_plan", "remove ID --dry-run"),
        ("error", "remove ID"),
        ("error", "list --nope"),
    ] {
        let (contract, mut value) = (Contract::named(name).unwrap(), awf(&project, line));
        if contract == Contract::LifecyclePlan {
            value = value["plan"].take();
        } else if contract == Contract::Status {
            project = project.with(&format!(".agents/skills/{ID}/checklist.md"), "edited");
        }
        assert_eq!(
            parse_cli_output(contract, &value).map(|it| json!(it)),
            Ok(value.clone()),
            "{line}"
        );
        let record = if value.is_array() { &mut value[0] } else { &mut value };
        record["extra"] = json!(1);
        assert_eq!(faulty_places(contract, &value).len(), 1, "{line}");
        untried.retain(|it| *it != contract);
    }
    assert_eq!(untried, []);
}

#[test]
fn a_recipe_is_held_to_the_rules_between_its_fields() {
    let mut recipe = awf(&project(), "show ID");
    recipe["risk_level"] = json!("high");
    recipe["effects"]["deletes_state"] = json!(true);
    recipe["safety"]["destructive"] = json!(true);
    recipe["safety"]["requires_human_approval"] = json!(["Deleting"]);
    recipe["agent_requirements"]["capabilities"] = json!(["repository-write"]);
    recipe["inputs"]["required"] = json!(["A diff"]);
    recipe["agents"]["codex"]["limitations"] = json!([]);
    assert_refused(
        Contract::Recipe,
        &recipe,
        &[
            ("/schema_version", json!(3), "/schema_version"),
            ("/license", json!("Apache-2.0"), "/license"),
            ("/title", json!("Padded "), "/title"),
            ("/title", json!("🙂".repeat(51)), "/title"),
            ("/outputs", json!(["Report", "report"]), "/outputs/1"),
            ("/inputs/optional", json!(["a DIFF"]), "/inputs/optional/0"),
            ("/execution_mode", json!("autonomous"), "/autonomy"),
            ("/execution_mode", json!("autonomous"), "/execution_mode"),
            ("/risk_level", json!("medium"), "/effects/deletes_state"),
            ("/safety/requires_human_approval", json!([]), "/effects/deletes_state"),
            ("/safety/destructive", json!(false), "/safety/destructive"),
            ("/effects/changes_database", json!(true), "/effects/changes_database"),
            ("/agents", json!({}), "/agents"),
            (
                "/agents/generic/bundle_compatibility",
                json!("unknown"),
                "/agents/generic/bundle_compatibility",
            ),
            (
                "/agents/codex/capability_status",
                json!("not-applicable"),
                "/agents/codex/capability_status",
            ),
            ("/agents/codex/capability_status", json!("partial"), "/agents/codex/limitations"),
        ],
    );
    let evidence = "/0/agents/codex/verification/outcome/evidence";
    assert_refused(
        Contract::CatalogList,
        &awf(&project(), "list"),
        &[
            (evidence, json!(["a", "a"]), &format!("{evidence}/1")),
            ("/1/tags", json!(["a", "a"]), "/1/tags/1"),
        ],
    );
}

#[test]
fn a_manifest_is_held_to_the_rules_between_its_fields() {
    let mut manifest = awf(&project(), "install ID --agent codex");
    let paths = ["/a", "a//b", "a/../b", "./a", ".git/a", "a\\b", "C:a"];
    assert_refused(
        Contract::Manifest,
        &manifest,
        &paths.map(|path| ("/files/1/path", json!(path), "/files/1")),
    );
    assert_refused(
        Contract::Manifest,
        &manifest,
        &[
            ("/files/1/path", manifest["entrypoint"].clone(), "/files/1"),
            ("/files/1/role", json!("policy"), "/files"),
            ("/entrypoint", json!("other.md"), "/entrypoint"),
            ("/invocation/command", json!(" x"), "/invocation/command"),
            ("/installed_at", json!("2025-02-30T00:00:00.000Z"), "/installed_at"),
            ("/cli_version", json!("1.02.0"), "/cli_version"),
        ],
    );
    manifest.as_object_mut().unwrap().remove("migration");
    manifest["schema_version"] = json!(2.0);
    parse_cli_output(Contract::Manifest, &manifest).unwrap();
}

#[test]
fn the_four_shapes_of_a_context_normalize_to_one() {
    for project in [project(), Folder::empty()] {
        let expected = awf(&project, "context");
        for contract in Contract::WITH_CONTEXT {
            let context = normalize_project_context(contract, &awf(&project, contract.name()));
            assert_eq!(json!(context.unwrap()), expected, "{contract:?}");
        }
    }
    let other = normalize_project_context(Contract::Validation, &awf(&project(), "validate"));
    assert_eq!(other, Err(ParseError::NoContext(Contract::Validation)));
}

#[test]
fn contract_parse_reads_stdin() {
    let project = project();
    let doctor = awf(&project, "doctor");
    let project = project.with("doctor", format!("\u{feff}{doctor}\r\n")).with("two", "{} {}");
    let parse = |file: &str, words: &[&str]| {
        let mut command = project.command(&[&["contract", "parse"], words].concat());
        Run::of(command.stdin(File::open(project.join(file)).unwrap()))
    };
    assert_eq!(parse("doctor", &["doctor", "--json"]).envelope(0)["data"]["value"], doctor);
    assert_eq!(parse("doctor", &["doctor", "--normalize"]).json(), awf(&project, "context"));
    let wrong = parse("doctor", &["status", "--json"]).envelope(4);
    assert_eq!(
        (text(&wrong["error"]["code"]), &wrong["data"]["valid"]),
        ("validation", &json!(false))
    );
    assert_has(&parse("two", &["status"]).stdout, "not one JSON value");
    parse("doctor", &["error", "--normalize", "--json"]).envelope(2);
}

#[test]
fn the_providers_schemas_take_its_output_and_no_more() {
    let folder = Folder::empty();
    let id = "dotnet-modular-react-postgresql";
    let mut manifest = folder.provider(&["describe", id]);
    manifest.as_object_mut().unwrap().remove("digest");
    let refusal =
        serde_json::from_str(&folder.run(&["provider", "describe", "absent", "--json"]).stderr);
    for (name, mut value, key, wrong) in [
        ("manifest", manifest, "policies", json!([])),
        ("report", folder.provider(&["check", id]), "score", json!(101)),
        ("plan", folder.provider(&["plan", id]), "readOnly", json!(false)),
        (
            "result",
            folder.run(&["provider", "handshake", "--json"]).json(),
            "provider",
            json!("other"),
        ),
        ("result", refusal.unwrap(), "result", json!({})),
    ] {
        let (_, schema) = provider::schemas().into_iter().find(|(it, _)| *it == name).unwrap();
        jsonschema::validate(schema.as_value(), &value).unwrap();
        value[key] = wrong;
        assert!(!jsonschema::is_valid(schema.as_value(), &value), "{name}: {key}");
    }
}
