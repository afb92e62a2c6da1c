//! The seven files of a bundle. The build script shares this module.

pub const README: &str = "README.md";
pub const CHECKLIST: &str = "checklist.md";
pub const EXAMPLE_OUTPUT: &str = "examples/expected-output.md";
pub const EXAMPLE_INPUT: &str = "examples/input.md";
pub const OUTPUT_SCHEMA: &str = "output.schema.json";
pub const RECIPE: &str = "recipe.yml";
pub const WORKFLOW: &str = "workflow.md";

pub const FILES: [&str; 7] =
    [README, CHECKLIST, EXAMPLE_OUTPUT, EXAMPLE_INPUT, OUTPUT_SCHEMA, RECIPE, WORKFLOW];

/// The text without a BOM and with LF line endings.
pub(crate) fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
