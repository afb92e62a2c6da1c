#!/usr/bin/env python3
"""Runs two builds over folders of repositories, and lists each verdict and finding that changed, as Markdown.

Exits 1 when a build gave no result for some repository.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import builds


class Verdict(NamedTuple):
    status: str
    findings: Counter[str]
    searched: list[str]


ABSENT = Verdict("absent", Counter(), [])


@dataclass
class Tally:
    checks: int = 0
    rules: int = 0
    errors: int = 0
    added: int = 0
    removed: int = 0
    moves: Counter[str] = field(default_factory=Counter)


def finding(kind: str, place: builds.Json) -> str:
    return f"{kind} {place['path']}:{place['line']}: {' '.join(place['detail'].split())}"


def verdict(rule: builds.Json) -> Verdict:
    """Reads only the keys that every release has, so that a key which a build gains is no change."""
    findings = Counter(finding(violation["kind"], violation) for violation in rule["violations"])
    violations = {finding("evidence", violation) for violation in rule["violations"]}
    findings.update(line for place in rule["evidence"] if (line := finding("evidence", place)) not in violations)
    findings.update(f"package {package['manifest']}: {package['status']}" for package in rule["packages"])
    return Verdict(rule["status"], findings, rule["searched"])


def grounds(sign: str, side: Verdict) -> list[str]:
    lines = list(side.findings.elements()) or [f"searched {text}" for text in side.searched]
    return [f"{sign} {line}" for line in lines]


def rule_change(name: str, old: Verdict, new: Verdict, verdicts_only: bool, tally: Tally) -> list[str]:
    """A changed verdict comes with all the grounds of both sides; an unchanged one with those that differ."""
    removed, added = old.findings - new.findings, new.findings - old.findings
    tally.rules += 1
    tally.removed += removed.total()
    tally.added += added.total()
    if old.status != new.status:
        tally.moves[f"{old.status} -> {new.status}"] += 1
        title, lines = f"**{old.status} -> {new.status}**", grounds("-", old) + grounds("+", new)
    elif (removed or added) and not verdicts_only:
        title = f"still {new.status}"
        lines = [f"- {line}" for line in removed.elements()] + [f"+ {line}" for line in added.elements()]
    else:
        return []
    block = ["```diff", *lines, "```"] if lines else []
    return [f"- `{name}`: {title}", *(f"  {line}" for line in block)]


def changes(old: builds.Json, new: builds.Json, verdicts_only: bool, tally: Tally) -> list[str]:
    lines = []
    if old["profile"]["id"] != new["profile"]["id"]:
        lines.append(f"- profile: **{old['profile']['id']} -> {new['profile']['id']}**")
    before, after = ({rule["id"]: verdict(rule) for rule in report["rules"]} for report in (old, new))
    for name in sorted(before.keys() | after.keys()):
        lines += rule_change(name, before.get(name, ABSENT), after.get(name, ABSENT), verdicts_only, tally)
    return lines


def compare(root: Path, profile: str | None, arguments: argparse.Namespace, tally: Tally) -> None:
    reports, lines = [], []
    for side, build in (("old", arguments.old), ("new", arguments.new)):
        try:
            reports.append(builds.result(build, root, "check", *([profile] if profile else [])))
        except builds.NoResult as error:
            tally.errors += 1
            lines.append(f"- **the {side} build gave no result**: {error}")
    tally.checks += 1
    if lines := lines or changes(reports[0], reports[1], arguments.verdicts_only, tally):
        print(f"## {root.name}{f' ({profile})' if profile else ''}\n", *lines, "", sep="\n", flush=True)


def show_totals(repositories: int, tally: Tally) -> None:
    print("## Totals\n")
    print(f"- {repositories} repositories, {tally.checks} checks, {tally.errors} runs without a result")
    print(f"- {tally.moves.total()} of {tally.rules} verdicts changed")
    for move, count in tally.moves.most_common():
        print(f"  - {move}: {count}")
    print(f"- {tally.added} findings added, {tally.removed} removed")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old", help="a goldpath binary")
    parser.add_argument("new", help="another")
    parser.add_argument("folders", nargs="+", type=Path, help="each holds one repository per subfolder")
    parser.add_argument("--profile", action="append", help="may be repeated; by default each build chooses")
    parser.add_argument("--only", default="*", metavar="GLOB", help="the repositories' folder names")
    parser.add_argument("--verdicts-only", action="store_true", help="leave out rules whose verdict stayed")
    arguments = parser.parse_args()
    roots = []
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
        roots += sorted(path for path in folder.glob(arguments.only) if path.is_dir() and path.name[0] != ".")
    if not roots:
        parser.error("found no repository")
    tally = Tally()
    for root in roots:
        for profile in arguments.profile or [None]:
            compare(root, profile, arguments, tally)
    show_totals(len(roots), tally)
    return 1 if tally.errors else 0


if __name__ == "__main__":
    sys.exit(main())
