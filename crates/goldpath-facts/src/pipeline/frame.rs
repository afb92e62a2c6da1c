//! The circumstances in which a command runs. Each call hands a narrower frame to what it calls.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::environment::Environment;
use super::spot::Spot;
use super::trigger::Triggers;
use crate::FileId;

#[derive(Debug)]
pub struct Job {
    /// The service, such as "GitHub Actions".
    pub system: &'static str,
    pub name: String,
    pub spot: Spot,
}

/// All cells of a matrix share it.
pub type JobId<'j> = (FileId, &'j str);

impl Job {
    pub(crate) fn id(&self) -> JobId<'_> {
        (self.spot.file(), &self.name)
    }
}

/// One step on the way from a pipeline to a command.
#[derive(Debug)]
pub struct Link {
    /// What it is, unless it is a command.
    pub label: Option<String>,
    pub spot: Spot,
    caller: Option<Arc<Link>>,
}

/// A reason, and where it is written.
#[derive(Clone, Debug)]
pub struct Note {
    pub reason: String,
    pub spot: Spot,
}

/// Most commands of a script have the same, so it is copied only when it changes.
#[derive(Clone, Debug, Default)]
pub struct Frame(Arc<Circumstances>);

impl Deref for Frame {
    type Target = Circumstances;

    fn deref(&self) -> &Circumstances {
        &self.0
    }
}

impl DerefMut for Frame {
    fn deref_mut(&mut self) -> &mut Circumstances {
        Arc::make_mut(&mut self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Circumstances {
    pub job: Option<Arc<Job>>,
    pub triggers: Triggers,
    /// What last took away the triggers that matter.
    pub narrowed_by: Option<Spot>,
    /// Why a failure here does not fail the pipeline.
    pub forgiven: Option<Arc<Note>>,
    /// Why it is not certain that this runs.
    pub guessed: Option<Arc<Note>>,
    /// From the root. It need not be in the repository.
    pub folder: String,
    /// Where a script has moved to, as it wrote it, while that has no place in the workspace.
    pub away: Option<Arc<str>>,
    pub environment: Environment,
    /// What calls this fails when a file changes, as pre-commit does.
    pub fails_on_change: bool,
    /// Which cell of its job's matrix. A script that is the same in all is walked only in the first.
    pub cell: usize,
    caller: Option<Arc<Link>>,
}

impl Frame {
    /// The top of a pipeline. `spot` is where it says what starts it.
    pub fn pipeline(label: String, triggers: Triggers, spot: Spot) -> Self {
        let mut frame = Self::default();
        (frame.triggers, frame.narrowed_by) = (triggers, Some(spot.clone()));
        frame.through(label, spot)
    }

    pub fn in_job(&self, system: &'static str, name: &str, spot: Spot) -> Self {
        let job = Job { system, name: name.to_owned(), spot: spot.clone() };
        let mut frame = self.through(format!("job {name}"), spot);
        frame.job = Some(Arc::new(job));
        frame
    }

    pub fn through(&self, label: String, spot: Spot) -> Self {
        self.linked(Some(label), spot)
    }

    pub fn through_command(&self, spot: &Spot) -> Self {
        self.linked(None, spot.clone())
    }

    fn linked(&self, label: Option<String>, spot: Spot) -> Self {
        let mut frame = self.clone();
        frame.caller = Some(Arc::new(Link { label, spot, caller: self.caller.clone() }));
        frame
    }

    /// From what called this up to the pipeline.
    pub fn callers(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.caller.as_deref(), |link| link.caller.as_deref())
    }

    /// The file of the pipeline.
    pub fn origin(&self) -> Option<FileId> {
        self.callers().last().map(|link| link.spot.file())
    }

    /// From the pipeline down to what called this.
    pub fn chain(&self) -> Vec<&Link> {
        let mut chain: Vec<_> = self.callers().collect();
        chain.reverse();
        chain
    }

    /// From here on it runs only for `triggers`, for the reason at `spot`.
    pub fn restart(&mut self, triggers: Triggers, spot: Spot) {
        let loses = |some: Triggers| self.triggers.meets(some) && !triggers.meets(some);
        if [Triggers::CHANGE, Triggers::REGULAR, Triggers::ALL].into_iter().any(loses) {
            self.narrowed_by = Some(spot);
        }
        self.triggers = triggers;
    }

    pub fn narrow(&mut self, triggers: Triggers, spot: Spot) {
        self.restart(self.triggers.within(triggers), spot);
    }

    pub fn forgive(&mut self, reason: &str, spot: &Spot) {
        if self.forgiven.is_none() {
            self.forgiven = Some(Note::shared(reason, spot));
        }
    }

    pub fn guess(&mut self, reason: &str, spot: &Spot) {
        if self.guessed.is_none() {
            self.guessed = Some(Note::shared(reason, spot));
        }
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.environment.get(name)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        let value = value.into();
        if self.variable(name) != Some(&value) {
            self.environment.set(name, value);
        }
    }

    /// What decides how its commands count.
    pub(crate) fn standing(&self) -> impl Hash {
        let job = self.job.as_deref().map(Job::id);
        let flags = [self.forgiven.is_some(), self.guessed.is_some(), self.fails_on_change];
        (job, self.origin(), self.triggers, flags)
    }

    /// One doubt stands for all that agree in this.
    pub(crate) fn bearing_on_doubts(&self) -> impl Hash + use<> {
        (self.origin(), self.triggers, self.forgiven.is_some())
    }

    /// Takes on the folder and the variables that a function or a sourced script has left.
    pub fn move_like(&mut self, other: &Self) {
        let Circumstances { folder, away, environment, .. } = &**other;
        if (&self.folder, &self.away, &self.environment) != (folder, away, environment) {
            (self.folder, self.away) = (folder.clone(), away.clone());
            self.environment = environment.clone();
        }
    }

    pub fn in_folder(&self, folder: &str) -> Self {
        let mut frame = self.clone();
        if frame.folder != folder || frame.away.is_some() {
            (frame.folder, frame.away) = (folder.to_owned(), None);
        }
        frame
    }
}

/// Covers what can change the commands of a script, or how they count.
impl Hash for Frame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.standing(), &self.folder, &self.environment).hash(state);
    }
}

impl Note {
    fn shared(reason: &str, spot: &Spot) -> Arc<Self> {
        Arc::new(Self { reason: reason.to_owned(), spot: spot.clone() })
    }
}
