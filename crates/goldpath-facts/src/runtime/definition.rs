//! Runtimes and their support dates, as they are written.

use std::collections::BTreeMap;

use goldpath_document::List;
use goldpath_tree::wildcard_matches;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::model::{Channel, Version};
use crate::version::Number;

/// The content of a file in `runtimes`, or what a catalog adds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct RuntimeFile {
    pub runtimes: BTreeMap<String, Runtime>,
    pub support: BTreeMap<String, Support>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub struct Runtime {
    /// Its name in reports.
    pub title: String,
    /// The ecosystems whose packages run on it.
    pub ecosystem: List<String>,
    /// How many numbers name a release: 1 for Node.js 22, the default, and 2 for Python 3.13.
    pub release_parts: Option<usize>,
    /// A newer toolchain builds for an older release.
    pub builds_older: bool,
    /// Each set-up step adds a version, and the build picks among them.
    pub side_by_side: bool,
    /// Options with which a command replaces the version that the build declares.
    pub overrides: List<String>,
    /// A first number that says nothing, as in Java 1.8.
    pub old_prefix: Option<u64>,
    /// Its names in `.tool-versions`, mise and `.sdkmanrc`.
    pub names: List<String>,
    /// The names of files that hold only its version.
    pub files: List<String>,
    /// What stands before its version in an image, from any `/` on. `*` is any text, and one
    /// that starts with `*` fits only before a number.
    pub images: List<String>,
    /// Texts with which a script installs it. `{}` is the version, and `*` before it any text.
    pub installs: List<String>,
    /// For the file of a host that builds the code, the dotted keys that lead to its version. `**.KEY` finds it at any depth.
    pub hosts: BTreeMap<String, String>,
    /// For an action, task, orb or dev container's feature, the inputs that take its version. With
    /// `-file`, one names a file.
    pub inputs: BTreeMap<String, List<String>>,
    /// Dependencies whose version is its own. Those that only a `*` fits count when no other tells.
    pub dependencies: List<String>,
    /// Variables of a Maven or Gradle build that hold its version.
    pub variables: List<String>,
    /// For a release, the imports that it no longer has. They bound a version that the build takes from elsewhere.
    #[schemars(with = "BTreeMap<String, List<String>>")]
    pub drops: BTreeMap<Number, List<String>>,
    /// Words that stand for a release.
    #[schemars(with = "BTreeMap<String, String>")]
    pub codenames: BTreeMap<String, Number>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Support {
    /// The day on which the dates were compiled.
    #[schemars(with = "String")]
    #[serde(deserialize_with = "day")]
    pub compiled: Date,
    /// Where they come from.
    pub sources: List<String>,
    /// The last day of support for each release, or null while none is set.
    #[schemars(with = "BTreeMap<String, Option<String>>")]
    #[serde(deserialize_with = "days")]
    pub ends: BTreeMap<Number, Option<Date>>,
    /// The release that words such as `latest` and `lts/*` stand for, while that is known.
    #[serde(default)]
    pub channels: BTreeMap<Channel, Tenure>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tenure {
    #[schemars(with = "String")]
    pub release: Number,
    /// The first day.
    #[schemars(with = "String")]
    #[serde(deserialize_with = "day")]
    pub from: Date,
    /// The last day.
    #[schemars(with = "String")]
    #[serde(deserialize_with = "day")]
    pub until: Date,
}

/// A date whose error names the form to use, and not the parser's state.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Day(Date);

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let refusal =
            |_| format!("`{text}` is not a day: write it as YYYY-MM-DD, such as 2027-12-31");
        text.parse().map(Self).map_err(refusal)
    }
}

fn day<'de, D: Deserializer<'de>>(written: D) -> Result<Date, D::Error> {
    Ok(Day::deserialize(written)?.0)
}

fn days<'de, D: Deserializer<'de>>(written: D) -> Result<BTreeMap<Number, Option<Date>>, D::Error> {
    let days = BTreeMap::<Number, Option<Day>>::deserialize(written)?;
    Ok(days.into_iter().map(|(release, day)| (release, day.map(|it| it.0))).collect())
}

