wireit:
  files:
    package.json: |
      {"scripts": {"ci": "wireit", "lint": "wireit", "unit": "wireit", "loop": "wireit"}, "wireit": {
        "ci": {"dependencies": ["lint", "./core:test"]}, "lint": {"command": "eslint ."}, "unit": {"command": "jest"},
        "loop": {"dependencies": ["loop"]}}}
    core/package.json: '{"scripts": {"test": "mocha"}}'
  holds: [npm run ci, npm run unit]
  fails: [npm run lint]
  unknown: [npm run loop]

the plugins of Nx:
  files:
    package.json: "{}"
    api/project.json: '{"targets": {"spec": {"executor": "@nx/jest:jest"}}}'
    nx.json: |
      {"plugins": [{"plugin": "@nx/eslint/plugin", "options": {"targetName": "lint"}},
        {"plugin": "@nx/vite/plugin", "options": {"testTargetName": "unit"}}]}
  holds: [nx affected -t lint unit, nx run api:spec]
  fails: [nx affected -t lint]

tox on GitHub:
  detect: {runs: lint}
  file: tox.ini
  files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: tox}]}}}"}
  before: "[tox]\nenvlist = py313, lint\n[testenv]\ncommands = pytest\n[testenv:{lint,style}]\ncommands = flake8\n"
  holds: ["", "[gh-actions]\npython =\n  3.13: py313, lint\n", "[gh]\npython =\n  3.13 = py313, style\n"]
  fails: ["[gh-actions]\npython =\n  3.13: py313\n", "[gh]\npython =\n  3.13 = py313\n"]

Rye and Pipenv:
  files:
    Pipfile: "[scripts]\nunit = 'pytest -q'\nserve = 'flask run'\n"
    pyproject.toml: "[tool.rye.scripts]\nall = {chain = ['suite']}\nsuite = 'pytest'\n"
  holds: [pipenv run unit, pipenv run pytest, rye run all, rye test]
  fails: [pipenv run serve, rye lint]

a script that is a test suite:
  files:
    runtests.py: "import sys\nsys.exit(bool(runner.run_tests(['tests'])))\n"
    test/index.js: "const assert = require('node:assert')\nassert(true)\n"
    tests/make_data.py: "import unittest\nunittest.main()\n"
    tests/test_idle.py: "# unittest.main()\ndef test_a(): ...\n"
    tests/index.ts: "import {describe} from 'manten'\nawait describe('a', () => {})\n"
  holds: [python runtests.py, coverage run runtests.py, node test/index.js, npx tsx tests/index.ts]
  fails: [python runtests.py || true, node node_modules/.bin/eslint tests/index.ts]
  unknown: [python tests/make_data.py, python tests/test_idle.py, node dist/cli.js tests/index.ts]

Dagger's action:
  file: .github/workflows/ci.yml
  unknown: ["{on: push, jobs: {a: {steps: [{uses: dagger/dagger-for-github@v8, with: {args: unit --source .}}]}}}"]

a script that is handed a command:
  detect: {runs: lint}
  files:
    bin/wrap.js: "spawn(process.argv[2], process.argv.slice(3))"
    bin/calm.js: "import {spawn} from 'child_process'\nspawn('env', process.argv.slice(2)).on('exit', () => process.exit(0))"
    bin/pass.js: "import {spawn} from 'child_process'\nspawn('env', process.argv.slice(2)).on('exit', code => process.exit(code))"
    pass.py: "import subprocess, sys\nsubprocess.check_call(sys.argv[1:])"
  holds: [node bin/pass.js eslint lib, python pass.py flake8]
  unknown: [node bin/wrap.js eslint lib, node bin/calm.js eslint lib]
  fails: [node bin/wrap.js lib]

builds that check types:
  detect: {runs: check-types}
  holds: [nest build, nest build -b swc --type-check, tsup --dts, node ace build]
  fails: [nest build -b swc, tsdown --dts, node ace build --ignore-ts-errors]

pre-commit.ci:
  detect: {runs: lint}
  file: .pre-commit-config.yaml
  before: "repos: [{hooks: [{id: ruff}]}]\n"
  holds: ["# pre-commit.ci cannot install the type checker\n"]
  fails: [""]

