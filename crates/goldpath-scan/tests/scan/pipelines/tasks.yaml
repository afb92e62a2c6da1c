package scripts:
  files:
    package.json: |
      {"workspaces": ["ui", "docs"], "scripts": {
        "test": "echo none yet", "unit": "jest", "lint": "eslint .", "preverify": "npm run unit", "verify": "true",
        "check:lint": "eslint .", "check:unit": "jest", "all": "run-s check:*", "both": "concurrently npm:lint 'npm run unit'",
        "soft": "jest; echo done", "tool": "cargo", "every": "pnpm -r test"}}
    ui/package.json: '{"name": "@shop/ui", "scripts": {"test": "vitest run", "e2e": "true"}}'
    docs/package.json: '{"name": "docs", "scripts": {"test": "vale ."}}'
    turbo.json: '{"tasks": {"e2e": {"dependsOn": ["test"]}}}'
  holds:
    - npm run unit
    - yarn unit
    - pnpm verify
    - npm run all
    - npm run both
    - npm run tool -- test
    - npm run every
    - (cd ui && yarn test)
    - npm --prefix ui test
    - npm test -w ui
    - npm test --workspaces
    - pnpm --filter @shop/ui test
    - pnpm -F ./ui run test
    - yarn workspace @shop/ui test
    - yarn workspaces foreach -A run test
    - turbo run test
    - npx turbo e2e
    - lerna run test
    - nx run-many -t build test
    - node --run unit
  fails:
    - npm test
    - npm run lint
    - npm run soft
    - npm run jest
    - npm run unit -- --version
    - npm run unit || true
    - pnpm --filter docs test
    - pnpm --filter '!@shop/ui' test
    - turbo run test --filter docs
  unknown: [npm run $SCRIPT]

