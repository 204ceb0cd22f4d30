"""Finding the undecided deals of a results file, and putting their new rows in place."""

from array import array
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.stamps import selection_in, split_options
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage import census
from freecell.analysis.storage.reading import read_file
from freecell.analysis.storage.same_run import given_fields
from freecell.analysis.storage.writing import Output
from freecell.errors import InputError
from freecell.solver.deal_rows import board_at
from freecell.solver.fields import ALL_FIELDS, DEAL_FIELDS, FEATURES
from freecell.solver.many import Job
from freecell.solver.options import Goal, Limits, Rules
from freecell.solver.rows import Rows
from freecell.support.spool import Spool

Row = dict[str, Any]

_SOLUTION = ("verdict", "cells", "length", "card_moves", "moves")
_FIELD_OPTIONS = {field.option for field in ALL_FIELDS.values()}


class Retry:
    """Reads `source` for its undecided deals. Their new rows go to `output`, which may be the same file."""

    def __init__(self, source: str, output: Output, in_place: bool) -> None:
        self._source, self._output, self._in_place = source, output, in_place
        self._kinds: set[tuple[tuple[str, ...], tuple[str, ...]]] = set()
        self.totals, matcher = Totals(), census.Matcher(source)
        self._undecided = Spool(map(self._scan, matcher.watch(self._blocks())))
        self._census = matcher.match()
        self.count = sum(map(len, self._undecided))
        if self._census:
            self._take_census(self._census)

    def _blocks(self) -> Iterator[Rows]:
        opener = self._output.file.reader if self._in_place and not self._output.is_parquet else None
        return read_file(self._source, opener, "name a new file with --out" if self._in_place else None)

    def _scan(self, rows: Rows) -> Rows:
        self.totals.count(rows)
        self._kinds |= {(tuple(rows.columns), _goal_in(options)) for options in rows.distinct("options")}
        deals = rows.select(DEAL_FIELDS).take(rows.undecided())
        if "min_cells" in rows and "board" in rows:  # A row's cells are then an answer, and not its board's.
            cells = [len(board_at(deals, at).cells) for at in range(len(deals))]
            deals.columns["cells"] = array("i", cells)
        return deals

    def _take_census(self, checkpoint: census.Checkpoint) -> None:
        self.totals = checkpoint.totals
        self._kinds = self._kinds or {(tuple(checkpoint.fields), _goal_in(checkpoint.options))}
        if self.totals.unfinished:
            raise InputError(f"the run of {self._source} is unfinished: finish it with --resume first")
        if self.totals.whole().verdicts["unknown"] and not self.count:
            cause = "has no rows for its unknown deals, as version 0.1.0 kept none"
            raise InputError(f"{self._source} {cause}: run its census again")

    def job(self, limits: Limits, asked: dict[str, Any]) -> Job:
        """The rules, goals and fields are the file's, which `asked` may only repeat."""
        if len(self._kinds) != 1:
            cause = "mixes rows of different goals or fields" if self._kinds else "has no rows"
            raise InputError(f"{self._source} {cause}")
        ((fields, words),) = self._kinds
        flags = {option for name in fields if (option := ALL_FIELDS[name].option)}
        made: dict[str, Any] = dict.fromkeys(flags, True)
        for name, value in split_options(" ".join(words)).items():
            made[name] = int(value[:9]) if value.isdigit() else True
        made |= {name: {getattr(rules, name) for rules in self.totals.groups} for name in Rules._fields}
        for name, value in asked.items():
            if value is not None and value is not False and value != made.get(name):
                shown = ",".join(map(str, sorted(value))) if isinstance(value, set) else value
                flag = f"--{name.replace('_', '-')} {'' if value is True else shown}".strip()
                raise InputError(f"a retry changes only the limits: {self._source} had no {flag}")
        goal = Goal.checked(**{name: made[name] for name in Goal._fields if name in made})
        return Job(goal=goal, limits=limits).asking(flags.intersection(Job._fields))

    def deals(self) -> Deals:
        return Deals(self._undecided, self.count, set())

    def put_in_place(self, new: Iterator[Rows], short: bool) -> None:
        """Write the file's rows, each with the best of its two searches. `totals` are then theirs."""
        if self._in_place and not self.count:
            return
        ((fields, _),) = self._kinds
        again = (rows.row(index) for rows in new for index in range(len(rows)))
        if self._census:
            census.check_free(self._output.path)
            self._output.replace(list(fields), self._merged_census(self._census, again, short))
            census.save(self._output.path, self._census._replace(totals=self.totals))
        else:
            self._output.replace(list(fields), self._merged(again, short))
            if not self._in_place:
                self._output.drop_totals()

    def _merged(self, again: Iterator[Row], short: bool) -> Iterator[Rows]:
        self.totals = Totals()
        for rows in self._blocks():
            merged, _ = self._with_new_rows(rows, again, short)
            self.totals.count(merged)
            yield merged

    def _merged_census(self, last: census.Checkpoint, again: Iterator[Row], short: bool) -> Iterator[Rows]:
        before, after, self.totals = Totals(), Totals(), deepcopy(last.totals)

        def still_wanted(rows: Rows) -> Rows:
            merged, wanted = self._with_new_rows(rows, again, short)
            before.add(Totals.of(rows))
            after.add(Totals.of(merged))
            return merged.where(wanted)

        yield from census.as_kept(map(still_wanted, self._blocks()), self.totals)
        for rules, tally in before.groups.items():
            self.totals.groups[rules].replace(tally, after.groups[rules])
        # A stop may come on either side of the rows' replacement, so there is a checkpoint for each.
        census.save(self._output.path, last._replace(totals=self.totals), last)

    def _with_new_rows(self, rows: Rows, again: Iterator[Row], short: bool) -> tuple[Rows, bytearray]:
        """The mask leaves out the rows that a census kept only because they were unknown."""
        places, wanted = rows.undecided(), bytearray([True] * len(rows))
        if not places:
            return rows, wanted
        values = {name: rows.values(name) for name in rows.columns}
        for place in places:
            old, new = rows.row(place), next(again, None)
            if new is None or any(new[name] != old[name] for name in given_fields(list(old))):
                raise InputError(f"{self._source} changed while its deals were run again")
            options = [*(new["options"] or "").split(), *selection_in(old["options"])]
            new["options"] = " ".join(options) or None
            # The features stay those of the deal as it first came, which had other cells than the fewest.
            new |= {name: old[name] for name in FEATURES if old.get(name) is not None}
            best = better_row(old, old | new, short)
            wanted[place] = best["verdict"] == "unknown" or _was_asked_for(old) or _was_asked_for(best)
            for name, value in best.items():
                values[name][place] = value
        return Rows.of(values), wanted