a script that starts the test runner:
  files:
    tools/run_tests.py: "import subprocess, sys\nsys.exit(subprocess.call([sys.executable, '-m', 'pytest']))\n"
    tools/run-tests.js: "const {execSync} = require('child_process')\nexecSync('npx mocha lib')\n"
    tools/test.py: "import subprocess\nsubprocess.call(['pytest'])\n"
    shop/test/__main__.py: "from shop.test.runtests import main\nmain()\n"
    shop/test/runtests.py: "import unittest\ndef main():\n    unittest.main()\n"
  holds: [python -m tools.run_tests, node tools/run-tests.js, python -m shop.test]
  unknown: [python tools/test.py]

words in a script that start nothing:
  detect: {runs: {purpose: [check-types, scan]}}
  files:
    package.json: '{"scripts": {"notes": "node notes.js"}}'
    notes.js: "import {execSync} from 'child_process'\nconsole.log('pnpm notes', 'Bearer token')\n"
    colours.py: "names = ['mypy', 'bandit']\n"
    unit.py: "import subprocess\nsubprocess.call(['pytest'])\n"
    check.py: "import subprocess\nsubprocess.call(['mypy'])\n"
    embedded.py: "from mypy import api\n"
  fails: [pnpm notes, python colours.py, python unit.py]
  unknown: [python check.py, python embedded.py]

a tag of nox that is computed:
  file: noxfile.py
  files: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: nox -t py-new}]}}}"}
  before: "def unit(s):\n  s.run('pytest')\n@nox.session\n@variants()\ndef tests(s):\n  unit(s)\n"
  holds: ["", "@nox.session\n@variants()\ndef coverage(s):\n  unit(s)\n"]
  unknown: ["@nox.session\n@variants()\ndef docs(s):\n  s.run('sphinx-build')\n"]
  fails: ["@nox.session(tags=['py-new'])\ndef docs(s):\n  s.run('sphinx-build')\n"]

several checkouts, and a matrix for each event:
  file: .github/workflows/ci.yml
  files: {.github/actions/unit/action.yml: "runs: {using: composite, steps: [{run: pytest, shell: bash}]}"}
  before: "on: [push, pull_request, schedule]\njobs:\n  a:\n    "
  holds:
    - "steps: [{uses: actions/checkout@v5, with: {path: a}}, {uses: actions/checkout@v5, with: {path: b}}, {uses: ./a/.github/actions/unit}]"
    - |
      strategy:
            matrix: ${{ fromJSON(github.event_name == 'push' && '{"do":["pytest"]}' || '{"do":["mypy"]}') }}
          steps: [{run: '${{ matrix.do }}'}]
  fails:
    - |
      strategy:
            matrix: ${{ fromJSON(github.event_name == 'schedule' && '{"do":["pytest"]}' || '{"do":["mypy"]}') }}
          steps: [{run: '${{ matrix.do }}'}]

linters that another repository runs:
  detect: {runs: lint}
  file: .github/workflows/ci.yml
  files: {package.json: '{"scripts": {"lint": "eslint ."}}'}
  before: "on: push\njobs:\n  a: "
  holds:
    - "{steps: [{uses: super-linter/super-linter@v8, env: {VALIDATE_MARKDOWN: false}}]}"
    - "{steps: [{uses: super-linter/super-linter@v8, env: {VALIDATE_MARKDOWN: true, VALIDATE_PYTHON_RUFF: true}}]}"
    - "{uses: fastify/workflows/.github/workflows/plugins-ci.yml@v7, with: {lint: true}}"
    - "{uses: sxzz/workflows/.github/workflows/unit-test.yml@v1}"
    - "{steps: [{run: pnpm with latest lint}]}"
  fails:
    - "{steps: [{uses: super-linter/super-linter@v8, env: {VALIDATE_MARKDOWN: true}}]}"
    - "{uses: fastify/workflows/.github/workflows/plugins-ci.yml@v7}"
    - "{uses: sxzz/workflows/.github/workflows/unit-test.yml@v1, with: {skip-lint: true}}"

Invoke:
  files:
    tasks.py: |
      from invoke import run, task

      @task
      def lint(c):
          c.run("ruff check")

      @task(aliases=["t"])
      def unit_tests(c, options=""):
          line = "pytest " "-q {}".format(options)
          run(line, pty=True)

      @task(pre=[lint, unit_tests], default=True)
      def everything(c): ...

      @task
      def calm(c):
          c.run(f"pytest {c.flags}", warn=True)
  holds: [invoke unit-tests, inv t, inv lint everything, invoke, python -m invoke unit_tests]
  fails: [invoke lint, invoke calm, invoke --list]
  unknown: [invoke shared.check, invoke -c other lint]

