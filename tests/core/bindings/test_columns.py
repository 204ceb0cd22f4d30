"""The passes over columns, against plain Python, and on arrays that do not fit."""

import csv
import io
from array import array
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell import Board, InputError, _core
from freecell.solver.many import Job, solve_deals
from freecell.solver.rows import Rows

numbers = st.lists(st.integers(-1, 600) | st.integers(0, 2**63 - 1), max_size=30)


@given(numbers, st.integers(0, 12))
def test_counting(values, most):
    column, present = array("q", values), [value for value in values if value >= 0]
    assert _core.count_values(column) == Counter(present)
    assert _core.count_values(column, True) == Counter(map(int.bit_length, present))
    assert _core.sum_values(column) == sum(present)
    assert _core.largest_places(column, most) == sorted(range(len(values)), key=lambda i: -values[i])[:most]
    lines = _core.format_lines(len(values), ((b"<", "n", column, b"null", (b"",)),), b">")
    assert lines.decode() == "".join(f"<{value if value >= 0 else 'null'}>" for value in values)


@given(st.lists(st.tuples(st.none() | st.text("aé,", min_size=1), st.booleans())))
def test_choosing_rows(pairs):
    rows = Rows.of({"deal": range(len(pairs)), "name": [name for name, _ in pairs]})
    chosen = rows.where(bytes(wanted for _, wanted in pairs))
    expected = [(place, name) for place, (name, wanted) in enumerate(pairs) if wanted]
    assert list(zip(chosen.values("deal"), chosen.values("name"), strict=True)) == expected
    assert chosen[1:-1].values("name") == [name for _, name in expected[1:-1]]


@pytest.mark.parametrize(
    "call",
    [
        lambda: _core.take_places(array("q", [1]), array("q", [1])),
        lambda: _core.take_places(array("q", [1]), array("q", [-1])),
        lambda: _core.take_places(bytearray(b"a\0"), array("q", [0]), array("q", [0, 9])),
        lambda: _core.count_values(array("h", [1])),
        lambda: _core.count_from(0, 1, 2**62, 2**62),
        lambda: _core.count_from(0, 1, -1, -1),
        lambda: _core.format_lines(2, ((b"", "n", array("q", [1]), b"", (b"",)),), b""),
        lambda: _core.format_lines(1, ((b"", "f", array("b", [1]), b"", (b"",)),), b""),
        lambda: _core.format_lines(1, ((b"", "t", b"a\0", b"", ()),), b""),
        lambda: solve_deals(
            Rows.repeat({"deal": None, "game": "freecell", "columns": 8, "cells": 4}, 1), Job()
        ),
        lambda: solve_deals(Rows.repeat({"deal": 1, "game": None, "columns": 8, "cells": 4}, 1), Job()),
        lambda: solve_deals(
            Rows.repeat({"deal": 1, "game": "freecell", "columns": 99, "cells": 4}, 1), Job()
        ),
    ],
)
def test_arrays_that_do_not_fit_are_refused(call):
    with pytest.raises((IndexError, ValueError, OverflowError)):
        call()


@given(st.lists(st.sampled_from(["KS", "KH", "KD", "KC", "QS", "AS", "/", "///", ":", "-", "K", "é"])))
def test_any_line_is_a_whole_board_or_refused(pieces):
    for game in ("freecell", "relaxed-seven"):
        with suppress(InputError):
            board = _core.board_of_line("KD///" + "".join(pieces) + ":-", game)
            assert board == Board(**board.to_dict(), game=game)
    assert _core.board_of_line("KSQH/KH//KD:-KC--", "freecell").cells == (None, "KC", None, None)


@given(st.lists(st.sampled_from([*'a07,,,""\\ é\r\n\n', "12345678901234567890"])).map("".join))
def test_lines_are_split_as_csv_splits_them_or_left_to_it(text):
    columns = _core.split_lines(f"{text}\n".encode(), (b"", b","), b"", b"")
    if columns is not None:
        cells = [["" if cell is None else str(cell) for cell in row] for row in zip(*columns, strict=True)]
        assert cells == list(csv.reader(io.StringIO(f"{text}\n", newline="")))


def test_the_cells_of_plain_lines():
    text = b'{"a":7,"b":"x,y"}\r\n{"a":007,"b":null}\n{"a":1.5,"b":"null"}\n'
    leads = (b'{"a":', b',"b":')
    assert _core.split_lines(text, leads, b"}", b"null") == [[7, "007", "1.5"], ["x,y", None, "null"]]
    assert [_core.split_lines(text[:cut], leads, b"}", b"null") for cut in range(1, 19)] == [None] * 18
