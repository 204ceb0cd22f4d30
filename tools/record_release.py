"""Record what an installed release offers and writes, for tests/promises/ to hold later versions to.

    RELEASE/bin/python tools/record_release.py tests/promises/FOLDER

Run it once for a release, with that release's interpreter. The files stand for users' own: never redo them.
"""

import argparse
import hashlib
import importlib
import inspect
import json
import pickle
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import freecell

MODULES = ("freecell", "freecell.batch", "freecell.env", "freecell.errors")
COMMAND = [sys.executable, "-m", "freecell"]
STREAMS: list[dict[str, Any]] = [
    *({"game": game} for game in freecell.GAMES[:6]),
    {"autoplay": True, "max_steps": 20},
    {"deals": [1, 617, 11982], "cells": 2, "columns": 9, "autoreset": False},
    {"deals": range(11980, 11984), "winnable": True, "max_steps": 10},
]


def parameters(function: Any) -> list[list[str]] | None:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    return [[each.name, each.kind.name, repr(each.default)] for each in signature.parameters.values()]


def public_names() -> dict[str, Any]:
    """Each public name and each of our classes' members, with its parameters if it has any."""
    names = {}
    for module in map(importlib.import_module, MODULES):
        for name in getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"]):
            value = getattr(module, name)
            names[f"{module.__name__}:{name}"] = None if name == "Results" else parameters(value)
            for member in vars(value) if isinstance(value, type) else ():
                if member[0] != "_":
                    names[f"{module.__name__}:{name}.{member}"] = parameters(getattr(value, member))
    return names


def output_of(*words: str) -> str:
    return subprocess.run([*COMMAND, *words], capture_output=True, text=True, check=True).stdout


def flags() -> dict[str, list[str]]:
    commands = re.findall(r"^    (\w+) ", output_of("--help"), re.MULTILINE)
    return {
        name: sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", output_of(name, "-h"))))
        for name in commands
    }


def digest(batch: Any, steps: int = 60) -> str:
    """All that a batch reports under random play."""
    total = hashlib.sha256()
    for _ in range(steps):
        for array in (*batch.step(batch.random_actions()), batch.deal_numbers):
            total.update(array.tobytes())
    for array in batch.playouts(seed=3):
        total.update(array.tobytes())
    return total.hexdigest()


def streams() -> list[str]:
    return [digest(freecell.BoardBatch(16, seed=seed, **settings)) for seed, settings in enumerate(STREAMS)]


def write_pickles(folder: Path) -> dict[str, Any]:
    played = freecell.Board.deal(617, "relaxed-seven")
    for move in ("x1", "y2", "z3", "4a"):
        played.push(move)
    batch = freecell.BoardBatch(4, seed=5, deals=range(1, 50), max_steps=30, autoplay=True, winnable=True)
    digest(batch, 7)
    batch.solver_actions()
    objects = {
        "played": played,
        "built": freecell.Board(**played.to_dict(), game=played.game),
        "move": freecell.Move("84v3"),
        "result": freecell.solve(3, optimal=True, min_cells=True, max_states=20_000),
        "results": freecell.analyze([1, 11982, 2], moves=True, timing=True, jobs=1),
        "batch": batch,
    }
    for protocol in (0, 2, 5):
        (folder / f"objects-{protocol}.pickle").write_bytes(pickle.dumps(objects, protocol))
    rows = [result.to_dict() for result in objects["results"]]
    facts = {"board": played.to_dict(), "result": objects["result"].to_dict(), "rows": rows}
    return facts | {"summary": objects["results"].summary, "batch": digest(batch)}


def kill_once_written(path: Path, *words: object) -> None:
    run = subprocess.Popen([*COMMAND, "analyze", "--jobs", "1", *map(str, words)])
    while not path.exists() or path.stat().st_size < 400:
        time.sleep(0.001)
    run.kill()
    run.wait()


def write_interrupted_runs(folder: Path) -> None:
    for name, written in (("csv", "csv"), ("jsonl", "jsonl"), ("parquet", "parquet.partial")):
        kill_once_written(
            folder / f"killed.{written}", "1-500", "--short", "--out", folder / f"killed.{name}"
        )
    output_of("analyze", "1-100", "--cells", "2", "--max-states", "5", "--out", str(folder / "retried.csv"))
    kill_once_written(
        folder / "retried.csv.retry.csv", "--retry", folder / "retried.csv", "--max-states", 200_000
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    record = {
        "names": public_names(),
        "flags": flags(),
        "streams": streams(),
        "pickled": write_pickles(folder),
    }
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    (folder / "record.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    write_interrupted_runs(folder)


if __name__ == "__main__":
    main()
