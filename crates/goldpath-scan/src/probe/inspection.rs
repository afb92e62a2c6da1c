//! All that a probe may look at, and what it hands back.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use goldpath_facts::container::{Image, Provenance};
use goldpath_facts::owners::Owners;
use goldpath_facts::pipeline::{CiImages, Pipelines, Roster};
use goldpath_facts::runtime::{Peers, RuntimeTable, Runtimes, read_runtimes};
use goldpath_facts::tool::Tools;
use goldpath_facts::typescript::{TsConfig, TsConfigs};
use goldpath_facts::updates::Bot;
use goldpath_facts::{FileId, Inventory, Memo};
use goldpath_tree::{FolderIndex, Problem, Role};

use super::layer::LayerCache;
use super::run_index::RunIndex;
use crate::ahead::ReadAhead;
use crate::language::excerpt::Keep;
use crate::scope::Scope;
use crate::syntax::constants::ConstantIndex;
use crate::syntax::source::Source;
use crate::syntax::sources::{Parsed, Places, Sources};
use crate::syntax::strings::Strings;
use crate::verdict::Finding;

pub type LeafId = usize;

/// A source file that holds one of a leaf's anchors.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub file: FileId,
    pub size: usize,
}

/// The files that reach a leaf's types, with the evidence.
pub type Reached = BTreeMap<FileId, Finding>;
type LeafInPackage = (LeafId, Option<usize>);

/// A repository, and what probes work out about it only once.
pub struct Context<'s> {
    pub inventory: &'s Inventory<'s>,
    pub tools: &'s Tools,
    pub runtime_table: &'s RuntimeTable,
    runtimes: OnceLock<Runtimes>,
    settings_by_folder: OnceLock<FolderIndex>,
    peers: Memo<String, Arc<Peers>>,
    roster: OnceLock<Roster>,
    pub(super) runs: Memo<LeafId, Arc<RunIndex>>,
    pub(super) sources: Sources<'s>,
    constants: ConstantIndex,
    ts_configs: TsConfigs,
    compiled_by: Memo<FileId, Result<Option<Arc<TsConfig>>, Problem>>,
    ci_images: OnceLock<CiImages>,
    provenance: OnceLock<Provenance>,
    images: Memo<FileId, Result<Arc<[Image]>, Problem>>,
    owners: OnceLock<Result<Owners, Problem>>,
    bots: OnceLock<Vec<Result<Bot, Problem>>>,
    pub(super) reached: Mutex<HashMap<LeafInPackage, Arc<Reached>>>,
    pub(super) layers: LayerCache,
    pub ahead: Arc<ReadAhead>,
}

impl<'s> Context<'s> {
    pub fn new(
        inventory: &'s Inventory<'s>,
        tools: &'s Tools,
        runtime_table: &'s RuntimeTable,
    ) -> Self {
        Self {
            inventory,
            tools,
            runtime_table,
            runtimes: OnceLock::new(),
            settings_by_folder: OnceLock::new(),
            peers: Memo::default(),
            roster: OnceLock::new(),
            runs: Memo::default(),
            sources: Sources::new(inventory),
            constants: ConstantIndex::default(),
            ts_configs: TsConfigs::default(),
            compiled_by: Memo::default(),
            ci_images: OnceLock::new(),
            provenance: OnceLock::new(),
            images: Memo::default(),
            owners: OnceLock::new(),
            bots: OnceLock::new(),
            reached: Mutex::default(),
            layers: LayerCache::default(),
            ahead: Arc::default(),
        }
    }

    pub(super) fn provenance(&self) -> &Provenance {
        let (pipelines, in_ci) = (self.pipelines(), self.ci_images());
        self.provenance.get_or_init(|| Provenance::read(self.inventory, pipelines, in_ci))
    }

    pub(super) fn ci_images(&self) -> &CiImages {
        let pipelines = self.pipelines();
        self.ci_images.get_or_init(|| CiImages::read(self.inventory, pipelines))
    }

    pub(super) fn images_in(&self, file: FileId) -> Result<Arc<[Image]>, Problem> {
        self.images.get_or(file, || Image::read_all(self.inventory, file).map(Arc::from))
    }

