//! Modules that a build keeps in variables, as builds did before version catalogs: in a map under
//! `ext`, or in constants in `buildSrc`.

use std::collections::HashMap;
use std::sync::LazyLock;

use goldpath_tree::paths;
use regex::Regex;

use crate::files::FileSet;
use crate::lexing::fixed_regex;

/// A name that more modules share says nothing.
const MOST_NAMESAKES: usize = 16;

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r#"(?x-u) (?<name>[\w-]+) ["'\]]* (?::\ *String)? \s*[:=]\s* (?:\[|listOf\()? \s*
        ["'](?<module>[\w.-]+:[\w.-]+) (?::(?<version>[\w.${}+-]+))?"#,
    )
});

pub struct Module {
    pub name: String,
    pub version: Option<String>,
}

/// By the last part of each variable's name.
pub struct Variables(HashMap<String, Vec<Module>>);

impl Variables {
    pub fn of(file_set: &FileSet<'_>) -> Self {
        let mut modules = HashMap::<String, Vec<Module>>::new();
        let is_build_code = |path: &str| {
            path.ends_with(".gradle")
                || path.ends_with(".gradle.kts")
                || paths::name(path) == "gradle.properties"
                || path.contains("buildSrc/src/main/")
                    && paths::has_extension(path, &["kt", "groovy", "java"])
        };
        for (id, _) in file_set.files().iter().enumerate().filter(|it| is_build_code(&it.1.path)) {
            // The file set lists a file that it cannot read.
            let _ = file_set.parse(id, |text| {
                for found in DEFINITION.captures_iter(text) {
                    let namesakes = modules.entry(found["name"].to_owned()).or_default();
                    if namesakes.len() < MOST_NAMESAKES
                        && namesakes.iter().all(|it| it.name != found["module"])
                    {
                        let version = found.name("version").map(|it| it.as_str().to_owned());
                        namesakes.push(Module { name: found["module"].to_owned(), version });
                    }
                }
                Ok(())
            });
        }
        Self(modules)
    }

    /// Of several that are called `web`, `Libs.Spring.web` is the one with `spring` in its name.
    pub fn module(&self, accessor: &str) -> Option<&Module> {
        let mut parts = accessor.rsplit('.');
        match self.0.get(parts.next()?)?.as_slice() {
            [only] => Some(only),
            several => {
                let owner = parts.next()?.to_ascii_lowercase();
                several.iter().find(|it| it.name.replace(['-', '.'], "").contains(&owner))
            }
        }
    }
}
