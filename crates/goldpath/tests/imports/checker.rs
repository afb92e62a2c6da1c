//! The check itself, on small crates.

use std::fs;

use crate::circles;

fn report(files: &[(&str, &str)]) -> String {
    let source = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = source.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    circles::of_crate(source.path()).iter().map(ToString::to_string).collect()
}

/// Whether `a.rs`, with this text, imports from `b/inner.rs`, which imports from it.
fn closes_a_circle(text: &str) -> bool {
    let inner = "use crate::a::A; pub struct B; pub fn make() {} fn hidden() {} words! { Word {} }";
    let report = report(&[
        ("lib.rs", "mod a; mod b; pub use b::B as Renamed;"),
        ("a.rs", &format!("pub struct A; {text}")),
        ("b/mod.rs", "pub mod inner; pub use inner::*;"),
        ("b/inner.rs", inner),
    ]);
    !report.is_empty()
}

#[test]
fn a_circle_is_printed_with_the_imports_that_form_it() {
    let report = report(&[
        ("main.rs", "mod a; mod b; mod leaf;\npub struct Root;\nfn main() { a::run() }"),
        ("a.rs", "use crate::leaf::Leaf;\nuse crate::b::{One, Two};\npub fn run() {}"),
        ("b.rs", "pub struct One(super::Root); pub struct Two;"),
        ("leaf.rs", "pub struct Leaf;"),
    ]);
    let expected = "3 files import each other:
  a.rs:2 -> b.rs: One, Two
  b.rs:1 -> main.rs: Root
  main.rs:3 -> a.rs: run
";
    assert_eq!(report, expected);
}

#[test]
fn every_way_to_name_an_item_is_an_import() {
    for text in [
        "use crate::b::inner::B;",
        "use super::b::B;",
        "use crate::Renamed;",
        "use crate::b::Word;",
        "use crate::b::{self as other}; fn f() { other::make() }",
        "use crate::b::*; fn f() { let make = make(); }",
        "pub use crate::b::B; fn f(_: B) {}",
        "fn f() { use crate::b::make; }",
        "fn f() -> Vec<self::super::b::B> {}",
        "fn f() { crate::b::B::new(); }",
        "fn f() { vec![(1, crate::b::make())]; }",
        "use crate::b; fn f() { vec![C { ..b::make() }]; }",
        "macro_rules! m { () => { $crate::b::make() } }",
        "struct C { #[serde(default = \"crate::b::make\")] field: u8 }",
        "struct C { #[arg(value_parser = crate::b::make)] field: u8 }",
        "mod inline { impl super::super::b::B {} }",
        "#[cfg(not(test))] use crate::b::B;",
    ] {
        assert!(closes_a_circle(text), "{text}");
    }
}

#[test]
fn re_exports_tests_and_namesakes_are_no_imports() {
    for text in [
        "pub use crate::b::B;",
        "#[cfg(test)] use crate::b::B;",
        "#[cfg(all(test, unix))] mod tests { use crate::b::B; }",
        "impl A { #[cfg(test)] fn f(_: crate::b::B) {} }",
        "/// See [`crate::b::B`].\nfn f() { \"crate::b::B\"; }",
        "use other::B; use crate::b::*; fn f(_: B) {}",
        "use crate::b::*; fn f(make: u8) { make; hidden(); }",
        "use crate::b::*; fn f() { vec![A.make()]; }",
    ] {
        assert!(!closes_a_circle(text), "{text}");
    }
}
