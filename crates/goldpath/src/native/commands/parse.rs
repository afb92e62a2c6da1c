//! `contract parse`, and goldpath's own addon descriptor.

use goldpath_contract::addon::{self, Descriptor};
use goldpath_contract::awf::{Contract, ParseError};
use goldpath_contract::native::{ErrorCode, INTERFACE, Parsed};
use goldpath_contract::{Fault, normalize_project_context, parse_cli_output};
use serde_json::{Value, json};

use super::{Data, Failure, probe};
use crate::native::caller::Caller;
use crate::native::probe_cli::ParseArguments;
use crate::native::render::probe as page;
use crate::output::Reply;
use crate::version::VERSION;

pub fn run(arguments: &ParseArguments, caller: &Caller) -> Reply {
    caller.read(
        || parse(arguments),
        if arguments.normalize { page::normalized } else { page::parsed },
    )
}

fn parse(&ParseArguments { contract, normalize }: &ParseArguments) -> Result<Parsed, Failure> {
    let without_context = || {
        let hint =
            format!("--normalize takes {}.", Contract::WITH_CONTEXT.map(Contract::name).join(", "));
        Failure::new(ErrorCode::Usage, ParseError::NoContext(contract).to_string(), hint)
    };
    if normalize && !Contract::WITH_CONTEXT.contains(&contract) {
        return Err(without_context());
    }
    let outcome = match serde_json::from_str(&probe::stdin()?) {
        Ok(value) if normalize => normalize_project_context(contract, &value).map(|it| json!(it)),
        Ok(value) => parse_cli_output(contract, &value).map(|it| json!(it)),
        Err(error) => Err(ParseError::Invalid(vec![Fault::new(
            "",
            format!("stdin is not one JSON value: {error}"),
        )])),
    };
    let (value, faults) = match outcome {
        Ok(value) => (Some(value), Vec::new()),
        Err(ParseError::Invalid(faults)) => (None, faults),
        Err(ParseError::NoContext(_)) => return Err(without_context()),
    };
    Ok(Parsed { contract: contract.name().into(), valid: faults.is_empty(), faults, value })
}

impl Data for Parsed {
    fn failure(&self) -> Option<Failure> {
        let message = format!("not a valid `{}`: {}", self.contract, self.faults.first()?);
        let hint = format!("Compare it with `goldpath schema awf-{}`.", self.contract);
        Some(Failure::new(ErrorCode::Validation, message, hint))
    }
}

pub fn descriptor(repo: &str) -> Result<Value, Failure> {
    let descriptor = json!({
        "schema": addon::SCHEMA,
        "key": "goldpath",
        "product": {"repo": repo, "tag": format!("v{VERSION}"), "interface": INTERFACE},
        // Not `doctor`: only exit 0 counts as present.
        "detect": {"command": "goldpath --version --json", "interface_from": "json:interface"},
        "provides_abilities": [],
        "requires_grants": [],
    });
    Descriptor::parse(&descriptor).map(|_| descriptor).map_err(|_| {
        Failure::new(
            ErrorCode::Usage,
            format!("`{repo}` is not a repository's name"),
            "Give it as OWNER/NAME.",
        )
    })
}
