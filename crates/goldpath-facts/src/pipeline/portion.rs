//! What some pipelines run, read apart from the others so that threads can share the work.

use std::collections::HashMap;

use super::limits::{COMMANDS, FOLLOWED_BYTES};
use super::model::Pipelines;
use super::reader::{Reader, Start};

pub struct Portion {
    found: Pipelines,
    images: HashMap<String, Start>,
    spent: usize,
}

impl Portion {
    /// `None` if it meets a limit.
    pub fn read(mut reader: Reader<'_>, read: impl FnOnce(&mut Reader<'_>)) -> Option<Self> {
        read(&mut reader);
        let Reader { found, images, spent, .. } = reader;
        is_within_limits(&[&found], spent).then_some(Self { found, images, spent })
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    /// False, with nothing added, if the reader would pass a limit.
    pub fn add_to(self, reader: &mut Reader<'_>) -> bool {
        let spent = reader.spent.saturating_add(self.spent);
        if !is_within_limits(&[&reader.found, &self.found], spent) {
            return false;
        }
        reader.spent = spent;
        reader.images.extend(self.images);
        // Actions and GitHub's flows are listed for all workflows at once.
        let Pipelines {
            mut runs,
            shared_runs,
            provisions,
            builds,
            pushed,
            doubts,
            container_files,
            actions: _,
            flows,
        } = self.found;
        let before = reader.found.runs.len();
        runs.iter_mut().for_each(|run| run.wiring.shift(before));
        reader.found.runs.append(&mut runs);
        reader.found.shared_runs.extend(shared_runs);
        reader.found.provisions.extend(provisions);
        reader.found.builds.extend(builds);
        reader.found.pushed.extend(pushed);
        reader.found.flows.pastes.extend(flows.pastes);
        for (file, arguments) in container_files {
            reader.found.container_files.entry(file).or_default().extend(arguments);
        }
        doubts.into_iter().for_each(|doubt| reader.add_doubt(doubt));
        true
    }
}

fn is_within_limits(found: &[&Pipelines], spent: usize) -> bool {
    let fits =
        |count: fn(&Pipelines) -> usize| found.iter().map(|it| count(it)).sum::<usize>() < COMMANDS;
    spent <= FOLLOWED_BYTES
        && fits(|it| it.runs.len())
        && fits(|it| it.shared_runs.len())
        && fits(|it| it.provisions.len())
}
