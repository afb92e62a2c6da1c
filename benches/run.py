#!/usr/bin/env python3
"""Times goldpath beside its peers in one run, and prints each ratio with its target.

    benches/run.py [--suite NAME] [FOLDER...]

Needs a release build, hyperfine, ripgrep and GNU time; alint joins in when it is installed.
Generated trees are kept in the system's temporary folder. stacks.py times the default check on real repositories.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import trees
from builds import GOLDPATH
from timing import WORDS, Command, demand_result, medians, peak_mebibytes

PROFILE = "dotnet-modular-react-postgresql"
# The same words as text, which is as near as alint comes to the signals.
ALINT_RULES = "version: 1\nrules:\n" + "".join(
    f"  - {{id: word-{index}, kind: file_content_forbidden, level: info, paths: '**/*.cs', pattern: '{word}'}}\n"
    for index, word in enumerate(WORDS.split("|"))
)


def generated(name: str, generate: Callable[[Path], None]) -> Path:
    folder = Path(tempfile.gettempdir()) / "goldpath-bench" / name
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            generate(Path(scratch) / name)
            folder.parent.mkdir(exist_ok=True)
            (Path(scratch) / name).rename(folder)
    return folder


def ripgrep(root: Path) -> Command:
    return ["rg", "-c", "--hidden", "-g", "!.git", "-g", "*.cs", "-g", "*.csproj", "-g", "package.json", WORDS, root]


def show(work: str, ours: float, theirs: float, target: float | None) -> None:
    verdict = "" if target is None else f"target {target:g}x{'' if ours / theirs <= target else ', MISSED'}"
    print(f"{work:<58}{ours:>9.2f} ms /{theirs:>9.2f} ms ={ours / theirs:>6.2f}x  {verdict}", flush=True)


def show_peak(work: str, command: Command, target: int) -> None:
    demand_result(command)
    peak = peak_mebibytes(command)
    print(f"{work:<58}{peak:>9.0f} MiB{'':>23}target {target} MiB{'' if peak <= target else ', MISSED'}", flush=True)


def fleet() -> None:
    root = generated("fleet", lambda folder: trees.fleet(folder, 1000))
    command: Command = [GOLDPATH, "fleet", "--discover", root, "--json"]
    show_peak("fleet of 1,000: peak memory", command, 200)
    ours, named, floor = medians(command, [*command, "--profile", PROFILE], ripgrep(root), rounds=7)
    show("fleet of 1,000, one profile / ripgrep", named, floor, 1.5)
    show("fleet of 1,000, no profile / ripgrep", ours, floor, 1.5)


def check(root: Path, *profile: str) -> Command:
    return [GOLDPATH, "check", *profile, "--root", root, "--json"]


def folder(root: Path, target: float = 2) -> None:
    demand_result(check(root, PROFILE))
    chosen = json.loads(subprocess.run(check(root), capture_output=True, check=False).stdout)["data"]["profile"]["id"]
    named, floor, unnamed, same = medians(check(root, PROFILE), ripgrep(root), check(root), check(root, chosen))
    show(f"check {root.name} / ripgrep", named, floor, target)
    show(f"check {root.name}: no profile / named", unnamed, same, 1.5)
    if shutil.which("alint"):
        with tempfile.NamedTemporaryFile("w", suffix=".yml") as rules:
            rules.write(ALINT_RULES)
            rules.flush()
            ours, theirs = medians(check(root, PROFILE), ["alint", "check", "--config", rules.name, root], rounds=5)
            show(f"check {root.name} / alint", ours, theirs, None)


def tree(files: int) -> Path:
    return generated(f"{files}-files", lambda folder: trees.repository(folder, files, seed=1))


def sizes() -> None:
    folder(tree(2_000))
    folder(tree(40_000), target=1.5)


def scale() -> None:
    large, small = check(tree(400_000), PROFILE), check(tree(40_000), PROFILE)
    show_peak("check 400,000 files: peak memory", large, 250)
    ours, tenth = medians(large, small, rounds=3)
    show("check 400,000 files / 40,000 files", ours, tenth, 11)


def start() -> None:
    targets = {"--version --json": 2, "provider handshake": 2, "profiles": 3, "workflow list": 3}
    floor, *times = medians(["rg", "--version"], *([GOLDPATH, *words.split()] for words in targets), rounds=100)
    for (words, target), time in zip(targets.items(), times, strict=True):
        show(f"{words} / rg --version", time, floor, target)


SUITES = {"start": start, "sizes": sizes, "scale": scale, "fleet": fleet}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, help=".NET repositories to time in place of the suites")
    parser.add_argument("--suite", action="append", choices=SUITES, help="may be repeated; all by default")
    arguments = parser.parse_args()
    for root in arguments.folders:
        folder(root.resolve())
    for name in arguments.suite or ([] if arguments.folders else SUITES):
        SUITES[name]()


if __name__ == "__main__":
    main()