make:
  files:
    Makefile: |
      GO ?= go
      MODE = build
      Q := @
      .PHONY: build
      build:
      	$(GO) $(MODE) ./...
      include mk/*.mk
      -include local.mk
      ci: lint unit
      lenient:
      	-$(GO) test ./...
      	echo done
      lines:
      	$(Q)$(GO) test ./...
      	echo done
      swallowed:
      	go test ./...; echo done
      again:
      	$(MAKE) -C api check
      run-%:
      	go $* ./...
      switched:
      ifeq ($(FULL),1)
      	go test ./...
      else
      	go vet ./...
      endif
      own: MODE = test
      own: build
      define canned
      @echo $(1)
      go $(1) ./...
      endef
      called:
      	$(call canned,test)
      found:
      	$(shell go env GOPATH)/bin/ginkgo \
      	  ./...
    mk/test.mk: "unit:\n\t$(GO) test ./...\nlint:\n\t$(GO) vet\n"
    api/Makefile: "check:\n\tpytest\n"
    loop/Makefile: "include Makefile\nall:\n\ttrue\n"
    open/Makefile: "include $(HOME)/shared.mk\nall:\n\ttrue\n"
  holds: [make ci, make -j 4 unit, make lines, make again, make -C api, make -wC api, make -Capi, make run-test, make switched FULL=1, FULL=1 make switched, make MODE=test,
    make own, make called, make found, make -f mk/test.mk GO=go unit]
  fails: [make, make lint, make lenient, make swallowed, make switched, make run-vet, make -n unit, make -i unit, make unit GO=echo, make -C open all]
  unknown: [make $TARGET, make -C loop, make -C open test, make -C build test]

tox:
  files:
    tox.ini: |
      [tox]
      envlist = py3{12,13}, lint
      [testenv]
      deps = pytest
      commands =
          !docs: {envpython} -m {env:RUNNER:pytest} {posargs:tests}
          docs: sphinx-build docs out
      [testenv:lint]
      labels = static
      commands = ruff check .
      [testenv:{a,b}-cover]
      commands =
          {[testenv]commands}
          coverage report
      [testenv:soft]
      commands = - pytest
      [testenv:trial]
      ignore_outcome = true
    new/pyproject.toml: |
      [tool.tox]
      env_list = ["lint"]
      [tool.tox.env_run_base]
      commands = [["pytest", { replace = "posargs", extend = true }]]
      [tool.tox.env.lint]
      commands = [["ruff", "check"]]
    old/pyproject.toml: "[tool.tox]\nlegacy_tox_ini = \"\"\"\n[testenv]\ncommands = pytest\n\"\"\"\n"
  holds: [tox, tox -e py, "tox run -e lint,py312", tox -epy313, tox -e b-cover, TOXENV=py tox, python -m tox -f py312, tox -e py$VERSION,
    cd new && tox -e 3.13, cd old && tox]
  fails: [tox -e lint, tox -e docs, tox -m static, TOXENV=lint tox, tox -e soft, tox -e trial, tox --notest, tox -e py -- --version, cd new && tox,
    pip install tox]
  unknown: [tox -e $NAME]

nox:
  files:
    noxfile.py: |
      import nox
      nox.options.sessions = ["lint"]
      ARGS = ["-m", "pytest"]

      def unit(session):
          session.run("python", *ARGS, *session.posargs)

      @nox.session(python=["3.12"], tags=["slow"])
      def tests(session):
          session.install("pytest")
          unit(session)

      @nox.session
      def lint(session):
          """Not session.run("pytest")."""
          # session.run("pytest")
          session.run("ruff", "check")

      @nox.session(name="all")
      def everything(session):
          session.notify("tests")
  holds: [nox -s tests, nox --session tests-3.12, nox -s lint all, nox -t slow]
  fails: [nox, nox -s lint, nox -l]

the folder of a justfile is that of each call:
  files:
    justfile: "app := 'docs'\nset working-directory := app\nci:\n    make ci\n"
    docs/Makefile: "ci:\n\tmkdocs build\n"
    api/Makefile: "ci:\n\tpytest\n"
  holds: [just app=api ci, "just ci\njust app=api ci"]
  fails: [just ci]

a justfile's variables follow each call's environment:
  files:
    justfile: "tool := env('TOOL', 'echo')\nci:\n    {{tool}} tests\n"
    api/justfile: "tool := env('MY' + '_TOOL', 'echo')\nci:\n    {{tool}} tests\n"
  holds: ["just ci\nTOOL=pytest just ci", "cd api\njust ci\nMY_TOOL=pytest just ci"]
  fails: [just ci, MY_TOOL=pytest just ci]

a test runner that the table lacks:
  files: {package.json: '{"scripts": {"test": "acme-scripts test", "build": "acme-scripts build"}}'}
  fails: [npm run build]
  unknown: [npm test]

just:
  files:
    justfile: |
      cargo := "cargo"
      alias t := test
      lint:
          {{cargo}} clippy
      ci: lint (run "test")
      [private]
      run task *flags='':
          @{{cargo}} {{task}} {{flags}}
      test:
          #!/usr/bin/env bash
          set -e
          cargo test
          echo done
      soft:
          -cargo test
  holds: [just ci, just t, just lint test, just run test]
  fails: [just, just soft, just run build test, just --list]

Taskfile:
  files:
    Taskfile.yml: |
      includes: {api: {taskfile: ./api, dir: ./api}}
      vars: {GO: go}
      tasks:
        default: [go vet]
        ci: {deps: [default], cmds: [{task: go, vars: {VERB: test}}]}
        go: {cmds: ['{{.GO}} {{.VERB | default "build"}} ./...']}
        soft: {cmds: [{cmd: go test, ignore_error: true}]}
    api/Taskfile.yml: "tasks: {check: pytest}"
  holds: [task ci, task go VERB=test, "task api:check"]
  fails: [task, task go, task soft]

a command's output in a Taskfile's variable:
  detect: {runs: check-format}
  files:
    Taskfile.yml: |
      vars: {UNTIDY: {sh: gofmt -l .}}
      tasks:
        check: ['test -z "{{ .UNTIDY }}" || exit 1']
        show: ['echo "{{ .UNTIDY }}"']
  holds: [task check]
  fails: [task show]

tasks in TOML:
  files:
    pyproject.toml: |
      [tool.hatch.envs.default.scripts]
      unit = "pytest {args}"
      all = ["ruff check", "unit"]
      [tool.hatch.envs.docs.scripts]
      all = "mkdocs build"
      [tool.poe.tasks]
      lint = "ruff check"
      unit = {cmd = "pytest"}
      ci = ["lint", "unit"]
      [tool.pdm.scripts]
      lint = "ruff check"
      ci = {composite = ["lint", "pytest"]}
    mise.toml: "[tasks.unit]\nrun = 'go test'\n[tasks.ci]\ndepends = ['unit']\n[tasks.lint]\nrun = 'go vet'\n"
  holds: [hatch run all, "hatch run docs:pytest", hatch test, poe ci, uv run poe unit, pdm run ci, pdm run pytest, mise run ci, mise x -- pytest]
  fails: ["hatch run docs:all", poe lint, pdm lint, mise run lint, hatch build]

images:
  files:
    Dockerfile: |
      FROM golang AS base
      FROM base AS test
      ARG VERB=test
      RUN --mount=type=cache,target=/go go vet && \
          go $VERB ./...
      FROM base AS app
      RUN go build
    api/Dockerfile: "FROM python AS a\nRUN [\"pytest\"]\nFROM scratch\nCOPY --from=a /out /\n"
    compose.yaml: "services: {unit: {command: pytest}, db: {command: postgres}, api: {build: api, profiles: [x]}}"
  holds: [docker build --target test ., docker buildx build -t shop api, docker build -f api/Dockerfile ., docker compose run --rm unit,
    docker compose up --exit-code-from unit, docker compose build api, docker compose exec -T db pytest]
  fails: [docker build ., docker build --target test --build-arg VERB=vet ., docker compose up -d, docker compose run db, docker pull pytest]

the command of an image that CI builds:
  files:
    Shop.Tests/Dockerfile: |
      FROM sdk AS served
      CMD ["dotnet", "Shop.dll"]
      FROM served AS verb
      ENTRYPOINT ["dotnet"]
      CMD ["test"]
      FROM served
      WORKDIR /source/Shop.Tests
      ENTRYPOINT ["./start.sh"]
    Shop.Tests/start.sh: dotnet test
    compose.yaml: |
      services:
        tests: {build: {context: ., dockerfile: Shop.Tests/Dockerfile}}
        other: {build: {context: ., dockerfile: Shop.Tests/Dockerfile}, entrypoint: "true"}
  holds:
    - docker compose run tests
    - docker build -f Shop.Tests/Dockerfile --target verb -t suite . && docker run suite
  fails: [docker compose build, docker compose up -d, docker compose run other]
  unknown:
    - docker build -f Shop.Tests/Dockerfile --target served -t suite . && docker run suite

hooks:
  detect: {runs: check-format}
  files:
    .pre-commit-config.yaml: |
      repos:
        - hooks: [{id: ruff}, {id: ruff-format}]
        - {repo: local, hooks: [{id: mine, entry: cargo fmt, stages: [manual]}]}
  holds: [pre-commit run --all-files, pre-commit run ruff-format, SKIP=ruff-format pre-commit run --hook-stage manual]
  fails: [pre-commit install, pre-commit run ruff, SKIP=ruff-format pre-commit run -a]

Cargo aliases:
  detect: {runs: {tool: cargo, purpose: lint}}
  files: {.cargo/config.toml: "[alias]\nstrict = 'tidy -- -D warnings'\ntidy = ['clippy']\nxtask = 'run -p xtask --'\n"}
  holds: [cargo strict]
  fails: [cargo lint]
  unknown: [cargo xtask lint]

the arguments of a recipe:
  files:
    justfile: |
      test *args:
          pytest {{args}}

      [positional-arguments]
      tool *args:
          #!/usr/bin/env bash
          uv run "$@"

      plain *args:
          uv run "$@"
  holds: [just test -n auto, just tool pytest]
  fails: [just -n test, just tool ruff check, just plain pytest]

Trunk:
  detect: {runs: check-types}
  files:
    .trunk/trunk.yaml: "lint: {disabled: [pyright], enabled: [black@26.1.0, pyright@1.1.400, {mypy@1.19.0: {packages: []}}]}"
  holds: [trunk check --all, trunk check --filter=mypy]
  fails: [trunk check --filter=black, trunk check --filter=-mypy, trunk fmt]

a package that an image's build copies:
  files:
    package.json: '{"scripts": {"build": "docker build ."}}'
    web/package.json: '{"scripts": {"build": "vitest run"}}'
    .github/workflows/ci.yml: "on: push\njobs: {a: {steps: [{run: docker build .}]}}"
  file: Dockerfile
  before: "FROM node:24\n"
  holds:
    - "WORKDIR /app\nCOPY web ./\nRUN npm run build"
    - "WORKDIR /app\ncopy web/package*.json .\nRUN npm run build"
    - "COPY web/ /srv/ui\nWORKDIR /srv/ui\nRUN npm run build"
  fails: ["WORKDIR /app\nCOPY web ./web\nRUN npm run lint"]

bake:
  files:
    docker-bake.hcl: |
      variable "FOLDER" { default = "hack" }
      group "default" { targets = ["image"] }
      group "all" { targets = ["image", "unit", "all"] }
      target "image" {}
      target "_checks" { dockerfile = "${FOLDER}/checks.Dockerfile" }
      target "unit" {
        inherits = ["_checks"]
        target = "run"
        args = { VERB = "test" }
      }
      target "vet" {
        inherits = ["unit"]
        args = { VERB = "vet" }
      }
    computed.hcl: target "unit" { inherits = [lower("Base")] }
    broken.hcl: target "unit" {
    Dockerfile: "FROM golang\nRUN go build"
    hack/checks.Dockerfile: "FROM golang AS run\nARG VERB\nRUN go $VERB ./...\nFROM scratch"
  holds:
    - docker buildx bake unit
    - docker buildx bake -f docker-bake.hcl --set '*.platform=linux/amd64' all
  fails:
    - docker buildx bake
    - docker buildx bake vet _checks
    - docker buildx bake --print unit
    - FOLDER=other docker buildx bake unit
  unknown:
    - docker buildx bake "$TARGET"
    - docker buildx bake -f broken.hcl unit
    - docker buildx bake other
    - docker buildx bake -f computed.hcl unit

rules that make evaluates:
  files:
    Makefile: |
      define task
      $(1)-all:
      	go $(1) ./...
      endef
      $(foreach verb,build test,$(eval $(call task,$(verb))))
      ci: build-all test-all
    open/Makefile: |
      define task
      $(1):
      	go test $(1)
      endef
      $(foreach module,$(shell ls),$(eval $(call task,$(module))))
  holds: [make test-all, make ci]
  fails: [make build-all, make other]
  unknown: [make -C open api]

joined values in a justfile:
  files:
    justfile: |
      target := if os() == "linux" { "a" } else { "b" }
      cargo := 'cargo ' + "test --target=" + target
      tools := "ci" / "tools"
      unit:
          {{ cargo }}
      script:
          {{ tools }}/run.sh
    ci/tools/run.sh: pytest
  holds: [just unit, just script]

tasks in JSON:
  files:
    deno.json: '{"tasks": {"ci": {"command": "deno lint", "dependencies": ["unit"]}, "unit": "deno test", "lint": "deno lint"}}'
    package.json: '{"scripts": {"spec": "vitest run"}}'
    devbox.json: '{"shell": {"scripts": {"ci": ["go vet", "go test"], "vet": "go vet"}}}'
    .projen/tasks.json: '{"tasks": {"build": {"steps": [{"spawn": "unit"}]}, "unit": {"steps": [{"exec": "jest"}]}, "docs": {"steps": [{"exec": "typedoc"}]}}}'
  holds: [deno task ci, deno task spec, devbox run ci, devbox run pytest, npx projen build]
  fails: [deno task lint, devbox run vet, npx projen docs]

the root's script that starts Nx:
  detect: {runs: lint}
  files:
    nx.json: "{}"
    package.json: '{"scripts": {"build": "nx run-many -t build"}}'
    web/project.json: '{"targets": {"build": {"command": "vite build"}}}'
  fails: [npm run build]

a program or an option that a recipe works out:
  detect: {runs: install}
  files:
    justfile: |
      quiet:
          yarn {{ if env("CI", "") == "" { "" } else { "--silent" } }}
    Makefile: |
      $(eval $(shell upper yarn) := bin/yarn)
      all:
      	$(YARN) install
  holds: [just quiet]
  unknown: [make]

the product's own module, and a Makefile of the system:
  files:
    shop/__main__.py: "import sys\nserve(sys.argv)"
    Makefile: "all:\n\t$(MAKE) -C /lib/modules/$(shell uname -r)/build"
  fails: [python -m shop --write-schema, make]
  unknown: [python -m shop selftest]

a choice in a justfile:
  files:
    justfile: |
      verb := if env("QUICK", "") != "" {
          "build"
      } else if env("CI", "") == "true" {
          "test"
      } else { "vet" }
      go:
          go {{ verb }}
  holds: [just go]
  fails: [QUICK=1 just go, CI= just go]
  unknown: [QUICK=$OTHER just go]

bake with a Compose file:
  files:
    compose.yaml: "services: {unit: {build: {target: unit}}, app: {build: .}}"
    Dockerfile: "FROM golang AS unit\nRUN go test\nFROM scratch"
  holds: [docker buildx bake, docker buildx bake unit]
  fails: [docker buildx bake app]

scripts that a glob leaves out:
  files:
    package.json: '{"scripts": {"check:unit": "jest", "check:lint": "eslint .", "check:a:b": "jest"}}'
  holds: ["npx run-s 'check:!(lint)'"]
  fails: ["npx run-s 'check:!(unit)'", "npx run-s 'check:!(a|u*)'"]

an install in a generated package:
  files:
    package.json: '{"scripts": {"postinstall": "orval && cd src/client && npm install"}}'
  fails: [npm ci]

an action that is given the token of a scanner:
  detect: {runs: sonar-scanner}
  file: .github/workflows/ci.yml
  before: "on: push\njobs:\n  a:\n    steps:\n    - uses: acme/review@v1\n      with: "
  holds: ["{sonar_token: a}", "{sonar-token: a}"]
  fails: ["{token: a}"]

a task with a status may be skipped, and those that it needs are not:
  files:
    Taskfile.yml: "tasks: {t: {status: [test -d src], cmds: [pytest]}, u: {status: ['true'], deps: [v]}, v: {cmds: [pytest]}}"
  holds: [task u]
  unknown: [task t]

Earthly:
  files: &earthly
    Earthfile: |
      VERSION 0.8
      FROM golang:1.26
      ARG --global ACTION=vet

      deps:
          RUN go mod download
      unit: # All packages.
          FROM +deps
          RUN --mount type=cache,target=/go --no-cache \
              go test ./...
      check:
          RUN go $ACTION ./...
      all:
          BUILD +deps
          BUILD +check --ACTION=test
      image:
          FROM alpine:3.22
          COPY (+unit/report --x=1) .
      lenient:
          RUN go test ./... || true
      release:
          RUN --push go test ./...
      shared:
          DO github.com/acme/lib+GO_TEST
      picked:
          BUILD $WANTED
      nested:
          BUILD ./web+test
    web/Earthfile: "VERSION 0.8\ntest:\n  FROM node:24\n  RUN npx vitest\n"
  holds: [earthly +unit, earthly --ci +all, earthly +image, earthly +check --ACTION=test, earthly --push +release, earthly +nested, earthly ./web+test]
  fails: [earthly +deps, earthly +check, earthly +lenient, earthly +release, earthly bootstrap, earthly +unit || true]
  unknown: [earthly +shared, earthly +picked, earthly +other, earthly github.com/acme/lib+test]
