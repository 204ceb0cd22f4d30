"""The first release's pickles open, and new ones name only public classes."""

import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import freecell
from record_release import digest

FOLDER = Path(__file__).parent / "version-1"
FACTS = json.loads((FOLDER / "record.json").read_text())["pickled"]


def check(objects):
    assert objects["played"].to_dict() == objects["built"].to_dict() == FACTS["board"]
    assert list(map(str, objects["played"].history)) == ["x1", "y2", "z3", "4a"]
    for _ in range(4):
        objects["played"].pop()
    assert objects["played"].deal_number == 617
    assert objects["move"] == freecell.Move("84v3")
    assert objects["result"].to_dict() == FACTS["result"]
    assert [result.to_dict() for result in objects["results"]] == FACTS["rows"]
    assert FACTS["summary"].items() <= objects["results"].summary.items()
    assert list(objects["results"].to_pandas()["deal"]) == [1, 11982, 2]
    assert digest(objects["batch"]) == FACTS["batch"]


def old_objects(protocol=5):
    return pickle.loads((FOLDER / f"objects-{protocol}.pickle").read_bytes())


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_old_pickles_open(protocol):
    check(old_objects(protocol))


def test_they_open_before_freecell_is_imported():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['results'][1].verdict)"
    data = (FOLDER / "objects-5.pickle").read_bytes()
    assert subprocess.run([sys.executable, "-c", code], input=data, capture_output=True).stdout.split() == [
        b"unsolvable"
    ]


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_new_pickles_name_only_public_classes(protocol):
    class Watchful(pickle.Unpickler):
        def find_class(self, module, name):
            if module.startswith("freecell"):
                assert module in ("freecell", "freecell.batch") and name in freecell.__all__
            return super().find_class(module, name)

    check(Watchful(io.BytesIO(pickle.dumps(old_objects(), protocol))).load())


@pytest.mark.parametrize("name", ["result", "results", "batch"])
def test_a_state_from_a_later_version_is_refused(name):
    value = old_objects()[name]
    with pytest.raises(freecell.InputError, match="newer freecell"):
        value.__setstate__(value.__getstate__() | {"version": 99})
