"""Runs a build of goldpath."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

GOLDPATH = os.environ.get("GOLDPATH", str(Path(__file__).resolve().parent.parent / "target/release/goldpath"))

Json = dict[str, Any]


class NoResult(Exception):
    """The build refused the command, or crashed."""


def result(build: str, root: Path, *command: str) -> Json:
    """The `data` of a command, which a failing check has too."""
    try:
        done = subprocess.run([build, *command, "--root", root, "--json"], capture_output=True, check=False)
    except OSError as error:
        raise SystemExit(f"cannot run {build}: {error.strerror}") from error
    try:
        envelope = json.loads(done.stdout)
    except ValueError as error:
        raise NoResult(f"exit {done.returncode}: {done.stderr.decode(errors='replace').strip()}") from error
    if "data" not in envelope:
        raise NoResult(envelope["error"]["message"])
    return dict(envelope["data"])
