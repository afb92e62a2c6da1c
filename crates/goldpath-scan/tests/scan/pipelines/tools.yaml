tests:
  holds:
    - cargo --locked test
    - cargo +nightly --color always t
    - cargo nextest run --workspace
    - cargo hack --each-feature test
    - cargo llvm-cov --lcov
    - cargo nextest -P ci run
    - cargo workspaces exec cargo test
    - tinygo test ./...
    - go -C api test ./...
    - python -m pytest
    - python3.13 -W error -m unittest discover
    - coverage run --source shop -m pytest
    - uv run --with pytest-cov --python 3.13 pytest
    - uv run python -m pytest
    - uvx pytest@8
    - poetry run pytest
    - npx --yes jest@29
    - pnpm exec vitest run
    - yarn dlx -p mocha mocha
    - node .yarn/releases/yarn-4.9.1.cjs jest
    - node --experimental-vm-modules node_modules/jest/bin/jest.js
    - ./node_modules/.bin/playwright test
    - node --test
    - c8 --reporter lcov mocha
    - cross-env CI=1 jest
    - ./mvnw -B -V verify
    - mvn -DskipTests=false package
    - mvn verify -DskipITs
    - mvn spring-boot:build-image
    - ./gradlew :api:check
    - ./gradlew checkstyleTest test
    - ./gradlew build -x test integration
    - dotnet test Shop.sln -c Release
    - docker run --rm -v "$PWD:/src" golang:1.25 go test ./...
    - docker run -t -v "$PWD:/src" golang:1.25 go test ./...
    - docker exec -t shop go test ./...
    - shop-manage test
    - with-vars MODE=offline vitest run
    - python -mpytest
    - node --test-concurrency 4 --test
    - nix develop -c cargo test
    - bundle exec rspec
  fails:
    - go test -exec=true ./...
    - go test -run=Benchmark -bench=. ./...
    - ginkgo --dry-run -r
    - cargo mutants --check
    - pytest --version
    - pytest --help
    - pytest --collect-only
    - python -m pytest --version
    - uv run pytest --version
    - pip install pytest
    - pip uninstall -y pytest
    - uv add --dev pytest
    - uv run --with pytest ruff check
    - npm i -g jest
    - yarn add jest
    - npx playwright install
    - jest --listTests
    - cargo test --no-run
    - cargo build --features test
    - cargo install cargo-nextest
    - cargo help test
    - go test -c ./...
    - go build -tags test
    - mvn package -DskipTests
    - mvn verify -Dmaven.test.skip=true
    - mvn verify -Dmaven.test.failure.ignore=true
    - MAVEN_ARGS=-DskipTests mvn verify
    - mvn package -D skipTests
    - mvn install -Pskip-tests
    - mvn verify -DskipUTs -DskipITs
    - ./gradlew build -x test
    - ./gradlew build -xtest
    - ./gradlew build -PskipTests
    - ./gradlew checkstyleMain checkstyleTest
    - ./gradlew assemble
    - dotnet build test
    - mkdir -p test && cp jest out
  unknown: [cargo xtask ci && rake, dotnet cake, docker run --rm shop:tests]

formatting:
  detect: {runs: check-format}
  holds:
    - cargo fmt --all -- --check
    - rustfmt --check src/lib.rs
    - "cargo fmt\ngit diff --exit-code"
    - "gofmt -w .\ntest -z \"$(git status --porcelain)\""
    - test -z "$(gofmt -l .)"
    - "gofmt -l . > out\nif [ -s out ]; then exit 1; fi"
    - "out=$(gofmt -l .)\nif [ -n \"$out\" ]; then exit 1; fi"
    - diff -u <(echo -n) <(gofmt -d .)
    - "! gofumpt -l . | grep ."
    - ruff format --check
    - npx prettier -c .
  fails:
    - cargo fmt
    - cargo fmt --check || true
    - "git diff --exit-code\ncargo fmt"
    - "go fmt ./...\ngit diff --exit-code go.mod"
    - gofmt -l .
    - gofmt -l . | tee unformatted
    - "gofmt -l . > out\nif ! go vet ./...; then exit 1; fi"
    - terraform fmt -check
    - rustup component add rustfmt

a purpose in one ecosystem:
  detect: {runs: {purpose: lint, ecosystem: pypi}}
  holds: [ruff check ., ruff ., python -m flake8, hatch fmt --check]
  fails: [ruff format, ruff check --exit-zero, eslint ., cargo clippy, ruff --version]

a tool with arguments:
  detect: {runs: go test -race}
  holds: [go test -race ./..., GOFLAGS=-race go test, go test -count 1 ./... -race]
  fails: [go test ./..., go build -race, go test -race=false, go test -run -race]

a program that the table lacks:
  detect: {runs: {tool: conftest, with: test, without: --no-fail}}
  holds: [conftest test deploy, ./bin/conftest test, sudo conftest test]
  fails: [conftest verify, conftest test --no-fail, echo conftest test]

installing from a lock:
  detect: {runs: install-locked}
  holds: [npm ci, pnpm install, yarn --immutable, uv sync --locked, UV_LOCKED=1 uv run pytest, cargo build --locked]
  fails: [npm install, pnpm i --no-frozen-lockfile, yarn, uv sync, uv run tool --locked, cargo install --locked cargo-deny,
    cargo install --locked --path .]

