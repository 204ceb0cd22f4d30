"""Real processes and real signals."""

import os
import re
from contextlib import suppress
from pathlib import Path
from subprocess import Popen

import psutil
import pytest

import freecell
from systems import WINDOWS, needs_posix, press_ctrl_c

OTHER_CHILDREN = "resource_tracker|conhost"
OPTIONS = "--jobs 2 --max-states 300 --moves"
# This takes far longer than any test waits, so a run that ends has been stopped in mid-search.
HARD = "analyze 1-8589934591 --jobs 2 --cells 2"


def command_line(line, method="spawn" if WINDOWS else "fork", setup=""):
    code = f"import multiprocessing, sys; multiprocessing.set_start_method({method!r})\n{setup}\n"
    return "-c", code + "from freecell.cli import main; sys.exit(main())", *line.split()


def growing_file(name):
    return Path(name + ".partial" if name.endswith(".parquet") else name)


def has_rows(name):
    return growing_file(name).exists() and growing_file(name).stat().st_size > 1000


def workers_of(process):
    children = psutil.Process(process.pid).children()
    with suppress(psutil.Error, OSError):  # A child that is still starting cannot be asked.
        return [child for child in children if not re.search(OTHER_CHILDREN, " ".join(child.cmdline()))]
    return []


def have_ended(workers):
    def has_ended(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(has_ended, workers))


def assert_resumes(command, name):
    deals = f"1-{growing_file(name).read_bytes().count(10) + 50}"
    assert "Resumed" in command(f"analyze {deals} {OPTIONS} --out {name} --resume")
    command(f"analyze {deals} {OPTIONS} --out unbroken-{name}")
    assert Path(name).read_bytes() == Path(f"unbroken-{name}").read_bytes()
    assert sorted(os.listdir()) == [name, f"unbroken-{name}"]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (press_ctrl_c, 130),
        pytest.param(Popen.terminate, 143, marks=needs_posix("SIGTERM"), id="terminate"),
        pytest.param(Popen.kill, 1 if WINDOWS else -9, id="kill"),
    ],
)
def test_resuming_after_a_signal(start, wait_for, command, name, stop, status):
    process = start(*command_line(f"analyze 1-8589934591 {OPTIONS} --out {name}"))
    wait_for(lambda: has_rows(name))
    workers = workers_of(process)
    for flag in ("--resume", "--force"):
        assert "another run is writing" in command(f"analyze 1-9 --out {name} {flag}", 2)
    stop(process)
    _, error = process.communicate(timeout=30)
    assert process.returncode == status and "Traceback" not in error
    assert len(workers) == 2 and wait_for(lambda: have_ended(workers))
    assert_resumes(command, name)


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.parquet"])
def test_resuming_after_a_full_disk(start, command, name):
    resource = pytest.importorskip("resource")
    process = start(
        *command_line(f"analyze 1-8589934591 {OPTIONS} --out {name}"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    _, error = process.communicate(timeout=30)
    assert (process.returncode, error.count("\n")) == (2, 1)
    assert f"cannot write {name}" in error and "--resume" in error
    assert_resumes(command, name)


@pytest.mark.parametrize("method", [pytest.param("fork", marks=needs_posix("fork")), "spawn"])
@pytest.mark.parametrize("stop", [press_ctrl_c, Popen.kill])
def test_busy_workers_end_with_their_parent(start, wait_for, method, stop):
    process = start(*command_line(HARD, method))
    workers = wait_for(lambda: len(found := workers_of(process)) == 2 and found)
    wait_for(lambda: all(worker.cpu_times().user > 0.15 for worker in workers))
    stop(process)
    assert process.communicate(timeout=30) == ("", "")
    wait_for(lambda: have_ended(workers))


def test_ctrl_c_while_workers_start(start, wait_for):
    process = start(*command_line(HARD, "spawn"))
    wait_for(lambda: workers_of(process))
    press_ctrl_c(process)
    assert (process.communicate(timeout=30), process.returncode) == (("", ""), 130)


def test_a_killed_worker_costs_no_rows(start, wait_for):
    process = start(*command_line(f"analyze 1-8589934591 {OPTIONS} --out out.csv"))
    wait_for(lambda: has_rows("out.csv"))
    workers = workers_of(process)
    for worker in workers:
        worker.kill()
    wait_for(lambda: not set(workers) & set(workers_of(process)))
    for _ in range(3):
        size = os.path.getsize("out.csv")
        wait_for(lambda size=size: os.path.getsize("out.csv") > size)
    process.terminate()
    process.wait(30)
    found = freecell.read_results("out.csv").to_arrow()
    assert found == freecell.analyze(range(1, len(found) + 1), max_states=300, moves=True).to_arrow()


DEADLY_DEAL = """
import os, freecell.analysis.execution.chunks as chunks
solve_deals = chunks.solve_deals
def deadly(deals, *arguments, **options):
    if 77 in deals.columns["deal"]:
        os.kill(os.getpid(), 9)
    return solve_deals(deals, *arguments, **options)
chunks.solve_deals = deadly
"""


@needs_posix("fork")
def test_a_deal_that_kills_its_worker(start):
    process = start(*command_line(f"analyze 1-200 {OPTIONS} --out out.jsonl", setup=DEADLY_DEAL))
    assert "1 killed a worker twice" in process.communicate(timeout=60)[0]
    found = list(freecell.read_results("out.jsonl"))
    deadly = found.pop(76)
    assert (deadly.deal, deadly.verdict, deadly.limit) == (77, "unknown", "crash")
    assert found == list(freecell.analyze("1-76, 78-200", jobs=1, max_states=300, moves=True))


@needs_posix("fork")
def test_workers_that_cannot_start(start):
    setup = "import os; os.register_at_fork(after_in_child=lambda: os._exit(7))"
    process = start(*command_line("analyze 1-9 --jobs 2", setup=setup))
    assert "die as they start (exit status 7)" in process.communicate(timeout=60)[1]


def test_a_stopped_retry_carries_on(start, wait_for, command):
    command("analyze 1-3000 --jobs 1 --max-states 1 --out out.csv")
    before = Path("out.csv").read_bytes()
    pause = "import os, time; os.fsync = lambda _: time.sleep(60)"  # It cannot get past its last row.
    process = start(*command_line("analyze --retry out.csv --max-states 20 --jobs 1", setup=pause))
    wait_for(lambda: has_rows("out.csv.retry.csv"))
    process.kill()
    process.wait()
    assert Path("out.csv").read_bytes() == before
    assert "--force" in command("analyze --retry out.csv --max-states 30", 2)
    command("analyze --retry out.csv --max-states 20")
    assert list(freecell.read_results("out.csv")) == list(freecell.analyze("1-3000", max_states=20))


@needs_posix("fork")
def test_a_verdict_does_not_depend_on_the_jobs(start):
    """Alone a search has all the memory, and among workers too little for a hard deal."""
    setup = (
        "import freecell.solver.solver_pool as pool\n"
        "pool.default_memory = lambda sharers=1: 10**9 if sharers == 1 else 10**5\n"
    )
    start(*command_line("analyze 11975-11990 --jobs 3 --out out.csv", setup=setup)).communicate(timeout=60)
    assert freecell.solve(11982, max_memory="100kB").limit == "memory"
    assert list(freecell.read_results("out.csv")) == list(freecell.analyze("11975-11990", jobs=1))
