//! Where a command is shown, and what is said of one that almost counts.

use super::{WORKFLOW, workflow};
use crate::support::judge;

#[test]
fn a_command_in_a_block_has_its_own_span_text_and_pointer() {
    let script = workflow("echo é && cargo \\\n  test ${{ vars.FLAGS }}; lint");
    let found = judge("{runs: test}", &[(WORKFLOW, &script)]).found.remove(0);
    let (start, end) = (found.span.start, found.span.end);
    assert_eq!([start.line, start.column, end.line, end.column], [7, 21, 8, 35]);
    assert_eq!(found.text, "cargo test ${{ vars.FLAGS }}");
    assert_eq!(found.pointer.as_deref(), Some("/jobs/a/steps/0/run"));
}

#[test]
fn a_query_shows_the_matching_line_of_a_block_and_keeps_its_identity() {
    let script = workflow("setup\nsudo make");
    let found = judge("{path: '*.yml', query: $..run, matches: sudo}", &[(WORKFLOW, &script)])
        .found
        .remove(0);
    assert_eq!(
        (found.line, found.text.as_str(), found.known_as.as_deref()),
        (8, "sudo make", Some("- run: |"))
    );
}

#[test]
fn a_test_that_almost_counts_says_why_not() {
    let why = |files: &[(&str, &str)]| judge("{runs: test}", files).missed.remove(0).text;
    assert_eq!(
        why(&[(WORKFLOW, &workflow("pytest || true"))]),
        "`pytest` does not count: `||` swallows its failure"
    );
    let by_hand = workflow("make").replace("on: push", "on: workflow_dispatch");
    assert_eq!(
        why(&[(WORKFLOW, &by_hand), ("Makefile", "all:\n\tgo test\n")]),
        "`go test` does not count: it runs only by hand (.github/workflows/ci.yml:1)"
    );
}

#[test]
fn a_script_that_does_not_parse_is_a_doubt_on_its_line() {
    let doubt = judge("{runs: test}", &[(WORKFLOW, &workflow("setup\nlint )"))]).doubts.remove(0);
    assert_eq!((doubt.path.as_str(), doubt.line), (WORKFLOW, Some(8)));
    assert!(doubt.reason.contains("does not parse"), "{}", doubt.reason);
}