the text of a command:
  detect: {ci: '^apt-get install .*curl', unless: --dry-run}
  holds: [sudo apt-get install -y curl, A=b apt-get install curl || true, "P=curl\napt-get install $P"]
  fails: [echo apt-get install curl, apt-get install curl --dry-run, "cat <<EOF\napt-get install curl\nEOF"]

the text of the shell's own commands:
  detect: {ci: '^set -x'}
  holds: [set -x]
  fails: [set -e]

test projects that are programs:
  holds: [dotnet run --project tests/Shop.Tests, dotnet exec out/Shop.Tests.dll]
  fails: [dotnet run --project src/Shop]

the commands of cibuildwheel:
  files:
    pyproject.toml: "[tool.cibuildwheel]\nbefore-test = 'pytest'"
    tested/pyproject.toml: |
      [tool.cibuildwheel.linux]
      test-command = ["pip list", "sh {package}/check.sh"]
    tested/check.sh: pytest
  holds:
    - CIBW_TEST_COMMAND=pytest cibuildwheel --config-file none.toml
    - CIBW_BEFORE_ALL_LINUX=tested/check.sh cibuildwheel
    - cibuildwheel tested
    - cibuildwheel --config-file '{package}/pyproject.toml' tested
  fails:
    - cibuildwheel
    - cibuildwheel --platform macos tested
    - cibuildwheel --print-build-identifiers tested
    - CIBW_TEST_SKIP='*' cibuildwheel tested
    - CIBW_TEST_COMMAND='python -V' cibuildwheel tested

tests that a .NET coverage tool or another runner starts:
  holds:
    - dotCover cover --xml-report-output=cover.xml -- test --no-build
    - dotnet-coverage collect dotnet test
    - dotnet dotnet-coverage collect "dotnet test" -f xml
    - coverlet out/Shop.dll --target dotnet --targetargs "test --no-build"
    - dotnet retest -- --no-build
    - dotnet msbuild -t:VSTest
    - dotnet run -c Release --project tests/Shop.Test
  fails: [dotcover report --source cover.dcvr, dotnet new xunit]

a TypeScript project of references alone:
  detect: {runs: check-types}
  files:
    tsconfig.json: '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}'
    tsconfig.app.json: '{"include": ["src"]}'
    tsconfig.fast.json: '{"compilerOptions": {"noCheck": true}}'
    tsconfig.node.json: '{"include": ["vite.config.ts", "package.json"]}'
    tsconfig.all.json: '{"include": ["vite.config.ts", "src"]}'
    vite.config.ts: ""
    src/main.ts: ""
    core/tsconfig.json: "{}"
  holds: [tsc -b, tsc -p tsconfig.all.json, tsc -p tsconfig.app.json, tsc -p core, cd core && tsc, tsc a.ts, svelte-check]
  fails: [tsc --noEmit, vue-tsc -p ., tsc -p tsconfig.fast.json, tsc -p tsconfig.node.json]

wrappers of tests in Node.js and Python:
  files: {package.json: '{"scripts": {"test": "jest"}}'}
  holds:
    - c8 --src lib -c .c8rc mocha
    - nyc --extension .ts -t tmp mocha
    - glob -c "tsx --test" "**/*.test.ts"
    - firebase emulators:exec --only auth "npm test"
    - volta run --node 24 npm test
    - meteor npm test
    - jlpm test
    - vscode-test
    - backstage-cli repo test
    - tsd
    - dotenv run pytest
    - mpirun -n 2 pytest
    - pifpaf -e CACHE run redis pytest
    - pyenv exec pytest
    - runuser -u shop -- pytest
    - stestr run
  fails: [stestr last, wdio config, pytest --codspeed, pytest --benchmark-only, glob "**/*.test.ts", molecule list]

linters that only print, or whose status is passed on:
  detect: {runs: {purpose: [lint, check-types]}}
  holds: [pylint --fail-under 8 shop, mypy . | mypy-baseline filter, uvx --with-editable . pylint shop, strapi build]
  fails: [pylint --fail-under=0 shop, pylint --generate-rcfile, ruff check --add-noqa, oxlint --rules]

switches with a value in an install:
  detect: {runs: install-locked}
  holds: [pnpm install --frozen-lockfile true, CI=false pnpm install --frozen-lockfile, bun install --production, npm ci --audit false]
  fails: [pnpm install --frozen-lockfile false, CI=false pnpm install, npm install .]

uploads to PyPI and to other indexes:
  detect: {runs: {purpose: publish, ecosystem: pypi}}
  holds: [poetry publish -r pypi, flit publish, uv publish --publish-url https://upload.pypi.org/legacy/]
  fails:
    - TWINE_REPOSITORY=testpypi twine upload dist/*
    - TWINE_REPOSITORY_URL=https://example.org twine upload dist/*
    - UV_PUBLISH_URL=https://example.org uv publish
    - flit publish --repository internal

actions that are told what to run:
  file: .github/workflows/ci.yml
  before: "on: push\njobs:\n  a:\n    steps:\n      - "
  files: {tox.ini: "[testenv]\ncommands = pytest\n[testenv:lint]\ncommands = ruff check\n"}
  holds:
    - "{uses: acme/simple-tox-action@v1, with: {tox-env: py313}}"
    - "{uses: acme/run-tox@v1}"
    - "{uses: cypress-io/github-action@v6}"
  fails:
    - "{uses: acme/run-tox@v1, with: {tox-envs: lint}}"
    - "{uses: cypress-io/github-action@v6, with: {command: npx vite build}}"
