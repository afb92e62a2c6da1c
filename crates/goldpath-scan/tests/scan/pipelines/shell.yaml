whose failure counts:
  holds:
    - pytest
    - "pytest\necho done"
    - pytest || exit 1
    - pytest || exit
    - "pytest || { echo failed; exit 1; }\necho done"
    - pytest || (cat log && exit 1)
    - pytest || false
    - pytest || pytest --lf
    - make prepare && pytest
    - pytest && echo ok
    - "set -o pipefail\npytest | tee log"
    - "set -euo pipefail\npytest 2>&1 | tee log\necho done"
    - "pytest | tee log\nexit ${PIPESTATUS[0]}"
    - go test -json ./... | tparse
    - if ! lint || ! pytest; then exit 1; fi
    - if [ -n "$A" ] && ! pytest; then exit 1; fi
    - "pytest || a=$?\nlint || b=$?\nall=$((a + b))\nif (( all )); then exit 1; fi"
    - "pytest || failed+=(unit)\n[ ${#failed[@]} -eq 0 ]"
    - "set +e\npytest\ncode=$?\ncase $code in 0|5) ;; *) exit 1 ;; esac"
    - "check() { [ $1 = 0 ] || exit 1; }\nset +e\npytest\ncheck $?\necho done"
    - "(pytest || code=1; exit $code)"
    - "pytest && cat log 2>&1 | tail"
    - "for f in *; do ls; done\nls | sort | head -1\nlint && pytest"
    - "set +e\npytest"
    - "set +e\npytest\ncode=$?\ncleanup\nexit $code"
    - "set +e\nlint\nset -e\npytest\necho done"
    - "pytest || failed=1\ncleanup\nexit ${failed:-0}"
    - "if ! pytest; then\n  exit 1\nfi"
    - "if pytest; then echo ok; else exit 1; fi"
    - "die() { echo $1; exit 1; }\npytest || die failed"
    - "for try in 1 2 3; do\n  pytest && exit 0\ndone\nexit 1"
    - "pytest &\npid=$!\nwait $pid"
    - out=$(pytest)
    - "set +e\ngo test > out\nif grep -q FAIL out; then exit 1; fi\necho done"
    - "exec pytest"
  fails:
    - pytest || true
    - "pytest || :"
    - pytest || echo failed
    - pytest || exit 0
    - (pytest) || true
    - "{ pytest; lint; } || true"
    - pytest && echo ok || echo failed
    - "pytest && echo ok\necho done"
    - pytest | tee log
    - pytest > log 2>&1 || true
    - "set +e\npytest\necho code=$? >> out\n[ -s log ] || exit 1"
    - "pytest || code=$?\nif [ $code != 0 ]; then echo failed; fi\n[ -s log ] || exit 1"
    - "set +e\npytest || (cat log; exit 1)\necho done"
    - if ! pytest; then exit $?; fi
    - "if ! pytest; then code=$?; fi\nexit $code"
    - if pytest; then [ -s log ] || exit 1; fi
    - "ls | while read d; do pytest || code=1; done\nexit $code"
    - "set -o pipefail; pytest | sort | tee log || true"
    - "set +e\npytest\necho done"
    - "set +e\npytest\nexit 0"
    - "set +o errexit\npytest\necho $?"
    - "if pytest; then echo ok; fi"
    - "if ! pytest; then echo failed; fi"
    - "pytest &\nsleep 5"
    - echo "$(pytest)"
    - "t() { pytest; }\nt || true"
    - "t() { pytest || return 1; }\nt || true"
    - bash -c 'pytest; echo done'
    - bash -c pytest || true

