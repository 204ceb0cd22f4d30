"""Writes the files that freecell.solver.weights reads, and asks a tuner's user which."""

import argparse
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

WEIGHTS = Path(__file__).resolve().parent.parent / "src/freecell/solver/weights"


def _lines(tree: Any, path: str) -> Iterator[str]:
    if isinstance(tree, int):
        yield f"{path} {tree}"
    elif isinstance(tree, bytes):
        yield f"{path} 0x{tree.hex()}"
    elif not isinstance(tree, dict) and isinstance(tree[0], int):
        yield " ".join([path, *map(str, tree)])
    else:
        for name, branch in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from _lines(branch, f"{path}.{name}".lstrip("."))


def write_weights(path: Path, tree: dict[str, Any], made_by: str, legend: str) -> None:
    path.write_text("\n".join([f"# Made by `python {made_by}`.", f"# {legend}", *_lines(tree, ""), ""]))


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
