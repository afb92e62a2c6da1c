//! What the contracts demand beyond their schemas.

use std::collections::HashSet;

use super::recipe_rules::{self, Breach, BreachKind};
use super::{CatalogEntry, Manifest, Metadata, Recipe, Role};
use crate::strict::{Fault, Faults};

pub fn recipe(recipe: &Recipe) -> Faults {
    let mut faults = Faults::default();
    faults.metadata("", &recipe.metadata);
    for (agent, support) in &recipe.agents {
        faults.breaches("", recipe_rules::support(agent.as_str(), support));
    }
    faults
}

pub fn catalog(entries: &[CatalogEntry]) -> Faults {
    let mut faults = Faults::default();
    for (index, entry) in entries.iter().enumerate() {
        faults.metadata(&format!("/{index}"), &entry.metadata);
        for (agent, listed) in &entry.agents {
            let (at, stages) = (format!("/{index}/agents/{agent}"), &listed.verification);
            faults.breaches(
                &format!("/{index}"),
                recipe_rules::support(agent.as_str(), &listed.support),
            );
            for (name, stage) in [
                ("installation", &stages.installation),
                ("execution", &stages.execution),
                ("outcome", &stages.outcome),
            ] {
                faults.paths(&format!("{at}/verification/{name}/evidence"), &stage.evidence);
            }
        }
    }
    faults
}

pub fn manifest(manifest: &Manifest) -> Faults {
    let mut faults = Faults::default();
    let paths: Vec<_> = manifest.files.iter().map(|file| file.path.clone()).collect();
    faults.paths("/files", &paths);
    for role in Role::ALL {
        let count = manifest.files.iter().filter(|file| file.role == *role).count();
        let fits = count == 1 || (count == 0 && *role == Role::Policy);
        faults.demand(fits, "/files", &format!("has {count} files with the role `{role}`"));
    }
    let is_listed = manifest
        .files
        .iter()
        .any(|file| file.role == Role::Entrypoint && file.path == manifest.entrypoint);
    faults.demand(is_listed, "/entrypoint", "is not the file with the role `entrypoint`");
    for (key, text) in
        [("command", &manifest.invocation.command), ("warning", &manifest.invocation.warning)]
    {
        let pointer = format!("/invocation/{key}");
        faults.breaches("", text.as_ref().and_then(|text| recipe_rules::text(&pointer, text)));
    }
    if let Some(migration) = &manifest.migration {
        faults.paths("/migration/created_files", &migration.created_files);
        faults.paths("/migration/retired_files", &migration.retired_files);
    }
    faults
}

impl Faults {
    fn metadata(&mut self, at: &str, recipe: &Metadata) {
        self.breaches(at, recipe_rules::title_and_summary(recipe));
        for (key, list) in [
            ("tags", &recipe.tags),
            ("inputs/required", &recipe.inputs.required),
            ("inputs/optional", &recipe.inputs.optional),
            ("outputs", &recipe.outputs),
            ("prerequisites", &recipe.prerequisites),
            ("safety/requires_human_approval", &recipe.safety.requires_human_approval),
            ("safety/forbidden_actions", &recipe.safety.forbidden_actions),
            ("agent_requirements/capabilities", &recipe.agent_requirements.capabilities),
            ("maintainers", &recipe.maintainers),
        ] {
            self.breaches(at, recipe_rules::items(&format!("/{key}"), list));
        }
        self.breaches(at, recipe_rules::inputs(recipe));
        self.breaches(at, recipe_rules::autonomy(recipe));
        self.breaches(at, recipe_rules::effects(recipe));
    }

    fn breaches(&mut self, at: &str, breaches: impl IntoIterator<Item = Breach>) {
        let fault = |Breach { pointer, kind }| Fault::new(format!("{at}{pointer}"), wording(kind));
        self.0.extend(breaches.into_iter().map(fault));
    }

    fn paths(&mut self, at: &str, paths: &[String]) {
        let mut seen = HashSet::new();
        for (index, path) in paths.iter().enumerate() {
            let at = format!("{at}/{index}");
            let has_drive =
                matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
            let is_plain = path.split('/').all(|part| !["", ".", "..", ".git"].contains(&part));
            self.demand(
                is_plain && !has_drive && !path.contains('\\'),
                &at,
                "is not a plain relative path outside `.git`",
            );
            self.demand(seen.insert(path), &at, "repeats an earlier path");
        }
    }
}

fn wording(kind: BreachKind) -> String {
    use BreachKind::*;
    match kind {
        Empty => "is empty".into(),
        Padded => "begins or ends with white space".into(),
        // The schema has refused a text that is too short.
        Length { allowed, .. } => format!("is longer than {} UTF-16 units", allowed.end()),
        Repeated => "repeats an earlier item".into(),
        AlsoRequired => "is also a required input".into(),
        AutonomyMissing | AutonomyUnexpected => {
            "must be present exactly when the mode is `autonomous`".into()
        }
        AutonomyLacks(needed) | EffectLacks(needed) => format!("needs the capability `{needed}`"),
        NoApproval => "needs a human approval".into(),
        RiskTooLow => "needs a high or critical risk level".into(),
        NotDestructive => "must be true when state is deleted".into(),
        GenericIncompatible => "must be `compatible`".into(),
        GenericHasStatus | StatusOnlyForGeneric => {
            "must be `not-applicable` for `generic`, and for no other agent".into()
        }
        Unexplained => "must say where the agent falls short".into(),
    }
}
