"""Generates .NET repositories whose sizes and contents depend only on a seed."""

import random
import shutil
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "bookshop"
LAYERS = ("Api", "Application", "Domain", "Infrastructure")
NOUNS = ("Order", "Invoice", "Customer", "Parcel", "Review", "Author", "Stock", "Refund")
WORKFLOW = """on: [push]
permissions: {contents: read}
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: dotnet test
"""


def source(layer: str, name: str, chance: random.Random) -> str:
    """A class of 1 to 8 KB."""
    methods = (
        f"    /// <summary>Finds the {noun} records that are due, and adds up their amounts.</summary>\n"
        f"    public async Task<decimal> Total{noun}{index}(Guid id, CancellationToken token)\n    {{\n"
        f"        var records = await store.Load<{noun}>(id, token);\n"
        f"        return records.Where(record => record.Days > {chance.randrange(90)}).Sum(record => record.Amount);\n"
        "    }\n"
        for index, noun in enumerate(chance.choices(NOUNS, k=chance.randint(3, 24)))
    )
    header = f"using System.Linq;\n\nnamespace Bookshop.{layer};\n\npublic sealed class {name}(IStore store)\n{{\n"
    return header + "\n".join(methods) + "}\n"


def repository(folder: Path, files: int, seed: int) -> None:
    """The example repository with `files` more classes, and by chance a licence and CI."""
    chance = random.Random(seed)
    shutil.copytree(EXAMPLE, folder)
    (folder / "goldpath.toml").write_text("version = 1\n")
    if chance.random() < 0.7:
        (folder / "LICENSE").write_text("All rights reserved.\n")
    if chance.random() < 0.7:
        (folder / ".github/workflows").mkdir(parents=True)
        (folder / ".github/workflows/ci.yml").write_text(WORKFLOW)
    for index in range(files):
        layer, name = LAYERS[index % len(LAYERS)], f"{chance.choice(NOUNS)}Service{index}"
        feature = folder / "src" / f"Bookshop.{layer}" / f"Area{index // 4000}" / f"Feature{index // 80}"
        feature.mkdir(parents=True, exist_ok=True)
        (feature / f"{name}.cs").write_text(source(layer, name, chance))


def fleet(folder: Path, count: int) -> None:
    """Repositories of 50 to 350 classes."""
    for seed in range(count):
        repository(folder / f"service-{seed:04}", random.Random(seed).randint(50, 350), seed)
