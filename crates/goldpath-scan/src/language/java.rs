use std::sync::LazyLock;

use regex::Regex;

use super::{Import, Language, Shapes, Slot, Use, fixed_regex};
use crate::Role;
use crate::syntax::Source;
use crate::syntax::excerpt::{past, skip_as_in_c};

pub static JAVA: Language = Language {
    name: "java",
    title: "Java",
    extensions: &["java"],
    grammar: || tree_sitter_java::LANGUAGE.into(),
    role_of,
    skip_opaque: Some(|text, at| match text[at..].starts_with(r#"""""#) {
        true => past(text, at + 3, r#"""""#),
        false => skip_as_in_c(text, at),
    }),
    type_keywords: &["class", "record", "enum", "interface"],
    pattern_contexts: &[
        ("class C { void f() { ", " } }"),
        ("class C { void f() { ", "; } }"),
        ("class C { ", " }"),
        ("", " class C {}"),
        ("", "\n"),
    ],
    imports,
    constant_names: &CONSTANT_NAMES,
    type_names: &TYPE_NAMES,
    shapes: Shapes {
        identifiers: &["identifier", "type_identifier"],
        name_tails: &[
            Slot("field_access", Some("field")),
            Slot("scoped_identifier", Some("name")),
            Slot("scoped_type_identifier", None),
            Slot("generic_type", None),
        ],
        uses: &[
            (Use::Call, Slot("method_invocation", Some("name"))),
            (Use::Base, Slot("superclass", None)),
            (Use::Base, Slot("type_list", None)),
            (Use::Annotation, Slot("annotation", Some("name"))),
            (Use::Annotation, Slot("marker_annotation", Some("name"))),
            (Use::Construction, Slot("object_creation_expression", Some("type"))),
        ],
        calls_with_receivers: &["method_invocation"],
        argument_lists: &["argument_list", "annotation_argument_list"],
        type_argument_lists: &["type_arguments"],
        bindings: &[
            Slot("variable_declarator", Some("name")),
            Slot("formal_parameter", Some("name")),
            Slot("lambda_expression", Some("parameters")),
        ],
        scopes: &[
            "block",
            "lambda_expression",
            "method_declaration",
            "constructor_declaration",
            "class_declaration",
            "record_declaration",
            "enum_declaration",
            "interface_declaration",
        ],
        lambdas: &["lambda_expression"],
        strings: &["string_literal"],
        wrappers: &[
            "parenthesized_expression",
            "element_value_pair",
            "element_value_array_initializer",
        ],
        ..Shapes::NONE
    },
    ..Language::PLAIN
};

static CONSTANT_NAMES: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?-u)\bString\s+(\w+)\s*="));
static TYPE_NAMES: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?-u)\b(?:class|record|enum)\s+([A-Z]\w*)"));

/// The folder below `src` names the source set, such as `integrationTest`.
fn role_of(path: &str) -> Role {
    let source_set = path.split('/').skip_while(|name| *name != "src").nth(1).unwrap_or_default();
    let is_test = ["it", "jmh", "testFixtures"].contains(&source_set)
        || source_set.ends_with("Test")
        || source_set.ends_with("-test");
    if is_test { Role::Test } else { Role::Product }
}

fn imports(source: &Source) -> Vec<Import> {
    let declarations =
        source.find(&["import_declaration"], Some(&["program", "ERROR"])).into_iter();
    let names = declarations.filter_map(|declaration| declaration.named_child(0));
    names.map(|name| Import::at(name, source.text_of(name))).collect()
}
