#!/usr/bin/env python3
"""Scores a build against the model-labelled answers, and lists each disagreement.

FOLDER is what checkout.py filled. GOLDPATH names another binary than the release build.
Unknown is never right. A rule that does not apply counts as passing.
"""

import argparse
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import builds
import labels

SIGNAL_WORDS = {True: "true", False: "false", None: "unknown"}


class Answer(NamedTuple):
    subject: str
    given: str
    labelled: str
    evidence: str = ""


@cache
def result(folder: Path, repository: str, *command: str) -> builds.Json:
    root = folder / labels.folder_name(repository)
    if not root.is_dir():
        raise SystemExit(f"{root} is missing; run benches/checkout.py {folder}")
    try:
        return builds.result(builds.GOLDPATH, root, *command, "--today", labels.DAY)
    except builds.NoResult as error:
        raise SystemExit(f"{repository}: {error}") from error


def signals(folder: Path) -> Iterator[Answer]:
    for row in labels.rows("labels.tsv"):
        if row["label"] != "unclear":
            values = result(folder, row["repo"], "inspect")["signals"]
            given = SIGNAL_WORDS[values[row["signal"]]] if row["signal"] in values else "absent"
            yield Answer(f"{row['repo']} {row['signal']}", given, row["label"], row["evidence"])


def rules(folder: Path) -> Iterator[Answer]:
    passing = {"not-applicable": "pass", "na": "pass"}
    for row in labels.rows("rules.tsv"):
        if row["label"] != "unsure":
            judged = result(folder, row["repo"], "check", row["profile"])["rules"]
            status = next((rule["status"] for rule in judged if rule["id"] == row["rule"]), "absent")
            given, labelled = passing.get(status, status), passing.get(row["label"], row["label"])
            yield Answer(f"{row['repo']} {row['rule']}", given, labelled, row["evidence"])


def stacks(folder: Path) -> Iterator[Answer]:
    """A stack is judged when a check with no profile applies a rule whose id begins with its name."""
    rows = labels.rows("stacks.tsv")
    known = {stack for row in rows for stack in row["stacks"].split()}
    for row in rows:
        applied = [rule for rule in result(folder, row["repo"], "check")["rules"] if rule["status"] != "not-applicable"]
        judged = known & {rule["id"].partition(".")[0] for rule in applied}
        yield Answer(row["repo"], " ".join(sorted(judged)) or "none", " ".join(sorted(row["stacks"].split())))


def show(title: str, answers: list[Answer]) -> None:
    wrong = [answer for answer in answers if answer.given != answer.labelled]
    right = len(answers) - len(wrong)
    print(f"{title}: {right} of {len(answers)} agree ({right / len(answers):.1%})")
    if failures := [answer.given for answer in answers if answer.labelled == "fail"]:
        print(f"  {failures.count('pass')} of {len(failures)} labelled failures pass")
    for answer in wrong:
        evidence = f" ({answer.evidence})" if answer.evidence else ""
        print(f"  {answer.subject}: {answer.given}, labelled {answer.labelled}{evidence}")


SETS = {"signals": signals, "rules": rules, "stacks": stacks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", action="append", choices=SETS, help="may be repeated; all by default")
    arguments = parser.parse_args()
    for name in arguments.set or SETS:
        show(name, list(SETS[name](arguments.folder)))


if __name__ == "__main__":
    main()
