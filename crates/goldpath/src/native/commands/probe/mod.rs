pub fn run(
    _: &crate::native::probe_cli::ProbeArguments,
    _: &crate::native::caller::Caller,
) -> crate::output::Reply {
    todo!()
}
