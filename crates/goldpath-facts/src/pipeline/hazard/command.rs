//! Commands and actions as the lists of a detector name them.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::fast::RandomState;
use goldpath_tree::wildcard_matches;

use crate::pipeline::model::{Run, RunKind};
use crate::tool::{Pattern, program_name};

/// Lists of commands, each a program with any arguments: `gpg|gpg2 --verify`.
pub struct CommandLists<'l, const N: usize>(
    /// By a program's name in lower case: a list's position, and the arguments that it asks for.
    HashMap<Cow<'l, str>, Vec<(usize, &'l str)>, RandomState>,
);

impl<'l, const N: usize> CommandLists<'l, N> {
    pub fn of(lists: [&'l [String]; N]) -> Self {
        let mut by_name = HashMap::<_, Vec<_>, _>::default();
        for (list, commands) in lists.into_iter().enumerate() {
            for command in commands {
                let (names, arguments) = command.split_once(' ').unwrap_or((command, ""));
                for name in names.split('|') {
                    by_name.entry(in_lower_case(name)).or_default().push((list, arguments));
                }
            }
        }
        Self(by_name)
    }

    /// For each list, whether it has the run.
    pub fn with(&self, run: &Run) -> [bool; N] {
        let mut found = [false; N];
        // Only a tool has another name than its program's.
        let is_renamed = *run.name != *run.program;
        let written = (is_renamed && run.tool.is_some()).then(|| program_name(&run.program));
        let names = [Some(&*run.name), written.as_deref(), is_renamed.then_some(&run.program)];
        for name in names.into_iter().flatten().filter(|_| run.kind == RunKind::Command) {
            for &(list, arguments) in self.0.get(&*in_lower_case(name)).into_iter().flatten() {
                found[list] = found[list] || run.fits(&Pattern(arguments.into()));
            }
        }
        found
    }
}

fn in_lower_case(name: &str) -> Cow<'_, str> {
    let has_capitals = name.bytes().any(|it| it.is_ascii_uppercase());
    if has_capitals { name.to_ascii_lowercase().into() } else { name.into() }
}

/// Whether a `uses` names this action, at any version.
pub fn names_action(uses: &str, action: &str) -> bool {
    let name = uses.split('@').next().unwrap_or_default();
    wildcard_matches(&action.to_lowercase(), &name.to_lowercase())
}
