//! Install, update and remove. Each is a [`Plan`], which a dry run shows and a real run commits.

use std::time::Duration;

use goldpath_transaction::{Access, Change, Folder, sha256_hex};

use super::manifest::{self, Adapter, FormerAdapter, ManagedFile, Manifest, Migration};
use super::status::{Drift, Installation, MAX_FILE_BYTES, State};
use super::{Error, target};
use crate::agent::{self, ADAPTER_VERSION, Agent, RenderedFile, Rendering};
use crate::native;
use crate::recipe::Bundle;

#[derive(Clone, Copy)]
pub enum Operation<'a> {
    Install(&'a Bundle, Agent),
    Update(&'a Bundle),
    Remove,
}

pub struct Request<'a> {
    pub operation: Operation<'a>,
    pub id: &'a str,
    pub target: &'a str,
    pub force: bool,
}

pub struct Plan {
    /// The new manifest, or for a removal the old one.
    pub manifest: Manifest,
    /// What the workflow's files will hold. Empty for a removal.
    pub files: Vec<RenderedFile>,
    pub changes: Changes,
    /// Why the plan cannot be committed without force.
    pub obstacle: Option<Error>,
    writes: Vec<Change>,
}

/// Sorted paths from the target, without the manifest's own.
#[derive(Debug, Default)]
pub struct Changes {
    pub create: Vec<String>,
    pub replace: Vec<String>,
    pub unchanged: Vec<String>,
    pub delete: Vec<String>,
    pub modified: Vec<String>,
    pub missing: Vec<String>,
}

impl Request<'_> {
    /// What [`Self::apply`] would do. It neither locks nor writes.
    pub fn plan(&self, folder: &Folder) -> Result<Plan, Error> {
        let id = || self.id.to_owned();
        self.refuse_native(folder)?;
        let installed = Installation::find(folder, self.target, self.id)?;
        let drift = installed.as_ref().map(Installation::drift).unwrap_or_default();
        let (missing, edited): (Vec<_>, Vec<_>) =
            drift.into_iter().partition(|drift| drift.state == State::Missing);

        let mut plan = match (self.operation, &installed) {
            (Operation::Install(bundle, agent), _) => Plan::of(bundle, agent)?,
            (Operation::Update(bundle), Some(old)) => Plan::of(bundle, old.manifest.adapter.id)?,
            (Operation::Remove, Some(old)) => Plan::new(old.manifest.clone(), Vec::new()),
            (_, None) => return Err(Error::NotInstalled { id: id() }),
        };
        self.plan_files(folder, installed.as_ref(), &mut plan)?;
        let paths = |drift: &[Drift]| drift.iter().map(|drift| drift.path.clone()).collect();
        (plan.changes.modified, plan.changes.missing) = (paths(&edited), paths(&missing));
        if let (Operation::Update(_), Some(old)) = (self.operation, &installed) {
            plan.manifest.migration = migration(&old.manifest, &plan);
        }

        plan.obstacle = match (self.operation, &installed) {
            _ if self.force => None,
            (Operation::Install(..), Some(_)) => Some(Error::AlreadyInstalled { id: id() }),
            _ if !edited.is_empty() => Some(Error::Edited { id: id(), files: edited }),
            (Operation::Update(_), Some(old)) if old.manifest.is_foreign() => {
                Some(Error::Foreign { id: id() })
            }
            _ => None,
        };

        let stays = !matches!(self.operation, Operation::Remove);
        plan.writes.push(Change {
            path: manifest::path(self.target, self.id),
            before: installed.map(|old| old.manifest_bytes),
            after: stays.then(|| plan.manifest.to_yaml().into_bytes()),
            access: Access::Private,
        });
        Ok(plan)
    }

    /// Makes all of the plan's changes or none. It fails at once if another command is writing.
    pub fn apply(&self, folder: &Folder, cancelled: &dyn Fn() -> bool) -> Result<Plan, Error> {
        let creates_target = matches!(self.operation, Operation::Install(..));
        if !creates_target && !folder.is_folder(self.target)? {
            return Err(Error::NoTarget { target: self.target.into() });
        }
        let writer = folder.lock(self.target, Duration::ZERO, cancelled)?;
        let mut plan = self.plan(folder)?;
        if let Some(obstacle) = plan.obstacle.take() {
            return Err(obstacle);
        }
        writer.commit(&plan.writes, &[self.target.into()])?;
        Ok(plan)
    }

    /// The native front installs only at the root, and its records are not ours to change.
    fn refuse_native(&self, folder: &Folder) -> Result<(), Error> {
        let is_native = self.target.is_empty()
            && native::installed_ids(folder).map_err(Error::Ledger)?.iter().any(|id| id == self.id);
        let command = match self.operation {
            Operation::Install(..) => "install",
            Operation::Update(_) => "update",
            Operation::Remove => "remove",
        };
        if is_native { Err(Error::Native { id: self.id.into(), command }) } else { Ok(()) }
    }

    fn plan_files(
        &self,
        folder: &Folder,
        installed: Option<&Installation>,
        plan: &mut Plan,
    ) -> Result<(), Error> {
        let Plan { files, changes, writes, .. } = plan;
        let managed: Vec<_> = installed.into_iter().flat_map(Installation::files).collect();
        let mut write = |path: &str, before: Option<&[u8]>, after: Option<&[u8]>| {
            if before != after {
                writes.push(Change {
                    path: target::join(self.target, path),
                    before: before.map(Vec::from),
                    after: after.map(Vec::from),
                    access: Access::Private,
                });
            }
        };
        for file in files.iter() {
            let after = Some(file.content.as_bytes());
            let (list, before) = match managed.iter().find(|(old, _)| old.path == file.path) {
                Some(&(_, before)) if before == after => (&mut changes.unchanged, before),
                Some(&(_, before)) => (&mut changes.replace, before),
                None => {
                    let path = target::join(self.target, &file.path);
                    if folder.read(&path, MAX_FILE_BYTES)?.is_some() {
                        return Err(Error::Unmanaged { path });
                    }
                    (&mut changes.create, None)
                }
            };
            list.push(file.path.clone());
            write(&file.path, before, after);
        }
        for (old, before) in managed {
            if files.iter().all(|file| file.path != old.path) {
                changes.delete.push(old.path.clone());
                write(&old.path, before, None);
            }
        }
        let Changes { create, replace, unchanged, delete, .. } = changes;
        [create, replace, unchanged, delete].into_iter().for_each(|paths| paths.sort());
        Ok(())
    }
}

