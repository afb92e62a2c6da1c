"""Reads the model-labelled answers in `corpus/`."""

import csv
from pathlib import Path

CORPUS = Path(__file__).resolve().parent / "corpus"
# The day by which the labels judge whether a runtime is supported.
DAY = "2027-01-01"


def rows(name: str) -> list[dict[str, str]]:
    with (CORPUS / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def commits() -> dict[str, str]:
    """The labelled commit of each `owner/name`."""
    return {row["repo"]: row["commit"] for row in rows("labels.tsv") + rows("rules.tsv")}


def folder_name(repository: str) -> str:
    return repository.replace("/", "+")
