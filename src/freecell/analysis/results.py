"""A finished run."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, overload

from freecell import _old_pickles
from freecell._core import Move
from freecell.analysis import frames
from freecell.analysis.reporting.summary import format_summary
from freecell.analysis.reporting.totals import Summary
from freecell.solver.result import Result
from freecell.solver.rows import Rows
from freecell.support.pickling import check_version

# Moves are immutable, and few enough to share.
_move = cache(Move)


def result_at(rows: Rows, index: int) -> Result:
    row = rows.row(index)
    if row.get("moves"):
        row["moves"] = list(map(_move, row["moves"].split()))
    return Result(**row)


class Results(Sequence[Result]):
    """The results of many deals, in the order asked for. They come from `analyze` or `read_results`.

    They are held as columns; a `Result` is made only when a row is asked for. Printing gives the summary.
    """

    def __init__(self, rows: Rows, summary: Summary) -> None:
        self._rows, self._summary = rows, summary

    @property
    def summary(self) -> dict[str, Any]:
        """The totals, as `freecell analyze --json` prints them."""
        return deepcopy(self._summary)

    def to_numpy(self) -> dict[str, Any]:
        """One array for each field. A field that may be null is a masked array."""
        return frames.to_numpy(self._rows)

    def to_pandas(self) -> Any:
        """A pandas.DataFrame, with categories for words and nullable types where a field may be null."""
        return frames.to_pandas(self._rows)

    def to_arrow(self) -> Any:
        """A pyarrow.Table."""
        return frames.to_arrow(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        if isinstance(index, slice):
            return [result_at(self._rows, row) for row in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no row {index} in {len(self):,} results")
        return result_at(self._rows, index % len(self))

    def __iter__(self) -> Iterator[Result]:
        return (result_at(self._rows, row) for row in range(len(self)))

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "columns": self._rows.columns, "summary": self._summary}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = state if "version" in state else _old_pickles.results_state(state)
        check_version(state, 1)
        self._rows, self._summary = Rows(state["columns"]), state["summary"]

    def __str__(self) -> str:
        return format_summary(self._summary)

    def __repr__(self) -> str:
        counts = "{deals:,} deals: {solved:,} solved, {unsolvable:,} unsolvable, {unknown:,} unknown"
        return f"<Results of {counts.format(**self._summary)}>"


Results.__module__ = "freecell"
