//! Programming languages, as far as the names of their files tell.

use std::fmt;

use goldpath_tree::{Role, paths};

pub static LANGUAGES: [&Language; 9] =
    [&CSHARP, &GO, &JAVA, &JAVASCRIPT, &KOTLIN, &PYTHON, &RUST, &TYPESCRIPT, &TSX];

pub struct Language {
    /// As detectors write it.
    pub name: &'static str,
    /// As people write it.
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    /// The role that the language's naming conventions give a path.
    pub(crate) role_of: fn(&str) -> Role,
    /// The same, for conventions that a package's manifest would overrule.
    pub(crate) role_without_package: fn(&str) -> Role,
}

pub static CSHARP: Language = Language {
    name: "csharp",
    title: "C#",
    extensions: &["cs"],
    role_without_package: |path| match paths::parent(path).split('/').any(is_named_for_tests) {
        true => Role::Test,
        false => Role::Product,
    },
    ..PLAIN
};

pub static GO: Language = Language {
    name: "go",
    title: "Go",
    extensions: &["go"],
    role_of: |path| match path {
        _ if path.ends_with(".pb.go") || path.contains("zz_generated") => Role::Generated,
        _ if path.ends_with("_test.go") => Role::Test,
        _ => Role::Product,
    },
    ..PLAIN
};

pub static JAVA: Language = Language {
    name: "java",
    title: "Java",
    extensions: &["java"],
    role_of: role_of_source_set,
    ..PLAIN
};

pub static JAVASCRIPT: Language = Language {
    name: "javascript",
    title: "JavaScript",
    extensions: &["js", "jsx", "mjs", "cjs"],
    ..SCRIPT
};

/// Without `.kts`, which is for build scripts.
pub static KOTLIN: Language = Language {
    name: "kotlin",
    title: "Kotlin",
    extensions: &["kt"],
    role_of: role_of_source_set,
    ..PLAIN
};

pub static PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    role_of: |path| match paths::stem(path) {
        stem if stem.ends_with("_pb2") || stem.ends_with("_pb2_grpc") => Role::Generated,
        "conftest" | "tests" => Role::Test,
        stem if stem.starts_with("test_") || stem.ends_with("_test") => Role::Test,
        _ => Role::Product,
    },
    ..PLAIN
};

pub static RUST: Language = Language {
    name: "rust",
    title: "Rust",
    extensions: &["rs"],
    role_of: |path| {
        let last_word = paths::stem(path).rsplit('_').next();
        let is_test = matches!(last_word, Some("test" | "tests"))
            || path.split('/').any(|folder| folder == "benches");
        if is_test { Role::Test } else { Role::Product }
    },
    ..PLAIN
};

pub static TYPESCRIPT: Language = SCRIPT;

/// TypeScript by name, but with a syntax of its own.
pub static TSX: Language = Language { extensions: &["tsx"], ..SCRIPT };

const SCRIPT: Language = Language {
    name: "typescript",
    title: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    role_of: |path| match paths::extension(paths::stem(path)) {
        "min" | "bundle" | "generated" => Role::Generated,
        "test" | "spec" | "test-d" | "cy" | "e2e" | "e2e-spec" | "bench" => Role::Test,
        _ => Role::Product,
    },
    ..PLAIN
};

const PLAIN: Language = Language {
    name: "",
    title: "",
    extensions: &[],
    role_of: |_| Role::Product,
    role_without_package: |_| Role::Product,
};

impl Language {
    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().copied().find(|language| language.name == name)
    }

    pub fn of_path(path: &str) -> Option<&'static Self> {
        let extension = paths::extension(path);
        let has_it = |language: &&Self| {
            language.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
        };
        LANGUAGES.iter().copied().find(has_it)
    }

    /// Its position in [`LANGUAGES`].
    #[inline]
    pub fn index(&self) -> usize {
        LANGUAGES.iter().position(|language| std::ptr::eq(*language, self)).unwrap_or_default()
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// The folder below `src` names the source set, such as `integrationTest`.
fn role_of_source_set(path: &str) -> Role {
    let source_set = path.split('/').skip_while(|name| *name != "src").nth(1).unwrap_or_default();
    let is_test = ["it", "jmh", "testFixtures"].contains(&source_set)
        || source_set.ends_with("Test")
        || source_set.ends_with("-test");
    if is_test { Role::Test } else { Role::Product }
}

/// `Shop.Tests`, `UnitTests` and `Shop.TestHelpers` are; `Contest` and `TestDrive.Api` are not.
pub(crate) fn is_named_for_tests(name: &str) -> bool {
    const KINDS: [&str; 7] = ["", "unit", "integration", "functional", "acceptance", "e2e", "arch"];
    const SUPPORT: [&str; 7] = ["base", "common", "helper", "helpers", "kit", "utilities", "utils"];
    name.split(['.', '-', '_']).any(|part| {
        let lower = part.to_ascii_lowercase();
        let kind = lower.strip_suffix("tests").or(lower.strip_suffix("test"));
        part.ends_with("Tests")
            || kind.is_some_and(|kind| KINDS.contains(&kind))
            || lower.strip_prefix("test").is_some_and(|rest| SUPPORT.contains(&rest))
    })
}
