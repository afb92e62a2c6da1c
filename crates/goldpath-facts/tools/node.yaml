tools:
  npm:
    names: [cnpm, tnpm]
    ecosystem: npm
    values: [--registry, --loglevel, --tag, --omit, --include, --cache, --package, --audit-level, --access,
      --fetch-timeout, --fetch-retries, --maxsockets, --only, --install-strategy, --pack-destination, --userconfig, --script-shell,
      --fetch-retry-mintimeout, --fetch-retry-maxtimeout, --cpu, --os, --libc, --before, --min-release-age]
    lock-files: [package-lock.json, npm-shrinkwrap.json]
    folder: [--prefix, -C]
    package: [-w, --workspace]
    every-package: --workspaces|-ws|--ws
    uses:
      - {when: update|upgrade, unless: [update|upgrade *, -g|--global], does: update}
      - {when: &installs install|i|ci|ic|clean-install|install-clean|install-ci-test|install-test|cit|it, unless: [-g|--global|--location=global, "* *"], does: install}
      # A switch may be given its value as the next word, and `.` is the package itself.
      - {when: [install|i .|true|false, ci true|false], unless: [-g|--global|--location=global, "* . *"], does: install}
      - {when: ci|ic|clean-install|install-clean|install-ci-test|cit, does: [install-locked, check-lock]}
      - {when: install|i|install-test|it, unless: [-g|--global|--location=global|--no-package-lock|--package-lock=false|--package-lock-only|--before, "* *"], does: repair-lock}
      - {when: install|i .|true|false, unless: [-g|--global|--location=global|--no-package-lock|--package-lock*|--before, "* . *"], does: repair-lock}
      - {when: audit, unless: audit fix|signatures, does: audit}
      - {when: publish, unless: --dry-run|--registry, does: publish}
      - {when: run|run-script, follows: package-script}
      - {when: test|t|tst|cit|it|install-ci-test|install-test, follows: package-script, tasks: test}
      - {when: start, follows: package-script, tasks: start}
      - {when: exec|x, follows: command}
      - {when: pack, unless: [--ignore-scripts, "* *"], follows: package-scripts, tasks: [prepack, prepare]}
      - {when: publish, unless: [--ignore-scripts, "* *"], follows: package-scripts, tasks: [prepublishOnly, prepack, prepare]}
      - {when: *installs, unless: [-g|--global|--ignore-scripts, "* *"], follows: package-scripts, tasks: [postinstall, prepare]}
  pnpm:
    names: [pn, gnpm]
    ecosystem: npm
    values: [--reporter, --loglevel, --workspace-concurrency, --store-dir, --registry, --tag, --package, --resume-from, --audit-level,
      --child-concurrency, --network-concurrency, --fetch-timeout, --fetch-retries, --pack-destination, --package-import-method,
      --virtual-store-dir, --cpu, --os, --libc]
    folder: [-C, --dir, --prefix]
    package: [-F, --filter, --filter-prod]
    every-package: -r|--recursive|--parallel
    uses:
      - {when: update|upgrade|up, unless: [update|upgrade|up *, -g|--global], does: update}
      - {when: install|i|ci, unless: [-g|--global, "* *"], does: install}
      - {when: install|i true|false, unless: -g|--global, does: install}
      # pnpm keeps to the lock file in CI by default.
      - when: install|i
        unless: [-g|--global|--no-frozen-lockfile|--frozen-lockfile=false|--fix-lockfile|--lockfile-only|--no-lockfile, "* *", $CI=false]
        does: [install-locked, check-lock]
      - {when: [ci, install|i --frozen-lockfile], unless: "* false", does: [install-locked, check-lock]}
      - {when: audit, does: audit}
      - {when: publish, unless: --dry-run|--registry, does: publish}
      - {when: run|run-script, follows: package-script, passes-on: true}
      - {when: t|tst, follows: package-script, tasks: test}
      - {when: exec|dlx, follows: command}
      - {when: with, follows: command, skip: 1, program: pnpm}
      - {when: pack, follows: package-scripts, tasks: [prepack, prepare]}
      - {when: recursive|multi|m, follows: command, program: pnpm -r}
      - {when: install|i|ci, unless: [-g|--global|--ignore-scripts, "* *"], follows: package-scripts, tasks: [postinstall, prepare]}
      - {unless: [add|install|i|ci|update|up|remove|publish|pack|audit|config|store|why|list|ls|env|link|dedupe|prune|deploy|fetch], follows: package-script-or-command, passes-on: true}
  yarn:
    names: [yarnpkg, jlpm]
    ecosystem: npm
    values: [--network-timeout, --cache-folder, --registry, --mutex, -j, --jobs, --exclude, --from, --mode, --network-concurrency]
    lock-files: yarn.lock
    folder: --cwd
    package: --include
    every-package: workspaces
    uses:
      - {when: up|upgrade, does: update}
      - {when: [install, workspaces focus], does: install}
      - {unless: ["*", -v], does: install}
      - {when: [--frozen-lockfile|--immutable, install $YARN_ENABLE_IMMUTABLE_INSTALLS=true|1], unless: global, does: [install-locked, check-lock]}
      # Yarn 1. Later ones keep to the lock file in CI by default, which only the repository's files can tell.
      - {when: install, unless: [--frozen-lockfile|--immutable|--no-immutable|--no-lockfile|--pure-lockfile, $YARN_ENABLE_IMMUTABLE_INSTALLS=*], does: repair-lock}
      - {unless: ["*", -v|--frozen-lockfile|--immutable|--no-immutable|--no-lockfile|--pure-lockfile, $YARN_ENABLE_IMMUTABLE_INSTALLS=*], does: repair-lock}
      - {when: [audit, npm audit], does: audit}
      - {when: [publish, npm publish], does: publish}
      - {when: pack, follows: package-scripts, tasks: prepack}
      - {when: [exec|dlx, workspace <package> exec, workspaces foreach exec], follows: command}
      - {when: [run, workspace <package> run, workspace <package>, workspaces run, workspaces foreach run, workspaces foreach], follows: package-script-or-command}
      - {unless: [add|install|global|upgrade|up|remove|publish|pack|audit|config|set|cache|why|list|link|dedupe|npm|plugin|workspaces], follows: package-script-or-command, passes-on: true}
  bun:
    ecosystem: npm
    lock-files: [bun.lock, bun.lockb]
    folder: --cwd
    package: [-F, --filter]
    every-package: --workspaces
    uses:
      - {when: update, unless: [update *, -g|--global], does: update}
      - {when: install|i|ci, unless: [-g|--global, "* *"], does: install}
      - {when: [ci, install|i --frozen-lockfile|--production], does: [install-locked, check-lock]}
      - {when: install|i, unless: [-g|--global|--frozen-lockfile|--production|--lockfile-only, "* *"], does: repair-lock}
      - {when: test, does: test}
      - {when: audit, does: audit}
      - {when: x, follows: command}
      - {when: run, follows: package-script-or-command, passes-on: true}
      - {unless: [add|install|i|ci|test|build|publish|pm|audit|remove|update|link], follows: package-script-or-command, passes-on: true}
  nr:
    names: [rushx, vpr]
    uses: {follows: package-script}
  ni:
    ecosystem: npm
    uses: [{unless: ["*", -g], does: install}, {when: --frozen|--frozen-if-present, does: install-locked}]
  # Yarn's name for `yarn run` inside a script.
  run:
    uses: {when: -T|--top-level|-B|--binaries-only, follows: package-script-or-command}
  nci:
    ecosystem: npm
    uses: {does: [install, install-locked]}
  npx:
    names: [pnpx, bunx, nlx]
    values: [-p, --package, -c, --call, --node-options, --registry]
    package: [-w, --workspace]
    uses: [{when: -c|--call, unless: "*", follows: commands, after: [-c, --call]}, {follows: command}]
  corepack:
    names: [cross-env, cross-var, nyc, c8, env-cmd, sfw, mcr]
    values: [-e, -f, -r, --reporter, --require, --exclude, -x, --include, --lines, --branches, --functions, --statements, --report-dir, -o,
      --reports-dir, -c, --config, --nycrc-path, --src, -n, --extension, -t, --temp-dir, --temp-directory, --file, --environments]
    uses: {unless: enable|prepare|install|use|report|check-coverage|merge, follows: command}
  dotenv:
    names: [dotenv-cli, dotenv-flow, dotenvx, percy, doppler, infisical, nx-cloud, varlock, sst]
    values: [-e, -v, -f]
    uses: [{when: "--", follows: command, after: "--"}, {when: run|bind|shell, follows: command}, {follows: command}]
  glob:
    uses: {when: -c|--cmd, follows: commands, after: [-c, --cmd]}
  firebase:
    values: [--only, -P, --project, --import, -c, --config]
    uses: {when: emulators:exec, follows: commands}
  meteor:
    ecosystem: npm
    uses: [{when: test|test-packages, does: test}, {when: npm, follows: command, program: npm}]
  istanbul:
    values: [--report, --dir, -x, --root, --config]
    uses: {when: cover|test, follows: command}
  cross-env-shell:
    names: [concurrently, conc]
    values: [-n, --names, -c, --prefix-colors, -s, --success, -p, --prefix]
    uses: {follows: commands}
  start-server-and-test:
    names: [start-test, server-test]
    uses: {follows: package-scripts}
  npm-run-all:
    names: [npm-run-all2, run-s, run-p]
    values: [--max-parallel, --npm-path]
    uses: {follows: package-scripts}
  turbo:
    values: [--concurrency, --cache-dir, --log-order, --output-logs, --env-mode, --team, --token]
    folder: --cwd
    package: [-F, --filter]
    uses:
      - {when: run, unless: --dry|--dry-run, follows: workspace-tasks}
      - {unless: [prune|login|link|gen|daemon|telemetry|ls|query, --dry|--dry-run], follows: workspace-tasks}
  nx:
    values: [-t, --target, --targets, --base, --head, --exclude, -c, --configuration, --output-style]
    package: [-p, --projects]
    uses:
      - {when: [run-many|affected|run], follows: workspace-tasks}
      - {when: exec|record, follows: command}
      - {when: format:check, does: [format, check-format]}
      - {unless: [reset|report|graph|show|release|migrate|sync*|format*|connect|generate|g|daemon|start-ci-run|fix-ci], follows: workspace-tasks}
  lage:
    values: [--concurrency, --since, --reporter]
    package: [--scope, --to]
    uses: [{when: run, follows: workspace-tasks}, {follows: workspace-tasks}]
  rush:
    values: [-p, --parallelism, --variant]
    package: [-t, --to, -o, --only]
    ecosystem: npm
    uses:
      - {when: install, does: [install, install-locked, check-lock]}
      - {when: rebuild, follows: workspace-tasks, tasks: build}
      - {unless: [install|update|add|remove|change|check|deploy|list|publish|purge|scan|version], follows: workspace-tasks}
  lefthook:
    values: [--job, --jobs, --command, --commands, --tag, --file, --exclude, --colors]
    uses: {when: run, follows: lefthook}
  hereby:
    uses: {follows: script, tasks: Herebyfile.mjs}
  nps:
    uses: {follows: script, tasks: package-scripts.js}
  gulp:
    values: [-f, --gulpfile]
    folder: --cwd
    uses: {follows: program}
  grunt:
    values: [--gruntfile]
    uses: {follows: program}
  moon:
    uses: {when: ci|check|run, follows: program}
  wsrun:
    package: [-p, --package]
    uses: {follows: workspace-tasks}
  lerna:
    values: [--concurrency, --ignore, --since]
    package: --scope
    every-package: ""
    uses: [{when: run, follows: workspace-tasks}, {when: exec, follows: command}]
  node:
    names: [nodejs, tsx, ts-node, esno, jiti, zx, babel-node, vite-node, tsm]
    values: [-e, --eval, -r, --require, --import, --loader, --experimental-loader, --env-file, --test-reporter, -C, --conditions,
      --env-file-if-exists, --disable-warning, --test-reporter-destination, --test-concurrency, --test-timeout, --tsconfig]
    uses:
      - {when: --test, does: test}
      - {when: --run, follows: package-script}
      - {unless: --test|--check|-c|-p|--print, follows: script}
  deno:
    ecosystem: npm
    uses:
      - {when: test, unless: --no-run, does: test}
      - {when: test|check|publish, unless: --no-check, does: check-types}
      - {when: lint, does: lint}
      - {when: fmt, does: format}
      - {when: fmt --check, does: check-format}
      - {when: task, follows: toml-task}
      - {when: run, follows: script}
  jest:
    ecosystem: npm
    every-package: ""
    uses: {unless: --listTests|--showConfig|--clearCache|--init, does: test}
  vitest:
    ecosystem: npm
    every-package: ""
    uses: [{unless: [list|bench|init, --merge-reports|--mergeReports], does: test}, {when: [--typecheck*, typecheck], does: check-types}]
  mocha:
    names: [_mocha, ts-mocha, ava, tap, tape, borp, uvu, jasmine, qunit, lab, web-test-runner, wtr, cucumber-js, testcafe, nightwatch, wdio, japa, brittle,
      electron-mocha, mochapack, nodeunit, vows, rstest, poku, test-storybook, jasmine-browser-runner, node-tap, egg-mocha,
      testem, intern, airtap, playwright-test, pw-test, polendina, supertape, teenytest, mocha-headless-chrome, mochify, codeceptjs,
      vscode-test, protractor, testplane, cypress-parallel, lb-mocha, sfdx-lwc-jest, rc-test, umi-test, jasmine-node, jasmine-ts, blue-tape,
      babel-tape-runner, mocha-parallel-tests, ospec, riteway]
    ecosystem: npm
    values: [-r, --require]
    uses: {unless: [report|config|install, --dry-run], does: test}
  playwright:
    names: [detox, hardhat, maestro]
    ecosystem: npm
    uses: {when: test, unless: --list, does: test}
  egg-bin:
    names: midway-bin
    ecosystem: npm
    uses: {when: test|cov, does: test}
  stencil:
    ecosystem: npm
    uses: [{when: test, does: test}, {when: build, does: check-types}]
  ace:
    ecosystem: npm
    committed: true
    uses: [{when: test, does: test}, {when: build, unless: --ignore-ts-errors, does: check-types}]
  cypress:
    names: [cypress-cloud, newman, bru]
    ecosystem: npm
    uses: {when: run, does: test}
  karma:
    ecosystem: npm
    uses: {when: start, does: test}
  ng:
    names: [react-scripts, craco, react-app-rewired, tsdx, dts, aegir, heft, skuba, n8n-node]
    ecosystem: npm
    uses: [{when: test|e2e, does: test}, {when: lint, does: lint}, {when: build, does: check-types}]
  vue-cli-service:
    names: [expo, ember, gts, kcd-scripts, wp-scripts, backstage-cli, umi]
    ecosystem: npm
    uses: [{when: [test|test:*|test-*|exam, repo|package test], does: test}, {when: [lint|lint-js|check, repo|package lint], does: lint}]
  redwood:
    names: [rw, cedar]
    ecosystem: npm
    uses: [{when: test, does: test}, {when: lint, does: lint}, {when: type-check, does: check-types}]
  # Whether its build checks types is up to its configuration.
  next:
    ecosystem: npm
    uses: {when: lint, does: lint}
  nest:
    ecosystem: npm
    values: [-b, --builder]
    uses: [{when: build, unless: -b=swc|--builder=swc, does: check-types}, {when: build --type-check, does: check-types}]
  eslint:
    names: [eslint_d, lb-eslint, lintroll, xo, jshint, jslint, standardx, rslint, tslint, standard, semistandard, ts-standard, neostandard]
    ecosystem: npm
    every-package: ""
    uses: {unless: --print-config|--init|--env-info|--inspect-config|--suppress-all|-v, does: lint}
  oxlint:
    ecosystem: npm
    every-package: ""
    uses: [{unless: --rules|--init|--print-config, does: lint}, {when: --type-check, does: check-types}]
  biome:
    names: [ultracite, rome]
    ecosystem: npm
    every-package: ""
    uses:
      - {when: check|lint|ci, unless: --linter-enabled=false|--suppress, does: lint}
      - {when: check|format|ci, does: format}
      - {when: check|format|ci, unless: --write|--fix|--apply, does: check-format}
  vp:
    ecosystem: npm
    package: [-F, --filter]
    every-package: -r|--recursive
    uses:
      - {when: test, does: test}
      - {when: check|lint, does: lint}
      - {when: check, does: [format, check-format, check-types]}
      - {when: fmt, does: format}
      - {when: fmt --check, does: check-format}
      - {when: install|i, unless: [-g|--global, "* *"], does: install}
      - {when: install|i --frozen-lockfile, does: install-locked}
      - {when: exec|dlx, follows: command}
      - {when: run, follows: package-script}
  prettier:
    names: oxfmt
    ecosystem: npm
    every-package: ""
    uses: [{does: format}, {when: -c|--check|-l|--list-different, does: check-format}]
  tsc:
    names: [vue-tsc, tsgo, tspc, ttsc]
    ecosystem: npm
    values: [-p, --project]
    settings: tsconfig
    uses: &compiles {unless: --noCheck|--init|--showConfig|--listFilesOnly|--clean|--dry|-v, does: check-types}
  svelte-check:
    names: [tshy, zshy, glint, dtslint, ngc, ember-tsc, tsc-multi, tsc-files, tsc-silent, ng-packagr, lb-tsc,
      tsc-strict, check-dts, jsii, svelte-check-rs, svelte-fast-check]
    ecosystem: npm
    values: [-p, --project]
    uses: *compiles
  tsd:
    names: tstyche
    ecosystem: npm
    uses: {does: [test, check-types]}
  tsc-baseline:
    relays: true
  strapi:
    ecosystem: npm
    uses: {when: build, does: check-types}
  astro:
    names: [nuxi, nuxt, sv]
    ecosystem: npm
    uses: {when: check|typecheck, does: check-types}
  tsup:
    names: tsup-node
    ecosystem: npm
    uses: {when: --dts|--dts-only, does: check-types}
  ncc:
    ecosystem: npm
    uses: {when: build ...*.ts, unless: -t|--transpile-only, does: check-types}
  microbundle:
    ecosystem: npm
    uses: {unless: watch, does: check-types}
  njsscan:
    ecosystem: npm
    uses: {does: scan}
  audit-ci:
    names: [better-npm-audit, retire]
    ecosystem: npm
    uses: {does: audit}

  npm-check-updates:
    names: ncu
    ecosystem: npm
    uses: {when: -u|--upgrade, does: update}
