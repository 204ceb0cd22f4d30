"""The truth about small positions, from searches that try every legal move and play nothing automatically.

They use no code of the core. They have the moves of reference.py, on positions that are cheaper to make and
that forget the order of columns, cells and spares. Each gives None where it would need too many positions.
"""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush

from reference import DECK, RULES, Position, builds_on

# The columns, the cards in cells and the spares, each sorted. A card is its index in DECK, a byte.
State = tuple[tuple[bytes, ...], bytes, bytes]
KINGS = DECK.index("KC")


def state_of(position: Position) -> State:
    def numbers(cards):
        return bytes(DECK.index(card) for card in cards if card)

    return _state(map(numbers, position.columns), numbers(position.cells), numbers(position.spares))


def _state(columns, cells, spares=b"") -> State:
    return tuple(sorted(columns)), bytes(sorted(cells)), bytes(sorted(spares))


@cache
def _parents(game: str) -> list[set[int]]:
    return [{i for i, parent in enumerate(DECK) if builds_on(game, card, parent)} for card in DECK]


def successors(state: State, like: Position, single_cards: bool) -> Iterator[tuple[bool, State]]:
    """Whether each move is a detour, and the state after it. `like` gives the game and the count of cells."""
    columns, cells, spares = state
    for i, spare in enumerate(spares):
        for target in range(len(columns)):
            after = list(columns)
            after[target] += bytes([spare])
            yield True, _state(after, cells, spares[:i] + spares[i + 1 :])
    if spares:
        return

    rules, parents = RULES[like.game], _parents(like.game)
    in_play, free, empty = b"".join(columns) + cells, len(like.cells) - len(cells), columns.count(b"")

    def longest(target: bytes) -> int:
        if rules.whole_runs or single_cards:
            return 13 if rules.whole_runs else 1
        return (free + 1) * (1 if rules.kings_only else 2 ** (empty - (not target)))

    # Each card or run that can be lifted, with the columns and cells that it leaves.
    lifts = [(cells[i : i + 1], columns, cells[:i] + cells[i + 1 :]) for i in range(len(cells))]
    for i, column in enumerate(columns):
        for start in reversed(range(len(column))):
            lifts.append((column[start:], (*columns[:i], column[:start], *columns[i + 1 :]), cells))
            if column[start - 1] not in parents[column[start]]:
                break
    for run, rest, held in lifts:
        head = run[0]
        if len(run) == 1:
            if head < 4 or head - 4 not in in_play:
                yield False, (tuple(sorted(rest)), held, b"")
            if free:
                yield True, (tuple(sorted(rest)), bytes(sorted(held + run)), b"")
        for i, column in enumerate(columns):
            fits = column[-1] in parents[head] if column else head >= KINGS or not rules.kings_only
            if fits and len(run) <= longest(column):
                yield True, (tuple(sorted((*rest[:i], column + run, *rest[i + 1 :]))), held, b"")


def _size(state: State) -> int:
    return sum(map(len, state[0])) + len(state[1]) + len(state[2])


def can_be_won(position: Position, most: int = 2000) -> bool | None:
    """Best-first search, the fewest cards first. A supermove is single-card moves, so those are enough."""
    start = state_of(position)
    seen, queue = {start}, [(_size(start), 0, start)]
    while queue and len(seen) <= most:
        size, _, state = heappop(queue)
        if not size:
            return True
        for detour, after in successors(state, position, single_cards=True):
            if after not in seen:
                seen.add(after)
                heappush(queue, (size - (not detour), len(seen), after))
    return None if queue else False


def fewest_moves(position: Position, single_cards: bool, most: int = 5000) -> int | None:
    """Breadth-first search of a position that can be won. All wins make as many moves home."""
    start = state_of(position)
    seen, layer, count = set(), [start], _size(start)
    while layer:
        following = []
        while layer:
            state = layer.pop()
            if state in seen:
                continue
            if not _size(state):
                return count
            seen.add(state)
            if len(seen) > most:
                return None
            for detour, after in successors(state, position, single_cards):
                (following if detour else layer).append(after)
        layer, count = following, count + 1
    raise ValueError(f"{position} cannot be won")
