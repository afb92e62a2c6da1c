Azure Pipelines:
  file: azure-pipelines.yml
  files:
    eng/run.yml: |
      parameters: [{name: unit, default: false}]
      steps:
        - ${{ if eq(parameters.unit, true) }}:
            - script: pytest
  holds:
    - "steps: [{script: pytest}]"
    - "variables: {task: test}\nstages: [{stage: a, jobs: [{job: b, steps: [{bash: cargo $(task)}]}]}]"
    - "jobs: [{job: a, strategy: {matrix: {x: {T: build}, y: {T: test}}}, steps: [{script: cargo $(T)}]}]"
    - "steps: [{task: DotNetCoreCLI@2, inputs: {command: test}}]"
    - "steps: [{task: Bash@3, inputs: {targetType: inline, script: pytest}}]"
    - "steps: [{template: eng/run.yml, parameters: {unit: true}}]"
    - "steps: [{script: pytest, condition: \"and(succeeded(), ne(variables['Build.Reason'], 'Schedule'))\"}]"
  fails:
    - "trigger: none\npr: none\nsteps: [{script: pytest}]"
    - "steps: [{script: pytest, continueOnError: true}]"
    - "steps: [{script: pytest, enabled: false}]"
    - "steps: [{bash: \"pytest\\necho done\"}]"
    - "steps: [{script: pytest, condition: \"eq(variables['Build.Reason'], 'Schedule')\"}]"
    - "steps: [{template: eng/run.yml}]"
  unknown: ["extends: {template: all.yml@shared}"]

CircleCI:
  file: .circleci/config.yml
  before: |
    orbs: {node: circleci/node@7, own: acme/tools@1}
    commands: {cargo: {parameters: {task: {default: build}}, steps: [{run: cargo << parameters.task >>}]}}
    jobs:
      unit: {steps: [checkout, {run: {command: "pytest\necho done"}}]}
      any: {parameters: {task: {default: build}}, steps: [{cargo: {task: << parameters.task >>}}]}
      late: {steps: [{run: {command: pytest, when: on_fail}}, {when: {condition: false, steps: [{run: pytest}]}}]}
    workflows:
      main:
  files: {package.json: '{"scripts": {"test": "jest"}}'}
  holds: ["    jobs: [unit]", "    jobs: [{any: {task: test}}]", "    jobs: [{any: {matrix: {parameters: {task: [doc, test]}}}}]", "    jobs: [node/test]"]
  fails:
    - "    jobs: [any, late]"
    - "    triggers: [{schedule: {cron: 0 0 * * *}}]\n    jobs: [unit]"
    - "    jobs: [{unit: {filters: {branches: {ignore: /.*/}}}}]"
    - "    jobs: [{hold: {type: approval}}, {unit: {requires: [hold]}}]"
  unknown: ["    jobs: [own/check]"]

Jenkins:
  file: Jenkinsfile
  files: {api/Makefile: "all:\n\tpytest\n"}
  holds:
    - "pipeline { stages { stage('a') { steps { sh 'pytest' } } } }"
    - "node {\n  dir('api') {\n    sh(label: 'x', script: \"\"\"\n make\n echo \\$HOME\n\"\"\")\n  }\n}"
    - "pipeline {\n environment {\n T = 'pytest'\n }\n stages { stage('a') { steps { sh \"${T} -q\" } } } }"
    - "def unit() { sh 'pytest' }\nnode { unit() }"
    - "def v = text =~ /version='(.+)/\nnode { sh 'pytest' }"
    - "echo \"${all.collect { it } + \"'\"}\"\nnode { sh 'pytest' }"
    - "node { try { sh 'pytest' } catch (e) { throw e } }"
  fails:
    - "node {\n // sh 'pytest'\n /* sh 'pytest' */\n echo 'sh pytest'\n}"
    - "def unit() { sh 'pytest' }\nnode { sh 'lint' }"
    - "node { try { sh 'pytest' } catch (e) { echo 'no' } }"
    - "node { catchError(buildResult: 'SUCCESS') { sh 'pytest' } }"
    - "pipeline { stages { stage('a') {\n when { buildingTag() }\n steps { sh 'pytest' } } } }"
    - "pipeline { stages { stage('a') {\n when { expression { false } }\n steps { sh 'pytest' } } } }"
  unknown: ["@Library('shared') _\nnode { build() }", "standardPipeline(name: 'shop')", "node { sh 'pytest"]

Travis:
  file: .travis.yml
  holds: ["script: [pytest, lint]", "language: go", "env: [T=build, T=test]\nscript: cargo $T", "jobs: {include: [{script: pytest}]}"]
  fails: ["language: go\nscript: go vet", "script: lint\nafter_success: pytest", "if: type = cron\nscript: pytest",
    "jobs: {include: [{name: a, script: pytest}], allow_failures: [{name: a}]}"]

Drone:
  file: .drone.yml
  holds: ["steps: [{name: a, commands: [pytest, lint]}]"]
  fails: ["trigger: {event: [tag]}\nsteps: [{commands: [pytest]}]", "steps: [{commands: [pytest], failure: ignore}]"]

