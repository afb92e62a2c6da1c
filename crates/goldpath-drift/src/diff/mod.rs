//! Classes every difference between two contracts by the stability policy.

mod change;
mod commands;
mod schema;

use std::collections::BTreeSet;

use crate::contract::Contract;
use change::Changes;
pub use change::{Change, Class};

pub struct Diff {
    /// The worst first.
    pub changes: Vec<Change>,
    /// Whether the new major is the one that the changes call for.
    pub major_fits: bool,
}

pub fn diff(old: &Contract, new: &Contract) -> Diff {
    let mut changes = Changes::default();
    changes.members("capabilities", "capability", &old.capabilities, &new.capabilities);
    codes(old, new, &mut changes);
    streams(old, new, &mut changes);
    examples(old, new, &mut changes);
    commands::compare(old, new, &mut changes);
    schema::compare_outputs(
        "errors",
        (old, old.error.as_slice()),
        (new, new.error.as_slice()),
        &mut changes,
    );
    // A change of meaning shows in no contract, so one major more is always allowed.
    let major_fits = new
        .interface
        .checked_sub(old.interface)
        .is_some_and(|step| step == 1 || step == 0 && changes.is_harmless());
    Diff { changes: changes.0.into_iter().collect(), major_fits }
}

fn codes(old: &Contract, new: &Contract, changes: &mut Changes) {
    let exits = |it: &Contract| {
        it.exit_codes.iter().chain(it.error_codes.values()).copied().collect::<BTreeSet<_>>()
    };
    for code in exits(old).symmetric_difference(&exits(new)) {
        match exits(new).contains(code) {
            false => changes.note(Class::Breaking, "exit codes", format!("{code} was removed")),
            true if (0..=5).contains(code) => {
                changes.note(Class::Additive, "exit codes", format!("{code} is new"))
            }
            true => changes.note(
                Class::Breaking,
                "exit codes",
                format!("{code} is new, and outside 0 to 5"),
            ),
        }
    }
    let names = |it: &Contract| it.error_codes.keys().cloned().collect::<Vec<_>>();
    changes.members("error codes", "code", &names(old), &names(new));
    for (code, was) in &old.error_codes {
        if let Some(is) = new.error_codes.get(code).filter(|is| *is != was) {
            changes.note(Class::Breaking, "error codes", format!("`{code}` exits {is}, not {was}"));
        }
    }
    if old.error_code_at.is_some() && old.error_code_at != new.error_code_at {
        changes.note(Class::Breaking, "error codes", "the code moved within the error");
    }
}

fn streams(old: &Contract, new: &Contract, changes: &mut Changes) {
    let (was, is) = (old.streams, new.streams);
    for (kind, was, is) in [("results", was.result, is.result), ("errors", was.error, is.error)] {
        if was != is {
            changes.note(
                Class::Breaking,
                "streams",
                format!("{kind} moved from {} to {}", was.name(), is.name()),
            );
        }
    }
    match (was.logs_on_stderr, is.logs_on_stderr) {
        (false, true) => {
            changes.note(Class::Breaking, "streams", "stderr is no longer silent beside a value")
        }
        (true, false) => {
            changes.note(Class::Additive, "streams", "stderr is now silent beside a value")
        }
        _ => {}
    }
    if old.program != new.program {
        changes.note(
            Class::Breaking,
            "program",
            format!("it is now started as `{}`", new.program.join(" ")),
        );
    }
}

/// An example is a documented use, such as the version probe.
fn examples(old: &Contract, new: &Contract, changes: &mut Changes) {
    let mut unmatched: Vec<_> = new.examples.iter().collect();
    for was in &old.examples {
        let place = format!("example `{}`", was.args.join(" "));
        match unmatched.iter().position(|is| is.args == was.args).map(|at| unmatched.remove(at)) {
            Some(is) if is.exit != was.exit => changes.note(
                Class::Breaking,
                &place,
                format!("it exits {}, not {}", is.exit, was.exit),
            ),
            Some(is) if is.outcome() != was.outcome() => {
                changes.note(Class::Breaking, &place, "it turned between a result and an error")
            }
            Some(_) => {}
            None => changes.note(
                Class::Unjudged,
                &place,
                "it was removed, so nothing shows that it still works",
            ),
        }
    }
}
