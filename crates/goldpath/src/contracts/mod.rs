//! The contract of each command-line front, from its own definition and wire types.

mod tree;

use goldpath_contract::native::{CAPABILITIES, ErrorCode, INTERFACE};
use goldpath_document::Format;
use goldpath_drift::{Command, Contract};
use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};

use crate::front::Front;
use crate::{awf, native, provider, schemas, wire};

impl Front {
    /// Without schemas, which is all that a check of docs needs.
    pub fn syntax(self) -> Contract {
        let (stated, definition) = match self {
            Self::Native => (include_str!("native.yaml"), native::definition()),
            Self::Provider => (include_str!("provider.yaml"), provider::definition(provider::WORD)),
            Self::Awf => (include_str!("awf.yaml"), awf::definition(awf::WORD)),
        };
        let stated =
            Contract::parse(stated, Format::Yaml).expect("the tests load every front's contract");
        let known = schemas::names();
        let output = |words: &[String]| {
            self.output(&words.join("-")).into_iter().filter(|name| known.contains(name)).collect()
        };
        Contract { root: tree::of(&definition, &mut Vec::new(), &output), ..stated }
    }

    pub fn contract(self) -> Contract {
        let mut contract = self.syntax();
        match self {
            Self::Native => {
                contract.interface = INTERFACE;
                contract.capabilities = CAPABILITIES.iter().map(ToString::to_string).collect();
                contract.error_codes = ErrorCode::ALL
                    .iter()
                    .filter(|code| **code != ErrorCode::Interrupted)
                    .map(|code| (wire::word(code), code.exit().into()))
                    .collect();
                contract.error = Some("error".into());
            }
            Self::Provider => {
                contract.capabilities =
                    goldpath_contract::provider::CAPABILITIES.map(String::from).into();
                contract.error = Some("provider-result".into());
            }
            Self::Awf => contract.error = Some("awf-error".into()),
        }
        let mut without_prose = RecursiveTransform(|schema: &mut Schema| {
            schema.remove("description");
            schema.remove("title");
        });
        for name in outputs(&contract.root).into_iter().chain(&contract.error) {
            let mut schema = schemas::named(name).unwrap_or_default();
            without_prose.transform(&mut schema);
            contract.schemas.insert(name.clone(), schema.to_value());
        }
        contract
    }

    fn output(self, command: &str) -> Vec<String> {
        let awf = |names: &[&str]| names.iter().map(|name| format!("awf-{name}")).collect();
        match (self, command) {
            (Self::Native, "") => vec!["version".into()],
            // Groups, and fronts with contracts of their own, share their names with other schemas.
            (Self::Native, "contract" | "profile") => Vec::new(),
            (Self::Native, _)
                if command.starts_with(awf::WORD) || command.starts_with(provider::WORD) =>
            {
                Vec::new()
            }
            (Self::Native, _) => vec![command.into()],
            (Self::Provider, _) => vec![format!("provider-answer-{command}")],
            (Self::Awf, "list") => awf(&["catalog_list"]),
            (Self::Awf, "show") => awf(&["recipe", "documentation_open"]),
            (Self::Awf, "install" | "update" | "remove") => awf(&["manifest", "dry-run"]),
            (Self::Awf, "validate") => awf(&["validation"]),
            (Self::Awf, _) => awf(&[command]),
        }
    }
}

fn outputs(command: &Command) -> Vec<&String> {
    command.output.iter().chain(command.commands.values().flat_map(outputs)).collect()
}
