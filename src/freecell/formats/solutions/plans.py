"""A solution as a plan for a planning task: one action for each card that moves."""

from __future__ import annotations

import re
from collections.abc import Iterable

from freecell._core import Board, Move
from freecell.errors import IllegalMoveError, InputError
from freecell.formats.cards import COLUMN_NAMES, HOME, rank_of
from freecell.formats.planning import VALUES, Task, task_of
from freecell.support.records import NamedTuple
from freecell.support.text import quoted

# The domain's actions, by what the card lies on and where it goes. An idle move has none.
_NAMES = {
    ("card", "card"): "move",
    ("card", "cell"): "sendtofree",
    ("card", "table"): "sendtonewcol",
    ("card", "home"): "sendtohome",
    ("table", "card"): "move-b",
    ("table", "cell"): "sendtofree-b",
    ("table", "home"): "sendtohome-b",
    ("cell", "card"): "colfromfreecell",
    ("cell", "table"): "newcolfromfreecell",
    ("cell", "home"): "homefromfreecell",
}
PLAN_SIGNATURE = "; A plan by freecell"


class Action(NamedTuple):
    words: list[str]  # Its name and its objects.
    task: Task

    def __str__(self) -> str:
        return f"({' '.join(self.words)})"

    def on(self, board: Board) -> Move:
        """The move that it makes. Each of its objects must be the one that the board calls for."""
        card = next((card for card, name in self.task.names.items() if [name] == self.words[1:2]), None)
        moves = [move for move in board.legal_moves() if board.moved_cards(move) == (card,)]
        actions = {str(action): move for move in moves[::-1] if (action := _action(self.task, board, move))}
        if str(self) in actions:
            return actions[str(self)]
        if card is None:
            cause = "it does not name one of the task's cards"
        elif any(card in column[:-1] for column in board.columns):
            cause = f"{card} is covered"
        else:
            cause = f"{card} has only {' or '.join(actions)}" if actions else f"{card} cannot move"
        raise IllegalMoveError(f"{quoted(str(self), 80)} is illegal: {cause}")


def _action(task: Task, board: Board, move: Move) -> Action | None:
    """The action for a legal move of one card; None if the task has none."""
    [card], columns = board.moved_cards(move), dict(zip(COLUMN_NAMES, board.columns, strict=False))
    below, parent = columns.get(move.source, ())[-2:-1], columns.get(move.target, ())[-1:]
    source, target = _kind(move.source, below), _kind(move.target, parent)
    if (source, target) not in _NAMES or (parent and (card, *parent) not in task.stackable):
        return None
    names, rank = task.names, rank_of(card)
    words = [_NAMES[source, target], *(names[each] for each in (card, *below, *parent))]
    if target == "home":
        words += [names[card[1]], task.values[rank], names[VALUES[rank - 1] + card[1]], task.values[rank - 1]]
    # Last come the counts of free places, before and after: of the kind that it fills, then that it leaves.
    counts = {
        "cell": (task.free_cells, board.cells.count(None)),
        "table": (task.empty_columns, board.columns.count(())),
    }
    for kind, change in ((target, -1), (source, 1)):
        if kind in counts:
            numbers, free = counts[kind]
            words += [numbers[free], numbers[free + change]]
    return Action(words, task)


def _kind(place: str, cards: tuple[str, ...]) -> str:
    """What a card lies on at a place that holds these others."""
    if place in COLUMN_NAMES:
        return "card" if cards else "table"
    return "home" if place == HOME else "cell"


def plan_text(task: Task, moves: Iterable[Move]) -> str:
    """The plan for moves that win the task's board."""
    as_played, as_planned, lines = task.board.copy(), task.board.copy(), [PLAN_SIGNATURE]
    for move in (single for supermove in moves for single in as_played.single_moves(supermove)):
        [card] = as_played.moved_cards(move)
        as_played.push(move)
        # Some tasks let no ace lie on a two, and one that goes home at once is never missed.
        if card[0] == "A" and as_planned.foundations[card[1]]:
            continue
        planned = Move(move.source + HOME) if card[0] == "A" else move
        if action := _action(task, as_planned, planned):
            lines.append(str(action))
        as_planned.push(planned)
    return "\n".join([*lines, f"; cost = {len(lines) - 1} (unit cost)", ""])


def is_plan(text: str) -> bool:
    return bool(re.search(r"(?i)sendto(?:free|home|newcol)|fromfreecell|\(move(?:-b)? ", text))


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
            if words and words[0] in _NAMES.values():
                actions.append(Action(words, task))
            elif words and re.match(r"[\s0-9.:]*\(", part):
                raise InputError(f"line {number}: {quoted(words[0])} is no action of the FreeCell domain")
    return actions
