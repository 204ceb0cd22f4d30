"""Judging the solvers' answers to one board: wins by replaying them, and losses against all that is known."""

import re
from collections.abc import Callable

from freecell._core import Board
from freecell.benchmarking.trial import OURS, WRONG, Trial
from freecell.errors import InputError
from freecell.formats.solutions.answers import judge_answer
from freecell.formats.solutions.moves import parse_moves
from freecell.solver.options import Goal
from freecell.support.text import one_line

# A count of the positions stored: as `states=12`, in JSON, or in fc-solve's words.
_BARE_STATES = re.compile(r"\bstates ?[=:] ?(\d{1,18})\b", re.IGNORECASE)
_OTHER_STATES = re.compile(r'(?:"states": ?|This scan generated )(\d{1,18})\b')


def is_right(board: Board, text: str) -> bool:
    """Whether it wins, or makes a claim that replaying cannot refute."""
    return judge_answer(board, _BARE_STATES.sub("", text)).kind != WRONG


def is_answer(board: Board, line: str) -> bool:
    """Whether it holds a verdict or moves, right or wrong. A log's line may hold what looks like one move."""
    try:
        return is_right(board, line) or len(parse_moves(_BARE_STATES.sub("", line), board)) > 1
    except InputError:
        return False


def judge(board: Board, trial: Trial) -> Trial:
    """A good answer stands whatever the exit status, which many programs use for the verdict."""
    text, trial.text = trial.text, ""
    if count := _OTHER_STATES.search(text) or _BARE_STATES.search(text):
        trial.states = int(count[1])
    answer = judge_answer(board, _BARE_STATES.sub("", text))
    if answer.kind == WRONG:
        if not trial.limit:
            trial.refute(one_line(answer.reason or ""))
        return trial
    if trial.reason or answer.kind != "unknown":
        trial.limit = trial.reason = None
    trial.verdict = "solved" if answer.kind == "won" else answer.kind
    trial.length, trial.card_moves = answer.length, answer.card_moves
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
