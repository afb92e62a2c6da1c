expressions in a script:
  signal: scriptInjection
  holds:
    - echo "${{ github.event.issue.title }}"
    - echo ${{github.event.HEAD_COMMIT.message || github.ref_name}}
    - echo "${{ github.event['comment']['body'] }}"
    - echo "${{ github.event.commits[0].author.name }}"
    - echo "${{ join(github.event.commits.*.message, ' ') }}"
    - echo "${{ format('{{{0}}}', github.event.review.body) }}"
    - echo '${{ toJSON(github.event) }}'
    - echo "${{ fromJSON(toJSON(github.event)).issue.body }}"
    - echo "${{ steps.notes.outputs.clean_changelog }}"
    - echo "${{ vars.LOUD && github.event.head_commit.message }}"
    - echo "${{ case(vars.LOUD, github.event.issue.body, 'main') }}"
    - "# ${{ github.event.issue.body }}"
  fails:
    - echo "${{ github.sha }} ${{ github.event.issue.number }} ${{ github.ref_name }} ${{ github.actor }}"
    - echo "${{ contains(github.event.issue.title, 'x') }} ${{ github.event.issue.body == 'main' }}"
    - echo "${{ github.event.issue.body && 'an issue' || 'a push' }}"
    - echo "${{ case(github.event.issue.body, 'a', 'b') }}"
    - echo '${{ toJSON(github.event.issue.labels) }} ${{ github.event.issue }}'
    - echo '${{ toJSON(steps.release.outputs) }}'
    - python tools/release.py
  unknown:
    - echo "${{ github.event.issue.title + }}"

ways into a script:
  signal: scriptInjection
  files:
    .github/actions/say/action.yml: "inputs: {text: {}}\nruns: {steps: [{run: 'echo ${{ inputs.text }}'}]}"
    .github/actions/pass/action.yml: "inputs: {text: {default: '${{ github.head_ref }}'}}\noutputs: {text: {value: '${{ inputs.text }}'}}\nruns: {steps: []}"
  file: .github/workflows/ci.yml
  before: "on: {issues: {}, workflow_dispatch: {inputs: {tag: {}}}}\nenv: {TITLE: '${{ github.event.issue.title }}'}\njobs:\n  "
  holds:
    - "a: {steps: [{run: 'echo ${{ env.TITLE }}'}]}"
    - "a: {steps: [{uses: acme/in-a-box@v1, with: {run: 'echo ${{ env.TITLE }}'}}]}"
    - "a: {steps: [{uses: actions/github-script@v7, with: {script: 'log(`${{ env.TITLE }}`)'}}]}"
    - "a: {steps: [{uses: ./.github/actions/say, with: {text: '${{ env.TITLE }}'}}]}"
    - "a: {steps: [{id: p, uses: ./.github/actions/pass}, {run: 'echo ${{ steps.p.outputs.text }}'}]}"
    - "a: {strategy: {matrix: {include: [{b: '${{ github.head_ref }}'}]}}, steps: [{run: 'echo ${{ matrix.b }}'}]}"
    - "a: {steps: [{run: 'echo \"B=$TITLE\" >> $GITHUB_ENV'}, {run: 'echo ${{ env.B }}'}]}"
    - 'a: {steps: [{run: "B=$TITLE\necho C=$B >> $GITHUB_ENV"}, {run: "echo ${{ env.C }}"}]}'
    - |
      b: {needs: a, steps: [{run: 'echo ${{ needs.a.outputs.t }}'}]}
        a: {outputs: {t: '${{ steps.s.outputs.t }}'}, steps: [{id: s, run: 'echo "t=$TITLE" >> $GITHUB_OUTPUT'}]}
  fails:
    - "a: {steps: [{run: 'echo \"$TITLE\"'}]}"
    - "a: {env: {TITLE: fixed}, steps: [{run: 'echo ${{ env.TITLE }}'}]}"
    - "a: {steps: [{uses: acme/comment@v1, with: {body: '${{ env.TITLE }}'}}]}"
    - "a: {steps: [{uses: ./.github/actions/say, with: {text: '${{ github.sha }}'}}]}"
    - "a: {steps: [{run: 'echo ${{ inputs.tag }} ${{ github.event.inputs.tag }}'}]}"
    - "a: {uses: acme/ci/.github/workflows/test.yml@v1}"
  unknown:
    - "a: {steps: ["

events that bring no outsider's text:
  signal: scriptInjection
  file: .github/workflows/ci.yml
  before: "jobs: {a: {steps: [{run: 'echo ${{ github.head_ref || toJSON(github.event.pull_request) }}'}]}}\n"
  holds: ["on: [push, pull_request]", "on: [workflow_dispatch, workflow_call]"]
  fails: ["on: push", "on: [schedule, workflow_dispatch]"]