def _goal_in(options: str | None) -> tuple[str, ...]:
    """The words for the goals that add no field. The others are known by those, as a user may clear this."""
    goals = set(Goal._fields) - _FIELD_OPTIONS
    return tuple(word for word in (options or "").split() if word.partition("=")[0] in goals)


def _was_asked_for(row: Row) -> bool:
    """Whether a row meets the selection of its census."""
    options = split_options(row["options"])
    if not options.keys() & {"only", "harder_than"}:
        return True
    bound = options.get("harder_than", "")
    return row["verdict"] in options.get("only", "") or (bound.isdigit() and row["states"] > float(bound))


def better_row(old: Row, new: Row, short: bool) -> Row:
    """The best solution of the two, with the tightest bounds. `short` says that `length` counts first."""
    # The row says what the search cost and why it ended: that of one that finished, or else of the larger.
    row = dict(new if new["limit"] is None or new["states"] >= old["states"] else old)
    costs = ("length", "card_moves") if short else ("card_moves", "length")
    solved = [each for each in (new, old) if each["verdict"] == "solved"]
    if solved:
        best = min(solved, key=lambda each: (each["cells"], *(each[name] or 0 for name in costs)))
    else:
        best = next((each for each in (new, old) if each["verdict"] == "unsolvable"), row)
    row |= {name: best[name] for name in (*_SOLUTION, "difficulty", "freecell_version") if name in row}
    proofs = []
    if "min_cells" in row:
        lower, upper = max(each["min_cells_lower"] or 0 for each in (old, new)), best["min_cells_upper"]
        row["min_cells_lower"], row["min_cells_upper"] = lower, upper
        row["min_cells"] = lower if lower == upper else None
        proofs.append(lower == upper)
    if "optimal" in row and solved:
        # A bound holds only for the number of cells that it was found with.
        bound = max(each["card_moves_lower"] or 0 for each in solved if each["cells"] == best["cells"])
        row |= {"card_moves_lower": bound, "optimal": bound == best[costs[0]]}
        proofs.append(row["optimal"])
    if "certified" in row:
        # What counts is the certificate of the best lower bound.
        tightest = [each for each in (old, new) if each.get("min_cells_lower") == row.get("min_cells_lower")]
        checks = [each["certified"] for each in tightest if each["certified"] is not None]
        row["certified"] = max(checks, default=None)
        proofs += [] if row["certified"] is None else [row["certified"]]
    if proofs and all(proofs):
        row["limit"] = None
    return row
