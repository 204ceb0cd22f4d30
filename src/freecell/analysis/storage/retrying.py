"""Running the undecided deals of a results file again, and putting their new rows in place."""

import os
from array import array
from collections.abc import Iterator
from itertools import compress
from typing import Any

from freecell.analysis.execution.runner import Runner
from freecell.analysis.inputs.sources import deals_from
from freecell.analysis.reporting.totals import Summary, Totals
from freecell.analysis.storage.better_row import better_row
from freecell.analysis.storage.encoding import split_options, stored_fields
from freecell.analysis.storage.reading import read_file
from freecell.analysis.storage.resuming import OtherRunError
from freecell.analysis.storage.writing import check_extra, claim, run_to_file, write_rows
from freecell.analysis.tables.opening import open_file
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
    open_file(source).close()  # A missing source is named as that, and not as a file that cannot be written.
    with claim(target) as locked:

        def blocks() -> Iterator[Rows]:
            opener = locked.reader if in_place and locked.path == target else None
            return read_file(source, opener, "name a new file with --out" if in_place else None)

        if locked.size and locked.path != target:
            raise InputError(f"a run of {target} is unfinished: finish it with --resume first")
        if not in_place and holds_data(target) and not force:
            raise InputError(f"{target} exists: add --force to overwrite it")
        made_with, deals = _scan(source, blocks())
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
        write_rows(target, stored_fields(job), _merged(source, blocks(), read_file(scratch), job, totals))
        os.remove(scratch)
    timing = {name: again[name] for name in ("seconds", "deals_per_second")}
    return totals.summary() | {"retried": len(deals)} | timing


def _undecided(rows: Rows) -> list[bool]:
    """Which rows a limit left short: unknown, or with the fewest cells or moves not proved."""
    pairs = zip(rows.values("verdict"), rows.values("limit"), strict=True)
    return [verdict == "unknown" or limit is not None for verdict, limit in pairs]


def _scan(source: str, blocks: Iterator[Rows]) -> tuple[dict[str, Any], "array[int]"]:
    """The options that made a file, limits aside, and its undecided deals."""
    deals, kinds = array("q"), set()
    for rows in blocks:
        deals.extend(compress(rows.columns["deal"], _undecided(rows)))
        for options in map(split_options, set(rows.values("options"))):
            goal = ("short" in options, options.get("effort"))
            kinds |= {(*rules, *goal, tuple(rows.columns)) for rules in rows.rules()}
    if len(kinds) != 1:
        raise InputError(
            f"{source} mixes rows of different rules, goals or fields" if kinds else f"{source} has no rows"
        )
    made_with: dict[str, Any] = dict(zip((*Rules._fields, "short", "effort"), kinds.pop()[:-1], strict=True))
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


def _merged(
    source: str, old: Iterator[Rows], new: Iterator[Rows], job: Job, totals: Totals
) -> Iterator[Rows]:
    again = (rows.row(index) for rows in new for index in range(len(rows)))
    for rows in old:
        values = {name: rows.values(name) for name in rows.columns}
        for index in compress(range(len(rows)), _undecided(rows)):
            row = next(again, None)
            if row is None or row["deal"] != values["deal"][index]:
                raise InputError(f"{source} changed while its deals were run again")
            for name, value in better_row(rows.row(index), row, job.goal.short).items():
                values[name][index] = value
        totals.add(Totals.of(merged := Rows.of(values)))
        yield merged