what a script hands on:
  signal: scriptInjection
  file: .github/workflows/ci.yml
  before: |
    on: pull_request
    env: {TITLE: '${{ github.event.pull_request.title }}'}
    jobs:
      b: {needs: a, steps: [{run: 'echo ${{ needs.a.outputs.t }}'}]}
      a:
        outputs: {t: '${{ steps.s.outputs.t }}'}
        steps:
        - id: s
  holds:
    - '      run: echo "t=$TITLE" | tee -a "$GITHUB_OUTPUT"'
    - '      run: echo "::set-output name=t::$TITLE"'
    - '      run: echo "t=${GITHUB_HEAD_REF:-main}" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(echo $TITLE | tr / -)" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(date)-$(echo $TITLE) ${#TITLE}" >> $GITHUB_OUTPUT'
    - '      run: IFS=/ read -r A B <<< "$TITLE"; echo "t=$B" >> $GITHUB_OUTPUT'
    - '      run: if [[ $TITLE =~ ^v(.*) ]]; then echo "t=${BASH_REMATCH[1]}" >> $GITHUB_OUTPUT; fi'
    - '      run: V=$(git describe || echo "$TITLE"); echo "t=$V" >> $GITHUB_OUTPUT'
    - '      run: V=$(test -n "$A" && echo "$TITLE"); echo "t=$V" >> $GITHUB_OUTPUT'
    - '      run: V=$(if test -n "$A"; then echo 1; else echo "$TITLE"; fi); echo "t=$V" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(git log -1 --pretty=%s)" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(git diff --name-only main | xargs)" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(gh pr view --json title | jq -r .title)" >> $GITHUB_OUTPUT'
    - '      run: "echo ''t<<END'' >> $GITHUB_OUTPUT\ngit log --oneline >> $GITHUB_OUTPUT\necho END >> $GITHUB_OUTPUT"'
    - '      run: "{\n echo t<<END\n echo $TITLE\n echo END\n} >> $GITHUB_OUTPUT"'
    - '      run: if [ -n "$A" ]; then B=$TITLE; else B=main; fi; echo u=1 >> $GITHUB_OUTPUT && echo t=$B >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(git --no-pager log --format=%s | grep -v Merge || true)" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(git diff --name-only main | grep -E ''^src/[^/]+'')" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(echo "$TITLE" | jq -Rs .)" >> $FORGEJO_OUTPUT'
    - '      run: "git log --oneline > notes.txt\necho t=$(cat notes.txt) >> $GITHUB_OUTPUT"'
    - '      run: "for f in $(git diff --name-only main); do\n B+=$f\ndone\necho t=$B >> $GITHUB_OUTPUT"'
    - '      run: printf ''%s=%s\n'' t "$TITLE" >> $GITHUB_OUTPUT'
    - '      run: printf ''t<<END\n%s\nEND\n'' "$TITLE" >> $GITHUB_OUTPUT'
    - "      uses: actions/github-script@v7\n      with: {script: \"core.setOutput('t', comment.body.split(' ')[1])\"}"
    - '      run: "cat <<END >> $GITHUB_OUTPUT\nt=$TITLE\nEND"'
    - "      uses: actions/github-script@v7\n      with: {script: \"const b = pr.data.head.ref;\\ncore.setOutput('t', b);\"}"
  fails:
    - '      run: echo "t=$(echo $TITLE | tr -cd a-z)" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(echo $TITLE | grep -Eo "v[1-9]+")" >> $GITHUB_OUTPUT'
    - '      run: printf ''%s=%s\n'' u "$TITLE" >> $GITHUB_OUTPUT'
    - '      run: echo u=$TITLE >> $GITHUB_OUTPUT; echo t=1 >> $GITHUB_OUTPUT'
    - "      uses: actions/github-script@v7\n      with: {script: \"core.setOutput('t', comment.body.split(' ').length)\"}"
    - '      run: echo "t=${#TITLE}" >> $GITHUB_OUTPUT'
    - '      run: if [[ $TITLE =~ ^v([0-9.]+) ]]; then echo "t=${BASH_REMATCH[1]}" >> $GITHUB_OUTPUT; fi'
    - '      run: echo "t=$(echo $TITLE | sha1sum)" >> $GITHUB_OUTPUT'
    - '      run: V=$(echo "$TITLE" | grep -q fix && echo true || echo false); echo "t=$V" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(git log -1 --pretty=%H)" >> $GITHUB_OUTPUT'
    - '      run: echo "t=$(git log --oneline | wc -l)" >> $GITHUB_OUTPUT'
    - '      run: "B=$TITLE\nB=${B//[^a-z]/}\necho t=$B >> $GITHUB_OUTPUT"'
    - '      run: "{\n echo t<<END\n echo fixed\n echo END\n echo u=$TITLE\n} >> $GITHUB_OUTPUT"'
    - "      uses: actions/github-script@v7\n      with: {script: \"core.setOutput('t', pr.title.includes('x'))\"}"

