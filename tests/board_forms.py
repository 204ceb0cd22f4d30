"""Positions from real games, and the many forms in which programs and people write them."""

import json
import random
from itertools import zip_longest

from freecell import Board, solve

RANKS = "0A23456789TJQK"
SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANK_WORDS = "- ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905


def played(game, seed, games):
    """Positions from the first move to the last: along a solution, and a few random moves off it."""
    rng = random.Random(seed)
    while games:
        board = Board.deal(rng.randrange(1, 2**33), game)
        moves = solve(board, max_states=5000).moves
        games -= bool(moves)
        for move in moves or ():
            if rng.random() < 0.15:
                aside = board.copy()
                for _ in range(rng.choice([0, 0, 1, 4])):
                    if legal := aside.legal_moves():
                        aside.push(rng.choice(legal))
                yield aside
            board.push(move)


def ten(card):
    return card.replace("T", "10")


def home_counts(board, suits="HCDS", zeros=True):
    return [f"{s}-{RANKS[board.foundations[s]]}" for s in suits if zeros or board.foundations[s]]


def home_tops(board):
    return [RANKS[count] + suit if count else None for suit, count in board.foundations.items()]


def spares_line(board):
    return ["Spares: " + " ".join(card or "-" for card in board.spares)] * bool(board.spares)


def as_saved(lines, rng):
    """As the program wrote them, or as an editor then saved them."""
    lines = [line.rstrip() for line in lines] if rng.random() < 0.3 else lines
    return "".join(line + end for end in [rng.choice(["\n", "\r\n"])] for line in lines)


def ours(board, rng):
    return as_saved(str(board).splitlines(), rng)


def our_json(board, rng):
    return json.dumps(board.to_dict(), indent=rng.choice([None, 1]))


def fc_solve_parseable(board, rng):
    spell = rng.choice([str, ten])
    cells = "".join(f"{spell(card or ''):>4}" for card in board.cells)
    home = spell(" ".join(home_counts(board)))
    columns = [": " + spell(" ".join(column)) for column in board.columns]
    return as_saved([f"Foundations: {home} ", f"Freecells:{cells}", *columns], rng)


def fc_solve_default(board, rng):
    spell = rng.choice([str, ten])

    def fields(cards):
        return "".join(f"{spell(card or ''):>3} " for card in cards)

    lines = []
    for start in range(0, max(len(board.cells), 1), 4):
        cells = board.cells[start : start + 4]
        lines += [fields(cells), "--- " * len(cells)]
    lines[0] = lines[0].ljust(24) + spell(" ".join(home_counts(board)))
    lines += ["", "", " -- " * len(board.columns), *map(fields, zip_longest(*board.columns))]
    return as_saved(lines, rng)


def pysolfc(board, rng):
    home = home_counts(board, "CSHD", zeros=False)
    labels = [["Founds:", *home]] * bool(home) + [["FC:", *(card or "-" for card in board.cells)]]
    return as_saved([" ".join(line) for line in [*labels, *board.columns]], rng)


def kpatience(board, rng):
    home = home_counts(board, rng.sample("CDHS", 4), zeros=False)
    labels = [["Foundations:", *home, ""]] * bool(home) + [
        ["Freecells:", *(c or "-" for c in board.cells), ""]
    ]
    return as_saved([" ".join(line) for line in [*labels, *board.columns]], rng)


def solvitaire(board, rng):
    home = [ten(rank + suit) for suit, count in board.foundations.items() for rank in RANKS[1 : count + 1]]
    piles = [list(map(ten, column)) for column in board.columns]
    return json.dumps(
        {"tableau piles": piles, "foundations": home, "cells": [ten(c or "") for c in board.cells]}
    )


def kpatience_saved(board, rng):
    """Every state from the deal on, and one more that was taken back."""

    def piles(board):
        found = {f"store{i}": list(column) for i, column in enumerate(board.columns)}
        found |= {f"freecell{i}": [card] * bool(card) for i, card in enumerate(board.cells)}
        for i, (suit, count) in enumerate(board.foundations.items()):
            found[f"target{i}"] = [rank + suit for rank in RANKS[1 : count + 1]]
        return found

    game, before, states = board.copy(), {}, []
    moves = [*board.history, *board.legal_moves()[:1]]
    for _ in board.history:
        game.pop()
    for i, move in enumerate([None, *moves]):
        if move:
            game.push(move)
        states.append('<state current="true">' if i == len(board.history) else "<state>")
        for name, pile in piles(game).items():
            if (start := len(before.get(name, []))) < len(pile):
                states.append(f'<move pile="{name}" position="{start}">')
                for rank, suit in pile[start:]:
                    states.append(f'<card suit="{SUIT_WORDS[suit]}" rank="{RANK_WORDS[RANKS.index(rank)]}"/>')
                states.append("</move>")
        states.append("</state>")
        before = piles(game)
    return f'<?xml version="1.0"?>\n<kpat-game game-type="freecell">{"".join(states)}</kpat-game>'


KNOWN = [ours, our_json, fc_solve_parseable, fc_solve_default, pysolfc, kpatience, solvitaire]


