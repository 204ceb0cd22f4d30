"""Boards in many spellings. A board may be refused where it is ambiguous, but never misread."""

import json
import random
import re
from itertools import zip_longest
from pathlib import Path

import pytest

from freecell import GAMES, Board, BoardError, InputError
from freecell.formats.drawing import board_table

SAMPLES = Path(__file__).parent / "samples"
OPENING = Board.deal(11982)
MIDGAME = Board(**json.loads((SAMPLES / "midgame/board.json").read_text()))
COLUMNS = [" ".join(column) for column in OPENING.columns]
ROWS = [" ".join(filter(None, row)) for row in zip_longest(*OPENING.columns)]

SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
SUIT_WORDS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
RANK_WORDS = {"A": "Ace", "T": "Ten", "J": "Jack", "Q": "Queen", "K": "King", "2": "Two", "7": "Seven"}
SHORT_SPELLINGS = [
    str,
    str.lower,
    lambda card: card.replace("T", "10"),
    lambda card: card[1] + card[0].replace("T", "10"),
    lambda card: card[0].replace("T", "10") + SYMBOLS[card[1]],
    lambda card: SYMBOLS[card[1]] + card[0],
]
SPELLINGS = [
    *SHORT_SPELLINGS,
    lambda card: card[0] + SYMBOLS[card[1]] + "\ufe0f",
    lambda card: f"{RANK_WORDS.get(card[0], card[0])} of {SUIT_WORDS[card[1]]}",
    lambda card: f"{card[0]} {SYMBOLS[card[1]]}",
]


def samples(folder):
    return pytest.mark.parametrize("path", sorted((SAMPLES / folder).iterdir()), ids=lambda path: path.name)


@samples("opening")
def test_opening_samples(path):
    assert Board.parse(path.read_bytes()) == OPENING


@samples("midgame")
def test_midgame_samples(path):
    expected = MIDGAME.to_dict()
    if "left-out" in path.name:
        expected["columns"].sort(key=lambda column: not column)
    assert Board.parse(path.read_bytes()).to_dict() == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("card-missing", "line 7 .*9S is missing"),
        ("card-twice", "line 6: 7H appears twice, and 7D is missing .*line 2"),
        ("empty", "empty"),
        ("five-in-four-cells", "line 1: too many cards in the cells: 5 .* 4 cells"),
        ("home-and-in-play", "line 2: AH is in play, but line 1 says that it is home"),
        ("not-a-card", "line 4: 'QX' is not a card"),
    ],
)
def test_wrong_samples(name, message):
    with pytest.raises(BoardError, match=message):
        Board.parse((SAMPLES / f"wrong/{name}.txt").read_bytes())


def positions(game, rng, count):
    """Openings; the same after some moves; and later positions, made by sending low cards home first."""
    for _ in range(count):
        opening = Board.deal(rng.randrange(1, 2**33), game)
        yield opening
        for level in (0, rng.randint(1, 11)):
            home = {suit: rng.randint(max(level - 2, 0), level) for suit in "CDHS"}
            gone = {rank + suit for suit in home for rank in "A23456789TJQK"[: home[suit]]}
            columns = [[card for card in column if card not in gone] for column in opening.columns]
            cells, spares = (
                [None if c in gone else c for c in held] for held in (opening.cells, opening.spares)
            )
            board = Board(columns, cells, home, spares, game=game)
            for _ in range(rng.randint(1, 12)):
                if legal := board.legal_moves(distinct=True):
                    board.push(rng.choice(legal))
            yield board


def headers(board, rng, spell):
    cells = " ".join(spell(card) if card else "-" for card in board.cells)
    lines = [f"{rng.choice(['Freecells:', 'FC:', 'Free cells:', 'cells ='])} {cells}"]
    tops = ["0A23456789TJQK"[count] + suit for suit, count in board.foundations.items()]
    lines += rng.choice(
        [
            [],
            ["Foundations: " + " ".join(f"{suit}-{rank}" for rank, suit in tops)],
            ["Home: " + ", ".join(spell(top) for top in tops if top[0] != "0")],
            ["Founds: " + ", ".join(f"{SUIT_WORDS[suit]}: {n}" for suit, n in board.foundations.items())],
        ]
    )
    if board.spares:
        lines.append("Spares: " + " ".join(spell(card) if card else "-" for card in board.spares))
    return lines


