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
    means: There is TypeScript product code, beyond declarations, tool configuration and examples.
    detect:
      about: TypeScript product code
      language: typescript
      role: product
      except:
        - &aside {about: samples, role: sample}
        - path: ["*.d.{ts,mts,cts}", "*.{test-d,tst,config}.{ts,mts,cts}"]
    examples:
      pass:
        - files: {src/App.tsx: ""}
      fail:
        - files: {index.js: "", index.d.ts: "", index.test-d.ts: "", vite.config.ts: "", examples/a.ts: "", a.test.ts: ""}

  nodeApplication:
    means: The package has runtime dependencies, and is private or is started rather than imported.
    detect:
      about: an application's package.json
      path: /package.json
      except: *aside
      all:
        - query: $.dependencies.*
        - any:
            - {query: $.private, matches: ^true$}
            - all:
                - query: $.scripts.start
                - not: {query: [$.exports, $.files, $.bin, $.types, $.module, $.publishConfig]}
    examples:
      pass:
        - files: {package.json: '{"private": true, "dependencies": {"react": "^19"}}'}
        - files: {package.json: '{"main": "app.js", "scripts": {"start": "node ."}, "dependencies": {"koa": "^3"}}'}
      fail:
        - name: a library
          files: {package.json: '{"files": ["lib"], "scripts": {"start": "tsc -w"}, "dependencies": {"ms": "^2"}}'}
        - name: a project template
          package: template-react
          files: {template-react/package.json: '{"private": true, "dependencies": {"react": "^19"}}'}

  nodeLockfile:
    means: There is a lock file in the package's folder or one above.
    detect:
      about: a lock file beside package.json or above it
      here-or-above:
        path:
          - /{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,deno.lock}
          - /common/config/{rush,subspaces/*}/{pnpm-lock.yaml,npm-shrinkwrap.json,yarn.lock}
    examples:
      pass:
        - package: apps/web
          files: {apps/web/package.json: "{}", package.json: "{}", pnpm-lock.yaml: ""}
      fail:
        - files: {package.json: "{}", docs/package.json: "{}", docs/yarn.lock: ""}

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
    examples:
      pass:
        - files: {web/package.json: "{}", web/package-lock.json: "{}", web/yarn.lock: ""}
      fail:
        - files: {package.json: "{}", yarn.lock: "", site/package.json: "{}", site/package-lock.json: "{}"}
        - name: Bun can write a yarn.lock beside its own
          files: {package.json: "{}", bun.lock: "{}", yarn.lock: ""}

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
    means: An install in CI fails when the lock file is stale. Other jobs may try newer versions.
    detect:
      about: an install in CI that keeps to the lock file
      any:
        - runs: {purpose: install-locked, ecosystem: npm, counts: ever}
        - all:
            - about: Yarn 2 or later, which keeps to it in CI by default
              any:
                - path: .yarnrc.yml
                - {path: package.json, query: $.packageManager, matches: '^yarn@[2-9]'}
            - runs:
                tool: yarn
                purpose: install
                without: [--no-immutable, $YARN_ENABLE_IMMUTABLE_INSTALLS=false|0]
                counts: ever
        - {about: frozen-lockfile in .yarnrc, path: .yarnrc, text: '^--(install\.)?frozen-lockfile true'}
        - {path: bunfig.toml, query: $.install.frozenLockfile, matches: ^true$}
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [npm ci --ignore-scripts]}"}
        - files: {.gitlab-ci.yml: "a: {script: [pnpm install]}"}
        - files: {.gitlab-ci.yml: "a: {script: [yarn]}", .yarnrc.yml: "nodeLinker: node-modules"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [npm install, npm run ci, yarn, bun install, pnpm i --no-frozen-lockfile]}"}

  nodeRuntimeVersion:
    means: A product package.json, a version manager's file or a base image names the version of Node.js or another runtime.
    detect:
      about: engines in package.json, or a version file such as .nvmrc
      role: product
      except: *aside
      any:
        - path: package.json
          query: ["$.engines['node','bun','deno','vscode']", $.devEngines.runtime, $.volta.node]
        - {path: [.nvmrc, .node-version, .bun-version], text: \S}
        - path: [.tool-versions, "{,.}mise.toml", .prototools]
          about: a line for node, nodejs, bun or deno in a version manager's file
          text: ^(node|nodejs|bun|deno)\b
        - {path: [.npmrc, pnpm-workspace.yaml], text: "^(use-node-version|useNodeVersion)\\b"}
        - about: a node or bun base image whose tag starts with a digit
          base-image: (^|/)(node|bun):\d
    examples:
      pass:
        - files: {package.json: '{"engines": {"node": ">=22"}}'}
        - files: {.tool-versions: nodejs 24.1.0}
        - files: {Dockerfile: "FROM node:22-alpine"}
      fail:
        - files: {package.json: '{"engines": {"npm": ">=10"}}', .tool-versions: python 3.13, examples/a/.nvmrc: "22"}

  nodeUnboundedDependencies:
    means: A product package has a runtime dependency on `latest`, or outside a workspace on `*`.
    detect:
      about: a runtime dependency on any version
      role: product
      except: *aside
      any:
        - path: package.json
          query: $.dependencies.*
          matches: ^latest$
          progress: {says: dependencies ask for the latest version, of: {query: $.dependencies.*}}
        - all:
            # In an npm or Yarn workspace, `*` is how a package names its sibling.
            - not: {path: [package.json, lerna.json, pnpm-workspace.yaml], query: [$.workspaces, $.packages]}
            - {path: package.json, query: $.dependencies.*, matches: "^[*x]?$"}
    examples:
      pass:
        - files: {package.json: '{"dependencies": {"koa": "latest"}}'}
        - files: {package.json: '{"dependencies": {"koa": "*"}}', test/app/package.json: '{"workspaces": ["*"]}'}
      fail:
        - files:
            package.json: '{"dependencies": {"koa": "^3"}, "peerDependencies": {"react": "*"}}'
            examples/a/package.json: '{"dependencies": {"shop": "latest"}}'
        - files: {package.json: '{"workspaces": ["*"]}', web/package.json: '{"dependencies": {"@shop/ui": "*"}}'}

  nodeCiLints:
    means: CI runs a linter for JavaScript or TypeScript.
    detect:
      about: ESLint, Biome, Oxlint or another linter in CI
      runs: {purpose: lint, ecosystem: npm}
    examples:
      pass:
        - files:
            .gitlab-ci.yml: "a: {script: [npm test]}"
            package.json: '{"scripts": {"test": "xo && ava"}}'
        - files: {.gitlab-ci.yml: "a: {script: [npx @biomejs/biome ci .]}"}
        - files:
            .gitlab-ci.yml: "a: {script: ['nx affected --targets=test:eslint,build']}"
            packages/core/package.json: '{"scripts": {"test:eslint": "eslint src"}}'
      fail:
        - name: installed, and in a script that CI never runs
          files:
            .gitlab-ci.yml: "a: {script: [npm i -g eslint, biome format .]}"
            package.json: '{"scripts": {"lint": "eslint ."}}'

  nodeFormatter:
    means: A formatter, or a linter's set of style rules, is a dependency, is configured or runs in CI.
    detect:
      about: Prettier, Biome or another formatter
      any:
        - ecosystem: npm
          role: product
          except: *aside
          dependency: [prettier, "@biomejs/biome", oxfmt, dprint, xo, standard, semistandard, ts-standard, neostandard, gts,
            ultracite, vite-plus, "@stylistic/*", "@antfu/eslint-config", "eslint-config-airbnb*", "eslint-config-standard*",
            "eslint-config-xo*", eslint-config-google]
        - path: /{.prettierrc*,prettier.config.*,biome.json*,dprint.json*,.dprint.json*,.oxfmtrc*}
        - about: a rule on indentation in the ESLint configuration
          path: /{.eslintrc*,eslint.config.*}
          text: ^[ \t]*["']?indent["']?:[\s\[]*["']?(error|warn|[12])
        - runs: {purpose: format, ecosystem: npm, counts: ever}
    examples:
      pass:
        - files: {package.json: '{"devDependencies": {"prettier": "^3"}}'}
        - files: {.gitlab-ci.yml: "a: {script: [deno fmt --check]}"}
        - files: {.eslintrc.yml: "rules:\n  indent: [error, 2]"}
      fail:
        - files: {package.json: '{"devDependencies": {"eslint": "^9"}}', examples/a/.prettierrc: "{}"}

  nodeStrictTypes:
    means: >-
      A product tsconfig turns on strict mode or its two main checks, or extends a preset that is known to, or the
      compiler is version 6 or later, where strict is the default, and no tsconfig turns it off.
    detect:
      about: strict mode in a tsconfig
      role: product
      except: *aside
      any:
        - about: strict set to true, or both noImplicitAny and strictNullChecks
          path: &tsconfig ["*tsconfig*.json", "**/{tsconfig,typescript-config,config-typescript,typescript}/*.json", "deno.{json,jsonc}"]
          query: [$.compilerOptions.strict, "$[?@.noImplicitAny == true].strictNullChecks"]
          matches: ^true$
        - all:
            - not: {path: *tsconfig, query: $.compilerOptions.strict, matches: ^false$}
            - any:
                # A package's content cannot be seen, and nearly all shared presets are strict.
                - about: an extends that names a package or Nuxt's settings, other than the presets known not to be strict
                  path: *tsconfig
                  query: $.extends
                  matches: ^[@a-z]|node_modules/|\.nuxt/
                  unless: ^expo/|^astro/tsconfigs/base|^@docusaurus/|^tsconfig/|/(typescript-config|tsconfig)/(base|nextjs)\.json$
                - {path: *tsconfig, query: "$.references[*].path", matches: \.nuxt/}
                - about: a dependency on TypeScript 6 or later
                  path: [package.json, pnpm-workspace.yaml]
                  query: ["$['dependencies','devDependencies','catalog'].typescript", $.catalogs.*.typescript]
                  matches: ^[~^>=]*([6-9]|[1-9]\d)(\.|$)
                - path: /deno.{json,jsonc}
    examples:
      pass:
        - files: {tsconfig.base.json: "{\"compilerOptions\": {\n// all checks\n\"strict\": true,}}"}
        - files: {tsconfig.json: '{"extends": "@tsconfig/node22/tsconfig.json"}'}
        - files: {tsconfig.json: "{}", package.json: '{"devDependencies": {"typescript": "~6.0.2"}}'}
      fail:
        - files:
            tsconfig.json: "{\"compilerOptions\": {\n// \"strict\": true\n}}"
            package.json: '{"devDependencies": {"typescript": "^5.9.0"}}'
            examples/a/tsconfig.json: '{"compilerOptions": {"strict": true}}'
        - files: {tsconfig.json: '{"extends": "@tsconfig/node22", "compilerOptions": {"strict": false}}'}

  nodeCiChecksTypes:
    means: CI runs the TypeScript compiler, or a build or test that checks types as it goes.
    detect:
      about: tsc or another type check in CI
      any:
        - runs: {purpose: check-types, ecosystem: npm}
        - all:
            - runs: vitest
            - about: type checks switched on in the Vitest configuration
              path: "vite*.{ts,mts,js,mjs}"
              text: '^\s*typecheck:\s*\{[^}]*\benabled:\s*true'
        - all:
            - any: [{runs: {tool: [jest, webpack, rollup]}}, {runs: vite build}]
            - ecosystem: npm
              dependency: [ts-jest, ts-loader, fork-ts-checker-webpack-plugin, "@rollup/plugin-typescript",
                rollup-plugin-typescript2, vite-plugin-checker]
    examples:
      pass:
        - files:
            .gitlab-ci.yml: "a: {script: [npm run build]}"
            package.json: '{"scripts": {"build": "tsc -b && vite build"}}'
        - files:
            .gitlab-ci.yml: "a: {script: [npx vitest run]}"
            vitest.config.ts: "export default {test: {\n  typecheck: {enabled: true}}}"
        - files:
            .gitlab-ci.yml: "a: {script: ['nx affected --targets=test:types,build']}"
            packages/core/package.json: '{"scripts": {"test:types": "tsc"}}'
      fail:
        - name: tools that only strip types
          files: {.gitlab-ci.yml: "a: {script: [vite build, vitest run, tsx main.ts, tsc --noCheck]}"}

  nodePublishedPackage:
    means: The package is not private, and has a name, a version and something to import or run.
    detect:
      about: a package.json that can be published
      except: *aside
      all:
        - {path: /package.json, query: $.name}
        - {path: /package.json, query: $.version}
        - any:
            - {path: /package.json, query: [$.exports, $.main, $.module, $.bin]}
            - path: /index.js
        - not: {path: /package.json, query: $.private, matches: ^true$}
        - not: {signal: nodeApplication}
    examples:
      pass:
        - files: {package.json: '{"name": "a", "version": "1.0.0", "exports": "./a.js"}'}
        - files: {package.json: '{"name": "a", "version": "1.0.0"}', index.js: ""}
      fail:
        - files: {package.json: '{"name": "a", "version": "1.0.0", "exports": "./a.js", "private": true}'}
        - files: {package.json: '{"type": "module"}'}

  nodePublishedFiles:
    means: The package lists its files, has an ignore file for packing, or is published from a build folder.
    detect:
      about: files in package.json, or an .npmignore
      any:
        - {path: /package.json, query: [$.files, $.publishConfig.directory]}
        - path: /{.npmignore,.vscodeignore,ng-package.json}
    examples:
      pass:
        - files: {package.json: '{"files": ["dist"]}'}
        - files: {package.json: "{}", .npmignore: test}
      fail:
        - files: {package.json: '{"ava": {"files": ["test/*"]}}'}

  nodeCommittedModules:
    means: The node_modules folder at the root holds packages.
    detect:
      about: a package in node_modules at the root
      role: vendored
      path: /node_modules/{*,@*/*}/package.json
    examples:
      pass:
        - files: {package.json: "{}", node_modules/ms/package.json: "{}"}
      fail:
        - name: a fixture for a resolver
          files: {package.json: "{}", test/app/node_modules/ms/package.json: "{}"}

  nodeRegistryToken:
    means: A package manager's settings outside tests and examples hold a literal token or password.
    detect:
      about: a literal registry credential
      redact: true
      role: product
      except: *aside
      path: [.npmrc, .yarnrc, .yarnrc.yml]
      text: >-
        (?x) ^[\ \t]* ( (//(?:[^\s/]*\.[a-z]\S*):)?_(authToken|auth|password)[\ \t]*= | npmAuth(Token|Ident): )
        [\ \t]* ["']? [\w+/=.:-]*\d[\w+/=.:-]{8,} ["']? [\ \t\r]*$
    examples:
      pass:
        - files: {.npmrc: "//registry.example.com/:_authToken=0123456789abcdef"}
        - files: {.yarnrc.yml: 'npmAuthToken: "0123456789abcdef"'}
      fail:
        - name: a variable, a placeholder, a comment, a local registry and a test
          files:
            .npmrc: |
              //registry.example.com/:_authToken=${NPM_TOKEN}
              //registry.example.org/:_authToken=YOUR_TOKEN_GOES_HERE
              ; _authToken=0123456789abcdef
              //localhost:4873/:_authToken=0123456789abcdef
            test/.npmrc: _authToken=0123456789abcdef
