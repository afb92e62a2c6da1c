a path names a file on the way:
  detect: {path: /.gitlab-ci.yml, ci: go test}
  file: .gitlab-ci.yml
  files: &elsewhere
    .github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: make}]}, b: {uses: acme/ci/.github/workflows/all.yml@v1}}}"
    Makefile: "all:\n\tgo test\n"
  holds: ["a: {script: [go test]}", "a: {script: [make]}"]
  fails: ["a: {script: [go vet]}"]

an exception takes out the whole way:
  detect: {except: {path: /.github/}, runs: test}
  file: .gitlab-ci.yml
  files: *elsewhere
  holds: ["a: {script: [make]}"]
  fails: ["a: {script: [go vet]}"]

within one file:
  detect: {some-file: {all: [{runs: test}, {ci: ^npm publish}]}}
  files: {.gitlab-ci.yml: "a: {script: [pytest]}"}
  holds: ["jest\nnpm publish"]
  fails: [npm publish]

a package:
  detect: {package: api, runs: test}
  files: &packages
    Cargo.toml: "[package]\nname = 'shop'\n[workspace]"
    api/Cargo.toml: "[package]\nname = 'api'"
    cli/Cargo.toml: "[package]\nname = 'cli'"
  holds: [cd api && cargo test, cargo test -p api, cargo test --workspace, cargo test --manifest-path api/Cargo.toml]
  fails: [cargo test, cd cli && cargo test, cargo test -p cli, cd api && pytest]

a package, for a pattern:
  detect: {package: api, ci: test}
  files: *packages
  holds: [cd api && cargo test]
  fails: [cd cli && cargo test]

within one package:
  detect: {some-package: {all: [{runs: test}, {runs: lint}]}}
  files: *packages
  holds: [cd api && cargo test && cargo clippy]
  fails: [cargo test -p api && cargo clippy -p cli]
