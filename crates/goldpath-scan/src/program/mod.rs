//! Signals compiled into one graph, with every filter pushed down to the leaves.

mod compile;
pub mod graph;

use goldpath_facts::runtime::RuntimeTable;
use goldpath_facts::tool::Tools;

use crate::detector::Signals;
use crate::fault::DetectorError;
use crate::sieve::Meshes;
use graph::{Graph, StepId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SignalId(pub(crate) StepId);

#[derive(Default)]
pub struct Program {
    pub(crate) graph: Graph,
    pub(crate) meshes: Meshes,
    pub(crate) tools: Tools,
    pub(crate) runtimes: RuntimeTable,
}

impl Program {
    /// One whose pipelines are read with another tool table than the built-in one.
    pub fn with_tools(tools: Tools) -> Self {
        Self { tools, ..Self::default() }
    }

    /// With other runtimes, support dates or another day than the built-in table and the clock give.
    pub fn and_runtimes(self, runtimes: RuntimeTable) -> Self {
        Self { runtimes, ..self }
    }

    /// Adds a signal and those that it names. Calls with one `namespace` must pass the same
    /// `signals`, and share their work.
    pub fn add(
        &mut self,
        namespace: &str,
        signals: &dyn Signals,
        name: &str,
    ) -> Result<SignalId, DetectorError> {
        self.meshes = Meshes::default();
        compile::Compiler::new(&mut self.graph, namespace, signals).root(name).map(SignalId)
    }

    /// Compiles every expression and pattern now. A scan compiles only those that it reaches.
    pub fn verify(&self) -> Result<(), DetectorError> {
        self.graph.leaves.iter().try_for_each(|leaf| leaf.verify(&self.tools, &self.runtimes))
    }
}
