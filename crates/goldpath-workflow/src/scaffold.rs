//! Starting points for a team's own workflow.

use crate::recipe::files::FILES;
use crate::source::{Files, SKILL};

/// Stands for the id in every starting file.
const NAME: &str = "new-workflow";

macro_rules! starter {
    ($($name:literal),*) => { [$(include_str!(concat!("../starter/", $name))),*] };
}

pub fn recipe(id: &str) -> Files {
    let texts: [&str; FILES.len()] = starter![
        "recipe/README.md",
        "recipe/checklist.md",
        "recipe/examples/expected-output.md",
        "recipe/examples/input.md",
        "recipe/output.schema.json",
        "recipe/recipe.yml",
        "recipe/workflow.md"
    ];
    FILES
        .iter()
        .zip(texts)
        .map(|(name, text)| (name.to_string(), text.replace(NAME, id).into()))
        .collect()
}

pub fn skill(id: &str) -> Files {
    let [text] = starter!["skill.md"];
    Files::from([(SKILL.into(), text.replace(NAME, &crate::agent::yaml_name(id)).into())])
}
