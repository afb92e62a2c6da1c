//! What the contracts demand beyond their schemas.

use std::collections::HashSet;

use super::{
    AgentId, AgentSupport, CapabilityStatus, CatalogEntry, Compatibility, ExecutionMode, Manifest,
    Metadata, Recipe, RiskLevel, Role,
};
use crate::strict::Faults;

pub fn recipe(recipe: &Recipe) -> Faults {
    let mut faults = Faults::default();
    faults.metadata("", &recipe.metadata);
    for (agent, support) in &recipe.agents {
        faults.support(&format!("/agents/{agent}"), *agent, support);
    }
    faults
}

pub fn catalog(entries: &[CatalogEntry]) -> Faults {
    let mut faults = Faults::default();
    for (index, entry) in entries.iter().enumerate() {
        faults.metadata(&format!("/{index}"), &entry.metadata);
        for (agent, listed) in &entry.agents {
            let (at, stages) = (format!("/{index}/agents/{agent}"), &listed.verification);
            faults.support(&at, *agent, &listed.support);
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
        faults.unpadded(&format!("/invocation/{key}"), text.as_deref().unwrap_or_default());
    }
    if let Some(migration) = &manifest.migration {
        faults.paths("/migration/created_files", &migration.created_files);
        faults.paths("/migration/retired_files", &migration.retired_files);
    }
    faults
}

impl Faults {
    fn metadata(&mut self, at: &str, recipe: &Metadata) {
        for (key, text, most) in [("title", &recipe.title, 100), ("summary", &recipe.summary, 240)]
        {
            let at = format!("{at}/{key}");
            self.unpadded(&at, text);
            self.demand(
                text.encode_utf16().count() <= most,
                &at,
                &format!("is longer than {most} UTF-16 units"),
            );
        }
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
            self.texts(&format!("{at}/{key}"), list);
        }
        let required: HashSet<_> =
            recipe.inputs.required.iter().map(|input| input.to_lowercase()).collect();
        for (index, input) in recipe.inputs.optional.iter().enumerate() {
            self.demand(
                !required.contains(&input.to_lowercase()),
                &format!("{at}/inputs/optional/{index}"),
                "is also a required input",
            );
        }
        let is_autonomous = recipe.execution_mode == ExecutionMode::Autonomous;
        self.demand(
            is_autonomous == recipe.autonomy.is_some(),
            &format!("{at}/autonomy"),
            "must be present exactly when the mode is `autonomous`",
        );
        if is_autonomous {
            self.capability(&format!("{at}/execution_mode"), recipe, "persistent-execution");
        }
        self.effects(at, recipe);
    }

    fn effects(&mut self, at: &str, recipe: &Metadata) {
        let (effects, write) = (&recipe.effects, "repository-write");
        let table = [
            (effects.writes_code, "writes_code", write, false),
            (effects.writes_configuration, "writes_configuration", write, false),
            (effects.writes_documentation, "writes_documentation", write, false),
            (effects.changes_dependencies, "changes_dependencies", write, false),
            (effects.changes_issue_tracker, "changes_issue_tracker", "github", false),
            (effects.changes_database, "changes_database", "database", true),
            (
                effects.changes_production_traffic,
                "changes_production_traffic",
                "production-access",
                true,
            ),
            (effects.publishes_artifacts, "publishes_artifacts", "network", true),
            (effects.deletes_state, "deletes_state", write, true),
        ];
        for (_, name, capability, is_risky) in table.into_iter().filter(|(is_set, ..)| *is_set) {
            let at = format!("{at}/effects/{name}");
            self.demand(
                !recipe.safety.requires_human_approval.is_empty(),
                &at,
                "needs a human approval",
            );
            self.capability(&at, recipe, capability);
            self.demand(
                !is_risky || recipe.risk_level >= RiskLevel::High,
                &at,
                "needs a high or critical risk level",
            );
        }
        self.demand(
            !effects.deletes_state || recipe.safety.destructive,
            &format!("{at}/safety/destructive"),
            "must be true when state is deleted",
        );
    }

    fn capability(&mut self, at: &str, recipe: &Metadata, needed: &str) {
        let is_listed = recipe.agent_requirements.capabilities.iter().any(|it| it == needed);
        self.demand(is_listed, at, &format!("needs the capability `{needed}`"));
    }

    fn support(&mut self, at: &str, agent: AgentId, support: &AgentSupport) {
        use CapabilityStatus::{Missing, NotApplicable, Partial};
        use Compatibility::{Compatible, Incompatible, Limited};
        let (compatibility, status) = (support.bundle_compatibility, support.capability_status);
        let is_generic = agent == AgentId::Generic;
        self.demand(
            !is_generic || compatibility == Compatible,
            &format!("{at}/bundle_compatibility"),
            "must be `compatible`",
        );
        self.demand(
            is_generic == (status == NotApplicable),
            &format!("{at}/capability_status"),
            "must be `not-applicable` for `generic`, and for no other agent",
        );
        let falls_short =
            matches!(compatibility, Limited | Incompatible) || matches!(status, Partial | Missing);
        let at = format!("{at}/limitations");
        self.demand(
            !falls_short || !support.limitations.is_empty(),
            &at,
            "must say where the agent falls short",
        );
        self.texts(&at, &support.limitations);
    }

    fn texts(&mut self, at: &str, texts: &[String]) {
        let mut seen = HashSet::new();
        for (index, text) in texts.iter().enumerate() {
            let at = format!("{at}/{index}");
            self.unpadded(&at, text);
            self.demand(seen.insert(text.to_lowercase()), &at, "repeats an earlier item");
        }
    }

    fn unpadded(&mut self, at: &str, text: &str) {
        self.demand(text.trim() == text, at, "begins or ends with white space");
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