def labels(board, rng, spell):
    cells = [spell(card) if card else "-" for card in board.cells]
    lines = [" ".join([rng.choice(["Freecells:", "Cells:", "Free cells:"]), *cells]), *spares_line(board)]
    home = rng.choice([None, home_counts(board), [spell(card) for card in home_tops(board) if card]])
    return [*lines, " ".join([rng.choice(["Foundations:", "Home:"]), *home])] if home else lines


def column_lines(board, rng, spell, empty):
    between = rng.choice([" ", " ", "  ", ", ", "\t"])
    return [between.join(map(spell, column)) or empty for column in board.columns]


def row_writer(rng, spell):
    between, gap, width = rng.choice(
        [(",", "", ""), ("\t", "", ""), (" ", "--", ""), (" ", ".", ">3"), (" ", "", ">3"), ("  ", "", "<3")]
        + [(" ", "", "<2"), ("", "", ">3"), ("  ", "", "<2")] * (spell is str)
    )
    return lambda row: between.join(format(spell(c) if c else gap, width) for c in row).rstrip(" ")


def labelled_columns(board, rng):
    spell = rng.choice([str, ten, str.lower])
    top, body = labels(board, rng, spell), column_lines(board, rng, spell, rng.choice(["", "-", "--"]))
    return as_saved(rng.choice([top + body, top + body, [*top, "", *body], body + top]), rng)


def labelled_rows(board, rng):
    spell = rng.choice([str, ten, str.lower])
    body = list(map(row_writer(rng, spell), zip_longest(*board.columns)))
    top = labels(board, rng, spell)
    return as_saved(rng.choice([top + body, [*top, "", *body], [*body, "", *top]]), rng)


def screen(board, rng):
    """The table as it looks, under an unlabelled row of the cells and the foundations.

    Without those or a blank line, a row of cells could be the table's first row, and is taken for that."""
    write = row_writer(rng, rng.choice([str, str, ten]))
    top = [*board.cells, *rng.choice([[], [], [None]]), *rng.sample(home_tops(board), 4)]
    space = [""] * rng.randint(0, 1)
    top = write(board.cells if space and rng.random() < 0.3 else top)
    return as_saved([top, *space, *map(write, zip_longest(*board.columns))], rng)


def patsolve(board, rng):
    lines = [*board.columns, filter(None, board.cells), filter(None, home_tops(board))]
    return as_saved(list(map(" ".join, lines)), rng).rstrip() + "\n"


def unlabelled_columns(board, rng):
    """The cells and the foundations on one line or two, first or last; or left out where they can be."""
    spell, gap = rng.choice([str, ten]), rng.choice(["", "-", "--"])
    cells, home = (
        " ".join(filter(None, (spell(card) if card else gap for card in cards)))
        for cards in (board.cells, home_tops(board))
    )
    extra = list(
        filter(None, rng.choice([[cells, home], [home, cells], [cells], [f"{cells}  {home}".strip()]]))
    )
    body, space = column_lines(board, rng, spell, rng.choice(["", "-"])), [""] * rng.choice([0, 0, 1])
    return as_saved(rng.choice([extra + space + body, body + space + extra]) if extra else body, rng)


def careless(board, rng):
    """Any mix of what people really do: unlabelled or absent cells and foundations, an empty column left
    out, the gaps squeezed out of rows, and a line of decoration."""
    spell, gap = rng.choice([str, ten, str.lower]), rng.choice(["", "", "-", "--"])
    columns = list(filter(None, board.columns)) if rng.random() < 0.6 else board.columns
    rows = list(zip_longest(*columns))
    body = rng.choice(
        [
            [
                " ".join(map(spell, column)) or empty
                for empty in [rng.choice(["", "-"])]
                for column in columns
            ],
            [between.join(map(spell, filter(None, row))) for between in [rng.choice(SPACES)] for row in rows],
            list(map(row_writer(rng, spell), rows)),
        ]
    )
    cells, home = (
        " ".join(filter(None, (spell(card) if card else gap for card in cards)))
        for cards in (board.cells, home_tops(board))
    )
    parts = rng.choice(
        [
            [cells],
            [cells, home],
            [f"{cells}  {home}".strip()],
            [f"{home}  {cells}".strip()],
            [f"Cells: {cells}", rng.choice(["", home, f"Home: {home}"])],
            [cells, f"Foundations: {home}"],
            [f"Cells:\n{cells}".strip()],
        ]
    )
    parts = list(filter(None, rng.sample(parts, len(parts))))
    cut, space = rng.choice([0, 1, 2, 2]), rng.choice([[], [], [""], ["." * 31], ["- " * 12]])
    above, below = [*parts[:cut], *space], [*space, *parts[cut:]] if parts[cut:] else []
    return as_saved([*spares_line(board), *above, *body, *below], rng)


SPACES = [" ", " ", "  ", ", ", "\t"]
FREE = [labelled_columns, labelled_rows, screen, patsolve, unlabelled_columns]


def is_same(read, board):
    """Whether it is the very board. A text that writes no gaps cannot say which cell a card is in."""
    held, written = ([card for card in each.cells if card] for each in (read, board))
    return held == written and read.to_dict() | {"cells": board.to_dict()["cells"]} == board.to_dict()


def is_same_position(read, board):
    """The same, but for where the empty columns are, which a text that leaves them out cannot say."""
    columns = [list(filter(None, each.columns)) for each in (read, board)]
    return columns[0] == columns[1] and (read.key(), len(read.columns)) == (board.key(), len(board.columns))
