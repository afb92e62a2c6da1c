//! Whether a setting agrees with the others for the same code.

use super::definition::Runtime;
use super::model::{Kind, Place, Runtimes, Setting, Version};
use super::peers::Peers;
use super::table::RuntimeTable;
use crate::version::Number;

pub enum Agreement<'r> {
    Agrees,
    Contradicts(&'r Setting),
    /// One of the two cannot be compared.
    Open(&'r Setting),
}

/// A version lies in the range that is declared for its folder, and has the release of the product,
/// or else of the toolchain, or else of the tests.
pub fn agreement<'r>(
    setting: &Setting,
    runtimes: &'r Runtimes,
    peers: &Peers,
    table: &RuntimeTable,
) -> Agreement<'r> {
    let Some(runtime) = table.runtime(&setting.runtime).filter(|it| it.dependencies.is_empty())
    else {
        return Agreement::Agrees;
    };
    // Beside the SDK that builds, a job installs older ones to test on. And a matrix that a step
    // works out is made from what the repository declares.
    let is_excused = runtime.builds_older || setting.version == Version::Unknown;
    let is_outranked = |own: &Number| setting.among.last() > Some(&runtime.release_of(own));
    if setting.kind == Kind::Range
        || runtime.side_by_side && setting.number().is_some_and(is_outranked)
        || setting.place == Place::Aside
        || setting.kind == Kind::Matrix && is_excused
    {
        return Agreement::Agrees;
    }
    let is_library = runtimes.libraries.contains(&setting.runtime);
    let it = Comparison { setting, runtime, peers, table, is_library };
    let is_shipped = setting.kind == Kind::Product && setting.place == Place::Image;
    let targets = is_shipped.then(|| peers.targets_for(&setting.folder, runtimes));
    let ranges = peers.ranges_for(&setting.folder, runtimes);
    let is_image = setting.place == Place::Image && setting.kind != Kind::Matrix;
    let nearby = is_image.then(|| peers.leads_near(&setting.folder, runtimes));
    let lead = peers.lead_for(setting, runtimes).filter(|lead| it.is_bound_by(lead, &ranges));
    let answers = [
        one_of(ranges, |range| it.lies_in(range)),
        one_of(Vec::from_iter(lead), |lead| it.follows(lead)),
        one_of(nearby.unwrap_or_default(), |lead| it.follows(lead)),
        one_of(targets.unwrap_or_default(), |target| it.follows(target)),
    ];
    let gravity = |it: &Agreement<'_>| match it {
        Agreement::Contradicts(_) => 0,
        Agreement::Open(_) => 1,
        Agreement::Agrees => 2,
    };
    answers.into_iter().min_by_key(gravity).unwrap_or(Agreement::Agrees)
}

fn one_of<'r>(others: Vec<&'r Setting>, fits: impl Fn(&Setting) -> Option<bool>) -> Agreement<'r> {
    match others.first() {
        Some(first) if others.iter().all(|it| fits(it) == Some(false)) => {
            Agreement::Contradicts(first)
        }
        Some(first) if !others.iter().any(|it| fits(it) == Some(true)) => Agreement::Open(first),
        _ => Agreement::Agrees,
    }
}

struct Comparison<'c> {
    setting: &'c Setting,
    runtime: &'c Runtime,
    peers: &'c Peers,
    table: &'c RuntimeTable,
    is_library: bool,
}

impl Comparison<'_> {
    /// The versions that a setting could give today.
    fn possible(&self, it: &Setting) -> Option<Vec<Number>> {
        match self.table.resolved(it).filter(|_| !it.is_indifferent()) {
            Some(number) => Some(vec![number.clone()]),
            None if it.moves() => {
                Some(self.table.support(&it.runtime)?.current(self.table.today()))
            }
            None => None,
        }
    }

    fn lies_in(&self, declared: &Setting) -> Option<bool> {
        let range = declared.range()?;
        if [0, 999].into_iter().all(|it| range.admits(&Number(vec![it]))) {
            return Some(true);
        }
        let own = self.possible(self.setting)?;
        let mut answers = own.iter().map(|it| range.admits(it));
        if self.setting.is_indifferent() { Some(answers.any(|it| it)) } else { unanimous(answers) }
    }

    /// A library's jobs may differ among themselves, and may follow the newest release. Where it is
    /// tried across a range, its version file only says what developers use.
    fn is_bound_by(&self, lead: &Setting, ranges: &[&Setting]) -> bool {
        let setting = self.setting;
        let is_tried_widely = !ranges.is_empty() && self.peers.has_matrix();
        let is_free = setting.moves()
            || lead.moves()
            || is_tried_widely && setting.kind == Kind::Ci && lead.place != Place::Image
            || lead.kind == Kind::Ci && setting.place != Place::Image;
        !(setting.kind == Kind::Matrix
            || setting.place == Place::DevContainer
            || setting.is_indifferent()
            || self.is_library && is_free)
    }

    fn follows(&self, lead: &Setting) -> Option<bool> {
        let setting = self.setting;
        if setting.version == lead.version && (setting.moves() || setting.shown == lead.shown) {
            return Some(true);
        }
        let may_be_tried = self.is_library || [setting.kind, lead.kind].contains(&Kind::Ci);
        let fits = |own: &Number, led: &Number| {
            let (own, led) = (self.runtime.release_of(own), self.runtime.release_of(led));
            own == led
                || may_be_tried && self.peers.are_set_together(&own, &led)
                || own > led && self.builds_for(setting, lead, &led)
                || own < led && self.builds_for(lead, setting, &own)
        };
        let (own, led) = (self.possible(setting)?, self.possible(lead)?);
        unanimous(own.iter().flat_map(|a| led.iter().map(|b| fits(a, b))))
    }

    /// A newer toolchain may build for an older release, so long as the tests also run on that.
    fn builds_for(&self, newer: &Setting, older: &Setting, release: &Number) -> bool {
        self.runtime.builds_older
            && newer.kind != Kind::Product
            && (older.kind == Kind::Product || newer.place == Place::DevelopersImage)
            && (newer.place != Place::TestJob || self.peers.is_tested(release))
    }
}

fn unanimous(mut answers: impl Iterator<Item = bool>) -> Option<bool> {
    let first = answers.next()?;
    answers.all(|it| it == first).then_some(first)
}
