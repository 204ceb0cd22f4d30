"""The programs in examples/, run briefly."""

import subprocess
import sys


def run(checkout, name, *words):
    command = [sys.executable, checkout / "examples" / name, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_beam_search_wins(checkout):
    assert "won 12 of 12 deals" in run(checkout, "beam_search.py", "--deals", 12)
