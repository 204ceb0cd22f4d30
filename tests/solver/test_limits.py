"""A limit gives `unknown`, and says which it was."""

import subprocess
import sys
import textwrap

import numpy as np
import pytest

import freecell
from freecell.solver.options import Limits
from freecell.support import system

# One of the hardest deals that are known: its search outgrows every limit here.
VAST = {"board": 1783627801, "cells": 0}
HUGE_PAGE = 2 << 20


@pytest.mark.parametrize("states", [1, 50, 5000])
def test_the_limit_on_states_is_exact(states):
    result = freecell.solve(11982, max_states=states)
    assert (result.verdict, result.limit, result.states, result.moves) == ("unknown", "states", states, None)


def test_a_proof_that_just_fits_is_a_proof():
    states = freecell.solve(11982).states
    assert freecell.solve(11982, max_states=states).verdict == "unsolvable"
    assert freecell.solve(11982, max_states=states - 1).verdict == "unknown"


@pytest.mark.parametrize(
    ("limit", "option"), [("memory", {"max_memory": "1MB"}), ("time", {"timeout": 0.01})]
)
def test_other_limits(limit, option):
    result = freecell.solve(**VAST, **option)
    assert (result.verdict, result.limit) == ("unknown", limit)
    assert freecell.solve(1).limit is None


def test_a_limit_leaves_bounds_on_the_fewest_cells():
    result = freecell.solve(11982, min_cells=True, max_states=2000)
    assert (result.min_cells, result.min_cells_upper, result.limit) == (None, 5, "states")
    assert 1 <= result.min_cells_lower <= 4


def run_measured(code):
    prelude = """
        import freecell, sys
        def memory(field):
            if sys.platform == "win32":
                import psutil
                return getattr(psutil.Process().memory_info(), {"VmRSS": "wset", "VmHWM": "peak_wset"}[field])
            return 1024 * int(next(line for line in open("/proc/self/status") if field in line).split()[1])
    """
    script = textwrap.dedent(prelude) + textwrap.dedent(code)
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


@pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="cannot read the peak of memory")
def test_the_memory_cap_holds_and_the_memory_goes_back():
    limit, *numbers = run_measured(f"""
        freecell.solve(11982)
        before = memory("VmRSS")
        result = freecell.solve(**{VAST}, max_memory="120MB")
        print(result.limit, result.states, before, memory("VmHWM"), memory("VmRSS"))
    """)
    states, before, peak, after = map(int, numbers)
    assert limit == "memory"
    assert peak <= 120e6
    assert peak - before <= 50 * states + 2 * HUGE_PAGE  # Each of the two arrays ends within a page.
    assert after - before < 10e6


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_that_the_system_refuses_gives_unknown():
    output = run_measured(f"""
        import resource
        freecell.solve(1)
        resource.setrlimit(resource.RLIMIT_AS, (memory("VmSize") + 20_000_000, resource.RLIM_INFINITY))
        print(freecell.solve(**{VAST}).limit, freecell.solve(1).verdict)
    """)
    assert output == ["memory", "solved"]


@pytest.mark.parametrize(
    ("own", "files"),
    [
        (
            "0::/job/step",
            {"job/memory.max": "600000000", "job/step/memory.max": "max", "cpu.max": "50000 100000"},
        ),
        ("0::/job", {"job/memory.high": "600000000", "job/memory.max": "900000000", "cpu.max": "1 2"}),
        (
            "4:memory:/job\n3:cpu,cpuacct:/",
            {
                "memory/job/memory.limit_in_bytes": "600000000",
                "cpu,cpuacct/cpu.cfs_quota_us": "100000",
                "cpu,cpuacct/cpu.cfs_period_us": "100000",
            },
        ),
    ],
)
def test_a_container_s_limits_set_the_defaults(own, files, tmp_path, monkeypatch):
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(system, "_CGROUPS", str(tmp_path))
    monkeypatch.setattr(system, "_OWN_CGROUPS", str(tmp_path / "own"))
    monkeypatch.setattr(system, "usable_memory", system.usable_memory.__wrapped__)
    assert system.default_memory(workers=4) == 100_000_000
    assert system.usable_cores() == 1


def test_a_win_never_comes_with_a_limit():
    board = freecell.Board.deal(1, "bakers", cells=8)
    for move in freecell.solve(board).moves:
        board.push(move)
        result = freecell.solve(board, max_states=1)
        assert (result.verdict, result.limit) in [("solved", None), ("unknown", "states")]


def test_a_stop_is_not_hidden_by_an_earlier_limit():
    class StopsLater:
        """Each count of cells asks once before its limit on states, and the second one is stopped."""

        answers = iter([False, True])

        def is_set(self):
            return next(self.answers)

    def open_counts(deal):
        return sum(
            freecell.solve(deal, cells=cells, max_states=5000).verdict == "unknown" for cells in (1, 2)
        )

    deal = next(deal for deal in range(1, 32001) if open_counts(deal) == 2)
    result = freecell.min_cells(deal, max_states=5000, stop=StopsLater())
    assert (result.limit, result.min_cells_upper) == ("stopped", None)
    assert result.states > 5000


@pytest.mark.parametrize("size", ["500", "0MB", "lots", "-1GB", "nanGB", "infGB", "5XB"])
def test_a_size_that_is_not_clear_is_refused(size):
    with pytest.raises(freecell.InputError, match="500MB"):
        freecell.solve(1, max_memory=size)


def test_sizes():
    sizes = [Limits.checked(max_memory=size).max_memory for size in ("500 MB", "1.5GiB", "4g", "2000000", 7)]
    assert sizes == [500 * 10**6, 3 * 2**29, 4 * 10**9, 2 * 10**6, 7]


def test_numpys_numbers_are_limits_too():
    for timeout in (np.int64(3), np.float32(3), np.uint8(3)):
        limits = Limits.checked(np.int32(5), np.int64(10**8), timeout)
        assert (limits[:3], list(map(type, limits[:3]))) == ((5, 10**8, 3.0), [int, int, float])


@pytest.mark.parametrize("timeout", [0, -1.5, np.nan, "3", 10**400, np.array([1, 2])])
def test_a_timeout_that_is_no_time(timeout):
    with pytest.raises(freecell.InputError, match="seconds above 0"):
        freecell.solve(1, timeout=timeout)


def test_a_board_that_moves_during_its_solve():
    board = freecell.Board.deal(1)

    class Mover:
        def is_set(self):
            if not board.history:
                board.push("1a")  # As another thread may.
            return False

    assert freecell.solve(board, effort=4, stop=Mover()) == freecell.solve(1, effort=4)
    assert board.history
