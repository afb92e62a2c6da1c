//! What the services share: a job, its settings and its commands.

use std::sync::Arc;

use goldpath_document::Node;

use crate::pipeline::frame::Frame;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source};
use crate::pipeline::shell::{Options, Session};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::{
    self, as_variables, combinations, entries, is_false, set_all, variables, within_limit,
};
use crate::pipeline::trigger::Triggers;
use crate::pipeline::{paste, provision};

/// A pipeline or one of its jobs, while its settings are read.
#[derive(Clone)]
pub struct Job<'j> {
    pub system: &'static str,
    pub source: &'j Arc<Source>,
    pub frame: Frame,
}

impl<'j> Job<'j> {
    pub fn pipeline(system: &'static str, source: &'j Arc<Source>, root: Node<'_>) -> Self {
        Self {
            system,
            source,
            frame: Frame::pipeline(
                format!("{system} pipeline"),
                Triggers::ALL,
                Spot::of(source, root),
            ),
        }
    }

    pub fn named(&self, name: Option<&str>, node: Node<'_>) -> Self {
        let name = name.map_or_else(|| format!("at line {}", node.line()), String::from);
        Self { frame: self.frame.in_job(self.system, &name, Spot::of(self.source, node)), ..*self }
    }

    pub fn with_variables(mut self, node: Option<Node<'_>>) -> Self {
        set_all(&mut self.frame, variables(node));
        self
    }

    /// Narrows it to `triggers`, if there is the setting that says so.
    pub fn only(mut self, setting: Option<Node<'_>>, triggers: impl Into<Triggers>) -> Self {
        let triggers = triggers.into();
        setting.into_iter().for_each(|it| self.frame.narrow(triggers, Spot::of(self.source, it)));
        self
    }

    pub fn forgiven_by(mut self, setting: Option<Node<'_>>) -> Self {
        setting
            .into_iter()
            .for_each(|it| self.frame.forgive("it is allowed to fail", &Spot::of(self.source, it)));
        self
    }

    /// Once for each combination of the lists in `matrix`.
    pub fn variants(&self, reader: &mut Reader<'_>, matrix: Option<Node<'_>>) -> Vec<Self> {
        let Some(matrix) = matrix else { return vec![self.clone()] };
        let (spot, rows) = (
            Spot::of(self.source, matrix),
            matrix.get("include").or(matrix.value.is_array().then_some(matrix)),
        );
        let all = match rows {
            Some(rows) => rows.items().filter_map(|it| it.value.as_object().cloned()).collect(),
            None => combinations(
                reader,
                matrix.entries().map(|(name, it)| (name, it.value)),
                &spot,
                &self.frame,
            ),
        };
        let variant = |combination| {
            let mut job = self.clone();
            set_all(&mut job.frame, as_variables(&combination));
            job
        };
        within_limit(reader, all, &spot, &self.frame).into_iter().map(variant).collect()
    }

    pub fn record_image(&self, reader: &mut Reader<'_>, image: Option<Node<'_>>) {
        if let Some((name, spot)) = image.map(|it| self.image(it)) {
            provision::image(reader, &name, spot, &self.frame);
        }
    }

    /// Takes the mappings that have an `image`.
    pub fn record_services<'d>(
        &self,
        reader: &mut Reader<'_>,
        all: impl Iterator<Item = Node<'d>>,
    ) {
        for (name, spot) in all.filter_map(|it| it.get("image")).map(|it| self.image(it)) {
            provision::service(reader, &name, spot, &self.frame);
        }
    }

    pub fn image(&self, image: Node<'_>) -> (String, Spot) {
        let image = image.get("name").unwrap_or(image);
        let name = yaml::with_variables(image.text().unwrap_or_default(), &self.frame);
        (name, Spot::of(self.source, image))
    }

    pub fn record_pastes(
        &self,
        reader: &mut Reader<'_>,
        scripts: Option<Node<'_>>,
        syntax: &paste::Syntax,
    ) {
        for script in scripts.into_iter().flat_map(|it| Script::each(self.source, it)) {
            paste::record(reader, &script, syntax, &self.frame);
        }
    }

    /// All of them in one shell that stops at the first failure.
    pub fn run<'d>(&self, reader: &mut Reader<'_>, scripts: impl IntoIterator<Item = Node<'d>>) {
        let mut session = Session::new(&self.frame, Options::ERREXIT);
        for mut script in scripts.into_iter().flat_map(|it| Script::each(self.source, it)) {
            // Several services write the shell's `$` as `$$`.
            script = script.filled_between(["$", "$"], |it| it.is_empty().then(|| "$".into()));
            session.run(reader, script);
        }
    }
}

pub fn is_set(node: &Node<'_>) -> bool {
    !is_false(Some(*node))
}

/// The items of a list, or the values of a mapping.
pub fn members<'d>(node: Node<'d>, key: &str) -> impl Iterator<Item = Node<'d>> + use<'d> {
    let listed = node.get(key).filter(|it| it.value.is_array()).into_iter().flat_map(Node::items);
    listed.chain(entries(node, key).map(|(_, it)| it))
}