actions:
  bahmutov/npm-install: |
    test '{useLockFile:true}' = false || {install-command:npm ci}
    test '{useLockFile:true}' = true || npm install --no-package-lock
  voidzero-dev/setup-vp: test '{run-install:true}' = false || vp install
  pnpm/action-setup: test '{run_install:false}' = false || pnpm install
  wyvox/action-setup-pnpm: pnpm install {args}
  wearerequired/lint-action: |
    test '{eslint:false}' = false || eslint
    test '{xo:false}' = false || xo
    test '{prettier:false}' = false || prettier --check
    test '{tsc:false}' = false || tsc
    test '{flake8:false}' = false || flake8
    test '{pylint:false}' = false || pylint
    test '{black:false}' = false || black --check
    test '{mypy:false}' = false || mypy
  creyd/prettier_action: prettier {prettier_options:--write}
  borales/actions-yarn: yarn --cwd '{dir:.}' {cmd}
  cypress-io/github-action: |
    {build}
    test {runTests:true} = false || (cd '{working-directory:.}' && {command:cypress run})
  "*/action-eslint": eslint
  "*/eslint-action": eslint
  tj-actions/eslint-changed-files: eslint
  "*/oxlint-action": oxlint
  "*/reviewdog-action-biome": biome ci
  biomejs/setup-biome: ""
  "*/jest-coverage-report-action": "{test-script:jest}"
  paambaati/codeclimate-action: "{coverageCommand}"
  changesets/action: "{publish}"
  js-devtools/npm-publish: npm publish
  fastify/workflows/.github/workflows/nested-quality.yml: |
    dependency-review
    test '{lint:false}' = false || npm run lint
  fastify/workflows/.github/workflows/plugins-ci*: |
    dependency-review
    npm install --ignore-scripts
    npm test
    test '{lint:false}' = false || npm run lint
  sxzz/workflows/.github/workflows/unit-test.yml: |
    pnpm install
    test '{skip-lint:false}' = true || {typecheck:pnpm run typecheck}
    test '{skip-lint:false}' = true || {lint:pnpm run lint}
    test '{skip-test:false}' = true || {test:pnpm run test}
  adonisjs/*/.github/workflows/test.yml: "npm install\nnpm test"
  adonisjs/.github/.github/workflows/lint.yml: "npm install\nnpm run lint"
  adonisjs/.github/.github/workflows/typecheck.yml: "npm install\nnpm run typecheck"
  iobroker/testing-action-check: |
    {install-command:npm ci}
    test '{type-checking:false}' = false || {type-checking-command:npm run check}
    test '{lint:false}' = false || {lint-command:npm run lint}
    {test-command:npm run test:package}
  iobroker/testing-action-adapter: |
    {install-command:npm ci}
    test '{build:false}' = false || {build-command:npm run build}
    npm run test:integration
  npm: npm {command:install} {customCommand}
  circleci/node/install-packages: "{override-ci-command:npm ci}"
  circleci/node/test: "npm ci\nnpm run {run-command:test}"
  circleci/node/run: "npm ci\nnpm run {npm-run} {yarn-run} {pnpm-run}"
  cypress-io/cypress/run*: cypress run
  # The executors of Nx.
  "@*/jest:jest": jest
  "@*/vite*:test": vitest
  "@*/cypress:cypress": cypress run
  "@*/playwright:playwright": playwright test
  "@*/eslint:lint": eslint
  "@*/linter:eslint": eslint
  "@*/js:tsc": tsc --build
  "@*/js:swc": tsc --build
  "@*/esbuild:esbuild": tsc --build
  "@*/next:build": next build
  "@angular/build:application": ng build
  "@angular/build:ng-packagr": ng build
  "@angular-devkit/build-angular:application": ng build
  "@angular-devkit/build-angular:browser*": ng build
  "@angular-devkit/build-angular:ng-packagr": ng build
  "@*/angular:application": ng build
  "@*/angular:*browser*": ng build
  "@*/angular:package": ng build
  "@*/angular:ng-packagr-lite": ng build
  "@angular-eslint/builder:lint": eslint
  # The plugins of Nx, each with the option that names its target.
  "@nx/eslint/plugin:targetname": eslint
  "@nx/jest/plugin:targetname": jest
  "@nx/vite*:testtargetname": vitest
  "@nx/vite/plugin:typechecktargetname": tsc --build
  "@nx/js/typescript:typecheck": tsc --build
  "@nx/js/typescript:build": tsc --build
  "@nx/playwright/plugin:targetname": playwright test
  "@nx/cypress/plugin:targetname": cypress run
  "@nx/next/plugin:buildtargetname": next build

hooks:
  biome: biome check
  biome-check: biome check
  biome-ci: biome ci
  biome-lint: biome lint
  biome-format: biome format
