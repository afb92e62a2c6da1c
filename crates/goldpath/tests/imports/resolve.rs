//! From a path to the file that defines what it names, through any re-exports.

use crate::modules::{Address, Modules};

pub enum Target<'a> {
    Module(Address),
    Item {
        file: &'a str,
        name: String,
    },
    /// In another crate.
    Foreign,
}

pub struct Resolver<'a> {
    modules: &'a Modules,
    /// The look-ups under way, since globs may import each other.
    open: Vec<(Address, String)>,
}

impl<'a> Resolver<'a> {
    pub fn new(modules: &'a Modules) -> Self {
        Self { modules, open: Vec::new() }
    }

    /// A name can stand for a module and a function at once, so there may be several targets.
    pub fn path(&mut self, from: &Address, segments: &[String]) -> Vec<Target<'a>> {
        let mut targets = vec![Target::Module(from.clone())];
        for segment in segments {
            let module = targets.iter().find_map(|target| match target {
                Target::Module(address) => Some(address.clone()),
                _ => None,
            });
            // What follows an item is a variant or an associated item.
            let Some(mut module) = module else { break };
            targets = match segment.as_str() {
                "crate" => vec![Target::Module(Vec::new())],
                "self" => vec![Target::Module(module)],
                "super" => {
                    module.pop();
                    vec![Target::Module(module)]
                }
                name => self.name(&module, name, from),
            };
        }
        if targets.is_empty() { vec![Target::Foreign] } else { targets }
    }

    fn name(&mut self, address: &Address, name: &str, from: &Address) -> Vec<Target<'a>> {
        let Some(module) = self.modules.get(address) else { return Vec::new() };
        let is_seen = |is_private: bool| !is_private || from.starts_with(address);
        let own = || Target::Item { file: &module.file, name: name.to_owned() };
        let mut found = Vec::new();
        let child = [&address[..], &[name.to_owned()]].concat();
        if self.modules.contains_key(&child) {
            found.push(Target::Module(child));
        }
        if module.items.iter().any(|item| item.value == name && is_seen(item.is_private)) {
            found.push(own());
            return found;
        }
        let lookup = (address.clone(), name.to_owned());
        if self.open.contains(&lookup) {
            return found;
        }
        self.open.push(lookup);
        let imports = module.imports.iter().filter(|it| is_seen(it.is_private)).map(|it| &it.value);
        for import in imports.clone().filter(|import| import.name.as_deref() == Some(name)) {
            found.extend(self.path(address, &import.path.segments));
        }
        if found.is_empty() {
            for glob in imports.filter(|import| import.name.is_none()) {
                found.extend(self.through_glob(address, &glob.path.segments, name));
            }
        }
        self.open.pop();
        if found.is_empty() && module.macro_arguments.iter().any(|argument| argument == name) {
            found.push(own());
        }
        found
    }

    fn through_glob(&mut self, from: &Address, glob: &[String], name: &str) -> Vec<Target<'a>> {
        let sources = self.path(from, glob).into_iter();
        sources
            .flat_map(|source| match source {
                Target::Module(address) => self.name(&address, name, from),
                _ => Vec::new(),
            })
            .collect()
    }
}
