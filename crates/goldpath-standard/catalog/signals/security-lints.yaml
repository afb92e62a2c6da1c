format: 1
signals:
  lintsForSecurity:
    means: CI runs Ruff, Flake8, ESLint or a .NET build, and it has its security rules or a security plugin switched on.
    detect:
      about: a linter in CI with its security rules switched on
      except: {about: samples, role: sample}
      role: product
      any:
        - all:
            - about: the S rules in Ruff's configuration
              path: [pyproject.toml, "*ruff*.toml"]
              some-file:
                all:
                  # The table is the file itself or tool.ruff, with or without lint below it.
                  - query:
                      - $['select','extend-select']
                      - $.lint['select','extend-select']
                      - $.tool.ruff['select','extend-select']
                      - $.tool.ruff.lint['select','extend-select']
                    # One rule that was picked alone is no scan; who lists them one by one has that on shell injection.
                    matches: ^(ALL|S|S[36]|S602)$
                  - not:
                      query:
                        - $['ignore','extend-ignore']
                        - $.lint['ignore','extend-ignore']
                        - $.tool.ruff['ignore','extend-ignore']
                        - $.tool.ruff.lint['ignore','extend-ignore']
                      matches: ^S$
            - runs: {tool: [ruff, hatch, rye], purpose: lint, without: --select|--isolated, counts: regularly}
            # In a project in Go or Rust, Python is the scripts.
            - not: {main-language: [go, rust]}
        - all:
            # Without this, any program that names Ruff would leave the question open.
            - about: a selection of the S rules on a command line
              path: ["*.{toml,ini,yml,yaml,sh}", noxfile.py, "{Make,just}file"]
              text: select\W+(\w+,)*(S|ALL)\b
            - runs:
                tool: ruff
                with: [--*select=S|--*select=ALL, "--*select=S,*|--*select=*,S|--*select=*,S,*"]
                counts: regularly
        - all:
            - about: flake8-bandit or dlint among the requirements or hooks
              path: ["*.{toml,cfg,ini,in,yml,yaml}", "**/*require*{,/*}.txt", setup.py, noxfile.py, Pipfile]
              text: ^[^#\n]*\b(flake8[-_]bandit|dlint)\b
            - runs: {tool: flake8, purpose: lint, counts: regularly}
        - all:
            - about: a security plugin in the ESLint configuration
              path: [.eslintrc*, eslint.config.*]
              text: ^[^/#\n]*(eslint-plugin-|plugin:)(security|security-node|no-unsanitized|sdl|@microsoft/sdl)["'/]|^[^/#\n]*["']security/detect-[\w-]+["']:\W*(error|warn|[12])
            - runs: {tool: eslint, purpose: lint, counts: regularly}
        - all:
            - any:
                - {dependency: [SecurityCodeScan*, Puma.Security.Rules*, SonarAnalyzer.CSharp], ecosystem: nuget}
                - about: all of .NET's security rules
                  path: Directory.Build.props
                  query: $..AnalysisModeSecurity
                  matches: (?i)^all$
                - about: .NET's rules on injection, or all on security, in a rule set or an analyser's configuration
                  path: ["*.ruleset", "*.globalconfig", .editorconfig]
                  text: (?i)^\s*(<Rule Id="CA3001" Action="|dotnet_(diagnostic\.CA3001|analyzer_diagnostic\.category-Security)\.severity\s*=\s*)(warning|error)
            - runs: {tool: dotnet, with: build|test|publish, counts: regularly}
    examples:
      pass:
        - files: {.gitlab-ci.yml: &ruff "a: {script: [ruff check]}", pyproject.toml: "[tool.ruff.lint]\nextend-select = ['B', 'S']\nignore = ['S101']"}
        - files: {.gitlab-ci.yml: *ruff, .ruff.toml: "lint.select = ['ALL']"}
        - files: {.gitlab-ci.yml: "a: {script: [ruff check --select S]}"}
        - files:
            .gitlab-ci.yml: "a: {script: [pre-commit run -a]}"
            .pre-commit-config.yaml: "repos: [{hooks: [{id: flake8, additional_dependencies: [flake8-bandit]}]}]"
        - files: {.gitlab-ci.yml: &eslint "a: {script: [eslint .]}", eslint.config.js: "import security from 'eslint-plugin-security'"}
        - files: {.gitlab-ci.yml: *eslint, .eslintrc.json: '{"extends": ["plugin:security/recommended"]}'}
        - files:
            .gitlab-ci.yml: &dotnet "a: {script: [dotnet build]}"
            Api/Api.csproj: <Project><ItemGroup><PackageReference Include="SecurityCodeScan.VS2019" Version="5.6.7"/></ItemGroup></Project>
        - files:
            .gitlab-ci.yml: *dotnet
            Directory.Build.props: <Project><PropertyGroup><AnalysisModeSecurity>All</AnalysisModeSecurity></PropertyGroup></Project>
        - files: {.gitlab-ci.yml: *dotnet, .editorconfig: "[*.cs]\ndotnet_analyzer_diagnostic.category-Security.severity = error"}
      fail:
        - files: {.gitlab-ci.yml: *ruff, ruff.toml: "lint.select = ['S']", main.go: package main}
        - files: {.gitlab-ci.yml: *dotnet, Api/Api.csproj: <Project/>}
        - files: {.gitlab-ci.yml: *dotnet, .editorconfig: "[*.cs]\ndotnet_diagnostic.CA3001.severity = none"}
        - files: {.gitlab-ci.yml: *ruff, ruff.toml: "lint.select = ['SIM', 'S101']"}
        - files: {.gitlab-ci.yml: *ruff, ruff.toml: "[lint]\nselect = ['ALL']\nignore = ['S']"}
        - files: {.gitlab-ci.yml: "a: {script: [ruff format, ruff check --select I]}", ruff.toml: "lint.select = ['S']"}
        - files: {.gitlab-ci.yml: *eslint, package.json: '{"devDependencies": {"eslint-plugin-security": "^3"}}'}
