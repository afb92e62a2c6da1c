//! Cargo's aliases.

use goldpath_document::{Format, Node};

use crate::pipeline::call::Call;
use crate::pipeline::reader::{Command, Reader};
use crate::pipeline::spot::Spot;

pub fn run_alias(reader: &mut Reader<'_>, call: &Call<'_>) {
    let config = reader.find_upwards(&call.frame.folder, &[".cargo/config.toml", ".cargo/config"]);
    let Some(source) = config.and_then(|id| reader.open_tasks(id, Some(Format::Toml), &call.frame))
    else {
        return;
    };
    let Some((name, rest)) = call.rest.split_first() else { return };
    let Some(alias) = source.root().and_then(|root| root.at(&["alias", name])) else { return };
    let expanded = alias.items().filter_map(Node::text).flat_map(str::split_whitespace);
    let words =
        [call.tool].into_iter().chain(expanded).map(String::from).chain(rest.iter().cloned());
    let command = Command::new(words.collect(), Spot::of(&source, alias), call.frame.clone());
    reader.call((source.id, name), call.spot, &call.frame, |reader| reader.start(command));
}
