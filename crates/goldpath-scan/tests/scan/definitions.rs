use goldpath_scan::Fault;

use crate::support::compile;

#[test]
fn each_fault_points_at_its_key() {
    let faults = [
        ("{}", "/detect", "needs a test"),
        ("{call: A, text: b}", "/detect/call", "two tests"),
        ("{any: [{path: a}, {text: '('}]}", "/detect/any/1/text", "unclosed group"),
        ("{not: {all: [{path: a}, {}]}}", "/detect/not/all/1", "needs a test"),
        ("{path: a, except: {text: b}}", "/detect/except/0", "filters and no test"),
        ("{text: a, unless: b}", "/detect/unless", "only goes with `query`, `ci`"),
        ("{call: 'Start()'}", "/detect/call", "not a name"),
        ("{call: A, matches: b}", "/detect/matches", "only goes with `query`"),
        ("{call: A, language: cobol}", "/detect/language", "csharp"),
        ("{code: 'a('}", "/detect/code", "needs the `language`"),
        ("{code: 'a(', language: csharp}", "/detect/code", "does not parse"),
        ("{code: 'a($X)', language: csharp, where: {Y: {matches: b}}}", "/detect/where", "$Y"),
        ("{query: 'a.b', path: a}", "/detect/query", "not JSONPath"),
        ("{path: '{a'}", "/detect/path", "does not parse"),
        ("{not: {signal: nowhere}}", "/detect/not/signal", "no signal `nowhere`"),
    ];
    for (detector, pointer, cause) in faults {
        let error = compile(&format!("a: {detector}")).err().unwrap();
        assert_eq!(error.pointer, pointer, "{detector}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_cycle_is_named() {
    let error = compile("{a: {signal: b}, b: {not: {signal: a}}}").err().unwrap();
    assert_eq!(error.fault, Fault::Cycle(["a", "b", "a"].map(String::from).to_vec()));
}

#[test]
fn signals_that_multiply_are_refused() {
    let level = |n| format!("s{n}: {{all: [{{signal: s{m}}}, {{signal: s{m}}}]}}\n", m = n + 1);
    let signals: String = (0..40).map(level).collect();
    let error = compile(&format!("a: {{signal: s0}}\n{signals}s40: {{path: x}}")).err().unwrap();
    assert!(error.to_string().contains("expands to more than"), "{error}");
}
