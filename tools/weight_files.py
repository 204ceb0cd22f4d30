"""Reads and writes the files of freecell/weights/, and asks a tuner's user which."""

import argparse
import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

WEIGHTS = Path(__file__).resolve().parent.parent / "freecell/weights"


def read_weights(name: str, folder: Path = WEIGHTS) -> dict[str, Any]:
    weights: dict[str, Any] = json.loads((folder / f"{name}.json").read_text())
    del weights["_made_by"]
    return weights


def write_weights(name: str, weights: dict[str, Any], made_by: str, folder: Path = WEIGHTS) -> None:
    """Each list of numbers takes one line."""
    text = json.dumps({"_made_by": f"python {made_by}"} | weights, indent=1)
    text = re.sub(r"\[[-\d,\s]+\]", lambda numbers: json.dumps(json.loads(numbers[0])), text)
    path = folder / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text + "\n")


def parse_families(description: str, families: Collection[str]) -> argparse.Namespace:
    """The command line of a tuner that writes a file for each family of games."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=", ".join(families))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    args = parser.parse_args()
    if unknown := set(args.families) - set(families):
        parser.error(f"there is no family {min(unknown)!r}")
    return args
