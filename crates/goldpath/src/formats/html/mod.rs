pub fn report(_: &goldpath_contract::native::Report) -> String {
    todo!()
}

pub fn fleet(_: &goldpath_contract::native::Fleet) -> String {
    todo!()
}
