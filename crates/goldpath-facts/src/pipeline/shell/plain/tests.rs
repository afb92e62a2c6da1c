use proptest::prelude::*;

use super::statements;
use crate::pipeline::shell::lower::parse;
use crate::pipeline::shell::syntax::Statement;

const WORD: &str = r#"(go|do|-a|--b=c|\./x|a:b,c|@s/p|1|\*|\+|%|=|é|\$\{B\}|'a b'|''|""|"a \$A"|"\$\{B:-c\} #"|"\$\(go 1\)"|"a `go`"|\$'a\\n'|\$\{!A\}|"\$\{A\[1\]:-b\}"|\$\{B:-'c'\}|\$\(\(2 \* \(A - 1\)\)\))"#;

fn command() -> String {
    format!(
        r#"(A=b )?(go|\./x|\$A|"\$A"/b)(( |\t| \\\n ){WORD}){{0,3}}( (>>?|2>|<) {WORD}| 3<&0)?"#
    )
}

fn scripts() -> impl Strategy<Value = String> {
    let command = command();
    let line = format!(r"({command}( && | \|\| | \| )){{0,2}}{command}");
    proptest::string::string_regex(&line).unwrap().prop_recursive(3, 8, 2, |inner| {
        let forms = prop::sample::select(vec![
            "«\n# a\n»",
            "«; »",
            "if «; then\n»\nfi",
            "if a; then «; elif [ -n \"$A\" ]; then b; else »; fi",
            "for a in b \"$C\"; do\n«\ndone\n»",
            "while «; do »; done",
            "for a; do «; done\nfor b do »; done",
            "case $A in\n  a|b) «;;\n  *)\n»\n;;\nesac",
            "f() {\n«\n}\n{ »; } >> log",
            "if [[ $A =~ ^(a|b)[0-9]+$ ]]; then «; fi\n»",
            "a \"`b \\\"c\\\"`\"\n«\n»",
            "for a in {1..3}; do «; done\nfor ((i = 0; i < 3; i++)); do »; done",
            "while (($# > 0)); do «; done\nA[1]=b\n»",
            "if [[ ( $A == b || $A > 1 ) && ! -f c ]]; then «; fi\n»",
            "A=`go 1 | b`\n«\n»",
            "( « )\nexport A=$( » ) B",
            "a &\nA=(b \"c\")\n«\n[[ $A != b && -z $C ]] || { »; }",
        ]);
        (forms, inner.clone(), inner)
            .prop_map(|(form, one, other)| form.replace('«', &one).replace('»', &other))
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(500))]
    #[test]
    fn it_reads_what_the_grammar_reads(script in scripts()) {
        let (plain, full) = (statements(&script), parse(&script));
        prop_assert!(plain.is_some());
        // The grammar refuses some valid words, such as `a@b` for a program.
        if let Some(plain) = plain.filter(|_| full.broken.is_none()) {
            prop_assert_eq!(format!("{plain:?}"), format!("{:?}", full.statements));
        }
    }

    #[test]
    fn no_text_makes_it_panic(text in r#"(if|then|fi|<<|E|é|`|\[|\]|\$|\(|\)|\{|\}|\\|"|'|;|#|=| |\n){0,12}"#) {
        drop(statements(&text));
    }
}

#[test]
fn it_leaves_errors_and_rare_forms_to_the_grammar() {
    let deep = format!("{}a{}", "( ".repeat(50), " )".repeat(50));
    let errors = [
        "if a",
        "if a; then fi",
        "a &&\n",
        "a 'b",
        "a; ; b",
        "a )",
        "{ a }",
        "fi",
        "a >",
        "[[ $A== b ]]",
        "a[ b",
        "a `b",
        "[[ ( a ]]",
    ];
    let rare =
        ["a `b \\`c\\``", "((a) | b)", "a b{1..3}", "a |& b", "A[$(a)]=b", "a <<E\nb", &deep];
    for script in errors.into_iter().chain(rare) {
        assert!(statements(script).is_none(), "{script}");
    }
}

#[test]
fn a_here_document_is_no_statement_and_its_line_goes_on() {
    let script = "a <<-'E' && b\n\tfi 'c\n\tE\nd";
    let found = statements(script).unwrap();
    let [Statement::Chain(links), Statement::Command(last)] = &found[..] else { panic!() };
    let [(_, Statement::Command(first)), _] = &links[..] else { panic!() };
    assert_eq!(&script[first.here_document.clone().unwrap()], "\tfi 'c\n");
    assert_eq!(last.name(), Some("d"));
}