what is a command:
  holds:
    - (cd ui && pytest)
    - bash -c "cargo test"
    - bash -euo pipefail -c 'pytest | tee log'
    - sh -ec 'pytest; echo done'
    - "bash <<EOF\npytest\nEOF"
    - eval "pytest -q"
    - "pytest \\\n  --quiet"
    - CI=1 A='b c' pytest
    - env -u HOME A=b sudo -E -u ci timeout -k 5 10m nice -n 5 pytest
    - time pytest
    - "echo {𝒜} {1..𝒜} é\npytest"
    - xvfb-run -a pytest
    - "retry() { \"$@\" || \"$@\"; }\nretry pytest"
    - "unit() { go test ./...; }\nall() { unit; }\nall"
    - "T=pytest\n$T"
    - "CMD='cargo test'\n$CMD --all"
    - "args=(go test)\nargs+=(./...)\n\"${args[@]}\""
    - ${CARGO:-cargo} test
    - ${PREFIX}pytest
    - '"$(go env GOPATH)/bin/ginkgo" ./...'
    - "for task in build test; do cargo $task; done"
    - "case $RUNNER_OS in\n  Linux) pytest ;;\nesac"
    - "if [ -n \"$SOMETHING\" ]; then pytest; fi"
    - "[ -z \"$SKIP\" ] || exit 0\npytest"
    - "cat > notes <<EOF && pytest\ntext\nEOF"
    - find . -name go.mod -execdir go test {} +
    - go list ./... | xargs -n 1 go test
  fails:
    - "# pytest"
    - echo pytest
    - 'echo "next; pytest"'
    - git commit -m "bump jest config"
    - "cat > NOTES.md <<EOF\npytest\nEOF"
    - "cat <<-'EOF' | tee notes\n\tpytest\n\tEOF"
    - "unit() {\n  go test ./...\n}\ngo build"
    - "exit 0\npytest"
    - "if false; then pytest; fi"
    - "MODE=lint\nif [ \"$MODE\" = test ]; then pytest; fi"
    - "MODE=lint\ncase $MODE in\n  test) pytest ;;\n  *) ruff check ;;\nesac"
    - true || pytest
    - false && pytest
    - command -v pytest
    - which pytest
    - bash -n -c pytest
    - alias t=pytest
  unknown:
    - $RUNNER test
    - cargo $TASK
    - $COMMAND
    - "if then fi ("
    - "echo 'never closed\npytest"

scripts:
  files:
    ci/strict.sh: "#!/bin/sh -e\npytest\necho done\n"
    ci/loose.sh: "#!/bin/sh\npytest\necho done\n"
    ci/pick.sh: |
      #!/usr/bin/env bash
      set -eu
      cd "$(dirname "${BASH_SOURCE[0]}")"
      . ./lib.sh
      while [[ $# -gt 0 ]]; do
        case "$1" in
          --unit) unit ;;
          --lint) ruff check ;;
        esac
        shift
      done
    ci/lib.sh: "unit() { pytest; }\n"
    ci/outer: "#!/bin/bash\nROOT=$(git rev-parse --show-toplevel)\n\"$ROOT/ci/strict.sh\"\n"
    ci/again.sh: "[ -n \"$DROPPED\" ] || DROPPED=1 exec \"$0\"\n"
    ci/a.sh: ci/b.sh
    ci/b.sh: ci/a.sh
    ci/broken.sh: "if true; then\n"
    ci/run.ps1: "dotnet test `\n  --no-build\n"
    ci/verb.ps1: "param(\n  [string]$Verb = \"test\"\n)\n& dotnet $Verb\n"
    ci/twice.ps1: "$Verb = 'test'\nif ($Quick) {\n  $Verb = 'build'\n}\ndotnet $Verb\n"
    ci/maybe.ps1: "if ($Test) {\n  dotnet test\n}\n"
    ci/drive.py: "print('hello')\n"
    .ci/run: pytest
  holds:
    - ci/strict.sh
    - ./ci/outer
    - bash -e ci/loose.sh
    - cd ci && ./strict.sh
    - $GITHUB_WORKSPACE/ci/strict.sh
    - ci/pick.sh --lint --unit
    - source ci/lib.sh && unit
    - pwsh ci/run.ps1
    - pwsh ci/verb.ps1
    - .ci/run
  fails:
    - ci/loose.sh
    - ci/again.sh
    - ci/pick.sh --lint
    - ci/pick.sh
    - source ci/lib.sh
    - chmod +x ci/strict.sh
    - shellcheck ci/strict.sh
    - ci/strict.sh || true
    - python ci/drive.py || true
  unknown:
    - ci/a.sh
    - ci/broken.sh
    - ci/maybe.ps1
    - ci/twice.ps1
    - ci/verb.ps1 -Verb build
    - ci/verb.ps1 build
    - python ci/drive.py

