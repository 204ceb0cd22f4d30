"""Whatever a reader is given, it returns a result or raises our own error, in one line."""

import json
import random
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import GAMES, Board, InputError
from freecell.formats.saved_game import FORMAT, FORMAT_VERSION, restore_game
from freecell.formats.solutions.moves import parse_moves
from freecell.support.numbers import read_deal_number

SAMPLES = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("samples/*/*"))]
PIECES = [
    *"\n\r\t ,;|/:-#[]{}\"'.()01v♥🂱🂬²İ\0\ud800",
    *("AH", "10", "KS ", "--", "\n\n", "    ", "ace of ", "```", "null", "1 2 3 4\n", "\n7: ", "a b home\n"),
    *("Freecells:", "\nFoundations:", "\nSpares: ", "\nColumns:\n", "H-0", "3a ", "84v3", "1. ", "Move: "),
    *("move 99 cards from stack 1 to freecell 9", "1. Move (3a)"),
]
KEYS = ["columns", "rows", "cells", "foundations", "spares", "game", "moves", "deal", "board", "H", "other"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*PIECES, *GAMES]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=12,
)


def survives(read, *arguments, **options):
    try:
        return read(*arguments, **options)
    except InputError as error:
        assert "\n" not in str(error) and len(str(error)) < 500
        return None


def mangled(rng):
    text = rng.choice(SAMPLES).decode(errors="replace")
    for _ in range(rng.randint(1, 3)):
        at, to = rng.randint(0, len(text)), rng.randint(0, len(text))
        cut, rest = text[at : at + 3], text[:at] + text[at + 3 :]
        lines = text.splitlines(keepends=True)
        text = rng.choice(
            [
                text[:at] + rng.choice(PIECES) + text[at:],
                text[:at] + rng.choice(PIECES) + text[at + 1 :],
                rest[:to] + cut + rest[to:],
                "".join(rng.sample(lines, len(lines))),
            ]
        )
    return text


def test_mangled_boards():
    rng, read = random.Random(1), 0
    for _ in range(4000):
        options = rng.choice(
            [{}, {}, {"layout": "rows"}, {"layout": "columns"}, {"columns": 5}, {"cells": 0}]
        )
        read += bool(survives(Board.parse, mangled(rng), rng.choice([None, None, *GAMES]), **options))
    assert 200 < read < 3000, "the mangling should reach the last stage, and the errors too"


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text() | st.binary())
def test_any_text(text):
    survives(Board.parse, text)
    survives(Board.parse, text, layout="rows")
    survives(parse_moves, text)
    if isinstance(text, str):
        survives(read_deal_number, text)


@settings(max_examples=200)
@given(JSON, st.sampled_from(KEYS))
def test_any_json(value, key):
    board = Board.deal(1).to_dict()
    for data in (value, board | {key: value}):
        survives(Board.parse, json.dumps(data))
        survives(parse_moves, json.dumps(data))
    saved = {"format": FORMAT, "format_version": FORMAT_VERSION, "game": "freecell", "deal": 1, "moves": "3a"}
    survives(restore_game, saved | {"board": board, key: value})
    survives(restore_game, saved | {"board": board | {key: value}})
