//! Looks runtimes and their support dates up by name.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use jiff::civil::Date;

use super::definition::{Runtime, RuntimeFile, Support};
use super::model::{Setting, Version};
use crate::version::Number;

/// The default is the built-in table, which is read on first use, on the day of the clock.
#[derive(Clone, Debug, Default)]
pub struct RuntimeTable {
    /// A later one replaces an earlier one's entries.
    added: Vec<Arc<RuntimeFile>>,
    today: Option<Date>,
}

static BUILT_IN: LazyLock<RuntimeFile> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/runtimes.json"));
    serde_json::from_str(json).expect("the tests read the built-in runtime table")
});

impl RuntimeTable {
    pub fn add(&mut self, file: RuntimeFile) {
        self.added.push(Arc::new(file));
    }

    pub fn fix_today(&mut self, today: Date) {
        self.today = Some(today);
    }

    /// In UTC, so that a laptop and a CI runner agree.
    pub fn today(&self) -> Date {
        self.today
            .unwrap_or_else(|| jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date())
    }

    fn oldest_first(&self) -> impl DoubleEndedIterator<Item = &RuntimeFile> {
        [&*BUILT_IN].into_iter().chain(self.added.iter().map(Arc::as_ref))
    }

    pub fn all(&self) -> BTreeMap<&str, &Runtime> {
        let entries = self.oldest_first().flat_map(|file| &file.runtimes);
        entries.map(|(name, runtime)| (name.as_str(), runtime)).collect()
    }

    pub fn runtime(&self, name: &str) -> Option<&Runtime> {
        self.oldest_first().rev().find_map(|file| file.runtimes.get(name))
    }

    pub fn support(&self, name: &str) -> Option<&Support> {
        self.oldest_first().rev().find_map(|file| file.support.get(name))
    }

    /// The version that a setting gives today, where that is known.
    pub(super) fn resolved<'s>(&'s self, setting: &'s Setting) -> Option<&'s Number> {
        match setting.version {
            Version::Moving(it) => self.support(&setting.runtime)?.release_on(it, self.today()),
            _ => setting.number(),
        }
    }

    /// Why a setting is out of support, in words that stay the same from day to day.
    pub fn lapse(&self, setting: &Setting) -> Option<String> {
        let (support, today) = (self.support(&setting.runtime)?, self.today());
        match &setting.version {
            Version::Pinned(number) => {
                let release = self.runtime(&setting.runtime)?.release_of(number);
                let end = support.ended(&release, today)?;
                let word = if support.ends.contains_key(&release) { "on" } else { "by" };
                Some(format!("whose support ended {word} {end}"))
            }
            Version::Range(range) => {
                let current = support.current(today);
                let is_ahead = range.floor().is_some_and(|it| Some(&it) >= current.last());
                let has_one = is_ahead || current.iter().any(|it| range.admits(it));
                (!has_one).then(|| "which allows no release that is still supported".into())
            }
            Version::Moving(_) | Version::Unknown => None,
        }
    }
}
