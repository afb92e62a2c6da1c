# Programs that start other programs.
tools:
  sh:
    names: [bash, dash, zsh, ash, ksh]
    values: [--rcfile, --init-file]
    uses: {follows: shell}
  env:
    values: [-u, --unset]
    unsets: [-u, --unset]
    folder: [-C, --chdir]
    uses: {follows: command}
  sudo:
    names: doas
    values: [-u, --user, -g, --group]
    uses: {follows: command}
  timeout:
    names: gtimeout
    values: [-s, --signal, -k, --kill-after]
    uses: {follows: command, skip: 1}
  command:
    uses: {unless: -v|-V, follows: command}
  nice:
    names: [ionice, nohup, setsid, stdbuf, unbuffer, chronic, catchsegv, eatmydata, gtime, time, busybox, tini, valgrind, xvfb-run,
      xvfb-maybe, dbus-run-session, dbus-launch, travis_retry, xwfb-run, unshare, firejail, pkgx, ddtrace-run, opentelemetry-instrument]
    values: [-n, -c, -s, -f, -o, -e, --server-args, --format]
    uses: {follows: command}
  su:
    names: runuser
    values: [-u, --user]
    uses: [{when: -c, follows: commands, after: -c}, {when: -u|--user, follows: command}]
  mpirun:
    names: [mpiexec, pg_virtualenv]
    values: [-n, -np, --host, -v, -o]
    uses: {follows: command}
  travis_wait:
    names: retry
    values: [-n, -c, -s, -f, -o, -t]
    uses: [{when: 1*|2*|3*|4*|5*|6*|7*|8*|9*, follows: command}, {follows: command}]
  taskset:
    names: [flock, gosu, su-exec, faketime]
    uses: {follows: command, skip: 1}
  xargs:
    values: [-n, -P, -I, -L, -d, -a, -s, --max-args, --max-procs]
    uses: {follows: command}
  find:
    never-fails: ...;
    uses: {when: -exec|-execdir, follows: command, after: [-exec, -execdir]}
  pwsh:
    names: powershell
    values: [-ExecutionPolicy, -c, -Command]
    uses: {follows: script}
  nix:
    values: [--extra-experimental-features, --option]
    uses:
      - {when: develop|shell -c|--command, follows: command, after: [-c, --command]}
      # A flake's checks are not read, so their names speak for them.
      - {when: "build ....#checks.*.test|.#checks.*.tests|.#checks.*-test|.#checks.*-tests|.#checks.*.gotest|.#checks.*nextest", does: test}
      - {when: "build ....#test|.#tests", does: test}
  nix-build:
    values: [-A, --attr]
    uses: {when: "-A=test*|-A=*.test*|--attr=test*|--attr=*.test*", does: test}
  nix-shell:
    uses: {when: --run|--command, follows: commands, after: [--run, --command]}
  devbox:
    uses: {when: run, follows: toml-task}
  projen:
    uses: {follows: toml-task}
  direnv:
    names: [devenv, flox]
    uses: [{when: exec *, follows: command}, {when: run|shell|activate, follows: command}]
  asdf:
    names: [pyenv, nodenv, fnm, volta, honcho]
    values: [--using, --node, --npm, --yarn, --pnpm, -e, --env]
    uses: {when: exec|run, follows: command}
  nvm:
    uses: {when: exec, follows: command, skip: 1}
  conda:
    names: [mamba, micromamba]
    values: [-n, --name, -p, --prefix]
    folder: --cwd
    uses: {when: run, follows: command}
  make:
    names: [gmake, mingw32-make, bmake]
    values: [-f, --file, --makefile, -I, -o, --old-file, --assume-old, -W]
    joins: [-C, -f, -I, -W]
    folder: [-C, --directory]
    uses: {unless: [-n|--dry-run|--just-print|--recon|-q|--question|-t|--touch], follows: make}
  just:
    values: [-f, --justfile, --dotenv-path, --shell]
    folder: [-d, --working-directory]
    uses: {unless: [-n|--dry-run|-l|--list|--fmt|--summary|--show|--evaluate|--dump], follows: just}
  task:
    names: go-task
    values: [-t, --taskfile, -C, --concurrency, -o, --output]
    folder: [-d, --dir]
    uses: {unless: [-n|--dry|-l|--list|--list-all|--summary], follows: taskfile}
  mise:
    values: [-E, --env, -j, --jobs]
    folder: [-C, --cd]
    uses:
      - {when: exec|x --, follows: command, after: --}
      - {when: [run|r, tasks run], follows: toml-task}
      - {unless: [install|i|use|trust|ls|settings|set|env|reshim|plugins], follows: toml-task}
  pre-commit:
    names: [pre_commit, prek]
    values: [-c, --config, --hook-stage, --stage, --color, --from-ref, --to-ref, --source, --origin, --skip]
    uses: [{when: run, follows: pre-commit}, {unless: "*", follows: pre-commit}]
  docker:
    names: [podman, nerdctl, buildah]
    values: [-f, --file, -t, --tag, --target, --build-arg, --platform, --label, --cache-from, --cache-to, --secret, --ssh, --progress,
      -o, --output, --network, --net, --builder, --build-context, -e, --env, --env-file, -v, --volume, --mount, -w, --workdir, -u,
      --user, --name, -p, --publish, --project-name, --profile, --entrypoint, -h, --hostname, --add-host, --cap-add, --device, -m,
      --memory, --cpus, --shm-size, --security-opt, --ulimit, --link, --volumes-from, --pull, --exit-code-from, --iidfile, --set,
      --project-directory, --tmpfs, --gpus, --health-cmd, --health-interval, --health-timeout, --health-retries, --restart, -l,
      --pid, --ipc, --expose, --dns, --cap-drop, --group-add, --log-driver, --log-opt, --network-alias, --runtime, --sysctl, --userns,
      --attach, --cgroupns, --cidfile, --cpu-shares, --cpuset-cpus, --health-start-period, --ip, --isolation, --log-level,
      --mac-address, --memory-swap, --stop-signal, --stop-timeout, --uts, --driver, --driver-opt]
    switches: {run: -t, create: -t, exec: -t, rm: [-f, -v, -l], rmi: -f, logs: [-f, -t]}
    uses:
      - {when: [build|bud, buildx|image|builder build], unless: --check, follows: image}
      - {when: buildx bake, unless: --print|--list|--check, follows: bake}
      - {when: compose, unless: compose down|pull|push|logs|ps|config|stop|rm|cp|kill|version, follows: compose}
      - {when: [run, container run], unless: -d|--detach|-d*t|-*td, follows: container}
      - {when: exec, unless: -d|--detach, follows: command, skip: 1}
      - {when: scout cves|quickview, does: audit}
  docker-compose:
    names: podman-compose
    values: [-f, --file, -p, --project-name, --profile, --env-file, -e, --env, -v, --volume, -w, --workdir, -u, --user, --name,
      --entrypoint, --exit-code-from, --build-arg, --project-directory]
    uses: {unless: down|pull|push|logs|ps|config|stop|rm|cp|kill|version, follows: compose}
  executor:
    names: kaniko
    values: [--context, --dockerfile, --destination, --target, --build-arg]
    uses: {when: --dockerfile|--context, follows: image}
  git:
    values: [-c, --depth, --branch]
    folder: -C
    uses:
      - {when: [diff|diff-index|diff-files --exit-code|--quiet], unless: ...*.mod|*.sum|*.lock|*.json|*.md|*.yaml|*.yml|*.txt|*/, does: check-changes}
      - {when: "diff --exit-code|--quiet ...*.go|*.rs|:!*|:^*|:(exclude)*", does: check-changes}
      - {when: [status --porcelain|-s|--short, diff, ls-files -m|--modified], unless: ...*.mod|*.sum|*.lock|*.json|*.md|*.yaml|*.yml|*.txt|*/, prints: check-changes}
  configure:
    committed: true

