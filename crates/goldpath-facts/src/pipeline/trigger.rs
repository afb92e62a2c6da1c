//! What starts a job.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// To a branch.
    Push,
    PullRequest,
    MergeQueue,
    /// A pushed tag, or a release.
    Tag,
    Schedule,
    Manual,
    /// A comment, another pipeline's end, an earlier failure and the like.
    Other,
}

const PHRASES: [(Trigger, &str); 7] = [
    (Trigger::Push, "on a push"),
    (Trigger::PullRequest, "on a pull request"),
    (Trigger::MergeQueue, "in a merge queue"),
    (Trigger::Tag, "on a tag or release"),
    (Trigger::Schedule, "on a schedule"),
    (Trigger::Manual, "by hand"),
    (Trigger::Other, "on another event"),
];

/// A set of triggers. With none, a job never runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Triggers(u8);

impl Triggers {
    pub const NEVER: Self = Self(0);
    pub const ALL: Self = Self((1 << PHRASES.len()) - 1);
    /// Those that put a change to the test.
    pub const CHANGE: Self =
        Self::NEVER.with(Trigger::Push).with(Trigger::PullRequest).with(Trigger::MergeQueue);
    /// Those that come again and again without anyone's asking.
    pub const REGULAR: Self = Self::CHANGE.with(Trigger::Schedule);

    pub const fn with(self, trigger: Trigger) -> Self {
        Self(self.0 | 1 << trigger as u8)
    }

    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub const fn within(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub const fn or(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn has(self, trigger: Trigger) -> bool {
        self.meets(trigger.into())
    }

    pub fn meets(self, others: Self) -> bool {
        self.within(others) != Self::NEVER
    }

    pub fn each(self) -> impl Iterator<Item = Trigger> {
        PHRASES.into_iter().map(|(trigger, _)| trigger).filter(move |&it| self.has(it))
    }

    /// "on a push or on a schedule", or "never".
    pub fn phrase(self) -> String {
        let phrases: Vec<_> = PHRASES.iter().filter(|it| self.has(it.0)).map(|it| it.1).collect();
        match &phrases[..] {
            [] => "never".into(),
            [only] => (*only).into(),
            [most @ .., last] => format!("{} or {last}", most.join(", ")),
        }
    }
}

impl From<Trigger> for Triggers {
    fn from(trigger: Trigger) -> Self {
        Self::NEVER.with(trigger)
    }
}

impl FromIterator<Trigger> for Triggers {
    fn from_iter<I: IntoIterator<Item = Trigger>>(triggers: I) -> Self {
        triggers.into_iter().fold(Self::NEVER, Self::with)
    }
}
