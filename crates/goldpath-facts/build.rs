//! Joins `tools/*.yaml` into one JSON text, which is quicker to read than YAML.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use goldpath_document::{Document, Format};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tools");
    let mut table = json!({"tools": {}, "actions": {}, "hooks": {}});
    let mut paths = fs::read_dir("tools")?
        .map(|it| Ok(it?.path()))
        .collect::<Result<Vec<_>, std::io::Error>>()?;
    paths.sort();
    for path in paths {
        let file = Document::parse(&fs::read_to_string(&path)?, Format::Yaml)
            .map_err(|error| format!("{}:{}: {error}", path.display(), error.position.line))?;
        for (section, entries) in file.root().entries() {
            for (name, entry) in entries.entries() {
                if !table[section][name].is_null() {
                    return Err(format!("{}: `{name}` is defined twice", path.display()).into());
                }
                table[section][name] = entry.value.clone();
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("tools.json"), table.to_string())?)
}
