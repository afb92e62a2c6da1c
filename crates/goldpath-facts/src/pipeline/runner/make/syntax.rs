//! A Makefile's lines, from the parser's tree.

use std::ops::Range;

use makefile_lossless::{
    ConditionalBranch, ConditionalItem, Makefile, MakefileItem, MakefileVariant, TextRange,
    VariableDefinition,
};

pub const GNU: MakefileVariant = MakefileVariant::GNUMake;

pub struct Parsed {
    pub items: Vec<Item>,
    /// The offset and cause of the first syntax error.
    pub error: Option<(usize, String)>,
}

/// Texts are not expanded yet.
pub enum Item {
    Variable(Variable),
    Rule {
        targets: String,
        pattern: Option<String>,
        prerequisites: String,
        is_one_of_several: bool,
        bytes: Range<usize>,
    },
    /// `target: NAME = value`
    TargetVariable(String, Variable),
    /// A line of the last rule's recipe.
    Recipe(Range<usize>),
    Include {
        paths: String,
        is_optional: bool,
        bytes: Range<usize>,
    },
    Conditional(Vec<(Condition, Vec<Item>)>),
    /// A bare `$(…)` that calls `eval`.
    Expression(Range<usize>),
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// `=`, `:=`, `+=`, `?=` or `!=`; empty for `export NAME`.
    pub operator: String,
    pub value: String,
    pub is_exported: bool,
    pub overrides: bool,
}

/// With the truth that takes the branch.
pub enum Condition {
    Equal(String, String, bool),
    Defined(String, bool),
    Otherwise,
}

pub fn parse(text: &str) -> Parsed {
    let parsed = Makefile::parse_with_variant(text, GNU);
    let error =
        parsed.positioned_errors().first().map(|it| (it.range.start().into(), it.message.clone()));
    Parsed { items: items(parsed.tree().items().map(ConditionalItem::Item)), error }
}

fn bytes(range: TextRange) -> Range<usize> {
    range.start().into()..range.end().into()
}

fn items(written: impl Iterator<Item = ConditionalItem>) -> Vec<Item> {
    let mut lowered = Vec::new();
    for item in written {
        match item {
            ConditionalItem::Recipe(line) | ConditionalItem::Item(MakefileItem::Recipe(line)) => {
                lowered.push(Item::Recipe(bytes(line.text_range())));
            }
            ConditionalItem::Item(MakefileItem::Rule(rule)) => {
                let targets = rule.targets().collect::<Vec<_>>().join(" ");
                if let Some(definition) = rule.scoped_assignment() {
                    lowered
                        .extend(variable(&definition).map(|it| Item::TargetVariable(targets, it)));
                    continue;
                }
                let prerequisites = rule.prerequisites().chain(rule.order_only_prerequisites());
                let prerequisites = prerequisites.collect::<Vec<_>>().join(" ");
                let heading = rule.target_ranges().next().unwrap_or(rule.text_range());
                lowered.push(Item::Rule {
                    targets,
                    pattern: rule.static_pattern(),
                    prerequisites,
                    is_one_of_several: rule.is_double_colon(),
                    bytes: bytes(heading),
                });
                lowered.extend(items(rule.body_items()));
            }
            ConditionalItem::Item(MakefileItem::Variable(definition)) => {
                lowered.extend(variable(&definition).map(Item::Variable));
            }
            ConditionalItem::Item(MakefileItem::Include(include)) => lowered.push(Item::Include {
                paths: include.path().unwrap_or_default(),
                is_optional: include.is_optional(),
                bytes: bytes(include.text_range()),
            }),
            ConditionalItem::Item(MakefileItem::Conditional(conditional)) => {
                let branches = conditional.branches().map(|it| (condition(&it), items(it.items())));
                lowered.push(Item::Conditional(branches.collect()));
            }
            ConditionalItem::Item(MakefileItem::ExpressionStatement(line))
                if line.to_string().contains("eval") =>
            {
                lowered.push(Item::Expression(bytes(line.text_range())));
            }
            _ => {}
        }
    }
    lowered
}

fn variable(definition: &VariableDefinition) -> Option<Variable> {
    Some(Variable {
        name: definition.name()?,
        operator: definition
            .assignment_operator()
            .unwrap_or(if definition.is_define() { "=" } else { "" }.into()),
        value: definition.value_for(GNU).unwrap_or_default().trim().to_owned(),
        is_exported: definition.is_export(),
        overrides: definition.is_override(),
    })
}

fn condition(branch: &ConditionalBranch) -> Condition {
    let keyword = branch.conditional_type().unwrap_or_default();
    match (branch.ifeq_args(), branch.condition()) {
        (Some((a, b)), _) => Condition::Equal(a, b, keyword == "ifeq"),
        (None, Some(name)) if keyword.ends_with("def") => {
            Condition::Defined(name, keyword == "ifdef")
        }
        _ => Condition::Otherwise,
    }
}
