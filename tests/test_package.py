"""How the package is put together."""

import subprocess
import sys


def test_the_folder_of_cython_sources_is_not_a_package(checkout):
    # It would shadow the installed package for anyone who works in the checkout.
    assert (checkout / "freecell" / "_core.pyx").exists()
    assert not list((checkout / "freecell").rglob("__init__.*"))


def test_boards_and_the_solver_work_without_numpy(tmp_path):
    script = """
import sys
sys.modules["numpy"] = sys.modules["gymnasium"] = None
from freecell import *
assert solve(Board.deal(1)).verdict == "solved"
for attempt in (lambda: BoardBatch(4), lambda: __import__("freecell.env")):
    try:
        attempt()
    except MissingExtraError as error:
        print(error)
"""
    flags = ["-S"] * sys.flags.no_site
    done = subprocess.run(
        [sys.executable, *flags, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stderr == ""
    batch, env = done.stdout.splitlines()
    assert 'pip install ".[numpy]"' in batch
    assert 'pip install ".[gym]"' in env
