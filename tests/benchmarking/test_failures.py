"""A solver that fails on deal 2 loses that board, and no other."""

import csv
import importlib.util
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

import freecell
from freecell.benchmarking import launcher, usage
from systems import needs_posix

# Each: what it does, and the limit that it is charged with.
FAULTS = {
    "raises": ("raise ValueError('oops')", "crash"),
    "dies": ("os._exit(3)", "crash"),
    "leaves": ("os._exit(0)", "crash"),
    "hangs": ("time.sleep(60)", "time"),
    "floods": ("while True: sys.stdout.write('x' * 10**5)", "output"),
    "hoards": ("hoard = b'x' * 150_000_000; time.sleep(60)", "memory"),
}
PROGRAM = """
import os, subprocess, sys, time
for board in {boards}:
    if "QD4DTD" in "".join(filter(str.isalnum, board)):  # Deal 2's first column.
        {fault}
    print("unknown", flush=True)
"""


def command(fault, keep_alive):
    boards = "sys.stdin" if keep_alive else "[sys.stdin.read()]"
    return [sys.executable, "-S", "-c", PROGRAM.format(boards=boards, fault=fault)]


def function(fault):
    if fault == FAULTS["floods"][0]:  # What a function prints is dropped, so only its answer can flood.
        return lambda board: "x" * 2 * 10**6 if board.deal_number == 2 else None
    return lambda board: (
        exec(f"import os, subprocess, sys, time; {fault}") if board.deal_number == 2 else None
    )


def outcomes(solver, keep_alive=False, **limits):
    figures = freecell.benchmark("1-3", {"it": solver}, keep_alive="it" if keep_alive else (), **limits)
    return [row["limit"] or row["verdict"] for row in figures["rows"] if row["solver"] == "it"]


@pytest.mark.parametrize("kind", ["command", "kept alive", "function"])
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_costs_one_board(name, kind):
    fault, limit = FAULTS[name]
    if (limit == "memory" and not usage.CAN_WATCH) or (kind == "function" and not launcher.CAN_FORK):
        pytest.skip("this system cannot stop it")
    solver = function(fault) if kind == "function" else command(fault, kind == "kept alive")
    before = set(psutil.Process().children())
    found = outcomes(solver, kind == "kept alive", timeout=1 if limit == "time" else 30, max_memory="100MB")
    assert found == ["unknown", limit, "unknown"]
    assert set(psutil.Process().children()) <= before


def test_a_line_too_many_does_not_become_the_next_answer():
    solver = command("os.write(1, b'hello\\nunsolvable\\n')", True)
    assert outcomes(solver, True) == ["unknown", "wrong", "unknown"]


TALKER = """
import sys, time, freecell
{before}
for line in sys.stdin:
    result = freecell.solve(freecell.Board.parse(line))
    {between}
    print(*result.moves or [result.verdict], flush=True)
    {after}
"""


@pytest.mark.parametrize(
    "talk",
    [
        {"before": "print('Solver v12, ready', flush=True); time.sleep(0.1)"},
        {"before": "print('12 34\\nLoading...', flush=True); time.sleep(0.1)"},
        {"after": "time.sleep(0.05); print(flush=True); time.sleep(0.05)"},
        {"after": "time.sleep(0.05); print('took 12 ms', flush=True); time.sleep(0.05)"},
        {"between": "print('thinking', flush=True); time.sleep(0.05)"},
    ],
    ids=["banner", "banner-like-moves", "late-blank-line", "late-log", "early-log"],
)
def test_lines_that_are_no_answer_shift_nothing(talk):
    code = TALKER.format(**dict.fromkeys(["before", "between", "after"], "") | talk)
    assert outcomes([sys.executable, "-c", code], True, timeout=30) == ["solved"] * 3


def test_a_solver_that_only_talks_is_quoted():
    solver = command("print('who knows', flush=True); continue", True)
    figures = freecell.benchmark([1, 3, 2], {"it": solver}, keep_alive="it", timeout=1)
    assert "'who knows' is no answer" in figures["solvers"]["it"]["failures"][0]["reason"]


def test_a_crash_among_boards_that_go_together_costs_one_board():
    if not launcher.CAN_FORK:
        pytest.skip("it would end this process")
    solver = {"it": lambda board: os._exit(3) if board.deal_number == 12 else None}
    failures = freecell.benchmark("1-20", solver)["solvers"]["it"]["failures"]
    assert [(each["deal"], each["reason"]) for each in failures] == [(12, "exit status 3")]


