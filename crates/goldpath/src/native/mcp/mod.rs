#[derive(clap::Args)]
pub struct McpArguments {}
pub fn serve(_: &McpArguments, _: super::Settings) -> crate::output::Reply {
    todo!()
}
