#!/usr/bin/env python3
"""Times goldpath beside its peers in one run, and prints each ratio with its target.

    benches/run.py [--only NAME...] [FOLDER...]

Needs a release build, hyperfine, ripgrep and GNU time. Generated trees are kept in the system's temporary folder.
"""

import argparse
import json
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import trees

PROJECT = Path(__file__).resolve().parent.parent
GOLDPATH = os.environ.get("GOLDPATH", str(PROJECT / "target/release/goldpath"))
PROFILE = "dotnet-modular-react-postgresql"
WORDS = "AddHealthChecks|AddJwtBearer|FallbackPolicy|AddPolicy|UseNpgsql|ProblemDetails|api/v|AddOpenApi|ILogger"

Command = Sequence[str | Path]


def generated(name: str, generate: Callable[[Path], None]) -> Path:
    folder = Path(tempfile.gettempdir()) / "goldpath-bench" / name
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            generate(Path(scratch) / name)
            folder.parent.mkdir(exist_ok=True)
            (Path(scratch) / name).rename(folder)
    return folder


def medians(*commands: Command, runs: int = 9) -> list[float]:
    """In milliseconds."""
    with tempfile.NamedTemporaryFile("r") as results:
        options = ["-N", "-i", "--warmup", "2", "--runs", str(runs), "--export-json", results.name]
        lines = [shlex.join(map(str, command)) for command in commands]
        subprocess.run(["hyperfine", *options, *lines], check=True, capture_output=True)
        return [entry["median"] * 1000 for entry in json.load(results)["results"]]


def peak_mebibytes(command: Command) -> float:
    """Also makes sure that the command gives a result, since a quick error would look fast."""
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=False)
    if "data" not in json.loads(done.stdout):
        raise SystemExit(done.stdout)
    return int(done.stderr.split()[-1]) / 1024


def ripgrep(root: Path) -> Command:
    return ["rg", "-c", "--hidden", "-g", "!.git", "-g", "*.cs", "-g", "*.csproj", "-g", "package.json", WORDS, root]


def show(work: str, ours: float, theirs: float, target: float | None) -> None:
    verdict = "" if target is None else f"target {target:g}x{'' if ours / theirs <= target else ', MISSED'}"
    print(f"{work:<58}{ours:>9.1f} ms /{theirs:>9.1f} ms ={ours / theirs:>6.2f}x  {verdict}", flush=True)


def show_peak(work: str, command: Command, target: int) -> None:
    peak = peak_mebibytes(command)
    print(f"{work:<58}{peak:>9.0f} MiB{'':>23}target {target} MiB{'' if peak <= target else ', MISSED'}", flush=True)


def fleet() -> None:
    root = generated("fleet", lambda folder: trees.fleet(folder, 1000))
    command: Command = [GOLDPATH, "fleet", "--discover", root, "--json"]
    show_peak("fleet of 1,000: peak memory", command, 200)
    ours, floor = medians(command, ripgrep(root), runs=5)
    show("fleet of 1,000 / ripgrep", ours, floor, 1.5)


SUITES = {"fleet": fleet}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=SUITES, default=SUITES)
    for name in parser.parse_args().only:
        SUITES[name]()


if __name__ == "__main__":
    main()
