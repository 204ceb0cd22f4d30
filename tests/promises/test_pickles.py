"""The releases' pickles open, and new ones name only public classes."""

import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import freecell
from record_release import digest

FOLDER, SECOND = (Path(__file__).parent / f"version-{number}" for number in (1, 2))
both_releases = pytest.mark.parametrize("folder", [FOLDER, SECOND], ids=["first", "second"])


def facts_of(folder):
    return json.loads((folder / "record.json").read_text())["pickled"]


def check(objects, folder):
    facts = facts_of(folder)
    assert objects["played"].to_dict() == objects["built"].to_dict() == facts["board"]
    assert list(map(str, objects["played"].history)) == ["x1", "y2", "z3", "4a"]
    for _ in range(4):
        objects["played"].pop()
    assert objects["played"].deal_number == 617
    assert objects["move"] == freecell.Move("84v3")
    assert objects["result"].to_dict() == facts["result"]
    assert [result.to_dict() for result in objects["results"]] == facts["rows"]
    assert facts["summary"].items() <= objects["results"].summary.items()
    assert list(objects["results"].to_pandas()["deal"]) == [1, 11982, 2]
    assert digest(objects["batch"]) == facts["batch"]


def old_objects(protocol=5, folder=FOLDER):
    return pickle.loads((folder / f"objects-{protocol}.pickle").read_bytes())


@pytest.mark.parametrize("protocol", [0, 2, 5])
@both_releases
def test_old_pickles_open(protocol, folder):
    check(old_objects(protocol, folder), folder)


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_what_the_second_release_added_opens(protocol, tmp_path):
    objects, facts = old_objects(protocol, SECOND), facts_of(SECOND)
    assert objects["shuffle"] == freecell.Board.shuffle(5)
    assert digest(objects["careful"]) == facts["careful"]
    assert objects["census"].summary == facts["census"] and "1 row" in str(objects["census"])
    for name, deals in (("boards", 2), ("census", 11)):
        objects[name].save(tmp_path / f"{name}.csv")
        saved = freecell.read_results(tmp_path / f"{name}.csv")
        assert (list(saved), saved.summary["deals"]) == (list(objects[name]), deals)


def test_the_migrations_are_not_loaded_before_they_are_needed():
    code = "import sys, freecell; freecell.analyze(1); sys.exit('freecell._old_pickles' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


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

    check(Watchful(io.BytesIO(pickle.dumps(old_objects(), protocol))).load(), FOLDER)


@pytest.mark.parametrize("name", ["result", "results", "batch"])
def test_a_state_from_a_later_version_is_refused(name):
    value = old_objects()[name]
    with pytest.raises(freecell.InputError, match="newer freecell"):
        value.__setstate__(value.__getstate__() | {"version": 99})
