//! What a tool's own configuration makes of every run of it.

mod gradle;
mod pom;
mod tsconfig;

use super::model::Run;
use super::reader::Reader;
use crate::tool::{Purpose, Settings};

/// Those that count beside the `given` ones.
pub fn options(
    reader: &mut Reader<'_>,
    settings: Settings,
    folder: &str,
    given: &[String],
) -> Vec<String> {
    match settings {
        Settings::Pom => pom::options(reader, folder, given),
        Settings::Gradle | Settings::Tsconfig => Vec::new(),
    }
}

/// Takes from a run what its arguments promise and its configuration undoes.
pub fn weaken(reader: &mut Reader<'_>, settings: Settings, run: &mut Run) {
    match settings {
        Settings::Tsconfig if tsconfig::checks_nothing(reader, run.folder(), &run.arguments) => {
            run.purposes.retain(|it| *it != Purpose::CheckTypes);
        }
        Settings::Gradle
            if run.purposes.contains(&Purpose::Test)
                && !run.arguments.operands().any(|it| it.contains("Test"))
                && gradle::ignores_failed_tests(reader, run.folder()) =>
        {
            run.frame.forgive("its build script sets ignoreFailures for the tests", &run.spot);
        }
        _ => {}
    }
}
