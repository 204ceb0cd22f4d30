"""Rows as NumPy arrays, a pandas DataFrame, an Arrow table or a table for a notebook."""

from typing import Any

from freecell.solver.fields import ALL_FIELDS, is_nullable
from freecell.solver.rows import Rows, labels_of
from freecell.support.extras import require

_SHOWN_AT_EACH_END = 5


def to_numpy(rows: Rows) -> dict[str, Any]:
    np = require("numpy", "numpy", "to_numpy()")
    columns = {}
    for name in rows.columns:
        values, nulls = _with_nulls(np, rows, name)
        if _is_text(name):
            varying = getattr(getattr(np, "dtypes", None), "StringDType", None)  # New in NumPy 2.
            values = np.empty(len(rows), varying() if varying else f"U{values.max(initial=1)}")
            for index in range(len(rows)):
                values[index] = rows.value(name, index) or ""
        elif labels := labels_of(name):
            values = np.array([*labels, type(labels[0])()])[values]  # A null's code picks the blank.
        columns[name] = np.ma.masked_array(values, nulls) if is_nullable(name, rows) else values
    return columns


def to_arrow(rows: Rows) -> Any:
    pa = require("pyarrow", "parquet", "to_arrow()")
    return pa.table({name: _arrow_column(pa, rows, name) for name in rows.columns})


def to_pandas(rows: Rows) -> Any:
    pd, np = (require(module, "pandas", "to_pandas()") for module in ("pandas", "numpy"))
    columns = {}
    for name in rows.columns:
        values, nulls = _with_nulls(np, rows, name)
        field = ALL_FIELDS[name]
        if _is_text(name):
            values = _text_series(pd, rows, name)
        elif field.kind is str:
            values = pd.Categorical.from_codes(values, labels_of(name))
        elif field.kind is bool:
            values = pd.arrays.BooleanArray(values == 1, nulls)
        elif field.kind is int and is_nullable(name, rows):
            values = pd.arrays.IntegerArray(values, nulls)
        columns[name] = values
    return pd.DataFrame(columns, copy=False)


def to_html(rows: Rows, caption: str) -> str:
    from xml.etree.ElementTree import Element, SubElement, tostring

    table = Element("table", {"class": "mathjax_ignore tex2jax_ignore"})  # A name is no formula.
    SubElement(table, "caption").text = caption
    places = range(len(rows))[:_SHOWN_AT_EACH_END]
    lines: list[tuple[str, Any]] = [("th", rows.columns), *(("td", rows.row(at).values()) for at in places)]
    if len(rows) > 2 * _SHOWN_AT_EACH_END:
        lines.append(("td", ["…"] * len(rows.columns)))
    lines += [("td", rows.row(at).values()) for at in range(len(places), len(rows))[-_SHOWN_AT_EACH_END:]]
    for tag, values in lines:
        line = SubElement(table, "tr")
        for text in ("" if value is None else str(value) for value in values):
            SubElement(line, tag).text = text if len(text) <= 40 else f"{text[:39]}…"
    return tostring(table, encoding="unicode", method="html")


def _is_text(name: str) -> bool:
    return ALL_FIELDS[name].kind is str and not labels_of(name)


def _with_nulls(np: Any, rows: Rows, name: str) -> tuple[Any, Any]:
    """A copy of a field's array, or for text its sizes; and the mask of its nulls."""
    if _is_text(name):
        sizes = np.diff(rows.starts(name)) - 1
        return sizes, sizes == 0
    values = np.array(rows.columns[name], np.float64 if ALL_FIELDS[name].kind is float else np.int64)
    return values, ~(values >= 0)


def _text_series(pd: Any, rows: Rows, name: str) -> Any:
    try:
        import pyarrow
    except ImportError:
        return pd.array(rows.values(name), dtype="string")
    return pd.arrays.ArrowStringArray(_arrow_column(pyarrow, rows, name))


def _arrow_column(pa: Any, rows: Rows, name: str) -> Any:
    from pyarrow import compute

    column = rows.columns[name]
    data = pa.py_buffer(bytes(column))
    if _is_text(name):
        ended = pa.Array.from_buffers(
            pa.large_string(), len(rows), [None, pa.py_buffer(rows.starts(name)), data]
        )
        texts = compute.ascii_rtrim(ended, "\0")
        return compute.if_else(compute.not_equal(texts, ""), texts, None)
    kind = {"b": pa.int8(), "i": pa.int32(), "q": pa.int64(), "d": pa.float64()}[column.typecode]
    values = pa.Array.from_buffers(kind, len(rows), [None, data])
    values = compute.if_else(compute.greater_equal(values, 0), values, None)
    if ALL_FIELDS[name].kind is str:
        return pa.DictionaryArray.from_arrays(values, pa.array(labels_of(name)))
    return values.cast({int: pa.int64(), float: pa.float64(), bool: pa.bool_()}[ALL_FIELDS[name].kind])
