use std::sync::LazyLock;

use goldpath_facts::language;
use goldpath_facts::lexing::fixed_regex;
use regex::Regex;
use tree_sitter::Node;

use super::dialect::{Dialect, Import, Shapes, Slot, Use};
use super::nodes::Code;

pub static PYTHON: Dialect = Dialect {
    line_comment: "#",
    type_keywords: &["class"],
    pattern_contexts: &[("", "\n"), ("try:\n  pass\n", "\n"), ("", "\ndef f(): pass\n")],
    imports,
    constant_names: &CONSTANT_NAMES,
    type_names: &TYPE_NAMES,
    shapes: Shapes {
        identifiers: &["identifier"],
        name_tails: &[Slot("attribute", Some("attribute")), Slot("subscript", Some("value"))],
        uses: &[
            (Use::Call, Slot("call", Some("function"))),
            (Use::Construction, Slot("call", Some("function"))),
            (Use::Annotation, Slot("decorator", None)),
        ],
        special_use: |_, ancestry| match ancestry {
            [.., outer, inner, _] => match (outer.kind(), inner.kind()) {
                ("decorator", "call") => Some(Use::Annotation),
                ("class_definition", "argument_list") => Some(Use::Base),
                _ => None,
            },
            _ => None,
        },
        argument_lists: &["argument_list"],
        bindings: &[
            Slot("assignment", Some("left")),
            Slot("parameters", None),
            Slot("typed_parameter", None),
        ],
        scopes: &["function_definition", "class_definition", "lambda"],
        lambdas: &["lambda"],
        strings: &["string"],
        interpolations: &["interpolation"],
        wrappers: &["parenthesized_expression", "keyword_argument"],
        ..Shapes::NONE
    },
    ..Dialect::plain(&language::PYTHON, || tree_sitter_python::LANGUAGE.into())
};

static CONSTANT_NAMES: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?m-u)^[ \t]*([A-Z_][A-Z0-9_]*)[ \t]*[:=]"));
static TYPE_NAMES: LazyLock<Regex> = LazyLock::new(|| fixed_regex(r"(?-u)\bclass\s+([A-Z]\w*)"));

/// `from a import b` may import the module `a.b`, so each name is joined to its origin.
fn imports(code: Code<'_>) -> Vec<Import> {
    let of_statement = |statement: Node<'_>| {
        let origin = statement.child_by_field_name("module_name").map(|it| code.text_of(it));
        let import = |name: Node<'_>| {
            let name = code.text_of(name.child_by_field_name("name").unwrap_or(name));
            match origin {
                Some(dots) if dots.ends_with('.') => Import::at(statement, [dots, name].concat()),
                Some(origin) => Import::at(statement, [origin, ".", name].concat()),
                None => Import::at(statement, name),
            }
        };
        let mut cursor = statement.walk();
        let named: Vec<_> =
            statement.children_by_field_name("name", &mut cursor).map(import).collect();
        let everything = origin.filter(|_| named.is_empty()).map(|it| Import::at(statement, it));
        named.into_iter().chain(everything)
    };
    let statements = code.find(&["import_statement", "import_from_statement"], None);
    statements.into_iter().flat_map(of_statement).collect()
}
