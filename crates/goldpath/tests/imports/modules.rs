//! A crate's modules: the names that each holds, and the paths that it mentions.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::TokenTree;
use syn::{Attribute, Ident, Item, Visibility};

use crate::paths::{self, Import, Mention, Mentions, is_for_tests};

/// A module's names from the crate's root down.
pub type Address = Vec<String>;
pub type Modules = BTreeMap<Address, Module>;

#[derive(Default)]
pub struct Module {
    /// Relative to `src`. An inline module has its parent's.
    pub file: String,
    pub items: Vec<Entry<String>>,
    /// Names given to a macro in an item's place, any of which it may define.
    pub macro_arguments: Vec<String>,
    pub imports: Vec<Entry<Import>>,
    pub mentions: Vec<Mention>,
}

pub struct Entry<T> {
    pub value: T,
    pub is_private: bool,
}

pub fn read(source: &Path, root: &str) -> Modules {
    let mut reader = Reader { source, modules: Modules::new() };
    reader.file(root, Vec::new());
    reader.modules
}

struct Reader<'a> {
    source: &'a Path,
    modules: Modules,
}

impl Reader<'_> {
    fn file(&mut self, file: &str, address: Address) {
        let text = fs::read_to_string(self.source.join(file));
        let text = text.unwrap_or_else(|error| panic!("{file}: {error}"));
        let parsed = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
        if !is_for_tests(&parsed.attrs) {
            self.module(file, address, &parsed.items);
        }
    }

    fn module(&mut self, file: &str, address: Address, items: &[Item]) {
        // Two modules for different systems may share an address.
        let mut module = self.modules.remove(&address).unwrap_or_default();
        module.file = file.to_owned();
        for item in items {
            let (attributes, definition) = head(item);
            if is_for_tests(attributes) {
                continue;
            }
            match item {
                Item::Mod(child) => self.child(file, &address, child),
                Item::Use(item) => module.import(paths::imports(item), is_private(&item.vis)),
                _ => module.define(item, definition),
            }
        }
        self.modules.insert(address, module);
    }

    fn child(&mut self, file: &str, parent: &[String], child: &syn::ItemMod) {
        let address = [parent, &[child.ident.to_string()]].concat();
        if let Some((_, items)) = &child.content {
            return self.module(file, address, items);
        }
        let stem = address.join("/").replace("r#", "");
        let is_folder = self.source.join(&stem).join("mod.rs").exists();
        self.file(&format!("{stem}{}.rs", if is_folder { "/mod" } else { "" }), address);
    }
}

impl Module {
    fn import(&mut self, imports: Vec<Import>, is_private: bool) {
        for value in imports {
            // A re-export counts only where the file goes on to use the name.
            if is_private && value.name.is_some() {
                self.mentions.push(value.path.clone());
            }
            self.imports.push(Entry { value, is_private });
        }
    }

    fn define(&mut self, item: &Item, definition: Option<Entry<&Ident>>) {
        if let Some(Entry { value, is_private }) = definition {
            self.items.push(Entry { value: value.to_string(), is_private });
        } else if let Item::Macro(call) = item {
            let tokens = call.mac.tokens.clone().into_iter();
            let names = tokens.filter(|token| matches!(token, TokenTree::Ident(_)));
            self.macro_arguments.extend(names.map(|name| name.to_string()));
        }
        let found = Mentions::of(item);
        self.mentions.extend(found.paths);
        self.import(found.imports, true);
    }
}

fn is_private(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Inherited)
}

/// An item's attributes, and the name that it defines.
fn head(item: &Item) -> (&[Attribute], Option<Entry<&Ident>>) {
    let named = |value, visibility| Some(Entry { value, is_private: is_private(visibility) });
    match item {
        Item::Const(it) => (&it.attrs, named(&it.ident, &it.vis)),
        Item::Enum(it) => (&it.attrs, named(&it.ident, &it.vis)),
        Item::Fn(it) => (&it.attrs, named(&it.sig.ident, &it.vis)),
        Item::Static(it) => (&it.attrs, named(&it.ident, &it.vis)),
        Item::Struct(it) => (&it.attrs, named(&it.ident, &it.vis)),
        Item::Trait(it) => (&it.attrs, named(&it.ident, &it.vis)),
        Item::Type(it) => (&it.attrs, named(&it.ident, &it.vis)),
        Item::Union(it) => (&it.attrs, named(&it.ident, &it.vis)),
        Item::Macro(it) => {
            (&it.attrs, it.ident.as_ref().map(|value| Entry { value, is_private: true }))
        }
        Item::Impl(it) => (&it.attrs, None),
        Item::Mod(it) => (&it.attrs, None),
        Item::Use(it) => (&it.attrs, None),
        _ => (&[], None),
    }
}
