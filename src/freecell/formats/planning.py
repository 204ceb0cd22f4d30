"""Tasks in PDDL for the FreeCell domain of the International Planning Competition.

A task is read by its facts, whatever its objects are called. Each suit has a card of value zero, here "0C",
which stands for its empty foundation.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, permutations

from freecell._core import Board
from freecell.errors import BoardError, InputError
from freecell.formats.cards import RANKS, SUITS, builds_on
from freecell.support.records import NamedTuple
from freecell.support.text import quoted

VALUES = "0" + RANKS
_STATE = {"incell": 1, "clear": 1, "home": 1, "bottomcol": 1, "cellspace": 1, "colspace": 1, "on": 2}
_FIXED = ("canstack", "suit", "value", "successor", "cellsuccessor", "colsuccessor")
_ARITIES = _STATE | dict.fromkeys(_FIXED, 2)
_GAMES = ("freecell", "bakers")  # The domain lets any card into an empty column, and moves one at a time.

_Facts = dict[str, list[tuple[str, ...]]]


class Task(NamedTuple):
    board: Board
    names: dict[str, str]  # The object for each card and each suit.
    values: list[str]  # The objects that count, from zero up.
    free_cells: list[str]
    empty_columns: list[str]
    stackable: set[tuple[str, str]]  # Each card with a parent. Some tasks give the aces none.


def is_pddl(text: str) -> bool:
    return re.search(r"^[ \t]*\(\s{0,20}define\b", text, re.IGNORECASE | re.MULTILINE) is not None


def read_task(text: str) -> Task:
    facts, goal = _facts_and_goal(text)
    values = _counting(facts, "successor")
    free_cells = _counting(facts, "cellsuccessor") or values
    empty_columns = _counting(facts, "colsuccessor") or values
    suits = _suits(facts, values)
    ranks = len(next(iter(suits.values()))) - 1
    if goal != {("home", cards[-1]) for cards in suits.values()}:
        raise BoardError("the task's goal is not to bring every card home, which is all that we play for")
    game, names, stackable = _game(facts, suits)

    card_of = {name: card for card, name in names.items() if len(card) == 2}
    home, cells, bottoms = (
        [card_of[name] for (name,) in facts[predicate] if name in card_of]
        for predicate in ("home", "incell", "bottomcol")
    )
    above = {card_of[base]: card_of.get(card) for card, base in facts["on"] if base in card_of}
    columns = [[card] for card in bottoms]
    for column in columns:
        while card := above.pop(column[-1], None):
            column.append(card)
    columns += [[]] * _count(facts, "colspace", empty_columns)
    places = [*cells, *[None] * _count(facts, "cellspace", free_cells)]
    if len(empty_columns) <= len(columns) or len(free_cells) <= len(places):
        raise BoardError("the task has too few numbers to count all of its columns and cells")
    try:
        board = Board(columns, places, {top[1]: VALUES.index(top[0]) for top in home}, game=game, ranks=ranks)
    except InputError as error:
        raise BoardError(f"the task is no board that we play: {error}") from None

    task = Task(board, names, values, free_cells, empty_columns, stackable)
    stated = {" ".join([predicate, *objects]) for predicate in _STATE for objects in facts[predicate]}
    if fact := min(stated.symmetric_difference(_state_facts(task)), default=None):
        raise BoardError(f"the task's other facts {'rule out' if fact in stated else 'need'} {quoted(fact)}")
    return task


def _facts_and_goal(text: str) -> tuple[_Facts, set[tuple[str, ...]]]:
    text = re.sub(";.*", "", text).lower()
    _, *parts = re.split(r"\(\s{0,20}:(\w+)", text)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    if "action" in sections:
        raise BoardError("this is a planning domain; give one of its tasks, which begin (define (problem")
    if text.count("(") != text.count(")") or not {"init", "goal"} <= sections.keys():
        raise BoardError("the planning task is damaged: it needs :init and :goal, and brackets that match")
    if re.search(r"\(\s{0,20}(?:not|or|imply|exists|forall)\b", sections["init"] + sections["goal"]):
        raise BoardError("the task's state and goal must be plain lists of facts")

    def atoms(section: str) -> list[tuple[str, ...]]:
        found = (tuple(atom.split()) for atom in re.findall(r"\(([^()]*)\)", sections[section]))
        return [atom for atom in dict.fromkeys(found) if atom and atom != ("total-cost",)]

    facts: _Facts = defaultdict(list)
    for predicate, *objects in atoms("init"):
        predicate = "suit" if predicate == "hassuit" else predicate
        if _ARITIES.get(predicate) != len(objects):
            raise BoardError(f"{quoted(' '.join([predicate, *objects]))} is no fact of the FreeCell domain")
        facts[predicate].append(tuple(objects))
    return facts, set(atoms("goal"))


def _counting(facts: _Facts, predicate: str) -> list[str]:
    """The numbers that a successor relation links, from zero up."""
    after = {before: number for number, before in facts[predicate]}
    numbers = [*after.keys() - after.values()][:1]
    while numbers and numbers[-1] in after:
        numbers.append(after.pop(numbers[-1]))
    if facts[predicate] and not len(set(numbers)) == len(numbers) == len(facts[predicate]) + 1:
        raise BoardError(f"the task's {predicate} facts do not count in one line")
    return numbers


def _count(facts: _Facts, predicate: str, numbers: list[str]) -> int:
    if len(facts[predicate]) != 1 or facts[predicate][0][0] not in numbers:
        raise BoardError(f"the task must give one number as its {predicate}")
    return numbers.index(facts[predicate][0][0])


def _suits(facts: _Facts, values: list[str]) -> dict[str, list[str]]:
    """The cards of each suit, from the one of value zero up."""
    number_of = {name: number for number, name in enumerate(values)}
    value_of = {card: number_of.get(value, -1) for card, value in facts["value"]}
    suits = defaultdict(list)
    for card, suit in sorted(facts["suit"], key=lambda fact: value_of.get(fact[0], -1)):
        suits[suit].append(card)
    if len(suits) != len(SUITS):
        raise BoardError(f"the task has {len(suits)} suits, and we play with {len(SUITS)}")
    ranks = max(map(len, suits.values())) - 1
    if ranks > len(RANKS):
        raise BoardError(f"the task has {ranks} ranks, and we play with at most {len(RANKS)}")
    is_whole = all([value_of.get(card) for card in cards] == [*range(ranks + 1)] for cards in suits.values())
    if not (is_whole and len(facts["value"]) == len(value_of) == len(facts["suit"])):
        raise BoardError(f"each of the task's suits must have one card of each value from 0 to {ranks}")
    return suits


def _game(facts: _Facts, suits: dict[str, list[str]]) -> tuple[str, dict[str, str], set[tuple[str, str]]]:
    """The game that `canstack` describes, and each card's object. Suits keep their names if they fit."""

    def namesakes(order: tuple[str, ...]) -> int:
        return sum(name[0].upper() == suit for name, suit in zip(order, SUITS, strict=True))

    for order in sorted(permutations(suits), key=namesakes, reverse=True):
        names = dict(zip(SUITS, order, strict=True))
        for suit, name in zip(SUITS, order, strict=True):
            names |= {value + suit: card for value, card in zip(VALUES, suits[name], strict=False)}
        deck = {name: card for card, name in names.items() if len(card) == 2 and card[0] != "0"}
        stackable = {
            (deck[card], deck[base]) for card, base in facts["canstack"] if {card, base} <= deck.keys()
        }
        for game in _GAMES:
            allowed = _stackable([*deck.values()], game)
            # An ace can always go home instead.
            if stackable <= allowed and all(card[0] == "A" for card, _ in allowed - stackable):
                return game, names, stackable
    raise BoardError("the task's canstack facts build neither down by alternating colour nor down by suit")


