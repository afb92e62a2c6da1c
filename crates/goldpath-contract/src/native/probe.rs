#[derive(schemars::JsonSchema)]
pub struct ProbeResult {}
#[derive(schemars::JsonSchema)]
pub struct Parsed {}
