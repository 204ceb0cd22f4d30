"""Moves and rules in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from freecell._core import Board, Move
from freecell.formats.cards import COLUMN_NAMES, HOME, SPARE_NAMES, face
from freecell.solver.options import Rules
from freecell.support.records import NamedTuple
from freecell.support.text import counted


class Instruction(NamedTuple):
    """One move, or several moves home in a row."""

    words: str
    moves: list[Move]

    @property
    def notation(self) -> str:
        return " ".join(map(str, self.moves))


def _faces(cards: Iterable[str], symbols: bool) -> str:
    return " ".join(face(card, symbols) for card in cards)


def _place(name: str) -> str:
    return f"column {COLUMN_NAMES.index(name) + 1}" if name in COLUMN_NAMES else f"cell {name}"


def move_in_words(board: Board, move: Move, symbols: bool = True) -> str:
    """A legal move, such as "Move 9♥ 8♣ 7♦ from column 3 onto 10♠"."""
    cards = _faces(board.moved_cards(move), symbols)
    if move.target == HOME:
        return f"Move {cards} home from {_place(move.source)}"
    if move.target not in COLUMN_NAMES:
        target = f"to {_place(move.target)}"
    elif column := board.columns[COLUMN_NAMES.index(move.target)]:
        target = f"onto {face(column[-1], symbols)}"
    else:
        target = f"to empty {_place(move.target)}"
    if move.source in SPARE_NAMES:
        return f"Lay the spare {cards} on {_place(move.target)}"
    return f"Move {cards} from {_place(move.source)} {target}"


def steps_of(start: Board, moves: Iterable[Move], symbols: bool = True) -> Iterator[Instruction]:
    """A solution as a person would follow it, with each run of moves home folded into one step."""
    board = start.copy(history=False)
    step: Instruction | None = None
    gone_home: list[str] = []
    for move in moves:
        gone_home = [*gone_home, *board.moved_cards(move)] if move.target == HOME else []
        if step and len(gone_home) > 1:
            step = Instruction(f"Move {_faces(gone_home, symbols)} home", [*step.moves, move])
        else:
            if step:
                yield step
            step = Instruction(move_in_words(board, move, symbols), [move])
        board.push(move)
    if step:
        yield step


def spelt_out(start: Board, moves: Iterable[Move]) -> Iterator[Move]:
    """A solution card by card."""
    board = start.copy(history=False)
    for move in moves:
        yield from board.single_moves(move)
        board.push(move)


def unusual_rules(board: Board) -> dict[str, str | int]:
    """The options that give a board's rules, where they are not the default."""
    rules, usual = Rules.of(board)._asdict(), Rules.checked(board.game)._replace(game="freecell")._asdict()
    return {name: rules[name] for name in ("game", "cells", "columns", "ranks") if rules[name] != usual[name]}


def board_name(board: Board) -> str:
    """Such as "Deal 617", or "The board (bakers, 3 cells)"."""
    rules = [
        value if isinstance(value, str) else counted(value, name[:-1])
        for name, value in unusual_rules(board).items()
    ]
    name = f"Deal {deal}" if (deal := board.deal_number or board._name) else "The board"
    return f"{name} ({', '.join(rules)})" if rules else name
