format: 1
id: python-project
name: Python project
version: 2.0.0
description: A Python library or application, with pip, uv, Poetry, PDM, Hatch or a similar tool.
extends: repository-baseline@2.0.0
stack-signals: [pythonManifest, pythonMainLanguage]
rules:
  - id: python.build-system
    severity: recommended
    description: Every library names its build backend.
    why: Without a [build-system] table, installers guess, and fall back on whichever setuptools is the newest.
    fix: Add [build-system] with `requires` and `build-backend` to pyproject.toml. An existing setup.py can stay.
    scope: every-package
    applies-when: pythonLibrary
    signal: pythonBuildSystem
  - id: python.version
    severity: recommended
    description: The repository states which Python versions it runs on.
    why: >-
      Installers use it to refuse a release that cannot work, and linters to know which syntax is allowed. It takes a
      manifest or a version manager's file: they read neither a README nor a Dockerfile.
    fix: Set requires-python in pyproject.toml. An application may add a .python-version file instead.
    signal: pythonVersion
  - id: python.lockfile
    severity: required
    description: Every application pins its dependencies.
    why: Otherwise each install picks new versions, so what is deployed is not what was tested. A library may go without.
    fix: Commit the lock file of uv, Poetry, PDM or Pipenv, or a requirements file in which every line is pinned.
    scope: every-package
    applies-when: pythonApplication
    signal: pythonLockfile
  - id: python.locked-install
    severity: recommended
    description: CI installs exactly what uv.lock says.
    why: By default uv repairs a stale lock file in silence, and CI then tests versions that nobody reviewed.
    fix: Pass `--locked` to `uv sync` or `uv run`, or set UV_LOCKED=1. `--frozen` counts unless a plain `uv run` undoes it.
    applies-when: pythonCiUsesUvLock
    signal: pythonLockedInstall
  - id: python.lint
    severity: required
    description: CI runs a linter.
    why: Python finds an undefined name only when that line runs. A linter finds it in every change.
    fix: Run Ruff, Flake8 or Pylint in CI, directly or through pre-commit.
    signal: pythonCiLints
  - id: python.formatter
    severity: recommended
    description: A tool decides the layout of the code.
    why: Diffs then show only real changes, and reviews are not about line breaks. A formatter that is only configured counts.
    fix: Run `ruff format --check` or `black --check` in CI, or add either as a pre-commit hook.
    signal: pythonFormatter
  - id: python.type-check
    workflow: improve-type-safety
    severity: recommended
    description: Where the code has type annotations, CI checks them.
    why: Python does not enforce annotations, so unchecked ones drift until they mislead. Code counts as annotated once a module has three annotated functions.
    fix: Run mypy, Pyright, ty or Pyrefly in CI.
    applies-when: pythonAnnotations
    signal: pythonCiChecksTypes
  - id: python.typed-marker
    severity: recommended
    description: Every annotated library ships a py.typed marker.
    why: Without it, mypy ignores the library's annotations in its users' code. PEP 561. A program counts only if it also offers an API to import.
    fix: Add an empty py.typed beside the top __init__.py, and make sure that the wheel includes it.
    scope: every-package
    applies-when: pythonAnnotatedLibrary
    signal: pythonTypedMarker
  - id: python.no-setup-commands
    severity: recommended
    description: CI does not install, test or package through `python setup.py`.
    why: Setuptools has deprecated these commands and removed some. They also skip the isolated build.
    fix: Use `pip install .`, `python -m build` and your test runner directly.
    applies-when: pythonSetupScript
    signal: pythonCiRunsSetupScript
    expected: false
  - id: python.trusted-publishing
    severity: recommended
    description: Releases reach PyPI without a stored token.
    why: A stored token works for anyone who steals it, until it is revoked. A trusted publisher's lasts for minutes.
    fix: "Register the workflow as a trusted publisher on PyPI, give its job `id-token: write`, and delete the token."
    applies-when: pythonPublishesFromGithub
    signal: pythonTrustedPublishing
  - id: python.no-virtualenv
    severity: required
    description: No virtual environment is committed.
    why: It holds one machine's paths and binaries, works nowhere else, and buries real changes.
    fix: Add the folder to .gitignore and remove it with `git rm -r --cached`.
    signal: pythonCommittedVirtualenv
    expected: false