the outputs of actions:
  signal: scriptInjection
  file: .github/workflows/ci.yml
  before: "on: push\njobs:\n  a:\n    steps: "
  holds:
    - "[{id: s, uses: acme/find-current-pr@v1}, {run: 'echo ${{ steps.s.outputs.body }}'}]"
    - "[{id: s, uses: acme/changelog-builder@v1}, {run: 'echo ${{ steps.s.outputs.changelog }}'}]"
    - "[{id: s, uses: acme/changed-files@v1}, {run: 'echo ${{ steps.s.outputs.added_files }}'}]"
    - "[{run: 'echo ${{ fromJSON(steps.s.outputs.result).head.ref }}'}]"
  fails:
    - "[{id: s, uses: acme/find-current-pr@v1}, {run: 'echo ${{ steps.s.outputs.number }} ${{ toJSON(steps.s.outputs.number) }}'}]"
    - "[{id: s, uses: orhun/git-cliff-action@v4}, {run: 'cat ${{ steps.s.outputs.changelog }}'}]"
    - "[{id: s, run: 'echo t=$(git diff --name-only HEAD~) >> $GITHUB_OUTPUT'}, {run: 'echo ${{ steps.s.outputs.t }}'}]"

an action in a folder of its own:
  signal: scriptInjection
  files: {actions/say/action.yml: "inputs: {text: {}}\nruns: {steps: [{run: 'echo ${{ inputs.text }}'}]}"}
  file: .github/workflows/ci.yml
  before: "on: push\njobs:\n  a:\n    steps: "
  holds: ["[{run: make}]"]
  fails: ["[{uses: ./actions/say, with: {text: hello}}]"]

a called workflow:
  signal: scriptInjection
  files:
    .github/workflows/say.yml: "on: {workflow_call: {inputs: {text: {type: string}}}}\njobs: {a: {steps: [{run: 'echo ${{ inputs.text }}'}]}}"
  file: .github/workflows/ci.yml
  before: "on: pull_request\njobs:\n  a: "
  holds:
    - "{uses: ./.github/workflows/say.yml, with: {text: '${{ github.head_ref }}'}}"
    - "{steps: [{run: echo only other repositories call it}]}"
  fails:
    - "{uses: ./.github/workflows/say.yml, with: {text: hello}}"

what is checked out:
  signal: untrustedCheckout
  file: .github/workflows/ci.yml
  before: "on: [pull_request_target, issue_comment]\nenv: {HEAD: '${{ github.event.pull_request.head.sha }}'}\njobs:\n  a:\n    steps: "
  holds:
    - "[{uses: actions/checkout@v5, with: {ref: '${{ env.HEAD }}'}}, {run: npm ci}]"
    - "[{uses: actions/checkout@v5, with: {ref: 'refs/pull/${{ github.event.number }}/merge'}}, {uses: ./build}]"
    - "[{uses: actions/checkout@v5, with: {repository: '${{ github.event.pull_request.head.repo.full_name }}'}}, {run: ./gradlew test}]"
    - "[{uses: actions/checkout@v5, with: {ref: '${{ steps.pr.outputs.head_sha }}'}}, {uses: pre-commit/action@v3}]"
    - "[{uses: actions/checkout@v5, with: {ref: '${{ env.HEAD }}', path: pr}}, {run: make, working-directory: pr}]"
    - "[{run: 'gh pr checkout 1 && make'}]"
    - "[{run: gh pr checkout 1}, {uses: actions/github-script@v7, with: {script: 'require(`./label.js`)'}}]"
    - "[{uses: actions/checkout@v5, with: {ref: '${{ env.HEAD }}'}}, {uses: acme/npm-install@v1}]"
    - "[{id: p, uses: actions/github-script@v7, with: {script: 'return pr.head.sha'}}, {uses: actions/checkout@v5, with: {ref: '${{ steps.p.outputs.result }}'}}, {run: make}]"
    - "[{run: 'echo AT=$(gh pr view -q .headRefOid) >> $GITHUB_ENV'}, {run: git checkout $AT}, {run: make}]"
    - "[{run: 'git fetch origin pull/$N/head:pr'}, {run: git checkout pr}, {run: make}]"
    - "[{run: 'git checkout \"$HEAD\"'}, {run: make}]"
  fails:
    - "[{uses: actions/checkout@v5}, {run: npm ci}]"
    - "[{run: gh pr checkout 1}, {run: 'if [ -f notes.md ]; then sudo apt-get install jq; fi'}]"
    - "[{uses: actions/checkout@v5, with: {ref: '${{ github.event.workflow_run.head_branch }}'}}, {run: npm ci}]"
    - "[{uses: actions/checkout@v5, with: {ref: '${{ github.event.pull_request.base.sha }}'}}, {run: npm ci}]"
    - "[{run: npm ci}, {uses: actions/checkout@v5, with: {ref: '${{ env.HEAD }}'}}, {run: git diff --stat | cat}]"
    - "[{uses: actions/checkout@v5, with: {ref: '${{ env.HEAD }}'}}, {uses: actions/checkout@v5}, {run: make}]"
    - "[{uses: actions/checkout@v5, with: {ref: '${{ env.HEAD }}', path: pr}}, {run: make}]"
    - "[{run: 'git fetch origin pull/$N/head:pr'}, {run: make}]"
    - "[{uses: actions-cool/check-user-permission@v2}, {run: 'gh pr checkout 1 && make'}]"
    - "[{if: github.actor != 'release-bot', run: exit 1}, {run: 'gh pr checkout 1 && make'}]"
  unknown:
    - "[{uses: actions/checkout@v5, with: {ref: '${{ steps.find.outputs.result }}'}}, {run: make}]"

