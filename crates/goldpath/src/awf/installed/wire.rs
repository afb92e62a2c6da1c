//! Library results as the records of awf's contracts.

use goldpath_contract::awf::{self as wire, AgentId, InvocationControl, InvocationMode, Role};
use goldpath_workflow::agent::{Agent, FileRole};
use goldpath_workflow::awf::lifecycle::Plan;
use goldpath_workflow::awf::manifest::{Control, Manifest, Mode};
use goldpath_workflow::awf::status::{Drift, State};

use crate::root::Root;

pub fn manifest(manifest: &Manifest) -> wire::Manifest {
    let manifest = manifest.clone();
    let files = manifest.files.into_iter().map(|file| wire::ManagedFile {
        path: file.path,
        hash: file.hash,
        role: role(file.role),
    });
    wire::Manifest {
        schema_version: manifest.schema_version as u32,
        recipe: manifest.recipe,
        recipe_version: manifest.recipe_version,
        adapter: wire::Adapter {
            id: agent(manifest.adapter.id),
            version: manifest.adapter.version,
        },
        entrypoint: manifest.entrypoint,
        invocation: wire::Invocation {
            mode: match manifest.invocation.mode {
                Mode::Manual => InvocationMode::Manual,
                Mode::Implicit => InvocationMode::Implicit,
            },
            command: manifest.invocation.command,
            implicit_invocation_control: match manifest.invocation.implicit_invocation_control {
                Control::Enforced => InvocationControl::Enforced,
                Control::NotSupported => InvocationControl::NotSupported,
                Control::Unknown => InvocationControl::Unknown,
            },
            warning: manifest.invocation.warning,
        },
        installed_at: manifest.installed_at,
        target: manifest.target,
        files: files.collect(),
        migration: manifest.migration.map(|migration| wire::Migration {
            from_schema_version: migration.from_schema_version as u32,
            from_recipe_version: migration.from_recipe_version,
            from_adapter: wire::FormerAdapter {
                id: agent(migration.from_adapter.id),
                version: migration.from_adapter.version,
            },
            created_files: migration.created_files,
            retired_files: migration.retired_files,
        }),
        cli_version: manifest.cli_version,
    }
}

pub fn plan(plan: &Plan, operation: wire::Operation, show_content: bool) -> wire::LifecyclePlan {
    let changes = &plan.changes;
    let mut lists = match operation {
        wire::Operation::Remove => vec![("remove", &changes.delete)],
        wire::Operation::Install | wire::Operation::Update => vec![
            ("create", &changes.create),
            ("replace", &changes.replace),
            ("unchanged", &changes.unchanged),
            ("retire", &changes.delete),
        ],
    };
    lists.push(("modifiedManagedFiles", &changes.modified));
    lists.push(("missingManagedFiles", &changes.missing));
    let proposed = plan.files.iter().map(|file| wire::ProposedFile {
        path: file.path.clone(),
        role: role(file.role).to_string(),
        content: file.content.clone(),
    });
    wire::LifecyclePlan {
        schema_version: 1,
        operation,
        dry_run: true,
        requires_force: plan.obstacle.is_some(),
        changes: lists.into_iter().map(|(key, paths)| (key.into(), paths.clone())).collect(),
        proposed_files: show_content.then(|| proposed.collect()),
    }
}

pub fn file_states(files: &[Drift]) -> Vec<wire::FileState> {
    let state = |drift: &Drift| match drift.state {
        State::Modified | State::LineEndings => "modified".into(),
        State::Missing => "missing".into(),
    };
    files.iter().map(|it| wire::FileState { file: it.path.clone(), state: state(it) }).collect()
}

pub fn project_context(root: &Root) -> wire::ProjectContext {
    wire::ProjectContext {
        root: root.path.display().to_string(),
        source: root.source,
        reason: root.reason.clone(),
    }
}

pub fn filter(failures_only: bool) -> wire::Filter {
    if failures_only { wire::Filter::FailuresOnly } else { wire::Filter::All }
}

fn agent(agent: Agent) -> AgentId {
    AgentId::named(agent.id()).expect("a manifest names one of awf's agents")
}

fn role(role: FileRole) -> Role {
    match role {
        FileRole::Entrypoint => Role::Entrypoint,
        FileRole::Checklist => Role::Checklist,
        FileRole::ExampleInput => Role::ExampleInput,
        FileRole::ExampleOutput => Role::ExampleOutput,
        FileRole::Metadata => Role::Metadata,
        FileRole::OutputSchema => Role::OutputSchema,
        FileRole::Policy => Role::Policy,
    }
}
