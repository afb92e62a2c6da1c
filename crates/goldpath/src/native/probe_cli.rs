//! The arguments of `probe` and `contract parse`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, value_parser};
use goldpath_contract::awf::Contract;
use goldpath_contract::native::INTERFACE;

use super::program_cli::Program;

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["words", "stdin", "descriptor"]))]
#[command(override_usage = "goldpath probe [OPTIONS] -- <COMMAND>...
       goldpath probe [OPTIONS] --stdin
       goldpath probe [OPTIONS] --descriptor <FILE>")]
pub struct ProbeArguments {
    /// Read the probe's answer from stdin
    #[arg(long)]
    pub stdin: bool,
    /// The major that you speak
    #[arg(long, value_name = "N", default_value_t = INTERFACE.into(), value_parser = value_parser!(u64).range(1..))]
    pub interface: u64,
    /// A capability that must be listed; repeatable
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub require: Vec<String>,
    /// The capabilities that you know [default: goldpath's own]
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    pub known: Option<Vec<String>>,
    /// Run the provider protocol's checklist on COMMAND
    #[arg(long, conflicts_with_all = ["stdin", "interface", "known"])]
    pub provider: bool,
    /// A profile digest that the provider must serve; repeatable
    #[arg(long, value_name = "DIGEST", requires = "provider", conflicts_with_all = ["stdin", "interface", "known"], value_parser = digest)]
    pub approve: Vec<String>,
    /// Validate a DeepWorkPlan addon descriptor and run its detection
    #[arg(long, value_name = "FILE", conflicts_with_all = ["provider", "approve", "interface", "require", "known"])]
    pub descriptor: Option<PathBuf>,
    #[command(flatten)]
    pub program: Program,
}

fn digest(text: &str) -> Result<String, &'static str> {
    match text.strip_prefix("sha256:") {
        Some(hex) if hex.len() == 64 && hex.bytes().all(|it| it.is_ascii_hexdigit()) => {
            Ok(text.to_ascii_lowercase())
        }
        _ => Err("a digest is `sha256:` and 64 hexadecimal digits"),
    }
}

#[derive(Args)]
pub struct ParseArguments {
    /// The contract
    #[arg(value_name = "NAME", value_parser = contract_parser())]
    pub contract: Contract,
    /// Print the project context of a context, status, doctor or init result, in one shape
    #[arg(long)]
    pub normalize: bool,
}

fn contract_parser() -> impl TypedValueParser<Value = Contract> {
    PossibleValuesParser::new(Contract::ALL.map(Contract::name))
        .try_map(|name| Contract::named(&name).ok_or("no such contract"))
}
