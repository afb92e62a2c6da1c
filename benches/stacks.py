#!/usr/bin/env python3
"""Times the default check beside ripgrep, alint and zizmor on real repositories, and prints a Markdown table.

Needs a release build, hyperfine, GNU time and those three. Each cell has the median time and the peak memory.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from builds import GOLDPATH, result
from timing import WORDS, Command, medians, peak_mebibytes

MEDIAN_TARGET, WORST_TARGET = 2, 4
# The bundled rules that come nearest to goldpath's profiles.
ALINT_RULES = ("oss-baseline", "ci/github-actions", "dotnet", "go", "java", "node", "python", "rust")


def commands(root: Path, alint_rules: str) -> dict[str, Command]:
    return {
        "goldpath": [GOLDPATH, "check", "--root", root, "--json"],
        "ripgrep": ["rg", "-c", "--hidden", "-g", "!.git", WORDS, root],
        "alint": ["alint", "check", "--format", "json", "--config", alint_rules, root],
        "zizmor": ["zizmor", "--offline", "--quiet", "--format", "json", root],
    }


def has_report(command: Command) -> bool:
    """A peer that refuses a repository would look fast."""
    return subprocess.run(command, capture_output=True, check=False).stdout.startswith((b"{", b"["))


def measure(root: Path, alint_rules: str) -> float:
    """Prints a row, and returns the ratio to ripgrep."""
    checked = result(GOLDPATH, root, "check")
    stacks = dict.fromkeys(it["profile"]["id"].split("-")[0] for it in checked["components"] if "profile" in it)
    tools = commands(root, alint_rules)
    times = dict(zip(tools, medians(*tools.values(), rounds=9), strict=True))
    cells = [
        f"{times[name]:.0f} ms, {peak_mebibytes(command):.0f} MiB"
        if name == "ripgrep" or has_report(command)
        else "no report"
        for name, command in tools.items()
    ]
    ratio = times["goldpath"] / times["ripgrep"]
    print(f"| {root.name.replace('+', '/')} | {', '.join(stacks)} | {' | '.join(cells)} | {ratio:.2f} |", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, help="working trees, as checkout.py makes them")
    folders = parser.parse_args().folders
    if missing := [tool for tool in ("hyperfine", "rg", "alint", "zizmor") if not shutil.which(tool)]:
        raise SystemExit(f"not on the PATH: {', '.join(missing)}")
    print("| Repository | Stacks | goldpath | ripgrep | alint | zizmor | To ripgrep |\n" + "|---" * 7 + "|")
    with tempfile.NamedTemporaryFile("w", suffix=".yml") as rules:
        json.dump({"version": 1, "extends": [f"alint://bundled/{name}@v1" for name in ALINT_RULES]}, rules)
        rules.flush()
        ratios = [measure(root.resolve(), rules.name) for root in folders]
    median, worst = statistics.median(ratios), max(ratios)
    print(f"\nTo ripgrep: median {median:.2f} (target {MEDIAN_TARGET}), worst {worst:.2f} (target {WORST_TARGET})")


if __name__ == "__main__":
    main()