Woodpecker:
  file: .woodpecker/test.yml
  holds: ["when: [{event: [pull_request]}]\nmatrix: {T: [test]}\nsteps: {a: {commands: [cargo $$T]}}"]
  fails: ["steps: {a: {when: {event: cron}, commands: [pytest]}}"]

Cirrus:
  file: .cirrus.yml
  holds: ["unit_task: {test_script: pytest}"]
  fails: ["task: {script: pytest, allow_failures: true}", "task: {script: pytest, trigger_type: manual}"]

AppVeyor:
  file: appveyor.yml
  holds: ["test_script: [{cmd: dotnet test}]", "build: {project: Shop.sln}", "test: {categories: {except: [Slow]}}"]
  fails: ["on_finish: [dotnet test]", "{build: {project: Shop.sln}, test: off}", "{build: {project: Shop.sln}, test_script: [echo no]}"]

Bazel CI:
  file: .bazelci/presubmit.yml
  holds: ["tasks: {linux: {test_targets: [//...]}}", "tasks: {race: {shell_commands: [go test -race ./...]}}"]
  fails: ["tasks: {linux: {build_targets: [//...]}}"]

Bitbucket:
  file: bitbucket-pipelines.yml
  holds: ["pipelines: {default: [{parallel: [{step: {script: [pytest]}}]}]}", "pipelines: {pull-requests: {'**': [{step: {script: [pytest]}}]}}"]
  fails: ["pipelines: {custom: {a: [{step: {script: [pytest]}}]}}", "definitions: {steps: [{step: {script: [pytest]}}]}",
    "pipelines: {default: [{step: {trigger: manual, script: [pytest]}}]}"]

CodeBuild:
  file: buildspec.yml
  holds: ["phases: {build: {commands: [pytest]}}"]
  fails: ["phases: {build: {on-failure: CONTINUE, commands: [pytest]}}"]

Buildkite:
  file: .buildkite/pipeline.yml
  holds: ["steps: [{group: a, steps: [{command: 'cargo {{matrix}}', matrix: [test]}]}]"]
  fails: ["steps: [{command: pytest, soft_fail: true}]", "steps: [{command: pytest, skip: broken}]", "steps: [{block: Go}, {command: pytest}]"]

Semaphore:
  file: .semaphore/semaphore.yml
  holds: ["blocks: [{task: {jobs: [{commands: [pytest]}]}}]"]
  fails: ["blocks: [{skip: {when: true}, task: {jobs: [{commands: [pytest]}]}}]"]

SourceHut:
  file: .builds/linux.yml
  before: "sources: ['https://example.org/~ann/shop.git']\n"
  files: {Makefile: "check:\n\tgo test ./...\n"}
  holds: ['tasks: [{unit: "cd shop\nmake check\necho done"}]']
  fails: ["tasks: [{unit: cd shop && make check || true}]", "tasks: [{test: cargo build}]"]

YAML for no known service:
  file: .ci/build.yml
  fails: ["steps: [{run: lint}]"]
  unknown: ["steps: [{run: pytest}]"]

a service that is not read:
  file: delivery.yaml
  unknown: ["pipeline: [{commands: [{cmd: mvn verify}]}]"]
  fails: ["pipeline: [{commands: [{cmd: mvn compile}]}]"]

an Azure pipeline in a folder of the team's choice:
  file: eng/ci/public.yml
  holds:
    - "trigger: [main]\npool: linux\nsteps: [{script: pytest}]"
    - "pr: [main]\nextends: {template: a.yml@shared, parameters: {packages: [{buildSteps: [{script: pytest}]}]}}"
  fails:
    - "steps: [{script: pytest}]"

an Azure stage that waits to be started:
  file: azure-pipelines.yml
  holds: ["stages: [{stage: a, trigger: automatic, jobs: [{job: b, steps: [{script: pytest}]}]}]"]
  fails: ["stages: [{stage: a, trigger: manual, jobs: [{job: b, steps: [{script: pytest}]}]}]"]

Azure's branches:
  file: azure-pipelines.yml
  files:
    eng/run.yml: |
      parameters: [{name: mode, default: quick}]
      steps:
        - ${{ if eq(parameters.mode, 'quick') }}:
            - script: echo none
        - ${{ elseif eq(parameters.mode, 'docs') }}:
            - script: mkdocs build
        - ${{ else }}:
            - script: pytest
  before: "steps:\n- template: eng/run.yml\n  parameters:\n    "
  holds:
    - "mode: full"
    - "${{ if parameters.a }}:\n      mode: full\n    ${{ else }}:\n      x: 1\n    ${{ if parameters.b }}:\n      y: 1\n    ${{ else }}:\n      y: 2"
  fails: ["mode: quick", "mode: docs"]

Azure Pipelines in a folder of another name:
  file: src/Pipeline/checks.yml
  holds: ["pr: [main]\njobs: [{job: a, steps: [script: pytest]}]"]
  fails: ["jobs: [{job: a, steps: [script: pytest]}]"]
