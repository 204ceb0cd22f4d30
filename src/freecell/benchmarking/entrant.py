"""What every kind of solver looks like to the benchmark."""

from collections.abc import Iterator

from freecell._core import Board
from freecell.benchmarking import usage
from freecell.benchmarking.launcher import Launcher
from freecell.benchmarking.process import Process
from freecell.benchmarking.trial import Trial
from freecell.formats.cards import RANKS


class Entrant:
    has_cpu_time = usage.HAS_CPU_TIME
    includes_startup = False

    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._process: Process | None = None

    def take_turn(self, boards: list[Board]) -> Iterator[Trial]:
        """A trial for each board, not yet judged."""
        raise NotImplementedError

    def close(self) -> None:
        """End any process. The next board starts another."""
        if self._process:
            self._process.end()
        self._process = None


class Resident(Entrant):
    """One process answers board after board, and another takes its place if it ends."""

    _can_warm_up = True

    def _running(self, like: Board) -> Process:
        """A new process first gets a board that is nearly won, so that its start is in no board's time."""
        while not (self._process and self._process.is_alive()):
            self.close()
            self._process = self._start()
            if not self._can_warm_up:
                break
            self._warm_up(self._process, nearly_won(like))
            self._can_warm_up = self._process.is_alive()
        return self._process

    def _start(self) -> Process:
        raise NotImplementedError

    def _warm_up(self, process: Process, board: Board) -> None:
        raise NotImplementedError


def nearly_won(like: Board) -> Board:
    """A board under the same rules that is one move from won, and so takes no search."""
    columns = [[f"{RANKS[like.ranks - 1]}S"], *([] for _ in like.columns[1:])]
    home = dict.fromkeys("CDH", like.ranks) | {"S": like.ranks - 1}
    return Board(columns, [None] * len(like.cells), home, game=like.game, ranks=like.ranks)
