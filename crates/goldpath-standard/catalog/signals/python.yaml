format: 1
signals:
  pythonManifest:
    means: There is a pyproject.toml, setup script, Pipfile or requirements file outside tests.
    detect: {manifest: pypi, role: product}
    examples:
      pass:
        - files: {requirements.txt: flask}
      fail:
        - files: {tool.py: "", tests/app/pyproject.toml: "[project]\nname = 'a'"}

  pythonMainLanguage:
    means: Most product code is Python.
    detect:
      main-language: python
    examples:
      pass:
        - files: {a.py: "", b.py: "", static/menu.js: ""}
      fail:
        - files: {a.go: "", b.go: "", release.py: ""}

  pythonLibrary:
    means: The package is made for others to install. It has a setup script, classifiers or links for an index, or a release to PyPI.
    detect:
      about: a package that is made to be published
      all:
        - manifest: pypi
          except: &aside
            - {about: samples, role: sample}
            - {about: tooling, folder: '/((dev[-_]?)?scripts|tools|\.[^/]+)/'}
        - any:
            - {about: a call of setup() in setup.py, path: /setup.py, text: '\bsetup\('}
            - {path: /setup.cfg, text: '^\[metadata\]'}
            - path: /pyproject.toml
              query: ["$.project['classifiers','urls']", "$.tool.poetry['classifiers','repository','homepage']", $.tool.flit.metadata]
            - all:
                - {path: /pyproject.toml, query: [$.project.name, $.tool.poetry.name]}
                - not: {path: /pyproject.toml, query: $.tool.uv.workspace}
                - about: a badge of PyPI, or an upload to it
                  path: [/readme*, "/.github/workflows/*{publish,release,pypi,deploy}*"]
                  text: /pypi/v/|badge\.fury\.io/py/|pypi-publish|twine upload|\b(uv|poetry|pdm|hatch|flit) publish
        - not:
            any:
              - about: a Django project, and no reusable app with one for its tests
                all:
                  - path: /{,src/}manage.py
                  - not: {about: a manage.py for tests or a sample, path: "/{,src/}manage.py", text: 'DJANGO_SETTINGS_MODULE\W+[\w.]*\b(tests?|test_?(app|project|settings)|example\w*|demo\w*|sandbox)\b'}
                  - not: &plugin
                      about: the name of a framework's extension
                      path: /{pyproject.toml,setup.py,setup.cfg}
                      text: (?i)^\s*name\s*=\s*["']?(django|drf|wagtail|flask|fastapi|pytest)[-_r]
              - about: a server with no word of PyPI
                all:
                  - signal: pythonServer
                  - not: {signal: pythonOnIndex}
              - about: a project that uv or Poetry locks and nothing builds or uploads
                all:
                  - path: /{uv,poetry}.lock
                  - not: {in-repository: {about: an upload to PyPI, path: /.github/workflows/*, text: 'pypi-publish|twine upload|\b(uv|poetry) publish'}}
                  - not: {any: [&built {path: /pyproject.toml, query: "$['build-system']"}, {path: "/setup.{py,cfg}"}]}
              - {path: /pyproject.toml, query: [$.tool.uv.package, "$.tool.poetry['package-mode']", $.tool.pdm.distribution], matches: ^false$}
              - {path: "/{pyproject.toml,setup.py,setup.cfg}", text: "Private :: "}
    examples:
      pass:
        - files: {setup.py: "from setuptools import setup\nsetup(name='a')"}
        - files: {pyproject.toml: "[project]\nname = 'a'\nclassifiers = ['Typing :: Typed']"}
        - files: {pyproject.toml: "[project]\nname = 'a'", .github/workflows/release.yml: "run: uv publish"}
        - files: {setup.py: &script "from setuptools import setup\nsetup()", manage.py: "setdefault('DJANGO_SETTINGS_MODULE', 'tests.settings')"}
        - files: {setup.py: *script, Dockerfile: &exposed "FROM python:3\nEXPOSE 80", .github/workflows/a.yml: twine upload}
      fail:
        - files: {setup.py: *script, manage.py: "setdefault('DJANGO_SETTINGS_MODULE', 'shop.settings')"}
        - files: {setup.py: *script, Dockerfile: *exposed}
        - files: {pyproject.toml: "[project]\nname = 'a'\nclassifiers = ['Private :: Do Not Upload']"}
        - files: {pyproject.toml: "[tool.ruff]\nline-length = 100"}
        - files: {pyproject.toml: "[project]\nname = 'a'\nurls = {Home = 'https://example.org'}", uv.lock: ""}
        - package: demo
          files: {demo/pyproject.toml: "[project]\nname = 'a'\nclassifiers = []"}

  pythonOnIndex:
    means: The README, a pipeline or a Makefile speaks of PyPI, or of installing a package by name.
    detect:
      in-repository:
        about: a word of PyPI
        path: [/readme*, "/.github/workflows/*", /.gitlab-ci.yml, /Makefile]
        text: (?i)pypi|twine|\b(uv|poetry|pdm|hatch|flit) publish|^\W*pipx? install [a-z]
    examples:
      pass:
        - files: {README.md: pip install shop}
      fail:
        - files: {README.md: pip install -r requirements.txt}

  pythonServer:
    means: >-
      The package is deployed, even if it can also be installed. Its image exposes a port, or it has a Procfile, or it
      has a command, pages and a requirements.txt with a web framework. It is no tool or library for developers.
    detect:
      all:
        - any:
            - about: an image that exposes a port or listens on one
              path: ["/{,docker/,container/,deploy/}{Docker,Container}file", "/{docker,container}/*.dockerfile"]
              text: ^EXPOSE\b|^(CMD|ENTRYPOINT)\b.*\b0\.0\.0\.0\b
            - path: /Procfile
            - all:
                - {about: a web framework, path: /requirements.txt, text: '(?i)^(flask|django|fastapi|tornado|quart|sanic|bottle)([^\w-]|$)'}
                - {path: "**/templates/*.html", role: product, except: *aside}
                - &command
                  about: a table of scripts, or console_scripts, in pyproject.toml, setup.py or setup.cfg
                  path: &manifests /{pyproject.toml,setup.py,setup.cfg}
                  text: ^\[(project|tool\.poetry)\.scripts\]|^scripts\b|console_scripts
                - not: {about: a classifier for developers, path: *manifests, text: "Audience :: Developers"}
        - any:
            - not: {about: a classifier for libraries and development tools, path: *manifests, text: "Topic :: Software Development"}
            - all:
                - {about: a Django project of its own, path: "/*/manage.py", role: product, except: *aside}
                - {about: its entry for a server, path: "{wsgi,asgi}.py", role: product, except: *aside}
        - not: *plugin
    examples:
      pass:
        - files: {docker/Dockerfile: *exposed}
        - files: {pyproject.toml: "[project.scripts]\nshop = 'shop:main'", requirements.txt: Flask>=3, shop/templates/cart.html: ""}
        - name: a Django project that also offers a library
          files: {Dockerfile: *exposed, pyproject.toml: "[project]\nclassifiers = ['Topic :: Software Development']", shop/manage.py: "", shop/core/wsgi.py: ""}
      fail:
        - files: {Dockerfile: "FROM python:3"}
        - files: {Dockerfile: *exposed, pyproject.toml: "[project]\nname = 'django-cart'"}
        - files: {Dockerfile: *exposed, pyproject.toml: "[project]\nclassifiers = ['Topic :: Software Development :: Libraries']"}

  pythonApplication:
    means: The package has runtime dependencies. It is a server, or it is no library and is not built, has an image or uses a web framework.
    detect:
      about: an application's dependencies
      except: *aside
      all:
        - any: [{not: {signal: pythonLibrary}}, {signal: pythonServer}]
        - {dependency: "*", ecosystem: pypi, kind: runtime}
        - {language: python, role: product, except: {about: Sphinx's settings, path: conf.py}}
        - not:
            about: a helper's requirements inside a library
            all:
              - not: {path: "/{pyproject.toml,setup.py,Pipfile,Dockerfile,Containerfile,Procfile,manage.py,app.py,main.py,wsgi.py}"}
              - here-or-above: {signal: pythonLibrary}
        - any:
            - not: *built
            - signal: pythonServer
            - path: ["/{Dockerfile,Containerfile,Procfile,manage.py,src/manage.py}", "/{docker,deploy}/{Docker,Container}file"]
            - {path: /pyproject.toml, query: "$.tool.poetry['package-mode']", matches: ^false$}
            - all:
                - {dependency: [django, flask, fastapi, litestar, streamlit], ecosystem: pypi, kind: runtime}
                - not: {any: [*plugin, {signal: pythonOnIndex}]}
    examples:
      pass:
        - files: {requirements.txt: flask, app.py: ""}
        - files: {Pipfile: "[packages]\nflask = '*'", app.py: ""}
        - name: a server that is also on PyPI
          files: {setup.py: *script, requirements.txt: flask, shop.py: "", Dockerfile: *exposed, README.md: pip install shop}
        - files: {pyproject.toml: "[dependency-groups]\nmain = ['django']", manage.py: ""}
        - files: {pyproject.toml: "[build-system]\nrequires = []\n[project]\ndependencies = ['flask']", app.py: "", docker/Dockerfile: ""}
        - files: {pyproject.toml: "[build-system]\nrequires = []\n[project]\ndependencies = ['fastapi']", app.py: ""}
      fail:
        - files: {requirements.txt: flask, setup.py: "setup(name='a')", a.py: ""}
        - files: {docs/requirements.txt: sphinx, docs/conf.py: ""}
        - files: {requirements.txt: sphinx, source/conf.py: ""}
        - package: snippets
          files: {setup.py: "from setuptools import setup\nsetup(name='a')", a.py: "", snippets/requirements.txt: numpy, snippets/sort.py: ""}

  pythonBuildSystem:
    means: The package's pyproject.toml says what builds it.
    detect:
      about: a [build-system] table with a build-backend in pyproject.toml
      path: /pyproject.toml
      query: $['build-system']['build-backend']
    examples:
      pass:
        - files: {pyproject.toml: "[build-system]\nrequires = ['hatchling']\nbuild-backend = 'hatchling.build'"}
      fail:
        - files: {pyproject.toml: "[build-system]\nrequires = ['setuptools']"}
        - files: {setup.py: setup(), pyproject.toml: "# [build-system]\n[tool.black]"}

  pythonVersion:
    means: A product manifest or a version manager's file names the Python version.
    detect:
      about: requires-python, or a version file such as .python-version
      role: product
      except: *aside
      any:
        - path: pyproject.toml
          query: ["$.project['requires-python']", $.tool.poetry.dependencies.python, $.tool.pixi.dependencies.python, "$.tool.flit.metadata['requires-python']"]
          unless: ^\*?$
        - about: python_requires in setup.py or setup.cfg
          path: [setup.py, setup.cfg]
          text: ^[^#\n]*\b(python[-_]requires|requires[-_]python)["']?\]?\s*[=:][^=]
        - {about: a Python version in a Pipfile, path: Pipfile, text: '^python_(full_)?version\s*='}
        - about: a version such as 3.13 in .python-version or runtime.txt
          path: [.python-version, runtime.txt]
          text: '\d\.\d'
        - about: a line that gives python a version in .tool-versions, mise.toml, pixi.toml or environment.yml
          path: [.tool-versions, "{,.}mise.toml", "**/{,.}mise/config.toml", pixi.toml, "environment.{yml,yaml}"]
          text: ^[ -]*python[ \t=<>~].*\d
    examples:
      pass:
        - files: {pyproject.toml: "[project]\nrequires-python = '>=3.11'"}
        - files: {setup.py: "setup(python_requires='>=3.11')"}
      fail:
        - name: an image, which no installer or linter reads
          files: {Dockerfile: "FROM python:3.13-slim"}
        - files:
            setup.py: "# python_requires='>=3.11'\nsetup(install_requires=['tomli; python_version == \"3.10\"'])"
            setup.cfg: "[mypy]\npython_version = 3.11"
            examples/a/.python-version: "3.13"
        - files: {environment.yml: "dependencies:\n  - python\n  - python-dateutil=2.9"}
        - files: {pyproject.toml: "[tool.poetry.dependencies]\npython = '*'"}

  pythonLockfile:
    means: There is a lock file or a list of requirements that pins every one, in the package's folder or in one above that takes the package in.
    detect:
      about: a lock file, or a requirements file with every line pinned
      any:
        - &pins
          any:
            - path: /{uv.lock,poetry.lock,pdm.lock,Pipfile.lock,pixi.lock,conda-lock.yml,pylock.toml,pylock.*.toml,requirements*.lock}
            - about: a pyproject.toml that pins every dependency
              path: /pyproject.toml
              some-file:
                all:
                  - {query: &needs ["$.project.dependencies[*]", "$['dependency-groups']['main','prod','production','runtime'][*]"]}
                  - not: {about: a dependency that is not pinned, query: *needs, unless: '^[^;]*==[^*;]*(;|$)'}
            - path: ["/{requirements,constraints}*.txt", /requirements/*.txt]
              except: {path: "*{dev,test,docs,doc.,lint,build,optional,extra,tool,typing,mypy,-ci.}*"}
              some-file:
                all:
                  - about: a requirement that is pinned with ==
                    text: ^\w[^#;\n]*==
                  - not:
                      about: a requirement with no version, or with a range
                      text: &loose '^[ \t]*\w[\w.-]*( ?\[[^\]\n]*\])?[ \t]*(\(?[<>~!;#]|== ?[0-9.]+\*|\r?$)|^(-e |\w\S* ?@ ?)?git\+https?://[^@\s]+(@(main|master|develop|HEAD)(#\S*)?)?\r?$'
                  - about: the main list, or one that is made to pin it
                    any:
                      - all:
                          - path: "{requirements,base,common,main}.txt"
                          - not:
                              about: a loose requirement in another list for production
                              here-or-above: {about: a loose requirement, path: "/{requirements/{base,common,prod*},requirements?prod*}.txt", text: *loose}
                      - all:
                          - not: {about: a line that takes in another list, text: '^(-r|--requirement)\b'}
                          - any:
                              - not: {here-or-above: {path: "/{requirements,requirements/{base,common,main}}.txt"}}
                              - path: "*{lock,frozen,freeze,pin}*"
                              # A short list only holds single packages back, or adds a server.
                              - {about: ten pinned requirements, path: "*{constraints,prod}*", text: '(?s)(^\w[^#;\n]*==.*?){10}'}
        - all:
            - here-or-above: *pins
            - not:
                about: a program with loose requirements of its own
                all:
                  - {about: a loose requirement, path: /requirements.txt, text: *loose}
                  - not: {about: a file of constraints, path: /requirements.txt, text: '^(-c|--constraint)\b'}
                  - not: {path: /pyproject.toml}
                  - path: /{Dockerfile,Containerfile,Procfile,manage.py,app.py,main.py,wsgi.py}
            - any:
                - not: {path: /pyproject.toml}
                - not: {here-or-above: {path: "/{uv,poetry,pdm}.lock"}}
                - here-or-above: {about: a workspace or a dependency by path, path: /pyproject.toml, text: 'uv\.workspace|\b(workspace|path) *=|file:'}
    examples:
      pass:
        - package: api
          files: {api/pyproject.toml: "[project]\nname = 'api'", pyproject.toml: "[tool.uv.workspace]\nmembers = ['api']", uv.lock: ""}
        - files: {requirements.txt: "# web\nflask==3.1.0\npsycopg[binary]==3.2.1 ; os_name != 'nt'\n"}
        - files: {pyproject.toml: "[project]\ndependencies = ['flask==3.1.0']"}
        - files: {requirements-docker.txt: "flask==3.1.0\ngit+https://example.org/acme/cart.git@v1\n"}
      fail:
        - files: {pyproject.toml: "[project]\ndependencies = ['flask==3.1.0', 'requests==2.*']"}
        - files: {requirements.txt: "flask==3.1.0\nrequests>=2\n", requirements-dev.txt: pytest==8.4.1}
        - files: {requirements.txt: flask, requirements-optional.txt: redis==5.0.0}
        - files: {requirements/base.txt: flask, requirements/production.txt: "-r base.txt\ngunicorn==23.0.0"}
        - files: {requirements.txt: flask, constraints.txt: urllib3==1.26.20}
        - files: {requirements/base.txt: flask==3.1.0, requirements/production.txt: "-r base.txt\ngunicorn"}
        - package: worker
          files: {requirements.txt: flask==3.1.0, worker/requirements.txt: celery, worker/main.py: ""}
        - name: a lock file that does not hold the project below it
          package: api
          files: {api/pyproject.toml: "[project]\nname = 'api'", pyproject.toml: "[project]\nname = 'docs'", uv.lock: ""}
        - files: {pyproject.toml: "[project]\ndependencies = ['flask']", requirements-build.txt: wheel==0.45.0}
        - files: {requirements.txt: "flask==3.1.0\ngit+https://example.org/acme/cart.git\n"}
        - files:
            requirements.txt: |
              flask==3.1.0
              celery==5.*
        - name: a short list for production beside a loose one
          files: {requirements/base.txt: "flask\n", requirements/prod.txt: "uwsgi==2.0.22\n"}

  pythonCiUsesUvLock:
    means: There is a uv.lock, and CI runs `uv sync` or `uv run`. With one at the root, tests without hashed requirements count too.
    detect:
      all:
        - {path: "/{,*/,*/*/}uv.lock", role: [product, generated], except: *aside}
        - any:
            - {about: uv sync or uv run in CI, runs: {tool: uv, purpose: install, counts: ever}}
            - all:
                - path: /uv.lock
                - runs: {purpose: test, ecosystem: pypi}
                - not: {about: requirements that were exported with their hashes, runs: {with: --require-hashes}}
    examples:
      pass:
        - files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [uv run pytest]}"}
        - files: {backend/uv.lock: "", .gitlab-ci.yml: "a: {script: [cd backend, uv run pytest]}"}
        - name: tests that ignore the lock file
          files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [pip install ., pytest]}"}
      fail:
        - files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [pip install --require-hashes -r test.txt, pytest]}"}
        - files: {.gitlab-ci.yml: "a: {script: [uv run pytest]}"}

  pythonLockedInstall:
    means: >-
      CI checks uv.lock, or keeps to it and no job repairs it before its checks. A job may try newer versions on purpose.
      A release or an image that keeps to it counts only if no change is checked without.
    detect:
      about: uv with --locked or --frozen in CI
      any:
        - runs: {tool: uv, with: lock, purpose: check-lock}
        - all:
            - except: &images {about: image builds, path: ["{docker,container}file*", "*.{docker,container}file"]}
              not: {about: a plain uv sync or uv run before a job's checks, runs: {tool: uv, purpose: repair-lock}}
            - any:
                - {except: *images, runs: {tool: uv, purpose: install-locked}}
                - all:
                    - {about: tox-uv's runner for lock files, path: "/{tox.ini,tox.toml,pyproject.toml}", text: '^[^#\n]*uv-venv-lock-runner'}
                    - runs: tox
                    - not: {except: *images, runs: {tool: uv, purpose: install}}
                - all:
                    - runs: {tool: uv, purpose: install-locked, counts: ever}
                    - not: {except: *images, runs: {tool: uv, purpose: install}}
    examples:
      pass:
        - files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [uv sync --locked, uv run pytest]}\nb: {script: [uv sync -U, uv run pytest]}"}
        - name: the tests of another repository
          files:
            uv.lock: ""
            .github/workflows/ci.yml: |
              on: push
              jobs:
                own: {steps: [{run: uv run --locked pytest}]}
                other: {steps: [{uses: actions/checkout@v5, with: {repository: acme/plugin}}, {run: uv run pytest}]}
        - files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [uv lock --check]}\nb: {script: [uv run pytest]}"}
        - files: {.gitlab-ci.yml: "a: {script: [uv sync --frozen, uv run --no-sync pytest]}"}
        - files: {.gitlab-ci.yml: "a: {script: [tox]}", tox.ini: "[testenv]\nrunner = uv-venv-lock-runner\ncommands = pytest"}
        - files: {.gitlab-ci.yml: "a: {script: [docker build .]}", Dockerfile: "FROM python:3\nRUN uv sync --locked"}
        - files: {.github/workflows/ci.yml: "{on: push, env: {UV_FROZEN: true}, jobs: {a: {steps: [{run: uv run pytest}]}}}"}
      fail:
        - files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [uv sync --frozen, uv run pytest]}"}
        - files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [uv export --frozen]}\nb: {script: [uv run pytest]}"}
        - files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [tox]}", tox.ini: "[testenv]\ncommands = pytest"}
        - name: a check that comes after the repair
          files: {uv.lock: "", .gitlab-ci.yml: "a: {script: [uv run ruff check, uv lock --check]}"}
        - files: {.gitlab-ci.yml: "# UV_LOCKED: 1\na: {script: [uv sync, cargo build --locked]}"}
        - files: {.gitlab-ci.yml: "a: {script: [uv sync, docker build .]}", Dockerfile: "FROM python:3\nRUN uv sync --locked"}

  pythonCiLints:
    means: CI runs a Python linter, or pre-commit.ci is set up to.
    detect:
      about: Ruff, Flake8, Pylint or another linter in CI
      any:
        - runs: {purpose: lint, ecosystem: pypi}
        - all:
            - about: a linter's plugin among pytest's options
              path: &pytest /{pytest.ini,setup.cfg,pyproject.toml,tox.ini}
              text: ^(addopts\b.*|[ \t]+["']?)--(flake8|flakes|pylint|ruff)([^\w-]|$)
            - runs: pytest
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [uv run ruff check .]}"}
        - files: {.gitlab-ci.yml: "a: {script: [pytest]}", pytest.ini: "[pytest]\naddopts = -q --flake8"}
        - files: {.pre-commit-config.yaml: "{ci: {autofix_prs: false}, repos: [{hooks: [{id: ruff}]}]}"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [pip install flake8, ruff format --check]}"}
        - name: a hook that only runs on a laptop
          files: {.pre-commit-config.yaml: "repos: [{hooks: [{id: ruff}]}]"}

  pythonPreCommitService:
    means: The pre-commit.ci service runs the hooks, going by their settings or a badge.
    detect:
      any:
        - {path: &hooks "/.pre-commit-config.{yaml,yml}", query: $.ci}
        - {path: /readme*, text: results\.pre-commit\.ci/}
    examples:
      pass:
        - files: {.pre-commit-config.yaml: "ci: {autoupdate_schedule: monthly}"}
      fail:
        - files: {.pre-commit-config.yaml: "repos: []"}

  pythonFormatter:
    means: A formatter is a hook or a development dependency, is configured, runs in CI or is asked of contributors.
    detect:
      about: Ruff's formatter, Black or another formatter
      any:
        - {path: [*hooks, /prek.toml], query: "$.repos[*].hooks[*].id", matches: ^(ruff-format|black|black-jupyter|yapf|autopep8|pyink|ufmt|darker|blue)$}
        - {path: pyproject.toml, except: *aside, query: ["$.tool['black','yapf','autopep8','pyink']", $.tool.ruff.format]}
        - {path: "{,.}ruff.toml", except: *aside, query: $.format}
        - path: /.style.yapf
        - about: a formatter in the editor's shared settings
          path: /.vscode/settings.json
          text: '^[^/\n]*"editor\.defaultFormatter": *"(charliermarsh\.ruff|ms-python\.(black-formatter|autopep8))"'
        - {path: /setup.cfg, text: '^\[yapf\]'}
        - about: a formatter among the extras of setup.py
          path: /setup.py
          text: ^[^#\n]*["'](black|yapf|autopep8)[ <>=~\["']
        - about: ruff format or black in a hook, task or script
          path: [*hooks, /Makefile, /justfile, /tox.ini, /pyproject.toml, /hatch.toml, "/Taskfile.{yml,yaml}", "scripts/*", "/{noxfile,tasks,duties}.py", "/{,.}mise.toml"]
          text: ^[^#\n]*\b(ruff( |["'], ["'])format\b|black (--check|--diff|\{posargs|\.(\s|$))|entry:.*\bblack\b)
        - all:
            # Where no file names a formatter, computed requirements and shared pipelines leave nothing open.
            - about: a formatter's name in a manifest, a pipeline or a task
              path: ["*.{toml,cfg,ini,in,yml,yaml,sh,mk}", "**/*require*{,/*}.txt", "{setup,noxfile,tasks}.py", "{Make,just,Jenkins,Pip}file", "scripts/*"]
              text: ^[^#\n]*\b(black|ruff|yapf|autopep8|pyink|ufmt|darker|(hatch|rye|uv|trunk) (fmt|format))\b
            - any:
                - {dependency: [black, yapf, autopep8, pyink, ufmt], ecosystem: pypi, except: *aside}
                - runs: {purpose: format, ecosystem: pypi, counts: ever}
        - about: a contributing guide that asks for Ruff or Black
          path: ["/{,.github/}contributing.{md,rst}", "/{docs,doc}/**/{contributing,contribute,development}.{md,rst}"]
          text: (?i)\bformat.*\b(ruff|black)\b|\b(ruff|black)\b.*\bformat
    examples:
      pass:
        - files: {.pre-commit-config.yaml: "repos: [{hooks: [{id: ruff-format}]}]"}
        - files: {.pre-commit-config.yaml: "repos: [{hooks: [{id: style, entry: poetry run black}]}]"}
        - files: {.gitlab-ci.yml: "a: {script: [black --check .]}"}
        - files: {noxfile.py: 'session.run("ruff", "format")'}
        - files: {setup.py: "setup(extras_require={'dev': ['black>=24']})"}
        - files: {CONTRIBUTING.md: Format your code with Ruff.}
        - files: {.vscode/settings.json: '{"[python]": {"editor.defaultFormatter": "charliermarsh.ruff"}}'}
      fail:
        - files: {setup.py: "setup(install_requires=read())", setup.cfg: "[flake8]\n# unlike black\n"}
        - name: Ruff as a linter only
          files: {pyproject.toml: "[tool.ruff.lint]\nselect = ['F']", .gitlab-ci.yml: "a: {script: [ruff check]}"}

  pythonAnnotations:
    means: A product file annotates the results of three functions or more, or their parameters for a framework that reads those.
    detect:
      about: type annotations in product code
      role: product
      except: *aside
      any:
        - {about: three annotated results, language: python, text: '(?s)(^[ \t]*((async )?def [^\n]*)?\) -> [^\n]+:.*?){3}'}
        - all:
            - {dependency: [fastapi, typer, litestar, django-ninja, sqlmodel], ecosystem: pypi}
            - {about: three annotated parameters, language: python, text: '(?s)(def \w+\(\s*(\w+,\s*)*\w+: [A-Za-z].*?){3}'}
    examples:
      pass:
        - files: {a.py: "def a() -> int: ...\ndef b() -> int: ...\nasync def c(\n    x,\n) -> None: ...\n"}
        - files: {requirements.txt: fastapi, a.py: "def a(x: int): ...\ndef b(x, y: str): ...\nasync def c(\n    x: Cart,\n): ...\n"}
      fail:
        - files: {a.py: "def a() -> int: ...\n# def b() -> int: ...\n# def c() -> int: ...\n"}

  pythonCiChecksTypes:
    means: CI runs a type checker, or pre-commit.ci is set up to.
    detect:
      about: mypy, Pyright or another type checker in CI
      any:
        - runs: {purpose: check-types, ecosystem: pypi}
        - all:
            - {about: mypy's plugin among pytest's options, path: *pytest, text: '^(addopts\b.*|[ \t]+["'']?)--mypy([^\w-]|$)'}
            - runs: pytest
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [tox]}", tox.ini: "[tox]\nenvlist = typing\n[testenv:typing]\ncommands = mypy src\n"}
        - files: {.gitlab-ci.yml: "a: {script: [pytest]}", pytest.ini: "[pytest]\naddopts =\n  --mypy\n"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [python -m pip install mypy]}", mypy.ini: "[mypy]"}

  pythonAnnotatedLibrary:
    means: The package is a library with annotations and an importable folder, and not only a command-line tool or a server.
    detect:
      all:
        - signal: pythonLibrary
        - {path: __init__.py, role: product, except: *aside}
        - any:
            - signal: pythonTypedMarker
            - all:
                - not: {signal: pythonServer}
                # A package with a command may have no importable interface, unless it says so.
                - any:
                    - not: *command
                    - all:
                        - any:
                            - {about: a classifier for libraries, path: *manifests, text: "Software Development :: Libraries|Typing :: Typed"}
                            - {about: an import in the README, path: /readme*, text: '^[ \t]*(>>> )?(from [\w.]+ import [\w(*]|import [\w.]+( as \w+)?\r?$)'}
                        - not: {path: /Dockerfile}
                    - about: a reference of classes and modules in the manual
                      path: "/{doc,docs}/**/*.{rst,md}"
                      text: '^(\.\. auto(class|module)::|::: \w+\.\w)'
                - any:
                    - not:
                        about: a module with many functions and no annotations
                        language: python
                        role: product
                        except: *aside
                        some-file:
                          all: [{about: ten functions without annotations, text: '(?s)(^[ \t]*def \w+\([^:\n]*\):.*?){10}'}, {not: {text: '\) -> '}}]
                    - about: the settings of a type checker
                      any:
                        - path: /{mypy.ini,.mypy.ini,pyrightconfig.json,ty.toml,pyrefly.toml}
                        - {about: a table for a type checker, path: *manifests, text: '^\[(tool\.)?(mypy|pyright|basedpyright|ty|pyrefly)\b'}
                    - {about: a module with twenty annotated results, language: python, role: product, except: *aside, text: '(?s)(\) -> .*?){20}'}
        - signal: pythonAnnotations
    examples:
      pass:
        - files: {setup.py: *script, a/__init__.py: &typed "def a() -> int: ...\ndef b() -> int: ...\ndef c() -> int: ...\n"}
        - files: {setup.py: "from setuptools import setup\nsetup(entry_points={'console_scripts': []})", a/__init__.py: *typed, a/py.typed: ""}
        - files: {setup.py: "from setuptools import setup\nsetup(entry_points={'console_scripts': []})", a/__init__.py: *typed, README.md: "from a import b"}
        - files: {setup.py: "from setuptools import setup\nsetup(entry_points={'console_scripts': []})", a/__init__.py: *typed, README.md: "import a.b as c"}
        - files: {setup.py: "from setuptools import setup\nsetup(entry_points={'console_scripts': []})", a/__init__.py: *typed, docs/api.rst: ".. autoclass:: a.Cart"}
        - name: much annotated code beside an old module
          files:
            setup.py: *script
            a/old.py: &untyped "def a():\ndef b():\ndef c():\ndef d():\ndef e():\ndef f():\ndef g():\ndef h():\ndef i():\ndef j():\n"
            a/__init__.py: "def a() -> T: 0\ndef b() -> T: 0\ndef c() -> T: 0\ndef d() -> T: 0\ndef e() -> T: 0\n\
              def f() -> T: 0\ndef g() -> T: 0\ndef h() -> T: 0\ndef i() -> T: 0\ndef j() -> T: 0\n\
              def k() -> T: 0\ndef l() -> T: 0\ndef m() -> T: 0\ndef n() -> T: 0\ndef o() -> T: 0\n\
              def p() -> T: 0\ndef q() -> T: 0\ndef r() -> T: 0\ndef s() -> T: 0\ndef t() -> T: 0\n"
      fail:
        - name: a few annotations in code without, and no type checker
          files:
            setup.py: *script
            a/__init__.py: *typed
            a/old.py: *untyped
        - name: a single module cannot carry a marker
          files: {setup.py: *script, a.py: *typed}
        - files: {setup.py: "from setuptools import setup\nsetup(entry_points={'console_scripts': ['a=a:a']})", a/__init__.py: *typed}

  pythonTypedMarker:
    means: There is a py.typed file among the product files, inside what is imported.
    detect:
      about: a py.typed marker
      role: product
      any:
        - {path: py.typed, except: [{role: sample}, {about: a marker outside the importable folder, path: "/{,src/}py.typed"}]}
        - all: [{path: "/{,src/}py.typed"}, {path: "/{,src/}__init__.py"}]
    examples:
      pass:
        - files: {src/shop/py.typed: ""}
      fail:
        - files: {src/shop/__init__.py: "", src/shop/_vendor/six/py.typed: ""}
        - files: {src/shop/__init__.py: "", py.typed: "", src/py.typed: "", examples/a/py.typed: ""}

  pythonSetupScript:
    means: There is a setup.py that calls setup.
    detect: {about: a setup.py, path: setup.py, role: product, except: *aside, text: '^([ \t]*|if __name__.*: *)(\w+ = )?(\S+\.)?setup ?\('}
    examples:
      pass:
        - files: {setup.py: setup()}
        - files: {setup.py: '__import__("setuptools").setup()'}
      fail:
        - files: {shop/setup.py: "def setup(app): ..."}

  pythonCiRunsSetupScript:
    means: CI runs setup.py to install, test, package or upload.
    detect:
      about: a deprecated setup.py command in CI
      runs: {tool: setup.py, with: ...install|develop|test|pytest|nosetests|sdist|bdist*|upload|register, counts: ever}
    examples:
      pass:
        - files: {.gitlab-ci.yml: "a: {script: [python setup.py sdist bdist_wheel]}"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [python -m build, python setup.py build_ext -i, flake8 setup.py test]}"}

  pythonPublishesFromGithub:
    means: CI uploads releases to PyPI. That is seen best in GitHub's workflows.
    detect:
      about: an upload to PyPI in CI
      any:
        - path: &workflows /.{github,forgejo,gitea}/workflows/*.{yml,yaml}
          all:
            - any:
                - &password
                  about: a secret that is given to an upload as its password
                  query:
                    - $.jobs.*.steps[?@.with.password && search(@.uses, 'pypi-publish') && !@.with['repository-url'] && !@.with.repository_url].with.password
                    - $..env['TWINE_PASSWORD','UV_PUBLISH_TOKEN','UV_PUBLISH_PASSWORD','POETRY_PYPI_TOKEN_PYPI','POETRY_HTTP_BASIC_PYPI_PASSWORD','FLIT_PASSWORD','HATCH_INDEX_AUTH','PDM_PUBLISH_PASSWORD','MATURIN_PYPI_TOKEN']
                  matches: \b(secrets|env)\.|\bsteps\.[\w-]*(vault|secret)|\boutputs\.\w*(PYPI|pypi)
                  unless: &trial (?i)^[^&|]*(\b|_)test[^&|]*$|mint
                - about: a PyPI token that is handed to a release
                  query: ["$..['env','with','secrets']['PYPI_TOKEN','PYPI_API_TOKEN','pypi_token','pypi-token']"]
                  matches: \bsecrets\.
                  unless: *trial
            - not: {about: another index, text: '(?i)repository[-_]url|publish[-_]url|twine_repository|--repo|(upload|publish).* -r '}
        - path: [*workflows, "/.{gitlab-ci,woodpecker,drone}.{yml,yaml}", "/{.circleci,.woodpecker,.gitlab,.gitlab/ci,ci}/*.{yml,yaml}", "*azure-pipelines*", /Jenkinsfile]
          some-file:
            all:
              # An upload needs a password or an identity.
              - {about: a word for publishing in a pipeline, text: '(?i)pypi|publish|twine|flit_|hatch_index|id.token|secrets: inherit'}
              - runs: &upload {purpose: publish, ecosystem: pypi, counts: ever}
        - {about: a deployment to PyPI on Travis, path: /.travis.yml, text: '^[ -]*provider:\W+pypi'}
    examples:
      pass:
        - files: {.github/workflows/a.yml: "{on: push, jobs: {a: {steps: [{run: uv publish}]}}}"}
        - files: {.gitlab-ci.yml: "a: {script: [twine upload dist/*]}"}
        - files: {.woodpecker.yml: "steps: {a: {image: python, commands: [poetry publish -r pypi]}}"}
        - files: {.forgejo/workflows/a.yml: "{on: push, env: {PYPI_TOKEN: '${{ secrets.A }}'}, jobs: {a: {steps: [{run: ./release}]}}}"}
        - name: a script of the project's own is handed the password
          files: {.github/workflows/a.yml: "{on: push, env: {TWINE_PASSWORD: '${{ secrets.A }}'}, jobs: {a: {steps: [{run: ./release}]}}}"}
      fail:
        - files: {.github/workflows/a.yml: "{on: release, jobs: {a: {uses: acme/ci/.github/workflows/image.yml@v1}}}"}
        - name: only the index for trials
          files:
            .github/workflows/a.yml: |
              on: push
              jobs: {a: {steps: [{uses: pypa/gh-action-pypi-publish@v1, with: {repository-url: "https://test.pypi.org/legacy/"}}]}}
        - name: a private index
          files: {.github/workflows/a.yml: "{on: push, jobs: {a: {steps: [{run: twine upload -r internal dist/*}]}}}"}

  pythonTrustedPublishing:
    means: A pipeline that publishes may ask for an identity token, and none hands a stored PyPI secret to an upload.
    detect:
      all:
        - not:
            about: a stored PyPI token
            path: *workflows
            any:
              - about: a secret that is named as a PyPI token
                query: ["$..['env','with','secrets'].*", $..run]
                matches: (?i)\bsecrets\.(\w*(pypi|twine)|(poetry|uv|flit|hatch|pdm)_publish)
                unless: (?i)\bsecrets\.((\w*(_|pypi))?test|\w*(staging|private|url|repo|user|webhook))
              - *password
              - about: a secret on the command line of an upload
                query: $..run
                matches: (twine upload|(uv|poetry|pdm|hatch|flit) publish) .*(--token|--password|--auth|-[pPat])[ ="']+\$\{\{ *secrets\.
                unless: (?i)test|--repo|--publish-url| -r\b
        - about: an identity token in a pipeline that publishes
          path: ["/.{github/workflows,circleci}/*.{yml,yaml}", /.gitlab-ci.yml]
          some-file:
            all:
              - any:
                  - query: ["$.permissions['id-token']", "$.jobs.*.permissions['id-token']", $.permissions, $.jobs.*.permissions]
                    matches: ^write(-all)?$
                  - {about: an identity token on GitLab or CircleCI, text: PYPI_ID_TOKEN|oidc get}
              - any:
                  - runs: {tool: [twine, uv, pdm], purpose: publish, counts: ever}
                  # Poetry, Hatch and Flit cannot exchange the identity for a token themselves.
                  - all: [{about: a step that mints a token, text: mint}, {runs: *upload}]
    examples:
      pass:
        - files: {.github/workflows/a.yml: "{on: push, jobs: {a: {permissions: {id-token: write}, steps: [{run: uv publish}]}}}"}
        - files: {.gitlab-ci.yml: "a: {id_tokens: {PYPI_ID_TOKEN: {aud: pypi}}, script: [twine upload dist/*]}"}
      fail:
        - files: {.gitlab-ci.yml: "a: {script: [twine upload dist/*]}"}
        - name: an identity that the uploader cannot use
          files: {.github/workflows/a.yml: "{on: push, jobs: {a: {permissions: {id-token: write}, steps: [{run: poetry publish}]}}}"}
        - files:
            .github/workflows/a.yml: |
              on: push
              permissions: {id-token: write}
              jobs: {a: {steps: [{uses: pypa/gh-action-pypi-publish@v1, with: {password: "${{ secrets.PYTEST_SHOP }}"}}]}}
        - files:
            .github/workflows/a.yml: |
              on: push
              permissions: {id-token: write}
              jobs: {a: {steps: [{run: "uv publish --token ${{ secrets.SHOP_PYPI }}"}]}}
        - name: a token under any name
          files:
            .github/workflows/a.yml: |
              on: push
              permissions: {id-token: write}
              jobs: {a: {steps: [{uses: pypa/gh-action-pypi-publish@v1, with: {password: "${{ secrets.UPLOAD }}"}}]}}
        - files:
            .github/workflows/a.yml: "jobs: {a: {steps: [{run: twine upload dist/*}]}}"
            .github/workflows/pages.yml: "{name: Publish the docs, permissions: {id-token: write}}"
        - files:
            .github/workflows/a.yml: "permissions: {id-token: write}\nenv:\n  TWINE_PASSWORD: ${{ secrets.PYPI_API_TOKEN }}"
        - files:
            .github/workflows/ci.yml: |
              permissions: {id-token: write}
              on: push
              jobs:
                a:
                  steps:
                    - run: uv publish --token ${{ secrets.RELEASE }}

  pythonCommittedVirtualenv:
    means: A virtual environment is committed at the root or up to two folders down, outside tests.
    detect:
      about: a virtual environment's pyvenv.cfg
      role: [product, vendored, generated]
      path: /{,*/,*/*/}{pyvenv.cfg,{bin,Scripts}/activate_this.py}
      except: {folder: "/(tests?|fixtures?|test-?data)/"}
    examples:
      pass:
        - files: {requirements.txt: flask, venv/pyvenv.cfg: home = /usr/bin}
        - files: {requirements.txt: flask, env/bin/activate_this.py: ""}
      fail:
        - files: {tests/venv/pyvenv.cfg: home = /usr/bin}
