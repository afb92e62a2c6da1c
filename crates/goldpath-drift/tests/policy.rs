//! Each item of the stability policy, as one edit to a contract.

use goldpath_drift::Class::{Additive, Breaking, Unjudged};
use goldpath_drift::{Class, Contract, diff};
use serde_json::{Value, json};

fn released() -> Value {
    let object = |properties: Value| json!({"type": "object", "required": properties.as_object().map(|it| it.keys().collect::<Vec<_>>()), "properties": properties});
    let mut list = object(
        json!({"ok": {"type": "boolean"}, "data": {"type": "array", "items": {"$ref": "#/$defs/item"}}}),
    );
    list["$defs"]["item"] = object(json!({
        "userId": {"type": "integer"},
        "state": {"oneOf": [{"const": "open"}, {"const": "shut"}]},
        "parent": {"anyOf": [{"$ref": "#/$defs/item"}, {"type": "null"}]},
    }));
    json!({
        "format": 1, "program": ["tool"], "interface": 1, "capabilities": ["list"],
        "exitCodes": [0, 1, 2], "errorCodes": {"usage": 2, "failure": 1}, "streams": {"error": "stdout"},
        "root": {"output": ["version"], "flags": {"--json": {}}, "commands": {
            "doctor": {"output": ["doctor"]},
            "list": {"output": ["list"], "arguments": [{"name": "OWNER"}],
                "flags": {"--sort": {"aliases": ["-s"], "takes": "value", "values": ["name", "age"]}}},
        }},
        "examples": [{"args": ["--version", "--json"], "exit": 0}],
        "schemas": {
            "version": object(json!({"interface": {"type": "integer"}})),
            "doctor": object(json!({"capabilities": {"type": "array"}})),
            "list": list,
        },
    })
}

/// Null removes.
fn edited(edits: &[(&str, Value)]) -> Contract {
    let mut contract = released();
    for (pointer, value) in edits {
        let (parent, key) = pointer.rsplit_once('/').unwrap_or_default();
        let Some(Value::Object(parent)) = contract.pointer_mut(parent) else { panic!("{pointer}") };
        if value.is_null() {
            parent.remove(key)
        } else {
            parent.insert(key.into(), value.clone())
        };
    }
    serde_json::from_value(contract).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_class(class: Class, cases: &[(&str, Value)]) {
    for case in cases {
        let found = diff(&edited(&[]), &edited(std::slice::from_ref(case)));
        assert_eq!(
            found.changes.first().map(|it| it.class),
            Some(class),
            "{case:?}: {:?}",
            found.changes
        );
        assert_eq!(found.major_fits, class == Additive);
    }
}

#[test]
fn additive_changes_keep_the_major() {
    assert_class(
        Additive,
        &[
            ("/capabilities", json!(["list", "sync"])),
            ("/schemas/version/properties/commit", json!({"type": "string"})),
            ("/schemas/doctor/properties/licence", json!({"type": "string"})),
            ("/schemas/list/$defs/item/properties/age", json!({"type": "integer"})),
            (
                "/schemas/list/$defs/item/properties/state",
                json!({"enum": ["open", "shut", "lost"]}),
            ),
            ("/schemas/list/$defs/item/properties/parent", json!({"$ref": "#/$defs/item"})),
            ("/root/commands/sync", json!({})),
            ("/root/commands/list/flags/--all", json!({})),
            ("/root/commands/list/flags/--sort/values", json!(["name", "age", "size"])),
            ("/errorCodes/conflict", json!(1)),
        ],
    );
}

#[test]
fn a_field_that_is_removed_renamed_retyped_or_optional_breaks() {
    assert_class(
        Breaking,
        &[
            ("/schemas/version", json!({"type": "object"})),
            ("/schemas/version/properties/interface", json!({"type": "string"})),
            ("/schemas/version/properties/interface", json!({"type": "number"})),
            ("/schemas/doctor/required", json!([])),
            ("/schemas/list/properties/ok", Value::Null),
            ("/schemas/list/properties/data", json!({"type": "object"})),
            ("/schemas/list/properties/data/items", Value::Null),
            ("/schemas/list/$defs/item/properties/userId", json!({"type": ["integer", "null"]})),
            ("/schemas/list/$defs/item/properties/state", json!({"const": "open"})),
            ("/root/commands/list/output", Value::Null),
        ],
    );
    let item = json!({"type": "object", "properties": {"user_id": {"type": "integer"}}});
    let changes = diff(&edited(&[]), &edited(&[("/schemas/list/$defs/item", item)])).changes;
    assert!(
        changes.iter().any(|it| (&*it.place, &*it.message)
            == ("list: $.data[].userId", "it was renamed to `user_id`"))
    );
}

#[test]
fn capabilities_codes_streams_commands_and_the_probe_can_break() {
    assert_class(
        Breaking,
        &[
            ("/capabilities", json!([])),
            ("/errorCodes/usage", json!(1)),
            ("/errorCodes/usage", Value::Null),
            ("/exitCodes", json!([0, 1, 2, 6])),
            ("/errorCodes/busy", json!(75)),
            ("/streams/error", json!("stderr")),
            ("/streams/logsOnStderr", json!(true)),
            ("/root/commands/doctor", Value::Null),
            ("/root/commands/list/flags/--sort", Value::Null),
            ("/root/commands/list/flags/--sort/aliases", Value::Null),
            ("/root/commands/list/flags/--sort/values", json!(["name"])),
            ("/root/commands/list/flags/--sort/required", json!(true)),
            ("/root/flags/--json/takes", json!("value")),
            ("/root/commands/list/flags/--token", json!({"required": true})),
            ("/root/commands/list/arguments", json!([{"name": "OWNER", "required": true}])),
            ("/examples", json!([{"args": ["--version", "--json"], "exit": 3}])),
        ],
    );
}

#[test]
fn what_cannot_be_judged_never_passes() {
    assert_class(
        Unjudged,
        &[
            ("/schemas/list/$defs/item/properties/userId/minimum", json!(-1)),
            ("/schemas/list/if", json!({"required": ["ok"]})),
            ("/schemas/list/$ref", json!("https://example.com/other.json")),
            ("/examples", json!([])),
        ],
    );
}

#[test]
fn another_spelling_of_the_same_promise_is_no_change() {
    let sort = released()["root"]["commands"]["list"]["flags"]["--sort"].take();
    let same = edited(&[
        ("/schemas/list/description", json!("Items")),
        (
            "/schemas/list/$defs/item/properties/state",
            json!({"type": "string", "enum": ["shut", "open"]}),
        ),
        ("/root/commands/list/flags/--sort", Value::Null),
        ("/root/flags/--sort", sort),
    ]);
    let places: Vec<_> =
        diff(&edited(&[]), &same).changes.into_iter().map(|it| (it.class, it.place)).collect();
    assert_eq!(places, [(Additive, "tool".into()), (Additive, "tool".into())]);
}

#[test]
fn a_break_needs_exactly_one_major_more() {
    let fits = |major: u32| {
        diff(&edited(&[]), &edited(&[("/capabilities", json!([])), ("/interface", json!(major))]))
            .major_fits
    };
    assert_eq!([0, 1, 2, 3].map(fits), [false, false, true, false]);
}
