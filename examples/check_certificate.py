"""Check the certificate of a lost board, with nothing but Python and the format in docs/certificates.md.

    freecell show 798194 --cells 0 --json > board.json
    python check_certificate.py board.json proof.cert [GAME]

Exit status: 0 if it proves the board lost, 1 if not, 2 if it cannot be read. This is written to be read, and
is some hundreds of times slower than `freecell verify`.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from itertools import permutations, product
from typing import Any, BinaryIO, NamedTuple

# Whether each game builds by suit, keeps empty columns for kings, and moves runs of any length.
GAMES = {
    "freecell": (0, 0, 0),
    "bakers": (1, 0, 0),
    "forecell": (0, 1, 0),
    "eight-off": (1, 1, 0),
    "seahaven": (1, 1, 0),
    "kings-only-bakers": (1, 1, 0),
    "relaxed-seven": (0, 0, 1),
    "relaxed-freecell": (0, 0, 1),
    "relaxed-seahaven": (1, 1, 1),
    "relaxed-bakers": (1, 0, 1),
    "relaxed-forecell": (0, 1, 1),
}
CELL, TABLE = "cell", "table"
Place = str | frozenset[int]  # For a stacked card, the parents that it may lie on.


class NoProofError(Exception):
    pass


class Entry(NamedTuple):
    dealt: tuple[int, ...]  # How many cards of each column have not moved.
    home: tuple[int, ...]  # How many cards of each suit.
    places: dict[int, Place]  # Of every other card.

    def stratum(self) -> tuple[tuple[int, ...], ...]:
        return self.dealt, self.home

    def key(self) -> frozenset[tuple[int, str]]:
        return frozenset((card, place) for card, place in self.places.items() if isinstance(place, str))

    def holds(self, other: "Entry") -> bool:
        """Of two entries with the same stratum and key."""
        return all(place <= self.places[card] for card, place in other.places.items())


class Game:
    def __init__(self, rules: tuple[int, ...], columns: tuple[bytes, ...]) -> None:
        _, self.cells, self.by_suit, self.kings_only, self.unlimited_runs = rules
        self.columns = columns
        self.parents = [[up for up in range(52) if self.fits(card, up)] for card in range(52)]
        self.children = [[down for down in range(52) if self.fits(down, card)] for card in range(52)]

    def fits(self, card: int, parent: int) -> bool:
        other_colour = (card % 4 in (1, 2)) != (parent % 4 in (1, 2))
        return parent // 4 == card // 4 + 1 and (parent % 4 == card % 4 if self.by_suit else other_colour)

    def is_safe(self, card: int, home: tuple[int, ...]) -> bool:
        rank, suit = card // 4 + 1, card % 4
        rivals, twin = min(home[suit ^ 1], home[suit ^ 2]), home[suit ^ 3]
        safe = self.by_suit or rivals >= rank - 1 or (rivals >= rank - 2 and twin >= rank - 3)
        return home[suit] == rank - 1 and bool(safe)

    def tops(self, entry: Entry) -> list[int]:
        return [column[count - 1] for column, count in zip(self.columns, entry.dealt, strict=True) if count]

    def stacked_children(self, entry: Entry, card: int) -> list[int]:
        return [child for child in self.children[card] if isinstance(entry.places.get(child), frozenset)]

    def put(self, entry: Entry, card: int, place: Place | None) -> Entry:
        """Move a card; a place of None is home."""
        dealt = [
            n - (column[n - 1 : n] == bytes([card]))
            for column, n in zip(self.columns, entry.dealt, strict=True)
        ]
        home = [count + (place is None and suit == card % 4) for suit, count in enumerate(entry.home)]
        places = {other: at for other, at in (entry.places | {card: place}).items() if at}
        return Entry(tuple(dealt), tuple(home), places)

    def settled(self, entry: Entry) -> Entry:
        for column, count in zip(self.columns, entry.dealt, strict=True):
            if count == 1 or (count and self.fits(column[count - 1], column[count - 2])):
                place = TABLE if count == 1 else frozenset([column[count - 2]])
                return self.settled(self.put(entry, column[count - 1], place))
        for card in [*entry.places, *self.tops(entry)]:
            if self.is_safe(card, entry.home) and not any(
                card in entry.places[child] for child in self.stacked_children(entry, card)
            ):
                return self.settled(self.put(entry, card, None))
        return entry

    def exposing(self, entry: Entry, card: int) -> Entry | None:
        """The positions of an entry in which nothing lies on a card."""
        elsewhere = {child: entry.places[child] - {card} for child in self.stacked_children(entry, card)}
        is_possible = len(elsewhere) < 2 and all(elsewhere.values())
        return entry._replace(places=entry.places | elsewhere) if is_possible else None

    def successors(self, entry: Entry) -> Iterator[Entry]:
        places, tops = entry.places, self.tops(entry)
        in_reach = {*tops, *(card for card in places if places[card] != CELL)}
        has_cell = list(places.values()).count(CELL) < self.cells
        has_column = len(tops) + list(places.values()).count(TABLE) < len(self.columns)
        for card in [*places, *tops]:
            exposed = self.exposing(entry, card)
            if exposed and entry.home[card % 4] == card // 4:
                yield self.put(exposed, card, None)
            if exposed and has_cell and places.get(card) != CELL:
                yield self.put(exposed, card, CELL)
            if not (before := entry if self.unlimited_runs else exposed):
                continue
            if has_column and places.get(card) != TABLE and (card // 4 == 12 or not self.kings_only):
                yield self.put(before, card, TABLE)
            both, twin = frozenset(self.parents[card]), card ^ 3
            targets = both & in_reach
            if not self.by_suit and isinstance(places.get(twin), frozenset):
                targets = frozenset(target for target in targets if places[twin] - {target})
                left = frozenset(parent for parent in both if targets - {parent})
                before = before._replace(places=before.places | {twin: left})
            if targets and not (isinstance(places.get(card), frozenset) and targets <= places[card]):
                yield self.put(before, card, targets)

    def read_stratum(self, file: BinaryIO) -> list[Entry]:
        dealt, home = tuple(read(file, len(self.columns))), tuple(read(file, 4))
        unmoved = {card for column, count in zip(self.columns, dealt, strict=True) for card in column[:count]}
        at_home = {card for card in range(52) if card // 4 < home[card % 4]}
        if len(unmoved) != sum(dealt) or len(at_home) != sum(home) or unmoved & at_home:
            raise ValueError("a stratum is impossible")
        loose, entries = sorted(set(range(52)) - unmoved - at_home), []
        for _ in range(read_number(file, 4)):
            bits = read_number(file, (2 * len(loose) + len(self.columns) + self.cells + 7) // 8)
            cells, places = bits >> 2 * len(loose), {}
            for i, card in enumerate(loose):
                may = [bits >> i & 1, bits >> len(loose) + i & 1]
                if any(may):
                    places[card] = frozenset(
                        up for up, bit in zip(self.parents[card], may, strict=False) if bit
                    )
                else:
                    places[card], cells = CELL if cells & 1 else TABLE, cells >> 1
            if all(places.values()):  # Otherwise it holds no position.
                entries.append(Entry(dealt, home, places))
        return entries


def read(file: BinaryIO, size: int) -> bytes:
    if len(data := file.read(size)) < size:
        raise ValueError("it is cut short")
    return data


def read_number(file: BinaryIO, size: int) -> int:
    return int.from_bytes(read(file, size), "little")


def check_board(game: Game, cells: bytes, records: list[bytes]) -> None:
    """Each debt is a set of positions that an entry of its stratum must hold."""
    debts = defaultdict(list)

    def owe(entry: Entry) -> None:
        entry = game.settled(entry)
        if sum(entry.home) == 52:
            raise NoProofError("it holds a win")
        debts[entry.stratum()].append(entry)

    in_play = b"".join(game.columns) + cells
    home = tuple(13 - sum(card % 4 == suit for card in in_play) for suit in range(4))
    owe(Entry(tuple(map(len, game.columns)), home, dict.fromkeys(cells, CELL)))
    for record in records:
        file = BytesIO(record)
        while file.tell() < len(record):
            entries, by_key = game.read_stratum(file), defaultdict(list)
            for entry in entries:
                by_key[entry.key()].append(entry)
                for successor in game.successors(entry):
                    owe(successor)
            for debt in debts.pop(entries[0].stratum(), []) if entries else []:
                if not any(entry.holds(debt) for entry in by_key[debt.key()]):
                    raise NoProofError("it leaves out a position")
    if debts:
        raise NoProofError("it leaves out a stratum")


def check(board: dict[str, Any], game: str, file: BinaryIO) -> None:
    def numbers(cards: list[str | None]) -> bytes:
        found = (4 * "A23456789TJQK".index(card[0]) + "CDHS".index(card[1]) for card in cards if card)
        return bytes(number + 4 * (13 - board.get("ranks", 13)) for number in found)

    rules = (len(board["columns"]), len(board["cells"]), *GAMES[game])
    if read(file, 23) != b"freecell certificate 1\n":
        raise ValueError("it is no certificate of version 1")
    if tuple(read(file, 5)) != rules:
        raise NoProofError("it is for other rules")
    sections, records = {}, []
    while (tag := read(file, 1)) != b"E":
        payload = read(file, read_number(file, 4))
        if tag == b"B":
            records = sections[payload] = []
        elif tag == b"S":
            records.append(payload)
        else:
            raise ValueError("a record is of no known kind")
    cells, spares, starts = bytes(sorted(numbers(board["cells"]))), numbers(board.get("spares", [])), set()
    for order, targets in product(permutations(spares), product(range(rules[0]), repeat=len(spares))):
        columns = list(map(numbers, board["columns"]))
        for card, target in zip(order, targets, strict=True):
            columns[target] += bytes([card])
        starts.add(tuple(columns))
    for start in starts:
        name = b"".join(bytes([len(column)]) + column for column in start) + cells
        check_board(Game(rules, start), cells, sections.get(name, []))


def main(board_path: str, certificate_path: str, game: str = "freecell") -> int:
    try:
        with open(board_path, encoding="utf-8") as board, open(certificate_path, "rb") as certificate:
            check(json.load(board), game, certificate)
    except NoProofError as error:
        print(f"No proof: {error}.")
        return 1
    except (OSError, ValueError, KeyError) as error:
        print(f"Cannot read it: {error}.")
        return 2
    print("The board is lost.")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)
