tools:
  python:
    names: [pypy, py]
    values: [-c, -W, -X]
    joins: [-c, -m, -W, -X]
    uses: {follows: script}
  pip:
    ecosystem: pypi
    uses: [{when: install, does: install}, {when: install --require-hashes, does: install-locked}]
  uv:
    ecosystem: pypi
    values: [--with, --with-requirements, --with-editable, -w, --from, -p, --python, --group, --only-group, --no-group, --extra, --env-file,
      --index, --default-index, --index-url, --extra-index-url, --resolution, --exclude-newer, --prerelease, --config-file,
      --cache-dir, --publish-url, --token, -c, --constraints, --python-preference, --color, --link-mode, --no-extra, -P,
      --upgrade-package, --reinstall-package, --no-install-package, --index-strategy, --python-platform, -f, --find-links,
      --refresh-package, --no-build-package, --no-binary-package, --exclude-newer-package, --no-build-isolation-package, --torch-backend]
    lock-files: uv.lock
    folder: [--directory]
    package: [--package, --project]
    every-package: --all-packages
    uses:
      - {when: [lock|sync --upgrade|-U, pip compile --upgrade|-U], does: update}
      - {when: lock, unless: [--locked|--check|--check-exists|--frozen|--dry-run|--script|--upgrade|-U, $UV_LOCKED=1|true|True|yes], does: repair-lock}
      - {when: sync|run, unless: [--no-project|--no-sync|--script, run $UV_NO_SYNC=1|true|True|yes], does: install}
      - {when: [--locked, lock|sync --check, sync|run|export $UV_LOCKED=1|true|True|yes], unless: [tool, --frozen|--no-sync], does: check-lock}
      - when: sync|run
        unless:
          - --locked|--frozen|--check|--no-project|--no-sync|--script|--isolated|--no-sources
          - --upgrade|-U|--upgrade-package|-P|--resolution|--prerelease|--exclude-newer
          - $UV_LOCKED=1|true|True|yes
          - $UV_FROZEN=1|true|True|yes
          - $UV_RESOLUTION=*
          - run $UV_NO_SYNC=1|true|True|yes
        does: repair-lock
      - {when: check, does: check-types}
      - {when: [--locked|--frozen, lock --check, sync|run|export $UV_LOCKED=1|true|True|yes, sync|run|export $UV_FROZEN=1|true|True|yes], unless: [tool], does: install-locked}
      - {when: format, does: format}
      - {when: format --check|--diff, does: check-format}
      - {when: audit, does: audit}
      - {when: publish, unless: [--dry-run|--publish-url|--index, $UV_PUBLISH_URL=*://*], does: publish}
      - when: [publish --index=pypi|--publish-url=https://upload.pypi.org/*, publish $UV_PUBLISH_URL=https://upload.pypi.org/*]
        unless: --dry-run
        does: publish
      - {when: [run, tool run], follows: command}
  uvx:
    values: [--with, --with-requirements, -w, --from, -p, --python, -c, --constraints, --index, --with-editable, --default-index,
      --index-url, --python-preference, --exclude-newer, --constraint]
    folder: --directory
    uses: {follows: command}
  pip-compile:
    ecosystem: pypi
    uses: {when: --upgrade|-U, does: update}
  pipx:
    values: [--spec, --python, --pip-args]
    uses: {when: run, follows: command}
  poetry:
    ecosystem: pypi
    values: [-r, --repository]
    folder: [-C, --directory, -P, --project]
    uses:
      - {when: update|upgrade, unless: update|upgrade *, does: update}
      - {when: install|sync, does: [install]}
      - {when: [sync, check --lock, lock --check], does: install-locked}
      - {when: publish, unless: --dry-run|-r|--repository, does: publish}
      - &to-pypi {when: publish -r=pypi|--repository=pypi, unless: --dry-run, does: publish}
      - {when: run, follows: command}
  pipenv:
    ecosystem: pypi
    uses:
      - {when: update|upgrade, unless: update|upgrade *, does: update}
      - {when: install|sync, does: install}
      - {when: [sync, verify, install --deploy], does: install-locked}
      - {when: run, follows: toml-task}
  rye:
    ecosystem: pypi
    values: [-r, --repository]
    uses:
      - {when: sync, does: install}
      - {when: sync --no-lock, does: install-locked}
      - {when: test, does: test}
      - {when: lint, does: lint}
      - {when: fmt|format, does: format}
      - {when: fmt|format --check, does: check-format}
      - {when: publish, unless: -r|--repository, does: publish}
      - {when: run, follows: toml-task}
  pdm:
    ecosystem: pypi
    values: [-r, --repository]
    folder: [-p, --project]
    uses:
      - {when: update|upgrade, unless: update|upgrade *, does: update}
      - {when: install|sync, does: install}
      - {when: [sync, install --frozen-lockfile|--check, lock --check], does: install-locked}
      - {when: publish, unless: -r|--repository, does: publish}
      - *to-pypi
      - {when: run, follows: toml-task}
      - {unless: [install|sync|lock|add|build|publish|export|use|update|venv|config|self], follows: toml-task}
  hatch:
    ecosystem: pypi
    values: [-e, --env, -r, --repo, -i, --include, -py, --python]
    uses:
      - {when: test, unless: -s|--show, does: test}
      - {when: fmt, unless: -f|--formatter, does: lint}
      - {when: fmt, unless: -l|--linter, does: format}
      - {when: fmt --check, unless: -l|--linter, does: check-format}
      - {when: check, unless: check fmt|types, does: lint}
      - {when: check, unless: check code|types, does: format}
      - {when: check, unless: [check code|types, --fix], does: check-format}
      - {when: check, unless: check code|fmt, does: check-types}
      - {when: publish, unless: -r|--repo, does: publish}
      - {when: [run, env run], follows: toml-task}
  pixi:
    values: [-e, --environment]
    folder: --manifest-path
    uses: {when: run|r, follows: toml-task}
  poe:
    names: poethepoet
    folder: [-C, --directory]
    uses: {unless: -d|--dry-run, follows: toml-task}
  taskipy:
    uses: {unless: -l|--list, follows: toml-task}
  tox:
    values: [-e, -m, -f, -c, --conf, -x, --override, --installpkg, --workdir, --root, --result-json, --skip-env, --discover, --runner, --colored]
    uses: {unless: [--notest|-n|-l|-a|-lv|-av|--listenvs|--listenvs-all|--showconfig|--devenv, list|l|config|c|devenv|d|depends|de|quickstart|q|exec|e|schema], follows: tox}
  nox:
    names: noxfile.py
    committed: true
    values: [-f, --noxfile, -s, -e, --session, --sessions, -t, --tags, -p, --python, -P, --force-python, -k, --keywords, -db, --default-venv-backend]
    uses: {unless: -l|--list|--list-sessions|--install-only, follows: nox}
  invoke:
    names: inv
    values: [-c, --collection, -r, --search-root, -f, --config]
    never-fails: --warn-only
    uses: {unless: -l|--list|-R|--dry, follows: program}
  duty:
    uses: {follows: script, tasks: duties.py}
  coverage:
    values: [--source, --omit, --include, --rcfile, --data-file, --context, --concurrency, --debug]
    uses: {when: run, follows: script}
  slipcover:
    values: [--source, --omit, --out, --fail-under]
    uses: {follows: script}
  pifpaf:
    values: [-e, --env-prefix, --port]
    uses: [{when: run --, follows: command, after: --}, {when: run, follows: command, skip: 1}]
  pytest:
    names: [py.test]
    ecosystem: pypi
    values: [-c, -k, -m, -n, -p, -o, -W, --cov, --cov-report, --junitxml, --junit-xml, --rootdir, --ignore, --deselect]
    options-from: PYTEST_ADDOPTS
    every-package: ""
    uses:
      - {unless: --collect-only|--co|--collectonly|--fixtures|--markers|--setup-plan|--benchmark-only|--codspeed, does: test}
      - {when: --mypy|--pyright, does: check-types}
      - {when: --flake8|--flakes|--pylint|--ruff, does: lint}
  unittest:
    names: [nosetests, nose2, trial, doctest, green, behave, robot, ward, zope-testrunner, xmlrunner, nose,
      twisted.trial, zope.testrunner, unittest-parallel, unittest_parallel, tornado.testing, testtools.run, xdoctest, pabot]
    ecosystem: pypi
    uses: {does: test}
  stestr:
    names: testr
    ecosystem: pypi
    values: [-c, --config, --test-path, --top-dir, -d]
    uses: {when: run, does: test}
  molecule:
    ecosystem: pypi
    uses: {when: test|verify, does: test}
  bench:
    ecosystem: pypi
    values: [--site]
    uses: {when: run-tests|run-parallel-tests, does: test}
  manage.py:
    names: [django-admin, django, "*-manage"]
    ecosystem: pypi
    committed: true
    uses: {when: test, does: test}
  setup.py:
    ecosystem: pypi
    committed: true
    uses: [{when: ...test|pytest|nosetests, does: test}, {when: ...flake8, does: lint}, {when: ...upload, does: publish}]
  ruff:
    ecosystem: pypi
    values: [--config, --select, --extend-select, --ignore, --output-format, --target-version]
    every-package: ""
    never-fails: --exit-zero|-e
    uses:
      - {unless: [format|rule|config|linter|clean|server|analyze, --show-files|--show-settings|--fix-only|--add-noqa|--select=I|--select=I001], does: lint}
      - {when: format, does: format}
      - {when: format --check|--diff|--exit-non-zero-on-format, does: check-format}
  flake8:
    names: [pylint, pyflakes, prospector, pylama, pflake8, flakeheaven, flakehell, flake8p, pycodestyle, pylint_runner, pylint-fail-under]
    ecosystem: pypi
    values: [--fail-under]
    every-package: ""
    never-fails: --exit-zero|--fail-under=0
    uses: {unless: --generate-rcfile|--generate-toml-config|--list-msgs|--bug-report, does: lint}
  fixit:
    ecosystem: pypi
    uses: {when: lint, does: lint}
  black:
    names: [pyink, yapf, autopep8, darker, blue]
    ecosystem: pypi
    every-package: ""
    uses: [{does: format}, {when: --check|--exit-code, does: check-format}]
  ufmt:
    ecosystem: pypi
    uses: [{does: format}, {when: check|diff, does: check-format}]
  mypy:
    names: [dmypy, pyright, basedpyright, pytype, pyre, basedmypy, pyanalyze, pycroscope, zmypy]
    ecosystem: pypi
    uses: {unless: [start|stop|status|kill|init, --createstub], does: check-types}
  mypy-baseline:
    relays: true
  ty:
    names: [pyrefly, zuban]
    ecosystem: pypi
    never-fails: --exit-zero
    uses: {when: check|mypy, does: check-types}
  cibuildwheel:
    ecosystem: pypi
    values: [--config-file, --platform, --archs, --only, --output-dir, --enable]
    uses: {unless: --print-build-identifiers, follows: cibuildwheel}
  nbqa:
    uses: {follows: command}
  spin:
    ecosystem: pypi
    uses: [{when: test, does: test}, {when: lint, does: lint}, {when: mypy, does: check-types}]
  ansible-test:
    ecosystem: pypi
    uses: [{when: units|integration, does: test}, {when: sanity, does: lint}]
  bandit:
    names: bandit-baseline
    ecosystem: pypi
    uses: {does: scan}
  pip-audit:
    names: [pip_audit, safety]
    ecosystem: pypi
    uses: {does: audit}
  twine:
    ecosystem: pypi
    values: [-r, --repository, --repository-url]
    uses:
      - {when: upload, unless: [-r|--repository|--repository-url, $TWINE_REPOSITORY_URL=*://*, $TWINE_REPOSITORY=test*], does: publish}
      - {when: [upload -r=pypi|--repository=pypi, upload $TWINE_REPOSITORY_URL=https://upload.pypi.org/*], does: publish}
      - {when: upload --repository-url=*, unless: --repository-url=*://*, does: publish}
      - {when: upload --repository-url=https://upload.pypi.org/*, does: publish}
  flit:
    ecosystem: pypi
    values: [--repository]
    uses: [{when: publish, unless: --repository, does: publish}, *to-pypi]

actions:
  astral-sh/ruff-action: ruff {args:check}
  chartboost/ruff-action: ruff {args:check}
  psf/black: black {options:--check}
  rickstaa/action-black: black {black_args:--check}
  "*/action-ruff": ruff check
  "*/ruff-action": ruff {args:check}
  facebook/pyrefly: pyrefly check
  pypa/cibuildwheel: cibuildwheel {package-dir:.} --config-file={config-file}
  py-actions/flake8: flake8 {args}
  "*/action-flake8": flake8
  "*/actions-flake8": flake8
  "*/black-action": black {args:--check}
  "*/action-pylint": pylint
  "*/action-mypy": mypy
  jpetrucciani/mypy-check: mypy
  python/mypy: mypy
  pycqa/bandit-action: bandit
  pypa/gh-action-pip-audit: pip-audit
  pypa/gh-action-pypi-publish: |
    test '{repository_url:none}' != none || twine upload --repository-url='{repository-url:https://upload.pypi.org/legacy/}'
    test '{repository_url:none}' = none || twine upload --repository-url='{repository_url}'
  "*/mypy-github-action": mypy
  "*/pyright-action": pyright
  jrubics/poetry-publish: poetry publish --repository='{repository_name:pypi}'
  asottile/workflows/.github/workflows/tox.yml: tox -e py
  pavelzw/pytest-action: pytest
  fedora-python/tox-github-action: tox -e {tox_env:py}
  ymyzk/run-tox-gh-actions: tox {tox-args}
  # Actions of this kind differ only in the name of the input.
  "*/*tox-action": &tox TOXENV='{tox-env}{tox-envs}{tox_env}{toxenv}' tox
  "*/action-tox": *tox
  "*/run-tox": *tox
  ansible/team-devtools/.github/workflows/tox.yml: tox -e py,lint
  wemake-services/wemake-python-styleguide: flake8
  ricardochaves/python-lint: test '{use-pylint:true}{use-flake8:true}' = falsefalse || flake8
  "*/*-action-for-pylint": pylint
  "*/*flake8-github-action": flake8
  "*/github-action-pre-commit": pre-commit run
  jpetrucciani/ruff-check: ruff check
  wntrblm/nox: ""
  circleci/python/test: "{test-tool:pytest}"
  circleci/python/dist: ""

hooks:
  ruff: ruff check
  ruff-check: ruff check
  ruff-format: ruff format
  black-jupyter: black
  ty: ty check
  yapf-diff: yapf --diff
  pyproject-flake8: flake8
  nbqa-flake8: flake8
  fixit-lint: fixit lint
  pyrefly-typecheck: pyrefly check
  ty-check: ty check
  pyrefly-typecheck-system: pyrefly check
  pyrefly-typecheck-specific-version: pyrefly check
  pyrefly-check: pyrefly check
  uv-lock: uv lock --check
  poetry-lock: poetry check --lock