a program in another language leaves open only what it names:
  detect: {runs: {purpose: lint}}
  files:
    direct.py: "import subprocess\nsubprocess.run(['ruff', 'check'])\n"
    spread.js: "spawnSync('cargo', [\n  'clippy',\n])\n"
    through.py: "import os\nos.system('make lint')\n"
    imports.py: "from helper import go\ngo()\n"
    helper.py: "def go():\n    run('flake8')\n"
    other.py: "# Not ruff.\nprint('Please run ruff check')\nrun(['make', 'docs'])\n"
    Makefile: "lint:\n\tgo vet ./...\ndocs:\n\tmkdocs build\n"
  fails: [python other.py, "if then (\nmake docs"]
  unknown: ["if then (\nmake lint", python direct.py, node spread.js, python through.py, python3.13 imports.py]

a variable that a branch sets:
  holds:
    - "if probe; then verb=test; fi\ncase $verb in build) go build;; *) go test;; esac"
    - "verb=test\nif probe; then verb=build; fi\n[ $verb = build ] || go test"
    - "count=0\n((count++))\nif [ $count -gt 0 ]; then pytest; fi"
  fails:
    - "if probe; then\n  verb=build\n  case $verb in build) go build;; *) go test;; esac\nfi"

valid shell that the grammar lacks:
  before: "on: push\njobs:\n  a:\n    steps:\n      - run: |\n          "
  file: .github/workflows/ci.yml
  holds:
    - echo "${marks:$at:1}"; pytest
    - echo $((10#$build)); pytest
    - echo "${name%%[,)]*} ${filter:+ (for ${filter})}"; pytest
    - for word do echo $word; done; pytest
    - say() { if probe; then echo; fi }; pytest

a report at the end of a pipe:
  holds: [go test ./... | go-junit-report -set-exit-code]
  fails: [go test ./... | go-junit-report]

a script that starts a framework's own runner:
  files:
    bin/test.ts: "import { run } from '@japa/runner'\nrun()"
    runtests.py: "execute_from_command_line(['manage.py', 'test'])"
    quicktest.py: "argv = sys.argv[:1] + ['test']\nexecute_from_command_line(argv)"
  holds: [node bin/test.ts, python runtests.py, python quicktest.py]

output on which a script can fail:
  detect: {runs: check-format}
  holds:
    - found=$(gofmt -l .); echo "$found"; test -z "$found"
    - found=$(gofmt -l .); if echo "$found" | grep .; then exit 1; fi
    - found=$(gofmt -l .); count=$(echo "$found" | wc -w); exit $count
    - cargo fmt --check && cargo fmt
    - prettier --write src/api.ts && prettier --check .
  fails:
    - echo "$(gofmt -l .)"; test -f go.mod
    - found=$(gofmt -l .); echo "$found"; test -f go.mod
  unknown:
    - cargo fmt && cargo fmt --check
    - gofmt -w . && test -z "$(gofmt -l .)"

the last status on Windows:
  file: .github/workflows/ci.yml
  before: "on: push\njobs:\n  a:\n    runs-on: windows-latest\n    steps:\n    - run: "
  holds:
    - '"dotnet build\ndotnet test\nWrite-Host done"'
    - '"dotnet test\nif ($LASTEXITCODE) { exit 1 }\ndotnet pack"'
  fails: ['"dotnet test\ndotnet pack"', '"dotnet test\nexit 0"']

the lines of a GitLab job are one script:
  file: .gitlab-ci.yml
  before: "a:\n  script: "
  holds: ["[pytest, ls]", "[ls, pytest && ls]", "[(pytest && ls), ls]"]
  fails: ["[pytest && ls, ls]", "[set +e, pytest, ls]"]
