use crate::support::{Files, compile, judge};

const UNSUPPORTED: &str = "{runtime: {is: unsupported}}";
const UNSUPPORTED_IN_A_JOB: &str = "{runtime: {kind: ci, is: unsupported}}";
pub const INCONSISTENT: &str = "{runtime: {is: inconsistent}}";
pub const WORKFLOW: &str = ".github/workflows/ci.yml";

pub fn setting_up(version: &str) -> String {
    let step = format!("{{uses: actions/setup-node@v6, with: {{node-version: '{version}'}}}}");
    format!("on: push\njobs:\n  a:\n    steps:\n      - {step}\n")
}

#[test]
fn each_service_and_image_gives_its_version() {
    let circle =
        "jobs: {build: {executor: e}}\nexecutors: {e: {docker: [{image: 'cimg/go:1.20'}]}}";
    let azure = "steps: [{task: UsePythonVersion@0, inputs: {versionSpec: '3.8'}}]";
    let pom = "<project><properties><n>18</n></properties><a><nodeVersion>v${n}</nodeVersion></a></project>";
    let cases = [
        (".circleci/config.yml", circle, "sets up Go 1.20"),
        ("azure-pipelines.yml", azure, "sets up Python 3.8"),
        (".travis.yml", "python: 3.10\nscript: pytest", "sets up Python 3.10"),
        (WORKFLOW, "on: push\njobs: {a: {container: 'node:iron'}}", "sets up Node.js 20"),
        ("Dockerfile", "FROM gcr.io/distroless/java17-debian12", "runs on Java 17"),
        ("Dockerfile", "FROM python:2\nFROM scratch", "builds with Python 2.7"),
        (
            "Dockerfile",
            "FROM debian\nENV V=18\nRUN curl https://deb.nodesource.com/setup_$V.x",
            "runs on Node.js 18",
        ),
        ("Dockerfile", "FROM debian\nRUN apt-get install \\\n  openjdk-17-jre", "runs on Java 17"),
        ("Dockerfile", "FROM debian\nCOPY --from=node:20 /usr /usr", "runs on Node.js 20"),
        (
            WORKFLOW,
            "on: push\njobs: {a: {steps: [{run: uv python install 3.9}]}}",
            "sets up Python 3.9",
        ),
        (
            "compose.yaml",
            "services: {a: {image: 'node:18'}, b: {image: 'calico/node:v3.1'}}",
            "builds with Node.js 18",
        ),
        (
            ".devcontainer.json",
            r#"{"image": "mcr.microsoft.com/devcontainers/python:1-3.9-trixie"}"#,
            "builds with Python 3.9",
        ),
        (
            ".devcontainer.json",
            r#"{"image": "mcr.microsoft.com/devcontainers/go:1.22"}"#,
            "builds with Go 1.22",
        ),
        (
            ".devcontainer.json",
            r#"{"features": {"ghcr.io/devcontainers/features/node:1": {"version": "20"}}}"#,
            "builds with Node.js 20",
        ),
        (".readthedocs.yaml", "build: {tools: {python: 3.10}}", "sets up Python 3.10"),
        ("netlify.toml", "[build.environment]\nNODE_VERSION = '20'", "sets up Node.js 20"),
        (
            "package.json",
            r#"{"devEngines": {"runtime": {"name": "node", "version": "^20.1"}}}"#,
            "builds with Node.js 20",
        ),
        (
            "build.gradle",
            "node {\n  download = true\n  version = '18.1.0'\n}",
            "builds with Node.js 18.1.0",
        ),
        ("build.gradle", "jib { from { image = 'eclipse-temurin:17' } }", "runs on Java 17"),
        ("pom.xml", pom, "builds with Node.js 18"),
        ("Dockerfile", "FROM example.com/acme/base-node:20-alpine", "runs on Node.js 20"),
        ("Dockerfile", "FROM example.com/jre:openjdk-22", "runs on Java 22"),
        ("Dockerfile", "FROM registry.access.redhat.com/ubi9/python-39:1", "runs on Python 3.9"),
        (
            "Dockerfile",
            "FROM mcr.microsoft.com/azure-functions/node:4-node18",
            "runs on Node.js 18",
        ),
        ("Dockerfile", "FROM debian\nENV JAVA_HOME=/opt/jdk-22.0.2", "runs on Java 22.0.2"),
        ("Dockerfile", "FROM ubuntu\nRUN apt install python3 python3.9", "runs on Python 3.9"),
        ("compose.yaml", "services: {a: {build: ., image: 'node:18'}}", "builds with Node.js 18"),
        ("serverless.yml", "provider: {runtime: nodejs18.x}", "sets up Node.js 18"),
        (
            "template.yaml",
            "Resources: {A: {Properties: {Role: !Ref B, Runtime: python3.9}}}",
            "sets up Python 3.9",
        ),
        ("template.yml", "Globals: {Function: {Runtime: dotnet6}}", "sets up .NET 6"),
        ("appveyor.yml", "install: [{ps: Install-Product node 23 x64}]", "sets up Node.js 23"),
        ("appveyor.yml", r"install: [{ps: .\dotnet-install.ps1 -Channel 7.0}]", "sets up .NET 7.0"),
        ("app.yaml", "runtime: python39", "sets up Python 3.9"),
        ("environment.yml", "dependencies:\n  - python=3.9\n  - go>=1", "builds with Python 3.9"),
        (
            WORKFLOW,
            "on: push\njobs: {a: {steps: [{run: uv sync --locked --python 3.9}]}}",
            "sets up Python 3.9",
        ),
        (
            WORKFLOW,
            "on: push\njobs: {a: {uses: acme/ci/.github/workflows/a.yml@v1, with: {python_version: 3.10}}}",
            "sets up Python 3.10",
        ),
        (
            WORKFLOW,
            "on: push\njobs: {a: {steps: [{uses: acme/build-kotlin@v1, with: {java-version: 22}}]}}",
            "sets up Java 22",
        ),
        (".NVMRC", "\u{feff}\r\n# ours\r\nv18.1.0\r\n", "builds with Node.js 18.1.0"),
    ];
    for (path, text, expected) in cases {
        let found = judge("{runtime: {}}", &[(path, text)]).found;
        assert_eq!(found.iter().map(|it| &it.text).collect::<Vec<_>>(), [expected], "{text}");
    }
}

