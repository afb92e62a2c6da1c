#!/usr/bin/env python3
"""Checks each labelled repository out at its commit, as FOLDER/OWNER+NAME.

A checkout that is already there is left alone, so a run that broke off can be repeated.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import labels


def git(folder: Path, *arguments: str) -> str:
    return subprocess.run(["git", "-C", folder, *arguments], capture_output=True, text=True, check=True).stdout.strip()


def check_out(url: str, commit: str, folder: Path) -> None:
    """The folder appears only once it is complete."""
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        staged = Path(scratch) / folder.name
        git(Path(scratch), "init", "--quiet", folder.name)
        git(staged, "fetch", "--quiet", "--depth=1", "--", url, commit)
        git(staged, "checkout", "--quiet", "--detach", commit)
        staged.rename(folder)


def provide(url: str, commit: str, folder: Path) -> str | None:
    """Says what is wrong, if anything."""
    try:
        if not folder.exists():
            check_out(url, commit, folder)
        found = git(folder, "--git-dir=.git", "rev-parse", "HEAD")
    except subprocess.CalledProcessError as error:
        return str(error.stderr).strip()
    return None if found == commit else f"{folder} is at {found}, not {commit}; remove it and run again"


def main() -> int:
    commits = labels.commits()
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--url",
        default="https://github.com/{owner}/{name}.git",
        help="a URL or an absolute path to fetch from, such as a mirror's (default: %(default)s)",
    )
    parser.add_argument("--only", action="append", choices=commits, metavar="OWNER/NAME", help="may be repeated")
    arguments = parser.parse_args()
    if "{name}" not in arguments.url:
        parser.error("--url must hold {name}, and may hold {owner}")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    failures = 0
    for repository in arguments.only or commits:
        owner, name = repository.split("/")
        url = arguments.url.replace("{owner}", owner).replace("{name}", name)
        fault = provide(url, commits[repository], arguments.folder / labels.folder_name(repository))
        print(f"{repository}: {fault or 'ready'}", flush=True)
        failures += fault is not None
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