def written_as_columns(board, rng):
    spell, between = rng.choice(SPELLINGS), rng.choice([" ", "  ", ", ", ";", "\t", " | "])
    if spell in SHORT_SPELLINGS and rng.random() < 0.2:
        between = ""
    start = rng.choice(["", ": ", "{}: ", "{}. ", "{}) ", "Column {}: ", "- ", "{}\t"])
    empty = "-" if start == "" else ""
    lines = [start.format(i) + (between.join(map(spell, c)) or empty) for i, c in enumerate(board.columns, 1)]
    return spell, lines


def written_as_rows(board, rng):
    spell, rows = rng.choice(SHORT_SPELLINGS), list(zip_longest(*board.columns))
    ruler = [str(i + 1) for i in range(len(board.columns))]
    between, gap, width = rng.choice(
        [(",", "", ""), ("\t", "", ""), (";", "", ""), (" ", "--", ""), (" ", "", ">3"), ("  ", "", "<3")]
    )
    table = [[spell(card) if card else gap for card in row] for row in rows]
    if rng.random() < 0.2:
        return spell, [f"| {' | '.join(row)} |" for row in [ruler, ["---"] * len(ruler), *table]]
    table = [ruler] * rng.randint(0, 1) + table
    return spell, [between.join(format(text, width) for text in row).rstrip(" ") for row in table]


def saved(lines, rng):
    title = rng.choice([[], ["FreeCell game #617"], ["Stuck as usual", ""], ["# is the 7H right?"], ["```"]])
    text = rng.choice(["\n", "\r\n"]).join([*title, *lines, *title[:1]])
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("write", [written_as_columns, written_as_rows])
def test_boards_of_every_kind(game, write):
    rng, tried, refused = random.Random(game), 0, 0
    for board in positions(game, rng, 20):
        for _ in range(5):
            spell, lines = write(board, rng)
            top = headers(board, rng, spell)
            text = saved(top + lines if rng.random() < 0.8 else lines + top, rng)
            tried += 1
            try:
                read = Board.parse(text, game)
            except BoardError as error:
                assert re.search("--layout|mark each gap|'Foundations: ", str(error)), text
                refused += 1
                continue
            assert (read.key(), read.cells) == (board.key(), board.cells), text
            assert list(filter(None, read.columns)) == list(filter(None, board.columns)), text
    # The opening of relaxed-seven is square, so it is nearly always ambiguous.
    assert refused < tried * (0.4 if game == "relaxed-seven" else 0.1)


@pytest.mark.parametrize("game", GAMES)
def test_our_own_forms_read_back(game):
    won = Board([[]] * 8, None, dict.fromkeys("CDHS", 13), game=game)
    others = [
        Board.deal(5, game, cells=cells, columns=columns) for cells, columns in [(0, 4), (8, 10), (1, 7)]
    ]
    for board in [*positions(game, random.Random(1), 10), *others, won]:
        rules = {"game": game, "cells": len(board.cells), "columns": len(board.columns)}
        for text in (str(board), json.dumps(board.to_dict()), board_table(board, colour=True)):
            assert Board.parse(text, **rules) == board, text


