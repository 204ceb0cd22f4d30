"""What a search is asked to do: the rules, the goal and the limits. Each is checked once, as it is made."""

from __future__ import annotations

from collections.abc import Iterable

from freecell._core import GAMES, MAX_EFFORT, Board, describe_rules
from freecell.errors import InputError
from freecell.solver.fields import VERDICTS
from freecell.support.numbers import positive_int
from freecell.support.records import NamedTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import Event

_UNITS = {"": 1, "b": 1} | {
    prefix + suffix: base**power
    for power, prefix in enumerate("kmgt", 1)
    for suffix, base in (("", 1000), ("b", 1000), ("ib", 1024))
}


class Rules(NamedTuple):
    game: str = "freecell"
    columns: int = 8
    cells: int = 4
    ranks: int = 13

    @classmethod
    def checked(
        cls,
        game: str | None = None,
        columns: int | None = None,
        cells: int | None = None,
        ranks: int | None = None,
    ) -> Rules:
        game = "freecell" if game is None else game
        switches = describe_rules(game, cells, columns, ranks)
        return cls(game, switches["columns"], switches["cells"], switches["ranks"])

    @classmethod
    def of(cls, board: Board) -> Rules:
        return cls._make(board._rules)

    def order(self) -> tuple[int, ...]:
        """A key to sort by. Rows that are about the fewest cells have None for the cells."""
        return GAMES.index(self.game), *(-1 if count is None else count for count in self[1:])

    def deal(self, number: int) -> Board:
        return Board.deal(number, self.game, cells=self.cells, columns=self.columns, ranks=self.ranks)


class Goal(NamedTuple):
    """What to look for beyond the verdict."""

    min_cells: bool = False
    short: bool = False
    effort: int | None = None
    optimal: bool = False

    @classmethod
    def checked(
        cls, min_cells: bool = False, short: bool = False, effort: int | None = None, optimal: bool = False
    ) -> Goal:
        if effort is not None:
            if isinstance(effort, bool) or not hasattr(effort, "__index__") or not 1 <= effort <= MAX_EFFORT:
                raise InputError(f"the effort must be a whole number from 1 to {MAX_EFFORT}")
            if optimal:
                raise InputError(
                    "an effort cannot go with an optimal search, which takes as long as its proof"
                )
        return cls(bool(min_cells), bool(short or effort), effort and int(effort), bool(optimal))


class Limits(NamedTuple):
    """A limit of None is the default one. The last two fields are set where the search runs."""

    max_states: int | None = None
    max_memory: int | None = None
    timeout: float | None = None
    stop: Event | None = None
    sharers: int = 1  # The searches that share the machine's memory.

    @classmethod
    def checked(
        cls,
        max_states: int | None = None,
        max_memory: int | str | None = None,
        timeout: float | None = None,
        stop: Event | None = None,
    ) -> Limits:
        return cls(
            None if max_states is None else positive_int(max_states, "the limit on states"),
            None if max_memory is None else parse_size(max_memory),
            None if timeout is None else _seconds(timeout),
            stop,
        )


class Selection(NamedTuple):
    """The rows that a census keeps: those that meet either condition. With neither, all are kept."""

    only: tuple[str, ...] | None = None
    harder_than: int | None = None

    @classmethod
    def checked(cls, only: str | Iterable[str] | None = None, harder_than: int | None = None) -> Selection:
        if only is not None:
            words = only.lower().replace(",", " ").split() if isinstance(only, str) else only
            words = list(words) if isinstance(words, Iterable) else []
            if not words or any(word not in VERDICTS for word in words):
                raise InputError(f"the verdicts to keep must be among {', '.join(VERDICTS)}, not {only!r}")
            only = tuple(verdict for verdict in VERDICTS if verdict in words)
        if harder_than is not None:
            harder_than = min(positive_int(harder_than, "the states to exceed", least=0), 2**63 - 1)
        return cls(only, harder_than)


LIMIT_OPTIONS = Limits._fields[:3]
ANY_WIN, DEFAULT_LIMITS, EVERY_ROW = Goal(), Limits(), Selection()


def _seconds(timeout: float) -> float:
    """Any kind of real number will do, NumPy's among them."""
    try:
        if timeout > 0:
            return float(timeout)
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise InputError(f"the timeout must be a number of seconds above 0, not {timeout!r}")


def parse_size(size: int | str) -> int:
    """Read a number of bytes, such as 500MB or 1.5GiB."""
    if not isinstance(size, str):
        return positive_int(size, "the memory limit, in bytes,")
    number = size.strip().lower().rstrip("kmgtib")
    try:
        count = int(float(number) * _UNITS[size.strip().lower()[len(number) :]])
    except (ValueError, KeyError, OverflowError):
        count = 0
    # A small number with no unit was hardly meant as bytes.
    if count < (1_000_000 if number == size.strip() else 1):
        raise InputError(f"the memory limit must be a size such as 500MB or 4GB, not {size!r}")
    return count
