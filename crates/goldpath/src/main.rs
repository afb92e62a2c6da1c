//! The `goldpath` binary: thin fronts over the same library calls.

mod catalog_folder;
mod invocation;
mod native;
mod output;
mod provider;
mod root;
mod wire;

use std::process::ExitCode;

use invocation::Invocation;

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn main() -> ExitCode {
    let invocation = Invocation::of_process();
    ExitCode::from(match invocation.for_front(provider::WORD, provider::LINK) {
        Some(invocation) => provider::run(&invocation),
        None => native::run(&invocation),
    })
}
