"""A solution as a plan for a planning task: one action for each card that moves."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from freecell._core import Board, Move
from freecell.errors import IllegalMoveError, InputError
from freecell.formats.cards import CELL_NAMES, COLUMN_NAMES, HOME, rank_of
from freecell.formats.planning import VALUES, Task, task_of
from freecell.formats.solutions.loose_moves import ANY_CELL, ANY_COLUMN, LooseMove
from freecell.support.records import NamedTuple
from freecell.support.text import quoted

_CARD = "card"
# The domain's actions, by what the card lies on and where it goes. An idle move has none.
_NAMES = {
    (_CARD, _CARD): "move",
    (_CARD, ANY_CELL): "sendtofree",
    (_CARD, ANY_COLUMN): "sendtonewcol",
    (_CARD, HOME): "sendtohome",
    (ANY_COLUMN, _CARD): "move-b",
    (ANY_COLUMN, ANY_CELL): "sendtofree-b",
    (ANY_COLUMN, HOME): "sendtohome-b",
    (ANY_CELL, _CARD): "colfromfreecell",
    (ANY_CELL, ANY_COLUMN): "newcolfromfreecell",
    (ANY_CELL, HOME): "homefromfreecell",
}
_TARGETS = {name: target for (_, target), name in _NAMES.items()}
PLAN_SIGNATURE = "; A plan by freecell"


class Action(NamedTuple):
    words: list[str]  # Its name and its objects.
    task: Task

    def __str__(self) -> str:
        return f"({' '.join(self.words)})"

    def on(self, board: Board) -> Move:
        """The move that it makes. Each of its objects must be the one that the board calls for."""
        name, *objects = self.words
        card_of = {each: card for card, each in self.task.names.items() if len(card) == 2}
        cards = [card_of.get(each, "") for each in [*objects, "", "", ""]]
        card, target = cards[0], _TARGETS[name]
        if target == _CARD:
            target = cards[2] if name == "move" else cards[1]
        if not (card and target):
            raise self._illegal("it does not name the task's cards")
        move = LooseMove(quoted(str(self), 80), card, target).on(board)
        if board.is_legal(move):
            if len(board.moved_cards(move)) > 1:
                raise self._illegal(f"{card} is covered")
            if (meant := _action(self.task, board, card, target)) is None:
                raise self._illegal("the task has no such move")
            if meant.words != self.words:
                raise self._illegal(f"that move is {meant}")
        return move

    def _illegal(self, reason: str) -> IllegalMoveError:
        return IllegalMoveError(f"{quoted(str(self), 80)} is illegal: {reason}")


def _action(task: Task, board: Board, card: str, target: str) -> Action | None:
    """The action for an exposed card's legal move, to a card or a kind of place; None if there is none."""
    column = next((column for column in board.columns if card in column), None)
    source = ANY_CELL if column is None else _CARD if len(column) > 1 else ANY_COLUMN
    kind = target if target in (HOME, ANY_CELL, ANY_COLUMN) else _CARD
    if source == kind != _CARD or (kind == _CARD and (card, target) not in task.stackable):
        return None
    names, rank = task.names, rank_of(card)
    words = [_NAMES[source, kind], names[card]]
    if column and source == _CARD:
        words.append(names[column[-2]])
    if kind == _CARD:
        words.append(names[target])
    elif kind == HOME:
        words += [names[card[1]], task.values[rank], names[VALUES[rank - 1] + card[1]], task.values[rank - 1]]
    # Last come the counts of free places, before and after: of the kind that it fills, then that it leaves.
    counts = {
        ANY_CELL: (task.free_cells, board.cells.count(None)),
        ANY_COLUMN: (task.empty_columns, board.columns.count(())),
    }
    for place, change in ((kind, -1), (source, 1)):
        if place in counts:
            numbers, free = counts[place]
            words += [numbers[free], numbers[free + change]]
    return Action(words, task)


def plan_text(task: Task, moves: Iterable[Move]) -> str:
    """The plan for moves that win the task's board."""
    board, lines = task.board.copy(history=False), [PLAN_SIGNATURE]
    for card, target in _card_by_card(task.board, moves):
        # Some tasks let no ace lie on a two, and one that goes home at once is never missed.
        if card[0] == "A" and board.foundations[card[1]]:
            continue
        target = HOME if card[0] == "A" else target
        if action := _action(task, board, card, target):
            lines.append(str(action))
            board.push(action.on(board))
    return "\n".join([*lines, f"; cost = {len(lines) - 1} (unit cost)", ""])


def _card_by_card(start: Board, moves: Iterable[Move]) -> Iterator[tuple[str, str]]:
    board = start.copy(history=False)
    for supermove in moves:
        for move in board.single_moves(supermove):
            if move.target in COLUMN_NAMES:
                column = board.columns[COLUMN_NAMES.index(move.target)]
                target = column[-1] if column else ANY_COLUMN
            else:
                target = ANY_CELL if move.target in CELL_NAMES else HOME
            yield board.moved_cards(move)[0], target
            board.push(move)


def is_plan(text: str) -> bool:
    return (
        re.search(r"sendto(?:free|home|newcol)|fromfreecell|\(move(?:-b)? ", text, re.IGNORECASE) is not None
    )


def read_plan(text: str, board: Board, task: Task | None, first_line: int) -> list[Action]:
    """A planner's file, or its log. With no task, the objects may have the names of any competition."""
    text = text.lower()
    if task is None:
        task = task_of(board)
        text = re.sub(r"\b(club|diamond|heart|spade)", lambda suit: suit[0][0], text)
        text = re.sub(r"\b(?:cell|col)(?=n[0-9])", "", text)
    actions = []
    for number, line in enumerate(text.split("\n"), first_line):
        for part in line.partition(";")[0].split(")"):
            words = re.findall(r"[a-z][\w-]*", part.strip().removeprefix("step"))
            if words and words[0] in _TARGETS:
                actions.append(Action(words, task))
            elif words and re.match(r"[\s0-9.:]*\(", part):
                raise InputError(f"line {number}: {quoted(words[0])} is no action of the FreeCell domain")
    return actions
