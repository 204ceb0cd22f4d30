import multiprocessing
import tracemalloc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from statistics import mean, median

import numpy as np
import pandas as pd
import psutil
import pytest

import freecell
from freecell.analysis.reporting import tally

# With these, the first deals give all three verdicts.
MIXED = {"cells": 1, "max_states": 1500}


def workers():
    new = [child for child in psutil.Process().children() if "serve_inherited" in " ".join(child.cmdline())]
    return new + multiprocessing.active_children()


@pytest.fixture(scope="module")
def results():
    return freecell.analyze(range(1, 121), jobs=1, moves=True, **MIXED)


def test_each_row_is_what_solve_gives(results):
    assert {result.verdict for result in results} == {"solved", "unsolvable", "unknown"}
    assert list(results) == [freecell.solve(deal, **MIXED) for deal in range(1, 121)]
    assert (results[-1].deal, [result.deal for result in results[1:3]]) == (120, [2, 3])
    with pytest.raises(IndexError):
        results[120]


def test_summary(results):
    summary, lengths = results.summary, [result.length for result in results if result.length]
    for verdict in ("unsolvable", "unknown"):
        deals = [result.deal for result in results if result.verdict == verdict]
        assert (summary[verdict], summary[f"{verdict}_deals"]) == (len(deals), deals)
    spread = {"min": min(lengths), "median": median(lengths), "mean": mean(lengths), "max": max(lengths)}
    assert summary["length"] == pytest.approx(spread)
    assert summary["states"] == sum(result.states for result in results)
    hardest = sorted(results, key=lambda result: -result.states)[:10]
    assert [row["deal"] for row in summary["hardest"]] == [result.deal for result in hardest]
    assert str(results).startswith("120 deals of freecell (8 columns, 1 cell)")


@pytest.mark.parametrize(
    ("values", "middle"), [([99, 104], 101.5), ([1, 3], 2), ([1, 1, 2, 9, 9], 2), ([7], 7)]
)
def test_the_median(values, middle):
    assert repr(tally.median(Counter(values))) == repr(middle)


@pytest.mark.parametrize("make", [None, ThreadPoolExecutor, ProcessPoolExecutor])
def test_workers_change_nothing(results, make):
    if make:
        with make(2) as executor:
            assert list(freecell.analyze("1-120", executor=executor, moves=True, **MIXED)) == list(results)
    else:
        assert list(freecell.analyze("1-120", jobs=3, moves=True, **MIXED)) == list(results)
    assert not workers()


def test_an_executor_that_is_shut_down():
    executor = ThreadPoolExecutor(1)
    executor.shutdown()
    with pytest.raises(freecell.FreeCellError, match="takes no more work"):
        freecell.analyze(1, executor=executor)


def test_fewest_cells():
    results = freecell.analyze(range(1, 9), min_cells=True, max_states=3000, jobs=1, moves=True)
    assert list(results) == [freecell.solve(deal, min_cells=True, max_states=3000) for deal in range(1, 9)]
    exact = [str(result.min_cells) for result in results if result.min_cells is not None]
    assert results.summary["min_cells"] == {cells: exact.count(cells) for cells in exact}
    assert results.summary["min_cells_settled"] == len(exact) > 0


def test_columns(results):
    rows = [result.to_dict() for result in results]
    assert results.to_arrow().to_pylist() == rows
    results.to_arrow().validate(full=True)
    arrays, frame = results.to_numpy(), results.to_pandas()
    assert list(arrays) == list(frame) == list(rows[0])
    for name, array in arrays.items():
        expected = [row[name] for row in rows]
        assert array.tolist() == expected
        assert [None if pd.isna(value) else value for value in frame[name]] == expected
        assert np.dtype(object) not in (array.dtype, frame[name].dtype)


def test_pandas_treats_the_moves_as_text(results):
    counts = results.to_pandas()["moves"].str.split().str.len()
    assert counts.dropna().tolist() == [result.length for result in results if result.length]


def test_no_deals():
    results = freecell.analyze([], moves=True, timing=True)
    assert len(results) == len(results.to_pandas()) == len(results.to_arrow()) == 0
    assert len(results.to_numpy()["moves"]) == 0
    assert str(results).startswith("0 deals")


def test_progress():
    calls = []
    freecell.analyze(range(1, 101), jobs=1, max_states=50, progress=lambda *call: calls.append(call))
    assert len(calls) > 1 and calls == sorted(calls) and calls[-1] == (100, 100)


@pytest.mark.parametrize("deals", [range(1, 2**33), count(1)])
def test_iterating_can_stop_early(deals):
    results = freecell.analyze_iter(deals, jobs=2, max_states=50)
    assert [result.deal for result in islice(results, 100)] == list(range(1, 101))
    assert workers()
    del results
    assert not workers()


def test_a_file_is_written_in_flat_memory():
    def peak(deals):
        tracemalloc.start()
        freecell.analyze_to_file(range(1, deals), "out.csv", force=True, jobs=1, max_states=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # A run that kept as little as its text would need more than this.
    assert peak(100_000) < Path("out.csv").stat().st_size / 2


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_script_needs_no_main_guard(start, method):
    Path("script.py").write_text(
        "import multiprocessing, freecell\n"
        f"multiprocessing.set_start_method({method!r})\n"
        "print('once')\n"
        "print([result.deal for result in freecell.analyze('1-5', jobs=2, max_states=50)])\n"
    )
    assert start("script.py").communicate(timeout=60) == ("once\n[1, 2, 3, 4, 5]\n", "")


def test_inside_a_pool_worker():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert len(pool.apply(freecell.analyze, ("1-5",), {"jobs": 2, "max_states": 50})) == 5
