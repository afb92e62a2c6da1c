# Tools that serve any stack, and the test runners of stacks that have no file here.
tools:
  codeql:
    uses: {when: [database analyze|run-queries], does: scan}
  semgrep:
    names: [opengrep, semgrep-agent]
    values: [-c, -f, --config]
    uses: {unless: [login|logout|publish|install-semgrep-pro|lsp|show|test|validate, --validate|--test], does: scan}
  sonar-scanner:
    names: [sonar-scanner-cli, pysonar, sonarqube-scanner, coverity, cov-build, cov-analyze, qodana, devskim, horusec,
      brakeman, flawfinder, sourceanalyzer, veracode, datadog-static-analyzer, mobsfscan, codacy-analysis-cli,
      sast-scan, pysa]
    uses: {does: scan}
  cx:
    uses: {when: scan create, unless: --scan-types=sca|--scan-types=iac-security|--scan-types=container-security, does: scan}
  bearer:
    uses: {when: scan, does: scan}
  snyk:
    uses: [{when: code, does: scan}, {when: [test|monitor, container test], does: audit}]
  trivy:
    values: [--scanners, --severity, --format, -f, -o, --output, --exit-code, --cache-dir]
    uses: {when: fs|filesystem|repo|repository|image|i|rootfs|sbom, unless: [--download-db-only, --scanners=secret|--scanners=misconfig|--scanners=config|--scanners=license], does: audit}
  osv-scanner:
    names: [grype, dependency-review, dependency-check, dependency-check.sh, gemnasium]
    uses: {unless: db, does: audit}
  super-linter:
    names: [megalinter, mega-linter-runner]
    uses:
      # To switch one linter on is to switch the others off.
      - unless: [$VALIDATE_MARKDOWN=true, $VALIDATE_YAML=true, $VALIDATE_JSON=true, $VALIDATE_BASH=true,
          $VALIDATE_GITHUB_ACTIONS=true, $VALIDATE_DOCKERFILE_HADOLINT=true, $VALIDATE_EDITORCONFIG=true, $VALIDATE_NATURAL_LANGUAGE=true]
        does: lint
      - when: [$VALIDATE_PYTHON_RUFF=true, $VALIDATE_PYTHON_FLAKE8=true, $VALIDATE_PYTHON_PYLINT=true, $VALIDATE_JAVASCRIPT_ES=true,
          $VALIDATE_TYPESCRIPT_ES=true, $VALIDATE_BIOME_LINT=true, $VALIDATE_GO=true, $VALIDATE_GO_MODULES=true,
          $VALIDATE_RUST_CLIPPY=true, $VALIDATE_JAVA=true, $VALIDATE_KOTLIN=true, $VALIDATE_CSHARP=true]
        does: lint
  trunk:
    values: [--filter, --exclude]
    uses: [{when: check, follows: trunk}, {when: fmt, does: format}]
  # Their own configuration says which languages these format.
  dprint:
    ecosystem: npm
    uses: [{when: check, does: [format, check-format]}, {when: fmt, does: format}]
  treefmt:
    ecosystem: npm
    uses: [{does: format}, {when: --ci|--fail-on-change, does: check-format}]
  bazel:
    names: [bazelisk, buck2, pants, swift, mix, flutter, dart, sbt, stack, cabal, meson, rails, lein, dub, nimble, gleam, forge]
    values: [-C]
    uses: {when: ...test|+test|coverage|coveralls*|test:*, unless: [--no-run-tests|--list|--nobuild, build], does: test}
  zig:
    uses: {when: [test, build ...test*], does: test}
  ctest:
    uses: {unless: -N|--show-only, does: test}
  ninja:
    values: [-j]
    folder: -C
    uses: {when: ...test|check, does: test}
  cmake:
    values: [--target, -t]
    uses: {when: --target=test|--target=check|--target=RUN_TESTS|-t=test, does: test}
  xcodebuild:
    uses: {when: ...test|test-without-building, does: test}
  rspec:
    names: [cucumber, phpunit, pest, paratest, behat, bats, prove, busted, shellspec]
    uses: {unless: --dry-run|--list-tests, does: test}
  bundle:
    uses: {when: exec, follows: command}
  rake:
    uses: [{when: ...test|spec|test:*|spec:*, does: test}, {unless: "...test|spec", follows: program}]
  fastlane:
    uses: {follows: program}
  composer:
    uses: [{when: exec, follows: command}, {when: audit, does: audit}, {when: [run|run-script, test*|ci|check*], follows: script, tasks: composer.json}]
  ruby:
    names: [perl, php, lua, rscript, groovy, elixir]
    values: [-e, -I, -r, -d]
    uses: {follows: script}
  circleci:
    uses: {when: [testsuite, run testsuite], follows: program}
  tilt:
    uses: {when: ci|up, follows: program}
  earthly:
    names: earth
    values: [--build-arg, --secret, -s, --secret-file, --platform, --remote-cache, --org, --sat, --satellite, --config, --env-file-path]
    uses: {follows: earthfile}
  dagger:
    names: [doit, ant, scons]
    uses: {follows: program}

  test-reporter:
    uses: {does: check-results}
  gh:
    names: glab
    values: [-R, --repo, -X, --method, -H, --header, -f, --raw-field, -F, --field, -q, --jq, -t, --template, --input, --hostname, --cache]
    uses: {when: pr|mr create, does: propose}
  pinact:
    ecosystem: github-actions
    uses: {when: run -u|--update, does: update}
  ratchet:
    ecosystem: github-actions
    uses: {when: update|upgrade, does: update}