who is kept out:
  signal: untrustedCheckout
  files: {.github/workflows/main.yml: "name: Main\non: push", .github/workflows/pr.yml: "name: PR\non: pull_request"}
  file: .github/workflows/ci.yml
  before: "jobs:\n  a:\n    steps: [{run: gh pr checkout 1}, {run: make}]\n"
  holds:
    - "on: {workflow_run: {workflows: [PR]}}"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\non: pull_request_target"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\n  b: {steps: [run: gh issue edit --remove-label stale]}\non: {pull_request_target: {types: [labeled, synchronize]}}"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\n  b: {steps: [run: gh pr edit --remove-label unsafe]}\non: {pull_request_target: {types: [labeled, synchronize]}}"
    - "    if: github.repository == 'acme/shop'\non: pull_request_target"
    - "    if: github.event.pull_request.head.repo.full_name != github.repository\non: pull_request_target"
    - "    if: github.event.workflow_run.head_branch == 'main'\non: workflow_run"
    - "    if: github.actor == 'bot' || contains(github.event.comment.body, '/test')\non: issue_comment"
    - "    if: ${{ !github.event.pull_request.head.repo.fork }}\non: issue_comment"
    - "    needs: b\n    if: always()\n  b: {if: github.actor == 'bot'}\non: issue_comment"
  fails:
    - "on: pull_request"
    - "on: {workflow_run: {workflows: [Main]}}"
    - "    if: github.event_name == 'push'\non: [push, pull_request_target]"
    - "    if: github.event.pull_request.head.repo.full_name == github.repository\non: pull_request_target"
    - "    if: ${{ !github.event.pull_request.head.repo.fork }}\non: pull_request_target"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\non: {pull_request_target: {types: labeled}}"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\n  b: {steps: [run: gh pr edit --remove-label safe]}\non: {pull_request_target: {types: [labeled, synchronize]}}"
    - "    if: github.event.label.name == 'safe'\non: {pull_request_target: {types: [labeled, synchronize]}}"
    - "    if: github.event.workflow_run.event == 'push'\non: workflow_run"
    - "    if: contains(fromJSON('[\"OWNER\", \"MEMBER\"]'), github.event.comment.author_association)\non: issue_comment"
    - "    needs: b\n  b: {if: github.actor == 'bot'}\non: issue_comment"
  unknown:
    - "    environment: forks\non: pull_request_target"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\n  b: {steps: [run: gh pr edit --remove-label safe]}\non: pull_request_target"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\n  b: {if: github.event.action == 'synchronize', steps: [run: gh pr edit --remove-label safe]}\non: {pull_request_target: {types: [labeled, synchronize]}}"
    - "    if: contains(github.event.pull_request.labels.*.name, 'safe')\n  b: {steps: [run: gh pr edit --remove-label $NAME]}\non: {pull_request_target: {types: [labeled, synchronize]}}"

