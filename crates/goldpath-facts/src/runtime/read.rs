//! Reads every place that sets a runtime's version.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::model::{Place, Runtimes};
use super::reader::Reader;
use super::table::RuntimeTable;
use super::{ci, dev_containers, images, manifests, version_files};
use crate::Inventory;
use crate::container::{is_dockerfile, is_named_compose};
use crate::pipeline::Pipelines;

pub fn read_runtimes(
    inventory: &Inventory<'_>,
    pipelines: &Pipelines,
    table: &RuntimeTable,
) -> Runtimes {
    let (place, found) = (Place::Manifest, Runtimes::default());
    let mut reader = Reader { inventory, table, runtimes: &table.all(), place, found };
    let (mut dockerfiles, mut arguments) = (Vec::new(), BTreeMap::new());
    for (id, file) in inventory.files().iter().enumerate() {
        if file.language.is_some() || !reader.is_product(id) {
            continue;
        } else if is_dockerfile(&file.path) {
            dockerfiles.push(id);
        } else if file.path.ends_with("devcontainer.json") {
            arguments.extend(dev_containers::read(&mut reader, id));
        } else if is_named_compose(&file.path) {
            images::read_compose(&mut reader, id);
        } else {
            version_files::read(&mut reader, id);
        }
    }
    let uses = LazyCell::new(|| images::Uses::read(inventory, pipelines));
    for file in dockerfiles {
        let given = arguments.remove(&file).unwrap_or_default();
        images::read_dockerfile(&mut reader, file, given, &uses);
    }
    dev_containers::drop_replaced(&mut reader.found.settings);
    manifests::read(&mut reader);
    // CI refers to the files above, and is judged by what they say.
    ci::read(&mut reader, pipelines);
    reader.found
}
