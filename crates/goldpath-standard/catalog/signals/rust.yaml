format: 1
signals:
  rustPackage:
    means: There is a Cargo package outside tests, examples, benchmarks and fuzz targets.
    detect:
      about: a Cargo package
      role: product
      except: &aside {about: samples, role: sample}
      manifest: cargo
    examples:
      pass:
        - files: {Cargo.toml: &package "[package]\nname = 'shop'"}
      fail:
        - files: {Cargo.toml: "[workspace]", examples/hello/Cargo.toml: *package, fuzz/Cargo.toml: *package}

  rustMainLanguage:
    means: No language has more product files than Rust.
    detect:
      main-language: rust
    examples:
      pass:
        - files: {src/main.rs: &main "fn main() {}", src/cart.rs: struct Cart;, release.py: pass}
      fail:
        - files: {native/lib.rs: struct Cart;, shop/cart.py: pass, shop/order.py: pass}

  rustProgram:
    means: A Cargo package builds a program that is no helper for development.
    detect:
      about: a Cargo package with a binary target
      some-package:
        all:
          - signal: rustPackage
          - except:
              about: helpers for development
              folder: /(xtask[^/]*|tools?|tooling|util|scripts?|ci|interop|conformance|tests?_[^/]*|[^/]*codegen|generate|generator|[^/]*[-_](tests?|testing|bench|benches|fuzz))/
            any:
              - path: [/src/main.rs, /src/bin/*.rs, /src/bin/*/main.rs]
                except: {about: programs for tests, path: "{*fixture*,test[-_]*,*[-_]test}.rs"}
              - {path: /Cargo.toml, query: "$.bin[*]"}
          - not:
              about: a crate that is named as a demo or an example, and is not published
              path: /Cargo.toml
              folder: /[^/]*[-_](demo|example|sample|playground)/
              query: $.package.publish
              matches: ^false$
    examples:
      pass:
        - files: {cli/Cargo.toml: *package, cli/src/main.rs: *main}
        - files: {shop-demo/Cargo.toml: "[package]\nname = 'shop-demo'", shop-demo/src/main.rs: *main}
        - files: {Cargo.toml: "[package]\nname = 'shop'\n[[bin]]\nname = 'shop'\npath = 'cli.rs'"}
      fail:
        - files: {Cargo.toml: *package, shop-demo/Cargo.toml: "[package]\nname = 'shop-demo'\npublish = false", shop-demo/src/main.rs: *main}
        - name: a library with an example and a helper
          files:
            Cargo.toml: *package
            src/lib.rs: struct Cart;
            examples/hello.rs: *main
            test_levels/Cargo.toml: "[package]\nname = 'test_levels'"
            test_levels/src/main.rs: *main
            src/bin/stdio-fixture.rs: *main
            stress-test/Cargo.toml: "[package]\nname = 'stress-test'"
            stress-test/src/main.rs: *main
            xtask/Cargo.toml: "[package]\nname = 'xtask'"
            xtask/src/main.rs: *main

  rustLockfile:
    means: There is a Cargo.lock in the package's folder or at the root of a workspace above it.
    detect:
      about: a Cargo.lock beside the package or at its workspace's root
      any:
        - path: /Cargo.lock
        - all:
            - not: {about: a workspace of its own, path: /Cargo.toml, query: $.workspace}
            - here-or-above:
                all:
                  - path: /Cargo.lock
                  - not: {not: {about: a workspace, path: /Cargo.toml, query: $.workspace}}
    examples:
      pass:
        - package: crates/cli
          files: {Cargo.toml: "[workspace]", Cargo.lock: &lock version = 4, crates/cli/Cargo.toml: *package}
      fail:
        - name: a workspace of its own
          package: cli
          files: {Cargo.toml: "[workspace]", Cargo.lock: *lock, cli/Cargo.toml: "[package]\nname = 'cli'\n[workspace]"}
        - name: below a package that is no workspace
          package: cli
          files: {Cargo.toml: *package, Cargo.lock: *lock, cli/Cargo.toml: "[package]\nname = 'cli'"}
        - name: another package's lock file
          files: {Cargo.toml: *package, fuzz/Cargo.lock: *lock}

  rustLockedProgram:
    means: A Cargo package builds a program and has a lock file.
    detect:
      about: a program with a Cargo.lock
      some-package:
        all:
          - signal: rustProgram
          - signal: rustLockfile
    examples:
      pass:
        - files: {Cargo.toml: "[workspace]", Cargo.lock: *lock, cli/Cargo.toml: *package, cli/src/main.rs: *main}
      fail:
        - files: {Cargo.lock: *lock, Cargo.toml: *package, src/lib.rs: struct Cart;}
        - files: {Cargo.toml: *package, src/main.rs: *main}

  rustLockedPackage:
    means: A Cargo package has a lock file.
    detect:
      about: a package with a Cargo.lock
      some-package:
        all:
          - signal: rustPackage
          - signal: rustLockfile
    examples:
      pass:
        - files: {Cargo.lock: *lock, Cargo.toml: *package, src/lib.rs: struct Cart;}
      fail:
        - files: {Cargo.toml: *package, fuzz/Cargo.toml: *package, fuzz/Cargo.lock: *lock}

  rustCiLocked:
    means: CI runs Cargo on the repository's own code with --locked or --frozen, or compares the lock file.
    detect:
      about: a Cargo command with --locked or --frozen in CI
      any:
        # No change is published before it is merged.
        - runs: {purpose: install-locked, ecosystem: cargo, without: publish}
        - runs: cargo publish --dry-run --locked|--frozen
        - runs: {tool: git, with: diff ...*Cargo.lock --exit-code|--quiet, without: "...HEAD^*|HEAD~*|origin/*"}
        - all:
            - runs: {tool: [nix, nix-build], without: [develop|shell|run|fmt|profile|eval, flake update|lock|show, --no-build]}
            - any:
                - {about: --locked among the arguments that Nix gives to Cargo, path: &nix-files ["/{,flake/,pkgs/,packages/,docker/}*.nix", "/{,.}nix/**/*.nix"], text: '^[^#\n]*\bcargoExtraArgs\b.*--locked'}
                - all:
                    - {about: "a build by crane, which gives --locked by default", path: *nix-files, text: '^[^#\n]*\bcrane\w*\.(buildPackage|cargoBuild)\b'}
                    - not: {about: arguments in place of crane's own, path: *nix-files, text: '^[^#\n]*\bcargoExtraArgs\b'}
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [cargo +stable test --workspace --locked]}"}
        - files: {.gitlab-ci.yml: "a: {variables: {BUILD_CMD: cross}, script: [$BUILD_CMD build --frozen]}"}
        - files: {.gitlab-ci.yml: "a: {script: [nix-build -A shop]}", nix/shop.nix: &crane 'cargoExtraArgs = "--locked";'}
        - files: {.gitlab-ci.yml: "a: {script: [nix build]}", flake.nix: "shop = craneLib.buildPackage { inherit src; };"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [nix build]}", flake.nix: 'shop = craneLib.buildPackage { cargoExtraArgs = "-p shop"; };'}
        - files: {.gitlab-ci.yml: "a: {script: [nix develop -c cargo test]}", nix/shop.nix: *crane}
        - files: {.gitlab-ci.yml: "a: {script: [cargo metadata --locked --no-deps, git diff --quiet HEAD~1 -- Cargo.lock]}"}
        - name: an install takes a stale lock file as it is
          files: {.gitlab-ci.yml: "a: {script: [cargo install --locked --path .]}"}
        - files: {.gitlab-ci.yml: "a: {script: [cargo publish --locked]}"}
        - name: other people's lock files
          files: {.gitlab-ci.yml: "a: {script: [cargo install --locked cargo-deny, uv sync --locked, cargo test]}"}

  rustWildcardDependencies:
    means: A product manifest asks a registry for any version of a dependency.
    detect:
      about: a dependency with the version *
      role: product
      path: Cargo.toml
      except: *aside
      progress: {says: dependencies take any version, of: {query: "$..['dependencies','build-dependencies'].*"}}
      query:
        - $['dependencies','build-dependencies','dev-dependencies'][?@ == '*' || @.version == '*' && !@.path && !@.git]
        - $['dependencies','build-dependencies','dev-dependencies'][?@ == '*.*' || @ == '*.*.*' || @ == '>=0' || @ == '>=0.0.0']
        - $.target.*['dependencies','build-dependencies','dev-dependencies'][?@ == '*' || @.version == '*' && !@.path && !@.git]
        - $.workspace.dependencies[?@ == '*' || @.version == '*' && !@.path && !@.git]
    examples:
      pass:
        - files: {Cargo.toml: "[workspace.dependencies]\nserde = '*'"}
        - files: {Cargo.toml: "[target.'cfg(unix)'.dependencies]\nlibc = {version = '*'}"}
        - files: {Cargo.toml: "[dev-dependencies]\ntempfile = '*'"}
        - files: {Cargo.toml: "[dependencies]\nlog = '>=0.0.0'"}
      fail:
        - files:
            Cargo.toml: |
              [dependencies]
              # serde = "*"
              log = "0.4.*"
              cart = {path = "cart", version = "*"}
              [package.metadata.system.dependencies]
              openssl = "*"
            examples/hello/Cargo.toml: "[dependencies]\nshop = '*'"

  rustEdition:
    means: The package sets or inherits an edition.
    detect:
      about: an edition under [package]
      path: /Cargo.toml
      query: $.package.edition
    examples:
      pass:
        - files: {Cargo.toml: "[package]\nname = 'shop'\nedition.workspace = true"}
      fail:
        - name: offered by the workspace, but not inherited
          files: {Cargo.toml: "[workspace.package]\nedition = '2024'\n[package]\nname = 'shop'"}

  rustPublishable:
    means: The package has a version, and neither it nor its workspace turns publishing off.
    detect:
      all:
        - signal: rustPackage
        - path: /Cargo.toml
          except: {about: helpers for development, folder: '/(xtask[^/]*|scripts?|ci|[^/]*[-_](tests|benches))/'}
          query: $.package.version
        - not:
            about: publish set to false or to an empty list in Cargo.toml
            path: /Cargo.toml
            query: "$[?@.publish == false || length(@.publish) == 0]"
        - not:
            all:
              - {path: /Cargo.toml, query: $.package.publish.workspace}
              - here-or-above:
                  about: publish set to false or to an empty list in the workspace's Cargo.toml
                  path: /Cargo.toml
                  query: "$.workspace[?@.publish == false || length(@.publish) == 0]"
    examples:
      pass:
        - files: {Cargo.toml: "[package]\nname = 'shop'\nversion = '1.0.0'"}
      fail:
        - files: {Cargo.toml: "[package]\nname = 'shop'\nversion = '1.0.0'\npublish = false"}
        - package: xtask
          files: {xtask/Cargo.toml: "[package]\nname = 'xtask'\nversion = '0.1.0'"}
        - package: cart
          files:
            Cargo.toml: "[workspace.package]\npublish = false"
            cart/Cargo.toml: "[package]\nname = 'cart'\nversion = '1.0.0'\npublish.workspace = true"

  rustCompilerVersion:
    means: The package sets or inherits rust-version, or a program's toolchain file names a version or a dated build.
    detect:
      about: a rust-version under [package], or a version in rust-toolchain.toml
      any:
        - {path: /Cargo.toml, query: "$.package['rust-version']"}
        - all:
            - here-or-above:
                about: a version such as 1.85, or a dated nightly, beta or stable, in rust-toolchain or rust-toolchain.toml
                path: /rust-toolchain{,.toml}
                text: ^[ \t]*((toolchain\.)?channel\s*=\s*["'])?(1\.\d|(nightly|beta|stable)-\d)
            # Those who depend on a library never see that file.
            - in-repository: {signal: rustProgram}
            - any:
                - signal: rustProgram
                - not: {about: a library's own keywords or categories for crates.io, path: /Cargo.toml, query: "$.package['keywords','categories'][0]"}
                # A library that was copied into an application keeps its keywords.
                - not:
                    not:
                      not:
                        in-repository:
                          about: a release to crates.io, or its badge
                          path: [/readme*, "/.{github,forgejo}/workflows/*", /.gitlab-ci.yml]
                          text: cargo (workspaces |ws )?publish|release-plz|publish-crates|/crates/v/
    examples:
      pass:
        - files: {Cargo.toml: "[package]\nname = 'shop'\nrust-version.workspace = true"}
        - package: cart
          files:
            rust-toolchain.toml: &toolchain "[toolchain]\nchannel = '1.85.0'"
            cart/Cargo.toml: &offered "[package]\nname = 'cart'\nkeywords = ['shop']"
            cli/Cargo.toml: "[package]\nname = 'cli'"
            cli/src/main.rs: *main
      fail:
        - name: a library for others, beside a program
          package: cart
          files:
            rust-toolchain.toml: *toolchain
            .gitlab-ci.yml: "a: {script: [cargo publish -p cart]}"
            cart/Cargo.toml: *offered
            cli/Cargo.toml: "[package]\nname = 'cli'"
            cli/src/main.rs: *main
        - name: a library alone
          files: {rust-toolchain.toml: *toolchain, Cargo.toml: *package, src/lib.rs: struct Cart;}
        - files:
            Cargo.toml: "[package]\nname = 'shop'\n# rust-version = '1.85'"
            rust-toolchain.toml: "[toolchain]\nchannel = 'stable'"

  rustVirtualWorkspace:
    means: A product manifest has a workspace and no package.
    detect:
      about: a workspace with no root package
      role: product
      path: Cargo.toml
      except: *aside
      query: $[?@ == $.workspace && !$.package]
    examples:
      pass:
        - files: {Cargo.toml: &workspace "[workspace]\nmembers = ['cart']"}
      fail:
        - files: {Cargo.toml: &rooted "[package]\nname = 'shop'\n[workspace]\nmembers = ['cart']"}

  rustImplicitResolver:
    means: A workspace with no root package names no resolver.
    detect:
      about: a workspace with no root package and no resolver
      role: product
      path: Cargo.toml
      except: *aside
      query: $[?@ == $.workspace && !$.package && !@.resolver]
    examples:
      pass:
        - files: {Cargo.toml: *workspace}
      fail:
        - files: {Cargo.toml: "[workspace]\nresolver = '3'", examples/Cargo.toml: *workspace}
        - files: {Cargo.toml: *rooted}

  rustTests:
    means: Rust code has a test function, an integration test or an example that rustdoc runs.
    detect:
      about: a test function, an integration test or a documentation test
      language: rust
      any:
        - about: "a #[test], #[rstest], #[test_case], #[quickcheck] or #[wasm_bindgen_test] attribute, also as in #[tokio::test]"
          text: ^[ \t]*#\[(\w+::)*(test|rstest|test_case|quickcheck|wasm_bindgen_test)\b
        - {path: "**/tests/{*,*/main}.rs", text: \S}
        - about: assert!, assert_eq! or assert_ne! in a documentation comment
          text: ^[ \t]*//[/!].*\bassert(_eq|_ne)?!
    examples:
      pass:
        - files: {src/lib.rs: "#[tokio::test]\nasync fn adds() {}"}
        - files: {tests/cases.rs: "harness!(run, \"cases\");"}
        - files: {src/lib.rs: "/// ```\n/// assert_eq!(shop::ONE, 1);\n/// ```\npub const ONE: u8 = 1;"}
      fail:
        - files:
            src/lib.rs: "#[cfg(test)]\nmod tests {\n    // #[test]\n}"
            vendor/log/src/lib.rs: "#[test]\nfn logs() {}"

  rustCiFormat:
    means: CI fails on code that rustfmt would change.
    detect:
      about: cargo fmt --check or another check of the formatting in CI
      any:
        - runs: {purpose: check-format, ecosystem: cargo}
        - all:
            - any:
                - runs: {tool: [dprint, treefmt], purpose: check-format}
                - &flake-check {runs: {tool: nix, with: flake check, without: --no-build}}
                - runs: {tool: nix, with: ["build ....#*fmt|.#checks.*format*", fmt --ci|--fail-on-change]}
                - all: [{runs: nix fmt}, {runs: check-changes}]
            - any:
                - about: rustfmt in the configuration of dprint or treefmt
                  path: ["/{,.}dprint.json{,c}", "/{,.}treefmt.{toml,nix}"]
                  text: ^[^#\n]*\brustfmt\b
                # A list of a shell's packages names it too.
                - about: a check with rustfmt in Nix
                  path: *nix-files
                  text: ^[^#\n]*(\bcargoFmt\b|\brustfmt(\.enable\s*=\s*true|\s*=\s*\{)|fmt\b.* --check)
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [cargo +nightly fmt --all -- --check]}"}
        - files: {.gitlab-ci.yml: "a: {script: [cargo-fmt --all --check]}"}
        - files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{uses: actions-rust-lang/rustfmt@v1}]}}}"}
        - files: {.gitlab-ci.yml: "a: {script: [treefmt --ci]}", treefmt.toml: "[formatter.rust]\ncommand = 'rustfmt'"}
        - files: {.gitlab-ci.yml: &flake "a: {script: [nix flake check]}", nix/checks.nix: "fmt = craneLib.cargoFmt {};"}
        - files: {.gitlab-ci.yml: "a: {script: [nix fmt -- --ci]}", flake.nix: programs.rustfmt.enable = true;}
      fail:
        - files: {.gitlab-ci.yml: *flake, flake.nix: "devShells.default = mkShell { packages = [ cargo rustfmt ]; };"}
        - name: an action that commits the changes
          files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{uses: mbrobbel/rustfmt-check@master}]}}}"}
        - name: run, but nothing fails on its changes
          files: {.gitlab-ci.yml: "a: {script: [cargo fmt]}"}
        - name: installed and configured, but not run
          files:
            .gitlab-ci.yml: "a: {script: [rustup component add rustfmt clippy, cargo fmt --version, cargo test fmt]}"
            rustfmt.toml: max_width = 100

  rustCiClippy:
    means: CI runs Clippy, itself or through a wrapper.
    detect:
      about: cargo clippy in CI
      any:
        - runs: {tool: cargo, purpose: lint, without: dylint}
        - runs: "nix build ....#*clippy*"
        - runs: {tool: bazel, with: --aspects=*rust_clippy_aspect*}
        - runs: {tool: super-linter, with: $VALIDATE_RUST_CLIPPY=true}
        - all:
            - *flake-check
            - {about: cargoClippy in the flake, path: *nix-files, text: '^[^#\n]*\b(cargoClippy|clippy\.enable\s*=\s*true)\b'}
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [cargo hack --each-feature clippy -- -D warnings]}"}
        - files: {.gitlab-ci.yml: "a: {script: ['nix build .#checks.x86_64-linux.clippy']}"}
        - files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {uses: acme/ci/.github/workflows/rust-clippy.yml@v1}}}"}
        - files: {.gitlab-ci.yml: "a: {script: [trunk check]}", .trunk/trunk.yaml: "lint: {enabled: [clippy@1.85.0]}"}
        - files: {.gitlab-ci.yml: "a: {variables: {VALIDATE_RUST_CLIPPY: 'true'}, script: [super-linter]}"}
        - name: an alias
          files: {.gitlab-ci.yml: "a: {script: [cargo lint]}", .cargo/config.toml: "[alias]\nlint = 'clippy --tests'"}
        - files: {.gitlab-ci.yml: *flake, nix/checks.nix: &clippy "clippy = craneLib.cargoClippy {};"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [cargo dylint --all, nix flake check --no-build]}", flake.nix: *clippy}
        - name: installed, but not run
          files:
            .github/workflows/ci.yml: |
              on: push
              jobs:
                clippy:
                  steps:
                    - uses: dtolnay/rust-toolchain@clippy
                    - run: rustup component add cargo clippy && cargo clippy --version

  rustCiAdvisories:
    means: CI runs cargo-audit, the advisories check of cargo-deny, or a general scanner of dependencies.
    detect:
      about: cargo audit, cargo deny or another advisory check in CI
      any:
        - runs: {purpose: audit, ecosystem: cargo, without: image|i|scout|container, counts: regularly}
        # A scanner of images sees crates only in a program that carries their list.
        - all:
            - runs: {purpose: audit, ecosystem: cargo, counts: regularly}
            - any:
                - runs: {tool: cargo, with: auditable, counts: ever}
                - {about: cargo auditable in a Dockerfile, path: "*{Docker,Container}file*", text: '^[^#\n]*\bcargo auditable\b'}
        - all:
            - runs: {tool: nix, with: [flake check, "build ....#checks.*audit"], counts: regularly}
            - {about: cargoAudit in the flake, path: *nix-files, text: '^[^#\n]*\bcargoAudit\b'}
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [nix flake check]}", flake.nix: "checks.audit = craneLib.cargoAudit {};"}
        - files: {.gitlab-ci.yml: "a: {script: [cargo deny --all-features check]}"}
        - files: {.gitlab-ci.yml: "a: {script: [cargo deny check bans advisories]}"}
        - files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{uses: EmbarkStudios/cargo-deny-action@v2}]}}}"}
        - files: {.gitlab-ci.yml: "a: {script: [trivy fs .]}"}
        - files: {.gitlab-ci.yml: &image "a: {script: [trivy image shop]}", Dockerfile: "FROM rust\nRUN cargo auditable build"}
      fail:
        - files: {.gitlab-ci.yml: *image, Dockerfile: "FROM rust\nRUN cargo build"}
        - files: {.gitlab-ci.yml: "a: {script: [cargo install cargo-audit, cargo auditable build, cargo deny check licenses]}"}
        - files:
            .github/workflows/ci.yml: |
              on: push
              jobs: {a: {steps: [{uses: EmbarkStudios/cargo-deny-action@v2, with: {command: check bans licenses}}]}}

  rustUnexplainedUnsafe:
    means: A hand-written product file has an unsafe block, and no comment that says why unsafe code is sound.
    detect:
      about: an unsafe block in a file with no safety comment
      language: rust
      role: product
      except:
        - *aside
        - {about: support for tests and benchmarks, folder: '/(test[-_]?(utils?|helpers?|support)|xtask|[^/]*[-_](tests|testing|bench|benches|fuzz))/'}
      some-file:
        all:
          - not:
              any:
                # Not one that starts `Safety check` or `Safety net`.
                - about: a comment that is headed Safety
                  text: >-
                    (?ix-u) (//[/!]?|/\*+|^[\x20\t]*\*) [\x20\t\#*_\[]*
                    ( (un)?(safety|soundness) [\x20*_\]]* ([\r\n!-/:-@]|(?u:[–—])|note|comment|because|invariant|require|consider|is\b|of\b) | (?-i:SAFETY)\b )
                    | [/*"][\x20-~]*\bsafety[*_]*:\s
                - about: the mark of a generator
                  text: (?i-u)@generated|struct __Bindgen|type _bindgen_ty_|(^//[ !]|/\*)[ -~]*\b((auto(matically)?[ -]?|code |file (is|was) )generated)\b
                - about: a comment beside an unsafe block that calls it safe or sound
                  text: >-
                    (?ix) (?: (?://|/\*) (?:[\x20\t]*|.*(?:[.,;:]|(?-u:\b)(?:is|are|be|'s|it|can))\x20(?:(?:[a-z]+ly|always|still|also|thus)\x20)?)
                    (?:safe|safely|sound|ok|okay|fine|not\x20an?\x20(?:issue|problem))(?-u:\b).*\n (?:[\x20\t]*(?://|\*|\#\[).*\n)* (?:.*[^\s}].*\n){0,2} .*unsafe\s*\{
                    | unsafe\s*\{(?:.*|\s*)//\x20?(?:.*(?-u:\b)(?:is|are|be|'s)\x20)?(?:safe|sound)(?-u:\b) )
          # Last, so that a file with such a comment is not parsed.
          - any:
              - code: unsafe { $$$BODY }
              # A pattern does not see into a macro.
              - about: an unsafe block in a macro
                text: '^(macro_rules! \w+|cfg_\w+!|cfg_if::cfg_if!) \{\r?\n(([ \t].*)?\r?\n)*?[ \t][^/"\n]*unsafe \{'
              - all:
                  - about: an unsafe block in a macro's arguments, or in a macro inside an item
                    text: >-
                      (?x) ^[^/"\n]*[a-z]!\((\r?\n)?[^/"\n]*unsafe\x20\{
                      | ^[^/"\n]*(macro_rules!\x20[a-z0-9_]+|(select|cfg_if|lazy_static|thread_local)!)\x20\{\r?\n(([\x20\t].*)?\r?\n)*?[\x20\t][^/"\n]*unsafe\x20\{
                  - not: {about: an unsafe block among tests, text: '^[ \t]*#!?\[(cfg\(.*|tokio::)?test(?s:.*)unsafe \{'}
    examples:
      pass:
        - files: {src/lib.rs: &unsafe "fn read(p: *const u8) -> u8 { unsafe { *p } }"}
        - files: {src/lib.rs: "// This is not thread safe.\nfn run() { unsafe { work() } }"}
        - files: {src/lib.rs: "fn run() { assert!(unsafe { work() }); }"}
        - files: {src/lib.rs: "impl A {\n    fn run() {\n        macro_rules! call {\n            () => { unsafe { work() } };\n        }\n    }\n}"}
        - files: {src/lib.rs: "/// An auto-generated id.\nstruct A { safety: u8 }\n// Safety check on the size.\nconst N: u8 = 1;\nfn run() { unsafe { work() } }"}
        - name: comments about something else
          files:
            src/lib.rs: |
              //! Type safety for handles.
              /// It is safe to call this twice.
              fn close() {
              }

              fn run() { unsafe { work() } }
        - files:
            src/lib.rs: |
              macro_rules! read {
                  ($p:expr) => {
                      unsafe { *$p }
                  };
              }
        - files: {src/lib.rs: "fn a() {\n    assert!(\n        unsafe { b() } >= 0\n    );\n}"}
      fail:
        - files:
            src/a.rs: "fn id() -> u32 {\n    // This is safe because getuid\n    // cannot fail.\n    unsafe { getuid() }\n}"
            src/b.rs: "fn id() -> u32 {\n    unsafe {\n        // Safe, as getuid cannot fail.\n        getuid()\n    }\n}"
            src/d.rs: "fn init() {\n    // A race is not a problem: no thread has started.\n    unsafe { setenv() }\n}"
            src/c.rs: "/// # Safety\n/// `p` is valid.\nunsafe fn read(p: *const u8) -> u8 { unsafe { *p } }"
        - files:
            src/lib.rs: "fn id() -> u32 {\n    // SAFETY: getuid cannot fail.\n    unsafe { getuid() }\n}"
            src/note.rs: "// unsafe { *p }\nconst HINT: &str = \"unsafe { *p }\";"
            src/bindings.rs: "/* automatically generated by rust-bindgen */\nfn new() -> S { unsafe { zeroed() } }"
            src/sys.rs: "pub struct __BindgenUnionField;\nfn new() -> S { unsafe { zeroed() } }"
            src/unit.rs: "#[cfg(test)]\nmod tests {\n    fn run() { assert!(unsafe { work() }); }\n}"
            tests/raw.rs: *unsafe
            vendor/raw/src/lib.rs: *unsafe
