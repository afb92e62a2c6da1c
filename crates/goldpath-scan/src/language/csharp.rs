use std::borrow::Cow;
use std::sync::LazyLock;

use goldpath_facts::language;
use goldpath_facts::lexing::{end_of_line, fixed_regex, past, skip_as_in_c};
use regex::Regex;
use tree_sitter::Node;

use super::dialect::{Dialect, Import, Shapes, Slot, Use};
use super::nodes::{Code, last_named_child};

pub static CSHARP: Dialect = Dialect {
    prepare: blank_conditionals,
    skip_opaque: Some(|text, at| skip_opaque(text, at, 0)),
    type_keywords: &["class", "record", "struct", "interface"],
    pattern_contexts: &[
        ("", ""),
        ("", ";"),
        ("return ", ";"),
        ("class C { ", " }"),
        ("", " class C {}"),
    ],
    imports,
    constant_names: &CONSTANT_NAMES,
    type_names: &TYPE_NAMES,
    shapes: Shapes {
        identifiers: &["identifier", "implicit_parameter", "base"],
        name_tails: &[
            Slot("member_access_expression", Some("name")),
            Slot("member_binding_expression", Some("name")),
            Slot("qualified_name", Some("name")),
            Slot("alias_qualified_name", Some("name")),
            Slot("generic_name", None),
        ],
        uses: &[
            (Use::Call, Slot("invocation_expression", Some("function"))),
            (Use::Call, Slot("constructor_initializer", None)),
            (Use::Base, Slot("base_list", None)),
            (Use::Base, Slot("primary_constructor_base_type", Some("type"))),
            (Use::Annotation, Slot("attribute", Some("name"))),
            (Use::Construction, Slot("object_creation_expression", Some("type"))),
        ],
        special_use: target_typed_new,
        argument_lists: &["argument_list", "attribute_argument_list"],
        type_argument_lists: &["type_argument_list"],
        bindings: &[
            Slot("variable_declarator", Some("name")),
            Slot("property_declaration", Some("name")),
            Slot("parameter", Some("name")),
            Slot("lambda_expression", Some("parameters")),
        ],
        scopes: &[
            "block",
            "lambda_expression",
            "method_declaration",
            "local_function_statement",
            "constructor_declaration",
            "class_declaration",
            "record_declaration",
            "struct_declaration",
            "interface_declaration",
        ],
        lambdas: &["lambda_expression"],
        strings: &[
            "string_literal",
            "verbatim_string_literal",
            "raw_string_literal",
            "interpolated_string_expression",
        ],
        interpolations: &["interpolation"],
        wrappers: &[
            "argument",
            "attribute_argument",
            "parenthesized_expression",
            "arrow_expression_clause",
        ],
        ..Shapes::NONE
    },
    ..Dialect::plain(&language::CSHARP, || tree_sitter_c_sharp::LANGUAGE.into())
};

static CONSTANT_NAMES: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?-u)(?:const|static|readonly)\s+[sS]tring\??\s+(\w+)"));
static TYPE_NAMES: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(r"(?-u)\b(?:class|struct|record(?:\s+class|\s+struct)?)\s+([A-Z]\w*)")
});

/// `Thing x = new();` and `Thing Make() => new();` build a `Thing` without `new Thing`.
fn target_typed_new(_: Code<'_>, ancestry: &[Node<'_>]) -> Option<Use> {
    let [.., declaration, name] = ancestry else { return None };
    let declared = ["type", "returns"].iter().find_map(|f| declaration.child_by_field_name(f))?;
    let mut value = last_named_child(*declaration).filter(|_| declared == *name)?;
    while ["variable_declarator", "arrow_expression_clause", "block", "return_statement"]
        .contains(&value.kind())
    {
        value = last_named_child(value)?;
    }
    (value.kind() == "implicit_object_creation_expression").then_some(Use::Construction)
}

fn imports(code: Code<'_>) -> Vec<Import> {
    let containers = ["compilation_unit", "namespace_declaration", "declaration_list", "ERROR"];
    let import = |using| Some(Import::at(using, code.text_of(last_named_child(using)?)));
    code.find(&["using_directive"], Some(&containers)).into_iter().filter_map(import).collect()
}

/// Adds directives, and raw, verbatim and interpolated strings, to what C has.
fn skip_opaque(text: &str, start: usize, nesting: usize) -> Option<usize> {
    const DEEPEST_INTERPOLATION: usize = 16;
    let bytes = text.as_bytes();
    let quotes = bytes[start..].iter().take_while(|&&byte| byte == b'"').count();
    let prefix = &text[text[..start].trim_end_matches(['$', '@']).len()..start];
    let (is_verbatim, is_interpolated) = (prefix.contains('@'), prefix.contains('$'));
    if bytes[start] == b'#' {
        return Some(end_of_line(text, start));
    } else if quotes == 0 || nesting > DEEPEST_INTERPOLATION {
        return skip_as_in_c(text, start);
    } else if quotes >= 3 && !is_verbatim {
        return past(text, start + quotes, &text[start..start + quotes]);
    }
    let (mut at, mut open_braces) = (start + 1, 0);
    loop {
        at += match (bytes.get(at..)?, open_braces) {
            ([], _) => return None,
            ([b'"', b'"', ..], 0) if is_verbatim => 2,
            ([b'\\', ..], 0) if !is_verbatim => 2,
            ([b'"', ..], 0) => return Some(at + 1),
            ([b'{', b'{', ..], 0) => 2,
            ([b'"' | b'\'', ..], 1..) => skip_opaque(text, at, nesting + 1)? - at,
            ([brace @ b'{', ..], _) | ([brace @ b'}', ..], 1..) if is_interpolated => {
                open_braces += if *brace == b'{' { 1 } else { -1 };
                1
            }
            _ => 1,
        };
    }
}

/// Removes `#if` lines, and the branches that can never be compiled. Every other branch is code.
///
/// The grammar knows conditionals only around whole statements, but people put them anywhere.
fn blank_conditionals(text: &str) -> Cow<'_, str> {
    if !text.contains("endif") {
        return Cow::Borrowed(text);
    }
    let is_never = |condition: &str| {
        let condition = condition.split("//").next().unwrap_or_default();
        let mut terms =
            condition.split("&&").map(|term| term.trim_matches([' ', '\t', '(', ')', '\r', '\n']));
        !condition.contains("||") && terms.any(|term| term == "false" || term == "!true")
    };
    let mut disabled: Vec<bool> = Vec::new();
    let mut prepared = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        let keyword_end = directive.find(|c: char| !c.is_ascii_alphabetic());
        let (keyword, condition) = directive.split_at(keyword_end.unwrap_or(directive.len()));
        if matches!(keyword, "elif" | "else" | "endif") {
            disabled.pop();
        }
        if matches!(keyword, "if" | "elif" | "else") {
            disabled.push(disabled.last() == Some(&true) || is_never(condition));
        }
        if matches!(keyword, "if" | "elif" | "else" | "endif") || disabled.last() == Some(&true) {
            prepared.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        } else {
            prepared.push_str(line);
        }
    }
    Cow::Owned(prepared)
}
