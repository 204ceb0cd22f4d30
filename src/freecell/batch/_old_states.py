"""Brings the pickled states of versions 1 and 2 up to date. Their keys were made by another hash."""

from typing import Any

from freecell._core import Board, describe_rules
from freecell._old_pickles import batch_state
from freecell.batch._pool import Pool
from freecell.formats.cards import DECK, builds_on
from freecell.solver.options import Rules

_WORD = 2**64 - 1
_LATER_KEYWORDS = {"avoid_repeats": False, "one_hot": False, "threads": 1, "effort": None, "ranks": None}


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """The solver's lines are only a cache, and are found again when they are needed."""
    state = state if "version" in state else batch_state(state)
    settings = _LATER_KEYWORDS | state["settings"]
    rules = Rules.checked(settings["game"], settings["columns"], settings["cells"])
    pool = Pool.read(settings.pop("deals"), rules)
    trails = {
        row: _new_keys(state["games"][row][0], set(old)) for row, old in state.get("trails", {}).items()
    }
    return state | {"settings": settings, "pool": pool, "lines": {}, "trails": trails}


def _new_keys(start: Board, old_keys: set[int]) -> list[int]:
    """Walk back along a trail. A position that this cannot reach can never come again."""
    found = [start]
    for board in found:
        for move in board.legal_moves(distinct=True):
            child = board.copy(history=False)
            child.push(move)
            if (key := _old_key(child)) in old_keys:
                old_keys.remove(key)
                found.append(child)
    return [board.key() for board in found[1:]]


def _mix(word: int, rounds: int = 3) -> int:
    for _ in range(rounds):
        word &= _WORD
        word = ((word ^ (word >> 29)) * 0x9E3779B97F4A7C15) & _WORD
        word ^= word >> 32
    return word


def _old_key(board: Board) -> int:
    """That of a board with no spares to lay."""
    by_suit = bool(describe_rules(board.game)["by_suit"])
    total = _mix(~sum(1 << DECK.index(card) for card in board.cells if card)) + _mix(1 << 63)
    for column in board.columns:
        key = run = 0
        for card, under in reversed(list(zip(column, (None, *column), strict=False))):
            run |= 1 << DECK.index(card)
            if under is None or not builds_on(card, under, by_suit):
                base = 0 if under is None else DECK.index(under) + 1
                key, run = _mix(key, 1) + _mix(run | (base << 56)), 0
        total += _mix(key)
    return total & _WORD
