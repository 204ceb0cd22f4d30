"""Judging the solvers' answers to one board: wins by replaying them, and losses against all that is known."""

from collections.abc import Callable
from dataclasses import dataclass

from freecell._core import Board
from freecell.benchmarking.calling import Attempt
from freecell.benchmarking.solvers import OURS
from freecell.formats.solutions.answers import judge_answer
from freecell.solver.options import Goal
from freecell.support.text import one_line

WRONG = "wrong"


@dataclass(slots=True)
class Trial:
    """One solver on one board. docs/benchmarking.md describes the fields."""

    verdict: str
    seconds: float
    memory: int | None
    limit: str | None = None
    reason: str | None = None
    length: int | None = None
    card_moves: int | None = None
    decided: bool = False
    unconfirmed: bool = False
    states: int = 0
    claims_optimal: bool = False

    def refute(self, reason: str) -> None:
        self.verdict, self.reason, self.length, self.card_moves = WRONG, reason, None, None


def trial_of(board: Board, attempt: Attempt) -> Trial:
    """A good answer stands whatever the exit status, which many programs use for the verdict."""
    answer = judge_answer(board, attempt.text)
    trial = Trial(answer.kind, attempt.seconds, attempt.memory, states=attempt.states)
    if answer.kind == "won":
        trial.verdict, trial.length, trial.card_moves = "solved", answer.length, answer.card_moves
        trial.claims_optimal = attempt.optimal
    elif answer.kind == WRONG and attempt.limit:
        trial.verdict, trial.limit, trial.reason = "unknown", attempt.limit, attempt.reason
    elif answer.kind == WRONG:
        trial.reason = one_line(answer.reason or "")
    elif answer.kind == "unknown" and not attempt.reason:
        trial.limit = attempt.limit
    return trial


def settle(trials: dict[str, Trial], goal: Goal, second_opinion: Callable[[], str]) -> None:
    """Hold the claims against one another. `second_opinion` is our verdict with more time to find one."""
    wins = [trial for trial in trials.values() if trial.verdict == "solved"]
    losses = [trial for trial in trials.values() if trial.verdict == "unsolvable"]
    truth = "solved" if wins else trials[OURS].verdict
    if losses and truth not in ("solved", "unsolvable"):
        truth = second_opinion()
    for trial in losses:
        if truth == "solved":
            trial.refute("it says that the board is unsolvable, but it can be won")
        trial.decided, trial.unconfirmed = truth == "unsolvable", truth == "unknown"
    for trial in wins:
        trial.decided = True
    if goal.optimal and wins:
        _settle_optimum(wins, trials[OURS], goal.short)


def _settle_optimum(wins: list[Trial], ours: Trial, by_length: bool) -> None:
    """A win decides the board only if it is as short as the one that ours has proved shortest."""

    def size(trial: Trial) -> int:
        return (trial.length if by_length else trial.card_moves) or 0

    best = min(map(size, wins))
    is_proved = ours.claims_optimal and size(ours) == best
    for trial in wins:
        trial.decided = is_proved and size(trial) == best
        trial.unconfirmed = not is_proved and size(trial) == best and trial is not ours
    if ours.claims_optimal and not is_proved:
        ours.refute(f"it calls {size(ours)} moves the fewest, but {best} win")
