"""The faults of tools/faults.py still fit the core, and the script that plants them reports truly."""

import pytest

import plant_faults
from faults import FAULTS, Fault
from plant_faults import TESTS, Scratch, TrialError


def test_the_text_of_each_fault_occurs_once(checkout):
    def occurrences(fault):
        return (checkout / "freecell" / fault.file).read_text(encoding="utf-8").count(fault.old)

    assert [fault.name for fault in FAULTS if occurrences(fault) != 1 or fault.new == fault.old] == []
    assert len({fault.name for fault in FAULTS}) == len(FAULTS)
    assert all((checkout / test).is_file() for test in TESTS)


def test_faults_are_chosen_by_name_or_by_file(capsys):
    assert (
        plant_faults.main(["--list", "three-parks-at-most", "moves.pxd", "freecell/search/packing.pxd"]) == 0
    )
    files = {line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert files == {"search/exhaustive.pxd", "game/moves.pxd", "search/packing.pxd"}
    with pytest.raises(SystemExit):
        plant_faults.main(["parks"])


class Unbuilt(Scratch):
    """A core of one word, which builds unless it is "broken", and passes the tests unless it is "wrong"."""

    def __init__(self, folder, word):
        self.folder, self.source = folder, folder / "freecell" / "core.pxd"
        self.source.parent.mkdir()
        self.source.write_text(word)

    def build(self):
        self.built = self.source.read_text()
        if self.built == "broken":
            raise TrialError("the build failed")

    def first_failure(self, tests):
        return "test_core" if self.built == "wrong" else None


@pytest.mark.parametrize(
    ("old", "new", "outcome", "status"),
    [
        ("sound", "wrong", "caught", 0),
        ("sound", "subtle", "survived", 1),
        ("sound", "broken", "error", 2),
        ("absent", "wrong", "error", 2),
    ],
)
def test_only_a_failed_test_is_a_catch(tmp_path, capsys, old, new, outcome, status):
    scratch = Unbuilt(tmp_path, "sound")
    assert plant_faults.try_faults(scratch, [Fault("core.pxd", "the-fault", old, new)]) == status
    assert capsys.readouterr().out.splitlines()[1].split()[:2] == [outcome, "the-fault"]
    assert scratch.source.read_text() == "sound"


def test_nothing_is_planted_if_the_tests_fail_already(tmp_path):
    with pytest.raises(TrialError, match="fails with no fault"):
        plant_faults.try_faults(Unbuilt(tmp_path, "wrong"), FAULTS)
