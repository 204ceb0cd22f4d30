"""Running the undecided deals of a results file again, and putting their new rows in place."""

import os
from array import array
from collections.abc import Iterator
from itertools import compress
from typing import Any

from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.sources import deals_from
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.analysis.storage.encoding import split_options, stored_fields
from freecell.analysis.storage.reading import check_rewritable, read_rows
from freecell.analysis.storage.resuming import OtherRunError
from freecell.analysis.storage.writing import check_extra, claim, run_to_file, write_rows
from freecell.analysis.tables.opening import open_table
from freecell.errors import InputError
from freecell.solver.fields import FIELDS
from freecell.solver.many import Job
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.rows import Rows
from freecell.support.files import holds_data

# The new rows gather in an ordinary run's file, so that a retry can itself be stopped and taken up.
_SCRATCH_SUFFIX = ".retry.csv"


def retry(
    runner: Runner, source: str, out: str | None, limits: Limits, asked: dict[str, Any], force: bool
) -> Summary:
    """Update `source`, or write `out`. The rules and goals are the file's, which `asked` may only repeat."""
    target = source if out is None else out
    in_place = os.path.realpath(target) == os.path.realpath(source)
    with open_table(source):
        pass  # A missing source is named as that, and not as a file that cannot be written.
    with claim(target) as locked:
        if locked.size and locked.path != target:
            raise InputError(f"a run of {target} is unfinished: finish it with --resume first")
        if not in_place and holds_data(target) and not force:
            raise InputError(f"{target} exists: add --force to overwrite it")
        made_with, deals = _scan(source, in_place)
        job = _job(source, made_with, limits, asked)
        scratch = target + _SCRATCH_SUFFIX
        check_extra(target, job)
        try:
            again = run_to_file(runner, job, deals_from(deals), scratch, resume=True)
        except OtherRunError as error:
            if not force:
                raise InputError(f"{error}; add --force to drop that unfinished retry") from None
            again = run_to_file(runner, job, deals_from(deals), scratch, force=True)
        totals = Totals()
        write_rows(target, stored_fields(job), _merged(source, scratch, totals))
        os.remove(scratch)
    timing = {name: again[name] for name in ("seconds", "deals_per_second")}
    return totals.summary() | {"retried": len(deals)} | timing


def _undecided(rows: Rows) -> list[bool]:
    """Which rows a limit left short: unknown, or with the fewest cells or moves not proved."""
    pairs = zip(rows.values("verdict"), rows.values("limit"), strict=True)
    return [verdict == "unknown" or limit is not None for verdict, limit in pairs]


def _scan(source: str, in_place: bool) -> tuple[dict[str, Any], "array[int]"]:
    """The options that made a file, limits aside, and its undecided deals."""
    deals, kinds = array("q"), set()
    with open_table(source) as table:
        for rows in read_rows(table):
            deals.extend(compress(rows.columns["deal"], _undecided(rows)))
            for options in map(split_options, set(rows.values("options"))):
                kinds |= {(*rules, "short" in options, options.get("effort")) for rules in rows.rules()}
        if in_place:
            check_rewritable(table, "name a new file with --out")
    if len(kinds) != 1:
        raise InputError(
            f"{source} mixes rows of different rules or goals" if kinds else f"{source} has no rows"
        )
    made_with: dict[str, Any] = dict(zip((*Rules._fields, "short", "effort"), kinds.pop(), strict=True))
    if effort := made_with["effort"]:
        made_with["effort"] = int(effort) if effort.isdigit() and len(effort) < 20 else None
    return made_with | {field.option: name in rows for name, field in FIELDS.items() if field.option}, deals


def _job(source: str, made_with: dict[str, Any], limits: Limits, asked: dict[str, Any]) -> Job:
    for name, value in asked.items():
        if value is not None and value is not False and value != made_with[name]:
            flag = f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
            raise InputError(f"{source} was not made with {flag}, and a retry changes only the limits")
    rules, goal = (
        Rules.checked(*map(made_with.get, Rules._fields)),
        Goal.checked(*(made_with[name] for name in Goal._fields)),
    )
    return Job(rules, goal, limits, made_with["moves"], made_with["timing"])


def _merged(source: str, scratch: str, totals: Totals) -> Iterator[Rows]:
    with open_table(source) as old, open_table(scratch) as new:
        again = (rows.row(index) for rows in read_rows(new) for index in range(len(rows)))
        for rows in read_rows(old):
            values = {name: rows.values(name) for name in rows.columns}
            for index in compress(range(len(rows)), _undecided(rows)):
                row = next(again, None)
                if row is None or row["deal"] != values["deal"][index]:
                    raise InputError(f"{source} changed while its deals were run again")
                if _doubt(row) <= _doubt(rows.row(index)):
                    for name, column in values.items():
                        column[index] = row[name]
            totals.add(Totals.of(merged := Rows.of(values)))
            yield merged


def _doubt(row: dict[str, Any]) -> tuple[int, ...]:
    """How much a row leaves open, so that a retry with lower limits cannot lose what was known."""
    cells = (row.get("min_cells_upper") or 0) - (row.get("min_cells_lower") or 0)
    moves = (row["card_moves"] or 0) - (row.get("card_moves_lower") or 0)
    return row["verdict"] == "unknown", cells, row["limit"] is not None, moves
