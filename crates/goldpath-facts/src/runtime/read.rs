//! Reads every place that sets a runtime's version.

use super::model::Runtimes;
use super::reader::Reader;
use super::table::RuntimeTable;
use super::{ci, images, manifests, version_files};
use crate::Inventory;
use crate::container::is_dockerfile;
use crate::pipeline::Pipelines;

pub fn read_runtimes(
    inventory: &Inventory<'_>,
    pipelines: &Pipelines,
    table: &RuntimeTable,
) -> Runtimes {
    let mut reader =
        Reader { inventory, table, runtimes: &table.all(), found: Runtimes::default() };
    for (id, file) in inventory.files().iter().enumerate() {
        if file.language.is_some() || !reader.is_product(id) {
            continue;
        } else if is_dockerfile(&file.path) {
            images::read_dockerfile(&mut reader, id);
        } else {
            version_files::read(&mut reader, id);
        }
    }
    manifests::read(&mut reader);
    // CI refers to the files above, and is judged by what they say.
    ci::read(&mut reader, pipelines);
    reader.found
}
