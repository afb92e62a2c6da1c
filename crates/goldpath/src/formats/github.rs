pub fn report(_: &goldpath_contract::native::Report) -> String {
    todo!()
}
