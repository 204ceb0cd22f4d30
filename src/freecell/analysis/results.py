"""A finished run."""

import os
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, overload

from freecell._core import Move
from freecell.analysis import frames
from freecell.analysis.reporting.stamps import MASK
from freecell.analysis.reporting.summary import format_summary
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.errors import InputError
from freecell.solver.fields import ALL_FIELDS, RESULT_FIELDS
from freecell.solver.result import Result
from freecell.solver.rows import Rows
from freecell.support.pickling import check_version
from freecell.support.text import counted

_BLOCK_ROWS = 1 << 14

# Moves are immutable, and few enough to share.
_move = cache(Move)


def result_at(rows: Rows, index: int) -> Result:
    row = {name: rows.value(name, index) for name in rows.columns if name in RESULT_FIELDS}
    if row.get("moves"):
        row["moves"] = list(map(_move, row["moves"].split()))
    elif "moves" in row and row["length"] == 0:  # The board was won already.
        row["moves"] = []
    return Result(**row)


def _mask(given: Any, count: int) -> bytes:
    """From a list, or from an array of NumPy, pandas or Arrow. A null is false."""
    as_list = getattr(given, "tolist", None) or getattr(given, "to_pylist", None)
    values = list(as_list() if as_list else given)
    kinds = {kind.__name__ for kind in set(map(type, values))}
    if len(values) != count or not kinds <= {"bool", "bool_", "NoneType", "NAType"}:
        raise InputError(f"a mask must hold True or False for each of the {count:,} rows")
    return bytes(value is True for value in values) if "NAType" in kinds else bytes(map(bool, values))


def _marked_as_chosen(rows: Rows) -> Rows:
    """So that they pass neither for a sample nor for a shard, even once they are saved."""
    fields = {*rows.columns, "options"} - {"shard"}
    rows = rows.widened(name for name in ALL_FIELDS if name in fields)
    marked = {text: f"{text or ''} {MASK}".strip() for text in rows.distinct("options")}
    options = [text if text and MASK in text else marked[text] for text in rows.values("options")]
    return Rows(rows.columns | Rows.of({"options": options}).columns)


class Results(Sequence[Result]):
    """The results of many deals, in the order asked for. They come from `analyze` or `read_results`.

    They are held as columns; a `Result` is made only when a row is asked for. Printing gives the summary.
    """

    def __init__(self, rows: Rows, summary: Summary, totals: Totals | None = None) -> None:
        self._rows, self._summary = rows, summary
        self._census = totals if totals and totals.kept is not None else None  # Its rows do not imply these.

    @property
    def summary(self) -> dict[str, Any]:
        """The totals, as `freecell analyze --json` prints them."""
        return deepcopy(self._summary)

    def to_numpy(self) -> dict[str, Any]:
        """One array for each field. A field that may be null is a masked array."""
        return frames.to_numpy(self._rows.select(RESULT_FIELDS))

    def to_pandas(self) -> Any:
        """A pandas.DataFrame, with categories for words and nullable types where a field may be null."""
        return frames.to_pandas(self._rows.select(RESULT_FIELDS))

    def to_arrow(self) -> Any:
        """A pyarrow.Table."""
        return frames.to_arrow(self._rows.select(RESULT_FIELDS))

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write a .csv, .jsonl or .parquet file, as `freecell analyze --out` does. `force` overwrites one."""
        from freecell.analysis.storage.merging import save

        # The first release's pickles lack the fields that say what made a row.
        fields = [name for name, field in ALL_FIELDS.items() if name in self._rows or field.option is None]
        blocks = (self._rows[at : at + _BLOCK_ROWS] for at in range(0, len(self), _BLOCK_ROWS))
        save(os.fspath(path), fields, blocks, self._census, force)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    @overload
    def __getitem__(self, index: Iterable[bool]) -> "Results": ...
    def __getitem__(self, index: Any) -> "Result | list[Result] | Results":
        """A row, a list of rows for a slice, or new Results for a mask with a truth value for each row."""
        if isinstance(index, Iterable) and getattr(index, "ndim", None) != 0:
            rows = _marked_as_chosen(self._rows.where(_mask(index, len(self))))
            return Results(rows, Totals.of(rows).summary())
        if isinstance(index, slice):
            return [result_at(self._rows, row) for row in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no row {index} in {len(self):,} results")
        return result_at(self._rows, index % len(self))

    def __iter__(self) -> Iterator[Result]:
        return (result_at(self._rows, row) for row in range(len(self)))

    def __getstate__(self) -> dict[str, Any]:
        census = self._census and self._census.to_json()
        return {"version": 1, "columns": self._rows.columns, "summary": self._summary, "census": census}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "version" not in state:
            from freecell._old_pickles import results_state

            state = results_state(state)
        check_version(state, 1)
        self._rows, self._summary = Rows(state["columns"]), state["summary"]
        self._census = Totals.from_json(state["census"]) if state.get("census") else None
        if "groups" not in self._summary:
            self._summary = self._summary | {"groups": Totals.of(self._rows).summary()["groups"]}

    def __str__(self) -> str:
        return format_summary(self._summary)

    def _repr_html_(self) -> str:
        """A notebook shows the first and last rows as a table."""
        return frames.to_html(self._rows.select(RESULT_FIELDS), caption=repr(self).strip("<>"))

    def __repr__(self) -> str:
        counts = "{deals:,} deals: {solved:,} solved, {unsolvable:,} unsolvable, {unknown:,} unknown"
        kept = f"; {counted(len(self), 'row')} kept" if self._census else ""
        return f"<Results of {counts.format(**self._summary)}{kept}>"


Results.__module__ = "freecell"