/// Words for a release that moves on by itself, and so is always one that is supported.
fn channel(word: &str) -> Option<Channel> {
    match word {
        "latest" | "stable" | "current" | "node" | "x" | "" => Some(Channel::Latest),
        "lts" => Some(Channel::Lts),
        "oldstable" => Some(Channel::Previous),
        "nightly" | "canary" | "tip" | "gotip" | "master" | "ea" => Some(Channel::Any),
        _ => None,
    }
}

impl Runtime {
    pub fn release_of(&self, number: &Number) -> Number {
        number.cut_to(self.release_parts.unwrap_or(1))
    }

    /// Whether an image, a version file or a CI step can set its version.
    pub fn is_installed(&self) -> bool {
        let lists = [&self.names, &self.files, &self.images];
        !self.inputs.is_empty() || lists.iter().any(|it| !it.is_empty())
    }

    /// The inputs in which an action takes its version; none unless the action sets it up.
    pub(super) fn inputs_of(&self, action: &str) -> impl Iterator<Item = &String> {
        let action = action.split('@').next().unwrap_or_default().to_lowercase();
        let fitting =
            self.inputs.iter().filter(move |(it, _)| wildcard_matches(&it.to_lowercase(), &action));
        fitting.flat_map(|(_, inputs)| inputs.iter())
    }

    pub(super) fn is_set_up_by(&self, action: &str) -> bool {
        self.inputs_of(action).next().is_some()
    }

    /// Whether a variable or an input is named after its version, as `GO_VERSION` is.
    pub(super) fn is_versioned_by(&self, variable: &str) -> bool {
        let variable = variable.to_lowercase();
        let name = variable.strip_suffix("version").map(|it| it.trim_end_matches(['-', '_']));
        self.names.iter().any(|it| name == Some(it))
    }

    pub(super) fn serves(&self, ecosystem: &str) -> bool {
        self.ecosystem.iter().any(|it| it == ecosystem)
    }

    /// What a version manager or a set-up step makes of a text.
    pub(super) fn version(&self, text: &str) -> Version {
        let text = text.trim().to_lowercase();
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        if text.contains(['$', '{', '…']) {
            return Version::Unknown;
        } else if let Some(number) = words.clone().find_map(|it| self.codenames.get(it)) {
            return Version::Pinned(number.clone());
        }
        // Go's `^1.24` takes any later release that is at hand.
        let is_open = text.starts_with('>') && !text.contains('<')
            || text.starts_with('^') && self.release_parts > Some(1);
        match Number::first_in(&text).map(|it| self.without_old_prefix(it)) {
            _ if is_open || text == "lts/-1" => Version::Moving(Channel::Any),
            Some(_) if text.contains(['<', '|']) || text.starts_with("lts/") => Version::Unknown,
            Some(number) if text.starts_with('^') => Version::Pinned(number.cut_to(1)),
            Some(number) => Version::Pinned(number),
            None => {
                let channels: Option<Vec<_>> = words.map(channel).collect();
                let narrowest = channels.and_then(|it| it.into_iter().max());
                narrowest.map_or(Version::Unknown, Version::Moving)
            }
        }
    }

    pub(super) fn without_old_prefix(&self, number: Number) -> Number {
        match number.0[..] {
            [first, second, ..] if Some(first) == self.old_prefix => Number(vec![second]),
            _ => number,
        }
    }
}

impl Support {
    /// The day by which a release had lost its support, if that is before `today`. One that the
    /// table lacks goes with the next that it has, so one newer than all of them is supported.
    pub fn ended(&self, release: &Number, today: Date) -> Option<Date> {
        self.ends.range(release..).next().and_then(|(_, end)| *end).filter(|end| *end < today)
    }

    /// The release that a channel is known to give on a day.
    pub fn release_on(&self, channel: Channel, day: Date) -> Option<&Number> {
        let tenure = self.channels.get(&channel)?;
        (tenure.from..=tenure.until).contains(&day).then_some(&tenure.release)
    }

    /// The releases that are supported, then the one after the newest that the table knows.
    pub fn current(&self, today: Date) -> Vec<Number> {
        let mut next = self.ends.keys().next_back().cloned();
        next.iter_mut().filter_map(|it| it.0.last_mut()).for_each(|it| *it = it.saturating_add(1));
        self.ends.keys().filter(|it| self.ended(it, today).is_none()).cloned().chain(next).collect()
    }
}
