"""Moves that name a card, or a kind of place, so that their meaning depends on the board."""

from __future__ import annotations

import re

from freecell._core import Board, Move
from freecell.errors import IllegalMoveError
from freecell.formats.cards import CELL_NAMES, COLUMN_NAMES, HOME
from freecell.support.records import NamedTuple

ANY_CELL, ANY_COLUMN = "cell", "column"
_CARD = "(?:10|[2-9atjqk])[cdhs]"
# patsolve's words, and those that people use for the same.
_BY_CARD = re.compile(
    rf"\s*(?:[0-9]+[.):] *)?(?:move )?(?P<card>{_CARD}) +"
    r"(?:(?P<home>out|(?:to )?(?:home|(?:the )?foundations?))"
    rf"|(?:on)?to +(?:(?P<onto>{_CARD})"
    r"|(?:an? )?(?:(?P<cell>temp|(?:free ?)?cell)|empty (?:pile|column))))\.?\s*"
)


class LooseMove(NamedTuple):
    text: str
    source: str  # A card, a column, or the letter of a cell among those in use, in order of filling.
    target: str  # A card, a column, home, or any free cell or empty column.

    def __str__(self) -> str:
        return self.text

    def on(self, board: Board) -> Move:
        """The same in standard notation, which may still be illegal."""
        source, depth = self._from(board)
        target = self._to(board)
        is_run = depth > 1 and self.target == ANY_COLUMN and depth <= 13
        move = Move(f"{source}{target}v{depth:x}" if is_run else source + target)
        takes_another = depth > 0 and board.is_legal(move) and board.moved_cards(move)[0] != self.source
        if takes_another or (depth > 1 and target not in COLUMN_NAMES):
            raise self._illegal(f"{self.source} is covered")
        return move

    def _from(self, board: Board) -> tuple[str, int]:
        """The place, and for a card that is named, how deep it lies."""
        if len(self.source) == 1:
            return self.source if self.source in COLUMN_NAMES else self._cell_in_use(board), 0
        piles = [*zip(COLUMN_NAMES, board.columns, strict=False)]
        piles += [(name, (card,)) for name, card in zip(CELL_NAMES, board.cells, strict=False) if card]
        for name, pile in piles:
            if self.source in pile:
                return name, len(pile) - pile.index(self.source)
        raise self._illegal(f"{self.source} is not in play")

    def _cell_in_use(self, board: Board) -> str:
        filled = {move.target: when for when, move in enumerate(board.history)}
        in_use = [name for name, card in zip(CELL_NAMES, board.cells, strict=False) if card]
        if CELL_NAMES.index(self.source) >= len(in_use):
            raise self._illegal(f"the cells hold only {len(in_use)}")
        return sorted(in_use, key=lambda name: filled.get(name, -1))[CELL_NAMES.index(self.source)]

    def _to(self, board: Board) -> str:
        if len(self.target) == 1:
            return self.target
        if self.target == ANY_CELL:
            if None not in board.cells:
                raise self._illegal("no cell is free")
            return CELL_NAMES[board.cells.index(None)]
        is_empty = self.target == ANY_COLUMN
        for name, column in zip(COLUMN_NAMES, board.columns, strict=False):
            if column[-1:] == (() if is_empty else (self.target,)):
                return name
        raise self._illegal("no column is empty" if is_empty else f"no column ends in {self.target}")

    def _illegal(self, reason: str) -> IllegalMoveError:
        return IllegalMoveError(f"{self.text} is illegal: {reason}")


def by_card(line: str) -> LooseMove | None:
    """A line such as "4d to 5c", "2h to temp", "7s to empty pile" or "as out"."""
    if not (match := _BY_CARD.fullmatch(line)):
        return None
    card, onto = ((match[name] or "").upper().replace("10", "T") for name in ("card", "onto"))
    target = onto or (HOME if match["home"] else ANY_CELL if match["cell"] else ANY_COLUMN)
    words = {HOME: "home", ANY_CELL: "to a cell", ANY_COLUMN: "to an empty column"}
    return LooseMove(f"{card} {words.get(target, f'to {onto}')}", card, target)
