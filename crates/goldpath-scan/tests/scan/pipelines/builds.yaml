xtask:
  files: &xtask
    .cargo/config.toml: "[alias]\nxtask = 'run --package xtask --'\n"
    xtask/Cargo.toml: "[package]\nname = 'xtask'\n"
    xtask/src/main.rs: |
      fn main() {
          match task() {
              Task::Ci => ci(),
              Task::Format(it) => it.run(),
          }
      }
      fn ci() -> Result<()> { unit::run(&sh) }
      fn lenient() { let _ = unit::run(&sh); }
      fn docs() -> Result<()> {
          // cmd!(sh, "cargo audit")
          println!("cargo audit is next");
          run_cargo(vec!["doc"]).context("cargo audit failed")
      }
    xtask/src/unit.rs: |
      pub fn run(sh: &Shell) -> Result<()> {
          cmd!(sh, "{cargo} test --workspace").run()
      }
    xtask/src/format.rs: |
      impl Run for Format {
          fn run(self) -> Result<()> {
              let mut args = vec!["fmt", "--all"];
              if self.check {
                  args.push("--check");
              }
              run_cargo(args)
          }
      }
  holds: [cargo xtask ci, cargo xtask unit, target/debug/xtask ci, cargo run --manifest-path xtask/Cargo.toml -- ci]
  fails: [cargo xtask ci || true]
  unknown: [cargo xtask docs, cargo xtask lenient, cargo xtask other]

an option that xtask adds when it is given it:
  detect: {runs: check-format}
  files: *xtask
  holds: [cargo xtask format --check]
  unknown: [cargo xtask format]

what xtask never starts:
  detect: {runs: {purpose: [audit, scan, lint]}}
  files: *xtask
  fails: [cargo xtask docs, cargo xtask other]

the text of a build's commands:
  detect: {ci: terraform}
  files: *xtask
  unknown: [cargo xtask docs]

Mage:
  files: &mage
    mage.go: "//go:build ignore\npackage main\nfunc main() { os.Exit(mage.Main()) }\n"
    magefile.go: |
      //go:build mage
      package main
      const linter = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2"
      var version = "v2"
      func Strict() error {
        return sh.RunV("go", "run", fmt.Sprintf("example.com/golangci-lint@%s", version), "run")
      }
      func Lint() error {
        return sh.RunV("go", "run", linter, "run")
      }
      func (Test) Unit() error {
        args := []string{
          "test",
          "./...",
        }
        return sh.RunV(mg.GoCmd(), args...)
      }
      func Check() {
        mg.SerialDeps(Lint, Test.Unit)
      }
  holds: [mage check, "mage -v lint test:unit", go run mage.go check]
  fails: [mage lint, go run mage.go lint]
  unknown: [mage]

a constant in Mage:
  detect: {runs: lint}
  files: *mage
  holds: [mage lint, mage strict]
  fails: ["mage test:unit"]

Mage with targets from elsewhere:
  files: {magefiles/main.go: "package main\n// mage:import\nimport _ \"example.com/tasks\"\nfunc Lint() {}\n"}
  unknown: [mage lint]

a build script in Go:
  files: {build.go: "package main\nfunc doTest() {\n\tmust(exec.Command(\"go\", \"test\", \"./...\"))\n}\n"}
  holds: [go run build.go test]
  unknown: [go run build.go pack]

options that a build script in Go appends:
  detect: {runs: go test -race}
  files:
    build.go: |
      package main
      func UnitActionFunc() error {
        args := []string{"test"}
        if short {
          args = append(args, "-short")
        }
        args = append(args, []string{"-v", "-race"}...)
        return run(ctx, "go", args...)
      }
      func native() {
        args := []string{"test"}
        switch runtime.GOOS {
        case "linux":
          args = append(args, "-race")
        }
        run(goCmd, args...)
      }
      func asked() {
        args := []string{"test"}
        if race && runtime.GOOS == "linux" {
          args = append(args, "-race")
        }
        run(goCmd, args...)
      }
  holds: [go run build.go unit, go run build.go native]
  unknown: [go run build.go asked]

a script that Mage starts:
  files:
    check.sh: go test ./...
    magefiles/main.go: |
      package main
      func Check() error { return sh.RunV("./check.sh") }
      func Tidy() error { return os.Remove("./check.sh") }
  holds: [mage check]
  unknown: [mage tidy]

Cake:
  files:
    build.cake: |
      Task("Build").Does(() => { DotNetBuild("."); });
      Task("Test").IsDependentOn("Build").Does(() => { DotNetTest("."); });
      Task("Default").IsDependentOn("Test");
      RunTarget(target);
  holds: [dotnet cake, dotnet cake --target=Test]
  fails: [dotnet cake --target=Build]

Cake in a C# file:
  files:
    cake.cs: |
      Task("Build").Does(() => { DotNetBuild("."); });
      Task("Test").IsDependentOn("Build").Does(() => { DotNetTest("."); });
      RunTarget(target);
  holds: [dotnet cake.cs -- --target=Test --configuration=Release $MORE]
  fails: [dotnet cake.cs -- --target=Build]

