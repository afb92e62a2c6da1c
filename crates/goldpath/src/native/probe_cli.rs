#[derive(clap::Args)]
pub struct ProbeArguments {}
#[derive(clap::Args)]
pub struct ParseArguments {}
