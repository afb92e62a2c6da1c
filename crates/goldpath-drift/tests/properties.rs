//! Generated manuals and schemas. `PROPTEST_CASES` runs more.

use goldpath_drift::{Contract, check_docs, diff};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const SHELL: &str =
    r#"(tool |list |--?|sort|\$\(|<\(|2>&1|A=|\.\.\.|…|\n|[] "'`\\|;&()<>#=$\[]|[^\r]){0,50}"#;

fn contract(schema: &Value) -> Contract {
    let contract = json!({
        "format": 1, "program": ["tool"], "interface": 1,
        "root": {"output": ["out"], "commands": {"list": {"flags": {"--sort": {"takes": "value"}, "-s": {}}}}},
        "schemas": {"out": {"properties": {"a": schema}, "$defs": {"a": schema}}},
    });
    serde_json::from_value(contract).unwrap_or_else(|error| panic!("{error}"))
}

/// Keywords with values of the right and the wrong shape, and references that loop or dangle.
fn schema() -> impl Strategy<Value = Value> {
    const KEYS: &str =
        r"type|enum|const|properties|required|items|additionalProperties|anyOf|oneOf|\$ref|a|.";
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        r"object|array|string|null|a|.".prop_map(Value::from),
        r"#|#/\$defs/a|#/.".prop_map(|target| json!({"$ref": target})),
    ];
    leaf.prop_recursive(4, 24, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((KEYS, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_shell_text_hides_the_drift_before_it(text in SHELL) {
        let page = format!("```sh\ntool gone\n{text}\n```\n`tool {text}`");
        let drifts = check_docs(&contract(&json!(true)), &page).drifts;
        prop_assert!(drifts.iter().any(|it| it.line == 2));
        prop_assert!(drifts.iter().all(|it| it.line as usize <= page.lines().count()));
    }

    #[test]
    fn a_schema_diff_is_repeatable_and_empty_for_no_change(old in schema(), new in schema()) {
        let (old, new) = (contract(&old), contract(&new));
        prop_assert!(diff(&old, &old).changes.is_empty());
        prop_assert!(diff(&old, &new).changes == diff(&old, &new).changes);
    }
}