NUKE:
  files:
    build/_build.csproj: <Project><ItemGroup><PackageReference Include="Nuke.Common" /></ItemGroup></Project>
    build/Build.cs: |
      class Build : NukeBuild {
          Target Test => _ => _.Executes(() => { DotNetTest(s => s); });
          Target Pack => _ => _.After(Test).Executes(() => DotNetPack());
          Target All => _ => _.DependsOn(Test, Pack);
      }
  holds: [nuke all, dotnet run --project build/_build.csproj -- --target Test]
  fails: [nuke pack]

Bullseye:
  files:
    build/build.csproj: <Project />
    build/Program.cs: |
      const string Test = "test";
      Target("pack", () => Run("dotnet", "pack"));
      Target(Test, ["pack"], () => { Run("dotnet", $"test {file}"); });
      Target("default", [Test], () => Console.WriteLine("Done"));
  holds: [dotnet run --project build/build.csproj, dotnet run --project build -- test]
  fails: [dotnet run --project build -- pack]

make with a target for each module that it finds:
  file: Makefile
  files: {.gitlab-ci.yml: "a: {script: [make all]}"}
  before: "DIRS := $(shell find . -name go.mod)\nunit/%:\n\tcd $* && go test ./...\n"
  holds: ["all: $(DIRS:%=unit/%)", "all: $(addprefix unit/,$(DIRS))", "all: $(patsubst %,unit/%,$(DIRS))"]
  fails: ["all: $(DIRS:%=pack/%)"]

a scanner's own image, a function that calls itself, and shared chores:
  detect: {runs: scan}
  files: {.github/workflows/stale.yml: "{on: push, jobs: {a: {uses: acme/ci/.github/workflows/stale.yml@v1}}}"}
  holds: [docker run --rm securego/gosec ./...]
  fails: ["again() { fetch || again; }\nagain"]

other ways to fail on a formatter's work:
  detect: {runs: check-format}
  holds:
    - gofmt -l . | wc -l | xargs test 0 -eq
    - gofmt -l . | awk '{print} END {exit NR > 0}'
    - go fmt ./... && git diff --exit-code -- . ':!go.sum'
  fails: ["gofmt -l . | awk '{print}'"]

cargo-make:
  files:
    Makefile.toml: |
      [tasks.ci]
      dependencies = ["style", "unit"]
      [tasks.style]
      script = ["cargo fmt --check"]
      [tasks.unit]
      command = "cargo"
      args = ["nextest", "run"]
      [tasks.lenient]
      ignore_errors = true
      script = "cargo test"
  holds: [cargo make ci, makers unit, cargo make test]
  fails: [cargo make style, cargo make lenient]
  unknown: [cargo make ci-flow]

a function that notes a failure for the end of the script:
  file: check.sh
  files: {.gitlab-ci.yml: "a: {script: [bash check.sh]}"}
  before: "rc=0\nrun() {\n  if ! (cargo test); then rc=1; fi\n}\nrun\n"
  holds: [exit $rc]
  fails: [echo $rc]

a Rakefile leaves open only what it names:
  detect: {runs: lint}
  files: {Rakefile: "task :build do\n  sh 'gem build'\nend\n", fastlane/Fastfile: "lane :all do\n  sh 'eslint .'\nend\n"}
  fails: [bundle exec rake build]
  unknown: [fastlane all]

a Tiltfile leaves open only what it names:
  detect: {runs: lint}
  files: {Tiltfile: "local_resource('lint', 'eslint .')\n", api/Tiltfile: "docker_compose('compose.yaml')\n"}
  fails: [cd api && tilt ci]
  unknown: [tilt ci]

a command that is given a context:
  files: {magefiles/main.go: "package main\nfunc Ci(c context.Context) error { return exec.CommandContext(c, \"go\", \"test\").Run() }\n"}
  holds: [mage ci]

a Gradle build that ignores failed tests:
  files: {.gitlab-ci.yml: "a: {script: [./gradlew check]}"}
  file: build.gradle
  holds:
    - "test { ignoreFailures = false }"
    - "checkstyle { ignoreFailures = true }\ntest { useJUnitPlatform() }"
    - "test {\n  // ignoreFailures = true\n}"
    - "test {\n  if (project.hasProperty('lenient')) { ignoreFailures = true }\n}"
    - "if (lenient) {\n  test { ignoreFailures = true }\n}"
  fails:
    - "description = 'é {'\ntest {\n  testLogging { events 'failed' }\n  ignoreFailures true // for now\n}"
    - "tasks.named('test') { ignoreFailures = true }"
    - "tasks.withType(Test).configureEach { setIgnoreFailures(true) }"

one of several Gradle projects that ignores them:
  files: {.gitlab-ci.yml: "a: {script: [./gradlew test]}", core/build.gradle.kts: "plugins { java }"}
  file: build.gradle.kts
  holds: ["tasks.test { ignoreFailures = true }"]
  fails: ["subprojects {\n  tasks.withType<Test> { ignoreFailures = true }\n}"]