actions:
  dagger/dagger-for-github: dagger {verb:call} {call} {args}
  "*/create-pull-request": gh pr create
  technote-space/create-pr-action: "{EXECUTE_COMMANDS}\ngh pr create"
  "*/create-or-update-pull-request-action": gh pr create
  saadmk11/github-actions-version-updater: "pinact run --update\ntest {skip_pull_request:false} = true || gh pr create"
  github/codeql-action/analyze: codeql database analyze
  github/codeql-action/init: codeql database init --language='{languages}'
  github/codeql-action/*: ""
  advancedsecurity-codeql-analyze: codeql database analyze
  codeql3000finalize: codeql database analyze
  semmle: codeql database analyze
  "*/semgrep-action": semgrep ci
  "*orb/semgrep": semgrep ci
  sonarsource/sonarqube-scan-action: sonar-scanner
  sonarsource/sonarcloud-github-action: sonar-scanner
  sonarsource/sonarcloud-github-c-cpp: ""
  sonarsource/sonarcloud/scan: sonar-scanner
  sonarsource/sonar*-scan: sonar-scanner
  "*/sonarqube-action": sonar-scanner
  "*/sonar-scanner-action": sonar-scanner
  "*/sonar-scanner-end": sonar-scanner
  docker://sonarsource/sonar-scanner-cli: sonar-scanner
  sonarqubeanalyze: sonar-scanner
  sonarcloudanalyze: sonar-scanner
  # These wait for an analysis, which the Maven and Gradle tasks make by an input.
  sonarqubepublish: sonar-scanner
  sonarcloudpublish: sonar-scanner
  jetbrains/qodana-action: qodana scan
  microsoft/security-devops-action: devskim
  microsoftsecuritydevops: devskim
  microsoft/devskim-action: devskim
  github/ossar-action: devskim
  jenkins-infra/jenkins-security-scan/*: codeql database analyze
  codacy/codacy-analysis-cli-action: codacy-analysis-cli analyze
  shiftleftsecurity/scan-action: sast-scan
  datadog/datadog-static-analyzer-github-action: datadog-static-analyzer
  blackduck-inc/black-duck-security-scan: coverity
  synopsys-sig/synopsys-action: coverity
  ajinabraham/njsscan-action: njsscan
  facebook/pysa-action: pysa
  "*/*bandit*": bandit
  checkmarx/ast-github-action: cx scan create
  checkmarx-ts/*: cx scan create
  veracode/*: veracode
  veracode/veracode-sca: dependency-check
  veracode/container_iac*: ""
  fortify/*: sourceanalyzer
  bearer/bearer-action: bearer scan
  "*/coverity-scan-action": coverity
  snyk/actions/setup: ""
  snyk/actions/*: snyk {command:test}
  snyk/snyk/scan: snyk {command:test}
  aquasecurity/trivy-action: trivy {scan-type:image} --scanners={scanners:vuln}
  anchore/scan-action: grype
  google/osv-scanner-action*: osv-scanner
  google/osv-scanner/*: osv-scanner
  actions/dependency-review-action: dependency-review
  dependency-check/dependency-check_action: dependency-check
  docker/scout-action: docker scout {command}
  "*/super-linter": super-linter
  "*/super-linter/slim": super-linter
  "*/megalinter*": megalinter
  trunk-io/trunk-action: trunk check {arguments}
  dprint/check: dprint check
  dorny/test-reporter: test {fail-on-error:true} = false || test-reporter
  phoenix-actions/test-reporting: test {fail-on-error:true} = false || test-reporter
  mikepenz/action-junit-report: test {fail_on_failure:false} = false || test-reporter
  enricomi/publish-unit-test-result-action*: test {action_fail:false} = false || test-reporter
  publishtestresults: test {failTaskOnFailedTests:false} = false || test-reporter
  docker://cypress/included: cypress run
  # GitLab's templates and components.
  "*sast*.gitlab-ci.yml": semgrep ci
  "*sast-iac*.gitlab-ci.yml": ""
  "*/components/sast/sast": semgrep ci
  "*dependency-scanning*.gitlab-ci.yml": gemnasium
  "*/components/dependency-scanning/*": gemnasium
  "*container-scanning*.gitlab-ci.yml": trivy image
  "*/components/container-scanning/*": trivy image
  "*/components/secret-detection/*": ""
  "*/components/code-quality*": ""
  "*secret-detection*.gitlab-ci.yml": ""
  "*code-quality*.gitlab-ci.yml": ""
  "*license-scanning*.gitlab-ci.yml": ""
  "*dast*.gitlab-ci.yml": ""
  workflows/*.gitlab-ci.yml: ""
  # Shared workflows and actions whose name says what they run.
  "*/.github/workflows/*codeql*": &codeql "codeql database init --language='{language}{languages}'\ncodeql database analyze"
  "*/codeql": *codeql
  "*/codeql-scan": *codeql
  "*/codeql-analysis": *codeql
  "*/sonarcloud": sonar-scanner
  "*/sonarqube": sonar-scanner
  "*/.github/workflows/*codeql*actions*": "codeql database init --language=actions"
  "*/.github/workflows/*semgrep*": semgrep ci
  "*/.github/workflows/*veracode*": veracode
  "*/.github/workflows/*checkmarx*": cx scan create
  "*/.github/workflows/*npm-audit*": npm audit
  "*/.github/workflows/*dependency-review*": dependency-review
  "*/.github/workflows/*sonar*": sonar-scanner
  "*/.github/workflows/go-test.y*": go test ./...
  "*/.github/workflows/node-test.y*": npm test
  apache/maven-gh-actions-shared/.github/workflows/maven-verify*: mvn verify
  docker/github-builder/.github/workflows/*: docker build
  "*/.github/workflows/*docker-build*": docker build
  "*/.github/workflows/*docker_build*": docker build
  "*/.github/workflows/*docker-publish*": docker build
  "*/.github/workflows/*build-docker*": docker build
  # Shared workflows and orbs that neither test nor analyse the code.
  slsa-framework/slsa-github-generator/*: ""
  slsa-framework/source-actions/*: ""
  "*/.github/workflows/*scorecard*": ""
  "*/.github/workflows/*zizmor*": ""
  "*/.github/workflows/*gitleaks*": ""
  "*/.github/workflows/*trufflehog*": ""
  "*/.github/workflows/*sbom*": ""
  "*/.github/workflows/*sign-off*": ""
  "*/.github/workflows/*signoff*": ""
  "*/.github/workflows/cla.y*": ""
  "*/.github/workflows/dco.y*": ""
  "*/.github/workflows/*jira*": ""
  "*/.github/workflows/*slack*": ""
  "*/.github/workflows/notify*": ""
  "*/.github/workflows/*labels*": ""
  "*/.github/workflows/*assign*": ""
  "*/.github/workflows/*crowdin*": ""
  "*/.github/workflows/*alls-green*": ""
  "*/.github/workflows/*stale*": ""
  "*/.github/workflows/*lock-threads*": ""
  "*/.github/workflows/*labeler*": ""
  "*/.github/workflows/*auto-merge*": ""
  "*/.github/workflows/*automerge*": ""
  "*/.github/workflows/*dependabot*": ""
  "*/.github/workflows/*release-drafter*": ""
  "*/.github/workflows/*changelog*": ""
  "*/.github/workflows/*pr-title*": ""
  "*/.github/workflows/*semantic.y*": ""
  "*/.github/workflows/*commitlint*": ""
  "*/.github/workflows/*claude*": ""
  "*/.github/workflows/*backport*": ""
  "*/.github/workflows/*docs.y*": ""
  "*/.github/workflows/*gh-pages*": ""
  "*/.github/workflows/*benchmark*": ""
  "*/.github/workflows/sync-*": ""
  "*/.github/workflows/*-sync.y*": ""
  "*/.github/workflows/*actionlint*": ""
  "*/.github/workflows/*workflow-lint*": ""
  "*/.github/workflows/*spell*": ""
  "*/markdown-lint": ""
  "*/citemplates/release-service": ""
  "*/docs/.github/workflows/*": ""
  "*/.github/workflows/*readthedocs*": ""
  "*/.github/workflows/*triage*": ""
  "*/.github/workflows/*to-project*": ""
  "*/.github/workflows/*semantic-release*": ""
  "*/.github/workflows/*release-please*": ""
  "*/.github/workflows/cancel*": ""
  "*/.github/workflows/*clean*up*": ""
  "*/.github/workflows/*helm*": ""
  "*/.github/workflows/*kustomize*": ""
  "*/.github/workflows/*terraform*": ""
  dependabot/*: ""
  googleapis/release-please*: ""
  zizmorcore/*: ""
  codecov/*: ""
  coveralls/*: ""
  "*/gitleaks": ""
  circleci/slack/*: ""
  circleci/aws-*: ""
  circleci/gcp-*: ""
  circleci/github-cli/*: ""
  circleci/shellcheck/*: ""
  circleci/browser-tools/*: ""
  circleci/path-filtering/*: ""
  circleci/continuation/*: ""
  circleci/*/install*: ""
  circleci/*/*-cache: ""

hooks:
  trivy: trivy fs
