"""A solver that fails on deal 2 loses that board, and no other."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

import freecell
from freecell.benchmarking import processes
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
    figures = freecell.benchmark("1-3", {"it": solver}, keep_alive=["it"] * keep_alive, **limits)
    return [row["limit"] or row["verdict"] for row in figures["rows"] if row["solver"] == "it"]


@pytest.mark.parametrize("kind", ["command", "kept alive", "function"])
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_costs_one_board(name, kind):
    fault, limit = FAULTS[name]
    if (limit == "memory" and not processes.CAN_WATCH) or (kind == "function" and not processes.CAN_FORK):
        pytest.skip("this system cannot stop it")
    solver = function(fault) if kind == "function" else command(fault, kind == "kept alive")
    before = set(psutil.Process().children())
    found = outcomes(solver, kind == "kept alive", timeout=1 if limit == "time" else 30, max_memory="100MB")
    assert found == ["unknown", limit, "unknown"]
    assert set(psutil.Process().children()) <= before


def test_a_line_too_many_does_not_become_the_next_answer():
    assert outcomes(command("os.write(1, b'hello\\nunsolvable\\n')", True), True) == [
        "unknown",
        "wrong",
        "unknown",
    ]


def test_a_running_command_is_timed_on_the_wall_clock_where_it_cannot_be_watched(monkeypatch):
    monkeypatch.setattr(processes, "CAN_WATCH", False)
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
    deadline = time.monotonic() + 10
    with pytest.raises(psutil.NoSuchProcess):
        child = psutil.Process(int(file.read_text()))
        while time.monotonic() < deadline:
            if child.status() == psutil.STATUS_ZOMBIE:
                raise psutil.ZombieProcess(child.pid)
            time.sleep(0.01)


@needs_posix("such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_run_ends_its_solvers(name):
    number = getattr(signal, name)
    start = (
        f"import signal; signal.signal({number:d}, {'signal.default_int_handler' if name == 'SIGINT' else 0})"
    )
    code = f"{start}; from freecell.cli import main; exit(main(['bench', '1', '--solver', 'it=sleep 60']))"
    with subprocess.Popen([sys.executable, "-c", code]) as run:
        sleepers = []
        while not sleepers and run.poll() is None:
            time.sleep(0.2)
            sleepers = [each for each in psutil.Process(run.pid).children() if each.name() == "sleep"]
        time.sleep(0.2)
        run.send_signal(number)
    assert run.returncode == 128 + number and not sleepers[0].is_running()


@pytest.mark.skipif(not processes.CAN_WATCH, reason="needs /proc")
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
        assert second > 0.07 > max(first, third), name
        assert 0 < figures["solvers"][name]["peak_memory"] < len(ballast) / 2, name


@pytest.mark.skipif(not processes.CAN_WATCH, reason="needs /proc")
def test_memory_that_a_solver_shares_with_its_workers_counts_once():
    worker = "(b'x' * 30_000_000, time.sleep(0.5), os._exit(0))"
    work = f"shared = b'x' * 60_000_000; os.fork() or {worker}; os.wait()"
    figures = freecell.benchmark("1-2", {"it": command(work, False)})
    assert 90e6 < figures["solvers"]["it"]["peak_memory"] < 130e6
