//! `setup.py` and `setup.cfg`. Each function says whether the file describes a project at all.

use std::sync::LazyLock;

use goldpath_document::{Lines, Site};
use goldpath_tree::Problem;
use regex::Regex;

use super::requirement::{declare, kind_of_group};
use crate::lexing::fixed_regex;
use crate::package::{DependencyKind, Package};

static NAME: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r#"(?-u)\bname\s*=\s*["']([\w.-]+)["']"#));
static REQUIRES: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?-u)\binstall_requires\s*=\s*(\w*)"));
static LIST_TOKEN: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r#""[^"\n]*"|'[^'\n]*'|#.*|[\])]"#));

pub fn fill_from_script(package: &mut Package, path: &str, text: &str) -> bool {
    if !text.contains("setuptools") && !text.contains("distutils") {
        return false;
    }
    if let Some(name) = NAME.captures(text) {
        package.name = name[1].to_owned();
    }
    let Some(found) = REQUIRES.captures(text) else { return true };
    let start = match &found[1] {
        "" => Some(found.get_match().end()),
        variable => text.find(&format!("\n{variable} = ")).map(|at| at + variable.len() + 4),
    };
    let lines = Lines::of(text);
    let Some(start) = start.filter(|&at| text[at..].starts_with(['[', '('])) else {
        let line = lines.position(found.get_match().start()).line;
        package
            .problems
            .push(Problem::new(path, "computes its requirements when it runs").on_line(line));
        return true;
    };
    for token in
        LIST_TOKEN.find_iter(&text[start..]).take_while(|it| !matches!(it.as_str(), "]" | ")"))
    {
        let site = Site::in_text(&lines, start + token.start()..start + token.end());
        declare(
            package,
            path,
            token.as_str().trim_matches(['"', '\'']),
            DependencyKind::Runtime,
            site,
        );
    }
    true
}

pub fn fill_from_config(package: &mut Package, path: &str, text: &str) -> bool {
    let (mut section, mut key, mut is_project) = ("", "", false);
    let (lines, mut kind) = (Lines::of(text), DependencyKind::Runtime);
    for (line, number) in text.lines().zip(1..) {
        let mut value = line;
        if let Some(name) = line.trim_end().strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            (section, key) = (name, "");
        } else if let Some((name, rest)) =
            line.split_once('=').filter(|_| line.starts_with(char::is_alphabetic))
        {
            (key, value, kind) = (name.trim(), rest, kind_of_group(name));
        }
        let site = || Site::on_line(&lines, number, value);
        match (section, key) {
            ("metadata", "name") if !value.trim().is_empty() => {
                (package.name, is_project) = (value.trim().to_owned(), true)
            }
            ("options", "install_requires") => {
                declare(package, path, value, DependencyKind::Runtime, site())
            }
            ("options.extras_require", _) => declare(package, path, value, kind, site()),
            _ => {}
        }
        is_project |= section == "options";
    }
    is_project
}