Gulp and Grunt:
  detect: {runs: lint}
  files:
    a/package.json: '{"devDependencies": {"grunt-eslint": "25"}}'
    a/Gruntfile.js: "module.exports = grunt => require('load-grunt-tasks')(grunt)"
    b/package.json: '{"devDependencies": {"gulp-sass": "6", "eslint": "9"}}'
    b/gulpfile.js: "const sass = require('gulp-sass')"
  unknown: [cd a && grunt, gulp]
  fails: [cd b && gulp]

other ways to a linter:
  detect: {runs: lint}
  files:
    package.json: |
      {"workspaces": ["ui"], "scripts": {"root": "eslint .", "prepack": "xo", "all:js": "eslint .", "fixes:js:fix": "eslint --fix ."}}
    ui/package.json: '{"name": "ui", "scripts": {"style": "eslint ."}}'
    turbo.json: '{"tasks": {"//#root": {}, "ui#build": {"dependsOn": ["style"]}}}'
    nx.json: '{"targetDefaults": {"vet": {"executor": "@nx/eslint:lint"}}}'
    ui/project.json: '{"targets": {"vet": {}}}'
    pyproject.toml: "[tool.taskipy.tasks]\nall = 'task lint'\nlint = 'ruff check .'\n"
    .pre-commit-config.yaml: "repos: [{hooks: [{id: black}, {id: flake8}]}]"
    lefthook.yml: |
      pre-commit:
        commands: {layout: {run: "prettier -c {staged_files}"}}
        jobs: [{name: code, group: {jobs: [{run: "eslint {staged_files}"}]}}]
      pre-push:
        commands: {lint: {run: eslint, skip: true}}
    gulpfile.js: "const {spawn} = require('child_process')\ngulp.task('fake', () => spawn('seed'))\n"
  holds:
    - turbo run root
    - turbo run build
    - nx run-many -t vet
    - npm pack
    - concurrently 'npm:all:*(!fix)'
    - poetry run task all
    - prek run black flake8
    - lefthook run pre-commit --all-files
    - lefthook run pre-commit --job code
    - hatch check
  fails:
    - turbo run root --filter ui
    - npm pack --ignore-scripts
    - concurrently 'npm:fixes:*(!fix)'
    - task flake8
    - prek run --skip flake8
    - lefthook run pre-commit --command layout
    - lefthook run pre-push
    - hatch check types
    - ruff check --select I
    - biome ci --linter-enabled=false
    - gulp fake

an install that repairs the lock file:
  detect: {runs: repair-lock}
  files: {package.json: "{}", package-lock.json: "{}", web/package.json: "{}", web/package-lock.json: "{}", bare/package.json: "{}"}
  holds:
    - npm install && jest
    - npm ci && npm install --prefix web && jest
    - npm install && npm ci && eslint
  fails:
    - npm install && vite build
    - npm ci && npm install && jest
    - npm install && npm update && jest
    - npm install --no-package-lock && jest
    - npm install left-pad && jest
    - cd bare && npm install && jest
    - cd checked-out && npm install && jest
    - $ANYTHING

whose options they are:
  detect: {runs: lint}
  files:
    package.json: '{"workspaces": ["apps/*"], "scripts": {"vet": "turbo run lint", "same": "$npm_execpath run vet"}}'
    apps/ui/package.json: '{"name": "ui", "scripts": {"lint": "eslint ."}}'
    apps/api/package.json: '{"name": "api"}'
    noxfile.py: "@nox.session\ndef lint(s):\n  s.run('flake8')\n"
    tox.ini: "[testenv]\ncommands =\n  lint, all: flake8\n"
  holds: [pnpm vet --filter ui, pnpm turbo run lint --filter './apps/*', npm run lint -w ui, pnpm same, uv run noxfile.py -s lint, tox -e all]
  fails: [pnpm vet --filter api, pnpm --filter ui vet:none, pnpm lint --filter ui, tox -e py]

a script that is named for other work:
  files: {build.js: "await bundle('src')", gen-cases.js: "await run('test')", check.js: "await probe()"}
  fails: [node build.js]
  unknown: [node gen-cases.js, node check.js]

PowerShell's comments and here-strings:
  file: azure-pipelines.yml
  before: "steps:\n- pwsh: "
  holds:
    - '"<# Runs all. #>\ndotnet test"'
    - '"<#\nRuns all.\n#>\ndotnet test"'
    - '"Write-Host \"ci@\"\ndotnet test"'
  fails:
    - '"<#\n.EXAMPLE\ndotnet test\n#>\ndotnet build"'
    - '"Write-Host @\"\ndotnet test\n\"@"'
