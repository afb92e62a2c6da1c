format: 1
signals:
  scriptInjection:
    means: A pipeline or an action writes text that an outsider controls into a script.
    detect:
      about: an expression that puts an outsider's text into a script
      script-injection:
        contexts:
          - github.head_ref
          - github.event.issue.title
          - github.event.issue.body
          - github.event.pull_request.title
          - github.event.pull_request.body
          - github.event.pull_request.head.ref
          - github.event.pull_request.head.label
          - github.event.pull_request.head.repo.default_branch
          - github.event.pull_request.head.repo.description
          - github.event.pull_request.head.repo.homepage
          - github.event.discussion.title
          - github.event.discussion.body
          - github.event.answer.body
          - github.event.comment.body
          - github.event.comment.path
          - github.event.comment.diff_hunk
          - github.event.review.body
          - github.event.review_comment.body
          - github.event.changes.title.from
          - github.event.changes.body.from
          - github.event.pages.*.page_name
          - github.event.pages.*.title
          - github.event.forkee.description
          - github.event.commits.*.message
          - github.event.commits.*.author.name
          - github.event.commits.*.author.email
          - github.event.commits.*.committer.name
          - github.event.commits.*.committer.email
          - github.event.head_commit.message
          - github.event.head_commit.author.name
          - github.event.head_commit.author.email
          - github.event.head_commit.committer.name
          - github.event.head_commit.committer.email
          - github.event.merge_group.head_commit.message
          - github.event.check_suite.head_branch
          - github.event.check_suite.head_commit.message
          - github.event.workflow_run.head_branch
          - github.event.workflow_run.head_commit.message
          - github.event.workflow_run.head_commit.author
          - github.event.workflow_run.head_commit.committer
          - github.event.workflow_run.pull_requests.*.head.ref
          - github.event.check_run.check_suite.head_branch
          - github.event.workflow_run.display_title
          - github.event.workflow_run.head_repository.description
          - inputs.*
          # Actions that hand on the names of branches and files, or commit messages.
          - steps.*.outputs.head_ref
          - steps.*.outputs.head_ref_branch
          - steps.*.outputs.all_changed_files
          - steps.*.outputs.all_modified_files
          - steps.*.outputs.all_changed_and_modified_files
          - steps.*.outputs.clean_changelog
          - steps.*.outputs.new_release_notes
          - steps.*.outputs.*.head.ref
          - steps.*.outputs.*.head_branch
          - steps.*.outputs.*.title
          - actions.actions/ai-inference.outputs.response
          - actions.*/release-please-action.outputs.*body
          - actions.*/*changelog*.outputs.changelog
          - actions.*/*tag*.outputs.changelog
          - actions.*/*release-notes*.outputs.*notes
          - actions.*/release-drafter*.outputs.body
          - actions.*/git-cliff-action.outputs.content
          - actions.*/*changed*files*.outputs.*_files
          - actions.*/*changed*files*.outputs.all
          - actions.*/*changed*files*.outputs.added_modified
          - actions.*/paths-filter.outputs.*_files
          - actions.*/branch-names.outputs.current_branch
          - actions.*/*-pr*.outputs.*title
          - actions.*/*-pr*.outputs.*body
          - actions.*/*pull-request*.outputs.*title
          - actions.*/*pull-request*.outputs.*body
          - actions.*/find-comment.outputs.comment-body
          - actions.*/*issue-parser.outputs.*
        code:
          "*": ["git *log*%s*", "git *log*%b*", "git *log*%B*", "git *log*%an*", "git *log*%aN*", "git *log*%ae*", "git *log*%cn*",
            "git *log*oneline*", "git log -1", "git *show*%s*", "git *show*%B*", "git *show*%an*", "git shortlog*",
            "git*cliff *--latest*", "git*cliff *--current*", "*jq *.title*",
            "gh pr *.title*", "gh pr *.body*", "gh pr *.headRefName*", "gh issue *.title*", "gh issue *.body*",
            "*/pulls/*.title*", "*/pulls/*.body*", "*.head.ref", "*jq *.head.ref*", "*jq *.headRefName*",
            "*pr.title", "*pr.body", "*pr.data.title", "*pr.data.body", "*pull_request.title*", "*pull_request.body*",
            "*issue.title*", "*issue.body*", "*comment.body*"]
          # On a push, the names of files are those that were merged.
          pull_request*: [$GITHUB_HEAD_REF, "git *diff*--name-*", "gh pr diff*--name-only*", "gh pr *.files*.path*", "*/pulls/*.filename*"]
          # What the fork's own run left in an artifact.
          workflow_run: ["cat *pr_*", "cat *pr-*", "cat *pr/*", "cat *pr.txt*", "cat *branch*"]
        harmless:
          push: [github.head_ref, github.event.pull_request, github.event.workflow_run]
          release: github
          schedule: github
          workflow_dispatch: github
        variables:
          - CI_COMMIT_SOURCE_BRANCH
          - CI_COMMIT_REFSPEC
          - CI_COMMIT_MESSAGE
          - CI_COMMIT_AUTHOR_EMAIL
          - CI_PREV_COMMIT_MESSAGE
          - DRONE_SOURCE_BRANCH
          - DRONE_PULL_REQUEST_TITLE
          - DRONE_COMMIT_MESSAGE
          - DRONE_COMMIT_AUTHOR_NAME
          - DRONE_COMMIT_AUTHOR_EMAIL
          - Build.SourceVersionMessage
          - Build.SourceVersionAuthor
          - System.PullRequest.SourceBranch
          - BUILDKITE_BRANCH
          - BUILDKITE_MESSAGE
          - BUILDKITE_BUILD_AUTHOR
          - pipeline.git.commit.subject
          - pipeline.git.commit.body
          - pipeline.event.github.pull_request.title
          - pipeline.event.github.pull_request.head.ref
          - pipeline.trigger_parameters.github_app.commit_title
          - pipeline.trigger_parameters.github_app.commit_message
          - pipeline.trigger_parameters.gitlab.commit_title
          - pipeline.trigger_parameters.gitlab.commit_message
          - CHANGE_BRANCH
          - CHANGE_TITLE
          - CHANGE_AUTHOR_DISPLAY_NAME
          - CHANGE_AUTHOR_EMAIL
          - ghprbSourceBranch
          - ghprbPullTitle
          - ghprbCommentBody
          - gitlabSourceBranch
          - gitlabMergeRequestTitle
        scripts:
          "*": [run, script, inlineScript]
          cardinalby/js-eval-action: expression
          nick-*/retry: [command, on_retry_command, new_command_on_retry]
          wandalen/wretry.action: command
          devcontainers/ci: runCmd
          mikefarah/yq: cmd
          vmactions/*: prepare
          uraimo/run-on-arch-action: [setup, install]
          "*/*ssh*": command
          8398a7/action-slack: custom_payload
          cloudflare/wrangler-action: [preCommands, postCommands]
          sergeysova/jq-action: cmd
          pyo3/maturin-action: before-script-linux
    examples:
      pass:
        - files:
            .github/workflows/greet.yml: |
              on: issues
              jobs:
                greet:
                  steps:
                    - run: echo "${{ github.event.issue.title }}"
        - name: an input of the action that the repository publishes
          files:
            action.yml: |
              inputs: {label: {}}
              runs:
                steps:
                  - run: echo "${{ inputs.label }}"
        - name: a match that may hold any text
          files:
            .github/workflows/a.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - run: echo "NOTE=$(git log -1 --format=%b | grep -o 'note:.*')" >> "$GITHUB_ENV"
                    - run: gh release create --notes "${{ env.NOTE }}"
        - name: Azure's variable that holds another
          files:
            azure-pipelines.yml: |
              variables: {BRANCH: "$[ replace(variables['System.PullRequest.SourceBranch'], 'refs/heads/', '') ]"}
              steps: [script: echo $(BRANCH)]
        - files: {azure-pipelines.yml: "{variables: {NOTE: 'by $(Build.SourceVersionAuthor)'}, steps: [script: echo $(NOTE)]}"}
        - name: a chain of Azure's variables, in any letter case
          files: {azure-pipelines.yml: "{variables: {A: $(Build.SourceVersionMessage), B: $(a) $(C), C: $(B)}, steps: [script: echo $(c)]}"}
        - name: an action in a folder that the README offers, and that CI tries with fixed inputs
          files:
            README.md: "uses: acme/shop/setup@v1"
            .github/workflows/ci.yml: "on: push\njobs: {a: {steps: [uses: ./setup]}}"
            setup/action.yml: "inputs: {tag: {}}\nruns: {using: composite, steps: [{shell: bash, run: 'echo ${{ inputs.tag }}'}]}"
      fail:
        - files:
            .github/workflows/greet.yml: |
              on: issues
              jobs:
                greet:
                  steps:
                    - run: echo "$TITLE ${{ contains(github.event.issue.title, 'bug') }}"
                      env:
                        TITLE: ${{ github.event.issue.title }}
        - name: Azure's variable that only tests another
          files:
            azure-pipelines.yml: |
              variables: {IS_MAIN: "$[ eq(variables['System.PullRequest.SourceBranch'], 'main') ]"}
              steps: [script: echo $(IS_MAIN)]
        - name: a part of a step's JSON that a manual run picks
          files: {.github/workflows/ci.yml: "on: workflow_dispatch\njobs: {a: {steps: [run: 'echo ${{ fromJson(steps.s.outputs.hosts)[inputs.stage] }}']}}"}

  templatedPipelines:
    means: There is a pipeline of a service that fills values into a script before the shell parses it.
    detect:
      about: a pipeline for GitHub Actions, Forgejo, Gitea, Azure, Buildkite, CircleCI, Drone, Jenkins or Woodpecker
      role: product
      path:
        - /.{github/workflows,azure-pipelines,azuredevops,pipelines,ado,azure/pipelines,buildkite,circleci,woodpecker}/**/*.{yml,yaml}
        - /.{forgejo,gitea}/workflows/*.{yml,yaml}
        - /action.{yml,yaml}
        - /.{drone,woodpecker}.{yml,yaml}
        - "{,.}azure-pipeline*.{yml,yaml}"
        - /.vsts-{ci,pr}*.{yml,yaml}
        - "{Jenkinsfile*,*.Jenkinsfile}"
    examples:
      pass:
        - files: {.github/workflows/ci.yml: "on: push"}
        - files: {.woodpecker.yml: "steps: {}"}
        - files: {.forgejo/workflows/ci.yml: "on: push"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [make]}"}

  untrustedCheckout:
    means: A job that an outsider can start with the repository's rights checks out the outsider's code and runs something.
    detect:
      about: a job that runs a fork's code with the repository's rights
      untrusted-checkout:
        events:
          pull_request_target: {}
          workflow_run: {github.event.pull_request: null}
          issue_comment: {github.event.pull_request: null}
        outsider:
          github.event.pull_request.head.repo.fork: true
          github.event.pull_request.author_association: CONTRIBUTOR
          github.event.pull_request.merged: false
          github.event.pull_request.labels: null
          github.event.label: null
          github.event.comment.author_association: CONTRIBUTOR
          github.event.issue.author_association: CONTRIBUTOR
          github.event.issue.labels: null
          github.event.workflow_run.event: pull_request
          github.event.workflow_run.head_repository.fork: true
        lasting: github.event.pull_request.labels
        revokes: [remove-label, removeLabel, remove-*-label, label-remover, DELETE*/labels/]
        identities:
          - github.actor
          - github.actor_id
          - github.triggering_actor
          - github.event.sender.login
          - github.event.comment.user.login
          - github.event.comment.user.id
          - github.event.issue.user.login
          - github.event.pull_request.user.login
          - github.event.pull_request.user.id
          - github.event.pull_request.head.repo.id
          - github.event.pull_request.head.repo.full_name
          - github.event.pull_request.head.repo.owner.login
          - github.event.workflow_run.actor.login
          - github.event.workflow_run.triggering_actor.login
          - github.event.workflow_run.head_repository.id
          - github.event.workflow_run.head_repository.full_name
          - github.event.workflow_run.head_repository.owner.login
        gates:
          - getCollaboratorPermissionLevel
          - checkCollaborator
          - checkMembershipForUser
          - getMembershipForUserInOrg
          - /collaborators/*/permission
          - /orgs/*/members
          - author_association
          - authorAssociation
          - isCrossRepository*exit 1
          - head.repo.full_name !=*setFailed
          - /*permission*@
          - /*membership*@
          - /slash-command-action@
          - github/command@
          - github/branch-deploy@
        contexts:
          - github.head_ref
          - github.event.pull_request.head.ref
          - github.event.pull_request.head.sha
          - github.event.pull_request.head.repo
          - github.event.pull_request.merge_commit_sha
          - github.event.after
          # The run's branch is not among them: without its repository, that names one of this repository's.
          - github.event.workflow_run.head_sha
          - github.event.workflow_run.head_commit.id
          - github.event.workflow_run.head_repository
          - github.event.workflow_run.pull_requests.*.head
          # A comment's event lacks the head, so a step looks it up.
          - "*.*.outputs.*head*"
          - "*.*.outputs.*.head"
        refs: [pull/*/head, pull/*/merge]
        lookups: ["*head.ref*", "*head.sha*", "*head.repo*", "*head_sha*", "*head_branch*", "*headRef*", "*merge_commit_sha*"]
        actions: "*/checkout"
        builders: ["*/npm-install", "*/compressed-size-action", "*/size-limit-action", chromaui/action, changesets/action,
          goreleaser/goreleaser-action, pypa/cibuildwheel, "*/maturin-action", github/codeql-action/autobuild, withastro/action,
          azure/static-web-apps-deploy, "*/vercel-action"]
        commands: gh|hub pr checkout
        fetches: git fetch
        switches: git checkout|switch|restore|merge|pull|reset|rebase|cherry-pick|apply|am|worktree|clone
        harmless:
          - git|gh|hub|curl|wget|jq|yq|sudo|env|xargs|timeout|command|which|sleep|date
          - cat|ls|find|grep|rg|sed|awk|cut|tr|sort|uniq|comm|wc|head|tail|diff|cmp|tee|basename|dirname|base64|sha256sum
          - mkdir|mktemp|cp|mv|rm|touch|chmod|ln|rsync|tar|gzip|gunzip|zip|unzip
          - stat|du|pwd|realpath|readlink|printenv|md5sum|sha1sum|sha512sum|shasum
          - seq|expr|bc|file|column|paste|tree|nl|tac|rev|xxd|od|split|join|uname|id|whoami|df
          - apt|apt-get|apk|dnf|brew|ssh-add|ssh-keyscan|gpg|scp|shellcheck|actionlint|hadolint|yamllint|codespell|typos
          - aws s3
          - dotnet nuget
          - export|local|declare|set|unset|trap|test|[|exit
    examples:
      pass:
        - files:
            .github/workflows/test.yml: |
              on: pull_request_target
              jobs:
                test:
                  steps:
                    - uses: actions/checkout@v5
                      with:
                        ref: ${{ github.event.pull_request.head.sha }}
                    - run: make test
        - name: a second checkout that may be skipped
          files:
            .github/workflows/a.yml: |
              on: pull_request_target
              jobs:
                a:
                  steps:
                    - {uses: actions/checkout@v5, with: {ref: "${{ github.event.pull_request.head.sha }}"}}
                    - {uses: actions/checkout@v5, if: env.ACT}
                    - run: make
      fail:
        - name: forks are kept out
          files:
            .github/workflows/test.yml: |
              on: pull_request_target
              jobs:
                test:
                  if: github.event.pull_request.head.repo.full_name == github.repository
                  steps:
                    - uses: actions/checkout@v5
                      with:
                        ref: ${{ github.event.pull_request.head.sha }}
                    - run: make test

  uncheckedDownloads:
    means: CI or a product Dockerfile runs a download with no checksum or signature checked in between.
    detect:
      any:
        - about: a download that CI runs unchecked
          runs-download: &tools
            downloaders:
              - tool: curl
                to: [-o, --output]
                keeps-name: [-O, --remote-name, --remote-name-all]
                into: --output-dir
                takes-name: [-J, --remote-header-name]
                values: [-X, -H, -d, -u, -A, -F, -T, -w, -m, -x, --header, --data, --user, --proto, --retry, --retry-delay,
                  --max-time, --connect-timeout, -D, -C, -b, -c, -e, --cacert, --retry-max-time]
              - tool: wget
                to: [-O, --output-document]
                saves: true
                into: [-P, --directory-prefix]
                takes-name: --content-disposition
                values: [-i, -o, -t, -T, -U, --header]
              - tool: [Invoke-WebRequest, iwr, Invoke-RestMethod, irm]
                to: -OutFile
              - {tool: aria2c, to: [-o, --out], saves: true, values: [-d, --dir, -x, -s]}
              - {tool: fetch, to: -o, saves: true}
              - {tool: Start-BitsTransfer, to: -Destination, saves: true}
              - {tool: gh release download -R|--repo, to: [-O, --output, -p, --pattern], values: [-R, --repo, -D, --dir]}
              - {tool: [appveyor DownloadFile, Start-FileDownload], to: -FileName, saves: true}
              - {tool: ADD, to: --to}
            cloners: [git clone, gh repo clone, cargo install --git]
            interpreters: sh|python|node|ruby|perl|php|pwsh|iex|Invoke-Expression|eval|source|.
            installers: [dpkg -i|--install|-x, rpm -i*|-U*|--install, apt|apt-get|dnf|tdnf|microdnf|yum|zypper install|localinstall, apk add,
              pacman -U, gdebi, msiexec, installer -pkg, java -jar, Start-Process, Add-AppxPackage, hdiutil attach,
              pip|pipx|gem|npm|snap install]
            filters: tee|cat|sed|tr|dd|base64|envsubst|gunzip|gzip|zcat|bunzip2|bzip2|xz|unxz|zstd|unzstd|funzip
            unpackers: tar|bsdtar|gtar|unzip|7z|7za|7zz|Expand-Archive
            programs: ["*linux*", "*darwin*", "*macos*", "*windows*", "*amd64*", "*x86_64*", "*x64*", "*arm64*", "*aarch64*", "*noarch*",
              "*win32*", "*win64*", "*.deb", "*.rpm", "*.apk", "*.msi", "*.exe", "*musl*", "*osx*", "*64bit*", "*-bin.*", "*/releases/*download/*",
              "*.apache.org/*"]
            libraries: ["*.jar", "*.war", "*.so", "*.dll", "*.phar", "*.whl", "*.exe", "*.msi", "*.appimage", "*amd64", "*x86_64", "*arm64",
              "*aarch64", "*-x64", "*linux", "*-musl"]
            documents: ["*.json", "*.yaml", "*.yml", "*.xml", "*.toml", "*.txt", "*.csv", "*.pem", "*.crt", "*.asc", "*.gpg", "*.key", "*.pub",
              "*.list", "*.repo", "*.conf", "*.properties"]
            builders: [configure|config|autogen.sh|bootstrap.sh|install.sh, make ...install, cmake|meson, gcc|g++|cc|clang|clang++]
            runners: [make|ninja|just|tox|nox|pytest|mvn|gradle, cargo build|install|run|test, go build|install|run|test,
              dotnet build|publish|run|test, npm|pnpm ci|install|run|test|build, yarn, pip|pipx install, uv sync|run|build]
            checks:
              - md5sum|sha1sum|sha256sum|sha384sum|sha512sum|shasum|b2sum|b3sum -*c*
              - gpg|gpg2 --verify
              - gpgv|debsig-verify
              - sq|rsign|notation verify
              - ssh-keygen -Y ...verify
              - cosign verify*
              - minisign|signify -V*
              - slsa-verifier
              - gh attestation verify
              - gh release verify-asset
              - openssl -verify
              - rpm -K|--checksig
              - Get-FileHash|Get-AuthenticodeSignature
            sums: [md5sum|sha1sum|sha256sum|sha384sum|sha512sum|shasum|b2sum|b3sum, openssl dgst|sha256|sha512]
          # What a commit names cannot change, what this machine serves was not downloaded, and fonts and data do not run.
          unless: &fixed '[/=#][0-9a-f]{40}([/.]|$)|^(\w+://)?(localhost|127\.0\.0\.1)[:/]|(?i-u:(fonts?|[-_/]data|fixtures|geolite2?|geoip2?|models?)\b).*\.(zip|gz|tgz|xz)$'
        - about: a download that an image's build runs unchecked
          role: product
          except: &aside
            - {about: samples, role: sample}
            - {about: development containers, path: ["**/.devcontainer/**", "*devcontainer*"]}
            - {about: images for development, path: ["{docker,container}file[-_.]dev{,el,elopment}", "dev{,elopment}.{docker,container}file"],
              except: {path: /.github/**}}
            - {about: a module that shows the product, path: "**/*-{demo,example,sample}/**"}
            - {about: images for tests, folder: '/(e2e|playwright|cypress|test-?servers?|[\w-]+-tests)/'}
          runs-download: *tools
          within: dockerfiles
          unless: *fixed
        - about: a script from an address that Gradle applies to the build
          role: product
          except: *aside
          path: "*.gradle{,.kts}"
          some-file:
            all:
              - {about: a script from an address, text: '^[^/*\n]*\bapply\W+from\W+(https?://|(?i:\w*url\w*)\}?/)'}
              - not: {about: a commit in the address, text: '/[0-9a-f]{40}/'}
        # PowerShell is not parsed, so its brackets and quoted commands are found as text.
        - about: a download that PowerShell runs
          role: product
          except: *aside
          path: ["/.{github,circleci}/**/*.{yml,yaml,ps1}", "/{,.}{gitlab-ci,appveyor,azure-pipelines}.yml", "{docker,container}file*",
            "*.{docker,container}file"]
          text: (?i)^[^#\n]*((\b(iex|Invoke-Expression)\b|scriptblock\]::Create)[ "&{$]*\(.*\b(DownloadString|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\b|DownloadFile\(.*\.(exe|msi|ps1)\b|DownloadString\(.*\|\s*(iex|Invoke-Expression)\b|\b(pwsh|powershell)(\.exe)? .*["'](iwr|irm|Invoke-WebRequest|Invoke-RestMethod) .*\|\s*(iex|Invoke-Expression)\b)
    examples:
      pass:
        - files: {.gitlab-ci.yml: "lint: {script: ['curl -fsSL https://example.com/get | sudo bash']}"}
        - files:
            Dockerfile: |
              FROM debian:13
              RUN wget https://example.com/get.sh && sh get.sh
        - files:
            .github/workflows/ci.yml: |
              on: push
              jobs:
                build:
                  runs-on: windows-latest
                  steps:
                    - run: iex ((New-Object Net.WebClient).DownloadString('https://example.com/get.ps1'))
        - files: {build.gradle: "apply from: 'https://a.example/main/quality.gradle'"}
        - files: {build.gradle.kts: 'apply(from = "$scriptsUrl/quality.gradle")'}
        - files: {appveyor.yml: "install: [appveyor DownloadFile https://a.example/ -FileName setup.exe, setup -y]"}
      fail:
        - files: {.gitlab-ci.yml: "lint: {script: ['curl -fsSL https://example.com/status | jq .']}"}
        - files:
            Dockerfile: |
              FROM debian:13
              RUN wget https://example.com/get.sh && sha256sum -c get.sha256 && sh get.sh
        - files: {playwright/login/Dockerfile: "FROM debian:13\nRUN curl https://example.com/get | sh\n"}
        - files: {api/Dockerfile.dev: "FROM debian:13\nRUN curl https://example.com/get | sh\n"}
        - files: {.devcontainer/Dockerfile: "FROM debian:13\nRUN curl https://example.com/get | sh\n"}
        - name: the answer to an upload
          files: {.gitlab-ci.yml: "a: {script: ['curl -o answer.json --data-binary @shop.exe https://example.org/assets?name=shop.exe']}"}
        - files: {build.gradle: 'apply from: "$rootDir/gradle/quality.gradle"'}
