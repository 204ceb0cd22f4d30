"""Writes the files that freecell.solver.weights reads."""

from collections.abc import Iterator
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
