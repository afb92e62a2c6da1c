//! Which files start a pipeline, and which service reads each.

use goldpath_tree::{Role, paths};

use super::{azure, circleci, gitlab, jenkins, services, travis};
use crate::FileId;
use crate::pipeline::reader::Reader;

/// Gets all of a service's files at once, since some of them may only be parts of the others.
type Read = fn(&mut Reader<'_>, &[FileId]);

/// The globs, from the root, of each service's files. GitHub's are read apart, and first.
const SYSTEMS: [(&[&str], Read); 17] = [
    (&[".gitlab-ci.{yml,yaml}"], gitlab::read),
    (azure::OWN_FILES, azure::read),
    (&[".circleci/**/*.{yml,yaml}"], circleci::read),
    // It picks its own by their names.
    (&["**"], jenkins::read),
    (&[".travis.{yml,yaml}"], travis::read),
    (
        &[".drone.{yml,yaml}", ".woodpecker.{yml,yaml}", ".woodpecker/**/*.{yml,yaml}"],
        services::drone::read,
    ),
    (&[".cirrus.{yml,yaml}"], services::cirrus::read),
    (&["{,.}appveyor.{yml,yaml}"], services::appveyor::read),
    (&[".bazelci/presubmit.{yml,yaml}"], services::bazel_ci::read),
    (&["bitbucket-pipelines.{yml,yaml}"], services::bitbucket::read),
    (&["buildspec.{yml,yaml}"], services::codebuild::read),
    (&[".buildkite/**/*.{yml,yaml}"], services::buildkite::read),
    (&[".semaphore/**/*.{yml,yaml}"], services::semaphore::read),
    (&[".build.{yml,yaml}", ".builds/*.{yml,yaml}"], services::sourcehut::read),
    (&[".pre-commit-config.yaml"], services::pre_commit_ci::read),
    (
        &[
            ".{ci,harness,tekton}/**/*.{yml,yaml}",
            "{bitrise,cloudbuild,codefresh,delivery,screwdriver,wercker}.{yml,yaml}",
        ],
        services::unnamed::read,
    ),
    (&[".{taskcluster,zuul}.{yml,yaml}"], services::unnamed::guess),
];

pub fn read_others(reader: &mut Reader<'_>) {
    let may_be_one = |path: &str| {
        let name = paths::name(path);
        path.starts_with('.')
            || name.len() == path.len()
            || jenkins::is_jenkinsfile(name)
            || name.contains("azure-pipeline")
    };
    let all = reader.inventory.files().iter().enumerate();
    let candidates: Vec<_> =
        all.filter(|(_, file)| file.role == Role::Product && may_be_one(&file.path)).collect();
    azure::read(reader, &azure::elsewhere(reader.inventory));
    for (globs, read) in SYSTEMS {
        let own = candidates.iter().filter(|(_, file)| {
            globs.iter().any(|glob| goldpath_tree::glob_matches(glob, &file.path))
        });
        read(reader, &own.map(|(id, _)| *id).collect::<Vec<_>>());
    }
}
