//! What the name of another repository's workflow says that it does not do.

use goldpath_document::Node;
use goldpath_tree::paths;

use crate::tool::Purpose::{self, Audit, CheckFormat, CheckTypes, Format, Lint, Scan, Test};

/// Work that judges no code.
const CHORES: [&str; 24] = [
    "announce",
    "assign",
    "bump",
    "changelog",
    "cleanup",
    "comment",
    "crowdin",
    "dco",
    "deploy",
    "docs",
    "green",
    "issue",
    "jira",
    "label",
    "license",
    "merge",
    "mirror",
    "notif",
    "pages",
    "promote",
    "slack",
    "sync",
    "translat",
    "welcome",
];
/// Work that may test or lint the code, and is no search for security flaws.
const BUILDS: [&str; 13] = [
    "build", "coverage", "e2e", "fmt", "format", "lint", "package", "publish", "pypi", "release",
    "test", "tox", "wheel",
];
/// With one of these in the calling job, it may be anything.
const HINTS: [&str; 10] =
    ["analy", "audit", "codeql", "quality", "sast", "scan", "secur", "snyk", "sonar", "vuln"];

/// Nothing for a name such as `ci.yml` or `checks.yml`.
pub fn ruled_out(reference: &str, job: Node<'_>) -> &'static [Purpose] {
    let file = paths::stem(reference.split('@').next().unwrap_or_default()).to_lowercase();
    let has = |starts: &[&str]| {
        let mut words = file.split(|c: char| !c.is_alphanumeric());
        words.any(|word| starts.iter().any(|it| word.starts_with(it)))
    };
    let job = job.value.to_string().to_lowercase();
    if HINTS.iter().any(|it| job.contains(it)) || has(&["ci", "check"]) {
        &[]
    } else if has(&BUILDS) {
        &[Scan, Audit]
    } else if has(&CHORES) {
        &[Test, Lint, Format, CheckFormat, CheckTypes, Scan, Audit]
    } else {
        &[]
    }
}
