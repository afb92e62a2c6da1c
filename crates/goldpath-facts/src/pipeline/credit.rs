//! What the other commands of a job make of a formatter or of tests.

use super::model::Run;
use crate::tool::Purpose;

/// A formatter checks the formatting when a later command of its job fails on changed files.
pub fn credit_formatters(job: &mut [Run]) {
    let is_of_one_cell = |run: &Run| {
        let first = run.chain().into_iter().find(|it| it.label.is_none()).map(|it| &it.spot);
        let spot = first.unwrap_or(&run.spot);
        spot.source().lines().text(spot.line()).contains("matrix.")
    };
    let mut watched_in = None;
    for run in job.iter_mut().rev() {
        if run.purposes.contains(&Purpose::Format)
            && watched_in.is_some_and(|cell| cell == run.frame.cell || !is_of_one_cell(run))
        {
            run.purposes.push(Purpose::CheckFormat);
        }
        if run.purposes.contains(&Purpose::CheckChanges) && run.forgiven().is_none() {
            watched_in = Some(run.frame.cell);
        }
    }
}

/// Tests whose own failure is let pass still fail the job when a later command judges their results.
pub fn credit_tests(job: &mut [Run]) {
    let judges = |it: &Run| it.purposes.contains(&Purpose::CheckResults) && it.forgiven().is_none();
    let last = job.iter().rposition(judges).unwrap_or(0);
    for run in job[..last].iter_mut().filter(|it| it.purposes.contains(&Purpose::Test)) {
        run.frame.forgiven = None;
    }
}

/// A check finds nothing in code that was just formatted. Each may be under a condition, so it is a doubt.
pub fn doubt_checks_after_rewrites(job: &mut [Run]) {
    let mut rewrites = Vec::<usize>::new();
    for at in 0..job.len() {
        let (run, does) = (&job[at], |it| job[at].purposes.contains(&it));
        let covers = |rewrite: &&usize| {
            let rewrite = &job[**rewrite];
            rewrite.name == run.name
                && (rewrite.folder(), rewrite.frame.cell) == (run.folder(), run.frame.cell)
                && rewrite.triggers() == run.triggers()
                && (takes_all(rewrite) || rewrite.arguments.operands().eq(run.arguments.operands()))
        };
        if !does(Purpose::CheckFormat) {
            let only_prints = || run.arguments.has("-d|-l") && !run.arguments.has("-w");
            rewrites.extend((does(Purpose::Format) && !only_prints()).then_some(at));
        } else if let Some(&rewrite) =
            rewrites.iter().rev().take(8).find(covers).filter(|_| !does(Purpose::Lint))
        {
            let spot = job[rewrite].spot.clone();
            job[at].frame.guess("formats the code before its formatting is checked", &spot);
        }
    }
}

fn takes_all(run: &Run) -> bool {
    run.arguments.operands().any(|it| matches!(it, "." | "./..."))
}
