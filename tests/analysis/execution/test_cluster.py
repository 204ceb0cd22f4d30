"""A real Dask scheduler and two workers, each a process, on the loopback interface."""

import json
import os
import socket
from pathlib import Path

import pytest

import freecell
from freecell.analysis.execution import cluster
from freecell.analysis.execution.executors import memory_sharers
from freecell.support.system import usable_memory

distributed = pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard")
WORKER_MEMORY = 1_000_000_000


def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(start, wait_for, tmp_path):
    quiet = {"stdout": None, "stderr": None}
    scheduler = start(
        *("-m", "distributed.cli.dask_scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", "s.json"),
        *("--dashboard-address", "127.0.0.1:0"),
        **quiet,
    )
    wait_for(lambda: Path("s.json").exists() and Path("s.json").read_text().endswith("}"))
    address = json.loads(Path("s.json").read_text())["address"]
    arguments = ("--no-nanny", "--nthreads", "1", "--memory-limit", str(WORKER_MEMORY))
    arguments += ("--dashboard-address", "127.0.0.1:0", "--local-directory", str(tmp_path))
    workers = [
        start("-m", "distributed.cli.dask_worker", address, *LOOPBACK, *arguments, **quiet) for _ in "ab"
    ]
    options = {"max_states": 300, "moves": True}
    local = freecell.analyze("1-6000", **options).to_arrow()

    def kill_one(done, _):
        if done and workers[0].poll() is None:
            assert done < 6000
            workers[0].kill()
            workers[0].wait()

    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        assert usable_memory() / client.submit(memory_sharers).result() <= WORKER_MEMORY
        assert freecell.analyze("1-6000", executor=client, progress=kill_one, **options).to_arrow() == local
    assert workers[0].returncode == -9

    line = f"-m freecell analyze 1-8589934591 --max-states 300 --moves --scheduler {address} --out out.csv"
    run = start(*line.split())
    wait_for(lambda: Path("out.csv").exists() and os.path.getsize("out.csv") > 10_000)
    scheduler.kill()
    _, error = run.communicate(timeout=60)
    assert (run.returncode, error) == (2, f"freecell: lost the Dask scheduler at {address}\n")
    assert freecell.read_results("out.csv").to_arrow()[:10] == local[:10]


def test_no_scheduler_at_the_address(command, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    Path("out.csv").write_text("old")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        line = f"analyze 1-9 --scheduler 127.0.0.1:{closed.getsockname()[1]} --out out.csv --force"
        assert "cannot reach a Dask scheduler" in command(line, 2)
    assert Path("out.csv").read_text() == "old"


DEADLY_DEAL = """
import os, freecell.analysis.execution.chunks as chunks
def deadly(deals, *arguments, solve_deals=chunks.solve_deals, **options):
    return os._exit(1) if 3 in deals.columns["deal"] else solve_deals(deals, *arguments, **options)
chunks.solve_deals = deadly
"""


def test_only_the_deal_that_kills_workers_is_blamed(start):
    code = f"""
import dask, distributed, freecell
dask.config.set({{"distributed.scheduler.allowed-failures": 0}})
place = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0", local_directory=".")
with distributed.Client(n_workers=1, threads_per_worker=1, preload=[{DEADLY_DEAL!r}], **place) as client:
    print([result.limit for result in freecell.analyze("2-4", executor=client)])
"""
    assert start("-c", code).communicate(timeout=120)[0] == "[None, 'crash', None]\n"


LOCAL = """
import distributed, freecell
place = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0", local_directory=".", threads_per_worker=1)
"""


def test_a_cancelled_task_is_our_error(start):
    code = f"""{LOCAL}
with distributed.Client(n_workers=1, processes=False, protocol="tcp", **place) as client:
    def cancel(*_):
        client.cancel([distributed.Future(key, client) for key in list(client.futures)])
    try:
        freecell.analyze("1-8589934591", executor=client, progress=cancel, max_states=50)
    except freecell.FreeCellError as error:
        print(error)
"""
    assert start("-c", code).communicate(timeout=120)[0].endswith("cancelled a task\n")


@pytest.mark.slow
def test_an_adaptive_cluster_grows(start):
    code = f"""{LOCAL}
with distributed.LocalCluster(n_workers=0, **place) as cluster, distributed.Client(cluster) as client:
    cluster.adapt(minimum=0, maximum=4)
    def watch(*_):
        if len(cluster.workers) == 4:
            raise SystemExit(print("grown"))
    freecell.analyze_to_file("1-8589934591", "out.csv", executor=client, progress=watch, max_states=300)
"""
    assert start("-c", code).communicate(timeout=120)[0] == "grown\n"
