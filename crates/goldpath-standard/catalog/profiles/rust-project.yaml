format: 1
id: rust-project
name: Rust project
version: 2.0.0
description: A Cargo package or workspace, whether it ships a library or a program.
extends: repository-baseline@2.0.0
stack-signals: [rustPackage, rustMainLanguage]
rules:
  - id: rust.lockfile
    severity: required
    description: Every program has a committed Cargo.lock.
    why: Without it, two builds of one commit get different dependencies. A library may do without.
    fix: Take Cargo.lock out of .gitignore, run `cargo generate-lockfile` and commit the file.
    scope: every-package
    applies-when: rustProgram
    signal: rustLockfile
  - id: rust.ci-locked
    severity: recommended
    description: CI fails when a program's Cargo.lock is out of date.
    why: Cargo rewrites a stale lock file without asking, so CI can pass on versions that nobody committed.
    fix: Pass `--locked` to the Cargo command that builds or tests in CI.
    applies-when: rustLockedProgram
    signal: rustCiLocked
  - id: rust.bounded-versions
    severity: required
    description: No dependency from a registry accepts every version.
    why: A requirement of `*` lets an update take the next breaking release, and crates.io refuses to publish it.
    fix: Replace `*` with the version that you build against, such as `1.4`.
    signal: rustWildcardDependencies
    expected: false
  - id: rust.edition
    severity: recommended
    description: Every package names its edition.
    why: A package that names none is compiled as Rust 2015, which has no async functions.
    fix: Run `cargo fix --edition` and set `edition` under [package], or inherit it with `edition.workspace = true`.
    scope: every-package
    applies-when: rustPackage
    signal: rustEdition
  - id: rust.compiler-version
    severity: recommended
    description: Every publishable package says which compiler it needs.
    why: >-
      Cargo can then choose dependencies that fit, and an old compiler gets one clear message. For a program, a
      toolchain file that names a version will do.
    fix: Set `rust-version` under [package], or inherit it. An application may pin a version in rust-toolchain.toml instead, for its internal crates too.
    scope: every-package
    applies-when: rustPublishable
    signal: rustCompilerVersion
  - id: rust.workspace-resolver
    severity: recommended
    description: A workspace with no root package names its resolver.
    why: It otherwise gets resolver 1 whatever its members' editions, and features meant for tests leak into releases.
    fix: Set `resolver = "3"` under [workspace], or "2" for compilers older than 1.84.
    applies-when: rustVirtualWorkspace
    signal: rustImplicitResolver
    expected: false
  - id: rust.tests
    workflow: generate-tests
    severity: required
    description: The Rust code has tests.
    why: "`cargo test` also succeeds when there is nothing to run."
    fix: "Add `#[test]` functions beside the code, or under tests/."
    signal: rustTests
  - id: rust.format
    severity: recommended
    description: CI checks the formatting.
    why: Unformatted code turns up later as noise in someone else's change.
    fix: Run `cargo fmt --all --check` in CI.
    signal: rustCiFormat
  - id: rust.clippy
    severity: recommended
    description: CI runs Clippy.
    why: It finds mistakes that compile, such as a lock held across an await.
    fix: Run `cargo clippy --workspace --all-targets -- -D warnings` in CI.
    signal: rustCiClippy
  - id: rust.advisories
    severity: recommended
    description: CI checks the locked dependencies against security advisories, even if it only reports.
    why: >-
      A locked version stays in use after a flaw in it is published. Dependabot alerts are a forge setting and cannot
      be seen from here.
    fix: Run `cargo audit` or `cargo deny check advisories` in CI, also on a schedule.
    applies-when: rustLockedPackage
    signal: rustCiAdvisories
  - id: rust.unsafe-explained
    severity: recommended
    description: A file with unsafe blocks has a safety comment.
    why: The compiler cannot check these blocks, so a reviewer needs the author's reasons.
    fix: "Put a `// SAFETY:` comment above each block. Clippy's `undocumented_unsafe_blocks` lint keeps it so."
    signal: rustUnexplainedUnsafe
    expected: false
