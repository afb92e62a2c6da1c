//! The services whose jobs are plain lists of commands.

pub mod appveyor;
pub mod bazel_ci;
pub mod bitbucket;
pub mod buildkite;
pub mod cirrus;
pub mod codebuild;
pub mod drone;
mod job;
pub mod pre_commit_ci;
pub mod semaphore;
pub mod sourcehut;
pub mod unnamed;
