//! Commands and actions as the lists of a detector name them.

use goldpath_tree::wildcard_matches;

use crate::pipeline::model::{Run, RunKind};
use crate::tool::{Pattern, program_name};

/// Whether it is one of these, each a program with any arguments: `gpg|gpg2 --verify`.
pub fn is_one_of(run: &Run, commands: &[String]) -> bool {
    let written = program_name(&run.program);
    let is_it = |command: &String| {
        let (names, arguments) = command.split_once(' ').unwrap_or((command, ""));
        names
            .split('|')
            .any(|it| it.eq_ignore_ascii_case(&run.name) || it.eq_ignore_ascii_case(&written))
            && run.fits(&Pattern(arguments.into()))
    };
    run.kind == RunKind::Command && commands.iter().any(is_it)
}

/// Whether a `uses` names this action, at any version.
pub fn names_action(uses: &str, action: &str) -> bool {
    let name = uses.split('@').next().unwrap_or_default();
    wildcard_matches(&action.to_lowercase(), &name.to_lowercase())
}