actions:
  nick-fields/retry: "{command}"
  nick-invision/retry: "{command}"
  wandalen/wretry.action: "{command}"
  actions/github-script: ""
  appleboy/ssh-action: ""
  pre-commit/action: pre-commit run {extra_args}
  j178/prek-action: pre-commit run {extra-args} {extra_args}
  tox-dev/action-pre-commit-uv: pre-commit run {extra_args}
  "*/build-push-action": docker build --file '{file}' --target '{target}' --tag '{tags}' --push='{push:false}' --output '{outputs}' '{context:.}'
  "*/run-prek": pre-commit run
  chainguard-dev/actions/nodiff: git diff --exit-code
  # These list a group's targets, for a matrix that then builds each.
  docker/bake-action/subaction/*: cd '{workdir:.}' && docker buildx bake --file '{files}' '{target}'
  docker/bake-action: cd '{workdir:.}' && docker buildx bake --file '{files}' --push='{push:false}' '{targets}'
  devcontainers/ci: "{runCmd}"
  addnab/docker-run-action: "{run}"
  uraimo/run-on-arch-action: "{setup}\n{install}\n{run}"
  nx:run-commands: ""
  # Azure's tasks that run a script.
  bash: "{script}\n{filePath} {arguments}"
  cmdline: "{script}"
  shellscript: "{scriptPath} {args}"
  powershell: "pwsh < {script}\n{filePath} {arguments}"
  azurepowershell: "pwsh < {inline}\n{scriptPath} {scriptArguments}"
  azurecli: "{inlineScript}\n{scriptPath} {arguments}"
  docker: docker {command:build} '{buildContext:.}' --file '{Dockerfile}'
