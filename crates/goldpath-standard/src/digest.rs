//! Content hashes that do not depend on key order, white space or line endings.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

pub(crate) fn of_content(content: Map<String, Value>) -> String {
    let mut content = Value::Object(content);
    canonicalise(&mut content);
    sha256(&[&content.to_string()])
}

pub(crate) fn sha256(parts: &[&str]) -> String {
    let hash = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    format!("sha256:{}", faster_hex::hex_string(&hash))
}

fn canonicalise(value: &mut Value) {
    match value {
        Value::Object(object) => {
            object.sort_keys();
            object.values_mut().for_each(canonicalise);
        }
        Value::Array(items) => items.iter_mut().for_each(canonicalise),
        // JSON has one kind of number, so 2.0 and 2 must hash alike.
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) =
                number.as_f64().and_then(|float| float.to_string().parse::<i64>().ok())
            {
                *number = whole.into();
            }
        }
        _ => {}
    }
}
