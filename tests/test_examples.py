"""The programs in examples/, run briefly."""

import importlib.util
import re
import subprocess
import sys

import pytest


def run(checkout, name, *words):
    command = [sys.executable, checkout / "examples" / name, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_beam_search_wins(checkout):
    assert "won 12 of 12 deals" in run(checkout, "beam_search.py", "--deals", 12)


@pytest.mark.slow
@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs PyTorch")
def test_the_policy_learns_to_win(checkout, tmp_path):
    """Untrained, it wins next to nothing; after these rounds, about half."""
    weights = tmp_path / "policy.pt"
    output = run(checkout, "train_policy.py", "--rounds", 120, "--deals", 50, "--save", weights)
    assert int(re.search(r"won (\d+) of 50 deals", output)[1]) >= 10
    assert weights.stat().st_size > 400_000


def test_the_curriculum_lengthens_the_deck(checkout):
    assert "5 ranks: won" in run(checkout, "curriculum.py", "--rounds", 3)