@pytest.mark.parametrize(
    "text",
    [
        "\r".join(COLUMNS),
        " | ".join(COLUMNS),
        "; ".join(column.replace(" ", ",") for column in COLUMNS),
        "/".join(row.replace(" ", "") for row in ROWS),
        repr([column.split() for column in COLUMNS]),
        "\n".join(f"[{column}]" for column in COLUMNS),
        "\n".join(column.replace(" ", "-") for column in COLUMNS),
        "\n".join(f"{i}: {column}" for i, column in enumerate(COLUMNS)),
        "\n".join(reversed([f"{i}. {column}" for i, column in enumerate(COLUMNS, 1)])),
        "\n".join(f"{column}  # column {i}" for i, column in enumerate(COLUMNS)),
        "\n".join(f"Row {i}: {row}" for i, row in enumerate(ROWS, 1)),
        "\n".join(f": {row}" for row in ROWS),
        "\n".join(["C1,C2,C3,C4,C5,C6,C7,C8", *(row.replace(" ", ",") for row in ROWS), ",,,,,,,"]),
        "\n".join(f',"{row}",'.replace(" ", '","') for row in ROWS),
        "\n".join(["FreeCell", "========", "11982", *ROWS, "Can the 7H move?"]),
        "\n".join(["Freecells:", "Foundations:", "Columns:", *COLUMNS]),
        "\n".join(["Free cells: (empty)", "Foundations: none", *COLUMNS]),
        "\n".join(COLUMNS) + "\n" + "# " + "x" * 900_000,
        "\n".join(COLUMNS).encode("utf-32"),
        "\n".join(COLUMNS).encode("utf-16-le"),
        "\n".join(f"Tableau: {column}" for column in COLUMNS),
        "\n".join(f"pile: {column}" for column in COLUMNS),
        "\n".join(f"C{i}: {column}" for i, column in enumerate(COLUMNS, 1)),
        "Tableau: " + "\n".join(ROWS),
        *(
            "\n".join([rule, *ROWS, rule])
            for rule in (".", "...", "* * *", ". " * 30, "+--+--+", "~~", "=-=-=-")
        ),
        *("\n".join([rule, *COLUMNS]) for rule in ("....", "* * *", "- " * 30, "____")),
        json.dumps(COLUMNS),
        "// by hand\n" + json.dumps({"columns": COLUMNS, "foundations": {"H": 0.0, "spades": "0"}}),
        json.dumps([row.split() for row in ROWS], indent=2),
        "```json\n" + json.dumps({"deal": 11982, "tableau": COLUMNS, "freecells": []}) + "\n```",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_more_ways_to_write_an_opening(text):
    assert Board.parse(text) == OPENING


@pytest.mark.parametrize(
    "top",
    [
        "Foundations: H-2 C-2 D-0 S-A \nFreecells:  4D  3D  KH    ",
        "Freecells: 4D 3D KH   Foundations: 2H 2C AS",
        "Foundations: AH 2H AC 2C AS\nCells: [4D] [3D] [KH] [ ]",
        "Foundations,2C,,2H,AS\nFreecells,4D,3D,KH,,,,,",
        "Free cells:\n4D 3D KH\nFoundations:\nH-2 C-2 D-0 S-A\nColumns:",
        "Free cells\n4D 3D KH\nHome\n2H 2C AS\nTableau",
        "**Cells:** 4♦ 3♦ K♥ _\n**Home:** ♥2 ♣2 ♦- ♠A",
    ],
)
def test_more_ways_to_write_cells_and_foundations(top):
    assert Board.parse(top + "\n" + str(MIDGAME).split("\n", 2)[2]) == MIDGAME


@pytest.mark.parametrize("between", [" ", "\n"])
def test_columns_under_headings_keep_their_places(between):
    columns = [["KS", "QH", "JC"], [], ["QS", "KH"], ["KC", "QD", "QC"], [], [], [], ["KD"]]
    text = "\n\n".join(f"Column {i}:\n{between.join(cards)}" for i, cards in enumerate(columns, 1))
    assert Board.parse(text).to_dict()["columns"] == columns


def test_fc_solve_leaves_an_empty_cell_blank():
    text = str(MIDGAME).replace("4D 3D KH -", " 4D      3D  KH")
    assert Board.parse(text).cells == ("4D", None, "3D", "KH")
    assert Board.parse(str(MIDGAME).replace("\n:", "\n# Freecells:        \n:", 1)) == MIDGAME


def test_a_square_needs_its_layout():
    board = Board.deal(1, "relaxed-seven")
    text = "\n".join(["Spares: " + " ".join(board.spares), *map(" ".join, board.columns)])
    with pytest.raises(BoardError, match="--layout rows or --layout columns"):
        Board.parse(text)
    assert Board.parse(text, layout="columns") == board
    assert Board.parse(text, layout="rows").columns == tuple(zip(*board.columns, strict=True))


def test_one_long_line_needs_its_layout():
    with pytest.raises(BoardError, match="--layout"):
        Board.parse(" ".join(ROWS))
    assert Board.parse(" ".join(ROWS), layout="rows") == OPENING
    assert Board.parse(" ".join(COLUMNS), layout="columns") == OPENING


def test_rows_that_lost_their_alignment_are_refused():
    rows = [" ".join(filter(None, row)) for row in zip_longest(*MIDGAME.columns)]
    for layout in (None, "rows"):
        with pytest.raises(BoardError, match="mark each gap with --"):
            Board.parse("\n".join(["Freecells: 4D 3D KH", *rows]), layout=layout)


def test_spares_without_a_label_are_not_taken_for_a_row():
    board = Board.deal(1, "relaxed-seven")
    text = "\n".join(map(" ".join, [*zip(*board.columns, strict=True), board.spares]))
    with pytest.raises(BoardError, match="line 8 could be the spares"):
        Board.parse(text, "relaxed-seven")


def test_counts_that_the_text_shows():
    for board in (Board.deal(1, cells=2), Board.deal(1, columns=6), Board.deal(1, columns=10, cells=6)):
        assert Board.parse(str(board)) == board
    assert Board.parse(str(OPENING), cells=1) == Board.deal(11982, cells=1)
    narrow = Board.deal(1, columns=5)
    narrow.push("1a")
    with pytest.raises(BoardError, match=r"there are 5.*--columns"):
        Board.parse(str(narrow))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (str(OPENING).replace("AD", "7H"), "7H appears twice, and AD is missing"),
        ("\n".join(COLUMNS).replace("AD", "7H"), "7H appears twice, and AD is missing"),
        (str(OPENING).replace(" AD", ""), "AD is missing"),
        ("\n".join(COLUMNS).replace(" AD", "") + "\nand then the AD too", "line 9: AD stands among words"),
        ("\n".join(COLUMNS).replace(" ", "").replace("QH", "QX"), "line 4: .* is not a card"),
        ("\n".join(COLUMNS).replace("KD", "KD oops"), "line 1: 'oops' is not a card"),
        ("\n".join(COLUMNS).replace(" 8H", "\n8H"), "9 columns"),
        ("\n".join(COLUMNS * 2), "line 9: AH appears twice"),
        (str(MIDGAME).replace("KH -", "KH - -"), "--cells 5 or --cells 4"),
        (str(MIDGAME) + "\nFreecells: -", "line 11: the cells are given twice"),
        (str(MIDGAME).replace("D-0", "H-5"), "line 1: one foundation has two top cards"),
        ('{"columns": [["AH"],\n', "line 2: this is not valid JSON"),
        ('{"columns": [["AH", 7]]}', "column 1: '7' is not a card"),
        ('{"cells": []}', "no .columns."),
        ('{"columns": [], "columns": []}', "same key twice"),
        ('{"columns": [], "foundations": {"H": 14}}', "0 to 13"),
        ("[" * 200_000, "nested too deeply"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("[" + "9" * 5000 + "]", "number|expected a list"),
        (" " * 1_000_001, "over 1 MB"),
        ("\n".join(["Spiel für später", *COLUMNS]).encode("cp1252"), "save it as UTF-8"),
        ("F1: AS\nC1: KS", "not clear what C, F stand for"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_wrong_boards(text, message):
    with pytest.raises(BoardError, match=message):
        Board.parse(text)


def test_wrong_arguments():
    with pytest.raises(InputError, match="layout"):
        Board.parse(str(OPENING), layout="diagonal")
    with pytest.raises(BoardError, match="spares"):
        Board.parse(str(Board.deal(1, "relaxed-seven")), "freecell")