    pub(super) fn owners(&self) -> Result<&Owners, Problem> {
        self.owners.get_or_init(|| Owners::read(self.inventory)).as_ref().map_err(Problem::clone)
    }

    pub(super) fn bots(&self) -> &[Result<Bot, Problem>] {
        self.bots.get_or_init(|| Bot::read_all(self.inventory, self.pipelines()))
    }

    pub(super) fn ts_config(&self, file: FileId) -> Result<Option<Arc<TsConfig>>, Problem> {
        let path = &self.inventory.files()[file].path;
        self.compiled_by.get_or(file, || self.ts_configs.compiling(self.inventory, path))
    }

    pub(super) fn pipelines(&self) -> &Pipelines {
        self.ahead.pipelines(self.inventory, self.tools)
    }

    pub(super) fn roster(&self) -> &Roster {
        let pipelines = self.pipelines();
        self.roster.get_or_init(|| Roster::of(pipelines))
    }

    pub(super) fn runtimes(&self) -> &Runtimes {
        let (pipelines, in_ci) = (self.pipelines(), self.ci_images());
        self.runtimes
            .get_or_init(|| read_runtimes(self.inventory, pipelines, in_ci, self.runtime_table))
    }

    /// The runtimes' settings, by their positions.
    pub(super) fn settings_by_folder(&self) -> &FolderIndex {
        let settings = self.runtimes().settings.iter();
        self.settings_by_folder
            .get_or_init(|| settings.map(|it| it.folder.clone()).zip(0..).collect())
    }

    pub(super) fn peers(&self, name: &str) -> Arc<Peers> {
        let of = |runtime| Peers::of(name, runtime, self.runtimes(), self.inventory);
        self.peers.get_or(name.into(), || {
            Arc::new(self.runtime_table.runtime(name).map(of).unwrap_or_default())
        })
    }

    pub(super) fn strings(&self) -> Strings<'_> {
        Strings::new(&self.sources, &self.constants)
    }
}

/// What evidence says where it has no source line to show. Few inspections need it worded.
pub trait Label: Sync {
    fn text(&self) -> &str;
}

/// One file put before one leaf.
#[derive(Clone, Copy)]
pub struct Inspection<'s> {
    pub context: &'s Context<'s>,
    pub leaf: LeafId,
    pub file: FileId,
    /// How many findings are enough.
    pub wanted: usize,
    pub scope: &'s Scope,
    pub label: &'s dyn Label,
    /// In file order; `None` when the leaf was not sieved.
    pub candidates: Option<&'s [Candidate]>,
    /// The leaf's promising anchors.
    pub places: Places<'s>,
}

impl<'s> Inspection<'s> {
    pub(super) fn path(&self) -> &'s str {
        &self.context.inventory.files()[self.file].path
    }

    /// Whether the leaf was sieved, and has this file as a candidate.
    pub(super) fn passed_sieve(&self, file: FileId) -> bool {
        self.candidates.is_some_and(|all| all.binary_search_by_key(&file, |it| it.file).is_ok())
    }

    /// Whether the offset is in test code inside a product file, and the leaf leaves tests out.
    pub(super) fn hides(&self, source: &Source, offset: usize) -> bool {
        self.leaves_tests_out() && (source.dialect.is_test_code)(source.code(), offset)
    }

    pub(super) fn leaves_tests_out(&self) -> bool {
        !self.scope.has_role(Role::Test, self.context.inventory.files()[self.file].is_sample)
    }

    /// The file parsed around the leaf's anchors, unless its text shows that it has none.
    pub(super) fn source(&self) -> Parsed {
        self.source_keeping(Keep::Places)
    }

    pub(super) fn source_keeping(&self, keep: Keep) -> Parsed {
        self.context.sources.around(self.file, self.leaf, keep, self.places)
    }
}

/// What an inspection brought. Doubts matter even beside findings, when all of them are wanted.
#[derive(Default)]
pub struct Sighting {
    pub found: Vec<Finding>,
    pub doubts: Vec<Problem>,
    pub missed: Vec<Finding>,
}

impl FromIterator<Finding> for Sighting {
    fn from_iter<I: IntoIterator<Item = Finding>>(found: I) -> Self {
        Self { found: found.into_iter().collect(), ..Self::default() }
    }
}
