fixes:
  # A check that needs only a toolchain becomes a job in a workflow of its own, so no pipeline changes.
  go.vulnerabilities:
    summary: Run govulncheck every week.
    let:
      - &new-job
        check: forge != 'github' and leave('the job is written for GitHub Actions')
        folder: component.folder if component else ''
        suffix: ('-' ~ substitute(folder, '[^A-Za-z0-9]+', '-')) if folder else ''
      - title: "'Audit'"
        job: "'govulncheck'"
        command: "'go run golang.org/x/vuln/cmd/govulncheck@latest ./...'"
        toolchain: "'go'"
    edits: &job
      - when: not files('.github/workflows/' ~ title | lower ~ '.yml')
        create: .github/workflows/{{ title | lower }}.yml
        text: |
          name: {{ title }}

          on:
          {%- if title == 'Audit' %}
            schedule:
              - cron: "43 5 * * 1"
            workflow_dispatch:
          {%- else %}
            pull_request:
          {%- endif %}

          permissions:
            contents: read

          jobs:
      - in: .github/workflows/{{ title | lower }}.yml
        lines: |
          {%- set workflow = value_at('.github/workflows/' ~ title | lower ~ '.yml', '') %}
          {%- if workflow and (workflow.name != title or workflow.permissions != {'contents': 'read'}) %}
            {{- leave('.github/workflows/' ~ title | lower ~ '.yml is there already, and is the team\'s own') }}
          {%- endif %}  {{ job }}{{ suffix }}:
              runs-on: ubuntu-latest
              steps:
                - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
                  with:
                    persist-credentials: false
                {%- if toolchain == 'go' %}
                - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
                  with:
                    {%- set file = files(path(folder, '.go-version')) | first or files('.go-version') | first %}
                    {%- if file %}
                    go-version-file: {{ file }}
                    {%- else %}
                    go-version: {{ versions('go') | last or 'stable' }}
                    {%- endif %}
                {%- endif %}
                - run: {{ command | safe }}
                  {%- if folder %}
                  working-directory: {{ folder }}
                  {%- endif %}
    examples:
      - before: &go-module {.github/CODEOWNERS: "* @acme/shop", go.mod: "module shop\nrequire example.com/a v1.0.0\n", main.go: package main}
        after:
          .github/workflows/audit.yml: |
            name: Audit

            on:
              schedule:
                - cron: "43 5 * * 1"
              workflow_dispatch:

            permissions:
              contents: read

            jobs:
              govulncheck:
                runs-on: ubuntu-latest
                steps:
                  - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
                    with:
                      persist-credentials: false
                  - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
                    with:
                      go-version: stable
                  - run: go run golang.org/x/vuln/cmd/govulncheck@latest ./...

  go.format:
    summary: Check the formatting of each pull request.
    unsafe: true
    let:
      - *new-job
      - title: "'Style'"
        job: "'gofmt'"
        command: "'gofmt -d . && test -z \"$(gofmt -l .)\"'"
        toolchain: "'go'"
    edits: *job
    examples:
      - before:
          <<: *go-module
          .github/workflows/style.yml: &style "name: Style\non: pull_request\npermissions: {contents: read}\njobs:\n  other: {runs-on: a, steps: [run: ls]}\n"
        after:
          .github/workflows/style.yml: |
            name: Style
            on: pull_request
            permissions: {contents: read}
            jobs:
              other: {runs-on: a, steps: [run: ls]}
              gofmt:
                runs-on: ubuntu-latest
                steps:
                  - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
                    with:
                      persist-credentials: false
                  - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
                    with:
                      go-version: stable
                  - run: gofmt -d . && test -z "$(gofmt -l .)"

  rust.advisories:
    summary: Run cargo audit every week.
    let:
      - *new-job
      - title: "'Audit'"
        job: "'cargo-audit'"
        command: "'cargo +stable install --locked cargo-audit && cargo audit'"
        toolchain: none
    edits: *job
    examples:
      - before:
          <<: &rust-program
            .github/CODEOWNERS: "* @acme/shop"
            Cargo.toml: "[package]\nname = 'shop'\nedition = '2024'\n[dependencies]\nlog = '0.4'\n"
            Cargo.lock: version = 4
            src/main.rs: fn main() {}
          .github/workflows/audit.yml: "name: Audit\non: {schedule: [cron: 0 0 * * 1]}\npermissions: {contents: read}\njobs:\n"
        after:
          .github/workflows/audit.yml: |
            name: Audit
            on: {schedule: [cron: 0 0 * * 1]}
            permissions: {contents: read}
            jobs:
              cargo-audit:
                runs-on: ubuntu-latest
                steps:
                  - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
                    with:
                      persist-credentials: false
                  - run: cargo +stable install --locked cargo-audit && cargo audit

  rust.format:
    summary: Check the formatting of each pull request.
    unsafe: true
    let:
      - *new-job
      - title: "'Style'"
        job: "'rustfmt'"
        command: "'rustup component add rustfmt && cargo fmt --all --check'"
        toolchain: none
    edits: *job
    examples:
      - before: {<<: *rust-program, .github/workflows/style.yml: *style}
        after:
          .github/workflows/style.yml: |
            name: Style
            on: pull_request
            permissions: {contents: read}
            jobs:
              other: {runs-on: a, steps: [run: ls]}
              rustfmt:
                runs-on: ubuntu-latest
                steps:
                  - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
                    with:
                      persist-credentials: false
                  - run: rustup component add rustfmt && cargo fmt --all --check

  # A check that needs the dependencies becomes a step, after the one that installs or builds them.
  go.static-analysis:
    summary: Run go vet beside the tests.
    unsafe: true
    let:
      - runs: commands('go') | selectattr('text', 'startingwith', 'go test') | list
      - &new-step
        folder: component.folder if component else ''
        here: runs | selectattr('folder', 'eq', folder) | selectattr('path', 'startingwith', '.github/workflows/') | selectattr('pointer') | list
        earliest: here | last or leave('no job of a GitHub workflow was found that it could join')
        steps: substitute(earliest.pointer, '[0-9]+/run$', '')
        run: here | selectattr('path', 'eq', earliest.path) | selectattr('pointer', 'startingwith', steps) | first
        at: capture(run.pointer, '^(/jobs/[^/]+)/steps/([0-9]+)/run$') or leave('the command that it would follow is no step of a job')
        step: value_at(run.path, at[1] ~ '/steps/' ~ at[2])
        usual_folder: >-
          value_at(run.path, at[1] ~ '/defaults/run/working-directory') or value_at(run.path, '/defaults/run/working-directory') or ''
        new: at[1] ~ '/steps/' ~ (at[2] | int + 1)
      - name: "'Vet'"
        command: "'go vet ./...'"
    edits: &step
      - {in: "{{ run.path }}", add: "{{ new }}", value: {name: "{{ name }}", run: "{{ command }}"}}
      - {in: "{{ run.path }}", when: "'if' in step", set: "{{ new }}/if", value: "{{ step['if'] }}", before: run}
      - in: "{{ run.path }}"
        when: path('', usual_folder) != folder
        set: "{{ new }}/working-directory"
        value: "{{ folder or '.' }}"
    examples:
      - before: {<<: *go-module, .github/workflows/ci.yml: &go-tests "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: go test ./...\n"}
        after:
          .github/workflows/ci.yml: "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: go test ./...\n      - name: Vet\n        run: go vet ./...\n"

  rust.clippy:
    summary: Run Clippy beside the tests.
    unsafe: true
    let:
      - runs: commands('cargo') | selectattr('text', 'startingwith', 'cargo test') | list
      - *new-step
      - check: value_at(run.path, at[1] ~ '/strategy') and leave('the tests run in a matrix, and Clippy\'s findings differ by toolchain')
        name: "'Clippy'"
        command: "'rustup component add clippy && cargo clippy --workspace --all-targets -- -D warnings'"
    edits: *step
    examples:
      - before: {<<: *rust-program, .github/workflows/ci.yml: &cargo-tests "on: push\njobs:\n  test:\n    steps:\n      - run: cargo test -- --quiet\n"}
        after:
          .github/workflows/ci.yml: |
            on: push
            jobs:
              test:
                steps:
                  - run: cargo test -- --quiet
                  - name: Clippy
                    run: rustup component add clippy && cargo clippy --workspace --all-targets -- -D warnings

  node.lint:
    summary: Run the package's lint script in CI.
    unsafe: true
    let:
      - &installs
        all: commands('npm') + commands('pnpm') + commands('yarn') + commands('bun')
        runs: all | selectattr('purposes') | selectattr('purposes.0', 'in', ['install', 'install-locked']) | list
      - *new-step
      - &scripts
        scripts: value_at(path(folder, 'package.json'), '/scripts') or {}
      - script: "['lint:check', 'lint:ci', 'lint'] | select('in', scripts) | first or leave('package.json has no lint script')"
        rewrites: capture(scripts[script], '--(fix|write|apply)\\b|vue-cli-service lint') and not '--no-fix' in scripts[script]
        check: rewrites and leave('the lint script changes files, and so would hide what it finds')
        name: "'Lint'"
        command: run.text | split(' ') | first ~ ' run ' ~ script
    edits: *step
    examples:
      - before:
          package.json: '{"scripts": {"lint": "eslint .", "check": "tsc"}, "devDependencies": {"eslint": "9", "typescript": "5"}}'
          package-lock.json: "{}"
          .github/workflows/ci.yml: &npm-tests "on: push\njobs:\n  test:\n    steps:\n      - run: npm ci\n"
        after:
          .github/workflows/ci.yml: "on: push\njobs:\n  test:\n    steps:\n      - run: npm ci\n      - name: Lint\n        run: npm run lint\n"

  node.type-check:
    summary: Run the package's type check in CI.
    unsafe: true
    let:
      - *installs
      - *new-step
      - *scripts
      - script: >-
          ['typecheck', 'type-check', 'check-types', 'check:types', 'types:check', 'test:types', 'tsc'] | select('in', scripts) | first
          or leave('package.json has no script that checks the types')
        name: "'Check the types'"
        command: run.text | split(' ') | first ~ ' run ' ~ script
    edits: *step
    examples:
      - before:
          package.json: '{"scripts": {"typecheck": "tsc --noEmit"}, "devDependencies": {"typescript": "5"}}'
          tsconfig.json: "{}"
          src/a.ts: export {}
          .github/workflows/ci.yml: *npm-tests
        after:
          .github/workflows/ci.yml: "on: push\njobs:\n  test:\n    steps:\n      - run: npm ci\n      - name: Check the types\n        run: npm run typecheck\n"

  # A flag joins the commands that CI has.
  rust.ci-locked:
    summary: Pass --locked to Cargo.
    unsafe: true
    let:
      runs: commands('cargo')
      pattern: "'^(cargo (\\\\+\\\\S+ )?(build|check|test|clippy|nextest run))($| )'"
      flagged: "'$1 --locked$4'"
      unless: "'cargo (\\\\+\\\\S+ )?(update|generate-lockfile)|minimal-versions|rm .*Cargo.lock'"
    edits: &flag
      each: runs
      when: >-
        item.snippet and capture(item.snippet, pattern) and item.folder == (component.folder if component else '')
        and not capture(value_at(item.path, (capture(item.pointer or '', '^(/jobs)?/[^/]+') or [''])[0]) | string, unless)
      in: "{{ item.path }}"
      at: item.span
      replace: "{{ substitute(item.snippet, pattern, flagged) }}"
    examples:
      - before: {<<: *rust-program, .github/workflows/ci.yml: *cargo-tests}
        after: {.github/workflows/ci.yml: "on: push\njobs:\n  test:\n    steps:\n      - run: cargo test --locked -- --quiet\n"}

  python.locked-install:
    summary: Pass --locked to uv.
    unsafe: true
    let:
      runs: commands('uv') | rejectattr('purposes', 'in', [[]]) | list
      pattern: "'^(uv (sync|run))( --frozen| --locked)?($| )'"
      flagged: "'$1 --locked$4'"
      unless: "'--(upgrade|resolution)|uv (lock|add)|UV_(FROZEN|RESOLUTION)|uv (sync|run) [^\\\\\\\\]+ --frozen'"
    edits: *flag
    examples:
      - before:
          pyproject.toml: "[project]\nname = 'shop'\ndependencies = ['flask']\n"
          uv.lock: version = 1
          .github/workflows/ci.yml: "on: push\njobs:\n  test:\n    steps:\n      - run: uv sync --dev\n"
        after: {.github/workflows/ci.yml: "on: push\njobs:\n  test:\n    steps:\n      - run: uv sync --locked --dev\n"}

  node.frozen-install:
    summary: Install exactly what the lock file says.
    unsafe: true
    let:
      uses_npm: files(path(component.folder if component else '', 'package-lock.json'))
      runs: commands('npm') if uses_npm else commands('yarn') + commands('bun')
      pattern: "'^npm (install|i)(( --[a-z-]+)*)$' if uses_npm else '^(yarn|yarn install|bun install)(( --[a-z-]+)*)$'"
      flagged: "'npm ci$2' if uses_npm else '$1 --frozen-lockfile$2'"
      unless: "'package-lock|--no-lockfile|(npm|yarn|bun) (update|upgrade)'"
    edits: *flag
    examples:
      - before:
          package.json: '{"dependencies": {"a": "1"}}'
          package-lock.json: "{}"
          .github/workflows/ci.yml: "on: push\njobs:\n  test:\n    steps:\n      - run: npm install\n"
        after: {.github/workflows/ci.yml: *npm-tests}

  go.race-detector:
    summary: Run the tests with the race detector.
    unsafe: true
    let:
      runs: commands('go')
      pattern: "'^go test($| )'"
      flagged: "'go test -race$1'"
      unless: "'CGO_ENABLED|GOARCH|(?i)windows|alpine|-bench'"
    edits: *flag
    examples:
      - before: {<<: *go-module, main.go: "package main\nfunc main() {\n\tgo main()\n}", main_test.go: package main, .github/workflows/ci.yml: *go-tests}
        after: {.github/workflows/ci.yml: "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: go test -race ./...\n"}

  # Manifests and version files state what the repository already shows.
  node.runtime-version:
    summary: Name the version of Node.js that CI and the images use.
    unsafe: true
    let:
      majors: versions('node') | map('split', '.') | map('first') | unique | list
      check: majors | length != 1 and leave('CI and the images do not agree on one version of Node.js')
    edits: {create: "{{ path(component.folder if component else '', '.nvmrc') }}", text: "{{ majors[0] }}\n"}
    examples:
      - before:
          package.json: "{}"
          .github/workflows/ci.yml: "on: push\njobs: {a: {steps: [{uses: actions/setup-node@v6, with: {node-version: 99}}]}}"
        after: {.nvmrc: "99\n"}

  dotnet.sdk-pinned:
    summary: Name the release of the SDK that the projects, images and CI use.
    unsafe: true
    let:
      majors: versions('dotnet') | map('split', '.') | map('first') | unique | list
      check: majors | length != 1 and leave('the projects, images and CI do not agree on one release of .NET')
    edits:
      create: "{{ path(component.folder if component else '', 'global.json') }}"
      text: |
        {
          "sdk": {
            "version": "{{ majors[0] }}.0.100",
            "rollForward": "latestFeature"
          }
        }
    examples:
      - before:
          Shop.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net99.0</TargetFramework></PropertyGroup></Project>
        after: {global.json: "{\n  \"sdk\": {\n    \"version\": \"99.0.100\",\n    \"rollForward\": \"latestFeature\"\n  }\n}\n"}

  rust.edition:
    summary: State the edition that Cargo assumes.
    edits: {set: /package/edition, value: "2015"}
    examples:
      - before: {Cargo.toml: "[package]\nname = \"shop\"\n\n[dependencies]\n", src/lib.rs: ""}
        after: {Cargo.toml: "[package]\nname = \"shop\"\nedition = \"2015\"\n\n[dependencies]\n"}

  rust.workspace-resolver:
    summary: Resolve features as the members' editions expect.
    unsafe: true
    edits: {set: /workspace/resolver, value: "2"}
    examples:
      - before: {Cargo.toml: "[workspace]\nmembers = [\"a\"]\n", a/Cargo.toml: "[package]\nname = 'a'", a/src/lib.rs: ""}
        after: {Cargo.toml: "[workspace]\nmembers = [\"a\"]\nresolver = \"2\"\n"}

  spring.open-in-view:
    summary: Close the persistence context when the transaction ends.
    unsafe: true
    let:
      file: >-
        files(path(found.folder, 'src/main/resources') ~ '/application.{properties,yml,yaml}') | first
        or leave('the service has no application.properties or application.yml')
    edits:
      - {when: file is endingwith('.properties'), in: "{{ file }}", lines: spring.jpa.open-in-view=false, after: ^spring\.jpa\.}
      - {when: file is not endingwith('.properties'), in: "{{ file }}", set: /spring/jpa/open-in-view, value: false}
    examples:
      - before:
          build.gradle: |
            plugins { id 'org.springframework.boot' version '4.0.0' }
            dependencies {
              implementation 'org.springframework.boot:spring-boot-starter-web'
              implementation 'org.springframework.boot:spring-boot-starter-data-jpa'
            }
          src/main/java/App.java: "@SpringBootApplication class App {}"
          src/main/resources/application.properties: "spring.jpa.show-sql=false\nserver.port=80\n"
        after:
          src/main/resources/application.properties: "spring.jpa.show-sql=false\nspring.jpa.open-in-view=false\nserver.port=80\n"

  go.server-timeouts:
    summary: Limit how long a client may take to send its headers.
    unsafe: true
    let:
      check: "'http.ListenAndServe(' not in found.text and leave('only a plain http.ListenAndServe is rewritten')"
      imports: >-
        capture(read(found.path), '(?s)\\nimport \\(.*?\\n\\)') or leave('the file has no block of imports')
    edits:
      - rewrite: http.ListenAndServe($ADDRESS, $HANDLER)
        to: "(&http.Server{Addr: $ADDRESS, Handler: $HANDLER, ReadHeaderTimeout: time.Minute}).ListenAndServe()"
      - {when: "'\\t\"time\"' not in imports[0]", lines: "\t\"time\"", after: '^\t(\w+ )?"([a-s][a-z0-9]*|te[a-z]*)(/[a-z0-9/]+)?"$'}
    examples:
      - before:
          go.mod: module shop
          main.go: "package main\n\nimport (\n\t\"net/http\"\n\t\"unicode\"\n)\n\nfunc main() {\n\thttp.ListenAndServe(\":80\", nil)\n}\n"
        after:
          main.go: "package main\n\nimport (\n\t\"net/http\"\n\t\"time\"\n\t\"unicode\"\n)\n\nfunc main() {\n\t(&http.Server{Addr: \":80\", Handler: nil, ReadHeaderTimeout: time.Minute}).ListenAndServe()\n}\n"

  # An ignore rule helps only with what git does not track yet.
  node.no-node-modules:
    summary: Ignore node_modules.
    let:
      - &untracked
        check: is_tracked(found.path) and leave('git tracks it; take it out with `git rm -r --cached`')
    edits: {in: .gitignore, lines: node_modules/}
    examples:
      - before: {package.json: "{}", .gitignore: dist, node_modules/a/package.json: "{}", node_modules/.package-lock.json: "{}"}
        after: {.gitignore: "dist\nnode_modules/\n"}

  python.no-virtualenv:
    summary: Ignore the virtual environment.
    let:
      - *untracked
      - folder: found.folder or leave('the environment is the root itself')
    edits: {in: .gitignore, lines: "/{{ folder }}/"}
    examples:
      - before: {pyproject.toml: "[project]\nname = 'shop'", env/pyvenv.cfg: home = /usr/bin}
        after: {.gitignore: "/env/\n"}

  agents.no-personal-files:
    summary: Ignore the personal file.
    let: *untracked
    edits: {in: .gitignore, lines: "/{{ found.path }}"}
    examples:
      - before: {CLAUDE.local.md: Mine}
        after: {.gitignore: "/CLAUDE.local.md\n"}
