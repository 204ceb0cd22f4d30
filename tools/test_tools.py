"""Very short runs of the tuners."""

import train_beam
import tune_search
from freecell._core import Network, Portfolio
from freecell.solver.options import Rules
from freecell.solver.weights import read_weights
from weight_files import write_weights


def test_a_seed_repeats_a_tuning(tmp_path, monkeypatch):
    monkeypatch.setattr(tune_search, "EXHAUSTIVE_GENERATIONS", 1)
    family = tune_search.Family([Rules()], 100, [tune_search.Slot(20, 1000, 4, 3)])
    first, again, other = (tune_search.tune_family("standard", family, seed) for seed in (1, 1, 2))
    assert first == again != other
    write_weights(tmp_path / "search.txt", first, "a test", "")
    assert read_weights("search", tmp_path) == first
    Portfolio(**first)


def test_a_seed_repeats_a_training():
    first, again = (train_beam.train("standard", train_beam.Family([{}], [(8, 20)]), 0) for _ in range(2))
    assert first == again
    Network(**first)
