//! What a program in Python or JavaScript does with other programs, as far as its text shows.

use std::sync::LazyLock;

use goldpath_tree::{Role, paths};
use regex::Regex;

use crate::FileId;
use crate::lexing::fixed_regex;
use crate::pipeline::reader::Reader;

/// Generous, since a helper from another file may do the starting.
static MAY_START: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r"(?i-u)subprocess|child_process|spawn|exec|popen|shell|command|cmd|plumbum|pexpect|\bzx\b|\$`|\$\(|\bsh\b|(run\w*|call|system|resolve|import\w*|\bx)\(",
    )
});
static STARTS: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?-u)subprocess|child_process|execa|cross-spawn|\bos\.exec"));
static PASSES_ON_FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r"(?-u)(\bexit|SystemExit)\(\s*[a-z_]|exitCode = [a-z]|exec(File)?Sync\(|check_call\(|check=True|\bos\.exec",
    )
});
static TAKES_ARGUMENTS: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"argv\.slice\([23]\)|argv\[1:\]"));
static RUNS_TESTS_ITSELF: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r#"(unittest|pytest|tornado\.testing|absltest)\.main\(|TextTestRunner\(|\.run_tests\(|node:(test|assert)|['"](assert|tape)['"]|^(await )?(describe|test|it)\(['"]|new Mocha\(|jest\.run\(|startVitest\(|@japa/runner|@vscode/test-electron|execute_from_command_line\(.*['"]test['"]|argv\b.*[\[ ]['"]test['"]"#,
    )
});
static NAMES_A_TEST_RUNNER: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r#"[(\[] ?(['"`](npx |python3? -m )?|.*['"]-m['"], ['"])(pytest|unittest|jest|mocha|vitest|ava)['"` ]"#,
    )
});

fn has(reader: &Reader<'_>, id: FileId, mark: &Regex) -> bool {
    let is_marked = |text: &str| {
        let mut code = text.lines().map(str::trim_start).filter(|it| !it.starts_with(['#', '/']));
        code.any(|line| mark.is_match(line))
    };
    reader.inventory.with_text(id, is_marked).unwrap_or_default()
}

fn fails_with_its_child(reader: &Reader<'_>, id: FileId) -> bool {
    has(reader, id, &STARTS) && has(reader, id, &PASSES_ON_FAILURE)
}

/// In a file that cannot, a string that reads like a command is only text.
pub fn may_start_programs(reader: &Reader<'_>, id: FileId) -> bool {
    let language = reader.inventory.files()[id].language.map(|it| it.name);
    !matches!(language, Some("python" | "javascript" | "typescript")) || has(reader, id, &MAY_START)
}

/// It starts its own arguments as a command, and fails when that does.
pub fn is_a_wrapper(reader: &Reader<'_>, id: FileId) -> bool {
    has(reader, id, &TAKES_ARGUMENTS) && fails_with_its_child(reader, id)
}

pub fn is_named_as_tests(reader: &Reader<'_>, id: FileId) -> bool {
    const NAMES: [&str; 8] = [
        "test",
        "tests",
        "quicktest",
        "runtest",
        "runtests",
        "runalltests",
        "rununittests",
        "testrunner",
    ];
    let file = &reader.inventory.files()[id];
    let stem = paths::stem(&file.path).replace(['-', '_'], "").to_lowercase();
    NAMES.contains(&&*stem)
        || file.role == Role::Test
            && (stem.contains("test") || ["index", "run", "runner", "main"].contains(&&*stem))
}

/// It is named as tests are, and it asserts or starts a test framework.
pub fn is_a_test_suite(reader: &Reader<'_>, id: FileId) -> bool {
    is_named_as_tests(reader, id)
        && (has(reader, id, &RUNS_TESTS_ITSELF)
            || has(reader, id, &NAMES_A_TEST_RUNNER) && fails_with_its_child(reader, id))
}

/// It is named for other work, and has no word of tests.
pub fn is_a_chore(reader: &Reader<'_>, id: FileId) -> bool {
    const WORK: [&str; 14] = [
        "build",
        "bump",
        "bundle",
        "clean",
        "codegen",
        "copy",
        "download",
        "gen",
        "generate",
        "postbuild",
        "postinstall",
        "prebuild",
        "sync",
        "update",
    ];
    let file = &reader.inventory.files()[id];
    let speaks_of_tests =
        |text: &str| ["test", "Test", "assert", "spec"].iter().any(|it| text.contains(it));
    file.role == Role::Product
        && paths::stem(&file.path).split(['-', '_', '.']).any(|it| WORK.contains(&it))
        && reader.inventory.with_text(id, speaks_of_tests) == Ok(false)
}
