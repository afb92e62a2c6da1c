//! Whether the TypeScript compiler has anything to check in the project that it is given.

use crate::pipeline::reader::Reader;
use crate::tool::Arguments;
use crate::typescript::TsConfig;

pub fn checks_nothing(reader: &Reader<'_>, folder: &str, arguments: &Arguments) -> bool {
    let is_idle = || {
        let file = match arguments.values(&["-p", "--project"]).pop() {
            Some(path) => reader.find_any(folder, &[path, &format!("{path}/tsconfig.json")]),
            None => reader.find_upwards(folder, &["tsconfig.json"]),
        };
        let file = file?;
        let read = || {
            TsConfig::read(reader.inventory, file)
                .is_ok_and(|it| it.checks_nothing(reader.inventory))
        };
        Some(*reader.parses.of(("checks nothing", file), read))
    };
    let names_files = arguments.operands().any(|it| !["true", "false"].contains(&it));
    !arguments.has("-b|--build")
        && !names_files
        && reader.has_folder(folder)
        && is_idle() == Some(true)
}