#[test]
fn a_version_that_cannot_be_compared_is_unknown_only_where_it_could_decide() {
    let (outside, moving) = (setting_up("${{ vars.NODE }}"), setting_up("lts/*"));
    let engines = |range| format!(r#"{{"engines": {{"node": "{range}"}}}}"#);
    let truth = |detector, files: Files| judge(detector, files).truth;
    assert_eq!(truth(UNSUPPORTED, &[(WORKFLOW, &outside)]), None);
    assert_eq!(truth(UNSUPPORTED, &[(WORKFLOW, &outside), (".nvmrc", "16")]), Some(true));
    assert_eq!(truth(UNSUPPORTED, &[(WORKFLOW, &moving)]), Some(false));
    assert_eq!(truth(UNSUPPORTED, &[("mise.toml", "[tools")]), None);
    assert_eq!(truth(INCONSISTENT, &[(WORKFLOW, &outside)]), Some(false));
    assert_eq!(truth(INCONSISTENT, &[(WORKFLOW, &outside), (".nvmrc", "24")]), None);
    for (range, expected) in [(">=14", false), ("<18", true)] {
        let files = [(WORKFLOW, moving.as_str()), ("package.json", &engines(range))];
        assert_eq!(truth(INCONSISTENT, &files), Some(expected), "{range}");
    }
}

#[test]
fn an_output_that_repeats_a_setting_adds_no_doubt() {
    let handed_on = |step: &str| {
        let first = format!(
            "{{outputs: {{v: '${{{{ steps.s.outputs.v }}}}'}}, steps: [{{id: s, {step}}}]}}"
        );
        let workflow = setting_up("${{ needs.first.outputs.v }}") + "  first: " + &first;
        judge(UNSUPPORTED, &[(WORKFLOW, &workflow), (".nvmrc", "99")]).truth
    };
    assert_eq!(handed_on("uses: actions/setup-node@v6"), Some(false));
    assert_eq!(handed_on("run: 'echo v=$(cat .nvmrc) >> $GITHUB_OUTPUT'"), Some(false));
    assert_eq!(handed_on("run: ./pick-a-version"), None);
    let read = "{id: s, run: grep ^go go.mod}";
    let set_up = "{uses: actions/setup-go@v6, with: {go-version: '${{ steps.s.outputs.v }}'}}";
    let workflow = format!("on: push\njobs:\n  a:\n    steps:\n    - {read}\n    - {set_up}\n");
    let files =
        [(WORKFLOW, &*workflow), ("go.mod", "module a\ngo 1.21"), ("main.go", "package main")];
    assert_eq!(judge(UNSUPPORTED, &files).truth, Some(true));
}

#[test]
fn a_version_that_a_script_hands_on_is_that_of_its_source() {
    let after = |script: &str, version| {
        let step = format!("steps:\n      - {{id: s, run: '{script}'}}");
        let workflow = setting_up(version).replace("steps:", &step);
        judge(UNSUPPORTED, &[(WORKFLOW, &workflow), (".nvmrc", "99")]).truth
    };
    assert_eq!(after("echo V=$(cat .nvmrc) >> $GITHUB_ENV", "${{ env.V }}"), Some(false));
    assert_eq!(after("echo V=$(./pick) >> $GITHUB_ENV", "${{ env.V }}"), None);
    assert_eq!(
        after("echo v=$(node -v) >> $GITHUB_OUTPUT", "${{ steps.s.outputs.v }}"),
        Some(false)
    );
}

#[test]
fn a_dev_container_gives_its_dockerfile_the_version() {
    let dockerfile =
        "ARG VARIANT=16\nFROM mcr.microsoft.com/devcontainers/javascript-node:0-${VARIANT}";
    let settings = r#"{"build": {"dockerfile": "Dockerfile", "args": {"VARIANT": "99-trixie"}}}"#;
    let files =
        [(".devcontainer/Dockerfile", dockerfile), (".devcontainer/devcontainer.json", settings)];
    assert_eq!(judge(UNSUPPORTED, &files[..1]).truth, Some(true));
    assert_eq!(judge(UNSUPPORTED, &files).truth, Some(false));
}

/// A job for each version, with a command that runs in a folder.
pub fn jobs(action: &str, jobs: &[(&str, &str, &str)]) -> String {
    let job = |((version, folder, command), at): (&(&str, &str, &str), u8)| {
        let set_up =
            format!("{{uses: actions/setup-{action}@v6, with: {{{action}-version: '{version}'}}}}");
        format!("  j{at}: {{steps: [{set_up}, {{run: {command}, working-directory: {folder}}}]}}\n")
    };
    format!("on: push\njobs:\n{}", jobs.iter().zip(0..).map(job).collect::<String>())
}

pub const LIBRARY: (&str, &str) =
    ("package.json", r#"{"exports": "./a.js", "engines": {"node": ">=14"}}"#);
pub const PROGRAM: &str = r#"{"private": true, "dependencies": {"express": "5"}}"#;

#[test]
fn a_library_tries_an_old_release_only_with_the_tests_that_a_new_one_gets() {
    let truth = |folder, command| {
        let workflow = jobs("node", &[("99", ".", "vitest"), ("16", folder, command)]);
        judge(UNSUPPORTED_IN_A_JOB, &[LIBRARY, (WORKFLOW, &workflow), ("examples/a.js", "")]).truth
    };
    assert_eq!(truth(".", "vitest"), Some(false));
    assert_eq!(truth(".", "playwright test"), Some(true));
    assert_eq!(truth("examples", "npm ci"), Some(true));
}

#[test]
fn a_program_that_publishes_a_client_is_no_library() {
    let workflow = jobs("node", &[("99", ".", "vitest"), ("14", ".", "eslint")]);
    let client = [("client/package.json", LIBRARY.1), ("client/a.js", ""), (WORKFLOW, &workflow)];
    let truth = |more: Files| judge(UNSUPPORTED_IN_A_JOB, &[&client, more].concat()).truth;
    assert_eq!(truth(&[]), Some(false));
    assert_eq!(truth(&[("app/package.json", PROGRAM), ("app/a.js", "")]), Some(true));
    assert_eq!(truth(&[("Dockerfile", "FROM node:99")]), Some(true));
}

#[test]
fn a_go_program_is_built_with_its_lower_bound() {
    let workflow = jobs("go", &[("go.mod", ".", "go test")]).replace("-version", "-version-file");
    let module = [("go.mod", "module a\ngo 1.20"), (WORKFLOW, &workflow)];
    let truth = |code: Files| judge(UNSUPPORTED_IN_A_JOB, &[&module, code].concat()).truth;
    assert_eq!(truth(&[("shop.go", "package main")]), Some(true));
    assert_eq!(truth(&[("server/main.go", "package main")]), Some(true));
    let generator = ("gen.go", "//go:build ignore\npackage main");
    assert_eq!(truth(&[generator, ("shop.go", "package shop")]), Some(false));
}

#[test]
fn steps_that_follow_each_other_are_no_matrix() {
    let second = "      - {uses: actions/setup-node@v6, with: {node-version: 16}}\n      - run: ls";
    let files = [("package.json", PROGRAM), (WORKFLOW, &(setting_up("99") + second))];
    assert_eq!(judge(UNSUPPORTED_IN_A_JOB, &files).truth, Some(true));
}

#[test]
fn an_argument_that_only_adds_to_a_tag_may_be_left_out() {
    let truth = |text| judge(UNSUPPORTED, &[("Dockerfile", text)]).truth;
    assert_eq!(truth("ARG SUFFIX\nFROM node:16${SUFFIX}"), Some(true));
    assert_eq!(truth("ARG MINOR\nFROM python:3.${MINOR}"), None);
}

#[test]
fn a_dependency_is_compared_by_the_lowest_version_that_it_allows() {
    let cases = [
        ("package.json", r#"{"dependencies": {"a": "^10.1 || ^2.9"}}"#, Some(true)),
        ("package.json", r#"{"dependencies": {"a": "~10.0"}}"#, Some(false)),
        ("package.json", r#"{"dependencies": {"a": "catalog:"}}"#, None),
        ("requirements.txt", "a<11,>=2.10", Some(false)),
        ("requirements.txt", "a~=2.9", Some(true)),
        ("Cargo.toml", "[package]\n[dependencies]\na = '2'", Some(true)),
        ("go.mod", "require a v2.10.1", Some(false)),
    ];
    for (path, text, expected) in cases {
        let verdict = judge("{dependency: a, version: '>=2, <2.10'}", &[(path, text)]);
        assert_eq!(verdict.truth, expected, "{text}");
    }
}

#[test]
fn an_unknown_runtime_and_a_bad_range_are_refused() {
    let message = |detector: &str| compile(detector).err().unwrap().fault.to_string();
    assert!(message("a: {runtime: {name: nodejs}}").contains("unknown runtime `nodejs`"));
    assert!(message("a: {dependency: a, version: newish}").contains("is not a range"));
}

#[test]
fn an_image_named_after_a_runtime_may_have_a_version_of_its_own() {
    let truth = |text| judge(UNSUPPORTED, &[("Dockerfile", text)]).truth;
    assert_eq!(truth("FROM acme/java:4.0.0"), Some(false));
    assert_eq!(truth("FROM acme/java:16-slim"), Some(true));
}

#[test]
fn a_job_that_only_runs_a_tool_does_not_try_the_lower_bound() {
    let workflow = jobs("node", &[("99", ".", "vitest"), ("14", ".", "npm install && npx upload")]);
    let truth = |text: &str| judge(UNSUPPORTED_IN_A_JOB, &[LIBRARY, (WORKFLOW, text)]).truth;
    assert_eq!(truth(&workflow), Some(true));
    assert_eq!(
        truth(&workflow.replace("steps: [", "steps: [{uses: actions/checkout@v6}, ")),
        Some(false)
    );
}

#[test]
fn a_name_alone_sets_no_version() {
    let step =
        "on: push\njobs: {a: {steps: [{uses: acme/types@v1, with: {python-version: '3.8'}}]}}";
    for file in [
        ("Dockerfile", "FROM example.com/jre:latest"),
        ("Dockerfile", "FROM acme/chain-node:2.1"),
        ("Dockerfile", "FROM debian\nCOPY --from=node:20 /etc/ssl /etc/ssl"),
        ("Dockerfile", "FROM debian\nRUN apt-get install python3 && ls /usr/lib/python3.9"),
        ("app.yaml", "{{- if .Values.a }}\nruntimeClassName: [a"),
        (WORKFLOW, step),
    ] {
        assert_eq!(judge("{runtime: {}}", &[file]).truth, Some(false), "{file:?}");
    }
}

fn running(command: &str) -> String {
    format!("on: push\njobs:\n  a:\n    steps:\n      - run: {command}\n")
}

#[test]
fn ci_gives_a_dockerfile_the_arguments_that_it_lacks_and_publishes_its_variants() {
    let truth = |argument: &str, options: &str| {
        let dockerfile = format!("ARG {argument}\nFROM node:$V");
        let workflow = running(&format!("docker buildx build {options} ."));
        judge(UNSUPPORTED, &[("Dockerfile", &dockerfile), (WORKFLOW, &workflow)]).truth
    };
    assert_eq!(truth("V", ""), None);
    assert_eq!(truth("V", "--build-arg V=99"), Some(false));
    assert_eq!(truth("V", "--build-arg V=16"), Some(true));
    assert_eq!(truth("V=16", "--build-arg V=99"), Some(true));
    assert_eq!(truth("V=99", "--build-arg V=16"), Some(false));
    assert_eq!(truth("V=99", "--build-arg V=16 --push"), Some(true));
}

#[test]
fn the_base_of_a_native_program_is_no_doubt() {
    let image = ("Dockerfile", "ARG BASE\nFROM $BASE");
    let go = [image, ("go.mod", "module a"), ("main.go", "package main")];
    assert_eq!(judge(UNSUPPORTED, &go).truth, Some(false));
    assert_eq!(judge(UNSUPPORTED, &[image, ("package.json", PROGRAM), ("a.js", "")]).truth, None);
}

#[test]
fn an_image_for_trials_counts_when_ci_builds_it() {
    for path in ["docker/codec-tests/Dockerfile", "bench.Dockerfile"] {
        let workflow = running(&format!("docker build -f {path} ."));
        let files = [(path, "FROM node:16"), (WORKFLOW, &workflow)];
        assert_eq!(judge(UNSUPPORTED, &files[..1]).truth, Some(false), "{path}");
        assert_eq!(judge(UNSUPPORTED, &files).truth, Some(true), "{path}");
    }
}

#[test]
fn a_step_hands_on_a_variable_of_the_file_that_it_loads() {
    let truth = |script: &str, version, file| {
        let step = format!("steps:\n      - {{id: s, run: '{script}'}}");
        let workflow = setting_up(version).replace("steps:", &step);
        judge(UNSUPPORTED, &[(WORKFLOW, &workflow), file]).truth
    };
    let output = "${{ steps.s.outputs.v }}";
    assert_eq!(truth(". ./ci.env", output, ("ci.env", "NODE_VERSION=16")), Some(true));
    assert_eq!(truth("make v", output, ("a.mk", "OUR_NODE_VERSION := 99")), Some(false));
    assert_eq!(truth("make v", output, ("a.mk", "A_NODE_VERSION=16\nB_NODE_VERSION=99")), None);
    assert_eq!(truth("cat a.env >> $GITHUB_ENV", "${{ env.N }}", ("a.env", "N=16")), Some(true));
    let load = "steps:\n      - {id: dotenv, uses: falti/dotenv-action@v1}";
    let workflow = setting_up("${{ steps.dotenv.outputs.v }}").replace("steps:", load);
    let files = [(WORKFLOW, &*workflow), (".env", "NODE_VERSION=16")];
    assert_eq!(judge(UNSUPPORTED, &files).truth, Some(true));
    let workflow = workflow.replace("falti/dotenv-action", "acme/read-package-engines");
    let files = [(WORKFLOW, &*workflow), ("package.json", r#"{"engines": {"node": "^99"}}"#)];
    assert_eq!(judge(UNSUPPORTED, &files).truth, Some(false));
}

#[test]
fn a_matrix_may_reach_two_steps() {
    let step = "{uses: actions/setup-node@v6, with: {node-version: '${{ matrix.n }}'}}";
    let job = format!("{{strategy: {{matrix: {{n: [16, 99]}}}}, steps: [{step}, {step}]}}");
    let files = [("package.json", PROGRAM), (WORKFLOW, &format!("on: push\njobs: {{a: {job}}}"))];
    assert_eq!(judge(UNSUPPORTED_IN_A_JOB, &files).truth, Some(false));
}

#[test]
fn go_takes_a_caret_and_the_toolchain_of_its_tools_as_lower_bounds() {
    let workflow = jobs("go", &[("^1.90.1", ".", "go test")]);
    let files = [
        ("go.mod", "module a\ngo 1.20"),
        ("main.go", "package main"),
        ("Dockerfile", "FROM golang:1.90"),
        ("tools/go.mod", "module b\ngo 1.20\ntoolchain go1.21.0"),
        (WORKFLOW, &workflow),
    ];
    assert_eq!([UNSUPPORTED, INCONSISTENT].map(|it| judge(it, &files).truth), [Some(false); 2]);
}

#[test]
fn an_import_bounds_the_spring_boot_of_a_parent_from_elsewhere() {
    let plugin = "<groupId>org.springframework.boot</groupId><artifactId>spring-boot-maven-plugin</artifactId>";
    let truth = |version: &str, import: &str| {
        let build = format!("<build><plugins><plugin>{plugin}{version}</plugin></plugins></build>");
        let pom = format!("<project><artifactId>shop</artifactId>{build}</project>");
        let source = format!("import org.springframework.boot.{import};");
        judge(UNSUPPORTED, &[("pom.xml", &pom), ("src/test/java/A.java", &source)]).truth
    };
    assert_eq!(truth("", "test.mock.mockito.MockBean"), Some(true));
    assert_eq!(truth("", "SpringApplication"), None);
    assert_eq!(truth("<version>99.0.0</version>", "test.mock.mockito.MockBean"), Some(false));
}
