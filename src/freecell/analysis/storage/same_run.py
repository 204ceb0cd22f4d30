"""Whether a file is what a run would have written, and if not, how it differs."""

import os
from collections.abc import Iterable

from freecell.analysis.inputs.deals import Deals
from freecell.analysis.reporting.stamps import Stamp, split_options
from freecell.errors import InputError
from freecell.solver.deal_rows import rows_of
from freecell.solver.fields import ALL_FIELDS, DEAL_FIELDS
from freecell.solver.options import Rules
from freecell.solver.rows import Rows


class OtherRunError(InputError):
    """The file was made with other deals, rules or options."""


def given_fields(fields: Iterable[str]) -> list[str]:
    """The fields in which a row is as its deal came. The fewest cells are an answer."""
    answers = ["cells"] if "min_cells" in fields else []
    return [name for name in DEAL_FIELDS if name in fields and name not in answers]


def take_deals(rows: Rows, deals: Deals) -> None:
    """Take the deals of the next rows, which must be theirs."""
    before, found = deals.taken, rows.select(given_fields(rows.columns))
    asked = Rows.empty(found.columns)
    for part in deals.parts(len(rows)):
        asked.extend(rows_of(part).widened(found.columns))
    if found.columns == asked.columns:
        return
    for at in range(len(found)):
        start = f"its row {before + at + 1:,} is {found.called(at)}"
        if at == len(asked):
            raise OtherRunError(f"{start}, but this run's list of deals ends before it")
        # A board's name may be a path, which can be written in several ways.
        if os.path.abspath(str(found.label(at))) != os.path.abspath(str(asked.label(at))):
            raise OtherRunError(f"{start}, but this run's list of deals has {asked.called(at)} there")
        made, wanted = found.row(at), asked.row(at)
        _check_flags(made, wanted, Rules._fields)
        if made.get("board") != wanted.get("board"):
            raise OtherRunError(f"{start}, whose board has changed since")


def check_fields(made: Iterable[str], wanted: Iterable[str]) -> None:
    found, asked = ({ALL_FIELDS[name].option or "": "" for name in fields} for fields in (made, wanted))
    if _kind(found) != _kind(asked):
        raise OtherRunError(f"it was made from {_kind(found)}, and this run has {_kind(asked)}")
    _check_flags(found, asked, found | asked)


def _kind(options: dict[str, str]) -> str:
    return "boards" if "board" in options else "named deals" if "name" in options else "only numbered deals"


def check_options(made: list[str | None], stamp: Stamp) -> None:
    """Retried rows have other limits than the rest, and either set may carry on."""
    if made and stamp["options"] not in made:
        found, asked = split_options(made[0]), split_options(stamp["options"])
        _check_flags(found, asked, found | asked)


def check_shard(made: Iterable[str | None], stamp: Stamp) -> None:
    for shard in set(made) - {stamp.get("shard")}:
        found, asked = ({"shard": text and text.split()[0]} for text in (shard, stamp.get("shard")))
        _check_flags(found, asked, ["shard"])
        raise OtherRunError("it is a shard of other deals, rules or options")


def _check_flags(made: Stamp, asked: Stamp, names: Iterable[str]) -> None:
    """Each has the options that were given, with "" for one that takes no value."""
    if differing := [name for name in names if made.get(name) != asked.get(name)]:
        found, wanted = _flags(made, differing), _flags(asked, differing)
        raise OtherRunError(f"it was made with {found}, but this run has {wanted}")


def _flags(given: Stamp, names: list[str]) -> str:
    words = []
    for name in names:
        flag, value = "--" + name.replace("_", "-"), given.get(name)
        words.append(f"no {flag}" if value is None else f"{flag} {value}".strip().replace("+", ","))
    return " and ".join(words)
