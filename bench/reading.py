"""How fast boards, solutions and planning tasks are read, and how soon text that is too large is refused.

python bench/reading.py [FOLDER OF PLANNING TASKS]
"""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import time
from itertools import zip_longest
from pathlib import Path

from freecell import Board
from freecell.cli import main as freecell


def measure(label: str, target: str, *words: object) -> None:
    command = [sys.executable, "-m", "freecell", *map(str, words)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    cost = f"{usage.ru_utime + usage.ru_stime:.2f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB"
    print(f"{label}: {cost}, exit {os.waitstatus_to_exitcode(status)} (target: {target})")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "boards").mkdir()
        for deal in range(1, 10_001):
            columns = Board.deal(deal).columns
            lines = zip_longest(*columns) if deal % 2 else columns
            (folder / f"boards/{deal}.txt").write_text("\n".join(" ".join(filter(None, x)) for x in lines))
        measure("10,000 files, half as rows", "5 s", "analyze", "--boards", folder / "boards", "--jobs", 1)

        (folder / "dots").write_text("#1\n" + "." * 80_000)
        measure("verify --all, 80,000 dots", "1 s", "verify", "--all", folder / "dots")
        for shape, piece in (("one line", "7H "), ("many lines", "7H 8C 9D\n")):
            with open(folder / "cards", "w") as file:
                file.writelines(piece * (1_000_000 // len(piece)) for _ in range(99))
            for first in ("1", "--all"):
                measure(f"verify {first}, 99 MB in {shape}", "1 s, 100 MB", "verify", first, folder / "cards")

        if tasks := [task for path in sys.argv[1:] for task in Path(path).glob("p*.pddl")]:
            start = time.process_time()
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                statuses = [freecell(["solve", str(t), "--optimal", "--plan", f"{name}/plan"]) for t in tasks]
            seconds = time.process_time() - start
            print(f"{statuses.count(0)} of {len(tasks)} optimal plans: {seconds:.1f} s of CPU (target: 10 s)")


if __name__ == "__main__":
    main()
