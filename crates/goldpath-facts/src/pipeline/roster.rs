//! CI's commands by their names and purposes. Most runs are no answer to most questions.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::demand::Demand;
use super::model::Pipelines;
use crate::tool::Tools;

/// It knows a run by its position in [`Pipelines::every_run`].
#[derive(Debug, Default)]
pub struct Roster {
    count: usize,
    /// In lower case.
    by_name: HashMap<String, Vec<usize>, RandomState>,
    with_a_purpose: Vec<usize>,
}

impl Roster {
    pub fn of(pipelines: &Pipelines) -> Self {
        let (mut roster, mut as_written) =
            (Self::default(), HashMap::<_, Vec<_>, RandomState>::default());
        for (at, run) in pipelines.every_run().enumerate() {
            roster.count += 1;
            as_written.entry(&*run.name).or_default().push(at);
            roster.with_a_purpose.extend((!run.purposes.is_empty()).then_some(at));
        }
        for (name, positions) in as_written {
            roster.by_name.entry(name.to_ascii_lowercase()).or_default().extend(positions);
        }
        roster
    }

    /// The positions, in order, of all runs that a demand may describe or miss.
    pub fn runs_for(&self, demand: &Demand, tools: &Tools) -> Vec<usize> {
        if !demand.purposes.is_empty() {
            return self.with_a_purpose.clone();
        } else if demand.tools.is_empty() {
            return (0..self.count).collect();
        }
        let names =
            demand.tools.iter().flat_map(|it| [it.as_str()].into_iter().chain(tools.id(it)));
        let named = names.filter_map(|it| self.by_name.get(&it.to_ascii_lowercase()));
        let mut positions: Vec<_> = named.flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}
