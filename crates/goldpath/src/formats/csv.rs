pub fn fleet(_: &goldpath_contract::native::Fleet) -> String {
    todo!()
}
