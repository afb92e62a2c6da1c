//! Whether the label that lets a fork's code run is gone again before the next push.

use crate::pipeline::flow::{Step, TracedJob};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::Visitor;

const EVENT: &str = "pull_request_target";

/// The first steps that remove a label, each with its job.
pub struct Removals<'j>(Vec<(&'j TracedJob, &'j Step)>);

pub enum Removal<'j> {
    Never,
    /// Perhaps of another label, or only on the push itself, whose event still carries the label.
    Perhaps(&'j Spot),
    /// As soon as it is put on.
    AtOnce,
}

impl<'j> Removals<'j> {
    /// A removal that is left out can only make a job look worse.
    const MOST: usize = 64;

    pub fn of(jobs: &'j [TracedJob], texts: &[String]) -> Self {
        let steps = jobs.iter().flat_map(|job| job.steps.iter().map(move |step| (job, step)));
        Self(steps.filter(|(_, step)| step.has_text(texts)).take(Self::MOST).collect())
    }

    pub fn of_label_for(&self, gated: &TracedJob) -> Removal<'j> {
        let conditions = gated.steps.iter().flat_map(|it| &it.conditions);
        let mut labels: Vec<_> = conditions.flat_map(|it| labels_in(it)).collect();
        labels.sort_unstable();
        labels.dedup();
        let mut labelling = Visitor::starting(EVENT);
        labelling.set("github.event.action", "labeled".into());
        let mut removal = Removal::Never;
        for (job, step) in &self.0 {
            let is_for_pull_requests = job.events.iter().any(|it| it == EVENT);
            let names_it = labels.iter().any(|label| names(step, label));
            let follows_labelling = job.activities.iter().any(|it| it == "labeled")
                && step.conditions.iter().all(|it| labelling.meets(it) != Some(false));
            if is_for_pull_requests && names_it && follows_labelling {
                return Removal::AtOnce;
            } else if names_it || is_for_pull_requests && texts_of(step).any(|it| it.contains('$'))
            {
                removal = Removal::Perhaps(&step.spot);
            }
        }
        removal
    }
}

/// The text in each `contains(….labels.*.name, 'text')`.
fn labels_in(condition: &str) -> impl Iterator<Item = &str> {
    condition.split(".labels").skip(1).filter_map(|rest| rest.split('\'').nth(1))
}

fn texts_of(step: &Step) -> impl Iterator<Item = &str> {
    step.script.iter().chain(step.inputs.values()).map(|it| it.text.as_str())
}

fn names(step: &Step, label: &str) -> bool {
    let is_in_a_label = |it: char| it.is_alphanumeric() || "-_:".contains(it);
    let has_it = |text: &str| {
        text.match_indices(label).any(|(at, _)| {
            !text[..at].ends_with(is_in_a_label)
                && !text[at + label.len()..].starts_with(is_in_a_label)
        })
    };
    let mut variables = step.variables.values().flat_map(|it| &it.texts);
    texts_of(step).any(has_it) || variables.any(|it| **it == *label)
}
