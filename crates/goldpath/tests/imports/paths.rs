//! The paths that an item mentions.

use std::collections::HashSet;

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Meta, UseTree};

#[derive(Clone)]
pub struct Mention {
    pub segments: Vec<String>,
    pub line: usize,
}

impl Mention {
    fn of<'a>(idents: impl IntoIterator<Item = &'a Ident>) -> Self {
        let idents: Vec<_> = idents.into_iter().collect();
        let line = idents.last().unwrap().span().start().line;
        Self { segments: idents.iter().map(ToString::to_string).collect(), line }
    }
}

/// One leaf of a `use`.
pub struct Import {
    /// The name that it brings in; none for a glob.
    pub name: Option<String>,
    pub path: Mention,
}

pub fn imports(item: &syn::ItemUse) -> Vec<Import> {
    fn leaves(tree: &UseTree, prefix: &[&Ident]) -> Vec<Import> {
        let leaf = |ident: &Ident, rename: Option<&Ident>| {
            let path =
                Mention::of(prefix.iter().copied().chain((ident != "self").then_some(ident)));
            let name = rename.map(ToString::to_string).or(path.segments.last().cloned());
            vec![Import { name, path }]
        };
        match tree {
            UseTree::Path(path) => leaves(&path.tree, &[prefix, &[&path.ident]].concat()),
            UseTree::Group(group) => group.items.iter().flat_map(|it| leaves(it, prefix)).collect(),
            UseTree::Name(name) => leaf(&name.ident, None),
            UseTree::Rename(rename) => leaf(&rename.ident, Some(&rename.rename)),
            UseTree::Glob(_) => vec![Import { name: None, path: Mention::of(prefix.to_vec()) }],
        }
    }
    if item.leading_colon.is_some() { Vec::new() } else { leaves(&item.tree, &[]) }
}

pub fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().filter_map(|it| it.meta.require_list().ok()).any(|list| {
        let condition = list.tokens.to_string().replace(' ', "");
        list.path.is_ident("cfg") && (condition == "test" || condition.starts_with("all(test,"))
    })
}

/// What an item's signatures, bodies, attributes and macro calls name.
#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Mention>,
    /// The `use` items inside its blocks.
    pub imports: Vec<Import>,
    variables: HashSet<String>,
}

impl Mentions {
    pub fn of(item: &syn::Item) -> Self {
        let mut found = Self::default();
        found.visit_item(item);
        found
    }

    fn add(&mut self, path: Mention) {
        if !matches!(&path.segments[..], [name] if self.variables.contains(name)) {
            self.paths.push(path);
        }
    }

    /// Macros and attributes have no grammar, so each run of names joined by `::` counts.
    fn tokens(&mut self, stream: TokenStream) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = after;
            match first {
                TokenTree::Group(group) => self.tokens(group.stream()),
                TokenTree::Ident(first) => {
                    let mut idents = vec![first];
                    while let [TokenTree::Punct(colon), _, TokenTree::Ident(next), after @ ..] =
                        rest
                        && (colon.as_char(), colon.spacing()) == (':', Spacing::Joint)
                    {
                        idents.push(next);
                        rest = after;
                    }
                    self.add(Mention::of(idents));
                }
                // A dot takes what follows with it: a field, a method, or a second dot.
                TokenTree::Punct(mark) if mark.as_char() == '.' => {
                    rest = rest.get(1..).unwrap_or_default();
                }
                _ => {}
            }
        }
    }

    /// serde and schemars take paths as strings.
    fn quoted_paths(&mut self, stream: TokenStream) {
        for token in stream {
            let Ok(text) = syn::parse2::<syn::LitStr>(token.into()) else { continue };
            if let Ok(path) = text.parse::<syn::Path>()
                && path.segments.len() > 1
            {
                self.visit_path(&path);
            }
        }
    }
}

impl<'ast> Visit<'ast> for Mentions {
    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.imports.extend(imports(item));
        }
    }

    fn visit_impl_item_fn(&mut self, function: &'ast syn::ImplItemFn) {
        if !is_for_tests(&function.attrs) {
            visit::visit_impl_item_fn(self, function);
            self.variables.clear();
        }
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_uppercase) {
            self.add(Mention::of([&pattern.ident]));
        } else {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        // In `let lint = lint()` the call comes before the variable.
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        if path.leading_colon.is_none() {
            self.add(Mention::of(path.segments.iter().map(|segment| &segment.ident)));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.visit_path(&call.path);
        self.tokens(call.tokens.clone());
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if let Meta::List(list) = &attribute.meta {
            self.tokens(list.tokens.clone());
            self.quoted_paths(list.tokens.clone());
        }
    }

    fn visit_visibility(&mut self, _: &'ast syn::Visibility) {}
}