impl Plan {
    fn new(manifest: Manifest, files: Vec<RenderedFile>) -> Self {
        Self { manifest, files, changes: Changes::default(), obstacle: None, writes: Vec::new() }
    }

    fn of(bundle: &Bundle, agent: Agent) -> Result<Self, Error> {
        let Rendering { entrypoint, files } = agent::render(bundle, &[agent])?;
        let managed = |file: &RenderedFile| ManagedFile {
            path: file.path.clone(),
            hash: sha256_hex(file.content.as_bytes()),
            role: file.role,
        };
        let manifest = Manifest {
            schema_version: manifest::SCHEMA_VERSION,
            recipe: bundle.recipe.id.clone(),
            recipe_version: bundle.recipe.version.clone(),
            adapter: Adapter { id: agent, version: ADAPTER_VERSION.into() },
            entrypoint,
            invocation: agent.invocation(&bundle.recipe.id).into(),
            installed_at: format!("{:.3}", jiff::Timestamp::now()),
            target: ".".into(),
            files: files.iter().map(managed).collect(),
            migration: None,
            cli_version: manifest::CLI_VERSION.into(),
        };
        Ok(Self::new(manifest, files))
    }
}

fn migration(old: &Manifest, Plan { manifest: new, changes, .. }: &Plan) -> Option<Migration> {
    let same_versions = (&old.recipe_version, &old.adapter) == (&new.recipe_version, &new.adapter);
    let same_files = changes.create.is_empty() && changes.delete.is_empty();
    (!same_versions || !same_files).then(|| Migration {
        from_schema_version: old.schema_version,
        from_recipe_version: old.recipe_version.clone(),
        from_adapter: FormerAdapter {
            id: old.adapter.id,
            version: Some(old.adapter.version.clone()),
        },
        created_files: changes.create.clone(),
        retired_files: changes.delete.clone(),
    })
}
