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
  holds: [python runtests.py, coverage run runtests.py, node test/index.js]
  fails: [python runtests.py || true]
  unknown: [python tests/make_data.py, python tests/test_idle.py]

a script that is handed a command:
  detect: {runs: lint}
  files: {bin/wrap.js: "spawn(process.argv[2], process.argv.slice(3))"}
  unknown: [node bin/wrap.js eslint lib]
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
