//! Embeds the bundles under `recipes/`, each with its recipe.yml as JSON, so that listing them
//! parses no YAML.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use goldpath_document::{Document, Format};

#[path = "src/recipe/files.rs"]
mod files;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=recipes");
    let mut folders = Vec::new();
    if Path::new("recipes").exists() {
        for entry in fs::read_dir("recipes")? {
            folders.push(entry?.path());
        }
    }
    folders.retain(|path| path.is_dir());
    folders.sort();
    let mut source = format!("static BUILTINS: [Embedded; {}] = [\n", folders.len());
    for folder in &folders {
        let id = folder.file_name().unwrap_or_default();
        let recipe = Document::parse(&read(folder, files::RECIPE)?, Format::Yaml)
            .map_err(|error| format!("{}:{}: {error}", folder.display(), error.position.line))?;
        let json = recipe.value.to_string();
        let texts: Result<Vec<_>> = files::FILES.iter().map(|name| read(folder, name)).collect();
        writeln!(source, "    Embedded {{ id: {id:?}, json: {json:?}, files: {:?} }},", texts?)?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("recipes.rs"), source + "];\n")?)
}

fn read(folder: &Path, name: &str) -> Result<String> {
    let path = folder.join(name);
    let text = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(files::clean(&text))
}
