tools:
  cargo:
    names: [cross, xx-cargo]
    ecosystem: cargo
    values: [-Z, --config, --color, --target, --target-dir, --features, -F, --profile, -j, --jobs, --exclude, --bin, --example, --test,
      --bench, --message-format, --path, --git, --version, --registry, --depth, --exclude-features, --skip, --include-features,
      --group-features, --rust-version, --version-range, --partition, --output-path, --log-group, --optional-deps, --version-step,
      --makefile, --log-level, -L, -A, --allow, -W, --warn, -D, --deny, -c, --ignore, --format, -P, --config-file, --graph, -t, --platform,
      --mutually-exclusive-features, --at-least-one-of]
    folder: [-C, --manifest-path]
    package: [-p, --package]
    every-package: --workspace|--all
    uses:
      - {when: update|upgrade, unless: [update|upgrade *, -p|--package|-w|--workspace], does: update}
      - when: [test|t|tarpaulin|mutants|test-all-features|test-sbf|test-bpf, nextest run|r, insta|pgrx|pgx|leptos|wasi|component test]
        unless: [--no-run|--list, mutants --check]
        does: test
      - {when: llvm-cov, unless: [llvm-cov report|clean|show-env|run, --no-run], does: test}
      - {when: [clippy|cranky|dylint|lclippy, lints clippy], unless: --explain|-V, does: lint}
      - {when: fmt, does: format}
      - {when: [fmt --check, fmt --write-mode=diff], does: check-format}
      - {when: [audit|pants, deny check], unless: [audit fix, deny check *], does: audit}
      - {when: deny check ...advisories|advisory|all, does: audit}
      # `install --locked` takes a stale lock file as it is, even with `--path`.
      - {when: [--locked|--frozen], unless: [...install|binstall|quickinstall|install-update|uninstall, metadata --no-deps], does: install-locked}
      - {when: publish, unless: [--dry-run|--registry], does: publish}
      - {when: hack|miri|careful|minimal-versions|all-features|ndk|xwin|auditable|fc|valgrind|no-dev-deps|matrix|dinghy, follows: command, program: cargo}
      - {when: ws|workspaces exec, follows: command}
      - {when: make, follows: cargo-make}
      - {when: [run|r -p=*xtask*|--package=*xtask*|--bin=*xtask*|--manifest-path=*xtask*], follows: program}
      - {when: [run|r -p=ci|--package=ci|--bin=ci|-p=x|--package=x], follows: program}
      - {follows: cargo-alias}
  rustup:
    uses: {when: run, follows: command, skip: 1}
  rustfmt:
    ecosystem: cargo
    values: [--edition, --config, --config-path]
    uses: [{does: format}, {when: --check, does: check-format}]
  cargo-nextest:
    names: [cargo-hack, cargo-llvm-cov, cargo-tarpaulin, cargo-audit, cargo-make, cargo-zigbuild]
    uses: {follows: command, program: cargo}
  makers:
    values: [--makefile, -p, --profile, -e, --env]
    folder: --cwd
    uses: {follows: cargo-make}
  cargo-deny:
    uses: {follows: command, program: cargo deny}
  cargo-clippy:
    uses: {follows: command, program: cargo clippy}
  cargo-fmt:
    ecosystem: cargo
    uses: [{does: format}, {when: --check, does: check-format}]
  maturin:
    ecosystem: cargo
    uses: [{when: --locked|--frozen, does: install-locked}]
  wasm-pack:
    names: anchor
    ecosystem: cargo
    uses: {when: test, does: test}

actions:
  actions-rs/cargo: cargo {command} {args}
  "*/cargo-action": cargo {command} {args}
  clechasseur/rs-cargo: cargo {command} {args}
  houseabsolute/actions-rust-cross: "cargo {command:build} {args}\ntest {command:build} != both || cargo test {args}"
  "*/clippy-check": cargo clippy {args}
  "*/rs-clippy-check": cargo clippy {args}
  "*/clippy-action": cargo clippy {args} {clippy_flags}
  "*/action-clippy": cargo clippy {clippy_flags}
  "*/clippy": cargo clippy {args}
  actions-rust-lang/rustfmt: cargo fmt --check
  "*/rs-fmt-check": cargo fmt --check
  "*/rustfmt-check": cargo fmt --check
  # In its other modes it commits the changes and succeeds.
  mbrobbel/rustfmt-check: test {mode:commit} != review || cargo fmt --check
  "*/audit-check": cargo audit
  actions-rust-lang/audit: cargo audit
  embarkstudios/cargo-deny-action: cargo deny {arguments} {command:check} {command-arguments}
  actions-rs/tarpaulin: cargo tarpaulin {args}
  pyo3/maturin-action: "{before-script-linux}\nmaturin {command:build} {args}"
  taiki-e/upload-rust-binary-action: cargo build --locked={locked:false}
  taiki-e/install-action: ""
  baptiste0928/cargo-install: ""
  # Shared workflows that are named after their one tool.
  "*/.github/workflows/*clippy*": cargo clippy
  "*/.github/workflows/*rustfmt*": cargo fmt --check
  "*/.github/workflows/*cargo-audit*": cargo audit
  "*/.github/workflows/*check-external-types*": ""
  "*/.github/workflows/*semver-checks*": ""
  actions-rust-lang/msrv/*: ""
  circleci/rust/test: cargo test
  circleci/rust/clippy: cargo clippy
  circleci/rust/format: cargo fmt {flags}
  circleci/rust/lint-test-build: "cargo fmt {fmt_arguments}\ncargo clippy\ncargo test"

hooks:
  fmt: cargo fmt
  clippy: cargo clippy
  cargo-check: cargo check
  cargo-deny: cargo deny check
  cargo-audit: cargo audit
  cargo-test: cargo test
  cargo-fmt: cargo fmt
  cargo-clippy: cargo clippy
