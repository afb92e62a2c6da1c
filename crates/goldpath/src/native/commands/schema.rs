//! `schema`: the names of the JSON Schemas, or one of them.

use goldpath_contract::native::{ErrorCode, Schemas};
use goldpath_document::nearest;

use super::{Data, Failure};
use crate::native::failure::suggesting;
use crate::schemas;

pub fn schema(name: Option<&str>) -> Result<Schemas, Failure> {
    let names = schemas::names();
    let Some(name) = name else {
        return Ok(Schemas { names, schema: None });
    };
    let schema = schemas::named(name).ok_or_else(|| {
        let hint = suggesting(
            nearest(name, names.iter().map(String::as_str)).map(String::from),
            "Run `goldpath schema` to list them.",
        );
        Failure::new(ErrorCode::NotFound, format!("there is no schema `{name}`"), hint)
    })?;
    Ok(Schemas { names: vec![name.into()], schema: Some(schema.to_value()) })
}

impl Data for Schemas {}
