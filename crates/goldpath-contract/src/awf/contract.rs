//! The contracts by name: their schemas and their parsers.

use std::sync::OnceLock;

use jsonschema::Validator;
use schemars::Schema;
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    CatalogEntry, Context, DoctorReport, DocumentationOpen, Error, Initialization, LifecyclePlan,
    Manifest, ProjectContext, Recipe, RootSource, StatusContext, StatusReport, Validation, rules,
};
use crate::strict::{self, Fault, Faults, narrow};

macro_rules! contracts {
    ($($variant:ident($wire:ty) = $name:literal,)*) => {
        /// One of awf's output contracts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Contract {
            $($variant,)*
        }

        /// A value that keeps the [`Contract`] of the same name.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Output {
            $($variant($wire),)*
        }

        impl Contract {
            pub const ALL: [Self; 11] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn schema_of_type(self) -> Schema {
                match self {
                    $(Self::$variant => strict::schema::<$wire>(),)*
                }
            }

            fn read(self, value: &Value) -> Result<Output, Vec<Fault>> {
                match self {
                    $(Self::$variant => strict::read(self.validator(), value).map(Output::$variant),)*
                }
            }
        }
    };
}

contracts! {
    CatalogList(Vec<CatalogEntry>) = "catalog_list",
    Recipe(Box<Recipe>) = "recipe",
    Manifest(Box<Manifest>) = "manifest",
    Context(Context) = "context",
    LifecyclePlan(LifecyclePlan) = "lifecycle_plan",
    Status(StatusReport) = "status",
    Doctor(DoctorReport) = "doctor",
    Init(Initialization) = "init",
    Validation(Validation) = "validation",
    DocumentationOpen(DocumentationOpen) = "documentation_open",
    Error(Error) = "error",
}

impl Contract {
    /// The contracts that [`normalize_project_context`] takes.
    pub const WITH_CONTEXT: [Self; 4] = [Self::Context, Self::Status, Self::Doctor, Self::Init];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|contract| contract.name() == name)
    }

    /// Its JSON Schema. [`parse_cli_output`] also checks the rules between fields.
    pub fn schema(self) -> Schema {
        let mut schema = self.schema_of_type();
        match self {
            Self::Recipe => keep_to_awfs_own(&mut schema, ""),
            Self::CatalogList => keep_to_awfs_own(&mut schema, "/$defs/CatalogEntry"),
            Self::LifecyclePlan => {
                narrow(&mut schema, "/properties/dry_run", json!({"const": true}));
                narrow(
                    &mut schema,
                    "/properties/changes/additionalProperties/items",
                    json!({"minLength": 0}),
                );
            }
            _ => {}
        }
        schema
    }

    fn validator(self) -> &'static Validator {
        static COMPILED: [OnceLock<Validator>; Contract::ALL.len()] =
            [const { OnceLock::new() }; _];
        COMPILED[self as usize].get_or_init(|| strict::compile(&self.schema()))
    }
}

fn keep_to_awfs_own(schema: &mut Schema, recipe: &str) {
    narrow(schema, &format!("{recipe}/properties/license"), json!({"const": "MIT"}));
    narrow(
        schema,
        &format!("{recipe}/properties/maintainers/items"),
        json!({"const": "project-maintainers"}),
    );
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ParseError {
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))]
    Invalid(Vec<Fault>),
    #[error("`{}` has no project context", .0.name())]
    NoContext(Contract),
}

/// Checks a value against a contract's schema and then against its rules between fields.
///
/// ```
/// use goldpath_contract::awf::{Contract, Output, parse_cli_output};
/// use serde_json::json;
///
/// let mut report = json!({"schema_version": 1, "valid": true, "recipes": 3, "installations": 0, "strict": false});
/// let parsed = parse_cli_output(Contract::Validation, &report)?;
/// assert!(matches!(parsed, Output::Validation(it) if it.recipes == 3));
///
/// report["recipes"] = json!("3");
/// let error = parse_cli_output(Contract::Validation, &report).unwrap_err();
/// assert!(error.to_string().starts_with("/recipes: "));
/// # Ok::<(), goldpath_contract::awf::ParseError>(())
/// ```
pub fn parse_cli_output(contract: Contract, value: &Value) -> Result<Output, ParseError> {
    let mut value = value.clone();
    // awf always writes this key, yet its parser does without it.
    if let (Contract::Manifest, Value::Object(manifest)) = (contract, &mut value) {
        manifest.entry("migration").or_insert(Value::Null);
    }
    let output = contract.read(&value).map_err(ParseError::Invalid)?;
    let faults = match &output {
        Output::CatalogList(entries) => rules::catalog(entries),
        Output::Recipe(recipe) => rules::recipe(recipe),
        Output::Manifest(manifest) => rules::manifest(manifest),
        _ => Faults::default(),
    };
    faults.or(output).map_err(ParseError::Invalid)
}

/// Parses a result of `context`, `status`, `doctor` or `init`, and gives its root in the shape of `context`.
///
/// ```
/// use goldpath_contract::awf::{Contract, normalize_project_context};
///
/// let report = serde_json::json!({
///     "schema_version": 1, "created": true, "replaced": false,
///     "config_path": ".agentic-workflows/config.yml",
///     "project_context": {"root": "/src/shop", "source": "cwd", "reason": "No marker was found."},
///     "configuration": {"schema_version": 1, "default_agent": "codex", "default_target": "."},
///     "next": "awf list",
/// });
/// let context = normalize_project_context(Contract::Init, &report)?;
/// assert_eq!(context.project_root, "/src/shop");
/// assert!(context.project_root_fallback);
/// # Ok::<(), goldpath_contract::awf::ParseError>(())
/// ```
pub fn normalize_project_context(contract: Contract, value: &Value) -> Result<Context, ParseError> {
    let canonical = |project_root, selection_source, project_root_fallback, reason| {
        Ok(Context {
            schema_version: 1,
            project_root,
            selection_source,
            project_root_fallback,
            reason,
        })
    };
    match parse_cli_output(contract, value)? {
        Output::Context(context) => Ok(context),
        Output::Status(report) => {
            let StatusContext { project_root, selection_source, project_root_fallback, reason } =
                report.project_context;
            canonical(project_root, selection_source, project_root_fallback, reason)
        }
        Output::Doctor(DoctorReport { project_context, .. })
        | Output::Init(Initialization { project_context, .. }) => {
            let ProjectContext { root, source, reason } = project_context;
            canonical(root, source, source == RootSource::Cwd, reason)
        }
        _ => Err(ParseError::NoContext(contract)),
    }
}
