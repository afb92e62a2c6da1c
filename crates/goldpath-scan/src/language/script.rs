//! JavaScript and TypeScript, whose grammars share their node kinds.

use std::sync::LazyLock;

use goldpath_facts::language;
use goldpath_facts::lexing::fixed_regex;
use regex::Regex;
use tree_sitter::Node;

use super::dialect::{Dialect, Import, Shapes, Slot, Use};
use super::nodes::Code;

pub static JAVASCRIPT: Dialect = Dialect {
    language: &language::JAVASCRIPT,
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    ..SCRIPT
};

pub static TYPESCRIPT: Dialect = SCRIPT;

/// `<T>x` is a cast in one dialect and a tag in the other, so each has a grammar.
pub static TSX: Dialect = Dialect {
    language: &language::TSX,
    grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(),
    ..SCRIPT
};

const SCRIPT: Dialect = Dialect {
    module_separator: '/',
    type_keywords: &["class", "interface"],
    pattern_contexts: &[("", ";"), ("class C { ", " }"), ("", " class C {}"), ("x = { ", " };")],
    imports,
    constant_names: &CONSTANT_NAMES,
    type_names: &TYPE_NAMES,
    shapes: Shapes {
        identifiers: &[
            "identifier",
            "property_identifier",
            "type_identifier",
            "shorthand_property_identifier",
        ],
        name_tails: &[
            Slot("member_expression", Some("property")),
            Slot("nested_type_identifier", Some("name")),
            Slot("generic_type", Some("name")),
            // The TypeScript grammar puts `await` inside a call that has type arguments.
            Slot("await_expression", None),
        ],
        uses: &[
            (Use::Call, Slot("call_expression", Some("function"))),
            (Use::Base, Slot("class_heritage", None)),
            (Use::Base, Slot("extends_clause", Some("value"))),
            (Use::Base, Slot("implements_clause", None)),
            (Use::Base, Slot("extends_type_clause", None)),
            (Use::Annotation, Slot("decorator", None)),
            (Use::Construction, Slot("new_expression", Some("constructor"))),
        ],
        special_use: |_, ancestry| match ancestry {
            [.., outer, call, _]
                if outer.kind() == "decorator" && call.kind() == "call_expression" =>
            {
                Some(Use::Annotation)
            }
            _ => None,
        },
        argument_lists: &["arguments"],
        type_argument_lists: &["type_arguments"],
        bindings: &[
            Slot("variable_declarator", Some("name")),
            Slot("required_parameter", Some("pattern")),
            Slot("formal_parameters", None),
            Slot("arrow_function", Some("parameter")),
            Slot("public_field_definition", Some("name")),
            Slot("field_definition", Some("property")),
            Slot("enum_assignment", Some("name")),
        ],
        scopes: &[
            "statement_block",
            "arrow_function",
            "function_expression",
            "function_declaration",
            "method_definition",
            "class_declaration",
            "enum_declaration",
        ],
        lambdas: &["arrow_function", "function_expression"],
        strings: &["string", "template_string"],
        interpolations: &["template_substitution"],
        wrappers: &["parenthesized_expression"],
        ..Shapes::NONE
    },
    ..Dialect::plain(&language::TYPESCRIPT, || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into())
};

static CONSTANT_NAMES: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?-u)\b(?:export\s+const|static|readonly)\s+(\w+)\s*[:=]"));
static TYPE_NAMES: LazyLock<Regex> = LazyLock::new(|| fixed_regex(r"(?-u)\bclass\s+([A-Z]\w*)"));

fn imports(code: Code<'_>) -> Vec<Import> {
    let specifier = |node: Node<'_>| {
        let written = match node.child_by_field_name("function").map(|it| code.text_of(it)) {
            Some("require" | "import") => node.child_by_field_name("arguments")?.named_child(0),
            Some(_) => None,
            None => node.child_by_field_name("source"),
        };
        Some(Import::quoted(code, written.filter(|it| it.kind() == "string")?))
    };
    // `node:fs` and `fs` are one module.
    let in_both_spellings = |import: Import| {
        let bare = import
            .module
            .strip_prefix("node:")
            .map(|it| Import { module: it.into(), range: import.range.clone() });
        bare.into_iter().chain([import])
    };
    let kinds =
        ["import_statement", "import_require_clause", "export_statement", "call_expression"];
    code.find(&kinds, None).into_iter().filter_map(specifier).flat_map(in_both_spellings).collect()
}