def _stackable(deck: list[str], game: str) -> set[tuple[str, str]]:
    return {(card, base) for card in deck for base in deck if builds_on(card, base, game == "bakers")}


def task_of(board: Board) -> Task:
    """A board as a task, with objects named as in the competition of 2000."""
    if board.game not in _GAMES:
        raise InputError(f"the planning domain can express {' and '.join(_GAMES)}, but not {board.game}")
    cards = [value + suit for suit in SUITS for value in VALUES[: board.ranks + 1]]
    names = {card: card[::-1].replace("T", "10").lower() for card in [*cards, *SUITS]}
    numbers = [f"n{i}" for i in range(max(board.ranks, len(board.columns), len(board.cells)) + 1)]
    stackable = _stackable([card for card in cards if card[0] != "0"], board.game)
    return Task(board, names, numbers, numbers, numbers, stackable)


def _state_facts(task: Task) -> Iterator[str]:
    board, names = task.board, task.names
    yield from (f"home {names[VALUES[count] + suit]}" for suit, count in board.foundations.items())
    yield f"cellspace {task.free_cells[board.cells.count(None)]}"
    yield f"colspace {task.empty_columns[board.columns.count(())]}"
    yield from (f"incell {names[card]}" for card in board.cells if card)
    for column in filter(None, board.columns):
        yield f"bottomcol {names[column[0]]}"
        yield from (f"on {names[card]} {names[base]}" for base, card in pairwise(column))
        yield f"clear {names[column[-1]]}"


def task_text(board: Board) -> str:
    task = task_of(board)
    names, numbers = task.names, task.values
    cards = [card for card in names if len(card) == 2]
    facts = [f"successor {number} {before}" for before, number in pairwise(numbers)]
    facts += [f"value {names[card]} {numbers[VALUES.index(card[0])]}" for card in cards]
    facts += [f"suit {names[card]} {names[card[1]]}" for card in cards]
    facts += [f"canstack {names[card]} {names[base]}" for card, base in sorted(task.stackable)]
    goal = " ".join(f"(home {names[VALUES[board.ranks] + suit]})" for suit in SUITS)
    lines = [
        f"(define (problem freecell-{board.ranks}-{board.deal_number or 'board'})",
        "  (:domain freecell)",
        f"  (:objects {' '.join([*names.values(), *numbers])})",
        "  (:init",
        *(f"    ({fact})" for fact in [*facts, *_state_facts(task)]),
        "  )",
        f"  (:goal (and {goal})))",
    ]
    return "\n".join(lines) + "\n"
