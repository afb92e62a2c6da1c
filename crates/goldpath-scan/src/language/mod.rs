//! Programming languages. Adding one takes a file beside this one and a line in [`LANGUAGES`].

mod csharp;
mod go;
mod java;
mod python;
mod rust;
mod script;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use crate::syntax::excerpt::SkipOpaque;
use crate::syntax::words::is_on_comment_line;
use crate::syntax::{Source, line_of};
use crate::{Role, paths};

pub(crate) static LANGUAGES: [&Language; 8] = [
    &csharp::CSHARP,
    &go::GO,
    &java::JAVA,
    &script::JAVASCRIPT,
    &python::PYTHON,
    &rust::RUST,
    &script::TYPESCRIPT,
    &script::TSX,
];

pub(crate) struct Language {
    /// As detectors write it.
    pub name: &'static str,
    /// As people write it.
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    pub grammar: fn() -> tree_sitter::Language,
    pub line_comment: &'static str,
    /// What stands between a module's name and that of one inside it.
    pub module_separator: char,
    /// The role that the language's naming conventions give a path.
    pub role_of: fn(&str) -> Role,
    /// The same, for conventions that a package's manifest would overrule.
    pub role_without_package: fn(&str) -> Role,
    /// Whether the code at an offset is compiled only for tests, in a file that is otherwise product.
    pub is_test_code: fn(&Source, usize) -> bool,
    /// Blanks out what the compiler never sees, keeping every offset.
    pub prepare: fn(&str) -> Cow<'_, str>,
    /// Lets blocks be left out of a parse. `None` where only the parser can tell strings from code.
    pub skip_opaque: Option<SkipOpaque>,
    /// Words of which one precedes a base type in its declaration.
    pub type_keywords: &'static [&'static str],
    /// Text to put around a pattern so that it parses, tried in order.
    pub pattern_contexts: &'static [(&'static str, &'static str)],
    pub imports: fn(&Source) -> Vec<Import>,
    /// Captures the names that may be string constants. It only narrows which files are parsed.
    pub constant_names: &'static LazyLock<Regex>,
    /// Captures the names of declared types.
    pub type_names: &'static LazyLock<Regex>,
    pub shapes: Shapes,
}

/// The node kinds of a grammar that the shared syntax code needs to know.
pub(crate) struct Shapes {
    pub identifiers: &'static [&'static str],
    /// Where a name is the last part of a longer one: `c` in `a.b.c` and in `c<T>`.
    pub name_tails: &'static [Slot],
    /// Where a whole name has a given use.
    pub uses: &'static [(Use, Slot)],
    /// Recognises the uses that no slot can express, from a name's ancestors, outermost first.
    pub special_use: fn(&Source, &[Node<'_>]) -> Option<Use>,
    /// Calls that hold their receiver beside their name, not inside it.
    pub calls_with_receivers: &'static [&'static str],
    pub argument_lists: &'static [&'static str],
    pub type_argument_lists: &'static [&'static str],
    /// Where a name is declared as a variable, a constant or a parameter.
    pub bindings: &'static [Slot],
    /// What bounds the visibility of a binding.
    pub scopes: &'static [&'static str],
    pub lambdas: &'static [&'static str],
    pub strings: &'static [&'static str],
    pub interpolations: &'static [&'static str],
    /// Nodes whose value is that of their last named child, such as parentheses.
    pub wrappers: &'static [&'static str],
}

/// A place below a node of one kind: a field, or any child.
#[derive(Clone, Copy)]
pub(crate) struct Slot(pub &'static str, pub Option<&'static str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Call,
    Base,
    Annotation,
    Construction,
}

pub(crate) struct Import {
    pub module: String,
    pub line: u32,
    pub offset: usize,
}

impl Import {
    fn at(node: Node<'_>, module: impl Into<String>) -> Self {
        Self { module: module.into(), line: line_of(node), offset: node.start_byte() }
    }

    fn quoted(source: &Source, string: Node<'_>) -> Self {
        Self::at(string, source.text_of(string).trim_matches(['"', '\'', '`']))
    }
}

impl Shapes {
    const NONE: Self = Self {
        identifiers: &[],
        name_tails: &[],
        uses: &[],
        special_use: |_, _| None,
        calls_with_receivers: &[],
        argument_lists: &[],
        type_argument_lists: &[],
        bindings: &[],
        scopes: &[],
        lambdas: &[],
        strings: &[],
        interpolations: &[],
        wrappers: &[],
    };
}

static NO_NAMES: LazyLock<Regex> = LazyLock::new(|| fixed_regex("$^"));

impl Language {
    /// What a language has unless its own file says otherwise.
    const PLAIN: Self = Self {
        name: "",
        title: "",
        extensions: &[],
        grammar: || unreachable!("every language names its grammar"),
        line_comment: "//",
        module_separator: '.',
        role_of: |_| Role::Product,
        role_without_package: |_| Role::Product,
        is_test_code: |_, _| false,
        prepare: |text| Cow::Borrowed(text),
        skip_opaque: None,
        type_keywords: &[],
        pattern_contexts: &[("", "")],
        imports: |_| Vec::new(),
        constant_names: &NO_NAMES,
        type_names: &NO_NAMES,
        shapes: Shapes::NONE,
    };

    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().copied().find(|language| language.name == name)
    }

    pub fn of_path(path: &str) -> Option<&'static Self> {
        let extension = paths::extension(path);
        let has_it = |language: &&Self| {
            language.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
        };
        LANGUAGES.iter().copied().find(has_it)
    }

    /// Its position in [`LANGUAGES`].
    pub fn index(&self) -> usize {
        LANGUAGES.iter().position(|language| std::ptr::eq(*language, self)).unwrap_or_default()
    }

    /// What `expression` captures outside comment lines.
    pub fn names_captured(&self, expression: &Regex, text: &str) -> BTreeSet<String> {
        let names =
            expression.captures_iter(text).filter_map(|found| found.iter().flatten().nth(1));
        let names = names.filter(|name| !is_on_comment_line(text, name.start(), self.line_comment));
        names.map(|name| name.as_str().to_owned()).collect()
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Slot {
    pub fn holds(self, parent: Node<'_>, child: Node<'_>) -> bool {
        let in_field = |field| {
            parent.children_by_field_name(field, &mut parent.walk()).any(|held| held == child)
        };
        parent.kind() == self.0 && self.1.is_none_or(in_field)
    }
}

/// For expressions written in this crate.
pub(crate) fn fixed_regex(source: &str) -> Regex {
    Regex::new(source).expect("a valid regular expression")
}
