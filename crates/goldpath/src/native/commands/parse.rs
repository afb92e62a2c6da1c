pub fn run(
    _: &crate::native::probe_cli::ParseArguments,
    _: &crate::native::caller::Caller,
) -> crate::output::Reply {
    todo!()
}
pub fn descriptor(_: &str) -> Result<serde_json::Value, super::Failure> {
    todo!()
}
