//! Where the values in the steps of pipelines come from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use goldpath_tree::{Problem, wildcard_matches};

use super::spot::Spot;
use crate::FileId;

/// Ends the path of a context that is written out with all that it holds, as by `toJSON`.
pub const WHOLE: &str = ".**";

/// Every job, whether or not it can run, once for each way that leads to it.
#[derive(Debug, Default)]
pub struct Flows {
    pub jobs: Vec<TracedJob>,
    /// What could not be traced.
    pub doubts: Vec<(FileId, Problem)>,
    /// The actions under `.github` that no step uses.
    pub unused: Vec<FileId>,
    pub pastes: Vec<Paste>,
    pub unread: Vec<UnreadTemplate>,
}

/// A variable that another service writes into the text of a script.
#[derive(Debug)]
pub struct Paste {
    /// In lower case.
    pub name: String,
    pub spot: Spot,
    /// The files on the way to it, and its own.
    pub files: Vec<FileId>,
}

/// A pipeline in which such variables could not be looked for.
#[derive(Debug)]
pub struct UnreadTemplate {
    /// In lower case, if there is any to be had.
    pub text: Option<String>,
    pub files: Vec<FileId>,
    pub problem: Problem,
}

/// A job, or an action that no job uses.
#[derive(Clone, Debug, Default)]
pub struct TracedJob {
    /// The names of the events that start its workflow.
    pub events: Vec<String>,
    /// What must happen to a pull request for `pull_request_target` to start it, such as `labeled`.
    pub activities: Vec<String>,
    /// For `workflow_run`, the events of the workflows that it waits for, if all of those are here.
    pub upstream: Option<Vec<String>>,
    /// The jobs that come before it, as positions in [`Flows::jobs`].
    pub needs: BTreeSet<usize>,
    /// Its deployment environment, which may ask for an approval.
    pub environment: Option<Spot>,
    /// Those of a local action follow the step that uses it.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub spot: Spot,
    /// The files on the way to it, and its own.
    pub files: Vec<FileId>,
    /// The `if` of each job and step on which it depends.
    pub conditions: Vec<Arc<str>>,
    /// Its own `if`.
    pub condition: Option<Arc<str>>,
    pub uses: Option<String>,
    /// By their names in lower case.
    pub inputs: BTreeMap<String, Template>,
    pub script: Option<Template>,
    /// Its working directory, as it is written.
    pub folder: Option<String>,
    pub variables: Arc<Named>,
}

/// A text with `${{ }}` in it.
#[derive(Clone, Debug)]
pub struct Template {
    pub spot: Spot,
    pub text: String,
    pub expressions: Vec<(Spot, Origins)>,
}

/// What a value may be made of.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// Paths in lower case, such as `github.event.commits.*.message`.
    pub contexts: BTreeSet<String>,
    pub texts: BTreeSet<Arc<str>>,
    /// The commands that print it, and the runner's variables and JavaScript's paths that hold it.
    pub code: BTreeSet<Arc<str>>,
}

/// By names in lower case.
pub type Named = BTreeMap<String, Origins>;

impl Origins {
    /// More than this in one value is a doubt.
    pub const MOST: usize = 256;

    pub fn context(path: String) -> Self {
        Self { contexts: [path].into(), ..Self::default() }
    }

    pub fn text(text: &str) -> Self {
        Self { texts: [text.into()].into(), ..Self::default() }
    }

    pub fn code(code: &str) -> Self {
        Self { code: [code.into()].into(), ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.contexts.len() + self.texts.len() + self.code.len() > Self::MOST
    }

    /// The first piece of code that one of `patterns` matches.
    pub fn find_code(&self, patterns: &[String]) -> Option<&str> {
        let mut code = self.code.iter().map(AsRef::as_ref);
        code.find(|code| patterns.iter().any(|it| wildcard_matches(it, code)))
    }

    /// The contexts that are one of `patterns`, lie inside one, or are written out around one.
    pub fn matching<'s>(&'s self, patterns: &'s [String]) -> impl Iterator<Item = &'s str> {
        /// Where `NAME` stands in `steps.ID.outputs.NAME`.
        const OUTPUT_NAME: usize = 3;
        let fits = |path: &str, pattern: &str| {
            let (known, pattern) = (path.trim_end_matches(WHOLE), pattern.to_lowercase());
            // What a step's output holds is known only once a part of it is picked by its name.
            let is_an_output = known.contains(".outputs.");
            let agree = |(at, (part, wanted))| {
                part == "*" && (!is_an_output || at <= OUTPUT_NAME)
                    || wildcard_matches(wanted, part)
            };
            let is_whole = known != path && !is_an_output;
            known.split('.').zip(pattern.split('.')).enumerate().all(agree)
                && (is_whole || known.split('.').count() >= pattern.split('.').count())
        };
        let found =
            self.contexts.iter().filter(move |path| patterns.iter().any(|it| fits(path, it)));
        found.map(|path| path.trim_end_matches(WHOLE))
    }
}

impl FromIterator<Origins> for Origins {
    fn from_iter<I: IntoIterator<Item = Origins>>(parts: I) -> Self {
        let mut all = Self::default();
        for part in parts {
            if all.is_full() {
                break;
            }
            all.contexts.extend(part.contexts);
            all.texts.extend(part.texts);
            all.code.extend(part.code);
        }
        all
    }
}

impl Template {
    pub fn origins(&self) -> Origins {
        let filled = self.expressions.iter().map(|(_, origins)| origins.clone());
        filled.chain([Origins::text(&self.text)]).collect()
    }
}

/// The names after each `$`, `${` or `$env:` in a line of a script, in lower case.
pub fn variables_in(text: &str) -> impl Iterator<Item = String> {
    text.split('$').skip(1).filter_map(|rest| {
        let rest = rest.strip_prefix('{').unwrap_or(rest).to_lowercase();
        let rest = rest.strip_prefix("env:").unwrap_or(&rest);
        let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        (!name.is_empty()).then(|| name.to_owned())
    })
}

impl Step {
    /// Its own script, or the one that it gives to an action.
    pub fn scripts(&self) -> impl Iterator<Item = &String> {
        self.script.iter().chain(self.inputs.get("script")).map(|it| &it.text)
    }

    /// In its script or the name of its action, in any letter case. `*` is any text.
    pub fn has_text(&self, texts: &[String]) -> bool {
        self.scripts().chain(&self.uses).map(|it| it.to_lowercase()).any(|own| {
            texts.iter().any(|it| wildcard_matches(&format!("*{}*", it.to_lowercase()), &own))
        })
    }
}
