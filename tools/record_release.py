"""Record what an installed release offers and writes, for tests/promises/ to hold later versions to.

    RELEASE/bin/python tools/record_release.py tests/promises/FOLDER

Run it once for a release, with that release's interpreter. The files stand for users' own: never redo them.
"""

import argparse
import hashlib
import importlib
import inspect
import json
import os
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
            ours = [each for each in getattr(value, "__mro__", ()) if each.__module__.startswith("freecell")]
            for member in (member for each in ours for member in vars(each) if member[0] != "_"):
                names[f"{module.__name__}:{name}.{member}"] = parameters(getattr(value, member))
    return names


def output_of(*words: str, typed: str = "") -> str:
    """A verdict of `solve` is no failure, whatever its exit status."""
    done = subprocess.run([*COMMAND, *words], input=typed, capture_output=True, text=True)
    if done.returncode == 2:
        raise SystemExit(done.stderr)
    return done.stdout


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


def write_pickles() -> dict[str, Any]:
    played = freecell.Board.deal(617, "relaxed-seven")
    for move in ("x1", "y2", "z3", "4a"):
        played.push(move)
    batch = freecell.BoardBatch(4, seed=5, deals=range(1, 50), max_steps=30, autoplay=True, winnable=True)
    digest(batch, 7)
    batch.solver_actions()
    careful = freecell.BoardBatch(4, seed=6, avoid_repeats=True)
    digest(careful, 7)
    objects = {
        "played": played,
        "built": freecell.Board(**played.to_dict(), game=played.game),
        "move": freecell.Move("84v3"),
        "result": freecell.solve(3, optimal=True, min_cells=True, max_states=20_000),
        "results": freecell.analyze([1, 11982, 2], moves=True, timing=True, jobs=1),
        "batch": batch,
        "careful": careful,
        "shuffle": freecell.Board.shuffle(5),
        "boards": freecell.analyze([("mine", played), "shuffle:5"], certify=True, jobs=1),
        "census": freecell.analyze("11980-11990", only="unsolvable", jobs=1),
    }
    for protocol in (0, 2, 5):
        Path(f"objects-{protocol}.pickle").write_bytes(pickle.dumps(objects, protocol))
    rows = [result.to_dict() for result in objects["results"]]
    facts = {"board": played.to_dict(), "result": objects["result"].to_dict(), "rows": rows}
    facts |= {"summary": objects["results"].summary, "census": objects["census"].summary}
    return facts | {"batch": digest(batch), "careful": digest(careful)}


def analyze(line: str) -> None:
    output_of("analyze", "--jobs", "1", *line.split())


def kill_once_written(name: str, line: str, size: int = 400) -> None:
    path, run = Path(name), subprocess.Popen([*COMMAND, "analyze", "--jobs", "1", *line.split()])
    while not path.exists() or path.stat().st_size < size:
        time.sleep(0.001)
    run.kill()
    run.wait()


def write_files() -> dict[str, Any]:
    """Finished files of every kind. Return the rows and the summary of each results file."""
    output_of("play", "1", "--game", "relaxed-seven", "--save", "game.json", typed="x1\ny2\nz3\n4a\n")
    output_of("solve", "2", "--cells", "0", "--certificate", "lost.cert")
    output_of("solve", "2", "--game", "bakers", "--cells", "1", "--certificate", "bakers.cert")
    Path("boards").mkdir()
    for number in (1, 617, 11982):
        Path(f"boards/{number}.txt").write_text(output_of("show", str(number)))
    runs = {
        "results": "1 617 shuffle:5 --min-cells --certify --moves --timing --max-states 3000",
        "boards": "3 --boards ./boards --max-states 1000",
        "census": "1-60 --cells 1,2 --only unsolvable,unknown --max-states 300",
    }
    for name, line in runs.items():
        for ending in ("csv", "jsonl", "parquet"):
            analyze(f"{line} --out {name}.{ending}")
    analyze("1-5 --max-states 25000 --out plain.csv")
    analyze("--boards ./boards --only unsolvable --out census-of-boards.csv")
    analyze("1-30 20-40 --cells 1 --only unsolvable --max-states 300 --out census-with-repeats.csv")
    read = {name: freecell.read_results(f"{name}.csv") for name in runs}
    return {name: [[row.to_dict() for row in rows], rows.summary] for name, rows in read.items()}


def write_interrupted_runs() -> None:
    for name, written in (("csv", "csv"), ("jsonl", "jsonl"), ("parquet", "parquet.partial")):
        kill_once_written(f"killed.{written}", f"1-500 --short --out killed.{name}")
        census = f"1-5000 --short --harder-than 0 --out killed-census.{name}"
        kill_once_written(f"killed-census.{written}", census, size=3000)
    analyze("1-100 --cells 2 --max-states 5 --out retried.csv")
    kill_once_written("retried.csv.retry.csv", "--retry retried.csv --max-states 200000")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir()
    os.chdir(folder)
    record = {
        "names": public_names(),
        "flags": flags(),
        "streams": streams(),
        "pickled": write_pickles(),
        "files": write_files(),
    }
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    Path("record.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    write_interrupted_runs()


if __name__ == "__main__":
    main()
