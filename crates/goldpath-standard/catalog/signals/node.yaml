format: 1
signals:
  nodeManifest:
    means: There is a package.json outside tests.
    detect: {manifest: npm, role: product}
    examples:
      pass:
        - files: {package.json: "{}"}
      fail:
        - files: {node_modules/a/package.json: "{}", tests/app/package.json: "{}"}

  nodeMainLanguage:
    means: Most product code is TypeScript or JavaScript.
    detect:
      main-language: [typescript, javascript]
    examples:
      pass:
        - files: {a.ts: "", b.js: "", tool.py: ""}
      fail:
        - files: {a.py: "", b.py: "", static/menu.js: ""}

  nodeTypeScript:
    means: There is TypeScript product code, beyond declarations, tool configuration, scripts and examples.
    detect:
      about: TypeScript product code
      language: typescript
      role: product
      except:
        - &aside {about: samples, role: sample}
        - &declarations {about: declarations and tool configuration, path: ["*.d.{ts,mts,cts}", "*.{test-d,tst,config}.{ts,mts,cts}"]}
        - {about: tests of declarations, path: ["**/{types,typings}/{,*[-.]}test{,s}.ts", "/{test-d,test-types,type-tests,types-tests}/**"]}
        - {about: tooling, path: ["/{scripts,cypress,playwright}/**", "/.*/**"]}
    examples:
      pass:
        - files: {src/App.tsx: ""}
      fail:
        - files: {index.js: "", index.d.ts: "", index.test-d.ts: "", vite.config.ts: "", examples/a.ts: "", a.test.ts: ""}
        - files: {index.js: "", scripts/release.ts: "", .storybook/main.ts: ""}
        - files: {types/index.d.ts: "export {}", types/tests.ts: "import '.'"}

  nodeApplication:
    means: The package has runtime dependencies, and is private, nameless, or started or deployed rather than imported.
    detect:
      about: an application's package.json
      except: *aside
      all:
        - {path: /package.json, manifest: npm}
        - any:
            - {path: /package.json, query: $.dependencies.*}
            - {about: a framework that bundles what it needs, path: /package.json, query: "$.devDependencies['@sveltejs/kit','nuxt','astro']"}
        - any:
            - {path: /package.json, query: $.private, matches: ^true$}
            - not: {path: /package.json, query: $.name}
            - about: a server that is also published
              all:
                - {path: /package.json, all: [{query: $.bin}, {query: $.files}]}
                - {about: an image that exposes a port, path: "/{,docker/}Dockerfile", text: ^EXPOSE\b}
                - not: {path: /package.json, query: "$['types','typings']"}
            - all:
                - not: {path: /package.json, query: "$['exports','files','publishConfig']"}
                - any:
                    - {about: an entry point that is run from source, path: /package.json, query: $.module, matches: '\.tsx?$'}
                    - path: /package.json
                      all: [{query: $.scripts.start}, {not: {query: "$['bin','types','typings','module']"}}]
                    - path: /package.json
                      all: [{query: "$.scripts['dev','serve','preview']"}, {not: {query: "$['main','bin','types','typings','module','browser']"}}]
                    - all:
                        - not: {path: /package.json, query: "$['types','typings','module']"}
                        - any:
                            - {about: the settings of a host, path: "/{Procfile,fly.toml,wrangler.*,serverless.{yml,yaml,ts}}"}
                            - all:
                                - path: /Dockerfile
                                - any: [{path: /package.json, query: $.scripts.start}, {not: {path: /package.json, query: $.bin}}]
                                - not: {path: /.npmignore}
                            - {path: /package.json, query: "$.devDependencies['electron-builder','@electron-forge/cli']"}
                # A library's `start` opens a demo or a watcher.
                - not:
                    about: a sign of a library
                    any:
                      - {path: /package.json, query: [$.peerDependencies.*, "$.scripts['prepublishOnly','prepack']"]}
                      - {about: a badge of the registry, path: /readme*, text: '/npm/v/|badge\.fury\.io/js/|nodei\.co/npm/'}
    examples:
      pass:
        - {name: a published server, files: {package.json: '{"name": "a", "bin": "a.js", "files": ["a.js"], "dependencies": {"koa": "3"}}', Dockerfile: "FROM node\nEXPOSE 80"}}
        - files: {package.json: '{"private": true, "dependencies": {"react": "^19"}}'}
        - files: {package.json: '{"main": "app.js", "scripts": {"start": "node ."}, "dependencies": {"koa": "^3"}}'}
        - files: {package.json: '{"dependencies": {"koa": "^3"}}'}
        - files: {package.json: '{"name": "shop", "scripts": {"dev": "vite"}, "dependencies": {"vue": "^3"}}'}
        - files: {package.json: '{"name": "shop", "module": "src/index.ts", "dependencies": {"hono": "^4"}}'}
        - files: {package.json: '{"private": true, "devDependencies": {"@sveltejs/kit": "^2"}}'}
        - files: {package.json: '{"name": "shop", "main": "src/a.ts", "dependencies": {"hono": "^4"}}', wrangler.toml: ""}
        - name: a server with a command
          files: {package.json: '{"name": "shop", "bin": "a.js", "scripts": {"start": "node a.js"}, "dependencies": {"koa": "^3"}}', Dockerfile: ""}
      fail:
        - name: a library
          files: {package.json: '{"name": "a", "files": ["lib"], "scripts": {"start": "tsc -w"}, "dependencies": {"ms": "^2"}}'}
        - files: {package.json: '{"name": "a", "main": "a.js", "scripts": {"start": "vite"}, "dependencies": {"ms": "^2"}}', README.md: "![](https://img.shields.io/npm/v/a)"}
        - files: {package.json: '{"name": "a", "main": "a.js", "scripts": {"start": "vite"}, "dependencies": {"ms": "^2"}, "peerDependencies": {"vue": "^3"}}'}
        - name: a project template
          package: template-react
          files: {template-react/package.json: '{"private": true, "dependencies": {"react": "^19"}}'}

  nodeLockfile:
    means: There is a lock file in the package's folder or one above. For a package that is started or built, one above must be a workspace's.
    detect:
      about: a lock file beside package.json or at its workspace's root
      any:
        - &lock
          path:
            - /{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,deno.lock}
            - /common/config/{rush,subspaces/*}/{pnpm-lock.yaml,npm-shrinkwrap.json,yarn.lock}
        - all:
            - here-or-above: *lock
            - any:
                - not: {path: /package.json, query: "$.scripts['start','dev','serve','build']"}
                - here-or-above:
                    about: a workspace
                    any:
                      - path: /{pnpm-workspace.yaml,lerna.json,nx.json,rush.json,deno.json}
                      - {path: /package.json, query: $.workspaces}
    examples:
      pass:
        - package: apps/web
          files: {apps/web/package.json: "{}", package.json: "{}", pnpm-lock.yaml: ""}
        - package: web
          files: {web/package.json: &started '{"scripts": {"dev": "vite"}}', package.json: '{"workspaces": ["web"]}', yarn.lock: ""}
      fail:
        - files: {package.json: "{}", docs/package.json: "{}", docs/yarn.lock: ""}
        - name: a lock file that does not hold the application below it
          package: web
          files: {web/package.json: *started, package.json: "{}", yarn.lock: ""}

  nodeRivalLockfiles:
    means: One product package has the lock files of two package managers.
    detect:
      about: lock files of two package managers in one folder
      role: product
      except: *aside
      some-package:
        any:
          - all:
              - path: /{package-lock.json,npm-shrinkwrap.json}
              - path: /{pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb}
          - all:
              - path: /pnpm-lock.yaml
              - path: /{yarn.lock,bun.lock,bun.lockb}
          - all:
              - path: /{bun.lock,bun.lockb}
              - path: /yarn.lock
              - not: {about: a yarn.lock that Bun wrote, path: /yarn.lock, text: '^# bun '}
    examples:
      pass:
        - files: {web/package.json: "{}", web/package-lock.json: "{}", web/yarn.lock: ""}
        - files: {package.json: "{}", bun.lock: "{}", yarn.lock: "# yarn lockfile v1\n"}
      fail:
        - files: {package.json: "{}", yarn.lock: "", site/package.json: "{}", site/package-lock.json: "{}"}
        - name: Bun can write a yarn.lock beside its own
          files: {package.json: "{}", bun.lock: "{}", yarn.lock: "# yarn lockfile v1\n# bun ./bun.lockb --hash: 0\n"}

  nodeCiInstallsWithLockfile:
    means: There is a lock file, and CI installs the project's dependencies.
    detect:
      all:
        - about: a lock file
          path: "{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb}"
          role: product
          except: *aside
        - about: an install command in CI
          runs: {purpose: install, ecosystem: npm, counts: ever}
    examples:
      pass:
        - files: {yarn.lock: "", .gitlab-ci.yml: "a: {script: [yarn]}"}
      fail:
        - name: a library with no lock file
          files: {package.json: "{}", .gitlab-ci.yml: "a: {script: [npm install]}"}
        - files: {package-lock.json: "{}", .gitlab-ci.yml: "a: {script: [npm install -g npm@11]}"}

  nodeFrozenInstall:
    means: >-
      An install in CI fails when the lock file is stale, and no job repairs it before its checks. A job may try newer
      versions on purpose. A release or an image that keeps to the lock file counts only if no change is checked without.
    detect:
      about: an install in CI that keeps to the lock file
      any:
        - about: frozen-lockfile in .yarnrc
          path: .yarnrc
          except: &site [*aside, {about: the project's web site and tools, path: "/{,*/}{*-docs,website,www,scripts,tools,*codemod*,.github,.devcontainer}/**"}]
          text: '^--(install\.)?frozen-lockfile true'
        - {path: bunfig.toml, query: $.install.frozenLockfile, matches: ^true$}
        - all:
            - except: &images {about: image builds, path: ["{docker,container}file*", "*.{docker,container}file"]}
              not:
                about: a plain install before a job's checks
                any:
                  - runs: {purpose: repair-lock, tool: [npm, bun]}
                  - all:
                      - runs: {purpose: repair-lock, tool: yarn}
                      - not: &later-yarn
                          all:
                            - about: Yarn 2 or later, which keeps to it in CI by default
                              except: *site
                              here-or-above:
                                any:
                                  - path: .yarnrc.yml
                                  - {path: package.json, query: $.packageManager, matches: '^yarn@[2-9]'}
                            - not: {here-or-above: {path: /.yarnrc.yml, query: $.enableImmutableInstalls, matches: ^false$}}
            - not:
                about: --immutable, which Yarn 1 ignores
                all:
                  - runs: {tool: yarn, with: --immutable, without: --frozen-lockfile}
                  - not: *later-yarn
                  - {about: a lock file of Yarn 1, path: /yarn.lock, text: '^# yarn lockfile v1'}
            - not:
                all:
                  - {about: frozen-lockfile switched off for pnpm, path: "/{.npmrc,pnpm-workspace.yaml}", text: '^frozen-?[lL]ockfile\W+false'}
                  - not: {runs: {tool: pnpm, with: --frozen-lockfile}}
            - any:
                - except: &side [*images, {about: the project's web site, package: "{,**/}{docs,website}"}]
                  any:
                    - runs: {purpose: install-locked, ecosystem: npm}
                    - all: [{about: a front for pnpm, path: /pnpm-lock.yaml}, {runs: {tool: [ni, vp], purpose: install, without: --no-frozen-lockfile}}]
                    - all: [{runs: {tool: yarn, purpose: install, without: &mutable [--no-immutable, $YARN_ENABLE_IMMUTABLE_INSTALLS=false|0]}}, *later-yarn]
                - all:
                    - any:
                        - {except: *images, runs: {purpose: install-locked, ecosystem: npm, counts: ever}}
                        - all: [{except: *images, runs: {tool: yarn, purpose: install, without: *mutable, counts: ever}}, *later-yarn]
                        # An image's build does not get the variable by which pnpm and Yarn know CI.
                        - runs: {purpose: install-locked, ecosystem: npm, with: [ci|clean-install, --frozen-lockfile|--immutable|--frozen, $CI=true|1], counts: ever}
                        - all: [{runs: {tool: yarn, purpose: install, with: $CI=true|1, without: *mutable, counts: ever}}, *later-yarn]
                    - not: {except: *side, runs: {purpose: install, ecosystem: npm}}
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [npm ci --ignore-scripts]}"}
        - files: {.gitlab-ci.yml: "a: {script: [pnpm install]}"}
        - files: {.gitlab-ci.yml: "a: {script: [yarn]}", .yarnrc.yml: "nodeLinker: node-modules"}
        - files: {.gitlab-ci.yml: "a: {script: [vp install]}", pnpm-lock.yaml: ""}
        - files: {.gitlab-ci.yml: "a: {script: [npm ci]}", package.json: '{"name": "website"}'}
        - files: {.gitlab-ci.yml: "a: {script: [docker build .]}", Dockerfile: "FROM node:24\nRUN npm ci"}
        - name: a job that tries newer versions, and a sample without a lock file
          files:
            package.json: "{}"
            package-lock.json: "{}"
            examples/a/package.json: "{}"
            .gitlab-ci.yml: |
              a: {script: [npm ci, npm install, npx jest]}
              b: {script: [rm package-lock.json, npm install, npx jest]}
              c: {script: [cd examples/a, npm install, npx jest]}
        - files:
            package.json: '{}'
            pnpm-lock.yaml: 'lockfileVersion: 9'
            Dockerfile: |
              FROM node:24
              RUN pnpm install --frozen-lockfile
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - run: docker build .
      fail:
        - name: only the release job of one pipeline keeps to it
          files: {package.json: "{}", package-lock.json: "{}", .gitlab-ci.yml: "a: {script: [npm install, npx eslint]}\nb: {script: [npm ci]}"}
        - files: {package.json: "{}", package-lock.json: "{}", .gitlab-ci.yml: "a: {script: [npm ci || npm install, npx jest]}"}
        - files: {.gitlab-ci.yml: "a: {script: [yarn, yarn vite build, docker build .]}", Dockerfile: "FROM node:24\nRUN yarn --frozen-lockfile"}
        - files: {.gitlab-ci.yml: "a: {script: [pnpm install]}", .npmrc: frozen-lockfile=false}
        - files: {.gitlab-ci.yml: "a: {script: [yarn --immutable]}", yarn.lock: "# yarn lockfile v1\n"}
        - files: {.gitlab-ci.yml: "a: {script: [yarn]}", yarn.lock: "", website/.yarnrc.yml: "{}"}
        - files: {.gitlab-ci.yml: "a: {script: [CI=false pnpm install]}"}
        - name: only the web site keeps to it
          files: {package.json: "{}", docs/package.json: "{}", .gitlab-ci.yml: "a: {script: [npm install, cd docs, npm ci]}"}
        - files: {.gitlab-ci.yml: "a: {script: [npm install, npx jest, docker build .]}", Dockerfile: "FROM node:24\nRUN npm ci"}
        - name: only the release keeps to it
          files:
            .github/workflows/test.yml: "{on: push, jobs: {a: {steps: [{run: npm install}, {run: npx jest}]}}}"
            .github/workflows/release.yml: "{on: release, jobs: {a: {steps: [{run: npm ci}]}}}"
        - files: {.gitlab-ci.yml: "a: {script: [yarn]}", .yarnrc.yml: "enableImmutableInstalls: false"}
        - files: {.gitlab-ci.yml: "a: {script: [npm install, npm run ci, yarn, bun install, pnpm i --no-frozen-lockfile]}"}
        - files:
            package.json: '{}'
            pnpm-lock.yaml: 'lockfileVersion: 9'
            Dockerfile: |
              FROM node:24
              RUN pnpm install
            .github/workflows/ci.yml: |
              on: push
              jobs:
                a:
                  steps:
                    - run: docker build .

  nodeRuntimeVersion:
    means: A product package.json, an action's metadata or a version manager's file names the version of Node.js or another runtime.
    detect:
      about: engines in package.json, or a version file such as .nvmrc
      role: product
      except: *site
      any:
        - path: package.json
          query: ["$.engines['node','bun','deno','vscode','runtime']", $.devEngines.runtime, $.volta.node, $.pnpm.executionEnv.nodeVersion]
          unless: ^([*x]?|>= ?0)$
        - {path: package.json, query: $.packageManager, matches: ^bun@}
        - {about: the Node.js that an action runs on, path: "/action.{yml,yaml}", query: $.runs.using, matches: ^node\d}
        - {path: [.nvmrc, .node-version, .bun-version], text: \S}
        - path: [.tool-versions, "{,.}mise.toml", "**/{,.}mise/config.toml", .prototools]
          about: a line for node, nodejs, bun or deno in a version manager's file
          text: ^"?(node|nodejs|bun|deno)\b
        - {path: [.npmrc, pnpm-workspace.yaml], text: "^(use-node-version|useNodeVersion)\\b"}
    examples:
      pass:
        - files: {action.yml: "runs: {using: node24, main: a.js}"}
        - files: {package.json: '{"engines": {"node": ">=22"}}'}
        - files: {.tool-versions: nodejs 24.1.0}
        - files:
            package.json: '{"packageManager": "bun@1.3.0"}'
      fail:
        - name: an image, which tells nobody who installs it otherwise
          files: {Dockerfile: "FROM node:22-alpine"}
        - files: {package.json: "{}", website/package.json: '{"engines": {"node": ">=22"}}'}
        - files: {package.json: "{}", .github/actions/a/package.json: '{"engines": {"node": ">=22"}}'}
        - files: {package.json: '{"engines": {"node": "*"}}'}
        - files: {package.json: '{"engines": {"npm": ">=10"}}', .tool-versions: python 3.13, examples/a/.nvmrc: "22"}

  nodeUnboundedDependencies:
    means: A product package has a runtime dependency on a tag such as `latest` or `next`, or on `*` of a package from elsewhere.
    detect:
      about: a runtime dependency on any version
      role: product
      except: *aside
      any:
        - about: a dependency on latest or another tag
          path: package.json
          query: &needed "$['dependencies','optionalDependencies'].*"
          # npm takes any word for a tag. One with a digit follows a single release line.
          matches: ^(npm:.+@)?[a-z][a-z-]+$
          progress: {says: dependencies ask for the latest version, of: {query: *needed}}
        - all:
            - not: &workspace
                about: a workspace
                any: [{path: [lerna.json, rush.json]}, {path: [package.json, pnpm-workspace.yaml, nx.json], query: [$.workspaces, $.packages, $.catalog, $.catalogs, $.targetDefaults]}]
            - {about: 'a dependency on *, x or >=0', path: package.json, query: *needed, matches: '^(npm:.+@)?(.*\|\| *)?([*xX](\.[*xX])*|>= ?0(\.0)*)$|^$|^npm:@?[a-z][^@]*$'}
        # In a workspace, `*` is also how a package names its sibling.
        - some-package:
            all:
              - not: {about: a dependency on latest, path: /package.json, query: *needed, matches: '^(npm:.+@)?latest$'}
              - unbounded-dependency: npm
              - not: {not: {in-repository: *workspace}}
    examples:
      pass:
        - files: {package.json: '{"dependencies": {"koa": "latest"}}'}
        - files: {package.json: '{"optionalDependencies": {"web": "npm:koa@latest"}}'}
        - files: {package.json: '{"dependencies": {"koa": "x.x.x"}}'}
        - files: {package.json: '{"dependencies": {"koa": "canary"}}'}
        - files: {package.json: '{"dependencies": {"web": "npm:koa"}}'}
        - files: {package.json: '{"dependencies": {"koa": "catalog:"}}', pnpm-workspace.yaml: "{packages: [.], catalog: {koa: latest}}"}
        - files: {package.json: '{"dependencies": {"koa": "*"}}', test/app/package.json: '{"workspaces": ["*"]}'}
        - files: {package.json: '{"workspaces": ["*"]}', web/package.json: '{"dependencies": {"koa": "*"}}'}
      fail:
        - files:
            package.json: '{"dependencies": {"koa": "^3"}, "peerDependencies": {"react": "*"}}'
            examples/a/package.json: '{"dependencies": {"shop": "latest"}}'
        - files:
            package.json: '{"workspaces": ["*"]}'
            ui/package.json: '{"name": "@shop/ui", "peerDependencies": {"react": "*"}, "devDependencies": {"jest": "*"}}'
            web/package.json: '{"dependencies": {"@shop/ui": "*"}}'
        - files: {package.json: '{"dependencies": {"koa": "v2-lts", "ms": "acme/ms", "qs": "catalog:"}}'}
        - files: {lerna.json: "{}", ui/package.json: '{"name": "ui"}', web/package.json: '{"dependencies": {"ui": "*"}}'}

  nodeCiLints:
    means: CI runs a linter for JavaScript or TypeScript.
    detect:
      about: ESLint, Biome, Oxlint or another linter in CI
      except: &elsewhere
        - about: the scripts of samples, of end-to-end tests and of the project's web site
          path: "**/{example,examples,samples,demo,demos,playground,docs,website,www,e2e,cypress}/**/package.json"
        - {about: commands in those packages, package: "{,**/}{example,examples/*,demo,playground,docs,website,www,e2e,cypress}"}
      all:
        - any:
            - runs: {purpose: lint, ecosystem: npm}
            # Before version 16, a build lints too.
            - all:
                - runs: next build
                - {dependency: next, ecosystem: npm, version: "<16"}
                - {about: a configuration of ESLint, path: [".eslintrc*", "eslint.config.*"]}
                - not:
                    about: ignoreDuringBuilds in the Next configuration
                    path: next.config.*
                    text: ^[^/\n]*\bignoreDuringBuilds["']?\s*:\s*[^f\s]
                - not: {runs: next build --no-lint}
        - not:
            all:
              - about: Biome with its linter switched off
                path: /biome.json*
                query: $.linter.enabled
                matches: ^false$
              - runs: biome
              - not: {runs: {purpose: lint, tool: [eslint, oxlint, next, ng, vue-cli-service, vp, deno]}}
    examples:
      pass:
        - files:
            .gitlab-ci.yml: "a: {script: [npm test]}"
            package.json: '{"scripts": {"test": "xo && ava"}}'
        - files: {.gitlab-ci.yml: "a: {script: [npx @biomejs/biome ci .]}"}
        - files: &next-lints {.gitlab-ci.yml: "a: {script: [next build]}", .eslintrc.json: "{}", package.json: '{"dependencies": {"next": "^15"}}'}
        - files:
            .gitlab-ci.yml: "a: {script: ['nx affected --targets=test:eslint,build']}"
            packages/core/package.json: '{"scripts": {"test:eslint": "eslint src"}}'
      fail:
        - name: only the web site
          files: {.gitlab-ci.yml: "a: {script: [cd docs && npx eslint .]}", package.json: "{}", docs/package.json: "{}"}
        - name: installed, and in a script that CI never runs
          files:
            .gitlab-ci.yml: "a: {script: [npm i -g eslint, biome format .]}"
            package.json: '{"scripts": {"lint": "eslint ."}}'
        - files: {.gitlab-ci.yml: "a: {script: [biome ci]}", biome.json: '{"linter": {"enabled": false}}'}
        - files: {<<: *next-lints, package.json: '{"dependencies": {"next": "^16"}}'}
        - files: {<<: *next-lints, next.config.js: "export default {eslint: {ignoreDuringBuilds: true}}"}
        - name: only a sample is linted
          files: {.gitlab-ci.yml: "a: {script: [pnpm -r lint]}", examples/a/package.json: '{"scripts": {"lint": "eslint ."}}'}

  nodeFormatter:
    means: A formatter, or a linter's set of style rules, is a dependency, is configured or runs in CI.
    detect:
      about: Prettier, Biome or another formatter
      any:
        - ecosystem: npm
          role: product
          except: *aside
          dependency: [prettier, prettier-eslint*, eslint-plugin-prettier, oxfmt, dprint, xo, standard, semistandard, ts-standard, neostandard, gts,
            ultracite, vite-plus, "@stylistic/eslint-*", "@antfu/eslint-config", "eslint-config-airbnb*", "eslint-config-standard*",
            "eslint-config-xo*", eslint-config-google, pretty-quick, "prettier-plugin-*", "@*/prettier-config*", prettier-standard,
            "@vue/eslint-config-standard*", "@vue/eslint-config-airbnb*", "@vue/eslint-config-prettier", "@nuxtjs/eslint-config*", "@hapi/eslint-plugin", standardx, lintroll]
        - all:
            - any: [{dependency: "@biomejs/biome", role: product, except: *aside}, {path: /biome.json*}]
            - not: {path: /biome.json*, query: $.formatter.enabled, matches: ^false$}
        - path: /{.prettierrc*,prettier.config.*,dprint.json*,.dprint.json*,.oxfmtrc*}
        - {path: /package.json, query: $.prettier}
        - {path: "/deno.json{,c}", query: $.fmt}
        - {path: /.pre-commit-config.yaml, query: "$.repos[*].hooks[*].id", matches: ^(prettier|biome-format)$}
        - about: a rule on indentation in the ESLint configuration
          path: &eslint ["/{,*/,*/*/}{.eslintrc*,eslint.config.*}", /package.json, /nuxt.config.*]
          except: *aside
          text: ^[ \t]*["']?((@[\w/-]+/)?indent["']?:[\s\[-]*["']?(error|warn|[12])|stylistic:\s*(true|\{))
        - {path: /biome.json*, query: $.javascript.formatter.enabled, matches: ^true$}
        - about: rules on both quotes and semicolons in the ESLint configuration
          path: *eslint
          except: *aside
          some-file:
            all:
              - {about: a rule on quotes, text: '^[ \t]*["'']?(@[\w/-]+/)?quotes["'']?:[\s\[-]*["'']?(error|warn|[12])'}
              - {about: a rule on semicolons, text: '^[ \t]*["'']?(@[\w/-]+/)?semi["'']?:[\s\[-]*["'']?(error|warn|[12])'}
        - about: rules on layout that a preset of ESLint brings
          all:
            - any:
                - {dependency: ["eslint-config-*", "@*/eslint-config*"], ecosystem: npm, role: product, except: *aside}
                - {about: an ESLint configuration, path: "/{.eslintrc*,eslint.config.*}"}
            - about: a plugin for layout in the lock file
              path: /{package-lock.json,pnpm-lock.yaml,yarn.lock,bun.lock}
              text: eslint-plugin-prettier|@stylistic/eslint-plugin
        - about: a formatter in a script or a hook
          path: /package.json
          query: [$.scripts.*, "$['lint-staged'].*"]
          matches: \b(prettier|oxfmt|dprint fmt|deno fmt) [^&|]*(--write|--check|-[wcl]\b)
        - all:
            - not: {path: /biome.json*}
            # Where no file names a formatter, shared pipelines and builds in code leave nothing open.
            - about: a formatter's name in a manifest, a pipeline or a task
              path: [package.json, "deno.json*", "/{,.*/,.*/*/,.*/*/*/}*.{yml,yaml,toml,nix}", "/{Make,just,Jenkins}file", "/{scripts,bin,tools}/*"]
              except: {path: "*lock*"}
              text: \b(prettier|biome|dprint|oxfmt|treefmt|ultracite|(deno|vp|trunk|nx) (fmt|format|check))
            - runs: {purpose: format, ecosystem: npm, counts: ever}
    examples:
      pass:
        - files: {package.json: '{"devDependencies": {"prettier": "^3"}}'}
        - files: {.gitlab-ci.yml: "a: {script: [deno fmt --check]}"}
        - files: {.eslintrc.yml: "rules:\n  indent: [error, 2]"}
        - files: {web/eslint.config.js: "rules: {\n  '@typescript-eslint/indent': ['error', 2]}"}
        - files: {.eslintrc.yml: "rules:\n  semi: [error, never]\n  quotes: [error, single]"}
        - files: {package.json: '{"scripts": {"format": "npx prettier . --write"}}'}
        - files: {package.json: '{"devDependencies": {"@acme/eslint-config": "^1"}}', yarn.lock: "eslint-plugin-prettier@^5:"}
        - files: {package.json: '{"devDependencies": {"house-rules": "^1"}}', eslint.config.js: "export {default} from 'house-rules'", yarn.lock: "eslint-plugin-prettier@^5:"}
      fail:
        - files: {package.json: '{"devDependencies": {"eslint": "^9"}}', examples/a/.prettierrc: "{}"}
        - files: {package.json: '{"devDependencies": {"@stylistic/stylelint-plugin": "^3"}}'}
        - files: {.eslintrc.yml: "rules:\n  semi: [error, never]\n  quotes: off"}
        - name: a pipeline from elsewhere, and no formatter that it could run
          files: {package.json: "{}", .github/workflows/a.yml: "{on: push, jobs: {a: {uses: acme/ci/.github/workflows/all.yml@v1}}}"}
        - name: Biome as a linter only
          files: {.gitlab-ci.yml: "a: {script: [biome ci]}", biome.json: '{"formatter": {"enabled": false}}'}

  nodeStrictByDefault:
    means: The compiler is TypeScript 6 or later, where strict mode is the default.
    detect:
      about: a dependency on TypeScript 6 or later
      role: product
      except: *aside
      any:
        - &typescript6
          about: TypeScript 6 or later in a manifest or a catalog
          path: [package.json, pnpm-workspace.yaml, .yarnrc.yml]
          query: ["$['dependencies','devDependencies','catalog'].typescript", $.catalogs.*.typescript, $.workspaces.catalog.typescript]
          matches: ^(npm:.+@)?[~^>=]*([6-9]|[1-9]\d)(\.|$)
        - here-or-above: *typescript6
    examples:
      pass:
        - files: {pnpm-workspace.yaml: "catalog: {typescript: ^6.0.2}"}
      fail:
        - files: {package.json: '{"devDependencies": {"typescript": "^5.9.0"}}'}

  nodeStrictTypes:
    means: >-
      Product code is compiled with noImplicitAny and strictNullChecks, and none without: by its tsconfig and what that
      extends, by a preset from elsewhere that is not known to be loose, or by the defaults of TypeScript 6.
    detect:
      about: strict mode in a tsconfig
      role: product
      except: *aside
      all:
        - any:
            - about: strictNullChecks or noImplicitAny switched on, or left to a shared preset
              compiler-option: &checks [strictNullChecks, noImplicitAny]
              # A package's content cannot be seen, and nearly all shared presets are strict.
              matches: ^true$|^preset ([@a-z]|.*(node_modules|\.nuxt|\.wxt|\.quasar|\.umi)/)
              unless: &loose ^preset .*\b(expo/|astro/tsconfigs/base|docusaurus|plasmo/|electron-toolkit/|strapi/typescript-utils/tsconfigs/server)
            - {about: a reference to Nuxt's own configuration, path: tsconfig.json, query: "$.references[*].path", matches: \.nuxt/}
            - all: [{about: a tsconfig that takes the code in, compiler-option: *checks}, {signal: nodeStrictByDefault}]
        - not:
            about: strict mode switched off in the Nuxt configuration
            path: nuxt.config.*
            text: '^[^/\n]*\btypescript:\s*\{[^{}]*\bstrict:\s*false'
        - not:
            all:
              - about: strict mode switched off for the build
                path: "tsconfig.{build,prod,production}{,.*}.json"
                query: "$.compilerOptions['strict','noImplicitAny','strictNullChecks']"
                matches: ^false$
              - not: {runs: {purpose: check-types, ecosystem: npm, without: "-p=*.build.*|-p=*.prod*|--project=*.build.*|--project=*.prod*"}}
        - except:
            - *declarations
            - about: tooling and the project's web site
              folder: /(scripts?|tools|tooling|cypress|playwright|\.[^/]+|([^/]*-)?(docs|documentation|website|www|site|tests?|e2e))/
          not:
            any:
              - {compiler-option: *checks, matches: ^false$}
              - all:
                  - any:
                      - {about: strictNullChecks or noImplicitAny left unset, compiler-option: *checks, matches: ^default$|^preset .*\.svelte-kit/}
                      - {about: a preset that is known to be loose, compiler-option: *checks, matches: *loose}
                  - not: {signal: nodeStrictByDefault}
    examples:
      pass:
        - files:
            a.ts: ""
            tsconfig.json: '{"files": [], "compilerOptions": {"strict": true}}'
            tsconfig-server.json: '{"extends": "./tsconfig.json", "files": ["./a.ts"]}'
        - files:
            a.ts: ""
            tsconfig.json: '{"extends": "./tsconfig.base"}'
            tsconfig.base.json: "{\"compilerOptions\": {\n// all checks\n\"strict\": true,}}"
        - files: {a.ts: "", tsconfig.json: '{"extends": "@tsconfig/node22/tsconfig.json"}'}
        - files: {a.ts: "", tsconfig.json: "{}", package.json: '{"devDependencies": {"typescript": "~6.0.2"}}'}
        - files: {a.ts: "", deno.json: "{}"}
        - name: references, of which the loose one has no product code
          files:
            src/a.ts: ""
            vite.config.ts: ""
            tsconfig.json: '{"files": [], "references": [{"path": "./config/node.json"}, {"path": "./config/app.json"}]}'
            config/node.json: '{"include": ["../vite.config.ts"]}'
            config/app.json: '{"include": ["../src/**/*"], "compilerOptions": {"strict": true}}'
        - name: a loose base that the project tightens
          files:
            a.ts: ""
            tsconfig.base.json: '{"compilerOptions": {"strict": false}}'
            tsconfig.json: '{"extends": "./tsconfig.base.json", "compilerOptions": {"strict": true}}'
      fail:
        - files:
            a.ts: ""
            tsconfig.json: "{\"compilerOptions\": {\n// \"strict\": true\n}}"
            package.json: '{"devDependencies": {"typescript": "^5.9.0"}}'
            examples/a/a.ts: ""
            examples/a/tsconfig.json: '{"compilerOptions": {"strict": true}}'
        - files: {a.ts: "", tsconfig.json: '{"extends": "@tsconfig/node22", "compilerOptions": {"strict": false}}'}
        - files: {a.ts: "", tsconfig.json: '{"extends": "expo/tsconfig.base"}'}
        - files: {a.ts: "", tsconfig.json: '{"compilerOptions": {"strict": true, "strictNullChecks": false}}'}
        - name: a check that a preset of the workspace turns off stays off
          files:
            web/a.ts: ""
            web/tsconfig.json: '{"extends": "@shop/config/base", "compilerOptions": {"strict": true}}'
            config/package.json: '{"name": "@shop/config", "exports": {"./base": "./ts/base.json"}}'
            config/ts/base.json: '{"compilerOptions": {"noImplicitAny": false}}'
        - name: one package of two
          files: {api/a.ts: "", api/tsconfig.json: "{}", web/a.ts: "", web/tsconfig.json: '{"compilerOptions": {"strict": true}}'}
        - files:
            tsconfig.json: '{"files": [], "references": [{"path": "./.nuxt/tsconfig.app.json"}]}'
            nuxt.config.ts: 'export default defineNuxtConfig({typescript: {strict: false}})'
            app/a.ts: 'export {}'
        - name: a build that switches it off again
          files: {src/a.ts: "", tsconfig.json: '{"compilerOptions": {"strict": true}}', tsconfig.build.json: '{"extends": "./tsconfig.json", "compilerOptions": {"strict": false}}'}

  nodeCiChecksTypes:
    means: CI runs the TypeScript compiler, or a build or test that checks types as it goes.
    detect:
      about: tsc or another type check in CI
      any:
        - all:
            - except: *elsewhere
              runs: {purpose: check-types, ecosystem: npm, without: -p=*cypress*|--project=*cypress*|-p=e2e*|--project=e2e*}
            - not:
                about: a build of Nest that leaves TypeScript to SWC
                all:
                  - runs: {tool: nest, without: --type-check}
                  - {path: nest-cli.json, query: [$.compilerOptions.builder, $.compilerOptions.builder.type], matches: ^swc$}
                  - not: {path: nest-cli.json, query: $.compilerOptions.typeCheck, matches: ^true$}
                  - not: {runs: {purpose: check-types, ecosystem: npm, without: build}}
        - all:
            - runs: vitest
            - about: type checks switched on in the Vitest configuration
              path: "vite*.{ts,mts,js,mjs}"
              text: '^\s*typecheck:\s*\{[^}]*\benabled:\s*(true|!)'
        - all:
            - runs: oxlint
            - {about: typeCheck in the Oxlint configuration, path: [.oxlintrc.json*, oxlint.config.*], except: *aside, text: '^[^/\n]*\btypeCheck"?:\s*true'}
        - all:
            - runs: vue-cli-service build
            - {dependency: "@vue/cli-plugin-typescript", ecosystem: npm}
        - all:
            - runs: nuxt build
            - {about: typeCheck in the Nuxt configuration, path: nuxt.config.*, except: *aside, text: '^[^/\n]*\btypeCheck:\s*(true|["'']build)'}
        - all:
            - {except: *elsewhere, runs: next build}
            - any:
                - not: &next-ignores-types
                    about: ignoreBuildErrors in the Next configuration
                    path: next.config.*
                    except: *aside
                    text: ^[^/\n]*\bignoreBuildErrors["']?\s*:\s*[^f\s]
                - some-package: {all: [{path: /next.config.*}, {runs: next build}, {not: *next-ignores-types}]}
        - all:
            - runs: jest
            - {dependency: ts-jest, ecosystem: npm}
            - about: ts-jest in the Jest configuration
              path: &jest ["jest*.{js,cjs,mjs,ts,json}", package.json]
              text: ts-jest[\w/-]*["'](\s*[^:\s]|\s*$)
            - not: {about: ts-jest told to skip type errors, path: *jest, text: '^[^/\n]*\b(diagnostics\W+false|isolatedModules\W+true)'}
            - not: {about: "isolatedModules, with which ts-jest only transpiles", path: /tsconfig.json, query: $.compilerOptions.isolatedModules, matches: ^true$}
        - all:
            - runs: mocha
            - any:
                - runs: {tool: mocha, with: -r=ts-node/register|--require=ts-node/register}
                - {path: ["/.mocharc.{json,jsonc,yml,yaml}", /package.json], query: [$.require, $.mocha.require], matches: ^ts-node/register$}
            - not:
                about: ts-node told only to transpile
                path: [/package.json, "/tsconfig*.json", "/.mocharc*", "/.github/workflows/*"]
                text: (?i)transpile.?only|"swc"\s*:\s*true
        - all:
            - runs: webpack
            - any:
                - {dependency: fork-ts-checker-webpack-plugin, ecosystem: npm}
                - all:
                    - {dependency: ts-loader, ecosystem: npm}
                    - not: {about: ts-loader told only to transpile, path: "webpack*.{js,cjs,mjs,ts}", text: '^[^/\n]*\btranspileOnly\W+true'}
        - all:
            - any: [{runs: rollup}, {runs: vite build}]
            - any:
                - {dependency: [rollup-plugin-typescript2, vite-plugin-checker], ecosystem: npm}
                - all:
                    - {dependency: "@rollup/plugin-typescript", ecosystem: npm}
                    - about: noEmitOnError, without which Rollup's plugin only warns
                      path: ["rollup*.{js,cjs,mjs,ts}", tsconfig*.json]
                      text: '^[^/\n]*\bnoEmitOnError\W+true'
        - all:
            - runs: tsup
            - any:
                - about: declarations switched on in the tsup configuration
                  path: tsup.config.*
                  text: '^[^/\n]*\bdts["'']?:\s*(true|\{)'
                - {path: package.json, query: $.tsup.dts, unless: ^false$}
    examples:
      pass:
        - files:
            .gitlab-ci.yml: "a: {script: [npm run build]}"
            package.json: '{"scripts": {"build": "tsc -b && vite build"}}'
        - files:
            .gitlab-ci.yml: "a: {script: [npx vitest run]}"
            vitest.config.ts: "export default {test: {\n  typecheck: {enabled: true}}}"
        - files: {.gitlab-ci.yml: "a: {script: [vitest]}", vitest.config.ts: "export default {test: {\n  typecheck: {enabled: !benchmarking}}}"}
        - files:
            .gitlab-ci.yml: "a: {script: ['nx affected --targets=test:types,build']}"
            packages/core/package.json: '{"scripts": {"test:types": "tsc"}}'
        - files: {.gitlab-ci.yml: "a: {script: [next build]}", next.config.js: "// ignoreBuildErrors: true"}
        - files: {.gitlab-ci.yml: "a: {script: [vue-cli-service build]}", package.json: '{"devDependencies": {"@vue/cli-plugin-typescript": "^5"}}'}
        - files: {.gitlab-ci.yml: "a: {script: [oxlint]}", .oxlintrc.json: '{"options": {"typeAware": true, "typeCheck": true}}'}
        - files: {.gitlab-ci.yml: "a: {script: [nuxt build]}", nuxt.config.ts: "export default {typescript: {typeCheck: true}}"}
        - files: {.gitlab-ci.yml: "a: {script: [tsup]}", tsup.config.ts: "export default {dts: true}"}
        - files: {.gitlab-ci.yml: "a: {script: [tsup]}", package.json: '{"tsup": {"dts": true}}'}
        - files: {.gitlab-ci.yml: "a: {script: [nest build]}", nest-cli.json: '{"compilerOptions": {"builder": "swc", "typeCheck": true}}'}
        - files: &ts-node {.gitlab-ci.yml: "a: {script: [mocha]}", .mocharc.json: '{"require": ["ts-node/register"]}'}
        - files:
            .gitlab-ci.yml: "a: {script: [jest]}"
            package.json: '{"devDependencies": {"ts-jest": "^29"}, "jest": {"preset": "ts-jest"}}'
      fail:
        - name: a build that is told to ignore type errors
          files: {.gitlab-ci.yml: "a: {script: [next build]}", next.config.js: "export default {typescript: {ignoreBuildErrors: true}}"}
        - files:
            .gitlab-ci.yml: "a: {script: [jest]}"
            package.json: '{"devDependencies": {"ts-jest": "^29"}}'
            jest.config.js: "export default {transform: {'.ts$': ['ts-jest', {diagnostics: false}]}}"
        - name: only the web site is checked
          files: {.gitlab-ci.yml: "a: {script: [pnpm -r build]}", website/package.json: '{"scripts": {"build": "tsc && next build"}}'}
        - files:
            .gitlab-ci.yml: "a: {script: [jest]}"
            package.json: '{"devDependencies": {"ts-jest": "^29"}, "jest": {"preset": "ts-jest"}}'
            tsconfig.json: '{"compilerOptions": {"isolatedModules": true}}'
        - files: {.gitlab-ci.yml: "a: {script: [oxlint]}", .oxlintrc.json: '{"options": {"typeAware": true}}'}
        - files: {<<: *ts-node, tsconfig.json: '{"ts-node": {"transpileOnly": true}}'}
        - files: {.gitlab-ci.yml: "a: {script: [nest build]}", nest-cli.json: '{"compilerOptions": {"builder": "swc"}}'}
        - files: {.gitlab-ci.yml: "a: {script: [tsc -p cypress]}", cypress/tsconfig.json: "{}"}
        - name: a plugin that only warns
          files: {.gitlab-ci.yml: "a: {script: [rollup -c]}", package.json: '{"devDependencies": {"@rollup/plugin-typescript": "^12"}}'}
        - name: tools that only strip types
          files: {.gitlab-ci.yml: "a: {script: [vite build, vitest run, tsx main.ts, tsc --noCheck]}"}

  nodePublishedPackage:
    means: >-
      The package is not private, and has a name, a version and something to import or run. An application that is only
      deployed or shipped as an image is none, and neither is a part that only its own workspace uses.
    detect:
      about: a package.json that can be published
      except: *aside
      all:
        - manifest: npm
        - {path: /package.json, query: $.name}
        - {path: /package.json, query: [$.version, $.publishConfig, $.release]}
        - any:
            - {path: /package.json, query: [$.exports, $.bin]}
            # `npm init` writes index.js whether or not there is one, and a stub for a subpath points above itself.
            - {path: /package.json, query: [$.main, $.module, $.types], unless: '^index\.js$|^(\./)?\.\./'}
            - path: /index.{js,ts}
        - not: {path: /package.json, query: $.private, matches: ^true$}
        - any: [{not: {signal: nodeApplication}}, {path: /package.json, query: $.files}]
        - not:
            about: a helper in a folder for tools, with nothing for a registry's page
            all:
              - {about: a package in a folder for scripts or tools, path: /package.json, folder: '/(scripts?|tools|tooling|internal|\.[^/]+)/'}
              - not: {path: /package.json, query: "$['repository','homepage','keywords','publishConfig']"}
        - not:
            about: a workspace's root, or a part of it that only its other packages use
            all:
              - any:
                  - all:
                      - any: [{path: /pnpm-workspace.yaml}, {path: /package.json, query: $.workspaces}]
                      - not: {path: /package.json, query: [$.main, $.exports, $.module, $.files]}
                  - all:
                      - not: {about: a description or a home page, path: /package.json, query: "$['description','homepage']", matches: .}
                      - not: {path: /package.json, query: [$.repository, $.bin]}
                      - any:
                          - not: {path: /package.json, query: $.publishConfig}
                          - {path: /package.json, query: $.version, matches: ^0\.0\.0$}
                      - in-repository: {about: an image of the repository, path: "/{,*/,*/*/}Dockerfile", role: product, except: *aside}
                      - in-repository: *workspace
        - not:
            all:
              - any: [{not: {path: /package.json, query: $.bin}}, {path: /Dockerfile}]
              - in-repository:
                  about: a repository that ships an image, and has no word of publishing packages
                  all:
                    - path: /{,docker/}Dockerfile
                    - not:
                        about: a word of publishing to a registry
                        path: [package.json, lerna.json, ".releaserc*", "release.config.*", "**/.changeset/config.json", "*.{yml,yaml,sh}", Makefile, /readme*]
                        except: {path: "*lock*"}
                        text: (npm|yarn|\bbun|lerna|changeset)\b.*publish|publishConfig|prepublish|prepack|semantic-release/npm|release-it|changesets|npmjs\.(com|org)/package|/npm/v/
                    - not:
                        about: semantic-release with its default plugins, which publish
                        all:
                          - {dependency: semantic-release, ecosystem: npm}
                          - not: {about: a list of plugins, path: [/package.json, "/.releaserc*", "/release.config.*"], text: '\bplugins["'']?:'}
                    - not: {about: advice to install it from the registry, path: /readme*, text: 'npm i(nstall)? (-g|--global)\b'}
    examples:
      pass:
        - files: {package.json: '{"name": "a", "version": "1.0.0", "exports": "./a.js"}'}
        - files: {package.json: '{"name": "a", "version": "1.0.0"}', index.js: ""}
        - files: {package.json: '{"name": "a", "version": "1.0.0", "main": "a.js"}', Dockerfile: FROM node, release.sh: npm publish}
        - files: {package.json: '{"name": "a", "main": "a.js", "release": {}, "devDependencies": {"semantic-release": "^25"}}', Dockerfile: FROM node}
      fail:
        - files: {package.json: '{"name": "a", "version": "1.0.0", "exports": "./a.js", "private": true}'}
        - files: {package.json: '{"type": "module"}'}
        - files: {package.json: '{"name": "shop", "version": "1.0.0", "main": "server.js"}', Dockerfile: FROM node}
        - name: releases that go to the forge alone
          files:
            package.json: '{"name": "shop", "version": "1.0.0", "bin": "server.js", "devDependencies": {"semantic-release": "^25"}}'
            Dockerfile: FROM node
            .releaserc: '{"plugins": ["@semantic-release/github"]}'
        - name: a part of an application's workspace
          package: packages/auth
          files:
            package.json: '{"workspaces": ["packages/*"], "scripts": {"release": "npm publish -w sdk"}}'
            docker/Dockerfile: FROM node
            packages/auth/package.json: '{"name": "@shop/auth", "version": "1.0.0", "main": "index.ts"}'
        - files: {package.json: '{"name": "shop", "version": "1.0.0", "bin": "check.js", "workspaces": ["*"]}'}
        - package: tools/seed
          files: {tools/seed/package.json: '{"name": "seed", "version": "1.0.0", "bin": "seed.js"}'}
        - files: {package.json: '{"name": "a", "version": "1.0.0", "main": "index.js"}'}
        - files: {package.json: '{"name": "a-react", "version": "1.0.0", "main": "../dist/react.js"}'}

  nodePublishedFiles:
    means: The package lists its files, has an ignore file for packing, or is published from a build folder.
    detect:
      about: files in package.json, or an .npmignore
      any:
        - {path: /package.json, query: [$.files, $.publishConfig.directory]}
        - path: /{.npmignore,.vscodeignore,ng-package.json}
        - about: a release from a build folder
          path: ["/{package.json,lerna.json,.releaserc*,release.config.*}", "/{scripts,.github/workflows}/**"]
          text: \bpublish (\./)?(dist|build|lib|out)\b|\bcd "?(\./)?(dist|build|lib|out)/?"?\s*(&&|;|\n)\s*(p?npm|yarn) (publish|pack)|\bpkgRoot\W+(dist|build|lib|out)\b|\bclean-publish\b
        - about: a step that publishes in a build folder
          path: /.github/workflows/*.{yml,yaml}
          query: $.jobs.*.steps[?search(@.run, '(npm|yarn) publish')]['working-directory']
          matches: ^(\./)?(dist|build|lib|out)(/|$)
    examples:
      pass:
        - files: {package.json: '{"files": ["dist"]}'}
        - files: {package.json: "{}", .npmignore: test}
        - files: {package.json: '{"scripts": {"release": "cd dist && npm publish"}}'}
        - files: {.github/workflows/a.yml: "jobs: {a: {steps: [{run: pnpm publish, working-directory: build/package}]}}"}
      fail:
        - files: {package.json: '{"ava": {"files": ["test/*"]}}'}

  nodeCommittedModules:
    means: A node_modules folder at the root, or up to four folders down, holds packages and is no fixture.
    detect:
      about: a package in node_modules
      role: vendored
      path: /{,*/,*/*/,*/*/*/,*/*/*/*/}node_modules/{*,@*/*}/package.json
      except:
        about: fixtures, and source that is kept there to be imported by name
        folder: /([^/]*(test|fixture|example|mock|sample|playground)[^/]*|specs?|e2e|cases)/(.*/)?node_modules/|/(src|packages)/node_modules/
    examples:
      pass:
        - files: {package.json: "{}", node_modules/ms/package.json: "{}"}
        - files: {package.json: "{}", client/node_modules/ms/package.json: "{}"}
        - files: {package.json: "{}", packages/api/node_modules/ms/package.json: "{}"}
        - files: {package.json: "{}", .github/actions/label/node_modules/ms/package.json: "{}"}
      fail:
        - name: a fixture for a resolver
          files: {package.json: "{}", test/app/node_modules/ms/package.json: "{}"}
        - files: {package.json: "{}", packages/api/__tests__/a/node_modules/ms/package.json: "{}", src/node_modules/own/package.json: "{}"}

  nodeRegistryToken:
    means: A package manager's settings outside tests and examples hold a literal token or password.
    detect:
      about: a literal registry credential
      redact: true
      role: product
      except: *aside
      path: [.npmrc, .yarnrc, .yarnrc.yml, bunfig.toml]
      text: >-
        (?x) ^[\ \t]* ( (//(?:[^\s/]*\.[a-z]\S*):)?_(authToken|auth|password)[\ \t]*= | npmAuth(Token|Ident): )
        [\ \t]* ["']? [\w+/=.:-]*\d[\w+/=.:-]{8,} ["']? [\ \t\r]*$
        | ^[^\#;\n]* ( \b(npm|ghp)_[A-Za-z0-9]{20,}[1-9][A-Za-z0-9]*\b ["']? [\ \t\r]*$
        | https://[\w.%-]+:[\w%-]*\d[\w%-]{6,}@[\w-]+\.[a-z] | (_authToken"|\btoken[\ \t]*=)[\ \t]*"[\w+/=-]*\d[\w+/=-]{8,}" )
    examples:
      pass:
        - files: {.npmrc: "//registry.example.com/:_authToken=0123456789abcdef"}
        - files: {.yarnrc.yml: 'npmAuthToken: "0123456789abcdef"'}
        - files: {.npmrc: "@shop:registry=https://ci:0123456789abcdef@npm.example.com/"}
        - files: {bunfig.toml: 'shop = { token = "0123456789abcdef" }'}
        - files: {.yarnrc: '"//npm.example.com/:_authToken" "0123456789abcdef"'}
      fail:
        - name: a variable, a placeholder, a comment, a local registry and a test
          files:
            .npmrc: |
              //registry.example.com/:_authToken=${NPM_TOKEN}
              //registry.example.org/:_authToken=YOUR_TOKEN_GOES_HERE
              ; _authToken=0123456789abcdef
              //localhost:4873/:_authToken=0123456789abcdef
            test/.npmrc: _authToken=0123456789abcdef