def test_a_function_may_use_pytorch_after_its_caller_has():
    if not importlib.util.find_spec("torch"):
        pytest.skip("PyTorch is not installed")
    code = """
import freecell, torch
torch.set_num_threads(2)
work = lambda: (torch.ones(300, 300) @ torch.ones(300, 300)).exp().sum()
work()
figures = freecell.benchmark("1-2", {"it": lambda board: (work(), freecell.solve(board))[1]}, timeout=20)
print(figures["solvers"]["it"]["solved"])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2\n"


@pytest.mark.skipif(not launcher.CAN_FORK, reason="needs fork")
def test_a_function_that_waits_for_its_callers_threads_is_told_so():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        solver = {"it": lambda board: pool.submit(int).result() if board.deal_number else None}
        (failure,) = freecell.benchmark([1], solver, timeout=0.5)["solvers"]["it"]["failures"]
    assert "threads" in failure["reason"] and "module:function" in failure["reason"]


def test_a_running_command_is_timed_on_the_wall_clock_where_it_cannot_be_watched(monkeypatch):
    monkeypatch.setattr(usage, "CAN_WATCH", False)
    figures = freecell.benchmark(
        "1-3", {"it": command("time.sleep(0.2); os._exit(1)", True)}, keep_alive="it"
    )
    solver = figures["solvers"]["it"]
    assert (solver["clock"], solver["limits"]) == ("wall", {"crash": 1}) and solver["worst_seconds"] > 0.19


def test_an_answer_stands_whatever_the_exit_status():
    assert outcomes(command("print('unsolvable'); sys.exit(1)", False)) == ["unknown", "wrong", "unknown"]


@needs_posix("process groups")
@pytest.mark.parametrize("keep_alive", [False, True])
def test_children_left_behind_are_ended(tmp_path, keep_alive):
    file = tmp_path / "pid"
    fault = f"print(subprocess.Popen(['sleep', '60']).pid, file=open({str(file)!r}, 'w'), flush=True)"
    assert outcomes(command(fault, keep_alive), keep_alive, timeout=30) == ["unknown"] * 3
    assert ends_soon(int(file.read_text()))


def ends_soon(pid):
    with suppress(psutil.NoSuchProcess):
        for _ in range(1000):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.01)
        return False
    return True


@needs_posix("such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_stopped_run_keeps_its_rows_and_ends_its_solvers(name, tmp_path):
    number, pids, rows = getattr(signal, name), tmp_path / "pids", tmp_path / "rows.csv"
    family = "os.getpid(), subprocess.Popen(['sleep', '60']).pid"
    tell = f"print({family}, file=open({str(pids)!r}, 'w'), flush=True)"
    solver = shlex.join(command(f"{tell}; time.sleep(60)", False))
    words = ["bench", "1-3", "--solver", f"it={solver}", "--timeout", "60", "--out", str(rows), "--json"]
    code = (  # A background job starts with some signals ignored.
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
        "; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
        f"; from freecell.cli import main; exit(main({words!r}))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as run:
        while run.poll() is None and not (pids.exists() and pids.read_text().endswith("\n")):
            time.sleep(0.05)
        run.send_signal(number)
        printed = run.stdout.read()
    assert all(ends_soon(int(pid)) for pid in pids.read_text().split())
    assert [row["deal"] for row in csv.DictReader(rows.read_text().splitlines())] == ["1", "1"]
    if name in ("SIGINT", "SIGTERM"):
        figures = json.loads(printed)
        assert (run.returncode, figures["unfinished"], figures["deals"]) == (128 + number, True, 1)


@pytest.mark.skipif(not usage.CAN_WATCH, reason="needs /proc")
def test_time_and_memory_are_the_solvers_own():
    ballast = b"x" * 200_000_000  # Which a child's peak would inherit.
    work = (
        "subprocess.run([sys.executable, '-S', '-c', 'import time\\nwhile time.process_time() < .1: pass'])"
    )
    solvers = {
        "command": command(work, False),
        "alive": command(work, True),
        "function": function(work),
    }
    figures = freecell.benchmark("1-3", solvers, keep_alive="alive")
    for name in solvers:
        first, second, third = (row["seconds"] for row in figures["rows"] if row["solver"] == name)
        assert second > 0.07 > max(first or 0, third or 0), name
        assert 0 < figures["solvers"][name]["peak_memory"] < len(ballast) / 2, name


@pytest.mark.skipif(not usage.CAN_WATCH, reason="needs /proc")
def test_memory_that_a_solver_shares_with_its_workers_counts_once():
    worker = "(b'x' * 30_000_000, time.sleep(0.5), os._exit(0))"
    work = f"shared = b'x' * 60_000_000; os.fork() or {worker}; os.wait()"
    figures = freecell.benchmark("1-2", {"it": command(work, False)})
    assert 90e6 < figures["solvers"]["it"]["peak_memory"] < 130e6
