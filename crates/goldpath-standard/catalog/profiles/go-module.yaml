format: 1
id: go-module
name: Go module
version: 2.0.0
description: One or more Go modules, whether they ship a library or a program.
extends: repository-baseline@2.0.0
stack-signals: [goModule, goMainLanguage]
rules:
  - id: go.checksums
    severity: required
    description: Every module with dependencies has a committed go.sum.
    why: Go checks each download against it, and refuses to build a fresh clone that lacks it.
    fix: Take go.sum out of .gitignore, run `go mod tidy` and commit the file.
    scope: every-package
    applies-when: goNeedsChecksums
    signal: goChecksums
  - id: go.language-version
    severity: required
    description: Every go.mod names its Go version.
    why: A module that names none is compiled as Go 1.16, with no generics and with loop variables shared between turns.
    fix: Run `go mod edit -go=VERSION` with the oldest release that you support.
    scope: every-package
    applies-when: goModule
    signal: goLanguageVersion
  - id: go.no-outside-replace
    severity: required
    description: No module is replaced with a folder outside the repository.
    why: The build then works only on a machine that has that folder.
    fix: Require a published version, and keep the local override in a go.work that is not committed.
    signal: goOutsideReplace
    expected: false
  - id: go.tests
    workflow: generate-tests
    severity: required
    description: The Go code has tests.
    why: "`go test` also succeeds when there is nothing to run."
    fix: Add a file ending in _test.go with a Test function beside the code.
    signal: goTests
  - id: go.race-detector
    severity: recommended
    description: CI tests concurrent code with the race detector.
    why: A data race passes ordinary tests and corrupts memory under load.
    fix: Run `go test -race ./...` in at least one CI job.
    applies-when: goConcurrency
    signal: goCiRace
  - id: go.format
    severity: recommended
    description: CI checks the formatting.
    why: Unformatted code turns up later as noise in someone else's change.
    fix: Run `test -z "$(gofmt -l .)"` in CI, or enable gofmt or gofumpt in golangci-lint.
    signal: goCiFormat
  - id: go.static-analysis
    severity: recommended
    description: CI runs go vet or a linter.
    why: "`go test` runs only a few of vet's checks. It misses copied locks and contexts that are never cancelled."
    fix: Run `go vet ./...`, Staticcheck or golangci-lint in CI.
    signal: goCiAnalysis
  - id: go.vulnerabilities
    severity: recommended
    description: CI checks the dependencies for known vulnerabilities, even if it only reports.
    why: >-
      Go keeps a required version in use after a flaw in it is published. Dependabot alerts are a forge setting and
      cannot be seen from here.
    fix: Run `govulncheck ./...` in CI, also on a schedule.
    applies-when: goDependencies
    signal: goCiVulnerabilities
  - id: go.server-timeouts
    severity: recommended
    description: HTTP servers limit how long a client may take to send a request.
    why: >-
      net/http waits for ever by default, so slow clients can hold every connection. A server on the loopback address,
      or one that is marked for gosec as intended, is allowed.
    fix: >-
      Serve through an http.Server with ReadHeaderTimeout set. Where something else sets the limit, mark the line with
      `#nosec G112` or `#nosec G114`.
    applies-when: goHttpServer
    signal: goServerWithoutTimeout
    expected: false
  - id: go.no-ioutil
    severity: recommended
    description: Product code does not import io/ioutil.
    why: It has been deprecated since Go 1.16, and each of its functions has a successor in io or os.
    fix: Use io.ReadAll, os.ReadFile, os.WriteFile, os.ReadDir and os.CreateTemp.
    signal: goIoutil
    expected: false