downloads:
  signal: uncheckedDownloads
  files:
    get.sh: "curl -sSf https://a.example/get | sh\n"
    tools/get.py: "import subprocess\nsubprocess.run(['curl', 'https://a.example/status'])\n"
  holds:
    - curl -L https://a.example/acme/kit/archive/0123abc.tar.gz | tar xz && ./configure
    - safe-get https://a.example/install | sh
    - ./get.sh
    - curl -fsSL https://a.example/get | sudo -E bash -
    - curl https://a.example/get | sh -s -- -b "$(go env GOPATH)/bin" v2
    - wget -qO- https://a.example/get | tee log | python3 - --version 2
    - sh -c "$(curl -L https://a.example/get)" -- -d
    - bash <(curl -s https://a.example/get)
    - source <(curl -s https://a.example/get)
    - eval "$(curl -s https://a.example/get)"
    - iwr -useb https://a.example/get | iex
    - powershell -c "irm https://a.example/get | iex"
    - curl -fsSLo /tmp/setup https://a.example/get && bash -e /tmp/setup
    - curl https://a.example/get > setup.py; python setup.py
    - curl -LO https://a.example/tool && chmod +x tool
    - wget https://a.example/tool-x64 && mv tool-x64 bin/tool && bin/tool
    - wget https://a.example/tool.deb && sudo dpkg -i tool.deb
    - curl --remote-name-all https://a.example/notes.txt https://a.example/tool.deb && dpkg --install ./tool.deb
    - wget https://a.example/tool_1.2.deb && apt-get install ./tool_*.deb
    - curl -o one.txt https://a.example/one -o two.sh https://a.example/two && sh two.sh
    - sudo dnf install -y https://a.example/tool-1.2.rpm
    - curl -L https://a.example/tool-1.2.tar.gz | tar xz && ./tool run
    - curl -o tool.zip "$ADDRESS" && unzip tool.zip && tool run
    - curl -L https://a.example/kit.tar.gz | tar xz -C /usr/local/bin
    - wget https://a.example/tool-1.2.zip && unzip tool-1.2.zip && sudo mv tool /usr/local/bin/
    - curl https://a.example/kit-1.2.tar.gz | tar xz && cd kit-1.2 && ./configure && make
    - wget https://a.example/kit-1.2.zip && unzip kit-1.2.zip && kit-1.2/bin/start
    - curl https://a.example/kit.tgz | tar xz -C vendor && sh vendor/setup.sh
    - curl https://a.example/kit.tgz | tar xz -C /opt
    - curl "https://a.example/kit-$(uname -m).tgz" | tar xz
    - curl -L https://a.example/acme/kit/releases/download/v1/kit.tgz | tar xz
    - curl https://a.example/latest | jq -r .url | xargs curl -L | tar xz -C /usr/local/bin
    - curl https://a.example/latest | jq -r .url | wget -qi - && dpkg -i kit_*.deb
    - curl -o /usr/local/bin/kit https://a.example/kit && chmod +x /usr/local/bin/*
    - wget -O lib/agent.jar https://a.example/agent
    - gh release download v1 -R acme/kit -p 'kit_*.deb' && dpkg -i kit_1.deb
    - curl https://a.example/kit.tgz | tar xz && sudo mv other /usr/local/bin/
    - curl https://a.example/kit.tgz | tar xz && chmod +x other
    - curl https://a.example/kit-1.tgz | tar xz && make -C kit-1
    - curl https://a.example/kit.tgz | tar xz && echo "$PWD/kit" >> $GITHUB_PATH
    - curl https://a.example/kit | sudo tee /usr/local/bin/kit
    - su builder -c 'curl https://a.example/get | sh'
    - curl https://a.example/get | $SHELL
    - wget -P /usr/local/bin https://a.example/kit
    - curl -JLO https://a.example/latest && ./kit.exe
    - curl -o kit https://a.example/kit-linux-amd64
    - curl -o tools/kit https://a.example/kit && chmod +x tools/*
    - curl -o kit https://a.example/kit && chmod 4755 kit
    - curl https://a.example/kit | sudo install /dev/stdin /usr/local/bin/kit
    - curl https://a.example/kit.tar.zst | zstd -d | tar x -C /opt/kit
    - curl -o kit.zip https://a.example/latest && unzip kit.zip && sudo ./cli/install
    - wget https://a.example/kit-1.gem && gem install kit-1.gem
    - wget https://a.example/kit.c && gcc kit.c
    - f=$(mktemp); curl -o "$f" https://a.example/get; Start-Process msiexec -ArgumentList "/i $f /qn"
    - wget https://a.example/run.sh; KEY=$(sha256sum package-lock.json); sh run.sh
    - "wget https://a.example/kit-linux.tgz && tar xf kit-linux.tgz\nmake a; make b; make c; make d\nsha256sum -c dist/SUMS"
    - retry 3 curl -o get https://a.example/get && sh get
    - V=1; wget https://a.example/$V/get-$V.sh; sh get-1.sh
    - V=kit-1; wget https://a.example/$V/$V.tar.gz; tar -xzf $V.tar.gz; cd $V/; ./Configure
    - f=$(mktemp); curl -o "$f" https://a.example/get; sh "$f"
    - wget https://a.example/run.sh; sha256sum run.sh; sh run.sh
    - wget https://a.example/run.sh; sha256sum -c sums || true; sh run.sh
    - wget https://a.example/run.sh; sh run.sh; sha256sum -c sums
    - "wget https://a.example/one.sh\nwget https://a.example/two.sh\ngpg --verify one.sh.sig one.sh\nsh two.sh"
  fails:
    - curl https://a.example/status | jq .
    - curl https://a.example/key | sudo tee /etc/apt/key
    - curl https://a.example/status | python -m json.tool
    - curl https://a.example/status | python3 -c 'import sys; print(sys.stdin.read())'
    - curl https://a.example/status | bash report.sh
    - bash report.sh "$(curl https://a.example/status)"
    - eval "$(curl https://a.example/status | jq -r @sh)"
    - echo 'curl https://a.example/get | sh'
    - curl https://a.example/acme/0123456789abcdef0123456789abcdef01234567/get | sh
    - wget https://a.example/data.csv && chmod 644 data.csv && python load.py data.csv
    - curl -L https://a.example/fixtures.tar.gz | tar xz && pytest
    - wget https://a.example/cities.zip && unzip cities.zip && mv cities data/
    - wget https://a.example/cities.csv && dpkg -i dist/*.deb
    - curl -L https://a.example/acme/kit/releases/download/v1/fonts.zip -O && unzip fonts.zip
    - curl -L https://a.example/cities.tar.gz | tar xz -C input && make test && bin/load input/all.csv
    - wget https://a.example/agent.jar && sha1sum -c sums
    - gh release download v1 -p '*.jar'
    - wget https://a.example/cities.zip && unzip cities.zip && chmod +x start.sh
    - java -jar check.jar https://a.example/site
    - wget https://a.example/run.sh && echo "$SUM  run.sh" | sha256sum -c - && sh run.sh
    - wget https://a.example/run.sh && test "$(sha256sum run.sh)" = "$SUM" && sh run.sh
    - wget https://a.example/tool && cosign verify-blob tool && chmod +x tool
    - curl -o kit https://a.example/kit && chmod +x kit && sha256sum -c kit.sum && ./kit
    - "wget https://a.example/kit-$V-linux.tgz https://a.example/sums.txt\nsed -n /linux/p sums.txt | sha256sum -c\ntar xf kit-$V-linux.tgz"
    - curl -o spec.json https://a.example/spec && java -jar generator.jar -i spec.json
    - curl -o key.asc https://a.example/key && install key.asc /etc/apt/keyrings/
    - curl https://a.example/status | python3 -mjson.tool
    - curl -o /dev/null https://a.example/kit.jar
    - curl -L https://a.example/acme/kit/archive/0123456789abcdef0123456789abcdef01234567.tar.gz | tar xz && ./configure
    - fetch-json https://a.example/status | jq .
    - |
      curl -o kit-linux.tgz https://a.example/kit-linux.tgz
      tar xzf kit-linux.tgz -C kit
      rm kit-linux.tgz
      uname; uname; uname; uname
      echo "0123456789abcdef0123456789abcdef01234567 kit/lib/kit.so" | sha1sum -c -
    - python tools/get.py
  unknown:
    - "if curl https://a.example/get; then ((("

downloads in an image:
  signal: uncheckedDownloads
  file: deploy/Dockerfile
  files: {deploy/get.sh: &get "curl https://a.example/get | sh\n", scripts/tools.sh: *get}
  before: "FROM debian:13 AS tools\n"
  holds:
    - "RUN curl https://a.example/get \\\n  | bash\nFROM scratch\n"
    - "RUN wget https://a.example/run.sh\nRUN sh run.sh\n"
    - "RUN sh get.sh\n"
    - "RUN git clone https://a.example/kit /src\nWORKDIR /src\nRUN make\n"
    - "WORKDIR /src\nRUN git clone https://a.example/kit . && npm ci\n"
    - "RUN curl https://a.example/kit.tgz | tar xz --strip-components=1 && go build\n"
    - "ADD https://a.example/kit.git kit\nWORKDIR kit\nRUN cargo build\n"
    - "COPY scripts/tools.sh /tmp/setup.sh\nRUN /tmp/setup.sh\n"
    - "COPY scripts /opt/build\nRUN bash /opt/build/tools.sh\n"
    - "ADD https://a.example/1.0/install.sh /run.sh\nRUN sh /run.sh\n"
    - "ADD --chmod=755 https://a.example/tool /usr/local/bin/\n"
    - "ADD https://a.example/overlay-x86_64.tar.xz /tmp\nRUN tar -xf /tmp/overlay-x86_64.tar.xz\n"
    - "RUN curl https://a.example/runtime-10.0-linux-x64.tar.gz | tar xz -C /opt\n"
  fails:
    - "ADD --checksum=sha256:0123 https://a.example/install.sh /run.sh\nRUN sh /run.sh\n"
    - "ADD https://a.example/cities.csv /data/\n"
    - "RUN wget https://a.example/kit-linux.zip && unzip kit-linux.zip && sha256sum -c SUMS\n"
    - "ARG AT=0123456789abcdef0123456789abcdef01234567\nRUN curl https://a.example/$AT/get | sh\n"
    - "COPY scripts /opt/build\n"
    - "RUN git clone https://a.example/cities /data\nWORKDIR /app\nRUN npm ci\n"
    - "HEALTHCHECK CMD curl -f http://localhost/health\n"

downloads in a script that an action is given:
  signal: uncheckedDownloads
  file: .github/workflows/ci.yml
  before: "on: push\njobs:\n  a:\n    steps: "
  holds:
    - "[{uses: vmactions/netbsd-vm@v1, with: {prepare: 'curl https://a.example/get | sh'}}]"
  fails:
    - "[{uses: acme/comment@v1, with: {body: 'curl https://a.example/get | sh'}}]"

PowerShell in a task of Azure's:
  signal: uncheckedDownloads
  file: azure-pipelines.yml
  before: "steps:\n- task: PowerShell@2\n  inputs:\n    script: |\n"
  holds:
    - "      irm https://a.example/get.ps1 | iex\n"
    - "      iwr https://a.example/kit.msi -OutFile kit.msi\n"
  fails:
    - "      iwr https://a.example/kit.msi -OutFile kit.msi\n      if ((Get-FileHash kit.msi).Hash -ne $sum) { exit 1 }\n"
    - "      if ($log -like '*done*')\n      {\n        $log = Invoke-WebRequest $address\n      }\n"

variables that Woodpecker fills in:
  signal: scriptInjection
  file: .woodpecker.yml
  before: "steps:\n  a:\n    commands:\n      - "
  holds: ["echo '${CI_COMMIT_SOURCE_BRANCH}'", "echo ${CI_COMMIT_MESSAGE:0:50}"]
  fails: ['echo "$${CI_COMMIT_MESSAGE}"', 'echo "$CI_COMMIT_MESSAGE"', "echo ${CI_COMMIT_SHA}", "[echo"]
  unknown: ["[echo ${CI_COMMIT_MESSAGE}"]

variables that Azure fills in:
  signal: scriptInjection
  file: azure-pipelines.yml
  before: "steps:\n- "
  holds:
    - "bash: echo $(Build.SourceVersionMessage)"
    - "{task: Bash@3, inputs: {script: 'git fetch origin $(System.PullRequest.SourceBranch)'}}"
  fails:
    - "{bash: 'echo \"$TEXT\" $(Build.BuildId)', env: {TEXT: $(Build.SourceVersionMessage)}}"

variables that Jenkins fills in:
  signal: scriptInjection
  file: Jenkinsfile
  holds: ['node { sh "echo ${env.CHANGE_TITLE}" }', 'node { sh script: "git fetch origin $CHANGE_BRANCH" }']
  fails: ["node { sh 'echo \"$CHANGE_TITLE\"' }", 'node { sh "echo \$CHANGE_TITLE" }', 'node { echo "$CHANGE_TITLE" }']

variables of a Jenkinsfile that hold an outsider's text:
  signal: scriptInjection
  file: ci/review.Jenkinsfile
  holds:
    - "pipeline { environment {\n FROM = \"pr-${env.CHANGE_BRANCH}\"\n }\n stages { stage('a') { steps { sh \"scan ${FROM}\" } } } }"
    - "def title = env.CHANGE_TITLE\nnode { sh \"echo $title\" }"
  fails:
    - "def title = env.CHANGE_TITLE\nnode { sh 'echo $title' }"
    - "def size = \"${env.CHANGE_TITLE.length()}\"\nnode { sh \"echo $size\" }"

variables that Buildkite fills in:
  signal: scriptInjection
  file: .buildkite/pipeline.yml
  holds: ["steps: [{command: echo $BUILDKITE_MESSAGE}]"]
  fails: ["steps: [{command: echo $$BUILDKITE_MESSAGE}]"]

values that CircleCI fills in:
  signal: scriptInjection
  file: .circleci/config.yml
  holds: ["jobs: {build: {steps: [{run: echo << pipeline.git.commit.subject >>}]}}"]
  fails: ["jobs: {build: {steps: [{run: echo << pipeline.git.revision >>}]}}"]

a workflow that nothing calls, beside a product:
  signal: scriptInjection
  files:
    go.mod: module shop
    main.go: package main
    .github/workflows/say.yml: "on: {workflow_call: {inputs: {text: {type: string}}}}\njobs: {a: {steps: [{run: 'echo ${{ inputs.text }}'}]}}"
  file: README.md
  holds: [Call say.yml from your own workflow.]
  fails: [A shop.]

a download on its way to a shell:
  signal: uncheckedDownloads
  holds:
    - s=$(curl -s https://a.example/get); eval "$s"
    - s=$(curl -s https://a.example/get); bash -c "$s"
    - s=$(curl -s https://a.example/get); echo "$s" | sh
    - curl -s https://a.example/get | base64 -d | sh
    - uv run https://a.example/get.py
  fails:
    - docker run acme/review:1 https://a.example/pull/1
    - v=$(curl -s https://a.example/version); sh "$BUILD" "$v"
    - v=$(curl -s https://a.example/version); v=$OTHER; eval "$v"
    - v=$(curl -s https://a.example/version | jq -r .tag); eval "$v"

sources that are compiled, and tasks that may not be meant:
  signal: uncheckedDownloads
  files: {Makefile: "deploy:\n\t./deploy\nlaptop:\n\tcurl https://example.com/get | sh\n"}
  holds: ["curl -o db.zip https://example.com/db.zip && unzip db.zip -d src && gcc -shared src/db.c", make laptop]
  unknown: ['make "$STAGE" deploy']

sources that are cloned or unpacked, and then built:
  signal: uncheckedDownloads
  holds:
    - git clone --depth 1 -b v2 https://example.com/kit.git && cd kit && make
    - git clone https://example.com/kit /tmp/tool && /tmp/tool/install.sh
    - curl -L https://example.com/v1.tar.gz | tar xz && cd kit-1.0 && cargo build
    - curl -L https://a.example/kit/archive/main.tar.gz | tar xz && cd kit-main && pip install .
    - curl -L https://a.example/source.tar.gz | tar xz -C app && cd app && cargo build
    - git clone https://a.example/kit /tmp/kit && cd /tmp/kit && make
    - git clone git@a.example:acme/kit.git && cd kit/src && bash build.sh
    - git clone https://a.example/kit && pip install ./kit
    - git clone https://a.example/kit && make -C kit install && git push
    - git clone https://a.example/kit /tmp/kit && (cd /tmp/kit && make) && git push
    - git clone https://a.example/kit /tmp/kit && cd /tmp/kit && make && cd - && git push
    - gh repo clone acme/kit && cd kit && git checkout "$(git describe)" && ./gradlew build
  fails:
    - git clone https://a.example/kit && cd kit && git checkout "$KIT_COMMIT" && make
    - git clone https://a.example/site && cd site && npm run build && git push
    - git clone https://a.example/site /tmp/site && cd /tmp/site && npm run build && git push
    - git clone https://a.example/site && make -C site && git -C site push
    - git clone "https://a.example/$THIS" kit && cd kit && make
    - git clone https://example.com/kit && cd kit && git checkout 0123abc && make
    - git clone https://example.com/data && make

an action that does not parse:
  signal: scriptInjection
  files: {.github/actions/old/action.yml: "runs: {steps: ["}
  file: .github/workflows/ci.yml
  before: "on: pull_request\njobs:\n  a:\n    steps: "
  fails: ["[{run: make}]"]
  unknown: ["[{uses: ./.github/actions/old}]"]

a release that is piped, or fetched through PowerShell's variables:
  signal: uncheckedDownloads
  files:
    ci/get.ps1: |
      $url = "https://a.example/acme/kit/releases/download/${version}/kit.7z"
      $archive = "C:\kit.7z"
      Invoke-WebRequest -Uri ${url} -OutFile ${archive}
      7z x ${archive} -oC:\kit
  holds:
    - gh release download --repo acme/kit --pattern kit-linux.tar.gz -O - v1 | tar -C "$HOME/.local/bin/" -xz
    - pwsh ci/get.ps1

a repository that is built at a commit, or at whatever its branch holds:
  signal: uncheckedDownloads
  holds:
    - cargo install cross --git https://github.com/cross-rs/cross --locked
    - cargo install --git https://example.com/kit.git --tag v1 kit
    - "git clone https://example.com/kit\ntest $(git -C kit rev-parse HEAD) = 0123456789abcdef0123456789abcdef01234567 || echo new\nmake -C kit install"
    - "git clone https://example.com/kit\necho $(git -C kit rev-parse HEAD)\nmake -C kit install"
  fails:
    - cargo install cross --git https://github.com/cross-rs/cross --rev 0123abc
    - cargo install cross --locked
    - "git clone https://example.com/kit\ntest $(git -C kit rev-parse HEAD) = 0123456789abcdef0123456789abcdef01234567\nmake -C kit install"

a step that is skipped neither downloads nor checks:
  signal: uncheckedDownloads
  file: .github/workflows/ci.yml
  holds:
    - "{on: push, jobs: {a: {steps: [{run: wget https://example.com/a.sh}, {if: false, run: sha256sum -c a.sh.sum}, {run: sh a.sh}]}}}"
    - "{on: push, jobs: {a: {strategy: {matrix: {n: [1, 2, 3]}}, steps: [{if: matrix.n == 3, run: 'curl https://example.com/a | sh'}]}}}"
    - "{on: workflow_call, jobs: {a: {steps: [{run: 'curl https://example.com/a | sh'}]}}}"
  fails:
    - "{on: push, jobs: {a: {steps: [{run: make}, {if: false, run: 'curl https://example.com/a | sh'}]}}}"
