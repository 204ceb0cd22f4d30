"""The faults of tools/faults.py still fit the core, and the script that plants them reports truly."""

import pytest

import plant_faults
from fault_switches import function_with, with_switches
from faults import FAULTS, Fault
from plant_faults import TESTS, Scratch, TrialError

SOURCE = """
cdef inline void clear(Queue* queue, const int* cost) noexcept nogil:
    queue.size = 0


cdef enum:
    LIMIT = 7
"""


def test_each_fault_fits_a_function_of_the_core(checkout):
    for fault in FAULTS:
        function_with(fault, (checkout / "freecell" / fault.file).read_text(encoding="utf-8"))
        assert fault.new != fault.old
    assert len({fault.name for fault in FAULTS}) == len(FAULTS)
    assert all((checkout / test).is_file() for test in TESTS)


def test_a_function_calls_its_faulty_copy_when_the_switch_is_on():
    source = with_switches(SOURCE, {3: Fault("core.pxd", "the-fault", "size = 0", "size = 1")})
    assert "== 3:\n        clear_with_fault_3(queue, cost)\n        return\n    queue.size = 0\n" in source
    assert source.endswith("_3(Queue* queue, const int* cost) noexcept nogil:\n    queue.size = 1\n")


@pytest.mark.parametrize(("old", "cause"), [("absent", "0 times"), ("queue", "2 times"), ("7", "not within")])
def test_a_fault_that_does_not_fit_is_refused(old, cause):
    with pytest.raises(ValueError, match=cause):
        with_switches(SOURCE, {1: Fault("core.pxd", "the-fault", old, "")})


def test_faults_are_chosen_by_name_or_by_file(capsys):
    assert plant_faults.main(["--list", "parity-lost", "moves.pxd", "freecell/symbolic/digging.pxd"]) == 0
    files = {line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert files == {"symbolic/twins.pxd", "game/moves.pxd", "symbolic/digging.pxd"}
    with pytest.raises(SystemExit):
        plant_faults.main(["parks"])


class Unbuilt(Scratch):
    """Its pytest ends with a given status and output for each number of a fault."""

    def __init__(self, *endings):
        self.folder, self.endings = plant_faults.CHECKOUT, endings

    def _run(self, *command, **variables):
        return self.endings[int(variables["FREECELL_FAULT"])]


@pytest.mark.parametrize(
    ("ending", "outcome", "status"),
    [
        ((1, "FAILED tests/test_core.py::test_core"), "caught", 0),
        ((-6, "move_card:12: a check failed"), "caught", 0),
        ((0, ""), "survived", 1),
        ((-11, "Segmentation fault"), "error", 2),
    ],
)
def test_only_a_failed_test_or_check_is_a_catch(capsys, ending, outcome, status):
    assert plant_faults.try_faults(Unbuilt((0, ""), ending), FAULTS[:1]) == status
    assert capsys.readouterr().out.splitlines()[1].split()[:2] == [outcome, FAULTS[0].name]


def test_nothing_is_planted_if_the_tests_fail_already():
    with pytest.raises(TrialError, match="fails with no fault"):
        plant_faults.try_faults(Unbuilt((1, "FAILED tests/test_core.py::test_core")), FAULTS)
