"""Very short runs of the tuners."""

import train_beam
import train_policy
import tune_cubes
from freecell.solver.options import Rules
from weight_files import read_weights, write_weights


def test_a_seed_repeats_a_policy_and_training_improves_it(tmp_path):
    def train(steps, seed):
        stage = train_policy.Stage(40, 1, train_policy.Bold(13, 1, 3), train_policy.Course(40, steps, 16))
        return train_policy.train_family(train_policy.Family([Rules()], [stage]), [], seed)

    def wins(weights):
        deals = list(range(10_000_001, 10_000_301))
        return len(deals) - len(train_policy.failures(weights["searches"][0], Rules(), deals))

    first, again, other = (train(3, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert wins(train(150, 1)) > wins(first) + 50
    write_weights("policy", first, "a test", tmp_path)
    assert read_weights("policy", tmp_path) == first


def test_a_seed_repeats_the_weights_for_cubes(tmp_path, monkeypatch):
    monkeypatch.setattr(tune_cubes, "GENERATIONS", 1)
    first, again, other = (tune_cubes.tune({Rules(cells=1): 30}, seed) for seed in (1, 1, 2))
    assert first == again != other
    write_weights("cubes", first, "a test", tmp_path)
    assert read_weights("cubes", tmp_path) == first


def test_a_seed_repeats_a_training():
    first, again = (
        train_beam.train("standard", train_beam.Family([{}], [(16, 30)], policy_deals=10), 0)
        for _ in range(2)
    )
    assert first == again
    assert first.keys() == read_weights("beam/standard").keys()
