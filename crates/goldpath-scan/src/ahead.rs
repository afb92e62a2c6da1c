//! Choosing and compiling profiles take one thread, so the others read what any profile will ask about.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use goldpath_facts::pipeline::{Pipelines, Reading, parse_ahead};
use goldpath_facts::tool::Tools;
use goldpath_facts::{Inventory, with_chores};
use goldpath_tree::Tree;

/// One serves one inventory and one tool table.
#[derive(Default)]
pub struct ReadAhead {
    is_started: AtomicBool,
    reading: Reading,
    pipelines: OnceLock<Pipelines>,
}

impl ReadAhead {
    /// Takes an inventory whose pipelines and product files will be asked about.
    pub fn inventory(tree: &dyn Tree) -> Inventory<'_> {
        let mut parse_workflow = parse_ahead();
        Inventory::take_beside(tree, |files| parse_workflow(files) || files.peek_at_next())
    }

    /// Reads the pipelines beside `work`, and product files while a thread is free.
    pub fn beside<T: Send>(
        &self,
        inventory: &Inventory<'_>,
        tools: &Tools,
        work: impl FnOnce() -> T + Send,
    ) -> T {
        let both = || rayon::join(work, || self.start(inventory, tools)).0;
        with_chores(both, || inventory.peek_at_next())
    }

    /// Returns at once if another thread has started.
    pub fn start(&self, inventory: &Inventory<'_>, tools: &Tools) {
        if !self.is_started.swap(true, Ordering::Relaxed) {
            self.pipelines.get_or_init(|| self.reading.lead(inventory, tools));
        }
    }

    pub(crate) fn pipelines(&self, inventory: &Inventory<'_>, tools: &Tools) -> &Pipelines {
        self.pipelines.get().unwrap_or_else(|| {
            self.start(inventory, tools);
            self.reading.help(inventory, tools);
            self.pipelines.get_or_init(|| self.reading.lead(inventory, tools))
        })
    }
}
